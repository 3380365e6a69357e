// oracle/compare/recording.c: traces each argument of an edited module back to a recorded value.
#include "oracle/compare/recording.h"

#include <string.h>

#include "ir/edit/function.h"

// Unless it is a weight as it is stored, which takes no more memory.
enum { MOST_RECORDED_ELEMENTS = 1 << 24 };

void wh_recording_add(wh_arena_t *arena, wh_recording_t *recording, wh_call_t *call,
                      const wh_value_t *value, const wh_datum_t *datum) {
  wh_tensor_t *tensor = (datum->content ? datum->content : datum)->tensor;
  wh_array_t *array = &recording->arrays[value->index];
  if (!tensor || array->element) return;
  const wh_packed_t *packed = tensor->packed;
  bool is_as_stored = packed && packed->array.element == tensor->element &&
                      packed->layout.offset == 0 && wh_layout_is_row_major(&packed->layout);
  if (tensor->count > MOST_RECORDED_ELEMENTS && (!is_as_stored || packed->array.is_splat)) return;
  *array = is_as_stored ? packed->array : wh_tensor_to_array(arena, wh_unpack(call, tensor));
  array->shape = tensor->shape;
}

typedef struct {
  wh_arena_t *arena;
  wh_recording_t *recording;
} recorder_t;

static wh_datum_t *record_value(void *observer, wh_call_t *call, const wh_value_t *value,
                                wh_datum_t *datum) {
  const recorder_t *recorder = observer;
  wh_recording_add(recorder->arena, recorder->recording, call, value, datum);
  return datum;
}

wh_status_t wh_record(wh_arena_t *arena, const wh_module_t *module, wh_eval_settings_t settings,
                      wh_entry_calls_t calls, wh_recording_t *out_recording, wh_error_t *err) {
  *out_recording = (wh_recording_t){calls, WH_NEW(arena, wh_array_t, module->values.count)};
  settings.rounding = WH_ROUNDING_NONE;
  settings.observe = record_value;
  settings.observer = &(recorder_t){arena, out_recording};
  wh_evaluation_t evaluation;
  wh_status_t status = wh_evaluate(arena, module, calls, &settings, &evaluation, err);
  return status == WH_INTERRUPTED ? status : WH_OK;
}

wh_lineage_t wh_lineage_of(const wh_module_t *clone) {
  return (wh_lineage_t){
      {wh_arena_copy(clone->arena, clone->values.items, clone->values.count, sizeof(wh_value_t *)),
       clone->values.count},
      {wh_arena_copy(clone->arena, clone->ops.items, clone->ops.count, sizeof(wh_op_t *)),
       clone->ops.count}};
}

// Where a window of `size` starts along `axis`, so that it holds the element that was wrong.
static int64_t window_start(const wh_recording_t *recording, wh_shape_t shape, size_t axis,
                            int64_t size) {
  wh_layout_t focus = wh_layout_row_major(recording->focus_shape);
  size_t from_end = shape.rank - axis;
  if (from_end > focus.shape.rank ||
      focus.shape.dims[focus.shape.rank - from_end] != shape.dims[axis])
    return 0;
  int64_t index = recording->focus / focus.strides[focus.shape.rank - from_end] % shape.dims[axis];
  return WH_MAX(index - size + 1, 0);
}

// With another rank, it takes the first elements. Where the array is too small, it repeats.
static wh_array_t crop(wh_arena_t *arena, const wh_recording_t *recording, const wh_array_t *source,
                       wh_shape_t shape) {
  wh_array_t array = {source->element, shape, source->bytes, source->is_splat};
  if (source->is_splat || wh_shape_equal(shape, source->shape)) return array;
  wh_layout_t layout = wh_layout_row_major(source->shape);
  int64_t starts[WH_MAX_RANK] = {0};
  for (size_t axis = 0; shape.rank == source->shape.rank && axis < shape.rank; axis++)
    starts[axis] = window_start(recording, source->shape, axis, shape.dims[axis]);
  size_t size = wh_element_bytes(array.element);
  unsigned char *bytes = wh_array_allocate(arena, &array);
  int64_t index[WH_MAX_RANK] = {0};
  for (int64_t i = 0, count = wh_shape_count(shape); i < count; i++, wh_shape_next(&shape, index)) {
    int64_t from = shape.rank == source->shape.rank ? 0 : i % wh_shape_count(source->shape);
    for (size_t axis = 0; shape.rank == source->shape.rank && axis < shape.rank; axis++)
      from += (starts[axis] + index[axis]) % source->shape.dims[axis] * layout.strides[axis];
    memcpy(bytes + (size_t)i * size, source->bytes + (size_t)from * size, size);
  }
  return array;
}

