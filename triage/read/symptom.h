// triage/read/symptom.h: the failure that a report describes, and whether a finding is that one.
#ifndef WH_TRIAGE_READ_SYMPTOM_H
#define WH_TRIAGE_READ_SYMPTOM_H

#include "oracle/classify/finding.h"
#include "oracle/classify/rules.h"
#include "triage/read/passages.h"
#include "triage/read/run_symptom.h"

// The most exact kind that the report supports.
typedef enum {
  WH_SYMPTOM_NONE,
  WH_SYMPTOM_VAGUE,  // It says that compiling fails, but not how.
  WH_SYMPTOM_HANG,
  WH_SYMPTOM_MEMORY,
  WH_SYMPTOM_AT_RUN_TIME,
  WH_SYMPTOM_CRASH,
  WH_SYMPTOM_ERROR,
} wh_symptom_kind_t;

typedef struct {
  const char *message;
  const char *op;  // That of the source line under it, or the name that it carries. May be NULL.
} wh_reported_error_t;

typedef struct {
  wh_symptom_kind_t kind;
  WH_LIST(wh_reported_error_t) errors;  // Without those that only wrap another, if there is one.
  bool has_only_wrappers;
  bool has_crash;         // A crash may follow an error.
  const char *assertion;  // The line, or NULL.
  const char *text;       // Of the post that shows the failure, without its modules.
  const wh_rules_t *rules;
  wh_run_symptom_t run;  // Empty unless the kind is WH_SYMPTOM_AT_RUN_TIME.
} wh_symptom_t;

// Reads the first post that shows a failure, since a later one may be about another bug.
wh_symptom_t wh_symptom_read(wh_arena_t *arena, const wh_rules_t *rules, wh_passages_t passages);

typedef enum {
  WH_MATCH_NONE,
  WH_MATCH_KIND,   // Both are crashes or both hangs, say, and the report tells no more.
  WH_MATCH_PLACE,  // The report has an assertion, and this is what a release does there.
  WH_MATCH_EXACT,
} wh_symptom_match_t;

wh_symptom_match_t wh_symptom_match(wh_arena_t *arena, const wh_symptom_t *symptom,
                                    const wh_finding_t *finding);
// Whether the reported error is this complaint about the input, which is no failure to work on.
bool wh_symptom_is_refusal(wh_arena_t *arena, const wh_symptom_t *symptom,
                           const wh_finding_t *finding);
// Whether a signature is that of one of the reported errors, in an op that `text` mentions.
bool wh_symptom_resembles(wh_arena_t *arena, const wh_symptom_t *symptom, const char *signature,
                          const char *text);
// A Markdown phrase for it, such as "a crash".
const char *wh_symptom_describe(wh_arena_t *arena, const wh_symptom_t *symptom);

#endif
