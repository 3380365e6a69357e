// suite/report/draft.h: the issue that a maintainer would file for one cause.
#ifndef WH_SUITE_REPORT_DRAFT_H
#define WH_SUITE_REPORT_DRAFT_H

#include "study/evidence.h"
#include "suite/report/summary.h"

typedef struct {
  const wh_suite_run_t *run;
  const wh_ranked_cause_t *ranked;
  const wh_suite_result_t *example;  // The case that was studied.
  const char *log;                   // Its own. May be NULL, as may the rest.
  const char *obstacle;              // Why there is no reproducer.
  const wh_study_t *study;           // It has a reproducer.
  wh_study_evidence_t evidence;
  const char *command;              // Replays the reproducer.
  const wh_bisection_t *bisection;  // The study's, if that found the failure.
} wh_dossier_t;

// In Markdown, with the title as its first line.
const char *wh_draft_write(wh_arena_t *arena, const wh_dossier_t *dossier);

#endif
