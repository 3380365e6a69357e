// oracle/ops/lowered/matrix.c: the products that a GPU's matrix units compute, a tile at a time.
//
// Once such an op is distributed, each lane of a subgroup holds a few elements of each tile.
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "oracle/eval/threads.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/elementwise/bitcast.h"
#include "oracle/ops/lowered/vector.h"

enum { A, B, C, OPERANDS };

typedef struct {
  bool is_wmma;
  int64_t m, n, k;
  wh_ints_t loops[OPERANDS];  // Of the axes before the tile's.
  size_t loop_count;
} product_t;

static product_t product_of(wh_call_t *call) {
  const char *kind = wh_attr_text(call, "kind");
  product_t product = {wh_regex_test("(?i)wmma", kind ? kind : call->op->name)};
  wh_match_t match;
  const char *pattern =
      kind ? "\\A#iree_gpu\\.mma_layout<(?:MFMA|WMMA)\\w*?_(\\d+)x(\\d+)x(\\d+)\\w*>"
           : "\\.(\\d+)x(\\d+)x(\\d+)";
  if (wh_regex_find(wh_regex_of(pattern), wh_text_of(kind ? kind : call->op->name), &match)) {
    int64_t *sizes[] = {&product.m, &product.n, &product.k};
    for (size_t i = 0; i < OPERANDS; i++) *sizes[i] = strtoll(match.groups[1 + i].data, NULL, 10);
  } else if (!kind) {
    product = (product_t){product.is_wmma, wh_int_from(call, "m", 16), wh_int_from(call, "n", 16),
                          wh_int_from(call, "k", 16)};
  }
  if ((product.m != 16 && product.m != 32) || product.n != product.m || product.k < 1 ||
      product.k > 256)
    wh_unsupported(call, "the tile of %s", kind ? kind : "that size");
  if (kind) product.loop_count = wh_contraction_loops(call, product.loops);

  bool is_plain = wh_int_from(call, "blocks", 1) == 1;
  static const char *const zeros[] = {"cbsz|#3", "abid|#4", "subwordOffset", "opsel"};
  for (size_t i = 0; i < WH_COUNT_OF(zeros); i++) is_plain &= !wh_int_from(call, zeros[i], 0);
  const char *lanes = wh_attr_text(call, "blgp");
  is_plain &= lanes ? wh_regex_test("none|\\A0", lanes) : !wh_int_from(call, "#5", 0);
  if (!is_plain) wh_unsupported(call, "blocks, or a broadcast of lanes");
  wh_ignore(call, "semantics");
  return product;
}

// The tiles are m by k, k by n, and m by n.
static wh_tensor_t *multiply(wh_call_t *call, const product_t *product, wh_tensor_t **tiles) {
  int64_t m = (int64_t)product->loop_count, n = m + 1, k = m + 2;
  const int64_t inner[OPERANDS][2] = {{m, k}, {k, n}, {m, n}};
  wh_ints_t loops[OPERANDS] = {0};
  for (size_t i = 0; i < OPERANDS; i++) {
    for (size_t j = 0; j < product->loops[i].count; j++)
      WH_PUSH(call->arena, loops[i], product->loops[i].items[j]);
    for (size_t j = 0; j < 2; j++) WH_PUSH(call->arena, loops[i], inner[i][j]);
  }
  return wh_vector_contract(call, (wh_tensors_t){tiles, OPERANDS}, loops, (size_t)k + 1, NULL);
}

// Where a lane's element lies in its tile, by AMD's manuals, or -1 if that element is not used.
// `count` is how many each lane has.
static int64_t place_in_tile(const product_t *product, size_t operand, int64_t lane,
                             int64_t element, int64_t count) {
  int64_t line = lane % product->m, group = lane / product->m;
  if (operand != C) {
    // Each half of a wave of RDNA 3 has the whole of both tiles.
    int64_t k = count == product->k ? element : group * count + element;
    return operand == A ? line * product->k + k : k * product->n + line;
  }
  int64_t groups = (product->is_wmma ? 32 : 64) / product->m;
  int64_t row = element / 4 * 4 * groups + group * 4 + element % 4;
  if (product->is_wmma && count == product->m && element % 2) return -1;
  if (product->is_wmma) row = count == product->m ? element + group : element * groups + group;
  return row * product->n + line;
}

static wh_shape_t tile_shape(const product_t *product, size_t operand) {
  return WH_SHAPE(operand == B ? product->k : product->m, operand == A ? product->k : product->n);
}

static wh_shape_t outer_shape(wh_call_t *call, const product_t *product, size_t operand,
                              wh_shape_t shape) {
  wh_require_rank(call, shape, product->loops[operand].count);
  shape.rank = product->loops[operand].count;
  WH_REQUIRE(call, wh_shape_count(shape) > 0, "has an empty operand");
  return shape;
}

static wh_shape_t whole_shape(wh_call_t *call, const product_t *product, size_t operand,
                              wh_shape_t shape) {
  shape = outer_shape(call, product, operand, shape);
  for (size_t i = 0; i < 2; i++)
    wh_shape_append(call, &shape, tile_shape(product, operand).dims[i]);
  return shape;
}

// Copies between a lane's part of an operand and the whole. The one that is written to is fresh.
static void move_part(wh_call_t *call, const product_t *product, size_t operand, int64_t lane,
                      wh_tensor_t *part, wh_tensor_t *whole, bool is_to_whole) {
  int64_t size = wh_shape_count(tile_shape(product, operand));
  int64_t count = part->count / (whole->count / size);
  for (int64_t i = 0; i < part->count; i++) {
    int64_t place = place_in_tile(product, operand, lane, i % count, count);
    if (place >= size) wh_unsupported(call, "operands of that size");
    if (place >= 0 && is_to_whole) wh_element_copy(call, whole, i / count * size + place, part, i);
    if (place >= 0 && !is_to_whole) wh_element_copy(call, part, i, whole, i / count * size + place);
  }
}

