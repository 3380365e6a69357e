// oracle/ops/program/abi.c: what IREE wraps around a function, and the hints that it leaves inside.
//
// A buffer view is an ordinary tensor. Everything runs in order on one device, so fences and
// devices are none.

#include "oracle/ops/program/control.h"
#include "oracle/ops/program/rules.h"

// The bytes of `x` as another type. Nothing converts them at a function's boundary, which is how a
// demoted f64 comes to be misread.
static wh_tensor_t *reinterpret(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element,
                                wh_shape_t shape) {
  bool are_integers = x->element->kind == WH_INTEGER && element->kind == WH_INTEGER;
  bool are_alike = x->element == element ||
                   (are_integers && wh_element_bytes(x->element) == wh_element_bytes(element));
  if (are_alike && x->count == wh_shape_count(shape))
    return wh_reshape(call, x->element == element ? x : wh_cast(call, x, element), shape);
  if (x->element->bits < 8 || element->bits < 8) wh_unsupported(call, "a view of packed elements");

  x = wh_unpack(call, x);
  wh_array_t stored = wh_tensor_to_array(call->arena, x);
  wh_text_t bytes = wh_array_raw(call->arena, &stored);
  if ((uint64_t)wh_shape_count(shape) > bytes.size / wh_element_bytes(element))
    return wh_undefined(call, element, shape, "reads past the end of a buffer");
  wh_array_t viewed = {element, shape, (const unsigned char *)bytes.data};
  wh_tensor_t *result = wh_tensor_copy(call, wh_tensor_of_array(call, &viewed));
  wh_doubt_inherit(call, result, x);
  return result;
}

static const char *encoding_of(wh_call_t *call, const char *place) {
  wh_ignore(call, "consume");
  const char *type = wh_attr_text(call, place);
  WH_REQUIRE(call, type, "has no %s", place);
  return type;
}

static void import(wh_call_t *call) {
  const char *encoding = encoding_of(call, "target_encoding");
  wh_tensor_t *buffer = wh_operand_packed(call, 0);
  const wh_element_t *expected = wh_element_of_type(call, encoding);
  wh_data_t sizes = wh_operand_segment(call, 1);
  wh_shape_t shape = wh_shape_with_sizes(call, encoding, &sizes);
  // After the sizes come a fence and, in newer releases, an offset.
  for (size_t i = 1 + wh_operand_segment(call, 1).count; i < call->op->operands.count; i++) {
    wh_tensor_t *offset = wh_operand_optional(call, i);
    if (offset && wh_int_of(call, offset)) wh_unsupported(call, "an offset");
  }
  // The runtime makes the same test, in which signs do not count.
  if (wh_string_equal(call->op->operands.items[0]->type, "!hal.buffer_view")) {
    WH_REQUIRE(call,
               wh_shape_equal(buffer->shape, shape) && buffer->element->kind == expected->kind &&
                   (expected->kind == WH_INTEGER
                        ? wh_element_bytes(buffer->element) == wh_element_bytes(expected)
                        : buffer->element == expected),
               "is given %s for %s, but expects %s",
               wh_shape_spell(call->arena, buffer->shape, buffer->element->name),
               wh_string_from(call, "name", "an argument"), encoding);
  }
  const wh_element_t *element = wh_result_element(call, 0);
  sizes = wh_operand_segment(call, 1);
  shape = wh_shape_with_sizes(call, call->op->results.items[0]->type, &sizes);
  wh_give(call, reinterpret(call, buffer, element, shape));
}

// Older releases may name a buffer to put it in, after the sizes.
static void export(wh_call_t *call) {
  const char *encoding = encoding_of(call, "source_encoding");
  wh_data_t sizes = wh_data_from(call, wh_operand_data(call), 1);
  wh_tensor_t *x = reinterpret(call, wh_operand_packed(call, 0), wh_element_of_type(call, encoding),
                               wh_shape_with_sizes(call, encoding, &sizes));
  wh_give_datum(call, wh_datum_of(call, x));
}

