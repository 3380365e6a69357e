// suite/run/judge.h: takes a case to a verdict in the form that the database keeps.
#ifndef WH_SUITE_RUN_JUDGE_H
#define WH_SUITE_RUN_JUDGE_H

#include "base/json.h"
#include "oracle/verdict.h"
#include "suite/run/case.h"

typedef struct {
  wh_suite_verdict_t verdict;
  const char *evidence;  // The keys of `check --json`. May be NULL, as may the log.
  const char *log;
  bool is_lasting;  // It will hold for as long as its key does.
  bool blames_machine;
  const wh_verdict_t *probed;  // What a failure was made from. It is not handed over.
} wh_verdict_row_t;

// For one of the verdict's findings. `module` is the case's, and may be NULL.
wh_suite_verdict_t wh_suite_verdict_of(wh_arena_t *arena, const wh_verdict_t *verdict,
                                       const wh_finding_t *finding, const wh_module_t *module);

// What `before` contradicts is tried a second time, with the stock compiler. It may be NULL.
wh_status_t wh_suite_case_judge(wh_arena_t *arena, wh_suite_case_t *suite_case,
                                const wh_suite_verdict_t *before, wh_verdict_row_t *out_row,
                                wh_error_t *err);

// For a case that never reached the compiler's verdict, for no fault of the compiler's.
wh_verdict_row_t wh_verdict_row_withheld(wh_arena_t *arena, wh_class_t class, const char *message);

// To hand one over from a child. The first gives a new reference.
json_t *wh_verdict_row_to_json(const wh_verdict_row_t *row);
wh_verdict_row_t wh_verdict_row_from_json(wh_arena_t *arena, const json_t *json);

#endif
