// suite/db/history.h: reads the runs, results and causes in a suite's database.
//
// Every string in it may have come from a case, and must be escaped wherever it is shown.
#ifndef WH_SUITE_DB_HISTORY_H
#define WH_SUITE_DB_HISTORY_H

#include "base/text.h"
#include "suite/db/blockers.h"
#include "suite/db/speed.h"

#define WH_DEFAULT_DB "whittle.db"
// The target, toolchain or flags of a run whose cases each have their own.
#define WH_VARIOUS "various"

typedef struct wh_db wh_db_t;

// One suite, with one config, on one toolchain.
typedef struct {
  int64_t id;
  const char *suite;   // The name of its folder.
  const char *config;  // Runs of the same suite and config make a series.
  const char *target;  // For people: "CPU", "ROCm (gfx942)".
  const char *iree;
  const char *iree_commit;  // May be NULL, as may the date and the label.
  const char *iree_date;    // Of its build, as YYYY-MM-DD.
  const char *flags;        // As a shell takes them.
  const char *label;
  size_t case_count;        // How many results it has when it is whole.
  const char *started;      // As 2026-01-31T02:00:00Z.
  const char *finished;     // NULL while a case or a shard is missing.
  const char *config_file;  // Its name, with no folder. May be NULL.
} wh_suite_run_t;

typedef WH_LIST(wh_suite_run_t) wh_suite_runs_t;

typedef enum {
  WH_CASE_PASSED,    // It ran, and its results are right.
  WH_CASE_COMPILED,  // It was not run: neither a failure nor a full pass.
  WH_CASE_FAILED,
  WH_CASE_UNKNOWN,  // whittle cannot tell.
  WH_CASE_SKIPPED,
  WH_CASE_OUTCOME_COUNT,
} wh_case_outcome_t;

// "passed", "compiled", "failed", "unknown" or "skipped".
const char *wh_case_outcome_name(wh_case_outcome_t outcome);

// Results of many runs share one, as long as nothing changed.
typedef struct {
  int64_t id;
  wh_case_outcome_t outcome;
  wh_stage_t stage;  // As wh_verdict_stage gives it.
  const char *class;
  const char *signature;
  const char *cause;  // The signature, made as wide as one fix. Rank by this.
  const char *message;
  const char *op;                // The kind of op that is blamed, or NULL.
  double compile_seconds;        // Zero if it was not compiled.
  bool is_flaky;                 // A second try ended otherwise.
  const char *command;           // A `whittle check` that replays it, or NULL.
  const char *former_signature;  // As a finding's.
  const char *origin;            // Likewise.
  // A failure that was read from a database is its own first blocker, surveyed or not.
  wh_suite_survey_t survey;
  double compile_cpu_seconds;  // Zero if an earlier whittle recorded it.
  wh_suite_speed_t speed;
} wh_suite_verdict_t;

// The failure that it stops at, with no count.
wh_blocker_t wh_suite_verdict_blocker(const wh_suite_verdict_t *verdict);

// As much of its finding as is kept.
wh_finding_t wh_suite_verdict_finding(const wh_suite_verdict_t *verdict);
bool wh_suite_verdict_is_slow(const wh_suite_verdict_t *verdict);
// In one call. Zero unless it is slow.
double wh_suite_verdict_lost_seconds(const wh_suite_verdict_t *verdict);
bool wh_suite_verdict_has_signature(const wh_suite_verdict_t *verdict, const char *signature);

typedef struct {
  const char *name;
  const wh_suite_verdict_t *verdict;
  const char *expected;  // The stage, class or signature that it should fail with, or NULL.
  bool is_expected;
} wh_suite_result_t;

// In strcmp's order of their names.
typedef WH_LIST(wh_suite_result_t) wh_suite_results_t;

// What is known about a cause. All but the first may be NULL.
typedef struct {
  const char *cause;
  const char *case_name;   // The case that was reduced.
  const char *reproducer;  // The whole of a case file.
  const char *command;     // Replays it, once it is saved as WH_REPRODUCER_NAME.
  const char *last_good;
  const char *first_bad;
  const char *fixed_in;
  const char *draft;      // Of an issue, in Markdown.
  const char *known_bug;  // It is `minimized/NAME.mlir`.
  const char *source;     // The known bug's: a URL, `OWNER/REPOSITORY#N`, or any text.
} wh_cause_t;

#define WH_REPRODUCER_NAME "reproducer.mlir"

typedef WH_LIST(wh_cause_t) wh_causes_t;

// A file that a reproducer reads, such as a large input. Its name has no folder.
typedef struct {
  const char *name;
  wh_text_t content;
} wh_cause_file_t;

typedef WH_LIST(wh_cause_file_t) wh_cause_files_t;

// It stays open as long as `arena`. A writer creates a missing file. An older one is migrated, in a
// scratch copy if a reader cannot write to it. One that is damaged, foreign or newer gives
// WH_INVALID, and is not touched.
wh_status_t wh_db_open(wh_arena_t *arena, const char *path, bool will_write, wh_db_t **out_db,
                       wh_error_t *err);
// Another connection to the same file, which is not checked again.
wh_status_t wh_db_open_again(wh_arena_t *arena, const wh_db_t *db, wh_db_t **out_db,
                             wh_error_t *err);

// Oldest first.
wh_status_t wh_db_runs(wh_arena_t *arena, wh_db_t *db, wh_suite_runs_t *out_runs, wh_error_t *err);
// The verdicts live as long as the database, and the rest as long as `arena`.
wh_status_t wh_db_results(wh_arena_t *arena, wh_db_t *db, int64_t run,
                          wh_suite_results_t *out_results, wh_error_t *err);
// The last that was stored under `key`, or NULL. It lives as long as the database.
wh_status_t wh_db_recall(wh_db_t *db, const char *key, const wh_suite_verdict_t **out_verdict,
                         wh_error_t *err);
// What the last finished run of `run`'s series that timed the case has left to hold it against.
wh_status_t wh_db_baseline(wh_arena_t *arena, wh_db_t *db, const wh_suite_run_t *run,
                           const char *name, wh_suite_baseline_t *out_baseline, wh_error_t *err);
// The part of what the compiler or runtime printed that was kept, or NULL.
wh_status_t wh_db_log(wh_arena_t *arena, wh_db_t *db, int64_t verdict, const char **out_log,
                      wh_error_t *err);
// Only those that were minimized or are known bugs.
wh_status_t wh_db_causes(wh_arena_t *arena, wh_db_t *db, wh_causes_t *out_causes, wh_error_t *err);
wh_status_t wh_db_attachments(wh_arena_t *arena, wh_db_t *db, const char *cause,
                              wh_cause_files_t *out_attachments, wh_error_t *err);

bool wh_suite_runs_share_series(const wh_suite_run_t *a, const wh_suite_run_t *b);
// NULL if there is none.
const wh_suite_run_t *wh_suite_run_find(wh_suite_runs_t runs, int64_t id);
// The last finished run of its series before `run`, which is one of `runs`. NULL if there is none.
const wh_suite_run_t *wh_suite_run_before(wh_suite_runs_t runs, const wh_suite_run_t *run);

#endif
