// suite/db/blockers.h: all the failures of one case, as the database and `--json` hold them.
#ifndef WH_SUITE_DB_BLOCKERS_H
#define WH_SUITE_DB_BLOCKERS_H

#include "base/json.h"
#include "oracle/classify/finding.h"

// The fields mean what a verdict's do.
typedef struct {
  const char *class;
  const char *signature;
  const char *cause;
  const char *message;
  const char *op;  // May be NULL, as may the next two.
  const char *origin;
  const char *former_signature;
  wh_stage_t stage;
  size_t count;  // How many ops have it. Zero if that is not known.
} wh_blocker_t;

typedef struct {
  WH_LIST(wh_blocker_t) blockers;  // In the order in which they were met. No two share a cause.
  bool was_made;                   // Otherwise only the first failure is known.
  bool is_complete;                // The case passes without the ops that have them.
  const char *obstacle;            // Why it is not complete, or NULL.
} wh_suite_survey_t;

// Where the survey has that cause already, adds to what is known of it.
void wh_suite_survey_add(wh_arena_t *arena, wh_suite_survey_t *survey, wh_blocker_t blocker);

// A new reference, which is `null` if no survey was made.
json_t *wh_suite_survey_to_json(const wh_suite_survey_t *survey);
// Anything that the above would not give counts as no survey.
wh_suite_survey_t wh_suite_survey_from_json(wh_arena_t *arena, const json_t *json);

// As much of its finding as is kept.
wh_finding_t wh_blocker_finding(const wh_blocker_t *blocker);

#endif
