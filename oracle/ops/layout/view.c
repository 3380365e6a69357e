// oracle/ops/layout/view.c: PyTorch's and ONNX's strided views, and writes through them.
#include "oracle/ops/common/reading.h"
#include "oracle/ops/common/sizes.h"
#include "oracle/ops/common/tensors.h"
#include "oracle/ops/layout/rules.h"
#include "oracle/ops/layout/span.h"

// The second operand is what the view is to hold.
static void scatter(wh_site_t *site) {
  wh_rule_like_first(site);
  wh_dims_pass_uncut(site, wh_site_operand(site, 0), wh_site_operand(site, 1));
}

static void embed(wh_site_t *site) {
  wh_dims_pass_uncut(site, wh_site_result(site, 0), wh_site_operand(site, 0));
}

// A vector makes a square matrix, and the main diagonal of one makes a vector.
static void diag(wh_site_t *site) {
  wh_dims_t sides[] = {wh_site_operand(site, 0), wh_site_result(site, 0)};
  bool is_embedded = sides[0].rank == 1;
  wh_dim_t length = wh_dim_at(site, sides[!is_embedded], 0);
  if (!wh_site_require(site, wh_site_int(site, "#1", 0) == 0 &&
                                 (is_embedded || wh_dim_size(site, length) != WH_DYNAMIC)))
    return;
  for (int64_t axis = 0; axis < 2; axis++)
    wh_dim_equal(site, length, wh_dim_at(site, sides[is_embedded], axis));
  wh_dim_keep_axis(site, length);
}

// A span of one axis.
typedef struct {
  size_t axis;
  wh_span_t span;
  bool drops_axis;
} cut_t;

// Either one reads the view of a tensor of `shape` that operands from `first` on describe.
typedef struct wh_view {
  wh_layout_t (*read)(wh_call_t *call, wh_shape_t shape, size_t first);
  cut_t (*read_cut)(wh_call_t *call, wh_shape_t shape, size_t first);
} view_t;

static wh_layout_t without_axes(wh_layout_t layout, wh_axes_t axes) {
  for (size_t axis = 0, kept = 0; axis < layout.shape.rank; axis++) {
    if (!(axes & WH_AXIS(axis))) layout.strides[kept++] = layout.strides[axis];
  }
  layout.shape = wh_shape_without(layout.shape, axes);
  return layout;
}

static void append_axis(wh_call_t *call, wh_layout_t *layout, int64_t size, int64_t stride) {
  wh_shape_append(call, &layout->shape, size);
  layout->strides[layout->shape.rank - 1] = stride;
}

static cut_t read_slice(wh_call_t *call, wh_shape_t shape, size_t first) {
  size_t axis = wh_axis_within(call, wh_operand_place(call, first), shape.rank, 0);
  int64_t start = wh_int_from(call, wh_operand_place(call, first + 1), 0);
  int64_t end = wh_int_from(call, wh_operand_place(call, first + 2), INT64_MAX);
  int64_t step = wh_int_from(call, wh_operand_place(call, first + 3), 1);
  // PyTorch has no such slice, but torch-mlir makes them of ONNX's.
  if (step < 0) wh_unsupported(call, "a negative step");
  return (cut_t){axis, wh_span_between(call, start, end, step, shape.dims[axis])};
}

static cut_t read_narrow(wh_call_t *call, wh_shape_t shape, size_t first) {
  size_t axis = wh_axis_within(call, wh_operand_place(call, first), shape.rank, 0);
  int64_t start = wh_int_needed(call, wh_operand_place(call, first + 1));
  int64_t size = wh_int_needed(call, wh_operand_place(call, first + 2));
  return (cut_t){axis, {start < 0 ? start + shape.dims[axis] : start, size, 1}};
}

static cut_t read_select(wh_call_t *call, wh_shape_t shape, size_t first) {
  size_t axis = wh_axis_within(call, wh_operand_place(call, first), shape.rank, 0);
  int64_t index = wh_position_among(call, wh_int_needed(call, wh_operand_place(call, first + 1)),
                                    shape.dims[axis]);
  return (cut_t){axis, {index, 1, 1}, .drops_axis = true};
}

