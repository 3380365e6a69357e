// triage/reply/comment.c: the frame of a reply: known bugs, repairs and the footer.
#include "triage/reply/comment.h"

#include "base/markdown.h"
#include "cases/command.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/targets.h"

void wh_comment_list(wh_buffer_t *comment, const char *heading, wh_strings_t items) {
  wh_markdown_list(comment, heading, items, "`result.json` has the rest.");
}

void wh_comment_known_bugs(wh_buffer_t *comment, const wh_answer_t *answer, const char *lead) {
  wh_arena_t *arena = comment->arena;
  for (size_t i = 0; i < answer->known_bugs.count; i++) {
    const wh_bug_t *bug = answer->known_bugs.items[i];
    bool is_issue =
        wh_regex_test("\\A([\\w.-]+/[\\w.-]+#\\d+|https://[\\w./-]+/issues/\\d+)\\z", bug->source);
    wh_buffer_format(
        comment, "\n%s %s%s%s%s, which fails on %s", lead,
        wh_markdown_code(arena, wh_string_format(arena, "minimized/%s.mlir", bug->name)),
        is_issue ? " (" : "", is_issue ? bug->source : "", is_issue ? ")" : "",
        wh_row_describe(arena, bug->row, WH_SAME));
    if (answer->status != WH_REPRODUCED)
      wh_buffer_format(comment, " with %s",
                       wh_markdown_code(arena, wh_command_join(arena, bug->file.flags)));
    wh_buffer_add(comment, ".\n");
  }
}

const char *wh_comment_backend(wh_arena_t *arena, const char *backend) {
  const wh_target_t *target = wh_target_find(backend);
  return target && target->is_usual ? target->title : wh_markdown_code(arena, backend);
}

const char *wh_comment_target(wh_arena_t *arena, wh_strings_t flags) {
  const char *backend = wh_flags_backend(flags);
  if (!backend) return "its own target";
  const char *cpu = wh_flags_value(flags, "iree-llvmcpu-target-cpu");
  bool names_cpu =
      wh_string_equal(backend, "llvm-cpu") && cpu && !wh_regex_test("^(generic|host)$", cpu);
  return names_cpu ? wh_markdown_code(arena, cpu) : wh_comment_backend(arena, backend);
}

const char *wh_comment_release(const char *name) {
  return wh_version_is_valid(name) ? name : "a local build";
}

const char *wh_comment_toolchain(wh_arena_t *arena, const char *name) {
  return wh_version_is_valid(name) ? wh_string_format(arena, "IREE %s", name)
                                   : wh_comment_release(name);
}

const char *wh_answer_comment(wh_arena_t *arena, const wh_answer_t *answer) {
  wh_buffer_t comment = {.arena = arena};
  (answer->status == WH_REPRODUCED ? wh_comment_reproduced
   : answer->status == WH_COMPARED ? wh_comment_compared
                                   : wh_comment_unreproduced)(&comment, answer);
  wh_comment_list(&comment, "Repairs to the report", answer->repairs);
  bool was_exposed = answer->bench.settings->sandbox_problem && answer->hunt.attempts.count;
  wh_buffer_format(
      &comment, "\n---\n\nWritten by whittle " WH_VERSION ".%s\n\n" WH_COMMENT_MARK "\n",
      was_exposed
          ? " The compiler ran without a sandbox, since bubblewrap does not work on this machine."
          : "");
  return wh_buffer_string(&comment);
}
