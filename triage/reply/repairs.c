// triage/reply/repairs.c: gathers the repairs of a module, a command, a run and a release.
#include "triage/reply/repairs.h"

#include "base/markdown.h"

static void add(wh_arena_t *arena, wh_strings_t *all, wh_strings_t repairs) {
  for (size_t i = 0; i < repairs.count; i++) {
    if (repairs.items[i] && !wh_strings_contain(*all, repairs.items[i]))
      WH_PUSH(arena, *all, repairs.items[i]);
  }
}

static void add_origin(wh_arena_t *arena, wh_strings_t *all, const wh_listing_t *listing) {
  if (listing->file)
    WH_PUSH(arena, *all,
            wh_string_format(arena, "Took the IR from the file %s.",
                             wh_markdown_code(arena, listing->file)));
  if (!listing->file && listing->post)
    WH_PUSH(arena, *all, wh_string_format(arena, "Took the IR from comment %zu.", listing->post));
  if (listing->kind == WH_LISTING_DUMP)
    WH_PUSH(arena, *all, "Used IR that the compiler had dumped as its input.");
}

static void add_attempt(wh_arena_t *arena, wh_strings_t *all, const wh_attempt_t *attempt) {
  add(arena, all, attempt->variant->repairs);
  add(arena, all, attempt->invocation->repairs);
  add(arena, all, WH_STRINGS(attempt->repair));
  if (attempt->run) add(arena, all, attempt->run->repairs);
  const wh_compile_t *compile = &attempt->compile;
  const char *release = wh_path_name(compile->release);
  for (size_t i = 0; i < compile->unknown.count; i++) {
    WH_PUSH(arena, *all,
            wh_string_format(arena, "Left out %s on releases that do not have it, such as %s.",
                             wh_markdown_code(arena, compile->unknown.items[i]), release));
  }
  for (size_t i = 0; i < compile->spelled.count; i++) {
    const char *flag = compile->spelled.items[i];
    if (!wh_strings_contain(compile->flags, flag))
      add(arena, all,
          WH_STRINGS(wh_string_format(arena, "Used %s, as %s spells that flag.",
                                      wh_markdown_code(arena, flag), release)));
  }
}

wh_strings_t wh_answer_list_repairs(wh_arena_t *arena, const wh_answer_t *answer) {
  const wh_hunt_t *hunt = &answer->hunt;
  wh_strings_t all = {0};
  if (!hunt->attempts.count) return all;
  if (answer->status == WH_COMPARED) {
    for (size_t side = 0; side < 2; side++)
      add_attempt(arena, &all, answer->comparison.modules[side].attempts.items[0]);
  } else {
    const wh_attempt_t *attempt = hunt->found ? hunt->found : hunt->attempts.items[0];
    add_origin(arena, &all, attempt->variant->listing);
    add_attempt(arena, &all, attempt);
  }
  add(arena, &all, WH_STRINGS(hunt->release_order.repair));
  return all;
}
