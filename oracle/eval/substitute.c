// oracle/eval/substitute.c: evaluates another module in the place of an op that has no kernel.
#include <math.h>
#include <string.h>

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/machine.h"

// The causes of undefined elements belong to one evaluation, so in another they are merely unknown.
static wh_tensor_t *tensor_of_result(wh_call_t *call, const wh_result_t *result) {
  wh_tensor_t *tensor = wh_tensor_copy(call, wh_tensor_of_array(call, &result->array));
  if (result->unrounded)
    memcpy(tensor->data, result->unrounded, (size_t)tensor->count * wh_tensor_item_size(tensor));
  for (int64_t i = 0; result->doubts && i < tensor->count; i++)
    wh_doubt_add(call, tensor, i, result->doubts[i] < 0 ? INFINITY : result->doubts[i]);
  return tensor;
}

typedef struct {
  const wh_block_t *body;
  wh_results_t arguments;
} handover_t;

// An array alone would round the argument, and drop its doubts.
static wh_datum_t *hand_over(void *observer, wh_call_t *call, const wh_value_t *value,
                             wh_datum_t *datum) {
  const handover_t *handover = observer;
  if (value->owner != handover->body) return datum;
  size_t position = value->index - handover->body->arguments.items[0]->index;
  return wh_datum_of(call, tensor_of_result(call, &handover->arguments.items[position]));
}

static wh_results_t evaluate(wh_call_t *call, const wh_substitute_t *substitute) {
  wh_machine_t *machine = call->machine;
  wh_entry_call_t invocation = {substitute->entry};
  handover_t handover = {wh_op_body(substitute->entry.function)};
  for (size_t i = 0; i < substitute->arguments.count; i++) {
    const wh_datum_t *datum = wh_value_get(call, substitute->arguments.items[i]);
    wh_result_t argument = wh_result_of(call->arena, wh_datum_tensor(call, datum));
    WH_PUSH(call->arena, handover.arguments, argument);
    WH_PUSH(call->arena, invocation.inputs, argument.array);
  }
  wh_eval_settings_t settings = *machine->settings;
  settings.weights = substitute->weights;
  settings.substitutes = NULL;
  settings.observe = hand_over;
  settings.observer = &handover;
  wh_evaluation_t evaluation;
  wh_status_t status =
      wh_evaluate(call->arena, substitute->module, (wh_entry_calls_t){&invocation, 1}, &settings,
                  &evaluation, machine->err);
  if (status != WH_OK) wh_machine_stop(call, status);
  if (evaluation.outcome != WH_EVALUATED || evaluation.answers.count != substitute->results.count)
    wh_unsupported(call, "what it is lowered to");
  machine->evaluation->is_off_centre |= evaluation.is_off_centre;
  return evaluation.answers;
}

static wh_tensor_t *anything(wh_call_t *call, size_t position) {
  wh_shape_t shape = wh_result_shape(call, position);
  if (wh_shape_count(shape) < 0) wh_unsupported(call, "a result whose shape is not known");
  wh_tensor_t *tensor = wh_tensor_new(call, wh_result_element(call, position), shape);
  for (int64_t i = 0; i < tensor->count; i++) wh_doubt_add(call, tensor, i, INFINITY);
  return tensor;
}

void wh_substitute_run(wh_call_t *call, const wh_substitute_t *substitute) {
  wh_results_t answers = substitute->module ? evaluate(call, substitute) : (wh_results_t){0};
  for (size_t i = 0; i < call->op->results.count; i++) {
    const wh_value_t *result = call->op->results.items[i];
    size_t position = 0;
    while (position < answers.count && substitute->results.items[position] != result) position++;
    if (position < answers.count) {
      wh_give(call, tensor_of_result(call, &answers.items[position]));
    } else {
      wh_give(call,
              result->users.count && !wh_type_is_none(result->type) ? anything(call, i) : NULL);
    }
  }
}
