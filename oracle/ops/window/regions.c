// oracle/ops/window/regions.c: pools the regions of interest of an image.
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/window/interpolate.h"
#include "oracle/shapes/site.h"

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
  wh_tensor_t *start = wh_item_at(call, box, 0, 1 - (int64_t)axis);
  wh_tensor_t *length = wh_sub(call, wh_item_at(call, box, 0, 3 - (int64_t)axis), start);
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

  wh_tensor_t *is_near = wh_truth(call, true);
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
  wh_window_footprint_t footprint = wh_footprint_point(call);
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
  wh_tensor_t *x = wh_float_operand(call, 0);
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
    wh_tensor_t *part = pool(call, regions, wh_item_at(call, x, 0, images.items[i]),
                             wh_item_at(call, regions->boxes, 0, i));
    wh_scope_close(call, scope, WH_TENSORS(part));
    WH_PUSH(call->arena, parts, part);
  }
  wh_give(call, wh_join_samples(call, parts, x,
                                wh_with_last_axes(call, WH_SHAPE(count, x->shape.dims[1], 0, 0),
                                                  regions->bins)));
}

static void onnx_roi_align(wh_call_t *call) {
  const char *modes =
      wh_onnx_opset(call) < 16 ? "output_half_pixel|half_pixel" : "half_pixel|output_half_pixel";
  bool is_other = wh_choice_from(call, "coordinate_transformation_mode", modes);
  regions_t regions = {
      .boxes = wh_float_operand(call, 1),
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
  wh_tensor_t *rows = wh_float_operand(call, 1);
  WH_REQUIRE(call, rows->shape.rank == 2 && rows->shape.dims[1] == 5,
             "needs five numbers for each region");
  return (regions_t){wh_slice(call, rows, 1, 1, 4, 1), wh_item_at(call, rows, 1, 0),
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

// clang-format off
const wh_op_row_t wh_region_ops[] = {
    {"onnx.MaxRoiPool", .kernel = onnx_max_roi_pool, .error_model = WH_COMPOSITE,
     WH_LETTERS(".chw,r.->rc.."), .retyping = WH_TYPES_FLOATS},
    {"onnx.RoiAlign", .kernel = onnx_roi_align, .error_model = WH_COMPOSITE,
     WH_LETTERS(".chw,r.,r->rc.."), .retyping = WH_TYPES_FLOATS},
    {"torch.torchvision.roi_align", .kernel = torchvision_roi_align, .error_model = WH_COMPOSITE,
     WH_LETTERS(".chw,r.->rc.."), .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
