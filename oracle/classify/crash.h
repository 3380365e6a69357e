// oracle/classify/crash.h: findings for a compiler that died, or that whittle had to stop.
#ifndef WH_ORACLE_CLASSIFY_CRASH_H
#define WH_ORACLE_CLASSIFY_CRASH_H

#include "oracle/classify/evidence.h"
#include "oracle/classify/finding.h"

// False if the program ended in an ordinary way.
bool wh_classify_crash(wh_arena_t *arena, const wh_evidence_t *evidence, wh_matcher_t *matcher,
                       wh_finding_t *out_finding);

// As "SIGSEGV".
const char *wh_signal_name(wh_arena_t *arena, int signal);
// False unless wh_job_was_killed.
bool wh_classify_kill(wh_arena_t *arena, wh_job_result_t result, wh_finding_t *out_finding);

#endif
