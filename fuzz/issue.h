// fuzz/issue.h: the issue that a maintainer would file for one finding.
#ifndef WH_FUZZ_ISSUE_H
#define WH_FUZZ_ISSUE_H

#include "corpus/corpus.h"
#include "study/evidence.h"

typedef struct {
  const char *cause;
  const wh_study_t *study;  // It has a reproducer.
  wh_study_evidence_t evidence;
  const wh_bug_t *known_bug;  // May be NULL, as may the bisection.
  const wh_bisection_t *bisection;
} wh_issue_t;

// In Markdown, with the title as its first line.
const char *wh_issue_write(wh_arena_t *arena, const wh_issue_t *issue);

#endif
