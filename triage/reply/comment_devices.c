// triage/reply/comment_devices.c: the sentences of a reply that say on which devices the module
// ran.
#include <string.h>

#include "triage/reply/comment.h"

const wh_attempt_t *wh_comment_unrun_attempt(const wh_hunt_t *hunt) {
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *attempt = hunt->attempts.items[i];
    if (attempt->finding->class == WH_CLASS_NO_DEVICE && !attempt->invocation->hides_cpu)
      return attempt;
  }
  return NULL;
}

void wh_comment_devices(wh_buffer_t *comment, const wh_hunt_t *hunt) {
  wh_arena_t *arena = comment->arena;
  bool is_emulated = hunt->found && wh_verdict_is_emulated(&hunt->found->compile.verdict);
  for (size_t i = 0; !hunt->found && i < hunt->attempts.count; i++)
    is_emulated |= wh_verdict_is_emulated(&hunt->attempts.items[i]->compile.verdict);
  if (is_emulated)
    wh_buffer_add(comment,
                  " The ROCm code ran on whittle's **emulated GPU**, and not on hardware.");
  const wh_attempt_t *unrun = wh_comment_unrun_attempt(hunt);
  if (!unrun) return;
  wh_buffer_format(comment, " It compiles for %s, but **was not run there**, since %s.",
                   wh_comment_target(arena, unrun->compile.spelled),
                   !unrun->compile.has_runtime ? "that build has no `iree-run-module`"
                                               : "whittle has no such device");
  const wh_attempt_t *run = hunt->found;
  for (size_t i = 0; !run && i < hunt->attempts.count; i++) {
    if (hunt->attempts.items[i]->compile.run &&
        wh_compile_passes(&hunt->attempts.items[i]->compile))
      run = hunt->attempts.items[i];
  }
  if (run)
    wh_buffer_format(comment, " It was run on %s, and %s.",
                     wh_comment_target(arena, run->compile.spelled),
                     run == hunt->found ? "what follows is from there" : "is right there");
}
