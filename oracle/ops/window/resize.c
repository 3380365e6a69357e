// oracle/ops/window/resize.c: ONNX's and PyTorch's resizes, which go one axis at a time.
#include <string.h>

#include "oracle/ops/common/allowances.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/window/interpolate.h"
#include "oracle/ops/window/rules.h"

// Element `i` of the result comes from the coordinate (i + before) * from / to + after.
typedef struct {
  double from;
  double to;
  double before;
  double after;
} mapping_t;

static const mapping_t identity = {1, 1};

// For `to` elements of the result to each `from` of the input.
static mapping_t half_pixel(double from, double to) {
  return (mapping_t){from, to, 0.5, -0.5};
}

static mapping_t align_corners(double input, double output) {
  return output > 1 ? (mapping_t){input - 1, output - 1} : (mapping_t){0, 1};
}

static double coordinate_of(mapping_t mapping, int64_t i) {
  double x = ((double)i + mapping.before) * mapping.from / mapping.to + mapping.after;
  // So that float64's own rounding breaks no tie.
  double half = round(2 * x) / 2;
  return fabs(x - half) < 1e-9 ? half : x;
}

// Implementations work in f32, and either multiply by a scale or divide by one.
static double f32_coordinate_of(mapping_t mapping, int64_t i, bool divides) {
  double start = wh_real_round(&wh_f32, (double)i + mapping.before);
  double scaled = divides ? start / wh_real_round(&wh_f32, mapping.to / mapping.from)
                          : start * wh_real_round(&wh_f32, mapping.from / mapping.to);
  return wh_real_round(&wh_f32, wh_real_round(&wh_f32, scaled) + mapping.after);
}

// `rival` is another reading of the specification, and the doubts allow for it.
static wh_tensor_t *coordinates_of(wh_call_t *call, mapping_t mapping, mapping_t rival,
                                   int64_t count) {
  wh_tensor_t *coordinates = wh_tensor_blank(call, &wh_f32, WH_SHAPE(count));
  for (int64_t i = 0; i < count; i++) {
    double x = coordinates->reals[i] = coordinate_of(mapping, i);
    wh_doubt_t doubt = fabs(coordinate_of(rival, i) - x);
    if (f32_coordinate_of(mapping, i, false) != x || f32_coordinate_of(mapping, i, true) != x)
      doubt += 4 * wh_tracked_ulp(call, &wh_f32, fabs(x) + fabs(mapping.after));
    wh_doubt_add(call, coordinates, i, doubt);
  }
  return coordinates;
}

static wh_tensor_t *resize_axis(wh_call_t *call, const wh_sampler_t *sampler, wh_tensor_t *x,
                                size_t axis, wh_tensor_t *coordinates) {
  int64_t size = x->shape.dims[axis];
  WH_REQUIRE(call, size || !coordinates->count, "resizes an empty axis");
  bool is_unchanged = coordinates->count == size && !coordinates->doubts;
  for (int64_t i = 0; is_unchanged && i < size; i++)
    is_unchanged = coordinates->reals[i] == (double)i;
  if (is_unchanged) return x;
  return wh_interpolate_axis(call, x, axis, wh_taps_at(call, sampler, coordinates, size));
}

static int64_t whole_size(wh_call_t *call, double size) {
  WH_REQUIRE(call, size >= 0 && size <= INT32_MAX, "resizes an axis to %g elements", size);
  return (int64_t)size;
}

// ONNX

typedef struct {
  size_t axis;
  int64_t output;
  double from;  // The scale is `to` / `from`.
  double to;
  double start;  // Of the region of interest.
  double end;
} onnx_axis_t;

typedef WH_LIST(onnx_axis_t) onnx_axes_t;

#define TRANSFORMATIONS                                                          \
  "half_pixel|half_pixel_symmetric|pytorch_half_pixel|align_corners|asymmetric|" \
  "tf_half_pixel_for_nn|tf_crop_and_resize"
enum { HALF_PIXEL, SYMMETRIC, PYTORCH, ALIGN_CORNERS, ASYMMETRIC, TF_HALF_PIXEL, CROP };

