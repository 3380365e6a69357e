// study/survey.h: every distinct failure of one module.
//
// It probes the module, finds the ops that fail, cuts them out, and probes what remains, until that
// passes.
#ifndef WH_STUDY_SURVEY_H
#define WH_STUDY_SURVEY_H

#include "oracle/subject.h"
#include "oracle/verdict.h"

typedef struct {
  wh_finding_t finding;  // Its culprit and origin are those of an op of the user's module.
  wh_verdict_t verdict;  // The one that showed it, as wh_verdict_copy gives it.
  size_t count;          // How many ops have it. Zero if they could not be found.
  const char *cut;       // A scratch case file with a few of them, at their real sizes, or NULL.
  bool is_at_culprit;    // They are of the kind that the compiler or the judge names.
} wh_survey_finding_t;

typedef struct {
  WH_LIST(wh_survey_finding_t) findings;  // In the order in which they were met.
  // On what remains without their ops: a pass, or why whittle cannot tell whether there are more.
  wh_verdict_t rest;
  wh_subject_t remainder;
  double reducing_seconds;  // Spent on narrowing each failure down to its ops.
} wh_survey_t;

// The subject must be one module. `verdict` is its own if the caller has that already, or else
// NULL. `deadline` is by wh_clock_now.
wh_status_t wh_survey(wh_arena_t *arena, const wh_subject_t *subject, const wh_verdict_t *verdict,
                      size_t jobs, double deadline, wh_survey_t *out_survey, wh_error_t *err);

// Whether it is known that there are no more findings.
bool wh_survey_is_complete(const wh_survey_t *survey);

#endif
