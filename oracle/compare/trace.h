// oracle/compare/trace.h: evaluations that follow a run, and go on from its values after each op.
//
// Each op is so held to the operands that it really got, and its bound is as tight in the last
// layer as in the first.
#ifndef WH_ORACLE_COMPARE_TRACE_H
#define WH_ORACLE_COMPARE_TRACE_H

#include "oracle/compare/recording.h"
#include "oracle/compare/tracing.h"

// An op's result that rounding is unlikely to explain, or else one whose bound is too wide to tell.
typedef struct {
  const wh_value_t *value;
  size_t occurrence;  // In a function that is called several times.
  double excess;      // Its error over what is likely. Zero if it is only the bound that is wide.
  wh_array_t got;     // These two are set if it has an excess.
  wh_result_t right;
} wh_suspect_op_t;

typedef WH_LIST(wh_suspect_op_t) wh_suspect_ops_t;

typedef struct {
  wh_sighting_t sighting;
  wh_suspect_ops_t suspects;  // In the order of the run.
  size_t ops_judged;
  bool is_blunt;  // Some op's result is far from the right one, though its bound allows that.
  bool is_whole;  // The evaluation came to the run's own results.
} wh_trace_t;

wh_status_t wh_trace(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                     wh_trace_t *out_trace, wh_error_t *err);

// Every value, with those around `suspect` as they were when it arose.
wh_status_t wh_trace_record(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                            const wh_suspect_op_t *suspect, wh_recording_t *out_recording,
                            wh_error_t *err);

// What the module makes of the run's values, such as the outcome of its own checks.
wh_status_t wh_trace_follow(wh_arena_t *arena, const wh_inquiry_t *inquiry, wh_sighting_t sighting,
                            wh_evaluation_t *out_evaluation, wh_error_t *err);

// What the results would be if the ops of that kind erred as they did, and no other op did.
wh_status_t wh_trace_replay(wh_arena_t *arena, const wh_inquiry_t *inquiry, const wh_trace_t *trace,
                            const char *kind, wh_evaluation_t *out_evaluation, wh_error_t *err);

// A fused op may have had this value before it was rounded.
void wh_doubt_last_rounding(wh_call_t *call, wh_tensor_t *fresh, int64_t position);

#endif