// The diagonal becomes the last axis. A positive offset is above the main one.
static wh_layout_t diagonal_of(wh_call_t *call, wh_shape_t shape, int64_t offset, size_t rows,
                               size_t columns) {
  WH_REQUIRE(call, rows != columns, "needs two different axes");
  wh_layout_t whole = wh_layout_row_major(shape);
  offset = WH_MIN(WH_MAX(offset, -shape.dims[rows]), shape.dims[columns]);
  int64_t row = WH_MAX(-offset, 0);
  int64_t column = WH_MAX(offset, 0);
  int64_t size = WH_MIN(shape.dims[rows] - row, shape.dims[columns] - column);
  wh_layout_t layout = without_axes(whole, WH_AXIS(rows) | WH_AXIS(columns));
  append_axis(call, &layout, size, whole.strides[rows] + whole.strides[columns]);
  if (size > 0) layout.offset = row * whole.strides[rows] + column * whole.strides[columns];
  return layout;
}

static wh_layout_t read_diagonal(wh_call_t *call, wh_shape_t shape, size_t first) {
  return diagonal_of(call, shape, wh_int_from(call, wh_operand_place(call, first), 0),
                     wh_axis_from(call, wh_operand_place(call, first + 1), shape.rank, 0),
                     wh_axis_from(call, wh_operand_place(call, first + 2), shape.rank, 1));
}

// The windows take the axis's place, and their elements make a last one. A scalar has one window.
static wh_layout_t read_unfold(wh_call_t *call, wh_shape_t shape, size_t first) {
  size_t axis = wh_axis_from(call, wh_operand_place(call, first), shape.rank, 0);
  int64_t size = wh_int_needed(call, wh_operand_place(call, first + 1));
  int64_t step = wh_int_needed(call, wh_operand_place(call, first + 2));
  int64_t limit = shape.rank ? shape.dims[axis] : 1;
  WH_REQUIRE(call, size >= 0 && size <= limit && step > 0, "has windows that do not fit");
  wh_layout_t layout = wh_layout_row_major(shape);
  append_axis(call, &layout, size, shape.rank ? layout.strides[axis] : 1);
  if (shape.rank) {
    layout.shape.dims[axis] = (limit - size) / step + 1;
    layout.strides[axis] *= WH_MIN(step, limit);
  }
  return layout;
}

// Whether PyTorch would hold the value row-major, from the start of its storage. An elementwise op
// copies the order of its operands' strides. It looks at no more than `*budget` ops.
static bool is_stored_plainly(const wh_value_t *value, int *budget) {
  const wh_op_t *op = value->producer;
  if (!op) return value->owner->region && wh_op_is(value->owner->region->op, WH_FUNCTION);
  wh_op_traits_t traits = wh_op_traits(op);
  if (wh_op_is(op, WH_CONSTANT) || traits.is_row_major) return true;
  bool keeps_order = traits.is_elementwise ? !traits.views_one_part : traits.keeps_storage_order;
  if (!keeps_order || --*budget < 0) return false;
  if (traits.ends_with_format && op->operands.count &&
      !wh_type_is_none(op->operands.items[op->operands.count - 1]->type))
    return false;
  for (size_t i = 0; i < op->operands.count; i++) {
    bool is_tensor = wh_text_find(wh_text_of(op->operands.items[i]->type), "tensor");
    if (is_tensor && !is_stored_plainly(op->operands.items[i], budget)) return false;
  }
  return true;
}

static void require_plain_storage(wh_call_t *call) {
  int budget = 256;
  if (!is_stored_plainly(call->op->operands.items[0], &budget))
    wh_unsupported(call, "an operand that may be a view of another tensor");
}

