// suite/db/history.c: the queries that read a database.
#include "suite/db/history.h"

#include "base/json.h"
#include "suite/db/sql.h"

const char *wh_case_outcome_name(wh_case_outcome_t outcome) {
  static const char *const names[] = {"passed", "compiled", "failed", "unknown", "skipped"};
  return names[outcome];
}

static wh_case_outcome_t outcome_named(const char *name) {
  for (wh_case_outcome_t outcome = 0; outcome < WH_CASE_OUTCOME_COUNT; outcome++) {
    if (wh_string_equal(name, wh_case_outcome_name(outcome))) return outcome;
  }
  return WH_CASE_UNKNOWN;
}

static void take_run(wh_sql_row_t *row, void *runs) {
  wh_suite_run_t run = {.id = wh_sql_integer(row)};
  run.case_count = (size_t)wh_sql_integer(row);
  const char **texts[] = {&run.suite,       &run.config,    &run.target,     &run.iree,
                          &run.iree_commit, &run.iree_date, &run.flags,      &run.label,
                          &run.started,     &run.finished,  &run.config_file};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++) *texts[i] = wh_sql_text(row);
  WH_PUSH(row->arena, *(wh_suite_runs_t *)runs, run);
}

wh_status_t wh_db_runs(wh_arena_t *arena, wh_db_t *db, wh_suite_runs_t *out_runs, wh_error_t *err) {
  *out_runs = (wh_suite_runs_t){0};
  return wh_sql_query(
      arena, db,
      "SELECT id, case_count, suite, config, target, iree, iree_commit, iree_date,"
      " flags, label, started, finished, config_file FROM runs ORDER BY started, id",
      NULL, take_run, out_runs, err);
}

wh_blocker_t wh_suite_verdict_blocker(const wh_suite_verdict_t *verdict) {
  return (wh_blocker_t){
      verdict->class,  verdict->signature,        verdict->cause, verdict->message, verdict->op,
      verdict->origin, verdict->former_signature, verdict->stage};
}

wh_finding_t wh_suite_verdict_finding(const wh_suite_verdict_t *verdict) {
  wh_blocker_t blocker = wh_suite_verdict_blocker(verdict);
  return wh_blocker_finding(&blocker);
}

bool wh_suite_verdict_is_slow(const wh_suite_verdict_t *verdict) {
  const wh_timing_t *timing = verdict->speed.timing;
  return verdict->outcome == WH_CASE_FAILED && verdict->stage == WH_STAGE_TIME && timing &&
         timing->baseline;
}

double wh_suite_verdict_lost_seconds(const wh_suite_verdict_t *verdict) {
  if (!wh_suite_verdict_is_slow(verdict)) return 0;
  return verdict->speed.timing->ratio.seconds - verdict->speed.timing->ratio.baseline_seconds;
}

bool wh_suite_verdict_has_signature(const wh_suite_verdict_t *verdict, const char *signature) {
  wh_finding_t finding = wh_suite_verdict_finding(verdict);
  return wh_finding_has_signature(&finding, signature);
}

#define VERDICT_COLUMNS                                                                       \
  "outcome, compile_seconds, is_flaky, stage, class, signature, cause, message, op, command," \
  " CASE WHEN json_valid(evidence) THEN json_extract(evidence, '$.former_signature') END,"    \
  " origin, compile_cpu_seconds, speed, survey"

// The verdict has the last word on the first blocker, since it may have been reworded.
static void take_survey(wh_arena_t *arena, const char *text, wh_suite_verdict_t *verdict) {
  json_t *json = text ? json_loads(text, 0, NULL) : NULL;
  wh_suite_survey_t stored = wh_suite_survey_from_json(arena, json);
  json_decref(json);
  verdict->survey = (wh_suite_survey_t){{0}, stored.was_made, stored.is_complete, stored.obstacle};
  wh_suite_survey_add(arena, &verdict->survey, wh_suite_verdict_blocker(verdict));
  if (stored.was_made) stored.blockers.items[0].cause = verdict->cause;
  for (size_t i = 0; i < stored.blockers.count; i++)
    wh_suite_survey_add(arena, &verdict->survey, stored.blockers.items[i]);
}

