// oracle/worst_part.h: which of a file's modules stands for the whole file.
#ifndef WH_ORACLE_WORST_PART_H
#define WH_ORACLE_WORST_PART_H

#include "cases/parts.h"
#include "oracle/verdict.h"

typedef wh_status_t wh_part_judge_t(wh_arena_t *arena, const void *context, wh_part_t part,
                                    wh_verdict_t *out_verdict, wh_error_t *err);

// Gives the first part that fails, with `signature` if there is one; else the first that is in
// doubt; else the first. `parts` must not be empty.
wh_status_t wh_parts_find_worst(wh_parts_t parts, const char *signature, wh_part_judge_t *judge,
                                const void *context, wh_part_t *out_part, bool *out_all_pass,
                                wh_error_t *err);

#endif
