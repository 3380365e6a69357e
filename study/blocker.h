// study/blocker.h: makes one finding of a survey useful: a reduced case, and a way around it.
#ifndef WH_STUDY_BLOCKER_H
#define WH_STUDY_BLOCKER_H

#include "corpus/corpus.h"
#include "study/survey.h"
#include "study/workaround.h"

typedef struct {
  const char *output;  // NULL if it did not fail again once it was cut.
  bool is_cut_short;   // The deadline ended its reduction.
  wh_workaround_t workaround;
  const wh_bug_t *known_bug;  // May be NULL.
} wh_blocker_study_t;

typedef struct {
  const wh_subject_t *subject;  // The one that was surveyed.
  wh_bugs_t known_bugs;
  size_t jobs;
  double deadline;  // By wh_clock_now. Past it, the case is written as it was cut.
} wh_blocker_options_t;

wh_status_t wh_blocker_study(wh_arena_t *arena, const wh_blocker_options_t *options,
                             const wh_survey_finding_t *blocker, const char *output,
                             wh_blocker_study_t *out_study, wh_error_t *err);

#endif
