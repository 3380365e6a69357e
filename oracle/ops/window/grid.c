// oracle/ops/window/grid.c: makes grids of points, and reads an image at them.
//
// A grid runs from -1 to 1, and lists the last axis first.
#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/window/interpolate.h"
#include "oracle/ops/window/rules.h"

static wh_tensor_t *grid_coordinates(wh_call_t *call, wh_tensor_t *grid, int64_t size,
                                     bool aligns_corners) {
  wh_tensor_t *coordinates = wh_tensor_blank(call, grid->element, grid->shape);
  double radius = (double)(size - aligns_corners) / 2;
  for (int64_t i = 0; i < grid->count; i++) {
    double x = grid->reals[i];
    coordinates->reals[i] = x * radius + (double)(size - 1) / 2;
    wh_doubt_t doubt = wh_doubt_at(grid, i);
    if (doubt > 0) doubt *= radius + 0.5;
    // With so few bits, every form of the formula is exact.
    bool is_exact = fmod(x * 256, 1) == 0 && (fabs(x) + 1) * radius < 8192;
    if (!is_exact && isfinite(x))
      doubt = wh_doubt_join(
          doubt, 4 * wh_tracked_ulp(call, grid->element, (fabs(x) + 1) * (radius + 0.5)));
    wh_doubt_add(call, coordinates, i, doubt);
  }
  return wh_settle(call, coordinates);
}

// `padding` is 0 for zeros, 1 for the border and 2 for a reflection.
static void grid_sample(wh_call_t *call, wh_interpolation_t interpolation, size_t padding,
                        bool aligns_corners) {
  const wh_outside_t outsides[] = {
      WH_OUTSIDE_ZERO, WH_OUTSIDE_REPEAT,
      aligns_corners ? WH_OUTSIDE_MIRROR_AT_CENTRE : WH_OUTSIDE_MIRROR_AT_EDGE};
  wh_sampler_t sampler = {interpolation, outsides[padding], -0.75};
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *grid = wh_channels_first(call, wh_float_operand(call, 1));
  wh_shape_t sizes = wh_spatial_axes(call, x->shape);
  wh_shape_t shape = grid->shape;
  WH_REQUIRE(
      call, sizes.rank && shape.dims[0] == x->shape.dims[0] && shape.dims[1] == (int64_t)sizes.rank,
      "has a grid that does not fit its input");
  wh_tensors_t images = {0};
  for (int64_t image = 0; image < shape.dims[0]; image++) {
    wh_tensors_t points = {0};
    for (size_t i = 0; i < sizes.rank; i++) {
      wh_tensor_t *along =
          wh_item_at(call, wh_item_at(call, grid, 0, image), 0, (int64_t)(sizes.rank - 1 - i));
      WH_PUSH(call->arena, points, grid_coordinates(call, along, sizes.dims[i], aligns_corners));
    }
    wh_tensor_t *terms =
        wh_interpolation_terms(call, &sampler, wh_item_at(call, x, 0, image), points);
    WH_PUSH(call->arena, images, wh_sum(call, terms, WH_AXIS(1)));
  }
  shape.dims[1] = x->shape.dims[1];
  wh_give(call, wh_join_samples(call, images, x, shape));
}

static const wh_interpolation_t grid_modes[] = {WH_LINEAR, WH_NEAREST_HALF_EVEN, WH_CUBIC,
                                                WH_LINEAR, WH_CUBIC};

static void onnx_grid_sample(wh_call_t *call) {
  size_t mode = wh_choice_from(call, "mode", "linear|nearest|cubic|bilinear|bicubic");
  size_t padding = wh_choice_from(call, "padding_mode", "zeros|border|reflection");
  grid_sample(call, grid_modes[mode], padding, wh_int_from(call, "align_corners", 0));
}

static void aten_grid_sampler(wh_call_t *call) {
  size_t mode = (size_t)wh_int_from(call, "#2", 0);
  size_t padding = (size_t)wh_int_from(call, "#3", 0);
  WH_REQUIRE(call, mode <= 2 && padding <= 2, "has a mode that is not 0, 1 or 2");
  grid_sample(call, grid_modes[mode], padding, wh_int_from(call, "#4", 0));
}

// [points, rank + 1]: the grid that changes nothing, with a one after each point.
static wh_tensor_t *identity_grid(wh_call_t *call, const wh_element_t *element, wh_shape_t sizes,
                                  bool aligns_corners) {
  int64_t count = wh_shape_count(sizes);
  WH_REQUIRE(call, count >= 0, "has too many points");
  wh_tensor_t *grid = wh_tensor_blank(call, element, WH_SHAPE(count, (int64_t)sizes.rank + 1));
  int64_t index[WH_MAX_RANK] = {0};
  for (double *next = grid->reals; next < grid->reals + grid->count; wh_shape_next(&sizes, index)) {
    for (size_t i = sizes.rank; i--;) {
      int64_t size = sizes.dims[i];
      *next++ = size > 1 ? (double)(2 * index[i] + 1 - size) / (double)(size - aligns_corners) : 0;
    }
    *next++ = 1;
  }
  return wh_allow(call, grid, 4, wh_number(call, grid, 1));
}

static void affine_grid(wh_call_t *call) {
  wh_tensor_t *theta = wh_float_operand(call, 0);
  wh_shape_t image = wh_shape_from(call, "#1");
  wh_shape_t sizes = wh_spatial_axes(call, image);
  int64_t rank = (int64_t)sizes.rank;
  WH_REQUIRE(call, rank == 2 || rank == 3, "makes grids only of two or three dimensions");
  WH_REQUIRE(call, wh_shape_equal(theta->shape, WH_SHAPE(image.dims[0], rank, rank + 1)),
             "has matrices that do not fit its size");
  wh_tensor_t *grid =
      identity_grid(call, theta->element, sizes, wh_int_from(call, "align_corners|#2", 0));
  wh_shape_t shape = wh_shape_without(image, WH_AXIS(1));
  wh_shape_append(call, &shape, rank);
  wh_give(call, wh_reshape(call, wh_contract(call, grid, "pj", theta, "nij", "npi"), shape));
}

// clang-format off
#define GRID "nchw,nyx.->ncyx|ncdhw,nzyx.->nczyx"

static const wh_op_argument_t onnx_affine_grid_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS},
    {"align_corners", WH_ROLE_OPTION, WH_KIND_BOOL, .is_optional = true}, {0}};

const wh_op_row_t wh_grid_ops[] = {
    {"onnx.AffineGrid", .kernel = affine_grid, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_affine_grid, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_FLOATS,
     .arguments = onnx_affine_grid_arguments},
    {"onnx.GridSample", .kernel = onnx_grid_sample, .error_model = WH_COMPOSITE, WH_LETTERS(GRID),
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.affine_grid_generator", .kernel = affine_grid, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_affine_grid, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.grid_sampler", .kernel = aten_grid_sampler, .error_model = WH_COMPOSITE,
     WH_LETTERS(GRID), .retyping = WH_TYPES_FLOATS},
    {"torch.aten.grid_sampler_2d", .kernel = aten_grid_sampler, .error_model = WH_COMPOSITE,
     WH_LETTERS(GRID), .retyping = WH_TYPES_FLOATS},
    {"torch.aten.grid_sampler_3d", .kernel = aten_grid_sampler, .error_model = WH_COMPOSITE,
     WH_LETTERS(GRID), .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
