// oracle/ops/elementwise/identity.c: ops that change only a value's type, or where it is kept.
#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/elementwise/family.h"

// A `!torch.tensor` stays the same one, so that a change to either shows in both.
static void alias(wh_call_t *call) {
  wh_give_datum(call, wh_operand_datum(call, 0));
}

static void copy(wh_call_t *call) {
  wh_datum_t *datum = wh_operand_datum(call, 0);
  wh_give_datum(call, datum->kind == WH_DATUM_CELL ? wh_datum_cell(call, datum->content) : datum);
}

// A quantized tensor's builtin form is its integers, which come first in its list.
static void to_builtin(wh_call_t *call) {
  wh_datum_t *datum = wh_operand_datum(call, 0);
  bool is_quantized = datum->kind == WH_DATUM_LIST && datum->items.count;
  wh_give_datum(call, is_quantized ? datum->items.items[0] : datum);
}

static void unrealized_cast(wh_call_t *call) {
  if (call->op->operands.count != 1 || call->op->results.count != 1)
    wh_unsupported(call, "a cast between several values");
  wh_datum_t *datum = wh_operand_datum(call, 0);
  if (datum->kind == WH_DATUM_TENSOR) {
    const wh_element_t *from = datum->tensor->element, *to = wh_result_element(call, 0);
    bool changes_sign =
        from->kind == WH_INTEGER && to->kind == WH_INTEGER && from->bits == to->bits;
    if (from != to && !changes_sign)
      wh_unsupported(call, "a cast from %s to %s", from->name, to->name);
  }
  alias(call);
}

// The second result, if there is one, marks the elements that are kept.
static void keep_all(wh_call_t *call, bool is_training, double ratio) {
  if (is_training && ratio != 0) wh_unsupported(call, "random dropping in training");
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call, x);
  if (call->op->results.count > 1) wh_give(call, wh_broadcast(call, wh_integer(call, 1), x->shape));
}

static void torch_dropout(wh_call_t *call) {
  keep_all(call, wh_int_from(call, "#2", 1), wh_real_from(call, "#1", 0.5));
}

static void onnx_dropout(wh_call_t *call) {
  wh_ignore(call, "seed|consumed_inputs");
  bool is_training =
      wh_onnx_opset(call) < 7 ? !wh_int_from(call, "is_test", 0) : wh_int_from(call, "#2", 0);
  keep_all(call, is_training, wh_real_from(call, "ratio|#1", 0.5));
}

// clang-format off
static const wh_op_argument_t aten_clone_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, WH_HINT("#1"), {0}};
static const wh_op_argument_t aten_dropout_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DROPOUT, WH_KIND_FLOAT},
    {"#2", WH_ROLE_IS_TRAINING, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_native_dropout_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DROPOUT, WH_KIND_FLOAT},
    {"#2", WH_ROLE_IS_TRAINING, WH_KIND_BOOL, .is_optional = true}, {0}};
static const wh_op_argument_t onnx_dropout_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#1", WH_ROLE_DROPOUT, WH_KIND_FLOAT, .is_optional = true},
    {"#2", WH_ROLE_IS_TRAINING, WH_KIND_BOOL, .is_optional = true}, WH_HINT("seed"), {0}};

const wh_op_row_t wh_identity_ops[] = {
    {"torch.aten.alias", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.alias_copy", WH_EACH(copy), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.detach", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.detach_copy", WH_EACH(copy), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.contiguous", WH_EACH(alias), .retyping = WH_TYPES_FLOATS,
     .traits.ends_with_format = true},
    {"torch.aten.clone", WH_EACH(copy), .retyping = WH_TYPES_FLOATS,
     .traits.ends_with_format = true, .elements = WH_OF_ALL, .arguments = aten_clone_arguments},
    {"torch.aten.cpu", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.cuda", WH_EACH(copy), .retyping = WH_TYPES_FLOATS},
    {"torch.prims.view_of", WH_EACH(alias), .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true},
    {"torch.aten.lift_fresh_copy", WH_EACH(copy), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.resolve_conj", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"torch.aten.resolve_neg", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"onnx.Identity", WH_EACH(alias), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = wh_unary_arguments},
    {"tosa.identity", WH_EACH(alias), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = wh_unary_arguments},
    {"tensor.cast", WH_EACH(alias), .retyping = WH_TYPES_ANY, .traits.passes_values_on = true,
     .elements = WH_OF_ALL | WH_OF_INDEX, .arguments = wh_unary_arguments},
    {"quant.scast", WH_EACH(alias), .traits.passes_values_on = true},
    {"torch.tensor_static_info_cast", WH_EACH(alias), .retyping = WH_TYPES_ANY,
     .traits.passes_values_on = true},
    {"torch_c.from_builtin_tensor", WH_EACH(alias), .retyping = WH_TYPES_FLOATS},
    {"torch_c.to_builtin_tensor", WH_EACH(to_builtin), .retyping = WH_TYPES_FLOATS,
     .traits.passes_values_on = true},
    {"builtin.unrealized_conversion_cast", WH_EACH(unrealized_cast),
     .traits.passes_values_on = true},
    {"torch_c.from_i1", .kernel = alias},
    {"torch_c.from_i64", .kernel = alias},
    {"torch_c.from_f64", .kernel = alias},
    {"torch_c.to_i1", .kernel = alias, .traits.passes_values_on = true},
    {"torch_c.to_i64", .kernel = alias, .traits.passes_values_on = true},
    {"torch_c.to_f64", .kernel = alias, .traits.passes_values_on = true},
    {"torch.derefine", .kernel = alias},
    {"torch.prim.unchecked_cast", .kernel = alias, .traits.passes_values_on = true},

    {"torch.aten.dropout", WH_EACH(torch_dropout), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_dropout_arguments},
    {"torch.aten.native_dropout", WH_EACH(torch_dropout), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_FLOATS | WH_OF_COMPLEX, .arguments = aten_native_dropout_arguments},
    {"onnx.Dropout", WH_EACH(onnx_dropout), .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_dropout_arguments},

    // These need only a shape rule: random ops have no one answer, and terminators no kernel.
    {"onnx.RandomNormalLike", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true},
    {"onnx.RandomUniformLike", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true},
    {"linalg.yield", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true,
     .retyping = WH_TYPES_ANY},
    {"iree_linalg_ext.yield", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true,
     .retyping = WH_TYPES_ANY},
    {"tensor.yield", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true,
     .retyping = WH_TYPES_ANY},
    {"stablehlo.return", .shape_rule = wh_rule_broadcast, .traits.is_elementwise = true,
     .retyping = WH_TYPES_ANY},
    {0},
};
// clang-format on
