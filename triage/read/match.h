// triage/read/match.h: whether what happened is the failure that a report quotes.
#ifndef WH_TRIAGE_READ_MATCH_H
#define WH_TRIAGE_READ_MATCH_H

#include "oracle/classify/finding.h"
#include "triage/read/symptom.h"

// From the weakest to the strongest.
typedef enum {
  WH_MATCH_NONE,
  WH_MATCH_UNQUOTED,  // It is a failure, and the report quotes none.
  WH_MATCH_KIND,      // Both are crashes, say, and the report tells no more.
  WH_MATCH_PLACE,     // The report has an assertion, and this is what a release does there.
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

#endif