// Its strides count in the operand's storage, which a value does not have.
static wh_layout_t read_as_strided(wh_call_t *call, wh_shape_t shape, size_t first) {
  require_plain_storage(call);
  wh_layout_t layout = {wh_shape_from(call, wh_operand_place(call, first))};
  wh_ints_t strides = wh_ints_needed(call, wh_operand_place(call, first + 1), layout.shape.rank);
  if (wh_shape_count(layout.shape) == 0) return layout;
  int64_t last = layout.offset = wh_int_from(call, wh_operand_place(call, first + 2), 0);
  for (size_t i = 0; i < strides.count; i++) {
    WH_REQUIRE(call, strides.items[i] >= 0, "has a negative stride");
    layout.strides[i] = layout.shape.dims[i] > 1 ? strides.items[i] : 0;
    last = wh_size_add(call, last, wh_size_mul(call, layout.shape.dims[i] - 1, strides.items[i]));
  }
  if (layout.offset < 0 || last >= wh_shape_count(shape))
    wh_unsupported(call, "a view that reaches outside its operand");
  return layout;
}

static wh_layout_t read_whole(wh_call_t *call, wh_shape_t shape, size_t first) {
  (void)call, (void)first;
  return wh_layout_row_major(shape);
}

static const view_t slice = {.read_cut = read_slice}, narrow = {.read_cut = read_narrow},
                    selection = {.read_cut = read_select}, diagonal = {read_diagonal},
                    unfold = {read_unfold}, as_strided = {read_as_strided}, whole = {read_whole};

static wh_layout_t read_layout(wh_call_t *call, const view_t *view, wh_shape_t shape,
                               size_t first) {
  if (view->read) return view->read(call, shape, first);
  cut_t cut = view->read_cut(call, shape, first);
  wh_layout_t layout = wh_layout_row_major(shape);
  if (!wh_layout_narrow(&layout, cut.axis, cut.span)) wh_trap(call, "reaches outside its tensor");
  return without_axes(layout, cut.drops_axis ? WH_AXIS(cut.axis) : 0);
}

// A cut leaves weights packed even if they are transposed.
static void eval_view(wh_call_t *call) {
  const view_t *view = call->row->variant.view;
  wh_tensor_t *x = wh_operand_packed(call, 0);
  if (view->read) {
    wh_give(call, wh_view(call, x, view->read(call, x->shape, 1)));
    return;
  }
  cut_t cut = view->read_cut(call, x->shape, 1);
  x = wh_slice(call, x, cut.axis, cut.span.start, cut.span.size, cut.span.step);
  wh_give(call, cut.drops_axis ? wh_squeeze(call, x, WH_AXIS(cut.axis)) : x);
}

static void eval_scatter(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *part = wh_cast(call, wh_operand(call, 1), x->element);
  wh_layout_t layout = read_layout(call, call->row->variant.view, x->shape, 2);
  // Only a copy broadcasts.
  WH_REQUIRE(call, call->row->variant.view == &whole || part->count == wh_shape_count(layout.shape),
             "has a source that does not fill its view");
  wh_give(call, wh_overwrite(call, x, layout, part));
}

static void eval_as_strided_scatter(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  wh_tensor_t *positions =
      wh_view(call, wh_iota(call, 1, 0, x->count), read_as_strided(call, x->shape, 2));
  positions = wh_unpack(call, positions);
  wh_tensor_t *writes = wh_tensor_new(call, WH_I64, x->shape);
  for (int64_t i = 0; i < positions->count; i++) {
    if (writes->ints[positions->ints[i]]++) wh_trap(call, "writes one element twice");
  }
  eval_scatter(call);
}

// What it gains is uninitialised.
static void eval_resize(wh_call_t *call) {
  wh_tensor_t *x = wh_flatten(call, wh_operand(call, 0));
  require_plain_storage(call);
  if (wh_int_from(call, "#2", 0) != 0) wh_unsupported(call, "a memory format");
  wh_shape_t shape = wh_shape_from(call, "#1");
  WH_REQUIRE(call, wh_shape_count(shape) >= 0, "has a size that overflows");
  int64_t gain = wh_shape_count(shape) - x->count;
  wh_tensor_t *fill = wh_undefined(call, x->element, WH_SCALAR, "leaves it uninitialised");
  wh_give(call, wh_reshape(call, wh_pad(call, x, NULL, &gain, NULL, fill), shape));
}

