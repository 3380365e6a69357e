// oracle/eval/evaluate.h: the reference answer for a module and its inputs.
#ifndef WH_ORACLE_EVAL_EVALUATE_H
#define WH_ORACLE_EVAL_EVALUATE_H

#include "ir/entry.h"
#include "oracle/eval/tensor.h"
#include "oracle/eval/weights.h"

typedef enum {
  WH_ROUNDING_NONE,  // Only inputs, constants, explicit casts and outputs round.
  WH_ROUNDING_EACH_OP,
  WH_ROUNDING_BOUNDED,    // As none, with each element's worst error as its doubt.
  WH_ROUNDING_PERTURBED,  // Each step errs at random, by about what a real one would.
} wh_rounding_t;

typedef struct {
  wh_weights_t *weights;
  wh_rounding_t rounding;
  uint64_t seed;
  size_t bytes;    // The limit for all live values.
  double seconds;  // Zero is no limit.
  // The types that the compiler works in where the module says f64 and f32. NULL for those.
  const wh_element_t *for_f64;
  const wh_element_t *for_f32;

  // Unless NULL, sees each value before it is bound, and gives it or another. It does not see into
  // bodies that run on lanes.
  wh_datum_t *(*observe)(void *observer, wh_call_t *call, const wh_value_t *value,
                         wh_datum_t *datum);
  void *observer;
} wh_eval_settings_t;

// One result. Lists and tuples give one for each item.
typedef struct {
  wh_array_t array;         // Rounded to its type.
  const double *unrounded;  // Of floats: one for each of the array's numbers.
  wh_doubt_t *doubts;       // NULL, or one for each element. None is undefined.
  bool is_argument;         // It is what a mutable argument holds after the call.
} wh_result_t;

typedef WH_LIST(wh_result_t) wh_results_t;

typedef enum {
  WH_EVALUATED,
  WH_IS_UNSUPPORTED,
  WH_IS_UNDEFINED,
  WH_IS_REJECTED,
  WH_IS_PAST_LIMIT,  // For a caller that reports WH_LIMIT as an outcome.
} wh_eval_outcome_t;

typedef struct {
  wh_eval_outcome_t outcome;
  const char *message;   // Why it was not evaluated.
  const wh_op_t *op;     // The op that the message names, or NULL.
  wh_results_t answers;  // Of all the calls, in order.
  size_t checks;         // How many of the module's own were judged.
  wh_strings_t failed_checks;
} wh_evaluation_t;

// Makes the calls one after another, on one set of globals. Fails only for a missing weight, a
// limit or a signal.
wh_status_t wh_evaluate(wh_arena_t *arena, const wh_module_t *module, wh_entry_calls_t calls,
                        const wh_eval_settings_t *settings, wh_evaluation_t *out_evaluation,
                        wh_error_t *err);

// For an observer. The copy lives in `arena`.
wh_result_t wh_result_of(wh_arena_t *arena, const wh_tensor_t *tensor);

#endif
