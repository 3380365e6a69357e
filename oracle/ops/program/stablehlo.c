// oracle/ops/program/stablehlo.c: StableHLO's tuples, tokens, and calls of things outside itself.
#include "oracle/ops/program/checks.h"
#include "oracle/ops/program/control.h"
#include "oracle/ops/program/rules.h"

static void tuple(wh_call_t *call) {
  wh_give_datum(call, wh_datum_list(call, wh_operand_data(call)));
}

static void tuple_element(wh_call_t *call) {
  wh_data_t items = wh_operand_datum(call, 0)->items;
  uint64_t index = (uint64_t)wh_int_from(call, "index", -1);
  WH_REQUIRE(call, index < items.count, "has no such element among %zu", items.count);
  wh_give_datum(call, items.items[index]);
}

// It means what its decomposition does.
static void composite(wh_call_t *call) {
  wh_ignore(call, "composite_attributes|version");
  wh_call_function(call, "decomposition");
}

static void custom_call(wh_call_t *call) {
  wh_ignore(call,
            "has_side_effect|api_version|backend_config|called_computations|operand_layouts|"
            "result_layouts|output_operand_aliases");
  const char *target = wh_string_from(call, "call_target_name", "");
  if (wh_string_equal(target, "Sharding")) {
    wh_pass_on(call);
  } else if (wh_string_equal(target, "shape_assertion")) {
    wh_assert(call, "error_message");
  } else if (!wh_check_by_custom_call(call, target)) {
    wh_unsupported(call, "target '%s'", target);
  }
}

// clang-format off
const wh_op_row_t wh_stablehlo_program_ops[] = {
    {"stablehlo.after_all", .kernel = wh_do_nothing},
    {"stablehlo.composite", .kernel = composite, .error_model = WH_COMPOSITE},
    {"stablehlo.create_token", .kernel = wh_do_nothing},
    {"stablehlo.custom_call", .kernel = custom_call},
    {"stablehlo.get_tuple_element", .kernel = tuple_element},
    {"stablehlo.optimization_barrier", .kernel = wh_pass_on, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_ANY},
    {"stablehlo.tuple", .kernel = tuple},
    {0},
};
// clang-format on