static wh_array_t fit(wh_arena_t *arena, const wh_recording_t *recording, const wh_array_t *source,
                      const wh_port_t *port) {
  if (!source || !source->element) return (wh_array_t){0};
  if (!port->element || !port->has_shape) return *source;
  wh_shape_t shape = port->shape;
  for (size_t axis = 0; axis < shape.rank && shape.rank == source->shape.rank; axis++) {
    if (shape.dims[axis] == WH_DYNAMIC) shape.dims[axis] = source->shape.dims[axis];
  }
  bool can_fit = wh_shape_count(shape) >= 0 && port->element->kind == source->element->kind &&
                 (wh_shape_count(source->shape) > 0 || wh_shape_count(shape) == 0);
  if (!can_fit) return (wh_array_t){0};
  wh_array_t array = crop(arena, recording, source, shape);
  return wh_array_convert(arena, &array, port->element);
}

size_t wh_lineage_origin(wh_lineage_t lineage, const wh_value_t *value) {
  size_t replaced = SIZE_MAX;
  for (size_t i = 0; i < lineage.values.count; i++) {
    if (lineage.values.items[i] == value) return i;
    if (lineage.values.items[i]->replacement == value && replaced == SIZE_MAX) replaced = i;
  }
  return replaced;
}

// `recorded` is the call that this one was, or NULL.
static wh_entry_call_t feed_call(wh_arena_t *arena, const wh_recording_t *recording,
                                 wh_lineage_t lineage, wh_entry_t entry,
                                 const wh_entry_call_t *recorded) {
  wh_entry_call_t call = {entry};
  wh_values_t arguments = wh_op_body(entry.function)->arguments;
  wh_values_t before =
      recorded ? wh_op_body(recorded->entry.function)->arguments : (wh_values_t){0};
  for (size_t i = 0; i < arguments.count; i++) {
    size_t origin = wh_lineage_origin(lineage, arguments.items[i]);
    const wh_array_t *source = origin == SIZE_MAX ? NULL : &recording->arrays[origin];
    // Each call of a function has inputs of its own.
    size_t position = !lineage.ops.count ? i
                      : before.count     ? origin - before.items[0]->index
                                         : SIZE_MAX;
    if (position < before.count) source = &recorded->inputs.items[position];
    WH_PUSH(arena, call.inputs, fit(arena, recording, source, &entry.arguments.items[i]));
  }
  return call;
}

wh_entry_calls_t wh_recording_feed(wh_arena_t *arena, const wh_recording_t *recording,
                                   const wh_module_t *module, wh_lineage_t lineage) {
  wh_entry_calls_t calls = {0};
  wh_entry_t entry;
  wh_error_t ignored;
  for (const wh_entry_call_t *call = recording->calls.items; call < WH_END(recording->calls);
       call++) {
    const char *name = lineage.ops.count
                           ? wh_symbol_name(lineage.ops.items[call->entry.function->index])
                           : call->entry.name;
    if (wh_entry_find(arena, module, name, &entry, &ignored) == WH_OK)
      WH_PUSH(arena, calls, feed_call(arena, recording, lineage, entry, call));
  }
  // A function that loses its callers becomes public.
  if (calls.count == 0 && wh_entry_find(arena, module, NULL, &entry, &ignored) == WH_OK)
    WH_PUSH(arena, calls, feed_call(arena, recording, lineage, entry, NULL));
  return calls;
}
