// oracle/ops/indexing/subscripts.c: NumPy's advanced indexing, as in `x[:, i, j]` and `x[mask]`.
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/indexing/positions.h"
#include "oracle/ops/indexing/rules.h"
#include "oracle/ops/indexing/update.h"

typedef struct {
  wh_shape_t shape;                   // Of the indexed tensor.
  wh_tensor_t *indices[WH_MAX_RANK];  // NULL for an axis that is taken whole.
  size_t count;                       // The axes that subscripts have been read for.
} subscripts_t;

static void add_subscript(wh_call_t *call, subscripts_t *subscripts, wh_tensor_t *indices) {
  size_t axis = subscripts->count++;
  WH_REQUIRE(call, axis < subscripts->shape.rank, "has too many indices");
  if (indices)
    subscripts->indices[axis] = wh_index_wrap(call, indices, subscripts->shape.dims[axis]);
}

// A mask stands for the indices of its true elements. A scalar one indexes a new axis of size one.
static void add_mask(wh_call_t *call, subscripts_t *subscripts, wh_tensor_t *mask) {
  wh_shape_t *shape = &subscripts->shape;
  if (mask->shape.rank == 0) {
    wh_shape_append(call, shape, 1);
    for (size_t i = shape->rank - 1; i > subscripts->count; i--)
      shape->dims[i] = shape->dims[i - 1];
    shape->dims[subscripts->count] = 1;
    mask = wh_flatten(call, mask);
  }
  wh_tensor_t *rows = wh_nonzero(call, mask);
  for (size_t i = 0; i < mask->shape.rank; i++) {
    add_subscript(call, subscripts, wh_flatten(call, wh_slice(call, rows, 1, (int64_t)i, 1, 1)));
    WH_REQUIRE(call, mask->shape.dims[i] == shape->dims[subscripts->count - 1],
               "has a mask of the wrong shape");
  }
}

static subscripts_t read_subscripts(wh_call_t *call) {
  subscripts_t subscripts = {wh_operand_packed(call, 0)->shape};
  const wh_datum_t *list = wh_operand_datum(call, 1);
  WH_REQUIRE(call, list && list->kind == WH_DATUM_LIST, "needs a list of indices");
  for (size_t i = 0; i < list->items.count; i++) {
    const wh_datum_t *item = list->items.items[i];
    wh_tensor_t *indices = item->kind == WH_DATUM_NONE ? NULL : wh_datum_tensor(call, item);
    bool is_mask = indices && indices->element->is_unsigned && indices->element->bits <= 8;
    (is_mask ? add_mask : add_subscript)(call, &subscripts, indices);
  }
  return subscripts;
}

// The indices broadcast together. Their axes take the place of the indexed ones if those are
// neighbours, and otherwise come first.
static wh_tensor_t *subscript_positions(wh_call_t *call) {
  subscripts_t subscripts = read_subscripts(call);
  wh_shape_t shape = subscripts.shape;
  size_t index_rank = 0;
  size_t whole = 0;
  size_t before = 0;  // The whole axes that go before the indices' axes.
  bool has_indices = false;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    const wh_tensor_t *indices = subscripts.indices[axis];
    whole += !indices;
    if (!indices) continue;
    before = !has_indices || before == whole ? whole : 0;
    has_indices = true;
    index_rank = WH_MAX(index_rank, indices->shape.rank);
  }
  size_t rank = whole + index_rank;
  WH_REQUIRE(call, rank <= WH_MAX_RANK, "gives too many axes");
  for (size_t axis = 0, seen = 0; axis < shape.rank; axis++) {
    wh_tensor_t **indices = &subscripts.indices[axis];
    if (*indices) {
      *indices = wh_append_axes(call, *indices, whole - before);
    } else {
      *indices = wh_iota(call, rank, seen < before ? seen : seen + index_rank, shape.dims[axis]);
      seen++;
    }
  }
  return wh_positions(call, shape, (wh_tensors_t){subscripts.indices, shape.rank});
}

static void index_get(wh_call_t *call) {
  wh_give(call, wh_take(call, wh_operand_packed(call, 0), subscript_positions(call), NULL));
}

static void index_put(wh_call_t *call) {
  wh_update_t update = {wh_int_from(call, "#3", 0) ? &wh_fn_add : NULL};
  wh_give(call, wh_update(call, &update, subscript_positions(call), wh_operand(call, 2)));
}

// How many last axes of the first operand no subscript reaches.
static size_t count_untouched(wh_site_t *site) {
  wh_value_t **list = wh_place_operand(site->op, "#1");
  const wh_op_t *maker = list ? (*list)->producer : NULL;
  if (!maker || !wh_string_equal(maker->name, "torch.prim.ListConstruct")) return 0;
  size_t reached = 0;
  for (size_t i = 0; i < maker->operands.count; i++) {
    const wh_value_t *item = maker->operands.items[i];
    bool is_mask =
        wh_string_ends_with(item->type, ",i1>") || wh_string_ends_with(item->type, ",ui8>");
    reached += is_mask ? wh_site_value(site, item).rank : 1;
  }
  size_t rank = wh_site_operand(site, 0).rank;
  return wh_site_require(site, reached <= rank) ? rank - reached : 0;
}

// Those last axes are free. Values that are put broadcast along them.
static void subscripts_rule(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_t values = wh_site_operand(site, 2);
  size_t count = count_untouched(site);
  wh_dims_follow(site, input, input.rank - count, result, result.rank - count, count);
  for (int64_t back = 1; back <= (int64_t)WH_MIN(count, values.rank); back++)
    wh_dim_broadcast(site, wh_dim_at(site, values, -back), wh_dim_at(site, input, -back));
}

// clang-format off
const wh_op_row_t wh_subscript_ops[] = {
    {"torch.aten._index_put_impl", .kernel = index_put, .error_model = WH_DOT_PRODUCT,
     .shape_rule = subscripts_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._unsafe_index.Tensor", .kernel = index_get, .shape_rule = subscripts_rule,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._unsafe_index_put", .kernel = index_put, .error_model = WH_DOT_PRODUCT,
     .shape_rule = subscripts_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._unsafe_index_put.hacked_twin", .kernel = index_put, .error_model = WH_DOT_PRODUCT,
     .shape_rule = subscripts_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.index.Tensor", .kernel = index_get, .shape_rule = subscripts_rule,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.index.Tensor_hacked_twin", .kernel = index_get, .shape_rule = subscripts_rule,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.index_put", .kernel = index_put, .error_model = WH_DOT_PRODUCT,
     .shape_rule = subscripts_rule, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.index_put.hacked_twin", .kernel = index_put, .error_model = WH_DOT_PRODUCT,
     .shape_rule = subscripts_rule, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
