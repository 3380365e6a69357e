// oracle/classify/crash.h: findings for a compiler that died, or that whittle had to stop.
#ifndef WH_ORACLE_CLASSIFY_CRASH_H
#define WH_ORACLE_CLASSIFY_CRASH_H

#include "oracle/classify/classify.h"

// False if the program ended in an ordinary way.
bool wh_classify_crash(wh_arena_t *arena, const wh_evidence_t *evidence, wh_finding_t *out_finding);

#endif
