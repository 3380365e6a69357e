// suite/site/board.h: the recent history of a database, arranged as the dashboard shows it.
#ifndef WH_SUITE_SITE_BOARD_H
#define WH_SUITE_SITE_BOARD_H

#include "base/map.h"
#include "suite/report/changes.h"
#include "suite/report/fix.h"

// The first stage that a case did not get through.
wh_stage_t wh_board_stage_of(const wh_suite_verdict_t *verdict);

typedef struct wh_board_cause wh_board_cause_t;

// The little that is kept of a result, since there are millions. All zeros if the run lacks it.
typedef struct {
  const wh_board_cause_t *cause;  // NULL unless it failed or is unknown.
  float seconds;                  // Zero unless it compiled: a compile that failed stopped early.
  float run_seconds;              // Zero unless it was timed.
  bool is_cpu_time;               // Of `seconds`. An earlier whittle recorded wall times.
  uint8_t outcome;
  bool is_there;
} wh_board_cell_t;

typedef struct {
  const wh_suite_run_t *facts;
  const char *title;  // Tells it from the others of its series: a day, a version or a time.
  size_t number;      // Among the runs of all series.
  WH_LIST(wh_board_cell_t) cells;  // By the cases' numbers. See wh_board_cell.
  size_t judged;                   // The cases that were not skipped.
  bool has_timings;
  bool may_hide_causes;  // A case failed, and has no complete survey.
  size_t outcomes[WH_CASE_OUTCOME_COUNT];
  size_t stops[WH_STAGE_END + 1][WH_CASE_OUTCOME_COUNT];
} wh_board_run_t;

// How a case stands in the newest run of one series.
typedef struct {
  const wh_suite_verdict_t *verdict;  // NULL if the run lacks it.
  const wh_change_t *change;          // NULL if there is none.
  const char *expected;
  bool is_unexpected;    // Only where the config expects anything.
  bool differs;          // It fails at a stage that another series gets past.
  double usual_seconds;  // Zero unless its compile time jumped.
} wh_standing_t;

// The runs of one suite with one config.
typedef struct {
  const char *name;
  WH_LIST(wh_board_run_t) runs;      // Oldest first. Never empty.
  const wh_board_run_t *newest;      // It is finished, unless no run is.
  const wh_board_run_t *previous;    // May be NULL.
  const wh_suite_run_t *unfinished;  // A later run, or `newest` itself, or NULL.
  bool is_nightly;                   // Those two are of the last day and the day before it.
  wh_standing_t *standings;          // By the cases' numbers.
  double drift;       // The median case's compile time over its usual one. Zero if unknown.
  double jump_ratio;  // The least that counts as a jump in the newest run.
} wh_series_t;

typedef struct {
  const char *name;
  size_t number;
} wh_board_case_t;

// Each case once, in the order of their names.
typedef WH_LIST(const wh_board_case_t *) wh_board_cases_t;

struct wh_board_cause {
  const char *id;  // Follows from the text alone, so links to it last.
  bool is_bug;     // Otherwise it is a reason why whittle could not tell.
  size_t rank;     // Its place in the board's `causes`.
  const wh_cause_t *known;
  // The quickest to compile, of the last run in which a case stops at it. If none ever did, it has
  // a hidden blocker in the place of its failure, and no log.
  const wh_suite_verdict_t *example;
  const wh_board_cause_t *example_hider;  // NULL unless that is so.
  const wh_board_run_t *example_run;
  const char *example_name;
  const wh_board_run_t *last_run;     // That has it.
  size_t *counts;                     // Of the cases that have it, by the runs' numbers.
  size_t *hidden_counts;              // Of those, the ones that stop at another first.
  wh_board_cases_t cases;             // Those that have it now, in any series.
  size_t fixes[WH_FIX_EFFECT_COUNT];  // Those, by wh_board_fix_effect.
  bool is_slowdown;
  bool stops_a_case;  // Now. Otherwise it is gone, or only hidden.
  wh_board_cases_t changed[WH_CHANGE_KIND_COUNT];
};

typedef struct {
  wh_arena_t *arena;
  wh_db_t *db;
  WH_LIST(wh_series_t) series;
  wh_suite_runs_t retired;  // The last run of each series that is no longer run.
  size_t run_count;
  wh_board_cases_t cases;
  WH_LIST(wh_board_cause_t *) causes;  // Bugs first, then by cases freed, then by cases blocked.
  wh_map_t causes_by_text[2];          // Indexed by `is_bug`.
  bool has_surveys;                    // In the newest runs.
  wh_board_cases_t failing;            // Other than by being slow.
  wh_board_cases_t slow;
  wh_board_cases_t open;  // Those of them that may have more blockers than are known.
  wh_board_cases_t unknown;
  wh_board_cases_t changed[WH_CHANGE_KIND_COUNT];
} wh_board_t;

// A run's start, as in "2026-01-31 02:00".
const char *wh_board_time(wh_arena_t *arena, const char *started);

wh_board_cell_t wh_board_cell(const wh_board_run_t *run, const wh_board_case_t *c);
// Its CPU time, where that is known.
double wh_board_compile_seconds(const wh_suite_verdict_t *verdict);

// NULL unless the verdict is a failure or unknown.
wh_board_cause_t *wh_board_cause_of(const wh_board_t *board, const wh_suite_verdict_t *verdict);
wh_board_cause_t *wh_board_cause_of_blocker(const wh_board_t *board, const wh_blocker_t *blocker);

// What fixing the bug would do to the standing's case. Its blocker is NULL if the case lacks it.
wh_fix_t wh_standing_fix(const wh_standing_t *standing, const wh_board_cause_t *bug);
// Likewise, over all the series in which the case has the bug. There must be one.
wh_fix_effect_t wh_board_fix_effect(const wh_board_t *board, const wh_board_cause_t *bug,
                                    const wh_board_case_t *c);

#endif
