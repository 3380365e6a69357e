// oracle/ops/program/assertions.c: ops that stop the program, always or unless something holds.
#include <inttypes.h>

#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/program/control.h"
#include "oracle/shapes/site.h"

void wh_assert(wh_call_t *call) {
  wh_tensor_t *yes = wh_truth(call, true);
  wh_tensor_t *holds = wh_cast(call, wh_operand(call, 0), WH_BOOL);
  // In lanes both sides of an `scf.if` run, and its `with` says for which elements.
  for (const wh_call_t *outer = call->caller; outer && outer->is_in_lanes; outer = outer->caller) {
    if (outer->with && wh_string_equal(outer->op->name, "scf.if"))
      holds = wh_select(call, (wh_tensor_t *)outer->with, holds, yes);
  }
  const char *message = wh_string_from(call, call->detail, "");
  if (!wh_int_of(call, wh_fold(call, &wh_fn_and, holds, WH_AXES(0, holds->shape.rank), yes)))
    wh_trap(call, "fails its assertion '%s'", message);
}

static void stop(wh_call_t *call) {
  wh_trap(call, "is reached: '%s'", wh_string_from(call, call->detail, ""));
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

// `with` is the least that it allows by default.
static void assert_range(wh_call_t *call) {
  int64_t number = wh_int_of(call, wh_operand(call, 0));
  if (number < wh_int_from(call, "#1", *(const int64_t *)call->with) ||
      number > wh_int_from(call, "#2", INT64_MAX))
    wh_trap(call, "finds %" PRId64 " out of range", number);
}

// clang-format off
const wh_op_row_t wh_assertion_ops[] = {
    {"cf.assert", .detail = "msg", wh_assert, .takes_lanes = true},
    {"torch.aten._assert_async", .detail = "#1", wh_assert},
    {"torch.aten._assert_async.msg", .detail = "#1", wh_assert},
    {"torch.aten._assert_scalar", .detail = "#1", wh_assert},
    {"torch.runtime.assert", .detail = "message", wh_assert},
    {"torch.aten._assert_tensor_metadata", assert_sizes_rule, .kernel = assert_sizes},
    {"torch.aten.sym_constrain_range", .kernel = assert_range, .with = &(const int64_t){INT64_MIN}},
    {"torch.aten.sym_constrain_range_for_size", .kernel = assert_range, .with = &(const int64_t){0}},
    {"util.status.check_ok", .kernel = check_status},
    {"torch.prim.RaiseException", .detail = "#0", stop},
    {"util.scf.unreachable", .detail = "message", stop},
    {"util.unreachable", .detail = "message", stop},
    {0},
};
// clang-format on