static wh_datum_t *multiply_parts(wh_call_t *call, wh_data_t lanes) {
  product_t product = product_of(call);
  if (lanes.count != (product.is_wmma ? 32 : 64)) wh_unsupported(call, "a subgroup of that size");
  wh_tensor_t *tiles[OPERANDS] = {0};
  for (size_t i = 0; i < OPERANDS; i++) {
    for (size_t lane = 0; lane < lanes.count; lane++) {
      wh_tensor_t *part = wh_datum_tensor(call, lanes.items[lane]->items.items[i]);
      wh_shape_t shape = whole_shape(call, &product, i, part->shape);
      if (!tiles[i]) tiles[i] = wh_undefined(call, part->element, shape, "lacks an element");
      if (!wh_shape_equal(shape, tiles[i]->shape)) wh_unsupported(call, "parts of several sizes");
      move_part(call, &product, i, (int64_t)lane, part, tiles[i], true);
    }
  }
  return wh_datum_of(call, multiply(call, &product, tiles));
}

// An intrinsic's name has the type that its operands' bits stand for.
static wh_tensor_t *factor_at(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand(call, position);
  const wh_element_t *element = strstr(call->op->name, "bf16") ? &wh_bf16
                                : wh_string_ends_with(call->op->name, "i8")
                                    ? wh_element_of_integer(8, false)
                                    : x->element;
  if (element == x->element) return x;
  return wh_bitcast(call, x, element, WH_SHAPE(x->count * x->element->bits / element->bits));
}

static void distributed(wh_call_t *call) {
  product_t product = product_of(call);
  wh_tensors_t parts = WH_TENSORS(factor_at(call, A), factor_at(call, B), wh_operand(call, C));
  if (parts.items[C]->element == &wh_f64) wh_unsupported(call, "the layout of f64");
  if (product.is_wmma && (parts.items[A]->count != product.k || wh_has(call, "kind")))
    wh_unsupported(call, "that layout of WMMA");
  wh_datum_t *whole =
      wh_threads_meet(call, WH_SUBGROUP, wh_datum_list_of(call, parts), multiply_parts);
  wh_tensor_t *result = wh_tensor_copy(call, parts.items[C]);
  move_part(call, &product, C, (int64_t)wh_thread_lane(call), result, wh_datum_tensor(call, whole),
            false);
  wh_give(call, result);
}

// Whether the operand's tile is stored with its axes in another order.
static bool is_permuted(wh_call_t *call, size_t operand) {
  static const char *const places[] = {"lhs_permutation", "rhs_permutation", "acc_permutation"};
  wh_strings_t all = wh_attr_items(call, "permutations");
  wh_ints_t order = operand < all.count
                        ? wh_ints_of(call, wh_tensor_of_attr(call, all.items[operand]))
                        : wh_ints_from(call, places[operand]);
  for (size_t i = 0; i < order.count; i++) {
    if (order.items[i] != (int64_t)i) return true;
  }
  return false;
}

static void tiled(wh_call_t *call) {
  product_t product = product_of(call);
  wh_tensor_t *tiles[OPERANDS];
  bool is_distributed = false;
  for (size_t i = 0; i < OPERANDS; i++) {
    wh_tensor_t *x = wh_operand(call, i);
    wh_shape_t whole = whole_shape(call, &product, i, x->shape);
    is_distributed |= x->count != wh_shape_count(whole);
    if (is_permuted(call, i) && x->shape.rank != whole.rank)
      wh_unsupported(call, "a tile whose axes are split and permuted");
    if (is_distributed) continue;
    tiles[i] = is_permuted(call, i) ? wh_transposed(call, x) : wh_reshape(call, x, whole);
  }
  if (is_distributed) {
    distributed(call);
    return;
  }
  wh_tensor_t *result = multiply(call, &product, tiles);
  wh_give(call, is_permuted(call, C) ? wh_transposed(call, result)
                                     : wh_reshape(call, result, wh_operand(call, C)->shape));
}

#define PRODUCT(its_kernel) \
  .kernel = (its_kernel), .error_model = WH_DOT_PRODUCT, .traits.meets_threads = true

// clang-format off
const wh_op_row_t wh_matrix_ops[] = {
    {"iree_codegen.inner_tiled", PRODUCT(tiled)},
    {"iree_gpu.multi_mma", PRODUCT(tiled)},
    {"amdgpu.mfma", PRODUCT(distributed)},
    {"amdgpu.wmma", PRODUCT(distributed)},
    {"rocdl.mfma.f32.16x16x4f32", PRODUCT(distributed)},
    {"rocdl.mfma.f32.16x16x16f16", PRODUCT(distributed)},
    {"rocdl.mfma.f32.32x32x8f16", PRODUCT(distributed)},
    {"rocdl.mfma.f32.16x16x16bf16.1k", PRODUCT(distributed)},
    {"rocdl.mfma.f32.32x32x8bf16.1k", PRODUCT(distributed)},
    {"rocdl.mfma.f32.16x16x32.f16", PRODUCT(distributed)},
    {"rocdl.mfma.f32.16x16x32.bf16", PRODUCT(distributed)},
    {"rocdl.mfma.i32.16x16x32.i8", PRODUCT(distributed)},
    {"rocdl.mfma.i32.32x32x16.i8", PRODUCT(distributed)},
    {"rocdl.wmma.f32.16x16x16.f16", PRODUCT(distributed)},
    {"rocdl.wmma.f16.16x16x16.f16", PRODUCT(distributed)},
    {0},
};
// clang-format on
