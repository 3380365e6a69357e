// oracle/ops/program/state.c: values that change: globals, and PyTorch's mutable tensors.
#include <string.h>

#include "base/regex.h"
#include "ir/data/parameters.h"
#include "oracle/ops/program/control.h"
#include "oracle/ops/program/rules.h"

// NULL for a handle, such as a device.
static wh_tensor_t *initial_value(wh_call_t *call, const wh_op_t *global) {
  const char *attr = wh_op_attr(global, "initial_value");
  if (!attr) attr = wh_op_attr(global, "value");
  attr = attr ? wh_module_resolve(call->module, attr) : "";
  const char *type = wh_op_attr(global, "type");
  WH_REQUIRE(call, type, "refers to something that is no global");
  type = wh_module_resolve(call->module, type);
  if (!wh_type_is_data(type)) return NULL;

  const wh_element_t *element = wh_element_of_type(call, type);
  wh_shaped_t shaped;
  bool is_tensor = wh_type_decode(type, &shaped);
  wh_shape_t shape = is_tensor ? wh_shape_of_type(&shaped) : WH_SCALAR;
  if (*attr && *attr != '#') return wh_tensor_of_attr(call, attr);
  if (wh_shape_count(shape) < 0) wh_trap(call, "reads a global that has no shape yet");
  wh_match_t name;
  if (wh_regex_find(wh_regex_of(WH_NAMED_PARAMETER), wh_text_of(attr), &name)) {
    return wh_parameter(call, wh_match_expand(call->arena, &name, "$1"),
                        wh_match_expand(call->arena, &name, "$2"), element, shape);
  }
  if ((!*attr && !is_tensor) || wh_string_starts_with(attr, "#util.byte_pattern<0>"))
    return wh_tensor_new(call, element, shape);
  if (!*attr || wh_string_starts_with(attr, "#util.uninitialized"))
    return wh_undefined(call, element, shape, "reads a global that nothing has set");
  wh_unsupported(call, "a global that starts as %.*s", (int)strcspn(attr, "<"), attr);
}

static const wh_op_t *find_global(wh_call_t *call) {
  wh_ignore(call, "is_immutable");
  return wh_symbol_resolve(call, wh_attr_text(call, "global"));
}

// A global takes its first value when it is first read, so unused weights need not be there.
static wh_datum_t *filled_cell(wh_call_t *call) {
  const wh_op_t *global = find_global(call);
  wh_datum_t *cell = wh_global_cell(call, global);
  wh_tensor_t *first = cell->content->kind == WH_DATUM_NONE ? initial_value(call, global) : NULL;
  if (first) wh_cell_set(call, cell, wh_datum_of(call, first));
  return cell;
}

static void load(wh_call_t *call) {
  wh_give_datum(call, filled_cell(call)->content);
}

static void store(wh_call_t *call) {
  wh_cell_set(call, wh_global_cell(call, find_global(call)), wh_operand_datum(call, 0));
}

static void address(wh_call_t *call) {
  wh_give_datum(call, filled_cell(call));
}

static void initializer(wh_call_t *call) {
  wh_ignore(call, "function_type");
  wh_run_region(call, wh_region_at(call, 0), (wh_data_t){0});
}

static void new_cell(wh_call_t *call) {
  wh_give_datum(call, wh_datum_cell(call, wh_datum_of(call, wh_operand_packed(call, 0))));
}

static void read_cell(wh_call_t *call) {
  wh_give_datum(call, wh_operand_cell(call, 0)->content);
}

static void write_cell(wh_call_t *call) {
  wh_cell_set(call, wh_operand_cell(call, 1), wh_operand_datum(call, 0));
}

static void write_cell_rule(wh_site_t *site) {
  wh_dims_equal(site, wh_site_operand(site, 0), wh_site_operand(site, 1));
}

#define DECLARES "sym_name|sym_visibility|type|is_mutable|initial_value|value|inlining_policy"

// clang-format off
const wh_op_row_t wh_state_ops[] = {
    {"ml_program.global", .kernel = wh_do_nothing, .variant.ignored = DECLARES},
    {"ml_program.global_load", .kernel = load},
    {"ml_program.global_load_const", .kernel = load},
    {"ml_program.global_store", .kernel = store},
    {"util.global", .kernel = wh_do_nothing, .variant.ignored = DECLARES},
    {"util.global.address", .kernel = address},
    {"util.global.load", .kernel = load, .traits.takes_lanes = true},
    {"util.global.load.indirect", .kernel = read_cell},
    {"util.global.store", .kernel = store},
    {"util.global.store.indirect", .kernel = write_cell},
    {"util.initializer", .kernel = initializer, .error_model = WH_COMPOSITE},

    {"torch.copy.to_tensor", .kernel = new_cell, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true},
    {"torch.copy.to_vtensor", .kernel = read_cell, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true},
    {"torch.overwrite.tensor.contents", .kernel = write_cell, .shape_rule = write_cell_rule,
     .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
