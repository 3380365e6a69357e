// oracle/ops/program/branches.c: ops that choose a region or a block to run.
#include "oracle/ops/program/control.h"
#include "oracle/ops/program/rules.h"
#include "oracle/ops/structured/affine.h"

static void run_chosen(wh_call_t *call, size_t position) {
  // An `else` may be empty.
  const wh_op_t *op = call->op;
  if (position < op->regions.count && !op->regions.items[position]->blocks.count) return;
  const wh_region_t *region = wh_region_at(call, position);
  // TOSA hands the other operands to the region.
  bool takes_operands = region->blocks.items[0]->arguments.count;
  wh_data_t arguments = {0};
  if (takes_operands) arguments = wh_data_from(call, wh_operand_data(call), 1);
  wh_give_data(call, wh_run_region(call, region, arguments));
}

static void run_only_region(wh_call_t *call) {
  wh_ignore(call, call->row->variant.ignored);
  run_chosen(call, 0);
}

static void if_then_else(wh_call_t *call) {
  run_chosen(call, !wh_data_int(call, wh_operand_data(call), 0));
}

// The importer sorts an ONNX op's graphs by name, so `else_branch` comes first.
static void if_else_then(wh_call_t *call) {
  run_chosen(call, wh_data_int(call, wh_operand_data(call), 0) != 0);
}

static wh_tensors_t run_masked(wh_call_t *call, size_t position, wh_tensor_t *mask) {
  if (call->op->regions.count <= position || !call->op->regions.items[position]->blocks.count)
    return (wh_tensors_t){0};
  call->chosen_lanes = mask;
  return wh_run_lanes(call, wh_region_at(call, position), (wh_tensors_t){0});
}

// In lanes, both sides run. What one leaves undefined where it is not chosen does no harm.
static void if_each(wh_call_t *call) {
  if (!call->is_in_lanes) {
    if_then_else(call);
    return;
  }
  wh_tensor_t *condition = wh_operand(call, 0);
  wh_tensors_t if_true = run_masked(call, 0, condition);
  wh_tensors_t if_false =
      run_masked(call, 1, wh_equal(call, condition, wh_number(call, condition, 0)));
  WH_REQUIRE(call, if_true.count == if_false.count, "has sides that yield different counts");
  for (size_t i = 0; i < if_true.count; i++)
    wh_give(call, wh_select(call, condition, if_true.items[i], if_false.items[i]));
}

static void if_in_set(wh_call_t *call) {
  wh_affine_map_t set = wh_affine_read(call, wh_attr_text(call, "condition"));
  wh_tensor_t *least = wh_affine_fold(call, &wh_fn_min, set, wh_operand_tensors(call));
  run_chosen(call, wh_int_of(call, least) < 0);
}

// An index out of range takes the last branch.
static void numbered_case(wh_call_t *call) {
  uint64_t index = (uint64_t)wh_data_int(call, wh_operand_data(call), 0);
  run_chosen(call, WH_MIN(index, call->op->regions.count - 1));
}

// One more than the first operand's position among the cases, or zero for the default.
static size_t find_case(wh_call_t *call, const char *place) {
  int64_t value = wh_data_int(call, wh_operand_data(call), 0);
  wh_ints_t cases = wh_ints_from(call, place);
  for (size_t i = 0; i < cases.count; i++) {
    if (cases.items[i] == value) return i + 1;
  }
  return 0;
}

static void index_switch(wh_call_t *call) {
  run_chosen(call, find_case(call, "cases"));
}

static void jump(wh_call_t *call, size_t successor, wh_data_t arguments) {
  WH_REQUIRE(call, successor < call->op->successors.count, "lacks a successor");
  call->successor = call->op->successors.items[successor];
  wh_give_data(call, arguments);
}

static void branch(wh_call_t *call) {
  jump(call, 0, wh_operand_data(call));
}

static void two_way_branch(wh_call_t *call) {
  wh_ignore(call, "branch_weights");
  size_t successor = !wh_data_int(call, wh_operand_data(call), 0);
  jump(call, successor, wh_operand_segment(call, 1 + successor));
}

// After the flag come the arguments of each successor in turn.
static void switch_branch(wh_call_t *call) {
  wh_ignore(call, "case_operand_segments");
  size_t successor = find_case(call, "case_values");
  WH_REQUIRE(call, successor < call->op->successors.count, "lacks a successor");
  wh_data_t arguments = wh_data_from(call, wh_operand_data(call), 1);
  for (size_t i = 0; i < successor; i++)
    arguments = wh_data_from(call, arguments, call->op->successors.items[i]->arguments.count);
  arguments.count = WH_MIN(arguments.count, call->op->successors.items[successor]->arguments.count);
  jump(call, successor, arguments);
}

// clang-format off
const wh_op_row_t wh_branch_ops[] = {
    {"affine.if", .kernel = if_in_set, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"onnx.If", .kernel = if_else_then, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"scf.if", .kernel = if_each, .error_model = WH_DISCONTINUOUS, .shape_rule = wh_rule_regions,
     .retyping = WH_TYPES_ANY, .traits.takes_lanes = true},
    {"scf.index_switch", .kernel = index_switch, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY, .traits.takes_lanes = true},
    {"stablehlo.case", .kernel = numbered_case, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"stablehlo.if", .kernel = if_then_else, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"torch.prim.If", .kernel = if_then_else, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"tosa.cond_if", .kernel = if_then_else, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY},
    {"scf.execute_region", .kernel = run_only_region, .variant.ignored = "no_inline",
     .shape_rule = wh_rule_regions, .retyping = WH_TYPES_ANY, .traits.takes_lanes = true},
    {"flow.dispatch.region", .kernel = run_only_region, .shape_rule = wh_rule_regions,
     .retyping = WH_TYPES_ANY},
    // Their second region only works out the first one's types.
    {"torch.dtype.calculate", .kernel = run_only_region},
    {"torch.shape.calculate", .kernel = run_only_region},

    {"affine.yield", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"flow.return", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"scf.condition", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"scf.yield", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"torch.operator_terminator", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"torch.prim.If.yield", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"torch.prim.Loop.condition", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},
    {"tosa.yield", .shape_rule = wh_rule_yield, .retyping = WH_TYPES_ANY},

    {"cf.br", .kernel = branch},
    {"cf.cond_br", .kernel = two_way_branch, .error_model = WH_DISCONTINUOUS},
    {"cf.switch", .kernel = switch_branch, .error_model = WH_DISCONTINUOUS},
    {0},
};
// clang-format on