static void buffer_dim(wh_call_t *call) {
  wh_shape_t shape = wh_operand_packed(call, 0)->shape;
  uint64_t axis = (uint64_t)wh_int_from(call, "index", -1);
  WH_REQUIRE(call, axis < shape.rank, "is given %s, which has too few dimensions",
             wh_shape_spell(call->arena, shape, NULL));
  wh_give(call, wh_integer(call, shape.dims[axis]));
}

static void buffer_rank(wh_call_t *call) {
  wh_give(call, wh_integer(call, (int64_t)wh_operand_packed(call, 0)->shape.rank));
}

// Its result is a status, and zero is success.
static void await(wh_call_t *call) {
  wh_ignore(call, "flags");
  wh_give(call, wh_integer(call, 0));
}

// Any size that an encoding's tiles are padded to gives the same in the end.
static void unit_tiles(wh_call_t *call) {
  wh_ignore(call, "tensorType");
  for (size_t i = 0; i < call->op->results.count; i++) wh_give(call, wh_integer(call, 1));
}

// clang-format off
const wh_op_row_t wh_abi_ops[] = {
    {"hal.tensor.import", .kernel = import},
    {"hal.tensor.export", .kernel = export},
    {"hal.buffer_view.dim", .kernel = buffer_dim},
    {"hal.buffer_view.assert", .kernel = wh_do_nothing, .variant.ignored = "message"},
    {"hal.element_type", .kernel = wh_do_nothing, .variant.ignored = "type"},
    {"hal.encoding_type", .kernel = wh_do_nothing},
    {"hal.buffer_view.rank", .kernel = buffer_rank},
    {"hal.fence.await", .kernel = await},

    {"hal.tensor.barrier", .kernel = wh_pass_on, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_ANY},
    {"hal.tensor.alias", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"hal.tensor.transients", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"hal.device.resolve", .kernel = wh_do_nothing},
    {"hal.devices.get", .kernel = wh_do_nothing},
    {"hal.ex.shared_device", .kernel = wh_do_nothing},
    {"hal.fence.create", .kernel = wh_do_nothing, .variant.ignored = "flags"},
    {"hal.fence.join", .kernel = wh_do_nothing, .variant.ignored = "flags"},
    {"hal.fence.signal", .kernel = wh_do_nothing},
    {"util.null", .kernel = wh_do_nothing},

    {"util.optimization_barrier", .kernel = wh_pass_on, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_ANY},
    {"iree_tensor_ext.compute_barrier.start", .kernel = wh_pass_on, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_ANY},
    {"iree_tensor_ext.compute_barrier.end", .kernel = wh_pass_on, .shape_rule = wh_rule_pass_on,
     .retyping = WH_TYPES_ANY},
    {"util.assume.int", .kernel = wh_pass_on, .variant.ignored = "assumptions",
     .traits.takes_lanes = true},
    {"util.cast", .kernel = wh_pass_on, .traits.takes_lanes = true,
     .traits.passes_values_on = true},
    {"util.numeric.optional_narrow", .kernel = wh_pass_on,
     .variant.ignored = "semantic_type|min_value|max_value", .traits.takes_lanes = true},
    {"torch.prim.Print", .kernel = wh_do_nothing},
    {"torch.prim.Uninitialized", .kernel = wh_do_nothing},
    {"torch.symbolic_int", .kernel = wh_do_nothing,
     .variant.ignored = "symbol_name|min_val|max_val"},
    {"torch.bind_symbolic_shape", .kernel = wh_do_nothing, .variant.ignored = "shape_expressions"},

    // An encoding says how a tensor is stored, and not what it holds.
    {"flow.tensor.encode", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"iree_encoding.set_encoding", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"iree_encoding.unset_encoding", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"iree_linalg_ext.set_encoding", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"iree_linalg_ext.unset_encoding", .kernel = wh_pass_on, .traits.takes_lanes = true},
    {"iree_encoding.upper_bound_tile_size", .kernel = unit_tiles},
    {"iree_linalg_ext.upper_bound_tile_size", .kernel = unit_tiles},
    {0},
};
// clang-format on
