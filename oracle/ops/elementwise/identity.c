// oracle/ops/elementwise/identity.c: ops that change only a value's type, or where it is kept.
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
#define ALIAS(name, types) WH_EACH(name, types, alias, EXACT, NULL)
#define COPY(name, types) WH_EACH(name, types, copy, EXACT, NULL)
#define SHAPED(name, types) {name, wh_rule_broadcast, WH_TYPES_##types}
#define SCALAR(name) {name, NULL, WH_TYPES_FIXED, NULL, alias, WH_EXACT}

const wh_op_row_t wh_identity_ops[] = {
    ALIAS("torch.aten.alias", FLOATS), COPY("torch.aten.alias_copy", FLOATS),
    ALIAS("torch.aten.detach", FLOATS), COPY("torch.aten.detach_copy", FLOATS),
    ALIAS("torch.aten.contiguous", FLOATS), COPY("torch.aten.clone", FLOATS),
    ALIAS("torch.aten.cpu", FLOATS), COPY("torch.aten.cuda", FLOATS),
    ALIAS("torch.prims.view_of", FLOATS), COPY("torch.aten.lift_fresh_copy", FLOATS),
    ALIAS("torch.aten.resolve_conj", FLOATS), ALIAS("torch.aten.resolve_neg", FLOATS),
    ALIAS("onnx.Identity", FLOATS),
    ALIAS("tosa.identity", FLOATS),
    ALIAS("tensor.cast", ANY),
    ALIAS("quant.scast", FIXED),
    ALIAS("torch.tensor_static_info_cast", ANY),
    ALIAS("torch_c.from_builtin_tensor", FLOATS),
    WH_EACH("torch_c.to_builtin_tensor", FLOATS, to_builtin, EXACT, NULL),
    WH_EACH("builtin.unrealized_conversion_cast", FIXED, unrealized_cast, EXACT, NULL),
    SCALAR("torch_c.from_i1"), SCALAR("torch_c.from_i64"), SCALAR("torch_c.from_f64"),
    SCALAR("torch_c.to_i1"), SCALAR("torch_c.to_i64"), SCALAR("torch_c.to_f64"),
    SCALAR("torch.derefine"), SCALAR("torch.prim.unchecked_cast"),

    WH_EACH("torch.aten.dropout", FLOATS, torch_dropout, EXACT, NULL),
    WH_EACH("torch.aten.native_dropout", FLOATS, torch_dropout, EXACT, NULL),
    WH_EACH("onnx.Dropout", FLOATS, onnx_dropout, EXACT, NULL),
    
    // These need only a shape rule: random ops have no one answer, and terminators no kernel.
    SHAPED("onnx.RandomNormalLike", FIXED), SHAPED("onnx.RandomUniformLike", FIXED),
    SHAPED("linalg.yield", ANY), SHAPED("iree_linalg_ext.yield", ANY),
    SHAPED("tensor.yield", ANY), SHAPED("stablehlo.return", ANY),
    {0},
};
// clang-format on
