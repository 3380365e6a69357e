// study/known.h: whether a failure is one of the known bugs.
#ifndef WH_STUDY_KNOWN_H
#define WH_STUDY_KNOWN_H

#include "corpus/corpus.h"

// It is if it has the bug's signature, on a release where the bug is not recorded to pass. A build
// that the record lacks is taken to be like the newest that it has. A NULL `release` may be any.
// A wrong result must also have the bug's pass, if both are known or the op is a `linalg.generic`.
bool wh_bug_explains(const wh_bug_t *bug, const wh_finding_t *failure, const char *release);

#endif
