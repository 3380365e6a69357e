// suite/report/draft.c: drafts an issue. Text that a case or a compiler wrote goes in only through
// base/markdown.h.
#include "suite/report/draft.h"

#include "base/markdown.h"
#include "bisect/summary.h"
#include "study/write_up.h"

enum { MOST_NAMED_CASES = 20 };

static void add_opening(wh_buffer_t *draft, const wh_dossier_t *dossier) {
  wh_arena_t *arena = draft->arena;
  size_t count = dossier->blocker->results.count;
  wh_buffer_format(draft, "# %s\n\nThis blocks %zu case%s of %s on %s, with IREE %s.",
                   wh_markdown_code(arena, dossier->blocker->cause), count, wh_plural(count),
                   wh_markdown_code(arena, dossier->run->suite),
                   wh_markdown_code(arena, dossier->run->target),
                   wh_markdown_code(arena, dossier->run->iree));
  if (dossier->bisection)
    wh_buffer_format(draft, " For %s: %s.",
                     !dossier->study->has_bisected_original
                         ? "the reproducer"
                         : wh_markdown_code(arena, dossier->example->name),
                     wh_markdown_code(arena, wh_bisection_describe(arena, dossier->bisection)));
  wh_buffer_add(draft, "\n");
}

static void add_reproducer(wh_buffer_t *draft, const wh_dossier_t *dossier) {
  wh_arena_t *arena = draft->arena;
  wh_write_up_reproducer(draft, dossier->study, &dossier->evidence);
  wh_buffer_format(draft, "\nIt was reduced from %s. %s replays it.\n",
                   wh_markdown_code(arena, dossier->example->name),
                   wh_markdown_code(arena, dossier->command));
  wh_write_up_trigger(draft, dossier->study);
}

static void add_whole_case(wh_buffer_t *draft, const wh_dossier_t *dossier) {
  wh_arena_t *arena = draft->arena;
  const wh_suite_verdict_t *verdict = dossier->example->verdict;
  wh_buffer_format(
      draft, "\n### Reproducer\n\n%s was not reduced: %s.\n\n%s\n%s",
      wh_markdown_code(arena, dossier->example->name), wh_markdown_code(arena, dossier->obstacle),
      wh_markdown_block(arena, "sh", wh_text_of(verdict->command)),
      wh_markdown_block(arena, "text", wh_text_of(dossier->log ? dossier->log : verdict->message)));
}

const char *wh_draft_write(wh_arena_t *arena, const wh_dossier_t *dossier) {
  wh_buffer_t draft = {.arena = arena};
  add_opening(&draft, dossier);
  (dossier->study ? add_reproducer : add_whole_case)(&draft, dossier);
  wh_strings_t names = {0};
  wh_suite_results_t results = dossier->blocker->results;
  for (size_t i = 0; i < WH_MIN(results.count, MOST_NAMED_CASES); i++)
    WH_PUSH(arena, names, wh_markdown_code(arena, results.items[i].name));
  if (results.count > names.count)
    WH_PUSH(arena, names,
            wh_string_format(arena, "and %zu more", results.count - MOST_NAMED_CASES));
  wh_markdown_list(&draft, "Cases", names, "and more");
  return wh_buffer_string(&draft);
}
