// oracle/eval/movement.c: reshapes, permutes, slices and pads tensors, all as strided views.
#include "oracle/eval/movement.h"

#include <inttypes.h>
#include <string.h>

#include "oracle/eval/arithmetic.h"
#include "oracle/eval/machine.h"
#include "oracle/eval/walk.h"

static const char *spell(wh_call_t *call, wh_shape_t shape) {
  return wh_shape_spell(call->arena, shape, NULL);
}

static wh_layout_t layout_of(const wh_tensor_t *x) {
  return x->packed ? x->packed->layout : wh_layout_row_major(x->shape);
}

// Copies items of `words` eight-byte words from the first layout to the second.
static void copy_items(const void *source, void *target, const wh_layout_t *layouts,
                       int64_t words) {
  for (wh_walk_t walk = wh_walk_start(layouts, 2); walk.length; wh_walk_next(&walk)) {
    const char *from = (const char *)source + walk.starts[0] * words * 8;
    char *to = (char *)target + walk.starts[1] * words * 8;
    int64_t from_step = walk.steps[0] * words * 8;
    int64_t to_step = walk.steps[1] * words * 8;
    if (walk.steps[0] == 1 && walk.steps[1] == 1) {
      memcpy(to, from, (size_t)(walk.length * words * 8));
    } else if (words == 1) {
      for (int64_t i = 0; i < walk.length; i++) memcpy(to + i * to_step, from + i * from_step, 8);
    } else {
      for (int64_t i = 0; i < walk.length; i++) memcpy(to + i * to_step, from + i * from_step, 16);
    }
  }
}

static void copy_elements(wh_call_t *call, const wh_tensor_t *source, wh_layout_t from,
                          wh_tensor_t *fresh, wh_layout_t to) {
  WH_REQUIRE(call, source->element->kind == fresh->element->kind, "mixes %s with %s",
             source->element->name, fresh->element->name);
  wh_layout_t layouts[] = {from, to};
  copy_items(source->data, fresh->data, layouts, wh_element_parts(source->element));
  if (!source->doubts && !fresh->doubts) return;
  static const wh_doubt_t none = 0;
  if (!source->doubts) layouts[0] = (wh_layout_t){from.shape};
  copy_items(source->doubts ? source->doubts : &none, wh_tensor_doubts(call, fresh), layouts, 1);
}

// `layout` is in terms of layout_of(x).
static wh_tensor_t *restride(wh_call_t *call, wh_tensor_t *x, wh_layout_t layout) {
  if (x->packed) return wh_tensor_packed(call, x->element, (wh_packed_t){x->packed->array, layout});
  if (x->count && layout.offset == 0 && wh_shape_count(layout.shape) == x->count &&
      wh_layout_is_row_major(&layout)) {
    if (wh_shape_equal(layout.shape, x->shape)) return x;
    x = wh_tensor_share(call, x);
    x->shape = layout.shape;
    return x;
  }
  wh_tensor_t *result = wh_tensor_blank(call, x->element, layout.shape);
  copy_elements(call, x, layout, result, wh_layout_row_major(layout.shape));
  return result;
}

// Also clears the strides that are never taken, which may be anything.
static void require_inside(wh_call_t *call, wh_layout_t *layout, const wh_tensor_t *x) {
  int64_t count = wh_shape_count(layout->shape);
  double low = (double)layout->offset;
  double high = low;
  for (size_t axis = 0; axis < layout->shape.rank; axis++) {
    if (layout->shape.dims[axis] == 1 || count == 0) layout->strides[axis] = 0;
    double reach = (double)layout->strides[axis] * ((double)layout->shape.dims[axis] - 1);
    *(reach < 0 ? &low : &high) += reach;
  }
  if (count == 0) layout->offset = 0;
  WH_REQUIRE(call, count == 0 || (count > 0 && low >= 0 && high < (double)x->count),
             "reaches outside its %s operand", spell(call, x->shape));
}

wh_tensor_t *wh_view(wh_call_t *call, wh_tensor_t *x, wh_layout_t layout) {
  require_inside(call, &layout, x);
  if (x->packed && !x->packed->array.is_splat && !wh_layout_is_row_major(&x->packed->layout))
    x = wh_unpack(call, x);
  if (x->packed) layout.offset += x->packed->layout.offset;
  return restride(call, x, layout);
}

