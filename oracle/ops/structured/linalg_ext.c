// oracle/ops/structured/linalg_ext.c: the ops of IREE's `iree_linalg_ext` that are in no other
// family.
#include "oracle/eval/kernel.h"
#include "oracle/ops/structured/rules.h"

static void reverse(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_axes_t axes = wh_axes_from(call, "dimensions", x->shape.rank);
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t size = x->shape.dims[axis];
    if (axes & WH_AXIS(axis) && size) x = wh_slice(call, x, axis, size - 1, size, -1);
  }
  wh_give(call, x);
}

static void reverse_rule(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_dims_keep_axes(site, result);
  wh_dims_equal(site, wh_site_operand(site, 0), result);
  wh_dims_equal(site, wh_site_operand(site, 1), result);
}

static const wh_function_t cosine = {{.ulps = 1, .absolute = 4}, cos};
static const wh_function_t sine = {{.ulps = 1, .absolute = 4}, sin};

// One stage of a radix-2 transform along the last axis. Each run of 2 * `half` numbers has the
// halves u and v, and becomes u + w v and u - w v.
static void fft_stage(wh_call_t *call) {
  size_t count = call->op->operands.count;
  WH_REQUIRE(call, count == 3 || count == 5, "has %zu operands", count);
  int64_t stage = wh_int_of(call, wh_operand(call, 0));
  wh_tensor_t *real = wh_operand(call, count - 2);
  wh_shape_t shape = real->shape;
  WH_REQUIRE(call,
             stage > 0 && stage < 62 && shape.rank &&
                 shape.dims[shape.rank - 1] % ((int64_t)1 << stage) == 0,
             "has a stage that does not fit its length");
  int64_t half = (int64_t)1 << (stage - 1);
  wh_tensor_t *u[2];
  wh_tensor_t *v[2];
  wh_tensor_t *w[2];
  for (size_t part = 0; part < 2; part++) {
    wh_tensor_t *runs = wh_reshape(call, wh_operand(call, count - 2 + part),
                                   WH_SHAPE(real->count / half / 2, 2, half));
    u[part] = wh_slice(call, runs, 1, 0, 1, 1);
    v[part] = wh_slice(call, runs, 1, 1, 1, 1);
    if (count == 5) {
      w[part] = wh_operand(call, 1 + part);
      continue;
    }
    wh_tensor_t *angles = wh_mul(call, wh_cast(call, wh_iota(call, 1, 0, half), real->element),
                                 wh_number(call, real, -M_PI / (double)half));
    w[part] = wh_apply(call, part ? &sine : &cosine, angles, NULL);
  }
  wh_tensor_t *turned[] = {wh_sub(call, wh_mul(call, w[0], v[0]), wh_mul(call, w[1], v[1])),
                           wh_add(call, wh_mul(call, w[0], v[1]), wh_mul(call, w[1], v[0]))};
  for (size_t part = 0; part < 2; part++) {
    wh_tensors_t halves =
        WH_TENSORS(wh_add(call, u[part], turned[part]), wh_sub(call, u[part], turned[part]));
    wh_give(call, wh_reshape(call, wh_concat(call, halves, 1), shape));
  }
}

// The axis of the transform stays as it is.
static void fft_rule(wh_site_t *site) {
  wh_dims_t real = wh_site_result(site, 0);
  wh_dims_equal(site, wh_site_result(site, 1), real);
  for (size_t back = 1; back <= 2; back++)
    wh_dims_equal(site, wh_site_operand(site, site->op->operands.count - back), real);
  wh_dim_freeze(site, wh_dim_at(site, real, -1));
}

// The body maps each index of `from` to one of `to`, and yields one more value after it. Gives the
// positions in `to`.
static wh_tensor_t *map_positions(wh_call_t *call, wh_shape_t from, wh_shape_t to,
                                  wh_tensor_t **out_last) {
  wh_tensors_t indices = {0};
  for (size_t axis = 0; axis < from.rank; axis++)
    WH_PUSH(call->arena, indices, wh_iota(call, from.rank, axis, from.dims[axis]));
  wh_tensors_t mapped = wh_run_lanes(call, wh_region_at(call, 0), indices);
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

// A body that computes indices ties every size to its constants.
const wh_op_row_t wh_linalg_ext_ops[] = {
    {"iree_linalg_ext.attention", wh_rule_named, WH_TYPES_FLOATS},
    {"iree_linalg_ext.online_attention", wh_rule_named, WH_TYPES_FLOATS},
    {"iree_linalg_ext.custom_op", .kernel = custom_op, WH_COMPOSITE},
    {"iree_linalg_ext.fft", fft_rule, WH_TYPES_FLOATS, NULL, fft_stage, WH_COMPOSITE},
    {"iree_linalg_ext.index", .kernel = tile_start, .takes_lanes = true},
    {"iree_linalg_ext.map_gather", NULL, WH_TYPES_ANY, NULL, map_load},
    {"iree_linalg_ext.map_load", NULL, WH_TYPES_ANY, NULL, map_load},
    {"iree_linalg_ext.map_scatter", NULL, WH_TYPES_ANY, NULL, map_store},
    {"iree_linalg_ext.map_store", NULL, WH_TYPES_ANY, NULL, map_store},
    {"iree_linalg_ext.reverse", reverse_rule, WH_TYPES_ANY, NULL, reverse},
    {0},
};
