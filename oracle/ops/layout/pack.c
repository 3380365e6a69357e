// oracle/ops/layout/pack.c: ops that cut a tensor into tiles, or put one together from them.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/layout/rules.h"

// The axes that are not tiled pass through. The destination is the second operand.
static void tie_untiled(wh_site_t *site, wh_dims_t plain, wh_dims_t tiled) {
  wh_ints_t order = wh_site_optional_ints(site, "outer_dims_perm");
  wh_indices_t cut = wh_site_spell_axes(site, "inner_dims_pos", plain);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_equal(site, wh_site_operand(site, 1), result);
  if (!wh_site_require(site, tiled.rank == plain.rank + cut.count &&
                                 (order.count == 0 || order.count == plain.rank)))
    return;
  for (size_t i = 0; i < plain.rank; i++) {
    wh_dim_t dim = wh_dim_at(site, plain, order.count ? order.items[i] : (int64_t)i);
    if (wh_indices_contain(cut, dim)) {
      wh_dim_freeze(site, dim);
      wh_dim_freeze(site, tiled.first + i);
    } else {
      wh_dim_equal(site, dim, tiled.first + i);
      wh_dim_keep_axis(site, dim);
    }
  }
  for (size_t i = plain.rank; i < tiled.rank; i++) wh_dim_freeze(site, tiled.first + i);
}

static void pack(wh_site_t *site) {
  tie_untiled(site, wh_site_operand(site, 0), wh_site_result(site, 0));
}

static void unpack(wh_site_t *site) {
  tie_untiled(site, wh_site_result(site, 0), wh_site_operand(site, 0));
}

// The tiled tensor, as a view of the plain one after that is padded to whole tiles.
typedef struct {
  wh_shape_t padded;
  int64_t padding[WH_MAX_RANK];
  wh_layout_t view;
} tiling_t;

// The sizes of the tiles, and their numbers, are those of the tiled tensor's axes.
static tiling_t read_tiling(wh_call_t *call, wh_shape_t plain, wh_shape_t tiled) {
  WH_REQUIRE(call, tiled.rank >= plain.rank, "has too few tiled axes");
  wh_ints_t order = wh_ints_from(call, "outer_dims_perm");
  if (order.count) wh_ints_needed(call, "outer_dims_perm", plain.rank);
  wh_ints_t cut = wh_ints_needed(call, "inner_dims_pos", tiled.rank - plain.rank);
  wh_ignore(call, "static_inner_tiles");
  size_t sources[WH_MAX_RANK] = {0};
  tiling_t tiling = {plain, .view = {tiled}};
  for (size_t axis = 0; axis < plain.rank; axis++) tiling.padded.dims[axis] = 1;
  for (size_t i = 0; i < tiled.rank; i++) {
    int64_t axis = i >= plain.rank ? cut.items[i - plain.rank]
                   : order.count   ? order.items[i]
                                   : (int64_t)i;
    sources[i] = wh_axis_of(call, axis, plain.rank);
    tiling.padded.dims[sources[i]] =
        wh_size_mul(call, tiling.padded.dims[sources[i]], tiled.dims[i]);
  }
  wh_layout_t whole = wh_layout_row_major(tiling.padded);
  for (size_t i = tiled.rank; i-- > 0;) {
    tiling.view.strides[i] = whole.strides[sources[i]];
    whole.strides[sources[i]] *= tiled.dims[i];
  }
  for (size_t axis = 0; axis < plain.rank; axis++) {
    tiling.padding[axis] = tiling.padded.dims[axis] - plain.dims[axis];
    if (tiling.padding[axis] < 0) wh_trap(call, "has too few tiles along axis %zu", axis);
  }
  return tiling;
}

static void eval_pack(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  tiling_t tiling = read_tiling(call, x->shape, wh_operand_packed(call, 1)->shape);
  wh_data_t value = wh_operand_segment(call, 2);
  if (!value.count && !wh_shape_equal(tiling.padded, x->shape))
    wh_trap(call, "has a partial tile and no padding value");
  if (value.count)
    x = wh_pad(call, x, NULL, tiling.padding, NULL, wh_datum_tensor(call, value.items[0]));
  wh_give(call, wh_view(call, x, tiling.view));
}

static void eval_unpack(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_shape_t shape = wh_operand_packed(call, 1)->shape;
  tiling_t tiling = read_tiling(call, shape, x->shape);
  wh_tensor_t *padded =
      wh_overwrite(call, wh_tensor_new(call, x->element, tiling.padded), tiling.view, x);
  wh_layout_t inside = wh_layout_row_major(tiling.padded);
  inside.shape = shape;
  wh_give(call, wh_view(call, padded, inside));
}

// clang-format off
const wh_op_row_t wh_pack_ops[] = {
    {"linalg.pack", .kernel = eval_pack, .shape_rule = pack, .retyping = WH_TYPES_ANY},
    {"linalg.unpack", .kernel = eval_unpack, .shape_rule = unpack, .retyping = WH_TYPES_ANY},
    {"tensor.pack", .kernel = eval_pack, .shape_rule = pack, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true},
    {"tensor.unpack", .kernel = eval_unpack, .shape_rule = unpack, .retyping = WH_TYPES_ANY,
     .traits.joins_any_loop = true},
    {0},
};
// clang-format on
