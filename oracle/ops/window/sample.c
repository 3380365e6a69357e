// oracle/ops/window/sample.c: ops that read an image at points that another tensor gives.
#include "oracle/ops/window/convolve.h"
#include "oracle/ops/window/interpolate.h"
#include "oracle/ops/window/rules.h"

static wh_tensor_t *item_of(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t index) {
  return wh_squeeze(call, wh_slice(call, x, axis, index, 1, 1), WH_AXIS(axis));
}

// The elements of `parts`, one after another.
static wh_tensor_t *joined(wh_call_t *call, wh_tensors_t parts, const wh_tensor_t *like,
                           wh_shape_t shape) {
  return parts.count ? wh_reshape(call, wh_concat(call, parts, 0), shape)
                     : wh_tensor_new(call, like->element, shape);
}

static wh_tensor_t *float_operand(wh_call_t *call, size_t position) {
  wh_tensor_t *x = wh_operand(call, position);
  WH_REQUIRE(call, x->element->kind == WH_REAL, "needs floats in operand %zu", position);
  return wh_widen(call, x);
}

// Grids, which run from -1 to 1 and list the last axis first.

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
  wh_tensor_t *grid = wh_channels_first(call, float_operand(call, 1));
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
          item_of(call, item_of(call, grid, 0, image), 0, (int64_t)(sizes.rank - 1 - i));
      WH_PUSH(call->arena, points, grid_coordinates(call, along, sizes.dims[i], aligns_corners));
    }
    wh_tensor_t *terms = wh_interpolation_terms(call, &sampler, item_of(call, x, 0, image), points);
    WH_PUSH(call->arena, images, wh_sum(call, terms, WH_AXIS(1)));
  }
  shape.dims[1] = x->shape.dims[1];
  wh_give(call, joined(call, images, x, shape));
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
  wh_tensor_t *theta = float_operand(call, 0);
  wh_shape_t image = wh_shape_of_ints(call, wh_ints_from(call, "#1"));
  wh_shape_t sizes = wh_spatial_axes(call, image);
  int64_t rank = (int64_t)sizes.rank;
  WH_REQUIRE(call, wh_shape_equal(theta->shape, WH_SHAPE(image.dims[0], rank, rank + 1)),
             "has matrices that do not fit its size");
  wh_tensor_t *grid =
      identity_grid(call, theta->element, sizes, wh_int_from(call, "align_corners|#2", 0));
  wh_shape_t shape = wh_shape_without(image, WH_AXIS(1));
  wh_shape_append(call, &shape, rank);
  wh_give(call, wh_reshape(call, wh_contract(call, grid, "pj", theta, "nij", "npi"), shape));
}

// Regions of interest.

typedef struct {
  wh_tensor_t *boxes;   // [regions, 4]: x and y of one corner, and then of the other.
  wh_tensor_t *images;  // The one that each lies in.
  double scale;
  wh_shape_t bins;
  int64_t samples;  // Along each axis of a bin. Zero gives one for each element.
  bool is_aligned;
  bool takes_max;
} regions_t;

// [samples, bins]: the coordinates along `axis`, which is 0 for y.
static wh_tensor_t *bin_samples(wh_call_t *call, const regions_t *regions, wh_tensor_t *box,
                                size_t axis) {
  box = wh_mul(call, box, wh_number(call, box, regions->scale));
  box = wh_sub(call, box, wh_number(call, box, regions->is_aligned ? 0.5 : 0));
  wh_tensor_t *start = item_of(call, box, 0, 1 - (int64_t)axis);
  wh_tensor_t *length = wh_sub(call, item_of(call, box, 0, 3 - (int64_t)axis), start);
  if (!regions->is_aligned) length = wh_max(call, length, wh_number(call, box, 1));
  int64_t bins = regions->bins.dims[axis];
  wh_tensor_t *bin = wh_div(call, length, wh_number(call, box, (double)bins));
  int64_t samples = regions->samples;
  if (samples <= 0) samples = wh_int_of(call, wh_cast(call, wh_unary(call, ceil, bin), WH_I32));

  wh_tensor_t *sample = wh_promote(call, wh_iota(call, 2, 0, WH_MAX(0, samples)), box->element);
  wh_tensor_t *within = wh_mul(call, wh_add(call, sample, wh_number(call, box, 0.5)), bin);
  within = wh_div(call, within, wh_number(call, box, (double)samples));
  wh_tensor_t *before =
      wh_mul(call, wh_promote(call, wh_iota(call, 2, 1, bins), box->element), bin);
  return wh_add(call, wh_add(call, start, before), within);
}

