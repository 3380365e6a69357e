// oracle/ops/common/allowances.c: room for the other ways in which an op may be computed.
#include "oracle/ops/common/allowances.h"

wh_tensor_t *wh_loosen(wh_call_t *call, wh_tensor_t *x, double ulps) {
  return x->element->kind == WH_INTEGER ? x : wh_allow(call, x, ulps, x);
}

// An ONNX op's first results may be optional, and left out.
static size_t first_wanted_result(const wh_op_t *op) {
  size_t position = 0;
  while (position + 1 < op->results.count && wh_type_is_none(op->results.items[position]->type))
    position++;
  return position;
}

wh_tensor_t *wh_stored(wh_call_t *call, wh_tensor_t *x, double roundings) {
  if (!wh_tracks_rounding(call) || x->element != &wh_f32) return x;
  const wh_element_t *declared = wh_result_element(call, first_wanted_result(call->op));
  int lost_bits = wh_working_type(call, x->element)->precision - declared->precision;
  if (declared->bits != 16 || declared->kind != WH_REAL || lost_bits <= 0) return x;
  return wh_loosen(call, x, ldexp(wh_ulps_in(call, declared, roundings / 2), lost_bits));
}

double wh_summation_ulps(wh_call_t *call, const wh_tensor_t *like, int64_t terms) {
  const wh_element_t *type = wh_working_type(call, like->element);
  if (!type) return 0;
  wh_doubt_t relative =
      wh_sum_doubt(call, like->element, (wh_sum_t){terms, .value = 1, .weight = 1});
  // An ulp of any number is at least this fraction of it.
  return relative / (wh_real_ulp(type, 1) / 2);
}

double wh_tracked_ulp(wh_call_t *call, const wh_element_t *element, double magnitude) {
  return wh_tracks_rounding(call) ? wh_real_ulp(wh_working_type(call, element), magnitude) : 0;
}

wh_tensor_t *wh_open_where(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *condition) {
  wh_tensor_t *anything = wh_tensor_new(call, x->element, WH_SCALAR);
  wh_doubt_add(call, anything, 0, INFINITY);
  return wh_select(call, condition, anything, x);
}
