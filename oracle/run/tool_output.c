// oracle/run/tool_output.c: evaluates a tool's output as a machine would run it, step by step.
#include "oracle/run/tool_output.h"

#include <math.h>

#include "oracle/compare/compare.h"
#include "oracle/run/reference.h"
#include "runners/device/driver.h"

// A machine gives some value for an element that is undefined. The one here is seldom right.
static wh_array_t as_a_machine_gives(wh_arena_t *arena, const wh_result_t *result) {
  enum { PATTERN = 0x5B };
  if (!result->doubts) return result->array;
  wh_array_t array = {result->array.element, result->array.shape};
  const wh_element_t *number = wh_element_number(array.element);
  uint64_t garbage =
      number->kind == WH_REAL ? wh_real_to_bits(number, NAN) : PATTERN * (UINT64_MAX / 0xFF);
  if (number == WH_BOOL) garbage = 1;
  unsigned char *bytes = wh_array_allocate(arena, &array);
  for (int64_t i = 0; i < wh_array_count_numbers(&array); i++)
    wh_array_store(&array, bytes, i,
                   wh_result_allowance(result, i) < 0 ? garbage : wh_array_bits(&result->array, i));
  return array;
}

wh_status_t wh_tool_output_run(wh_arena_t *arena, const wh_device_runner_t *runner,
                               const char *output, const wh_module_t *module,
                               wh_entry_calls_t calls, wh_execution_t *out_execution,
                               wh_finding_t *out_finding, wh_error_t *err) {
  *out_execution = (wh_execution_t){0};
  wh_weights_t *weights = WH_NEW(arena, wh_weights_t, 1);
  WH_TRY(wh_weights_open(arena, runner->runtime.parameters, weights, err));
  wh_reference_t source = wh_reference_of(runner->subject, module, weights), lowered;
  WH_TRY(wh_reference_read(arena, runner->subject, &source, output, &lowered, err));
  wh_evaluation_t evaluation = {WH_IS_UNSUPPORTED, "whittle cannot read it"};
  if (lowered.module)
    WH_TRY(wh_reference_evaluate(arena, &lowered, calls, WH_ROUNDING_EACH_OP, &evaluation, err));
  if (!evaluation.has_answers) {
    bool is_undefined = evaluation.outcome == WH_IS_UNDEFINED;
    *out_finding = wh_finding_make(
        arena, is_undefined ? WH_CLASS_RUNTIME_ERROR : WH_CLASS_UNSUPPORTED,
        evaluation.op
            ? wh_string_format(arena, "%s in the tool's output", wh_op_kind(evaluation.op))
            : NULL,
        wh_string_format(arena, "in the tool's output, %s", evaluation.message));
    return WH_OK;
  }
  for (size_t i = 0; i < evaluation.answers.count; i++)
    WH_PUSH(arena, out_execution->results, as_a_machine_gives(arena, &evaluation.answers.items[i]));
  // A pass may turn a tensor into a buffer, which then counts among the results.
  size_t count = wh_calls_outputs(arena, calls).count;
  while (out_execution->results.count > count &&
         evaluation.answers.items[out_execution->results.count - 1].is_argument)
    out_execution->results.count--;
  *out_finding = wh_finding_make(arena, WH_CLASS_PASS, NULL, "it was evaluated");
  return WH_OK;
}
