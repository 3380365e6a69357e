// oracle/ops/layout/permute.c: ops that reorder axes, or the elements along them.
#include <inttypes.h>

#include "oracle/ops/common/argument_lists.h"
#include "oracle/ops/common/choices.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"

static void reverse_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  for (size_t i = 0; i < input.rank; i++)
    wh_dim_equal(site, input.first + i, wh_dim_at(site, wh_site_result(site, 0), -1 - (int64_t)i));
}

static void permute(wh_site_t *site) {
  wh_dims_t result = wh_site_destination(site);
  wh_indices_t sources =
      wh_site_spell_axes(site, wh_site_place(site, WH_ROLE_PERMUTATION), wh_site_operand(site, 0));
  if (!wh_site_require(site, sources.count == result.rank)) return;
  for (size_t i = 0; i < sources.count; i++) wh_dim_equal(site, sources.items[i], result.first + i);
}

static void onnx_transpose(wh_site_t *site) {
  (wh_site_has(site, wh_site_place(site, WH_ROLE_PERMUTATION)) ? permute : reverse_axes)(site);
}

static void swap_axes(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dim_t a = wh_site_spell_axis(site, "#1", input, 0);
  wh_dim_t b = wh_site_spell_axis(site, "#2", input, 0);
  for (size_t i = 0; i < input.rank; i++) {
    wh_dim_t dim = input.first + i;
    wh_dim_equal(site,
                 dim == a   ? b
                 : dim == b ? a
                            : dim,
                 wh_dim_at(site, wh_site_result(site, 0), (int64_t)i));
  }
}

static void move_axis(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  wh_dim_t from = wh_site_spell_axis(site, "#1", input, 0);
  wh_dim_t to = wh_site_spell_axis(site, "#2", result, 0);
  if (!wh_site_require(site, input.rank == result.rank)) return;
  wh_dim_equal(site, from, to);
  wh_dim_t next = result.first;
  for (wh_dim_t dim = input.first; dim < input.first + input.rank; dim++) {
    next += next == to;
    if (dim != from) wh_dim_equal(site, dim, next++);
  }
}

// Its second operand is the destination.
static void reverse_into(wh_site_t *site) {
  wh_rule_same_axes(site);
  wh_dims_equal(site, wh_site_operand(site, 1), wh_site_result(site, 0));
}

static wh_tensor_t *with_axes_reversed(wh_call_t *call, wh_tensor_t *x) {
  wh_ints_t sources = {0};
  for (size_t axis = x->shape.rank; axis-- > 0;) WH_PUSH(call->arena, sources, (int64_t)axis);
  return wh_permute(call, x, sources);
}

static wh_tensor_t *with_axes_swapped(wh_call_t *call, wh_tensor_t *x, size_t a, size_t b) {
  wh_ints_t sources = {0};
  for (size_t axis = 0; axis < x->shape.rank; axis++)
    WH_PUSH(call->arena, sources, (int64_t)(axis == a ? b : axis == b ? a : axis));
  return wh_permute(call, x, sources);
}

static void eval_permute(wh_call_t *call) {
  const char *place = wh_place(call, WH_ROLE_PERMUTATION);
  wh_give(call, wh_permute(call, wh_operand_packed(call, 0), wh_ints_from(call, place)));
}

static void eval_reverse_axes(wh_call_t *call) {
  wh_give(call, with_axes_reversed(call, wh_operand_packed(call, 0)));
}

static void eval_onnx_transpose(wh_call_t *call) {
  (wh_has(call, wh_place(call, WH_ROLE_PERMUTATION)) ? eval_permute : eval_reverse_axes)(call);
}

static void eval_swap_axes(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call, with_axes_swapped(call, x, wh_axis_from(call, "#1", x->shape.rank, 0),
                                  wh_axis_from(call, "#2", x->shape.rank, 0)));
}

static void eval_move_axis(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  size_t from = wh_axis_from(call, "#1", x->shape.rank, 0);
  size_t to = wh_axis_from(call, "#2", x->shape.rank, 0);
  wh_give(call, from == to ? x : wh_move_axis(call, x, from, to));
}

static void eval_flip(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_give(call, wh_flip(call, x, wh_axes_from(call, wh_place(call, WH_ROLE_AXES), x->shape.rank)));
}

static void give_flipped(wh_call_t *call, size_t axis) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  WH_REQUIRE(call, axis < x->shape.rank, "needs more than %zu dimension%s", axis, wh_plural(axis));
  wh_give(call, wh_flip(call, x, WH_AXIS(axis)));
}

static void eval_flip_rows(wh_call_t *call) {
  give_flipped(call, 0);
}

static void eval_flip_columns(wh_call_t *call) {
  give_flipped(call, 1);
}