static void take_speed(wh_sql_row_t *row, void *speed) {
  const char *text = wh_sql_text(row);
  json_t *json = text ? json_loads(text, 0, NULL) : NULL;
  *(wh_suite_speed_t *)speed = wh_suite_speed_from_json(row->arena, json);
  json_decref(json);
}

static const wh_suite_verdict_t *take_verdict(wh_db_t *db, wh_sql_row_t row) {
  int64_t id = wh_sql_integer(&row);
  wh_suite_verdict_t *verdict = wh_map_get(&db->verdicts, (wh_text_t){(char *)&id, sizeof id});
  if (verdict) return verdict;
  row.arena = db->arena;
  verdict = WH_NEW(db->arena, wh_suite_verdict_t, 1);
  verdict->id = id;
  verdict->outcome = outcome_named(wh_sql_text(&row));
  verdict->compile_seconds = wh_sql_real(&row);
  verdict->is_flaky = wh_sql_integer(&row);
  verdict->stage = wh_stage_find(wh_sql_text(&row));
  const char **texts[] = {&verdict->class,
                          &verdict->signature,
                          &verdict->cause,
                          &verdict->message,
                          &verdict->op,
                          &verdict->command,
                          &verdict->former_signature,
                          &verdict->origin};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++) *texts[i] = wh_sql_text(&row);
  verdict->compile_cpu_seconds = wh_sql_real(&row);
  take_speed(&row, &verdict->speed);
  if (verdict->outcome == WH_CASE_FAILED) take_survey(db->arena, wh_sql_text(&row), verdict);
  wh_map_put(&db->verdicts, (wh_text_t){(char *)&verdict->id, sizeof id}, verdict);
  return verdict;
}

typedef struct {
  wh_db_t *db;
  wh_suite_results_t *results;
} reading_t;

static void take_result(wh_sql_row_t *row, void *context) {
  reading_t *reading = context;
  wh_suite_result_t result = {.name = wh_sql_text(row)};
  result.expected = wh_sql_text(row);
  result.is_expected = wh_sql_integer(row);
  result.verdict = take_verdict(reading->db, *row);
  WH_PUSH(row->arena, *reading->results, result);
}

// CROSS JOIN fixes the order of the loops, so that rows come in order with nothing to sort.
wh_status_t wh_db_results(wh_arena_t *arena, wh_db_t *db, int64_t run,
                          wh_suite_results_t *out_results, wh_error_t *err) {
  *out_results = (wh_suite_results_t){0};
  return wh_sql_query(arena, db,
                      "SELECT name, expected, is_expected, verdict_id, " VERDICT_COLUMNS
                      " FROM cases"
                      " CROSS JOIN results ON run_id = ? AND case_id = cases.id"
                      " CROSS JOIN verdicts ON verdicts.id = verdict_id ORDER BY name",
                      WH_VALUES(WH_INT(run)), take_result, &(reading_t){db, out_results}, err);
}

wh_status_t wh_db_recall(wh_db_t *db, const char *key, const wh_suite_verdict_t **out_verdict,
                         wh_error_t *err) {
  wh_suite_results_t found = {0};
  WH_TRY(wh_sql_query(db->arena, db,
                      "SELECT NULL, NULL, 0, id, " VERDICT_COLUMNS " FROM verdicts WHERE key = ?"
                      " ORDER BY id DESC LIMIT 1",
                      WH_VALUES(WH_TEXT(key)), take_result, &(reading_t){db, &found}, err));
  *out_verdict = found.count ? found.items[0].verdict : NULL;
  return WH_OK;
}

