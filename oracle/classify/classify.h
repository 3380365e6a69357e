// oracle/classify/classify.h: from how a compile ended, and what it printed, to findings.
#ifndef WH_ORACLE_CLASSIFY_CLASSIFY_H
#define WH_ORACLE_CLASSIFY_CLASSIFY_H

#include "oracle/classify/evidence.h"
#include "oracle/classify/finding.h"

wh_findings_t wh_classify(wh_arena_t *arena, const wh_evidence_t *evidence);

// `flags`, and those that make the program's log say where it failed. They change only what it
// prints. `wants_dump` is for findings that have `needs_dump`.
wh_strings_t wh_classify_flags(wh_arena_t *arena, const wh_program_t *program, wh_strings_t flags,
                               bool wants_dump);

#endif
