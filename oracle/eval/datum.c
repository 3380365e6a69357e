// oracle/eval/datum.c: lists, strings and cells, and how long each value lives.
#include "oracle/eval/machine.h"
#include "oracle/eval/memory.h"

static wh_datum_t *new_datum(wh_call_t *call, wh_datum_t content) {
  wh_datum_t *datum = wh_machine_alloc(call, 1, sizeof *datum);
  *datum = content;
  wh_heap_hold(datum, content.tensor);
  wh_heap_hold(datum, content.content);
  return datum;
}

wh_datum_t *wh_datum_none(wh_call_t *call) {
  return new_datum(call, (wh_datum_t){WH_DATUM_NONE});
}

wh_datum_t *wh_datum_of(wh_call_t *call, wh_tensor_t *tensor) {
  return tensor ? new_datum(call, (wh_datum_t){WH_DATUM_TENSOR, .tensor = tensor})
                : wh_datum_none(call);
}

wh_datum_t *wh_datum_string(wh_call_t *call, const char *string) {
  return new_datum(call, (wh_datum_t){WH_DATUM_STRING, .string = wh_intern_string(string)});
}

wh_datum_t *wh_datum_list(wh_call_t *call, wh_data_t items) {
  wh_data_t own = {wh_machine_alloc(call, items.count, sizeof(wh_datum_t *)), items.count,
                   items.count};
  wh_datum_t *list = new_datum(call, (wh_datum_t){WH_DATUM_LIST, .items = own});
  wh_heap_hold(list, own.items);
  for (size_t i = 0; i < items.count; i++) {
    own.items[i] = items.items[i] ? items.items[i] : wh_datum_none(call);
    wh_heap_hold(list, own.items[i]);
  }
  return list;
}

wh_datum_t *wh_datum_list_of(wh_call_t *call, wh_tensors_t tensors) {
  wh_data_t items = {0};
  for (size_t i = 0; i < tensors.count; i++)
    WH_PUSH(call->arena, items, wh_datum_of(call, tensors.items[i]));
  return wh_datum_list(call, items);
}

wh_datum_t *wh_datum_cell(wh_call_t *call, wh_datum_t *content) {
  return new_datum(call,
                   (wh_datum_t){WH_DATUM_CELL, .content = content ? content : wh_datum_none(call)});
}

void wh_cell_set(wh_call_t *call, wh_datum_t *cell, wh_datum_t *content) {
  WH_REQUIRE(call, cell->kind == WH_DATUM_CELL, "changes a value that is not mutable");
  wh_heap_t *heap = &call->machine->heap;
  if (content->kind == WH_DATUM_CELL) content = content->content;
  // The kernel may still be looking at either.
  wh_heap_pin(heap, cell->content);
  wh_heap_pin(heap, content);
  wh_heap_let_go(heap, cell);
  wh_heap_hold(cell, content);
  cell->content = content;
}

wh_tensor_t *wh_datum_tensor(wh_call_t *call, const wh_datum_t *datum) {
  if (datum->kind == WH_DATUM_CELL) datum = datum->content;
  if (datum->kind == WH_DATUM_MEMREF) return wh_memref_read(call, datum->memref);
  WH_REQUIRE(call, datum->kind == WH_DATUM_TENSOR,
             "gets something other than a tensor or a number");
  return wh_unpack(call, datum->tensor);
}

size_t wh_scope_open(wh_call_t *call) {
  return call->machine->heap.pinned.count;
}

static void close_scope(wh_heap_t *heap, size_t scope, void *const *kept, size_t count) {
  for (size_t i = 0; i < count; i++) wh_heap_retain(kept[i]);
  wh_heap_close_scope(heap, scope);
  for (size_t i = 0; i < count; i++) {
    wh_heap_pin(heap, kept[i]);
    wh_heap_release(heap, kept[i]);
  }
}

void wh_scope_close(wh_call_t *call, size_t scope, wh_tensors_t kept) {
  close_scope(&call->machine->heap, scope, (void *const *)kept.items, kept.count);
}

void wh_scope_close_data(wh_call_t *call, size_t scope, wh_data_t kept) {
  close_scope(&call->machine->heap, scope, (void *const *)kept.items, kept.count);
}