// `length` is that of the result, which a scale may make a fraction.
static mapping_t onnx_mapping(size_t transformation, const onnx_axis_t *axis, double input,
                              double length) {
  mapping_t mapping = half_pixel(axis->from, axis->to);
  double span = (axis->end - axis->start) * (input - 1);
  switch (transformation) {
    case SYMMETRIC:
      mapping.after += (input - (double)axis->output * axis->from / axis->to) / 2;
      return mapping;
    case PYTORCH: return length > 1 ? mapping : (mapping_t){0, 1};
    case ALIGN_CORNERS: return align_corners(input, length);
    case ASYMMETRIC: return (mapping_t){axis->from, axis->to};
    case TF_HALF_PIXEL: return (mapping_t){axis->from, axis->to, 0.5};
    case CROP:
      return length > 1 ? (mapping_t){span, length - 1, 0, axis->start * (input - 1)}
                        : (mapping_t){0, 1, 0, axis->start * (input - 1) + span / 2};
    default: return mapping;
  }
}

// NULL if it is missing or empty.
static wh_tensor_t *numbers_from(wh_call_t *call, const char *place, size_t count) {
  wh_tensor_t *numbers = wh_tensor_from(call, place);
  if (!numbers || !numbers->count) return NULL;
  WH_REQUIRE(call, numbers->count == (int64_t)count, "needs %zu numbers in %s", count, place);
  return wh_decisive(call, numbers);
}

static onnx_axes_t onnx_axes(wh_call_t *call, wh_shape_t input) {
  wh_ints_t named = wh_ints_from(call, "axes");
  onnx_axes_t axes = {0};
  wh_axes_t seen = 0;
  for (size_t i = 0; i < (named.count ? named.count : input.rank); i++) {
    size_t axis = named.count ? wh_axis_of(call, named.items[i], input.rank) : i;
    WH_REQUIRE(call, axis < input.rank && !(seen & WH_AXIS(axis)), "cannot resize axis %zu", axis);
    seen |= WH_AXIS(axis);
    WH_PUSH(call->arena, axes, (onnx_axis_t){.axis = axis, .end = 1});
  }
  return axes;
}

static void scale_axes(wh_call_t *call, onnx_axes_t axes, wh_shape_t input, wh_tensor_t *scales) {
  WH_REQUIRE(call, scales, "has neither scales nor sizes");
  wh_shape_t declared = wh_result_shape(call, 0);
  for (size_t i = 0; i < axes.count; i++) {
    onnx_axis_t *axis = &axes.items[i];
    axis->from = 1;
    axis->to = wh_real_at(scales, (int64_t)i);
    WH_REQUIRE(call, axis->to > 0, "has the scale %g", axis->to);
    // 10 * 0.7 is 7 in f32 and a little less in f64, and exporters work in either.
    double length = (double)input.dims[axis->axis] * axis->to;
    axis->output = whole_size(call, length);
    if (declared.dims[axis->axis] != axis->output)
      axis->output = whole_size(call, wh_real_round(&wh_f32, length));
  }
}

static void size_axes(wh_call_t *call, onnx_axes_t axes, wh_shape_t input, wh_tensor_t *sizes) {
  enum { STRETCH, NOT_LARGER, NOT_SMALLER };
  size_t policy =
      wh_choice_from(call, "keep_aspect_ratio_policy", "stretch|not_larger|not_smaller");
  onnx_axis_t common = {0};
  for (size_t i = 0; i < axes.count; i++) {
    onnx_axis_t *axis = &axes.items[i];
    axis->from = (double)input.dims[axis->axis];
    axis->to = wh_real_at(sizes, (int64_t)i);
    axis->output = whole_size(call, axis->to);
    if (!i || (axis->to * common.from < common.to * axis->from) == (policy == NOT_LARGER))
      common = *axis;
  }
  for (size_t i = 0; policy != STRETCH && i < axes.count; i++) {
    onnx_axis_t *axis = &axes.items[i];
    axis->output = whole_size(call, axis->from * common.to / common.from + 0.5);
    axis->from = common.from;
    axis->to = common.to;
  }
}

static wh_sampler_t onnx_sampler(wh_call_t *call) {
  size_t rounding =
      wh_choice_from(call, "nearest_mode", "round_prefer_floor|round_prefer_ceil|floor|ceil");
  const wh_interpolation_t modes[] = {(wh_interpolation_t)(WH_NEAREST_HALF_DOWN + rounding),
                                      WH_LINEAR, WH_LINEAR, WH_CUBIC};
  wh_sampler_t sampler = {modes[wh_choice_from(call, "mode", "nearest|linear|bilinear|cubic")],
                          WH_OUTSIDE_REPEAT, wh_real_from(call, "cubic_coeff_a", -0.75)};
  if (wh_int_from(call, "exclude_outside", 0) && sampler.interpolation <= WH_CUBIC)
    sampler.outside = WH_OUTSIDE_NOTHING;
  return sampler;
}