// A sample that is more than one element outside the image is zero.
static wh_tensor_t *align_region(wh_call_t *call, const regions_t *regions, wh_tensor_t *image,
                                 wh_tensor_t *box) {
  wh_tensor_t *along[] = {
      wh_unsqueeze(call, bin_samples(call, regions, box, 0), WH_AXIS(1) | WH_AXIS(3)),
      wh_unsqueeze(call, bin_samples(call, regions, box, 1), WH_AXIS(0) | WH_AXIS(2))};
  wh_shape_t shape = wh_broadcast_shapes(call, along[0]->shape, along[1]->shape);
  int64_t samples = wh_shape_count_along(shape, WH_AXES(0, 2));
  int64_t bins = wh_shape_count(regions->bins);
  if (!samples) return wh_tensor_new(call, image->element, WH_SHAPE(image->shape.dims[0], 1, bins));

  wh_tensor_t *is_near = wh_promote(call, wh_integer(call, 1), WH_BOOL);
  for (size_t i = 0; i < 2; i++) {
    wh_tensor_t *at = wh_planes(call, wh_broadcast(call, along[i], shape), 4);
    double size = (double)image->shape.dims[i + 1];
    is_near = wh_and(call, is_near, wh_at_most(call, wh_number(call, at, -1), at));
    is_near = wh_and(call, is_near, wh_at_most(call, at, wh_number(call, at, size)));
    along[i] =
        wh_min(call, wh_max(call, at, wh_number(call, at, 0)), wh_number(call, at, size - 1));
  }
  wh_sampler_t sampler = {WH_LINEAR, WH_OUTSIDE_ZERO, .omits_spare_tap = regions->takes_max};
  wh_tensor_t *terms = wh_interpolation_terms(call, &sampler, image, (wh_tensors_t){along, 2});
  terms = wh_select(call, is_near, terms, wh_number(call, terms, 0));
  terms =
      wh_reshape(call, terms, WH_SHAPE(image->shape.dims[0], terms->shape.dims[1] * samples, bins));
  // ONNX takes the greatest weighted corner, and not the greatest sample.
  if (regions->takes_max) return wh_fold(call, &wh_fn_max, terms, WH_AXIS(1), NULL);
  return wh_div(call, wh_sum(call, terms, WH_AXIS(1)), wh_number(call, terms, (double)samples));
}

// The bins run between whole elements, which implementations find in f32.
static wh_tensor_t *bin_indices(wh_call_t *call, const regions_t *regions, const wh_tensor_t *box,
                                size_t axis) {
  double start = round(wh_real_round(&wh_f32, box->reals[1 - axis] * regions->scale));
  double end = round(wh_real_round(&wh_f32, box->reals[3 - axis] * regions->scale));
  WH_REQUIRE(call, fabs(start) + fabs(end) < INT32_MAX, "has a region that is too far away");
  int64_t bins = regions->bins.dims[axis];
  double bin = wh_real_round(&wh_f32, fmax(1, end - start + 1) / (double)bins);
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, WH_SHAPE((int64_t)bin + 3, bins));
  for (int64_t i = 0; i < indices->count; i++) {
    int64_t tap = i / bins;
    double at = floor(wh_real_round(&wh_f32, (double)(i % bins) * bin)) + (double)tap;
    bool is_inside = at < wh_real_round(&wh_f32, (double)(i % bins + 1) * bin);
    indices->ints[i] = is_inside ? (int64_t)(start + at) : -1;
  }
  return indices;
}

// An empty bin is zero.
static wh_tensor_t *pool_region(wh_call_t *call, const regions_t *regions, wh_tensor_t *image,
                                wh_tensor_t *box) {
  wh_footprint_t footprint = wh_footprint_point(call);
  for (size_t i = 0; i < 2; i++)
    wh_footprint_extend(call, &footprint, image->shape.dims[i + 1],
                        bin_indices(call, regions, wh_decisive(call, box), i));
  wh_tensor_t *windows = wh_windows(call, image, &footprint, wh_number(call, image, -INFINITY));
  wh_tensor_t *has_elements =
      wh_fold(call, &wh_fn_or, wh_is_inside(call, footprint.positions), WH_AXIS(0), NULL);
  return wh_select(call, has_elements, wh_fold(call, &wh_fn_max, windows, WH_AXIS(1), NULL),
                   wh_number(call, image, 0));
}

