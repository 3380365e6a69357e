// suite/report/draft.c: text that a case or a compiler wrote goes in only through
// triage/read/markdown.h.
#include "suite/report/draft.h"

#include "bisect/summary.h"
#include "triage/read/markdown.h"

enum { LONGEST_MODULE = 16000, MOST_NAMED_CASES = 20 };

static void add_list(wh_buffer_t *draft, const char *heading, wh_strings_t items) {
  if (items.count)
    wh_buffer_format(draft, "\n### %s\n\n- %s\n", heading,
                     wh_strings_join(draft->arena, items, "\n- "));
}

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
                     dossier->has_bisected_reproducer
                         ? "the reproducer"
                         : wh_markdown_code(arena, dossier->chosen->name),
                     wh_markdown_code(arena, wh_bisection_describe(arena, dossier->bisection)));
  wh_buffer_add(draft, "\n");
}

static void add_reproducer(wh_buffer_t *draft, const wh_dossier_t *dossier) {
  wh_arena_t *arena = draft->arena;
  const char *name = wh_markdown_code(arena, dossier->chosen->name);
  wh_buffer_add(draft, "\n### Reproducer\n\n");
  if (!dossier->reproducer) {
    wh_buffer_format(draft, "%s was not reduced: %s.\n\n%s", name,
                     wh_markdown_code(arena, dossier->obstacle),
                     wh_markdown_block(arena, "sh", wh_text_of(dossier->chosen->verdict->command)));
    return;
  }
  size_t before = (size_t)dossier->reduction->original->size[WH_SIZE_COMPUTE_OPS];
  wh_buffer_format(draft, "Reduced from %s, which has %zu op%s.%s\n\n", name, before,
                   wh_plural(before),
                   dossier->reduction->ending == WH_ENDED_OUT_OF_TIME
                       ? " Time ran out, so it may not be minimal."
                       : "");
  wh_text_t text = dossier->reproducer->text;
  wh_buffer_format(draft, "%s\n%s",
                   text.size <= LONGEST_MODULE ? wh_markdown_block(arena, "mlir", text)
                                               : "Attach `" WH_REPRODUCER_NAME
                                                 "`, which is too long to show.\n",
                   wh_markdown_block(arena, "sh", wh_text_of(dossier->command)));
}

const char *wh_draft_write(wh_arena_t *arena, const wh_dossier_t *dossier) {
  wh_buffer_t draft = {.arena = arena};
  add_opening(&draft, dossier);
  add_reproducer(&draft, dossier);
  const char *message = dossier->reproducer ? dossier->reduction->finding.message
                        : dossier->log      ? dossier->log
                                            : dossier->chosen->verdict->message;
  wh_buffer_format(&draft, "\n%s", wh_markdown_block(arena, "text", wh_text_of(message)));
  wh_strings_t trigger = {0}, names = {0};
  for (size_t i = 0; dossier->reproducer && i < dossier->reduction->explanation.count; i++)
    WH_PUSH(arena, trigger, wh_markdown_code(arena, dossier->reduction->explanation.items[i]));
  add_list(&draft, "Trigger", trigger);
  wh_suite_results_t results = dossier->blocker->results;
  for (size_t i = 0; i < WH_MIN(results.count, MOST_NAMED_CASES); i++)
    WH_PUSH(arena, names, wh_markdown_code(arena, results.items[i].name));
  if (results.count > names.count)
    WH_PUSH(arena, names,
            wh_string_format(arena, "and %zu more", results.count - MOST_NAMED_CASES));
  add_list(&draft, "Cases", names);
  return wh_buffer_string(&draft);
}
