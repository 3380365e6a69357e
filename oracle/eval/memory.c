// oracle/eval/memory.c: storage, the windows on it, and the elements in it.
#include "oracle/eval/memory.h"

#include <math.h>
#include <string.h>

#include "oracle/eval/machine.h"

// An address has its window's number above these bits, and a signed offset in them.
enum { OFFSET_BITS = 40, MOST_WINDOWS = 1 << 22 };

static int64_t add_window(wh_call_t *call, wh_memory_window_t window) {
  wh_machine_t *machine = call->machine;
  if (machine->windows.count == MOST_WINDOWS)
    wh_machine_stop_at_limit(call, "has made too many buffers");
  WH_PUSH(machine->arena, machine->windows, window);
  return (int64_t)machine->windows.count << OFFSET_BITS;
}

int64_t wh_memory_allocate(wh_call_t *call, int64_t size) {
  if (size < 0) wh_trap(call, "allocates a negative size");
  wh_memory_window_t window = {wh_machine_alloc(call, (size_t)size, 1),
                               wh_machine_alloc(call, (size_t)size, sizeof(wh_doubt_t)), size};
  wh_heap_retain(window.bytes);
  wh_heap_retain(window.doubts);
  memset(window.bytes, 0, (size_t)size);
  wh_doubt_t blank = wh_doubt_undefined(call, WH_REASON_OTHER, "leaves it uninitialised");
  for (int64_t i = 0; i < size; i++) window.doubts[i] = blank;
  return add_window(call, window);
}

// What is left of the window from `address` on. Its size is negative if that lies outside.
static wh_memory_window_t window_at(const wh_call_t *call, int64_t address) {
  uint64_t number = ((uint64_t)address + (UINT64_C(1) << (OFFSET_BITS - 1))) >> OFFSET_BITS;
  if (number == 0 || number > call->machine->windows.count) return (wh_memory_window_t){.size = -1};
  wh_memory_window_t window = call->machine->windows.items[number - 1];
  int64_t offset = address - (int64_t)(number << OFFSET_BITS);
  if (offset < 0 || offset > window.size)
    return (wh_memory_window_t){0, 0, -1, window.is_forgiving};
  return (wh_memory_window_t){window.bytes + offset, window.doubts + offset, window.size - offset,
                              window.is_forgiving};
}

int64_t wh_memory_window(wh_call_t *call, int64_t address, int64_t size, bool is_forgiving) {
  wh_memory_window_t window = window_at(call, address);
  window.size = WH_MIN(window.size, size);
  window.is_forgiving = is_forgiving;
  return add_window(call, window);
}

void wh_memory_copy(wh_call_t *call, int64_t to, int64_t from, int64_t size) {
  if (size == 0) return;
  wh_memory_window_t target = window_at(call, to), source = window_at(call, from);
  if (size < 0 || target.size < size || source.size < size)
    wh_trap(call, "copies outside a buffer");
  memmove(target.bytes, source.bytes, (size_t)size);
  memmove(target.doubts, source.doubts, (size_t)size * sizeof(wh_doubt_t));
}

int64_t wh_stored_bytes(wh_call_t *call, const wh_element_t *element) {
  if (element->bits % 8 && element != WH_BOOL)
    wh_unsupported(call, "elements of type %s in memory", element->name);
  return (int64_t)wh_element_bytes(element);
}

void wh_memory_load(wh_call_t *call, int64_t address, wh_tensor_t *fresh, int64_t position) {
  static const unsigned char zeros[sizeof(double complex)];
  int64_t size = wh_stored_bytes(call, fresh->element);
  wh_memory_window_t window = window_at(call, address);
  bool is_inside = window.size >= size;
  wh_array_t stored = {fresh->element, .bytes = is_inside ? window.bytes : zeros};
  if (fresh->element->kind == WH_INTEGER) fresh->ints[position] = wh_array_int(&stored, 0);
  int64_t parts = fresh->element->kind == WH_INTEGER ? 0 : wh_element_parts(fresh->element);
  for (int64_t i = 0; i < parts; i++)
    fresh->reals[position * parts + i] = wh_array_real(&stored, i);

  wh_doubt_t doubt = 0;
  for (int64_t i = 0; is_inside && i < size && doubt >= 0; i++) {
    if (window.doubts[i] < 0 || window.doubts[i] > doubt) doubt = window.doubts[i];
  }
  if (!is_inside && !window.is_forgiving)
    doubt = wh_doubt_undefined(call, WH_REASON_INDEX, "reads outside its buffer");
  if (doubt != 0 || fresh->doubts) wh_tensor_doubts(call, fresh)[position] = doubt;
}