static void give_regions(wh_call_t *call, const regions_t *regions,
                         wh_tensor_t *(*pool)(wh_call_t *, const regions_t *, wh_tensor_t *,
                                              wh_tensor_t *)) {
  wh_tensor_t *x = float_operand(call, 0);
  wh_ints_t images = wh_ints_of(call, wh_cast(call, regions->images, WH_I64));
  int64_t count = (int64_t)images.count;
  WH_REQUIRE(call, x->shape.rank == 4 && wh_shape_equal(regions->boxes->shape, WH_SHAPE(count, 4)),
             "needs a batch of images, and four coordinates for each region");
  WH_REQUIRE(
      call,
      regions->bins.dims[0] > 0 && regions->bins.dims[1] > 0 && wh_shape_count(regions->bins) > 0,
      "has no bins");
  wh_tensors_t parts = {0};
  for (int64_t i = 0; i < count; i++) {
    if (images.items[i] < 0 || images.items[i] >= x->shape.dims[0])
      wh_trap(call, "has a region in an image that is not in the batch");
    size_t scope = wh_scope_open(call);
    wh_tensor_t *part = pool(call, regions, item_of(call, x, 0, images.items[i]),
                             item_of(call, regions->boxes, 0, i));
    wh_scope_close(call, scope, WH_TENSORS(part));
    WH_PUSH(call->arena, parts, part);
  }
  wh_give(call,
          joined(call, parts, x,
                 wh_with_last_axes(call, WH_SHAPE(count, x->shape.dims[1], 0, 0), regions->bins)));
}

static void onnx_roi_align(wh_call_t *call) {
  const char *modes =
      wh_onnx_opset(call) < 16 ? "output_half_pixel|half_pixel" : "half_pixel|output_half_pixel";
  bool is_other = wh_choice_from(call, "coordinate_transformation_mode", modes);
  regions_t regions = {
      .boxes = float_operand(call, 1),
      .images = wh_operand(call, 2),
      .scale = wh_real_from(call, "spatial_scale", 1),
      .bins = WH_SHAPE(wh_int_from(call, "output_height", 1), wh_int_from(call, "output_width", 1)),
      .samples = wh_int_from(call, "sampling_ratio", 0),
      .is_aligned = is_other == (wh_onnx_opset(call) < 16),
      .takes_max = wh_choice_from(call, "mode", "avg|max")};
  give_regions(call, &regions, align_region);
}

// Operand 1 has each region's image, and then its box.
static regions_t numbered_regions(wh_call_t *call, const char *scale) {
  wh_tensor_t *rows = float_operand(call, 1);
  WH_REQUIRE(call, rows->shape.rank == 2 && rows->shape.dims[1] == 5,
             "needs five numbers for each region");
  return (regions_t){wh_slice(call, rows, 1, 1, 4, 1), item_of(call, rows, 1, 0),
                     wh_real_from(call, scale, 1)};
}

static void torchvision_roi_align(wh_call_t *call) {
  regions_t regions = numbered_regions(call, "#2");
  regions.scale = wh_real_round(regions.boxes->element, regions.scale);
  regions.bins = WH_SHAPE(wh_int_from(call, "#3", 1), wh_int_from(call, "#4", 1));
  regions.samples = wh_int_from(call, "#5", 0);
  regions.is_aligned = wh_int_from(call, "#6", 0);
  give_regions(call, &regions, align_region);
}

static void onnx_max_roi_pool(wh_call_t *call) {
  regions_t regions = numbered_regions(call, "spatial_scale");
  regions.bins = wh_window_shape(call, "pooled_shape", 2);
  give_regions(call, &regions, pool_region);
}

// Deformable convolutions, which move each tap by an offset and scale it by a mask.

// [taps, places]: where the taps lie along `axis` before they are moved.
static wh_tensor_t *resting_taps(wh_call_t *call, const wh_window_t *window, size_t axis) {
  wh_shape_t shape = {0};
  for (size_t i = 0; i < window->rank; i++) wh_shape_append(call, &shape, window->axes[i].taps);
  for (size_t i = 0; i < window->rank; i++)
    wh_shape_append(call, &shape, wh_slide_places(&window->axes[i]));
  const wh_slide_t *slide = &window->axes[axis];
  wh_tensor_t *tap = wh_iota(call, shape.rank, axis, slide->taps);
  wh_tensor_t *place = wh_iota(call, shape.rank, window->rank + axis, wh_slide_places(slide));
  wh_tensor_t *at = wh_add(call, wh_mul(call, tap, wh_integer(call, slide->dilation)),
                           wh_mul(call, place, wh_integer(call, slide->stride)));
  at = wh_sub(call, at, wh_integer(call, slide->low));
  return wh_planes(call, wh_broadcast(call, at, shape), window->rank);
}