static wh_tensor_t *embedded(wh_call_t *call, wh_tensor_t *x, int64_t offset, size_t rows,
                             size_t columns) {
  size_t last = x->shape.rank - 1;
  int64_t side =
      wh_size_add(call, x->shape.dims[last], wh_size_mul(call, offset, offset < 0 ? -1 : 1));
  wh_shape_t shape = wh_shape_without(x->shape, WH_AXIS(last));
  WH_REQUIRE(call, rows != columns, "needs two different axes");
  shape = wh_shape_with(call, shape, WH_MIN(rows, columns), side);
  shape = wh_shape_with(call, shape, WH_MAX(rows, columns), side);
  wh_tensor_t *zeros = wh_tensor_new(call, x->element, shape);
  return wh_overwrite(call, zeros, diagonal_of(call, shape, offset, rows, columns), x);
}

static void eval_diag_embed(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  size_t rank = x->shape.rank + 1;
  WH_REQUIRE(call, rank > 1, "needs at least a vector");
  wh_give(call, embedded(call, x, wh_int_from(call, "#1", 0), wh_axis_from(call, "#2", rank, -2),
                         wh_axis_from(call, "#3", rank, -1)));
}

static void eval_diag(wh_call_t *call) {
  wh_tensor_t *x = wh_operand(call, 0);
  int64_t offset = wh_int_from(call, "#1", 0);
  WH_REQUIRE(call, x->shape.rank == 1 || x->shape.rank == 2, "needs a vector or a matrix");
  wh_give(call, x->shape.rank == 1 ? embedded(call, x, offset, 0, 1)
                                   : wh_view(call, x, diagonal_of(call, x->shape, offset, 0, 1)));
}

// Before opset 10, it has attributes and no steps.
static void eval_onnx_slice(wh_call_t *call) {
  wh_tensor_t *x = wh_operand_packed(call, 0);
  wh_ints_t starts = wh_ints_from(call, "starts|#1");
  wh_ints_t ends = wh_ints_needed(call, "ends|#2", starts.count);
  wh_ints_t none = {0};
  wh_ints_t axes = wh_has(call, "axes|#3") ? wh_ints_needed(call, "axes|#3", starts.count) : none;
  wh_ints_t steps = wh_has(call, "#4") ? wh_ints_needed(call, "#4", starts.count) : none;
  WH_REQUIRE(call, starts.count <= x->shape.rank, "has more starts than axes");
  wh_axes_t seen = 0;
  for (size_t i = 0; i < starts.count; i++) {
    size_t axis = axes.count ? wh_axis_of(call, axes.items[i], x->shape.rank) : i;
    if (seen & WH_AXIS(axis)) wh_trap(call, "names axis %zu twice", axis);
    seen |= WH_AXIS(axis);
    wh_span_t span = wh_span_between(call, starts.items[i], ends.items[i],
                                     steps.count ? steps.items[i] : 1, x->shape.dims[axis]);
    x = wh_slice(call, x, axis, span.start, span.size, span.step);
  }
  wh_give(call, x);
}

// clang-format off
static const wh_op_argument_t onnx_slice_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INTS},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INTS}, {"#3", WH_ROLE_AXES, WH_KIND_INTS, .is_optional = true},
    {"#4", WH_ROLE_STRIDES, WH_KIND_INTS, .is_optional = true}, {0}};
static const wh_op_argument_t aten_diagonal_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INT},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_narrow_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INT}, {"#3", WH_ROLE_SIZES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_select_int_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_slice_tensor_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true},
    {"#3", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true}, {"#4", WH_ROLE_STRIDES, WH_KIND_INT},
    {0}};
static const wh_op_argument_t aten_unfold_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_AXES, WH_KIND_INT},
    {"#2", WH_ROLE_WINDOW, WH_KIND_INT}, {"#3", WH_ROLE_STRIDES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_diagonal_scatter_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OFFSETS, WH_KIND_INT}, {"#3", WH_ROLE_AXES, WH_KIND_INT},
    {"#4", WH_ROLE_AXES, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_select_scatter_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_OFFSETS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_slice_scatter_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_AXES, WH_KIND_INT}, {"#3", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true},
    {"#4", WH_ROLE_OFFSETS, WH_KIND_INT, .is_optional = true}, {"#5", WH_ROLE_STRIDES, WH_KIND_INT},
    {0}};
