// oracle/ops/contraction/grouped.c: a mixture of experts' products, one for each group of tokens.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/shapes/site.h"

// A stack has a matrix for each group. One matrix alone is cut along `axis`.
static wh_tensor_t *share_of(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_ints_t ends,
                             size_t group) {
  if (x->shape.rank == 3) return wh_item_at(call, x, 0, (int64_t)group);
  int64_t start = group ? ends.items[group - 1] : 0, end = ends.items[group];
  if (end < start || end > x->shape.dims[axis])
    wh_trap(call, "has offsets that fall, or that pass the end");
  return wh_slice(call, x, axis, end > start ? start : 0, end - start, 1);
}

// What lies past the last group is undefined, or else zero.
static void give_joined(wh_call_t *call, wh_tensors_t products, size_t axis, int64_t size) {
  wh_tensor_t *joined = wh_concat(call, products, axis);
  wh_shape_t shape = joined->shape;
  shape.dims[axis] = size - shape.dims[axis];
  wh_tensor_t *rest =
      call->row->variant.leaves_rest_undefined
          ? wh_undefined(call, joined->element, shape, "leaves it outside every group")
          : wh_tensor_new(call, joined->element, shape);
  wh_give(call, wh_concat(call, WH_TENSORS(joined, rest), axis));
}

// The groups share out the rows of one matrix, the columns of one, or else the terms of two.
static void grouped_product(wh_call_t *call) {
  if (wh_has(call, "#3")) wh_unsupported(call, "a bias");
  wh_tensor_t *a = wh_factor(call, 0), *b = wh_factor(call, 1);
  bool cuts_a = a->shape.rank != 3, cuts_b = b->shape.rank != 3;
  if (!cuts_a && !cuts_b) {
    wh_give(call, wh_product(call, a, b));
    return;
  }
  wh_ints_t ends = wh_ints_from(call, "#2");
  WH_REQUIRE(call, ends.count, "has no offsets");
  for (size_t i = 0; i < 2; i++) {
    wh_shape_t shape = (i ? b : a)->shape;
    WH_REQUIRE(call, shape.rank == 2 || (shape.rank == 3 && shape.dims[0] == (int64_t)ends.count),
               "needs one matrix, or one for each of its %zu offsets", ends.count);
  }
  wh_tensors_t products = {0};
  for (size_t group = 0; group < ends.count; group++) {
    wh_tensor_t *product = wh_product(call, share_of(call, a, cuts_b, ends, group),
                                      share_of(call, b, !cuts_a, ends, group));
    WH_PUSH(call->arena, products, cuts_a && cuts_b ? wh_at_least_rank(call, product, 3) : product);
  }
  if (cuts_a && cuts_b) {
    wh_give(call, wh_concat(call, products, 0));
  } else {
    give_joined(call, products, cuts_b, cuts_b ? b->shape.dims[1] : a->shape.dims[0]);
  }
}

// The axis that is cut stays as it is, since the offsets point into it.
#define LETTERS ".k,gkn,g->.n|gmk,k.,g->m.|m.,.n,g->gmn|gmk,gkn->gmn"

// clang-format off
const wh_op_row_t wh_grouped_product_ops[] = {
    {"torch.aten._grouped_mm", .kernel = grouped_product, .variant.leaves_rest_undefined = true,
     .error_model = WH_DOT_PRODUCT, WH_LETTERS(LETTERS)},
    {"torch.transformers.grouped_mm_fallback", .kernel = grouped_product,
     .error_model = WH_DOT_PRODUCT, WH_LETTERS(LETTERS), .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
