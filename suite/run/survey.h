// suite/run/survey.h: finds what else blocks a case that has failed.
#ifndef WH_SUITE_RUN_SURVEY_H
#define WH_SUITE_RUN_SURVEY_H

#include "suite/run/judge.h"

// Adds a survey to `row`, a failure that wh_suite_case_judge gave. Whatever goes wrong only leaves
// the survey incomplete. `deadline` is by wh_clock_now, and the probe under way may outlast it.
void wh_suite_case_survey(wh_arena_t *arena, const wh_suite_case_t *suite_case, double deadline,
                          wh_verdict_row_t *row);

// Records that the row's survey was ended by something that need not happen again.
void wh_verdict_row_cut_survey(wh_arena_t *arena, wh_verdict_row_t *row, const char *obstacle);

#endif
