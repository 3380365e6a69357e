// oracle/worst_part.c: judges a file's modules in turn, up to the first that fails.
#include "oracle/worst_part.h"

#include "oracle/goal.h"

typedef enum { PASSES, IS_IN_DOUBT, FAILS_OTHERWISE, FAILS } standing_t;

static standing_t standing_of(const wh_verdict_t *verdict, const char *signature) {
  wh_outcome_t outcome = wh_goal_judge(&(wh_goal_t){WH_GOAL_SIGNATURE, signature}, verdict, NULL);
  if (outcome != WH_OTHER) return outcome == WH_SAME ? FAILS : PASSES;
  return wh_class_is_failure(wh_verdict_class(verdict)) ? FAILS_OTHERWISE : IS_IN_DOUBT;
}

wh_status_t wh_parts_find_worst(wh_parts_t parts, const char *signature, wh_part_judge_t *judge,
                                const void *context, wh_part_t *out_part, bool *out_all_pass,
                                wh_error_t *err) {
  standing_t worst = PASSES;
  *out_part = parts.list.items[0];
  for (size_t i = 0; i < parts.list.count && worst != FAILS; i++) {
    wh_part_t part = parts.list.items[i];
    wh_arena_t *arena = wh_arena_create();
    wh_verdict_t verdict;
    wh_status_t status = judge(arena, context, part, &verdict, err);
    // Inputs that are meant for another part do not fit this one. Judging it again will say so.
    standing_t standing = status == WH_OK ? standing_of(&verdict, signature) : IS_IN_DOUBT;
    wh_arena_destroy(arena);
    if (status != WH_INVALID) WH_TRY(status);
    if (standing > worst) *out_part = part;
    worst = WH_MAX(worst, standing);
  }
  *out_all_pass = worst == PASSES;
  return WH_OK;
}
