// suite/report/changes.c: finds what changed between two runs, by walking their sorted results side
// by side.
#include "suite/report/changes.h"

#include <stdlib.h>
#include <string.h>

const char *wh_change_kind_name(wh_change_kind_t kind) {
  static const char *const names[] = {"new",     "fixed", "changed", "flaky",
                                      "unknown", "added", "removed"};
  return names[kind];
}

static wh_change_kind_t kind_after_failure(const wh_suite_verdict_t *before,
                                           const wh_suite_verdict_t *after) {
  if (after->outcome == WH_CASE_FAILED)
    return wh_string_equal(before->cause, after->cause) ? WH_CHANGE_KIND_COUNT : WH_CHANGE_CAUSE;
  bool failed_to_compile = before->stage == WH_STAGE_IMPORT || before->stage == WH_STAGE_COMPILE;
  bool has_passed =
      after->outcome == WH_CASE_PASSED &&
      (before->stage != WH_STAGE_TIME || (after->speed.timing && after->speed.timing->baseline));
  bool is_past = has_passed || (after->outcome == WH_CASE_COMPILED && failed_to_compile);
  return is_past ? WH_CHANGE_FIXED : WH_CHANGE_UNKNOWN;
}

// WH_CHANGE_KIND_COUNT is no change.
static wh_change_kind_t kind_of(const wh_suite_verdict_t *before, const wh_suite_verdict_t *after) {
  if (!before || !after)
    return after ? WH_CHANGE_ADDED : before ? WH_CHANGE_REMOVED : WH_CHANGE_KIND_COUNT;
  if (after->is_flaky || (before->is_flaky && !wh_string_equal(before->cause, after->cause)))
    return WH_CHANGE_FLAKY;
  if (before->outcome == WH_CASE_FAILED) return kind_after_failure(before, after);
  if (after->outcome == WH_CASE_FAILED) return WH_CHANGE_NEW;
  bool is_lost = after->outcome == WH_CASE_UNKNOWN && before->outcome != WH_CASE_UNKNOWN;
  return is_lost ? WH_CHANGE_UNKNOWN : WH_CHANGE_KIND_COUNT;
}

static const wh_suite_verdict_t *unless_skipped(const wh_suite_result_t *result) {
  return result->verdict->outcome == WH_CASE_SKIPPED ? NULL : result->verdict;
}

static int by_group(const wh_change_t *a, const wh_change_t *b) {
  return a->kind != b->kind ? (int)a->kind - (int)b->kind : strcmp(a->cause, b->cause);
}

static int by_group_and_name(const void *first, const void *second) {
  const wh_change_t *a = first, *b = second;
  int order = by_group(a, b);
  return order ? order : strcmp(a->name, b->name);
}

size_t wh_changes_group_size(wh_changes_t changes, size_t first) {
  size_t end = first;
  while (end < changes.count && by_group(&changes.items[first], &changes.items[end]) == 0) end++;
  return end - first;
}

static int by_kind_and_size(const void *first, const void *second) {
  const wh_changes_t *a = first, *b = second;
  if (a->items->kind != b->items->kind || a->count == b->count) return by_group(a->items, b->items);
  return a->count > b->count ? -1 : 1;
}

static wh_changes_t ranked(wh_arena_t *arena, wh_changes_t changes) {
  if (!changes.count) return changes;
  qsort(changes.items, changes.count, sizeof *changes.items, by_group_and_name);
  WH_LIST(wh_changes_t) groups = {0};
  for (size_t i = 0; i < changes.count; i += groups.items[groups.count - 1].count)
    WH_PUSH(arena, groups, (wh_changes_t){&changes.items[i], wh_changes_group_size(changes, i)});
  qsort(groups.items, groups.count, sizeof *groups.items, by_kind_and_size);
  wh_changes_t all = {0};
  for (size_t g = 0; g < groups.count; g++) {
    for (size_t i = 0; i < groups.items[g].count; i++)
      WH_PUSH(arena, all, groups.items[g].items[i]);
  }
  return all;
}

wh_changes_t wh_changes_between(wh_arena_t *arena, wh_suite_results_t before,
                                wh_suite_results_t after) {
  wh_changes_t changes = {0};
  for (size_t b = 0, a = 0; b < before.count || a < after.count;) {
    int order = b == before.count  ? 1
                : a == after.count ? -1
                                   : strcmp(before.items[b].name, after.items[a].name);
    wh_change_t change = {.name = order < 0 ? before.items[b].name : after.items[a].name};
    if (order <= 0) change.before = unless_skipped(&before.items[b++]);
    if (order >= 0) change.after = unless_skipped(&after.items[a++]);
    change.kind = kind_of(change.before, change.after);
    if (change.kind == WH_CHANGE_KIND_COUNT) continue;
    bool is_gone = !change.after || change.kind == WH_CHANGE_FIXED ||
                   (change.before && change.kind == WH_CHANGE_FLAKY && !change.after->is_flaky);
    change.cause = is_gone ? change.before->cause : change.after->cause;
    WH_PUSH(arena, changes, change);
  }
  return ranked(arena, changes);
}
