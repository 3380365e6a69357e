// oracle/ops/program/loops.c: ops that run a region again and again.
#include "oracle/ops/program/control.h"
#include "oracle/ops/program/rules.h"
#include "oracle/ops/structured/affine.h"

// Runs the first region on a counter and then `carried`.
static wh_data_t run_round(wh_call_t *call, wh_tensor_t *counter, wh_data_t carried) {
  wh_data_t arguments = {0};
  WH_PUSH(call->arena, arguments, wh_datum_of(call, counter));
  for (size_t i = 0; i < carried.count; i++) WH_PUSH(call->arena, arguments, carried.items[i]);
  return wh_run_region(call, wh_region_at(call, 0), arguments);
}

static void count_up(wh_call_t *call, const wh_element_t *element, int64_t counter, int64_t end,
                     int64_t step, wh_data_t carried) {
  if (step <= 0) wh_trap(call, "has a step that is not positive");
  size_t scope = wh_scope_open(call);
  while (counter < end) {
    carried = run_round(call, wh_cast(call, wh_integer(call, counter), element), carried);
    wh_scope_close_data(call, scope, carried);
    if (__builtin_add_overflow(counter, step, &counter)) break;
  }
  wh_give_data(call, carried);
}

static void scf_for(wh_call_t *call) {
  wh_data_t operands = wh_operand_data(call);
  count_up(call, wh_operand(call, 0)->element, wh_data_int(call, operands, 0),
           wh_data_int(call, operands, 1), wh_data_int(call, operands, 2),
           wh_data_from(call, operands, 3));
}

static int64_t affine_bound(wh_call_t *call, const char *place, size_t segment,
                            const wh_function_t *tightest) {
  wh_data_t operands = wh_operand_segment(call, segment);
  wh_tensors_t variables = {0};
  for (size_t i = 0; i < operands.count; i++)
    WH_PUSH(call->arena, variables, wh_datum_tensor(call, operands.items[i]));
  wh_affine_map_t map = wh_affine_read(call, wh_attr_text(call, place));
  return wh_int_of(call, wh_affine_fold(call, tightest, map, variables));
}

static void affine_for(wh_call_t *call) {
  count_up(call, WH_I64, affine_bound(call, "lowerBoundMap", 0, &wh_fn_max),
           affine_bound(call, "upperBoundMap", 1, &wh_fn_min), wh_int_from(call, "step", 1),
           wh_operand_segment(call, 2));
}

// The first region gives a condition. In `scf` it also gives what the body takes and the op gives.
static void while_loop(wh_call_t *call) {
  bool forwards = wh_string_equal(call->op->name, "scf.while");
  wh_data_t carried = wh_operand_data(call);
  size_t scope = wh_scope_open(call);
  for (;;) {
    wh_data_t tested = wh_run_region(call, wh_region_at(call, 0), carried);
    if (forwards) carried = wh_data_from(call, tested, 1);
    if (!wh_data_int(call, tested, 0)) break;
    carried = wh_run_region(call, wh_region_at(call, 1), carried);
    wh_scope_close_data(call, scope, carried);
  }
  wh_give_data(call, carried);
}

// Its operands are a limit, and then a condition and values, as its body yields them.
static void torch_loop(wh_call_t *call) {
  int64_t limit = wh_data_int(call, wh_operand_data(call), 0);
  wh_data_t state = wh_data_from(call, wh_operand_data(call), 1);
  size_t scope = wh_scope_open(call);
  for (int64_t round = 0; round < limit && wh_data_int(call, state, 0); round++) {
    state = run_round(call, wh_integer(call, round), wh_data_from(call, state, 1));
    wh_scope_close_data(call, scope, state);
  }
  wh_give_data(call, wh_data_from(call, state, 1));
}

// clang-format off
const wh_op_row_t wh_loop_ops[] = {
    {"affine.for", .kernel = affine_for, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_loop,
     .retyping = WH_TYPES_ANY},
    {"scf.for", .kernel = scf_for, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_loop,
     .retyping = WH_TYPES_ANY, .traits.takes_lanes = true},
    {"scf.while", .kernel = while_loop, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_loop,
     .retyping = WH_TYPES_ANY, .traits.takes_lanes = true},
    {"stablehlo.while", .kernel = while_loop, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_loop, .retyping = WH_TYPES_ANY},
    {"torch.prim.Loop", .kernel = torch_loop, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_loop, .retyping = WH_TYPES_FLOATS},
    {"tosa.while_loop", .kernel = while_loop, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_loop, .retyping = WH_TYPES_ANY},
    {0},
};
// clang-format on
