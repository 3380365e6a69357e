// oracle/ops/structured/linalg_ext.c: the ops of `iree_linalg_ext` that fit no other family.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/quantize.h"
#include "oracle/ops/structured/nest.h"
#include "oracle/ops/structured/rules.h"

// An operand in loop space. Integers are signless, so an attribute says if they are unsigned.
static wh_tensor_t *read_signed_unless(const wh_nest_t *nest, size_t operand, const char *place) {
  wh_tensor_t *x = wh_nest_read(nest, operand, &nest->whole);
  return wh_has(nest->call, place) && x->element->kind == WH_INTEGER ? wh_as_unsigned(nest->call, x)
                                                                     : x;
}

// The inputs are numbers, a scale and perhaps a zero point. The work is done in the scale's type.
static wh_tensor_t *requantized(const wh_nest_t *nest, const wh_element_t *element) {
  wh_call_t *call = nest->call;
  wh_tensor_t *x = read_signed_unless(nest, 0, "input_unsigned");
  wh_tensor_t *scale = wh_nest_read(nest, 1, &nest->whole);
  wh_tensor_t *zero_point =
      nest->input_count == 3 ? read_signed_unless(nest, 2, "zp_unsigned") : NULL;
  if (element->kind == WH_REAL)
    return wh_promote(call, wh_dequantize(call, x, scale, zero_point), element);
  WH_REQUIRE(call, element->kind == WH_INTEGER, "quantizes to %s", element->name);
  const wh_element_t *storage =
      wh_element_of_integer(element->bits, wh_has(call, "storage_unsigned"));
  x = wh_quantize_within(call, wh_cast(call, x, scale->element), scale, zero_point, storage,
                         wh_int_from(call, "quant_min", 0), wh_int_from(call, "quant_max", 0));
  return wh_cast(call, x, element);
}

static void quantize_affine(wh_call_t *call) {
  wh_ignore(call, "input_unsigned|zp_unsigned|storage_unsigned|quant_min|quant_max");
  wh_nest_t nest = wh_nest_of(call, wh_nest_spelled_maps(call));
  size_t last = nest.input_count;
  WH_REQUIRE(call, (last == 2 || last == 3) && call->op->results.count == 1, "has %zu inputs",
             last);
  wh_tensor_t *output = nest.operands.items[last];
  if (wh_shape_count(nest.whole.sizes))
    output = wh_nest_write(&nest, last, &nest.whole, requantized(&nest, output->element));
  wh_give(call, output);
}

// The body maps each index of `from` to one of `to`, and yields one more value after it. Gives the
// positions in `to`.
static wh_tensor_t *map_positions(wh_call_t *call, wh_shape_t from, wh_shape_t to,
                                  wh_tensor_t **out_last) {
  wh_tensors_t mapped = wh_run_lanes(call, wh_region_at(call, 0), wh_iotas(call, from));
  WH_REQUIRE(call, mapped.count == to.rank + 1, "has a body that yields %zu values", mapped.count);
  *out_last = wh_broadcast(call, mapped.items[to.rank], from);
  return wh_broadcast(call, wh_positions(call, to, (wh_tensors_t){mapped.items, to.rank}), from);
}

static void map_load(wh_call_t *call) {
  wh_tensor_t *source = wh_operand_packed(call, 0);
  wh_tensor_t *padding = NULL;
  wh_tensor_t *positions =
      map_positions(call, wh_operand_packed(call, 1)->shape, source->shape, &padding);
  wh_give(call, wh_select(call, wh_less(call, positions, wh_integer(call, 0)), padding,
                          wh_take(call, source, positions, NULL)));
}

static void map_store(wh_call_t *call) {
  wh_tensor_t *input = wh_operand(call, 0);
  wh_tensor_t *output = wh_tensor_copy(call, wh_operand(call, 1));
  WH_REQUIRE(call, input->element == output->element, "has operands of different types");
  wh_tensor_t *mask = NULL;
  wh_tensor_t *positions = map_positions(call, input->shape, output->shape, &mask);
  mask = wh_decisive(call, wh_cast(call, mask, WH_BOOL));
  positions = wh_decisive(call, wh_select(call, mask, positions, wh_integer(call, 0)));
  for (int64_t i = 0; i < input->count; i++) {
    if (!mask->ints[i]) continue;
    if (positions->ints[i] < 0) wh_trap(call, "stores outside its output");
    wh_element_copy(call, output, positions->ints[i], input, i);
  }
  wh_give(call, output);
}

// Its body is written for a tile of any size, and so for the whole.
static void custom_op(wh_call_t *call) {
  wh_ignore(call, "indexing_maps|iterator_types");
  wh_give_data(call, wh_run_region(call, wh_region_at(call, 0), wh_operand_data(call)));
}

static void tile_start(wh_call_t *call) {
  wh_ignore(call, "dim");
  wh_give(call, wh_integer(call, 0));
}

// An op whose body works on indices or tiles has its sizes among that body's constants.

// clang-format off
const wh_op_row_t wh_linalg_ext_ops[] = {
    {"iree_linalg_ext.custom_op", .kernel = custom_op, .error_model = WH_COMPOSITE},
    {"iree_linalg_ext.dequantize_affine", .kernel = quantize_affine, .error_model = WH_ULPS,
     .shape_rule = wh_rule_fixed_loops},
    {"iree_linalg_ext.index", .kernel = tile_start, .traits.takes_lanes = true},
    {"iree_linalg_ext.map_gather", .kernel = map_load, .retyping = WH_TYPES_ANY},
    {"iree_linalg_ext.map_load", .kernel = map_load, .retyping = WH_TYPES_ANY},
    {"iree_linalg_ext.map_scatter", .kernel = map_store, .retyping = WH_TYPES_ANY},
    {"iree_linalg_ext.map_store", .kernel = map_store, .retyping = WH_TYPES_ANY},
    {"iree_linalg_ext.quantize_affine", .kernel = quantize_affine, .error_model = WH_DISCONTINUOUS,
     .shape_rule = wh_rule_fixed_loops},
    {0},
};
// clang-format on
