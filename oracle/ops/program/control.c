// oracle/ops/program/control.c: what the kernels of control flow share.
#include "oracle/ops/program/control.h"

wh_data_t wh_data_from(wh_call_t *call, wh_data_t data, size_t first) {
  WH_REQUIRE(call, first <= data.count, "has %zu values where it needs %zu", data.count, first);
  return first == data.count ? (wh_data_t){0} : (wh_data_t){data.items + first, data.count - first};
}

int64_t wh_data_int(wh_call_t *call, wh_data_t data, size_t position) {
  WH_REQUIRE(call, position < data.count, "lacks a condition or a count");
  wh_tensor_t *number = wh_datum_tensor(call, data.items[position]);
  if (call->is_in_lanes && number->count > 1)
    wh_unsupported(call, "a course that differs from element to element");
  return wh_int_of(call, number);
}

wh_shape_t wh_shape_with_sizes(wh_call_t *call, const char *type, wh_data_t *sizes) {
  wh_shaped_t shaped;
  if (!wh_type_decode(wh_module_resolve(call->module, type), &shaped))
    wh_unsupported(call, "the type %s", type);
  for (size_t axis = 0; axis < shaped.rank; axis++) {
    if (shaped.dims[axis] != WH_DYNAMIC) continue;
    shaped.dims[axis] = wh_data_int(call, *sizes, 0);
    *sizes = wh_data_from(call, *sizes, 1);
  }
  return wh_shape_of_ints(call, (wh_ints_t){shaped.dims, shaped.rank});
}

wh_datum_t *wh_operand_cell(wh_call_t *call, size_t position) {
  wh_datum_t *cell = wh_operand_datum(call, position);
  WH_REQUIRE(call, cell->kind == WH_DATUM_CELL, "cannot change operand %zu", position);
  return cell;
}

void wh_call_function(wh_call_t *call, const char *place) {
  const char *name = wh_attr_text(call, place);
  const wh_op_t *function = wh_symbol_resolve(call, name);
  if (!wh_op_body(function)) wh_unsupported(call, "the external function %s", name);
  wh_give_data(call, wh_run_region(call, function->regions.items[0], wh_operand_data(call)));
}

void wh_pass_on(wh_call_t *call) {
  wh_ignore(call, call->row->variant.ignored);
  wh_give_data(call, wh_operand_data(call));
}

void wh_do_nothing(wh_call_t *call) {
  wh_ignore(call, call->row->variant.ignored);
  for (size_t i = 0; i < call->op->results.count; i++) wh_give_datum(call, NULL);
}

wh_op_traits_t wh_traits_inside(const wh_call_t *call, const wh_op_t *op) {
  wh_op_traits_t any = {0};
  for (size_t i = op->index + 1; i < op->end; i++) {
    wh_op_traits_t traits = wh_op_traits(call->module->ops.items[i]);
    any.asks_workgroup |= traits.asks_workgroup;
    any.asks_thread |= traits.asks_thread;
    any.meets_threads |= traits.meets_threads;
  }
  return any;
}

void wh_define(wh_call_t *call) {
  call->asked_attrs = UINT64_MAX;
}