static const wh_op_argument_t aten_copy_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_DATA, WH_KIND_TENSOR},
    {"#2", WH_ROLE_OPTION, WH_KIND_BOOL}, {0}};
static const wh_op_argument_t aten_diag_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_OFFSETS, WH_KIND_INT}, {0}};
static const wh_op_argument_t aten_resize_arguments[] = {
    {"#0", WH_ROLE_DATA, WH_KIND_TENSOR}, {"#1", WH_ROLE_SIZES, WH_KIND_INTS}, WH_HINT("#2"), {0}};

const wh_op_row_t wh_view_ops[] = {
    {"onnx.Slice", .kernel = eval_onnx_slice, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true, .elements = WH_OF_ALL,
     .arguments = onnx_slice_arguments},
    {"torch.aten.diagonal", .kernel = eval_view, .variant.view = &diagonal,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_diagonal_arguments},
    {"torch.aten.diagonal_copy", .kernel = eval_view, .variant.view = &diagonal,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_diagonal_arguments},
    {"torch.aten.narrow", .kernel = eval_view, .variant.view = &narrow, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_narrow_arguments},
    {"torch.aten.narrow.Tensor", .kernel = eval_view, .variant.view = &narrow,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS,
     .arguments = WH_ARGUMENTS({"#1", WH_ROLE_AXES})},
    {"torch.aten.narrow_copy", .kernel = eval_view, .variant.view = &narrow,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_narrow_arguments},
    {"torch.aten.select.int", .kernel = eval_view, .variant.view = &selection,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_select_int_arguments},
    {"torch.aten.select_copy.int", .kernel = eval_view, .variant.view = &selection,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_select_int_arguments},
    {"torch.aten.slice.Tensor", .kernel = eval_view, .variant.view = &slice,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .elements = WH_OF_ALL, .arguments = aten_slice_tensor_arguments},
    {"torch.aten.slice_copy.Tensor", .kernel = eval_view, .variant.view = &slice,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .elements = WH_OF_ALL, .arguments = aten_slice_tensor_arguments},
    {"torch.aten.unfold", .kernel = eval_view, .variant.view = &unfold, .shape_rule = wh_rule_cut,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_unfold_arguments},
    {"torch.aten.unfold_copy", .kernel = eval_view, .variant.view = &unfold,
     .shape_rule = wh_rule_cut, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_unfold_arguments},
    {"torch.aten.diagonal_scatter", .kernel = eval_scatter, .variant.view = &diagonal,
     .shape_rule = scatter, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_diagonal_scatter_arguments},
    {"torch.aten.select_scatter", .kernel = eval_scatter, .variant.view = &selection,
     .shape_rule = scatter, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_select_scatter_arguments},
    {"torch.aten.slice_scatter", .kernel = eval_scatter, .variant.view = &slice,
     .shape_rule = scatter, .retyping = WH_TYPES_FLOATS, .traits.passes_values_on = true,
     .elements = WH_OF_ALL, .arguments = aten_slice_scatter_arguments},
    {"torch.aten.as_strided", .kernel = eval_view, .variant.view = &as_strided,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.as_strided_copy", .kernel = eval_view, .variant.view = &as_strided,
     .retyping = WH_TYPES_FLOATS},
    {"torch.aten.as_strided_scatter", .kernel = eval_as_strided_scatter,
     .variant.view = &as_strided, .retyping = WH_TYPES_FLOATS},
    {"torch.aten.copy", .kernel = eval_scatter, .variant.view = &whole, WH_LETTERS("*,*->*"),
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_copy_arguments},
    {"torch.aten.diag", .kernel = eval_diag, .shape_rule = diag, .retyping = WH_TYPES_FLOATS,
     .elements = WH_OF_ALL, .arguments = aten_diag_arguments},
    {"torch.aten.diag_embed", .kernel = eval_diag_embed, .shape_rule = embed,
     .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL, .arguments = aten_diagonal_arguments},
    {"torch.aten.resize", .kernel = eval_resize, .retyping = WH_TYPES_FLOATS, .elements = WH_OF_ALL,
     .arguments = aten_resize_arguments},
    {0},
};
// clang-format on