static void eval_rot90(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_ints_t plane = wh_ints_needed(call, "#2", 2);
  size_t a = wh_axis_of(call, plane.items[0], x->shape.rank);
  size_t b = wh_axis_of(call, plane.items[1], x->shape.rank);
  WH_REQUIRE(call, a != b, "needs two different axes");
  for (int64_t turns = (wh_int_from(call, "#1", 1) % 4 + 4) % 4; turns > 0; turns--)
    x = with_axes_swapped(call, wh_flip(call, x, WH_AXIS(b)), a, b);
  wh_give(call, x);
}

static wh_tensor_t *rolled(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t shift) {
  if (x->count <= 1) return x;
  int64_t size = x->shape.dims[axis];
  int64_t moved = (shift % size + size) % size;
  if (moved == 0) return x;
  return wh_concat(call,
                   WH_TENSORS(wh_slice(call, x, axis, size - moved, moved, 1),
                              wh_slice(call, x, axis, 0, size - moved, 1)),
                   axis);
}

// Without axes, it rolls the elements in row-major order.
static void eval_roll(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_ints_t axes = wh_ints_from(call, "#2");
  wh_ints_t shifts = wh_ints_needed(call, "#1", WH_MAX(axes.count, 1));
  if (axes.count == 0)
    x = wh_reshape(call, rolled(call, wh_flatten(call, x), 0, shifts.items[0]), x->shape);
  for (size_t i = 0; i < axes.count; i++)
    x = rolled(call, x, wh_axis_of(call, axes.items[i], x->shape.rank), shifts.items[i]);
  wh_give(call, x);
}

static int64_t divide_evenly(wh_call_t *call, int64_t size, int64_t parts) {
  WH_REQUIRE(call, parts > 0 && size % parts == 0, "cannot divide %" PRId64 " by %" PRId64, size,
             parts);
  return size / parts;
}

// Images of [..., channels, height, width], whose pixels trade places with channels in square
// blocks.
typedef struct {
  wh_tensor_t *x;
  int64_t batch;
  int64_t *sizes;  // The last three of `shape`.
  wh_shape_t shape;
  int64_t block;
  bool is_block_inner;  // A channel's block is adjacent among the channels: ONNX's "CRD".
} blocks_t;

static void read_blocks(wh_call_t *call, blocks_t *out_blocks) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, x->shape.rank >= 3, "needs channels, a height and a width");
  bool is_onnx = wh_has(call, "blocksize");
  *out_blocks = (blocks_t){x,
                           wh_shape_count_along(x->shape, WH_AXES(0, x->shape.rank - 3)),
                           out_blocks->shape.dims + x->shape.rank - 3,
                           x->shape,
                           wh_int_needed(call, "blocksize|#1"),
                           !is_onnx || wh_choice_from(call, "mode", WH_BLOCK_ORDERS) == 1};
  WH_REQUIRE(call, out_blocks->block > 0, "needs a block size above zero");
}

static void eval_depth_to_space(wh_call_t *call) {
  blocks_t in;
  read_blocks(call, &in);
  int64_t block = in.block;
  int64_t depth = divide_evenly(call, in.sizes[0], wh_size_mul(call, block, block));
  wh_shape_t split = in.is_block_inner
                         ? WH_SHAPE(in.batch, depth, block, block, in.sizes[1], in.sizes[2])
                         : WH_SHAPE(in.batch, block, block, depth, in.sizes[1], in.sizes[2]);
  wh_tensor_t *moved =
      wh_permute(call, wh_reshape(call, in.x, split),
                 in.is_block_inner ? WH_INTS(0, 1, 4, 2, 5, 3) : WH_INTS(0, 3, 4, 1, 5, 2));
  in.sizes[0] = depth;
  for (size_t i = 1; i < 3; i++) in.sizes[i] = wh_size_mul(call, in.sizes[i], block);
  wh_give(call, wh_reshape(call, moved, in.shape));
}

static void eval_space_to_depth(wh_call_t *call) {
  blocks_t in;
  read_blocks(call, &in);
  int64_t block = in.block;
  for (size_t i = 1; i < 3; i++) in.sizes[i] = divide_evenly(call, in.sizes[i], block);
  wh_shape_t split = WH_SHAPE(in.batch, in.sizes[0], in.sizes[1], block, in.sizes[2], block);
  wh_tensor_t *moved =
      wh_permute(call, wh_reshape(call, in.x, split),
                 in.is_block_inner ? WH_INTS(0, 1, 3, 5, 2, 4) : WH_INTS(0, 3, 5, 1, 2, 4));
  in.sizes[0] = wh_size_mul(call, in.sizes[0], wh_size_mul(call, block, block));
  wh_give(call, wh_reshape(call, moved, in.shape));
}

static void eval_channel_shuffle(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  WH_REQUIRE(call, x->shape.rank >= 2, "needs a batch and channels");
  int64_t groups = wh_int_needed(call, "#1");
  wh_shape_t split =
      WH_SHAPE(x->shape.dims[0], groups, divide_evenly(call, x->shape.dims[1], groups),
               wh_shape_count_along(x->shape, WH_AXES(2, x->shape.rank)));
  wh_give(call,
          wh_reshape(call, with_axes_swapped(call, wh_reshape(call, x, split), 1, 2), x->shape));
}