// Each of `groups` shares of the channels has offsets of its own. `mask` may be NULL.
static void deform(wh_call_t *call, wh_convolution_t convolution, wh_tensor_t *mask,
                   int64_t groups) {
  const wh_window_t *window = &convolution.window;
  const int64_t *input = convolution.input->shape.dims;
  WH_REQUIRE(call, window->rank && groups > 0 && input[1] % groups == 0,
             "cannot split its channels into its offset groups");
  wh_shape_t shape = wh_convolution_shape(call, &convolution);
  int64_t taps = wh_shape_count(wh_spatial_axes(call, convolution.filter->shape));
  int64_t places = wh_shape_count(wh_spatial_axes(call, shape));
  wh_tensor_t *offsets =
      wh_reshape(call, float_operand(call, 2),
                 WH_SHAPE(input[0], groups, taps, (int64_t)window->rank, places));
  if (mask) mask = wh_reshape(call, mask, WH_SHAPE(input[0], groups, 1, taps * places));

  wh_sampler_t sampler = {WH_LINEAR, WH_OUTSIDE_ZERO};
  int64_t channels = input[1] / groups;
  wh_tensors_t parts = {0};
  for (int64_t i = 0; offsets->count && i < input[0] * groups; i++) {
    wh_tensor_t *moves = item_of(call, item_of(call, offsets, 0, i / groups), 0, i % groups);
    wh_tensors_t points = {0};
    for (size_t axis = 0; axis < window->rank; axis++) {
      wh_tensor_t *at = wh_promote(call, resting_taps(call, window, axis), moves->element);
      WH_PUSH(call->arena, points, wh_add(call, at, item_of(call, moves, 1, (int64_t)axis)));
    }
    wh_tensor_t *image = item_of(call, convolution.input, 0, i / groups);
    image = wh_slice(call, image, 0, i % groups * channels, channels, 1);
    wh_tensor_t *part =
        wh_sum(call, wh_interpolation_terms(call, &sampler, image, points), WH_AXIS(1));
    if (mask)
      part = wh_mul(call, part, item_of(call, item_of(call, mask, 0, i / groups), 0, i % groups));
    WH_PUSH(call->arena, parts, part);
  }
  wh_shape_t planes = WH_SHAPE(wh_shape_count(WH_SHAPE(input[0], input[1])), taps, places);
  wh_tensor_t *windows = joined(call, parts, convolution.input, planes);
  wh_give(call, wh_reshape(call, wh_convolve_windows(call, &convolution, windows), shape));
}

static void onnx_deform_conv(wh_call_t *call) {
  wh_convolution_t convolution =
      wh_convolution_of_onnx(call, float_operand(call, 0), float_operand(call, 1));
  convolution.bias = wh_operand_optional(call, 3);
  deform(call, convolution, wh_operand_optional(call, 4), wh_int_from(call, "offset_group", 1));
}

static void torchvision_deform_conv(wh_call_t *call) {
  static const char *const places[2][3] = {{"#5", "#7", "#9"}, {"#6", "#8", "#10"}};
  wh_convolution_t convolution =
      wh_convolution_from(call, float_operand(call, 0), float_operand(call, 1), NULL, NULL);
  WH_REQUIRE(call, convolution.window.rank == 2, "needs an input of rank 4");
  for (size_t i = 0; i < 2; i++) {
    wh_slide_t *slide = &convolution.window.axes[i];
    slide->stride = wh_window_ints(call, places[i][0], 1, 1, 1).items[0];
    slide->low = slide->high = wh_window_ints(call, places[i][1], 1, 0, 0).items[0];
    slide->dilation = wh_window_ints(call, places[i][2], 1, 1, 1).items[0];
  }
  convolution.bias = wh_operand_optional(call, 4);
  convolution.groups = wh_int_from(call, "#11", 1);
  deform(call, convolution, wh_int_from(call, "#13", 0) ? wh_operand(call, 3) : NULL,
         wh_int_from(call, "#12", 1));
}

// clang-format off
#define GRID "nchw,nyx.->ncyx|ncdhw,nzyx.->nczyx"
#define ROW(name, letters, kernel) {name, wh_rule_letters, WH_TYPES_FLOATS, letters, kernel, WH_COMPOSITE}

const wh_op_row_t wh_sample_ops[] = {
    {"onnx.AffineGrid", wh_rule_affine_grid, WH_TYPES_FLOATS, NULL, affine_grid, WH_COMPOSITE},
    ROW("onnx.DeformConv", "n...,....,n...,?.,?n...->n...", onnx_deform_conv),
    ROW("onnx.GridSample", GRID, onnx_grid_sample),
    ROW("onnx.MaxRoiPool", ".chw,r.->rc..", onnx_max_roi_pool),
    ROW("onnx.RoiAlign", ".chw,r.,r->rc..", onnx_roi_align),
    {"torch.aten.affine_grid_generator", wh_rule_affine_grid, WH_TYPES_FLOATS, NULL, affine_grid, WH_COMPOSITE},
    ROW("torch.aten.grid_sampler", GRID, aten_grid_sampler),
    ROW("torch.aten.grid_sampler_2d", GRID, aten_grid_sampler),
    ROW("torch.aten.grid_sampler_3d", GRID, aten_grid_sampler),
    ROW("torch.torchvision.deform_conv2d", "n...,....,n...,n...->n...", torchvision_deform_conv),
    ROW("torch.torchvision.roi_align", ".chw,r.->rc..", torchvision_roi_align),
    {0},
};
// clang-format on