void wh_memory_store(wh_call_t *call, int64_t address, const wh_tensor_t *source,
                     int64_t position) {
  const wh_element_t *element = source->element, *number = wh_element_number(element);
  int64_t size = wh_stored_bytes(call, element), parts = wh_element_parts(element);
  wh_memory_window_t window = window_at(call, address);
  if (window.size < size && window.is_forgiving) return;
  if (window.size < size) wh_trap_for(call, WH_REASON_INDEX, "writes outside its buffer");
  wh_array_t stored = {element};
  wh_doubt_t doubt = wh_doubt_at(source, position);
  if (element->kind == WH_INTEGER)
    wh_array_store(&stored, window.bytes, 0, (uint64_t)source->ints[position]);
  for (int64_t i = 0; element->kind != WH_INTEGER && i < parts; i++) {
    double value = source->reals[position * parts + i];
    wh_array_store(&stored, window.bytes, i, wh_real_to_bits(number, value));
    // The middle of what it may be has moved.
    if (doubt > 0 && isfinite(value)) doubt += fabs(wh_real_round(number, value) - value);
  }
  for (int64_t i = 0; i < size; i++) window.doubts[i] = isnan(doubt) ? INFINITY : doubt;
}

wh_memref_t wh_memref_allocate(wh_call_t *call, const wh_element_t *element, wh_shape_t shape) {
  int64_t size = 0;
  if (__builtin_mul_overflow(wh_shape_count(shape), wh_stored_bytes(call, element), &size))
    size = -1;
  return (wh_memref_t){wh_memory_allocate(call, size), element, wh_layout_row_major(shape)};
}

// Unsigned, since an index may be anything.
int64_t wh_memref_address(const wh_memref_t *memref, const int64_t *index) {
  uint64_t position = (uint64_t)memref->layout.offset;
  for (size_t axis = 0; axis < memref->layout.shape.rank; axis++)
    position += (uint64_t)index[axis] * (uint64_t)memref->layout.strides[axis];
  return (int64_t)((uint64_t)memref->address + position * wh_element_bytes(memref->element));
}

wh_tensor_t *wh_memref_read(wh_call_t *call, const wh_memref_t *memref) {
  wh_tensor_t *tensor = wh_tensor_blank(call, memref->element, memref->layout.shape);
  int64_t index[WH_MAX_RANK] = {0};
  for (int64_t i = 0; i < tensor->count; i++, wh_shape_next(&tensor->shape, index))
    wh_memory_load(call, wh_memref_address(memref, index), tensor, i);
  return tensor;
}

void wh_memref_write(wh_call_t *call, const wh_memref_t *memref, wh_tensor_t *tensor) {
  tensor = wh_unpack(call, tensor);
  int64_t count = wh_shape_count(memref->layout.shape);
  if (tensor->count != count && tensor->shape.rank)
    wh_trap(call, "is given sizes that do not fit what it writes");
  if (wh_element_bytes(tensor->element) != wh_element_bytes(memref->element))
    wh_unsupported(call, "%s in a buffer of %s", tensor->element->name, memref->element->name);
  int64_t index[WH_MAX_RANK] = {0};
  for (int64_t i = 0; i < count; i++, wh_shape_next(&memref->layout.shape, index)) {
    wh_memory_store(call, wh_memref_address(memref, index), tensor, tensor->shape.rank ? i : 0);
    if (i % (1 << 16) == 0xFFFF) wh_keep_limits(call);
  }
}

static void hold_memref(wh_call_t *call, wh_datum_t *datum, wh_memref_t memref) {
  wh_memref_t *own = wh_machine_alloc(call, 1, sizeof *own);
  *own = memref;
  wh_heap_hold(datum, own);
  *datum = (wh_datum_t){WH_DATUM_MEMREF, .memref = own};
}

wh_datum_t *wh_datum_memref(wh_call_t *call, wh_memref_t memref) {
  wh_datum_t *datum = wh_datum_none(call);
  hold_memref(call, datum, memref);
  return datum;
}

const wh_memref_t *wh_datum_place(wh_call_t *call, wh_datum_t *datum) {
  if (datum->kind == WH_DATUM_TENSOR) {
    wh_memref_t memref = wh_memref_allocate(call, datum->tensor->element, datum->tensor->shape);
    wh_memref_write(call, &memref, datum->tensor);
    hold_memref(call, datum, memref);
  }
  return wh_datum_as_memref(call, datum);
}

const wh_memref_t *wh_datum_as_memref(wh_call_t *call, const wh_datum_t *datum) {
  if (datum->kind != WH_DATUM_MEMREF) wh_unsupported(call, "an operand that is not in memory");
  return datum->memref;
}

bool wh_ties_are_in_place(const wh_call_t *call) {
  return call->machine->settings->ties_are_in_place;
}