// `y`, but the extrapolation value where the coordinates along `axis` are outside `size`.
static wh_tensor_t *extrapolate(wh_call_t *call, wh_tensor_t *y, size_t axis,
                                wh_tensor_t *coordinates, int64_t size) {
  coordinates = wh_unsqueeze(call, coordinates, WH_AXES(1, y->shape.rank - axis));
  wh_tensor_t *is_inside =
      wh_and(call, wh_at_most(call, wh_number(call, coordinates, 0), coordinates),
             wh_at_most(call, coordinates, wh_number(call, coordinates, (double)size - 1)));
  wh_tensor_t *value = wh_number(call, coordinates, wh_real_from(call, "extrapolation_value", 0));
  return wh_select(call, is_inside, y, wh_cast(call, value, y->element));
}

static wh_tensor_t *onnx_resize_axis(wh_call_t *call, wh_sampler_t sampler, size_t transformation,
                                     wh_tensor_t *x, const onnx_axis_t *axis) {
  int64_t size = x->shape.dims[axis->axis];
  // The specification's examples take the result's length before it is rounded down, and ONNX
  // Runtime takes it after.
  double input = (double)size;
  wh_tensor_t *coordinates =
      coordinates_of(call, onnx_mapping(transformation, axis, input, input * axis->to / axis->from),
                     onnx_mapping(transformation, axis, input, (double)axis->output), axis->output);
  if (wh_int_from(call, "antialias", 0) && axis->output) sampler.stretch = axis->from / axis->to;
  wh_tensor_t *y = resize_axis(call, &sampler, x, axis->axis, coordinates);
  return transformation == CROP ? extrapolate(call, y, axis->axis, coordinates, size) : y;
}

// And Resize before opset 11.
static void onnx_upsample(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  onnx_axes_t axes = onnx_axes(call, x->shape);
  scale_axes(call, axes, x->shape, numbers_from(call, "#1|scales", axes.count));
  wh_sampler_t sampler = onnx_sampler(call);
  if (sampler.interpolation > WH_CUBIC) sampler.interpolation = WH_NEAREST_FLOOR;
  for (size_t i = 0; i < axes.count; i++) {
    if (sampler.interpolation > WH_CUBIC && axes.items[i].to < 1)
      wh_unsupported(call, "shrinking to the nearest element before opset 11");
    x = onnx_resize_axis(call, sampler, ASYMMETRIC, x, &axes.items[i]);
  }
  wh_give(call, x);
}

static void onnx_resize(wh_call_t *call) {
  if (wh_onnx_opset(call) < 11) {
    onnx_upsample(call);
    return;
  }
  wh_tensor_t *x = wh_operand(call, 0);
  onnx_axes_t axes = onnx_axes(call, x->shape);
  wh_tensor_t *sizes = numbers_from(call, "#3", axes.count);
  if (sizes)
    size_axes(call, axes, x->shape, sizes);
  else
    scale_axes(call, axes, x->shape, numbers_from(call, "#2", axes.count));
  size_t transformation = wh_choice_from(call, "coordinate_transformation_mode", TRANSFORMATIONS);
  wh_tensor_t *region = transformation == CROP ? numbers_from(call, "#1", 2 * axes.count) : NULL;
  wh_sampler_t sampler = onnx_sampler(call);
  wh_ignore(call, "keep_aspect_ratio_policy|extrapolation_value|antialias");
  for (size_t i = 0; i < axes.count; i++) {
    if (region) {
      axes.items[i].start = wh_real_at(region, (int64_t)i);
      axes.items[i].end = wh_real_at(region, (int64_t)(axes.count + i));
    }
    x = onnx_resize_axis(call, sampler, transformation, x, &axes.items[i]);
  }
  wh_give(call, x);
}

// PyTorch

typedef struct wh_aten_resize {
  wh_sampler_t sampler;
  bool is_centred;  // Of the nearest modes, only the "exact" one is.
  bool is_antialiased;
  bool aligns_corners;
  wh_shape_t output;
  double scales[WH_MAX_RANK];  // Zero where the sizes give it.
} aten_resize_t;