// The same strides under a shape that only differs by axes of size one. False if it differs more.
static bool keep_strides(wh_layout_t layout, wh_shape_t shape, wh_layout_t *out_layout) {
  *out_layout = (wh_layout_t){shape, .offset = layout.offset};
  size_t from = 0;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (shape.dims[axis] == 1) continue;
    while (from < layout.shape.rank && layout.shape.dims[from] == 1) from++;
    if (from == layout.shape.rank || layout.shape.dims[from] != shape.dims[axis]) return false;
    out_layout->strides[axis] = layout.strides[from++];
  }
  return true;
}

wh_tensor_t *wh_reshape(wh_call_t *call, wh_tensor_t *x, wh_shape_t shape) {
  wh_shape_t asked = shape;
  for (size_t axis = 0; axis < shape.rank; axis++) {
    if (shape.dims[axis] != -1) continue;
    int64_t others = wh_shape_count_along(shape, WH_AXES(0, shape.rank) & ~WH_AXIS(axis));
    if (others > 0) shape.dims[axis] = x->count / others;
  }
  WH_REQUIRE(call, wh_shape_count(shape) == x->count, "cannot reshape %s to %s",
             spell(call, x->shape), spell(call, asked));
  wh_layout_t layout;
  if (x->packed && keep_strides(x->packed->layout, shape, &layout))
    return restride(call, x, layout);
  return wh_view(call, x, wh_layout_row_major(shape));
}

wh_tensor_t *wh_unsqueeze(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  size_t rank = x->shape.rank + (size_t)__builtin_popcount(axes);
  WH_REQUIRE(call, rank > WH_MAX_RANK || axes >> rank == 0, "adds an axis past the last");
  wh_shape_t shape = {0};
  for (size_t axis = 0, from = 0; axis < rank; axis++)
    wh_shape_append(call, &shape,
                    axes & WH_AXIS(axis) || from == x->shape.rank ? 1 : x->shape.dims[from++]);
  return wh_reshape(call, x, shape);
}

wh_tensor_t *wh_squeeze(wh_call_t *call, wh_tensor_t *x, wh_axes_t axes) {
  WH_REQUIRE(call, wh_shape_count_along(x->shape, axes) == 1,
             "drops an axis of %s whose size is not one", spell(call, x->shape));
  return wh_reshape(call, x, wh_shape_without(x->shape, axes));
}

wh_tensor_t *wh_broadcast(wh_call_t *call, wh_tensor_t *x, wh_shape_t shape) {
  WH_REQUIRE(call, wh_shape_equal(wh_broadcast_shapes(call, x->shape, shape), shape),
             "cannot broadcast %s to %s", spell(call, x->shape), spell(call, shape));
  return restride(call, x, wh_layout_broadcast(layout_of(x), shape));
}

wh_tensor_t *wh_permute(wh_call_t *call, wh_tensor_t *x, wh_ints_t sources) {
  size_t rank = x->shape.rank;
  WH_REQUIRE(call, sources.count == rank, "permutes %zu axes of a tensor of rank %zu",
             sources.count, rank);
  wh_layout_t from = layout_of(x);
  wh_layout_t layout = from;
  wh_axes_t seen = 0;
  for (size_t axis = 0; axis < rank; axis++) {
    size_t source = wh_axis_of(call, sources.items[axis], rank);
    seen |= WH_AXIS(source);
    layout.shape.dims[axis] = from.shape.dims[source];
    layout.strides[axis] = from.strides[source];
  }
  WH_REQUIRE(call, seen == WH_AXES(0, rank), "repeats an axis in its permutation");
  return restride(call, x, layout);
}

wh_tensor_t *wh_move_axis(wh_call_t *call, wh_tensor_t *x, size_t from, size_t to) {
  if (from == to) return x;
  int64_t sources[WH_MAX_RANK];
  for (size_t axis = 0, next = 0; axis < x->shape.rank; axis++) {
    next += next == from;
    sources[axis] = (int64_t)(axis == to ? from : next++);
  }
  return wh_permute(call, x, (wh_ints_t){sources, x->shape.rank});
}

static void narrow(wh_layout_t *layout, size_t axis, int64_t start, int64_t size, int64_t step) {
  layout->shape.dims[axis] = size;
  if (size > 0) layout->offset += start * layout->strides[axis];
  if (size > 1) layout->strides[axis] *= step;
}

wh_tensor_t *wh_slice(wh_call_t *call, wh_tensor_t *x, size_t axis, int64_t start, int64_t size,
                      int64_t step) {
  WH_REQUIRE(call, axis < x->shape.rank, "slices axis %zu of %s", axis, spell(call, x->shape));
  double last = (double)start + ((double)size - 1) * (double)step;
  int64_t end = x->shape.dims[axis];
  WH_REQUIRE(
      call, size == 0 || (size > 0 && start >= 0 && start < end && last >= 0 && last < (double)end),
      "takes %" PRId64 " elements from %" PRId64 " on, along an axis of size %" PRId64, size, start,
      end);
  wh_layout_t layout = layout_of(x);
  narrow(&layout, axis, start, size, step);
  return restride(call, x, layout);
}

