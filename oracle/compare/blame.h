// oracle/compare/blame.h: which op is to blame for wrong results.
#ifndef WH_ORACLE_COMPARE_BLAME_H
#define WH_ORACLE_COMPARE_BLAME_H

#include "oracle/compare/review.h"

// Of the review's faults, the one whose error best explains that of `result`, or NULL if there are
// none. It need not be the first. The inquiry's `right` has the allowances that the result is
// outside of.
wh_status_t wh_blame_choose(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                            const wh_review_t *review, size_t result, const wh_fault_t **out_fault,
                            wh_error_t *err);

// For a fault that needs ops to fuse, and so goes when every result is returned: the op that ends
// the shortest wrong prefix. Its exhibit is the whole inquiry unless a cut confirms it.
wh_status_t wh_blame_fusion(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_fault_t *out_fault,
                            wh_error_t *err);

#endif