static const aten_resize_t nearest = {{WH_NEAREST_FLOOR, WH_OUTSIDE_REPEAT}};
static const aten_resize_t nearest_exact = {{WH_NEAREST_FLOOR, WH_OUTSIDE_REPEAT}, true};
static const aten_resize_t linear = {{WH_LINEAR, WH_OUTSIDE_REPEAT}, true};
static const aten_resize_t cubic = {{WH_CUBIC, WH_OUTSIDE_REPEAT, -0.75}, true};
static const aten_resize_t smooth_linear = {{WH_LINEAR, WH_OUTSIDE_NOTHING}, true, true};
static const aten_resize_t smooth_cubic = {{WH_CUBIC, WH_OUTSIDE_NOTHING, -0.5}, true, true};

static bool is_nearest(const aten_resize_t *resize) {
  return resize->sampler.interpolation == WH_NEAREST_FLOOR;
}

static mapping_t aten_mapping(const aten_resize_t *resize, size_t axis, int64_t size) {
  double output = (double)resize->output.dims[axis];
  mapping_t mapping = resize->aligns_corners     ? align_corners((double)size, output)
                      : resize->scales[axis] > 0 ? (mapping_t){1, resize->scales[axis]}
                                                 : (mapping_t){(double)size, output};
  if (is_nearest(resize)) mapping.before = resize->is_centred ? 0.5 : 0;
  if (is_nearest(resize) || (resize->aligns_corners && !resize->is_antialiased)) return mapping;
  return half_pixel(mapping.from, mapping.to);
}

static wh_tensor_t *aten_coordinates(wh_call_t *call, const aten_resize_t *resize, size_t axis,
                                     int64_t size) {
  int64_t output = resize->output.dims[axis];
  mapping_t mapping = aten_mapping(resize, axis, size);
  // Some of PyTorch's kernels copy an axis whose size stays, whatever its scale.
  bool may_copy = output == size && mapping.from != mapping.to;
  bool copies = may_copy && resize->sampler.interpolation == WH_LINEAR && !resize->is_antialiased;
  wh_tensor_t *coordinates = coordinates_of(call, copies ? identity : mapping,
                                            may_copy && !copies ? identity : mapping, output);
  // On a knife edge, go the way that PyTorch goes.
  for (int64_t i = 0; is_nearest(resize) && i < output; i++)
    coordinates->reals[i] = f32_coordinate_of(mapping, i, false);
  return coordinates;
}

static void aten_give_resized(wh_call_t *call, aten_resize_t resize, wh_tensor_t *x) {
  wh_shape_t input = wh_last_axes(call, x->shape, resize.output.rank);
  for (size_t i = input.rank; i--;) {
    mapping_t mapping = aten_mapping(&resize, i, input.dims[i]);
    if (resize.is_antialiased) resize.sampler.stretch = mapping.from / mapping.to;
    x = resize_axis(call, &resize.sampler, x, x->shape.rank - input.rank + i,
                    aten_coordinates(call, &resize, i, input.dims[i]));
  }
  wh_give(call, x);
}

// Reads a scale for each axis, from operand `first` on.
static void read_scales(wh_call_t *call, aten_resize_t *resize, size_t first) {
  for (size_t i = 0; i < resize->output.rank; i++) {
    wh_tensor_t *scale = wh_operand_optional(call, first + i);
    if (scale && scale->count) resize->scales[i] = wh_real_at(wh_decisive(call, scale), 0);
  }
}

// Reads a list of sizes from operand 1, or else one of scales.
static void read_sizes_or_scales(wh_call_t *call, aten_resize_t *resize, wh_shape_t input,
                                 const char *place) {
  resize->output = wh_spatial_axes(call, input);
  if (wh_has(call, "#1")) {
    resize->output = wh_window_shape(call, "#1", resize->output.rank);
    return;
  }
  wh_tensor_t *scales = numbers_from(call, place, resize->output.rank);
  WH_REQUIRE(call, scales, "has neither scales nor sizes");
  for (size_t i = 0; i < resize->output.rank; i++) {
    resize->scales[i] = wh_real_at(scales, (int64_t)i);
    resize->output.dims[i] = whole_size(call, (double)resize->output.dims[i] * resize->scales[i]);
  }
}

