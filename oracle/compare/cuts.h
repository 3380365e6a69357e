// oracle/compare/cuts.h: a few ops of a module that was run, as a module of their own.
#ifndef WH_ORACLE_COMPARE_CUTS_H
#define WH_ORACLE_COMPARE_CUTS_H

#include "oracle/compare/inquiry.h"
#include "oracle/compare/recording.h"

typedef struct {
  wh_inquiry_t inquiry;  // Not yet run. Its `right` is empty if the cut cannot be judged.
  wh_lineage_t lineage;
} wh_cut_t;

// `kept` stand in one block of a function. They get their operands from `recording`.
wh_status_t wh_cut_make(wh_arena_t *arena, const wh_inquiry_t *whole,
                        const wh_recording_t *recording, wh_ops_t kept, wh_cut_t *out_cut,
                        wh_error_t *err);

// `op`, and then those of its block that it depends on and that can be cut, the latest first.
wh_ops_t wh_op_ancestry(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *op);

// Runs `op` with ever more of its producers, which it may need to fuse with, from `count` ops on.
// Gives the first cut that is proven wrong, or else one that is not.
wh_status_t wh_cut_widen(wh_arena_t *arena, const wh_inquiry_t *whole,
                         const wh_recording_t *recording, const wh_op_t *op, size_t count,
                         wh_inquiry_t *out_exhibit, wh_error_t *err);

#endif
