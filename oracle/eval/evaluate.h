// oracle/eval/evaluate.h: the reference answer for a module and its inputs.
#ifndef WH_ORACLE_EVAL_EVALUATE_H
#define WH_ORACLE_EVAL_EVALUATE_H

#include "ir/entry.h"
#include "oracle/eval/tensor.h"
#include "oracle/eval/weights.h"

typedef enum {
  WH_ROUNDING_NONE,  // Only inputs, constants, explicit casts and outputs round.
  WH_ROUNDING_EACH_OP,
  WH_ROUNDING_BOUNDED,  // As none, with each element's worst error as its doubt.
  WH_ROUNDING_LIKELY,   // Likewise, but the errors of a sum's terms partly cancel. It is no proof.
  WH_ROUNDING_PERTURBED,  // Each step errs at random, by about what a real one would.
} wh_rounding_t;

// What is evaluated in the place of an op that has no kernel.
typedef struct {
  const wh_module_t *module;  // NULL lets the op's results be anything.
  wh_weights_t *weights;      // That module's.
  wh_entry_t entry;
  wh_values_t arguments;  // The values of the op's own module that `entry` takes.
  wh_values_t results;    // Those that it gives.
} wh_substitute_t;

// The key of an op in a map of substitutes. It borrows `*op`.
static inline wh_text_t wh_substitute_key(const wh_op_t *const *op) {
  return (wh_text_t){(const char *)op, sizeof(void *)};
}

typedef struct {
  wh_weights_t *weights;
  wh_rounding_t rounding;
  uint64_t seed;
  size_t bytes;    // The limit for all live values.
  double seconds;  // Zero is no limit.
  // The types that the compiler works in where the module says f64 and f32. NULL for those.
  const wh_element_t *for_f64;
  const wh_element_t *for_f32;
  bool sums_narrowly;  // A torch op on a half type may sum in that type, and not in f32.
  bool is_lowered;  // A compiler has made it, and so it may take the liberties that compilers do.
  bool ties_are_in_place;       // The IR is past the pass that copies what `stream` ops overwrite.
  const wh_map_t *substitutes;  // May be NULL.

  // Unless NULL, sees each value before it is bound, and gives it or another. It does not see into
  // bodies that run on lanes.
  wh_datum_t *(*observe)(void *observer, wh_call_t *call, const wh_value_t *value,
                         wh_datum_t *datum);
  void *observer;
} wh_eval_settings_t;

// One result. Lists and tuples give one for each item.
typedef struct {
  wh_array_t array;         // Rounded to its type.
  const double *unrounded;  // Of floats: the middle of what each of the array's numbers may be.
  wh_doubt_t *doubts;       // NULL, or one for each element.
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
  wh_reason_t reason;    // If it is undefined or rejected.
  wh_results_t answers;  // Of all the calls, in order.
  bool has_answers;      // Even if it is undefined, since only some elements may be.
  bool is_off_centre;    // A bound was lopsided, so a value has moved to the middle of it.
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