static void aten_upsample(wh_call_t *call) {
  aten_resize_t resize = *call->row->variant.resize;
  wh_tensor_t *x = wh_operand(call, 0);
  resize.aligns_corners = !is_nearest(&resize) && wh_int_from(call, "#2", 0);
  if (wh_string_ends_with(wh_op_kind(call->op), ".vec")) {
    read_sizes_or_scales(call, &resize, x->shape, is_nearest(&resize) ? "#2" : "#3");
  } else {
    resize.output = wh_window_shape(call, "#1", wh_rank_in_name(call->op));
    read_scales(call, &resize, is_nearest(&resize) ? 2 : 3);
  }
  aten_give_resized(call, resize, x);
}

static void aten_interpolate(wh_call_t *call) {
  const aten_resize_t *const modes[] = {&nearest, &nearest_exact, &linear,
                                        &linear,  &linear,        &cubic};
  const aten_resize_t *mode =
      modes[wh_choice_from(call, "#3", "nearest|nearest-exact|linear|bilinear|trilinear|bicubic")];
  if (!is_nearest(mode) && wh_int_from(call, "#6", 0))
    mode = mode == &cubic ? &smooth_cubic : &smooth_linear;
  aten_resize_t resize = *mode;
  wh_tensor_t *x = wh_operand(call, 0);
  resize.aligns_corners = !is_nearest(mode) && wh_int_from(call, "#4", 0);
  read_sizes_or_scales(call, &resize, x->shape, "#2");
  if (wh_int_from(call, "#5", 0)) memset(resize.scales, 0, sizeof resize.scales);
  aten_give_resized(call, resize, x);
}

static void aten_upsample_nearest_backward(wh_call_t *call) {
  aten_resize_t resize = nearest;
  resize.output = wh_window_shape(call, "#1", 2);
  read_scales(call, &resize, 3);
  wh_shape_t input = wh_window_shape(call, "#2", 4);
  wh_window_footprint_t footprint = wh_footprint_point(call);
  for (size_t i = 0; i < 2; i++) {
    int64_t size = input.dims[i + 2];
    wh_taps_t taps =
        wh_taps_at(call, &resize.sampler, aten_coordinates(call, &resize, i, size), size);
    wh_footprint_extend(call, &footprint, size, wh_decisive(call, taps.indices));
  }
  wh_tensor_t *gradient = wh_by_place(call, wh_operand(call, 0), input, &footprint);
  wh_give(call, wh_windows_sum(call, gradient, &footprint, input));
}

// clang-format off
const wh_op_row_t wh_resize_ops[] = {
    {"onnx.Resize", .kernel = onnx_resize, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_onnx_resize, .traits.ends_with_shape = true},
    {"onnx.Upsample", .kernel = onnx_upsample, .error_model = WH_COMPOSITE,
     .shape_rule = wh_rule_onnx_resize},
    {"torch.aten.__interpolate.size_list_scale_list", .kernel = aten_interpolate,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_channels, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_bicubic2d_aa", .kernel = aten_upsample, .variant.resize = &smooth_cubic,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_bicubic2d_aa.vec", .kernel = aten_upsample,
     .variant.resize = &smooth_cubic, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_bilinear2d_aa", .kernel = aten_upsample,
     .variant.resize = &smooth_linear, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_bilinear2d_aa.vec", .kernel = aten_upsample,
     .variant.resize = &smooth_linear, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact1d", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact1d.vec", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact2d", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact2d.vec", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact3d", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten._upsample_nearest_exact3d.vec", .kernel = aten_upsample,
     .variant.resize = &nearest_exact, .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_bicubic2d", .kernel = aten_upsample, .variant.resize = &cubic,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_bicubic2d.vec", .kernel = aten_upsample, .variant.resize = &cubic,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_bilinear2d", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_bilinear2d.vec", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_linear1d", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_linear1d.vec", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest1d", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest1d.vec", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest2d", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest2d.vec", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest2d_backward", .kernel = aten_upsample_nearest_backward,
     .error_model = WH_DOT_PRODUCT, .shape_rule = wh_rule_aten_upsample_backward,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest3d", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_nearest3d.vec", .kernel = aten_upsample, .variant.resize = &nearest,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_trilinear3d", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.upsample_trilinear3d.vec", .kernel = aten_upsample, .variant.resize = &linear,
     .error_model = WH_COMPOSITE, .shape_rule = wh_rule_planes, .retyping = WH_TYPES_FLOATS},
    {0},
};
// clang-format on