wh_status_t wh_db_baseline(wh_arena_t *arena, wh_db_t *db, const wh_suite_run_t *run,
                           const char *name, wh_suite_baseline_t *out_baseline, wh_error_t *err) {
  wh_suite_speed_t speed = {0};
  WH_TRY(wh_sql_query(arena, db,
                      "SELECT speed FROM runs CROSS JOIN results ON run_id = runs.id"
                      " AND case_id = (SELECT id FROM cases WHERE name = ?)"
                      " CROSS JOIN verdicts ON verdicts.id = verdict_id"
                      " WHERE suite = ? AND config = ? AND finished NOT NULL AND speed NOT NULL"
                      " ORDER BY started DESC, runs.id DESC LIMIT 1",
                      WH_VALUES(WH_TEXT(name), WH_TEXT(run->suite), WH_TEXT(run->config)),
                      take_speed, &speed, err));
  *out_baseline = speed.next;
  return WH_OK;
}

static void take_text(wh_sql_row_t *row, void *text) {
  *(const char **)text = wh_sql_text(row);
}

wh_status_t wh_db_log(wh_arena_t *arena, wh_db_t *db, int64_t verdict, const char **out_log,
                      wh_error_t *err) {
  *out_log = NULL;
  return wh_sql_query(arena, db, "SELECT log FROM verdicts WHERE id = ?",
                      WH_VALUES(WH_INT(verdict)), take_text, out_log, err);
}

static void take_cause(wh_sql_row_t *row, void *causes) {
  wh_cause_t cause;
  const char **texts[] = {&cause.cause,     &cause.case_name, &cause.reproducer, &cause.command,
                          &cause.last_good, &cause.first_bad, &cause.fixed_in,   &cause.draft,
                          &cause.known_bug, &cause.source};
  for (size_t i = 0; i < WH_COUNT_OF(texts); i++) *texts[i] = wh_sql_text(row);
  WH_PUSH(row->arena, *(wh_causes_t *)causes, cause);
}

wh_status_t wh_db_causes(wh_arena_t *arena, wh_db_t *db, wh_causes_t *out_causes, wh_error_t *err) {
  *out_causes = (wh_causes_t){0};
  return wh_sql_query(arena, db,
                      "SELECT cause, case_name, reproducer, command, last_good, first_bad,"
                      " fixed_in, draft, known_bug, source FROM causes WHERE cause NOT NULL"
                      " ORDER BY cause",
                      NULL, take_cause, out_causes, err);
}

static void take_attachment(wh_sql_row_t *row, void *attachments) {
  wh_cause_file_t attachment = {wh_sql_text(row)};
  const char *data = sqlite3_column_blob(row->statement, row->column);
  size_t size = (size_t)sqlite3_column_bytes(row->statement, row->column);
  attachment.content = (wh_text_t){wh_arena_copy(row->arena, data, size, 1), size};
  WH_PUSH(row->arena, *(wh_cause_files_t *)attachments, attachment);
}

wh_status_t wh_db_attachments(wh_arena_t *arena, wh_db_t *db, const char *cause,
                              wh_cause_files_t *out_attachments, wh_error_t *err) {
  *out_attachments = (wh_cause_files_t){0};
  return wh_sql_query(arena, db,
                      "SELECT name, content FROM attachments WHERE cause = ?"
                      " AND name NOT LIKE '%/%' AND name NOT IN ('', '.', '..') ORDER BY name",
                      WH_VALUES(WH_TEXT(cause)), take_attachment, out_attachments, err);
}

const wh_suite_run_t *wh_suite_run_find(wh_suite_runs_t runs, int64_t id) {
  for (size_t i = 0; i < runs.count; i++) {
    if (runs.items[i].id == id) return &runs.items[i];
  }
  return NULL;
}

bool wh_suite_runs_share_series(const wh_suite_run_t *a, const wh_suite_run_t *b) {
  return wh_string_equal(a->suite, b->suite) && wh_string_equal(a->config, b->config);
}

const wh_suite_run_t *wh_suite_run_before(wh_suite_runs_t runs, const wh_suite_run_t *run) {
  for (size_t i = (size_t)(run - runs.items); i-- > 0;) {
    const wh_suite_run_t *other = &runs.items[i];
    if (other->finished && wh_suite_runs_share_series(other, run)) return other;
  }
  return NULL;
}
