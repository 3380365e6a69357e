// oracle/eval/quantized.c: ops that take quantized tensors as if they were plain ones.
//
// A `!quant.uniform` value of StableHLO's holds the stored integers. A kernel sees the floats that
// they stand for, and what it gives is quantized again.
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "oracle/eval/kernel.h"
#include "oracle/eval/machine.h"

// As in `!quant.uniform<i8<-127:127>:f32:1, {0.5:3, 0.25}>`, where 1 is the axis.
#define UNIFORM_TYPE \
  "!quant\\.uniform<\\w+(?:<(-?\\d+):(-?\\d+)>)?:(\\w+)(?::(\\d+))?, *\\{?([^{}>]+)\\}?>"
enum { LEAST = 1, GREATEST, EXPRESSED, AXIS, PARAMETERS };

// False for any other op or type. A bitcast alone works on the integers.
static bool match_type(wh_call_t *call, const wh_value_t *value, wh_match_t *out_match) {
  const char *name = call->op->name;
  if (!strstr(name, "hlo.") || !strstr(value->type, "!quant.") || strstr(name, "bitcast"))
    return false;
  if (!wh_regex_find(wh_regex_of(UNIFORM_TYPE), wh_text_of(value->type), out_match))
    wh_unsupported(call, "the type %s", value->type);
  return true;
}

static const wh_element_t *expressed_type(wh_call_t *call, const wh_match_t *match) {
  const wh_element_t *element = wh_element_of_type(call, wh_intern(match->groups[EXPRESSED]));
  WH_REQUIRE(call, element->kind == WH_REAL, "quantizes %s", element->name);
  return element;
}

// In the expressed type, and laid out to broadcast.
typedef struct {
  wh_tensor_t *scale;
  wh_tensor_t *zero_point;
} parameters_t;

static parameters_t parameters_for(wh_call_t *call, const wh_match_t *match, size_t rank) {
  wh_strings_t pairs =
      wh_strings_split(call->arena, wh_string_copy(call->arena, match->groups[PARAMETERS]), ", ");
  wh_shape_t shape = WH_SCALAR;
  if (match->groups[AXIS].size) {
    size_t axis = wh_axis_of(call, strtoll(match->groups[AXIS].data, NULL, 10), rank);
    for (size_t i = 0; i < rank; i++)
      wh_shape_append(call, &shape, i == axis ? (int64_t)pairs.count : 1);
  }
  const wh_element_t *element = expressed_type(call, match);
  parameters_t all = {wh_tensor_new(call, element, shape), wh_tensor_new(call, element, shape)};
  WH_REQUIRE(call, all.scale->count == (int64_t)pairs.count, "has scales for no axis");
  for (size_t i = 0; i < pairs.count; i++) {
    char *rest = NULL;
    all.scale->reals[i] = wh_real_round(element, strtod(pairs.items[i], &rest));
    all.zero_point->reals[i] = *rest == ':' ? strtod(rest + 1, NULL) : 0;
  }
  return all;
}

const wh_element_t *wh_quantized_element(wh_call_t *call, const wh_value_t *value) {
  wh_match_t match;
  return match_type(call, value, &match) ? expressed_type(call, &match) : NULL;
}

wh_tensor_t *wh_quantized_read(wh_call_t *call, const wh_value_t *operand, wh_tensor_t *tensor) {
  wh_match_t match;
  if (!match_type(call, operand, &match)) return tensor;
  if (call->op->regions.count) wh_unsupported(call, "a body that works on %s", operand->type);
  parameters_t parameters = parameters_for(call, &match, tensor->shape.rank);
  wh_tensor_t *stored = wh_promote(call, tensor, parameters.scale->element);
  return wh_mul(call, wh_sub(call, stored, parameters.zero_point), parameters.scale);
}

static wh_tensor_t *limit(wh_call_t *call, wh_text_t written, int64_t absent) {
  int64_t number = written.size ? strtoll(written.data, NULL, 10) : absent;
  return wh_cast(call, wh_integer(call, number), &wh_f64);
}

wh_tensor_t *wh_quantized_give(wh_call_t *call, const wh_value_t *result, wh_tensor_t *tensor) {
  wh_match_t match;
  // Constants, and ops that only pass a value on, give the integers themselves.
  if (tensor->element->kind == WH_INTEGER || !match_type(call, result, &match)) return tensor;
  parameters_t parameters = parameters_for(call, &match, tensor->shape.rank);
  // Unlike in ONNX, the zero point is added first, and so it decides which way a tie goes.
  wh_tensor_t *steps = wh_add(call, wh_div(call, tensor, parameters.scale), parameters.zero_point);
  const wh_element_t *storage = wh_element_of_type(call, result->type);
  steps = wh_max(call, steps, limit(call, match.groups[LEAST], wh_int_least(storage)));
  steps = wh_min(call, steps, limit(call, match.groups[GREATEST], wh_int_greatest(storage)));
  return wh_cast(call, wh_unary(call, round_even, steps), storage);
}

bool wh_quantized_sums(wh_call_t *call, const wh_value_t *operand, const wh_datum_t *quantized) {
  return quantized->items.count == 3 && strstr(operand->type, "!torch.q") && call->row &&
         call->row->error_model == WH_DOT_PRODUCT && wh_result_element(call, 0) == WH_I32;
}

wh_tensor_t *wh_quantized_steps(wh_call_t *call, const wh_datum_t *quantized) {
  return wh_sub(call, wh_cast(call, wh_datum_tensor(call, quantized->items.items[0]), WH_I32),
                wh_cast(call, wh_datum_tensor(call, quantized->items.items[2]), WH_I32));
}
