// oracle/compare/parting.h: where two modules that get the same inputs stop computing the same.
#ifndef WH_ORACLE_COMPARE_PARTING_H
#define WH_ORACLE_COMPARE_PARTING_H

#include "oracle/compare/compare.h"
#include "oracle/run/reference.h"

enum { WH_FIRST, WH_SECOND, WH_SIDES };

typedef struct {
  // The values that stand in each other's place and first differ. NULL if the results do not.
  const wh_value_t *values[WH_SIDES];
  wh_difference_t difference;  // Of the second from the first, against the worst case of both.
  bool is_only_one;            // Everything that leads from there to the results is alike.
  // Each side's results. Their bounds count only the steps since the two last had the same value.
  wh_results_t bounds[WH_SIDES];
} wh_parting_t;

// Each of `references` and `calls` has one for each side.
wh_status_t wh_parting_find(wh_arena_t *arena, const wh_reference_t *references,
                            const wh_entry_calls_t *calls, wh_parting_t *out_parting,
                            wh_error_t *err);

#endif
