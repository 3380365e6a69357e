// suite/report/draft.c: drafts an issue. Text that a case or a compiler wrote goes in only through
// base/markdown.h.
#include "suite/report/draft.h"

#include "base/markdown.h"
#include "bisect/summary.h"
#include "study/write_up.h"

enum { MOST_NAMED_CASES = 20 };

static void add_effects(wh_buffer_t *draft, const wh_ranked_cause_t *ranked) {
  size_t freed = ranked->blocked[WH_FIX_FREES].count;
  size_t open = ranked->blocked[WH_FIX_CANNOT_TELL].count;
  size_t held = ranked->count - freed - open;
  if (freed) wh_buffer_format(draft, " Fixing it would free %zu.", freed);
  if (held) wh_buffer_format(draft, " %zu would still fail for another cause.", held);
  if (open)
    wh_buffer_format(draft, " For %zu, it is not known whether another failure lies behind it.",
                     open);
}

static void add_opening(wh_buffer_t *draft, const wh_dossier_t *dossier) {
  wh_arena_t *arena = draft->arena;
  size_t count = dossier->ranked->count;
  wh_buffer_format(draft, "# %s\n\nThis blocks %zu case%s of %s on %s, with IREE %s.",
                   wh_markdown_code(arena, dossier->ranked->cause), count, wh_plural(count),
                   wh_markdown_code(arena, dossier->run->suite),
                   wh_markdown_code(arena, dossier->run->target),
                   wh_markdown_code(arena, dossier->run->iree));
  add_effects(draft, dossier->ranked);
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

static const char *describe_case(wh_arena_t *arena, const wh_blocked_case_t *blocked) {
  const char *name = wh_markdown_code(arena, blocked->name);
  if (blocked->fix.effect == WH_FIX_FREES)
    return wh_string_format(arena, "%s, which has no other blocker", name);
  if (!blocked->fix.next) return name;
  return wh_string_format(arena, "%s, which also has %s", name,
                          wh_markdown_code(arena, blocked->fix.next->cause));
}

static void add_cases(wh_buffer_t *draft, const wh_ranked_cause_t *ranked) {
  wh_arena_t *arena = draft->arena;
  wh_strings_t lines = {0};
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++) {
    wh_blocked_cases_t cases = ranked->blocked[effect];
    for (size_t i = 0; i < cases.count && lines.count < MOST_NAMED_CASES; i++)
      WH_PUSH(arena, lines, describe_case(arena, &cases.items[i]));
  }
  if (ranked->count > lines.count)
    WH_PUSH(arena, lines,
            wh_string_format(arena, "and %zu more", ranked->count - MOST_NAMED_CASES));
  wh_markdown_list(draft, "Cases", lines, "and more");
}

const char *wh_draft_write(wh_arena_t *arena, const wh_dossier_t *dossier) {
  wh_buffer_t draft = {.arena = arena};
  add_opening(&draft, dossier);
  (dossier->study ? add_reproducer : add_whole_case)(&draft, dossier);
  add_cases(&draft, dossier->ranked);
  return wh_buffer_string(&draft);
}