// clang-format off
static const wh_op_argument_t linalg_transpose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DESTINATION, WH_KIND_TENSOR},
    {"permutation", WH_ROLE_PERMUTATION, WH_KIND_INTS}, {0}};
static const wh_op_argument_t onnx_depth_to_space_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"blocksize", WH_ROLE_WINDOW, WH_KIND_INT},
    {"mode", WH_ROLE_OPTION, WH_KIND_STRING, .is_optional = true, .choices = WH_BLOCK_ORDERS}, {0}};
static const wh_op_argument_t onnx_transpose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"perm", WH_ROLE_PERMUTATION, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t stablehlo_reverse_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"dimensions", WH_ROLE_AXES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t stablehlo_transpose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"permutation", WH_ROLE_PERMUTATION, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_channel_shuffle_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_GROUPS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_movedim_int_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_permute_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_PERMUTATION, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_pixel_shuffle_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_WINDOW, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_roll_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INTS},
    {"#2", WH_ROLE_AXES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t aten_rot90_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INTS}, {0}};
static const wh_op_argument_t tosa_reverse_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"axis", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t tosa_transpose_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"perms|#1", WH_ROLE_PERMUTATION, WH_KIND_INTS}, {0}};

const wh_op_row_t wh_permute_ops[] = {
    {"iree_linalg_ext.reverse", .kernel = eval_flip, .shape_rule = reverse_into,
     .retyping = WH_TYPES_ANY, .arguments = WH_ARGUMENTS({"dimensions", WH_ROLE_AXES})},
    {"linalg.transpose", .kernel = eval_permute, .shape_rule = permute, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_SIGNLESS | WH_OF_FLOATS | WH_OF_COMPLEX,
     .arguments = linalg_transpose_arguments},
    {"onnx.DepthToSpace", .kernel = eval_depth_to_space, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_depth_to_space_arguments},
    {"onnx.SpaceToDepth", .kernel = eval_space_to_depth, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = onnx_depth_to_space_arguments},
    {"onnx.Transpose", .kernel = eval_onnx_transpose, .shape_rule = onnx_transpose,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = onnx_transpose_arguments},
    {"stablehlo.reverse", .kernel = eval_flip, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_ANY, .elements = WH_OF_ALL, .arguments = stablehlo_reverse_arguments},
    {"stablehlo.transpose", .kernel = eval_permute, .shape_rule = permute, .retyping = WH_TYPES_ANY,
     .elements = WH_OF_ALL, .arguments = stablehlo_transpose_arguments},
    {"torch.aten.channel_shuffle", .kernel = eval_channel_shuffle,
     WH_LETTERS("n.w->n.w|n.hw->n.hw|n.dhw->n.dhw"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_TORCH_ALL, .arguments = aten_channel_shuffle_arguments},
    {"torch.aten.flip", .kernel = eval_flip, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_axes_arguments},
    {"torch.aten.fliplr", .kernel = eval_flip_columns, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.flipud", .kernel = eval_flip_rows, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.movedim.int", .kernel = eval_move_axis, .shape_rule = move_axis,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_movedim_int_arguments},
    {"torch.aten.numpy_T", .kernel = eval_reverse_axes, .shape_rule = reverse_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.permute", .kernel = eval_permute, .shape_rule = permute,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_permute_arguments},
    {"torch.aten.permute_copy", .kernel = eval_permute, .shape_rule = permute,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_permute_arguments},
    {"torch.aten.pixel_shuffle", .kernel = eval_depth_to_space, .shape_rule = wh_rule_in_proportion,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_pixel_shuffle_arguments},
    {"torch.aten.pixel_unshuffle", .kernel = eval_space_to_depth,
     .shape_rule = wh_rule_in_proportion, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_TORCH_ALL,
     .arguments = aten_pixel_shuffle_arguments},
    {"torch.aten.roll", .kernel = eval_roll, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_roll_arguments},
    {"torch.aten.rot90", .kernel = eval_rot90, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_rot90_arguments},
    {"torch.aten.t", .kernel = eval_reverse_axes, WH_LETTERS("mn->nm"), .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.t_copy", .kernel = eval_reverse_axes, WH_LETTERS("mn->nm"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = wh_unary_arguments},
    {"torch.aten.transpose.int", .kernel = eval_swap_axes, .shape_rule = swap_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_movedim_int_arguments},
    {"torch.aten.transpose_copy.int", .kernel = eval_swap_axes, .shape_rule = swap_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_movedim_int_arguments},
    {"tosa.reverse", .kernel = eval_flip, .shape_rule = wh_rule_same_axes,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_reverse_arguments},
    {"tosa.transpose", .kernel = eval_permute, .shape_rule = permute, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS,
     .arguments = tosa_transpose_arguments},
    {0},
};
// clang-format on
