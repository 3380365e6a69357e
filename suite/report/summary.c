// suite/report/summary.c: counts and ranks a run's results, and spells them as JSON.
#include "suite/report/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"

static int by_count(const void *first, const void *second) {
  const wh_blocker_t *a = first, *b = second;
  if (a->results.count != b->results.count) return a->results.count > b->results.count ? -1 : 1;
  return strcmp(a->cause, b->cause);
}

static void rank(wh_arena_t *arena, wh_causes_t causes, wh_summary_t *summary) {
  wh_map_t groups = {arena}, known = {arena};
  for (size_t i = 0; i < causes.count; i++)
    wh_map_put(&known, wh_text_of(causes.items[i].cause), &causes.items[i]);
  for (size_t i = 0; i < summary->results.count; i++) {
    const wh_suite_verdict_t *verdict = summary->results.items[i].verdict;
    if (verdict->outcome != WH_CASE_FAILED) continue;
    wh_text_t cause = wh_text_of(verdict->cause);
    size_t *position = wh_map_get(&groups, cause);
    if (!position) {
      position = wh_arena_copy(arena, &summary->blockers.count, 1, sizeof *position);
      wh_map_put(&groups, cause, position);
      WH_PUSH(arena, summary->blockers,
              (wh_blocker_t){verdict->cause, .known = wh_map_get(&known, cause)});
    }
    WH_PUSH(arena, summary->blockers.items[*position].results, summary->results.items[i]);
  }
  if (summary->blockers.count)
    qsort(summary->blockers.items, summary->blockers.count, sizeof(wh_blocker_t), by_count);
}

wh_status_t wh_summary_make(wh_arena_t *arena, wh_db_t *db, const wh_suite_run_t *run,
                            const wh_suite_run_t *before, wh_summary_t *out_summary,
                            wh_error_t *err) {
  *out_summary = (wh_summary_t){run, before};
  wh_causes_t causes;
  WH_TRY(wh_db_causes(arena, db, &causes, err));
  WH_TRY(wh_db_results(arena, db, run->id, &out_summary->results, err));
  for (size_t i = 0; i < out_summary->results.count; i++) {
    const wh_suite_result_t *result = &out_summary->results.items[i];
    out_summary->counts[result->verdict->outcome]++;
    if (!result->is_expected) WH_PUSH(arena, out_summary->unexpected, *result);
  }
  rank(arena, causes, out_summary);
  if (!before) return WH_OK;
  wh_suite_results_t earlier;
  WH_TRY(wh_db_results(arena, db, before->id, &earlier, err));
  wh_changes_t changes = wh_changes_between(arena, earlier, out_summary->results);
  for (size_t i = 0; i < changes.count; i++) {
    const wh_change_t *change = &changes.items[i];
    if ((change->after || run->finished) && (change->before || before->finished))
      WH_PUSH(arena, out_summary->changes, *change);
  }
  return WH_OK;
}

const char *wh_result_contrast(wh_arena_t *arena, const wh_suite_result_t *result,
                               const char *what) {
  if (!result->expected || result->is_expected) return what;
  if (wh_string_equal(result->expected, "compile"))
    return wh_string_format(arena, "%s, but expected to fail to compile", what);
  if (wh_string_equal(result->expected, "run"))
    return wh_string_format(arena, "%s, but expected to fail when run", what);
  return wh_string_format(arena, "%s, but expected to end in %s", what, result->expected);
}

static json_t *result_to_json(const wh_summary_t *summary, const wh_suite_result_t *result) {
  const wh_suite_verdict_t *verdict = result->verdict;
  json_t *json = json_object();
  const char *const texts[][2] = {{"name", result->name},
                                  {"config", summary->run->config},
                                  {"class", verdict->class},
                                  {"signature", verdict->signature},
                                  {"cause", verdict->cause},
                                  {"message", verdict->message},
                                  {"outcome", wh_case_outcome_name(verdict->outcome)},
                                  {"stage", wh_stage_name(verdict->stage)},
                                  {"op", verdict->op},
                                  {"expected", result->expected},
                                  {"command", verdict->command}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  json_object_set_new(json, "as_expected", json_boolean(result->is_expected));
  json_object_set_new(json, "flaky", json_boolean(verdict->is_flaky));
  json_object_set_new(json, "compile_seconds", json_real(verdict->compile_seconds));
  return json;
}

static json_t *changes_to_json(wh_changes_t changes) {
  json_t *json = json_object();
  for (wh_change_kind_t kind = 0; kind < WH_CHANGE_KIND_COUNT; kind++)
    json_object_set_new(json, wh_change_kind_name(kind), json_array());
  for (const wh_change_t *change = changes.items; change < WH_END(changes); change++) {
    json_t *each = json_object();
    wh_json_set_string(each, "name", change->name);
    wh_json_set_string(each, "before", change->before ? change->before->cause : NULL);
    wh_json_set_string(each, "after", change->after ? change->after->cause : NULL);
    json_array_append_new(json_object_get(json, wh_change_kind_name(change->kind)), each);
  }
  return json;
}

static json_t *blocker_to_json(const wh_blocker_t *blocker) {
  const wh_cause_t *known = blocker->known ? blocker->known : &(wh_cause_t){0};
  json_t *json = json_object();
  const char *const texts[][2] = {{"cause", blocker->cause},       {"known_bug", known->known_bug},
                                  {"source", known->source},       {"last_good", known->last_good},
                                  {"first_bad", known->first_bad}, {"fixed_in", known->fixed_in}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  wh_json_set_count(json, "cases", blocker->results.count);
  return json;
}

static json_t *summary_to_json(const wh_summary_t *summary) {
  json_t *json = wh_suite_run_to_json(summary->run), *causes = json_array();
  json_object_set_new(json, "before",
                      summary->before ? json_integer(summary->before->id) : json_null());
  for (wh_case_outcome_t outcome = 0; outcome < WH_CASE_OUTCOME_COUNT; outcome++)
    wh_json_set_count(json, wh_case_outcome_name(outcome), summary->counts[outcome]);
  wh_json_set_count(json, "unexpected", summary->unexpected.count);
  json_object_set_new(json, "changes", changes_to_json(summary->changes));
  for (size_t i = 0; i < summary->blockers.count; i++)
    json_array_append_new(causes, blocker_to_json(&summary->blockers.items[i]));
  json_object_set_new(json, "causes", causes);
  return json;
}

json_t *wh_suite_run_to_json(const wh_suite_run_t *run) {
  json_t *json = json_pack("{s:I}", "run", (json_int_t)run->id);
  const char *const texts[][2] = {{"suite", run->suite},     {"config", run->config},
                                  {"target", run->target},   {"iree", run->iree},
                                  {"flags", run->flags},     {"label", run->label},
                                  {"started", run->started}, {"finished", run->finished}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  return json;
}

json_t *wh_summaries_to_json(wh_summaries_t summaries) {
  json_t *runs = json_array(), *cases = json_array();
  for (const wh_summary_t *summary = summaries.items; summary < WH_END(summaries); summary++) {
    json_array_append_new(runs, summary_to_json(summary));
    for (size_t i = 0; i < summary->results.count; i++)
      json_array_append_new(cases, result_to_json(summary, &summary->results.items[i]));
  }
  return json_pack("{s:o, s:o}", "runs", runs, "cases", cases);
}
