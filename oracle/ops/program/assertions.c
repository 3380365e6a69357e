// oracle/ops/program/assertions.c: ops that stop the program, always or unless something holds.
#include <inttypes.h>

#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/program/control.h"
#include "oracle/shapes/site.h"

void wh_assert(wh_call_t *call, const char *message_place) {
  wh_tensor_t *yes = wh_truth(call, true);
  wh_tensor_t *holds = wh_cast(call, wh_operand(call, 0), WH_BOOL);
  // In lanes both sides of an `scf.if` run, each for the elements that choose it.
  for (const wh_call_t *outer = call->caller; outer && outer->is_in_lanes; outer = outer->caller) {
    if (outer->chosen_lanes) holds = wh_select(call, outer->chosen_lanes, holds, yes);
  }
  const char *message = wh_string_from(call, message_place, "");
  if (!wh_int_of(call, wh_fold(call, &wh_fn_and, holds, WH_AXES(0, holds->shape.rank), yes)))
    wh_trap(call, "fails its assertion '%s'", message);
}

static void assert_first(wh_call_t *call) {
  wh_assert(call, wh_place(call, WH_ROLE_MESSAGE));
}

static void stop(wh_call_t *call) {
  wh_trap(call, "is reached: '%s'", wh_string_from(call, wh_place(call, WH_ROLE_MESSAGE), ""));
}

static void check_status(wh_call_t *call) {
  const char *message = wh_string_from(call, "message", "");
  if (wh_int_of(call, wh_operand(call, 0))) wh_trap(call, "fails with '%s'", message);
}

// Its other operands repeat the tensor's type, or say how it is stored.
static void assert_sizes(wh_call_t *call) {
  wh_shape_t shape = wh_operand_packed(call, 0)->shape;
  if (wh_has(call, "#1") && !wh_shape_equal(shape, wh_shape_from(call, "#1")))
    wh_trap(call, "does not expect the shape %s", wh_shape_spell(call->arena, shape, NULL));
}

static void assert_sizes_rule(wh_site_t *site) {
  wh_site_require(site, !wh_site_has(site, "#1") && !wh_site_has(site, "#2"));
  wh_dims_free(site, wh_site_operand(site, 0));
}

static void assert_range(wh_call_t *call) {
  int64_t number = wh_int_of(call, wh_operand(call, 0));
  if (number < wh_int_from(call, "#1", call->row->variant.default_least) ||
      number > wh_int_from(call, "#2", INT64_MAX))
    wh_trap(call, "finds %" PRId64 " out of range", number);
}

// clang-format off
static const wh_op_argument_t aten_internal_assert_tensor_metadata_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS, .is_optional = true},
    {"#2", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true},
    {"#3", WH_ROLE_ELEMENT_TYPE, WH_KIND_TYPE, .is_optional = true}, WH_HINT("#4"), WH_HINT("#5"),
    {0}};

const wh_op_row_t wh_assertion_ops[] = {
    {"cf.assert", .kernel = assert_first, .traits.takes_lanes = true,
     .arguments = WH_ARGUMENTS({"msg", WH_ROLE_MESSAGE})},
    {"torch.aten._assert_async", .kernel = assert_first,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_MESSAGE})},
    {"torch.aten._assert_async.msg", .kernel = assert_first,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_MESSAGE})},
    {"torch.aten._assert_scalar", .kernel = assert_first,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_MESSAGE})},
    {"torch.runtime.assert", .kernel = assert_first,
     .arguments = WH_ARGUMENTS({"message", WH_ROLE_MESSAGE})},
    {"torch.aten._assert_tensor_metadata", .kernel = assert_sizes, .shape_rule = assert_sizes_rule,
     .elements = WH_OF_ALL, .arguments = aten_internal_assert_tensor_metadata_arguments},
    {"torch.aten.sym_constrain_range", .kernel = assert_range, .variant.default_least = INT64_MIN},
    {"torch.aten.sym_constrain_range_for_size", .kernel = assert_range, .variant.default_least = 0},
    {"util.status.check_ok", .kernel = check_status},
    {"torch.prim.RaiseException", .kernel = stop,
     .arguments = WH_ARGUMENTS({"#0", WH_ROLE_MESSAGE})},
    {"util.scf.unreachable", .kernel = stop,
     .arguments = WH_ARGUMENTS({"message", WH_ROLE_MESSAGE})},
    {"util.unreachable", .kernel = stop, .arguments = WH_ARGUMENTS({"message", WH_ROLE_MESSAGE})},
    {0},
};
// clang-format on