static void write_part(wh_call_t *call, wh_tensor_t *fresh, wh_layout_t layout, wh_tensor_t *part) {
  require_inside(call, &layout, fresh);
  WH_REQUIRE(call,
             wh_shape_equal(wh_broadcast_shapes(call, part->shape, layout.shape), layout.shape),
             "puts %s in the place of %s", spell(call, part->shape), spell(call, layout.shape));
  copy_elements(call, wh_unpack(call, part),
                wh_layout_broadcast(wh_layout_row_major(part->shape), layout.shape), fresh, layout);
}

wh_tensor_t *wh_overwrite(wh_call_t *call, wh_tensor_t *base, wh_layout_t layout,
                          wh_tensor_t *part) {
  wh_tensor_t *result = wh_tensor_copy(call, base);
  write_part(call, result, layout, part);
  return result;
}

wh_tensor_t *wh_concat(wh_call_t *call, wh_tensors_t parts, size_t axis) {
  WH_REQUIRE(call, parts.count && axis < parts.items[0]->shape.rank,
             "has nothing to join along axis %zu", axis);
  const wh_element_t *element = parts.items[0]->element;
  wh_shape_t shape = parts.items[0]->shape;
  int64_t total = 0;
  for (size_t i = 0; i < parts.count; i++) {
    const wh_tensor_t *part = parts.items[i];
    shape.dims[axis] = WH_DYNAMIC;
    WH_REQUIRE(call,
               wh_shape_fits(part->shape, shape) &&
                   !__builtin_add_overflow(total, part->shape.dims[axis], &total),
               "cannot join %s with %s along axis %zu", spell(call, parts.items[0]->shape),
               spell(call, part->shape), axis);
    if (part->element->bits > element->bits) element = part->element;
  }
  shape.dims[axis] = total;
  wh_tensor_t *result = wh_tensor_blank(call, element, shape);
  int64_t start = 0;
  for (size_t i = 0; i < parts.count; i++) {
    wh_layout_t layout = wh_layout_row_major(shape);
    narrow(&layout, axis, start, parts.items[i]->shape.dims[axis], 1);
    write_part(call, result, layout, parts.items[i]);
    start += layout.shape.dims[axis];
  }
  return result;
}

// Amounts past this cannot be meant, and their sums would overflow.
static int64_t amount_at(wh_call_t *call, const int64_t *amounts, size_t axis, int64_t least) {
  int64_t amount = amounts ? amounts[axis] : 0;
  WH_REQUIRE(call, amount >= least && amount <= INT32_MAX, "pads by %" PRId64, amount);
  return amount;
}

wh_tensor_t *wh_pad(wh_call_t *call, wh_tensor_t *x, const int64_t *low, const int64_t *high,
                    const int64_t *interior, wh_tensor_t *fill) {
  wh_shape_t shape = {0};
  bool changes = false;
  for (size_t axis = 0; axis < x->shape.rank; axis++) {
    int64_t size = x->shape.dims[axis];
    int64_t gaps = WH_MIN(WH_MAX(size - 1, 0), INT32_MAX) * amount_at(call, interior, axis, 0);
    int64_t before = amount_at(call, low, axis, INT32_MIN);
    wh_shape_append(call, &shape, size + gaps + before + amount_at(call, high, axis, INT32_MIN));
    changes |= before || gaps || shape.dims[axis] != size;
  }
  if (!changes) return x;
  wh_tensor_t *result = wh_tensor_blank(call, x->element, shape);
  wh_layout_t to = wh_layout_row_major(shape);
  write_part(call, result, to, fill ? wh_reshape(call, fill, WH_SCALAR) : wh_number(call, x, 0));
  wh_layout_t from = wh_layout_row_major(x->shape);
  for (size_t axis = 0; axis < shape.rank; axis++) {
    int64_t step = (interior ? interior[axis] : 0) + 1;
    int64_t before = low ? low[axis] : 0;
    int64_t first = before < 0 ? (step - 1 - before) / step : 0;
    int64_t room = WH_MAX(shape.dims[axis] - before, 0);
    int64_t count = WH_MAX(WH_MIN(x->shape.dims[axis], (room + step - 1) / step) - first, 0);
    narrow(&from, axis, first, count, 1);
    narrow(&to, axis, before + first * step, count, step);
  }
  copy_elements(call, wh_unpack(call, x), from, result, to);
  return result;
}
