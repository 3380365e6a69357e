// suite/report/summary.c: counts and ranks a run's results, and spells them as JSON.
#include "suite/report/summary.h"

#include <stdlib.h>
#include <string.h>

#include "base/map.h"

static int by_rank(const void *first, const void *second) {
  const wh_ranked_cause_t *a = first, *b = second;
  size_t a_frees = a->blocked[WH_FIX_FREES].count, b_frees = b->blocked[WH_FIX_FREES].count;
  if (a_frees != b_frees) return a_frees > b_frees ? -1 : 1;
  if (a->count != b->count) return a->count > b->count ? -1 : 1;
  return strcmp(a->cause, b->cause);
}

static void add_blocked(wh_arena_t *arena, wh_map_t *positions, const wh_suite_result_t *result,
                        wh_fix_t fix, wh_summary_t *summary) {
  wh_text_t cause = wh_text_of(fix.blocker->cause);
  size_t *position = wh_map_get(positions, cause);
  if (!position) {
    position = wh_arena_copy(arena, &summary->causes.count, 1, sizeof *position);
    wh_map_put(positions, cause, position);
    WH_PUSH(arena, summary->causes, (wh_ranked_cause_t){fix.blocker->cause});
  }
  wh_ranked_cause_t *ranked = &summary->causes.items[*position];
  if (fix.effect != WH_FIX_HIDDEN) WH_PUSH(arena, ranked->results, *result);
  WH_PUSH(arena, ranked->blocked[fix.effect], (wh_blocked_case_t){result->name, fix});
  ranked->count++;
}

static void rank(wh_arena_t *arena, wh_causes_t causes, wh_summary_t *summary) {
  wh_map_t positions = {arena}, known = {arena};
  for (size_t i = 0; i < causes.count; i++)
    wh_map_put(&known, wh_text_of(causes.items[i].cause), &causes.items[i]);
  for (size_t i = 0; i < summary->results.count; i++) {
    const wh_suite_result_t *result = &summary->results.items[i];
    const wh_suite_survey_t *survey = &result->verdict->survey;
    summary->has_surveys |= survey->was_made;
    for (size_t b = 0; b < survey->blockers.count; b++)
      add_blocked(arena, &positions, result, wh_fix_of(survey, b), summary);
  }
  for (wh_ranked_cause_t *each = summary->causes.items; each < WH_END(summary->causes); each++)
    each->known = wh_map_get(&known, wh_text_of(each->cause));
  if (summary->causes.count)
    qsort(summary->causes.items, summary->causes.count, sizeof(wh_ranked_cause_t), by_rank);
}

static int by_time_lost(const void *first, const void *second) {
  const wh_suite_result_t *a = first, *b = second;
  double a_lost = wh_suite_verdict_lost_seconds(a->verdict),
         b_lost = wh_suite_verdict_lost_seconds(b->verdict);
  return a_lost != b_lost ? (a_lost < b_lost) - (a_lost > b_lost) : strcmp(a->name, b->name);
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
    if (wh_suite_verdict_is_slow(result->verdict)) WH_PUSH(arena, out_summary->slow, *result);
  }
  if (out_summary->slow.count)
    qsort(out_summary->slow.items, out_summary->slow.count, sizeof(wh_suite_result_t),
          by_time_lost);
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
                                  {"origin", verdict->origin},
                                  {"expected", result->expected},
                                  {"command", verdict->command}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  json_object_set_new(json, "as_expected", json_boolean(result->is_expected));
  json_object_set_new(json, "flaky", json_boolean(verdict->is_flaky));
  json_object_set_new(json, "compile_seconds", json_real(verdict->compile_seconds));
  json_object_set_new(
      json, "compile_cpu_seconds",
      verdict->compile_cpu_seconds > 0 ? json_real(verdict->compile_cpu_seconds) : json_null());
  wh_json_add_timing(json, verdict->speed.timing);
  json_object_set_new(json, "survey", wh_suite_survey_to_json(&verdict->survey));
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

static json_t *blocked_to_json(wh_blocked_cases_t cases) {
  json_t *json = json_array();
  for (const wh_blocked_case_t *each = cases.items; each < WH_END(cases); each++)
    json_array_append_new(json,
                          json_pack("{s:o, s:o}", "name", wh_json_string(each->name), "next",
                                    wh_json_string(each->fix.next ? each->fix.next->cause : NULL)));
  return json;
}

static json_t *cause_to_json(const wh_ranked_cause_t *ranked) {
  const wh_cause_t *known = ranked->known ? ranked->known : &(wh_cause_t){0};
  json_t *json = json_object();
  const char *const texts[][2] = {{"cause", ranked->cause},        {"known_bug", known->known_bug},
                                  {"source", known->source},       {"last_good", known->last_good},
                                  {"first_bad", known->first_bad}, {"fixed_in", known->fixed_in}};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++)
    wh_json_set_string(json, texts[i][0], texts[i][1]);
  wh_json_set_count(json, "cases", ranked->results.count);
  for (wh_fix_effect_t effect = 0; effect < WH_FIX_EFFECT_COUNT; effect++)
    json_object_set_new(json, wh_fix_effect_name(effect), blocked_to_json(ranked->blocked[effect]));
  return json;
}

static json_t *summary_to_json(const wh_summary_t *summary) {
  json_t *json = wh_suite_run_to_json(summary->run), *causes = json_array(), *hidden = json_array();
  json_object_set_new(json, "before",
                      summary->before ? json_integer(summary->before->id) : json_null());
  for (wh_case_outcome_t outcome = 0; outcome < WH_CASE_OUTCOME_COUNT; outcome++)
    wh_json_set_count(json, wh_case_outcome_name(outcome), summary->counts[outcome]);
  wh_json_set_count(json, "slow", summary->slow.count);
  wh_json_set_count(json, "unexpected", summary->unexpected.count);
  json_object_set_new(json, "changes", changes_to_json(summary->changes));
  for (const wh_ranked_cause_t *each = summary->causes.items; each < WH_END(summary->causes);
       each++)
    json_array_append_new(each->results.count ? causes : hidden, cause_to_json(each));
  json_object_set_new(json, "causes", causes);
  json_object_set_new(json, "hidden_causes", hidden);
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
