// oracle/ops/contraction/product.c: the steps that ops built on matrix products share.
#include "oracle/ops/contraction/product.h"

#include <string.h>

#include "oracle/ops/common/tensors.h"

wh_tensor_t *wh_factor(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand_packed(call, position);
  if (strstr(call->op->operands.items[position]->type, "!torch.q"))
    wh_unsupported(call, "quantized tensors");
  const wh_element_t *element = wh_result_element(call, 0);
  x = wh_promote(call, x, element);
  // Where every op rounds, StableHLO's products are still summed in f32, as XLA's are.
  return call->rounds_steps && strstr(call->op->name, "hlo.") ? wh_widen(call, x) : x;
}

wh_tensor_t *wh_product(wh_call_t *call, wh_tensor_t *a, wh_tensor_t *b) {
  WH_REQUIRE(call, a->shape.rank && b->shape.rank, "cannot multiply a scalar");
  bool is_row = a->shape.rank == 1;
  bool is_column = b->shape.rank == 1;
  wh_tensor_t *product = wh_matmul(call, is_row ? wh_unsqueeze(call, a, WH_AXIS(0)) : a,
                                   is_column ? wh_unsqueeze(call, b, WH_AXIS(1)) : b);
  size_t rank = product->shape.rank;
  return wh_squeeze(call, product,
                    (is_row ? WH_AXIS(rank - 2) : 0) | (is_column ? WH_AXIS(rank - 1) : 0));
}

wh_tensor_t *wh_align(wh_call_t *call, wh_tensor_t *x, const char *from, const char *to) {
  wh_of_rank(call, x, strlen(from));
  wh_ints_t order = {0};
  wh_shape_t shape = WH_SCALAR;
  for (const char *letter = to; *letter; letter++) {
    const char *source = strchr(from, *letter);
    if (source) WH_PUSH(call->arena, order, source - from);
    wh_shape_append(call, &shape, source ? x->shape.dims[source - from] : 1);
  }
  wh_axes_t summed = 0;
  for (size_t axis = 0; from[axis]; axis++) {
    if (strchr(to, from[axis])) continue;
    summed |= WH_AXIS(axis);
    WH_PUSH(call->arena, order, (int64_t)axis);
  }
  return wh_reshape(call, wh_permute(call, summed ? wh_sum(call, x, summed) : x, order), shape);
}
