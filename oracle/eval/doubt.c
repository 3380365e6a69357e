// oracle/eval/doubt.c: undefined elements, and the origins that their doubts number.
#include <math.h>
#include <string.h>

#include "oracle/eval/machine.h"

wh_doubt_t *wh_tensor_doubts(wh_call_t *call, wh_tensor_t *fresh) {
  if (fresh->doubts) return fresh->doubts;
  fresh->doubts = wh_machine_alloc(call, (size_t)fresh->count, sizeof(wh_doubt_t));
  wh_heap_hold(fresh, fresh->doubts);
  return memset(fresh->doubts, 0, (size_t)fresh->count * sizeof(wh_doubt_t));
}

wh_doubt_t wh_doubt_undefined(wh_call_t *call, wh_reason_t reason, const char *why) {
  wh_machine_t *machine = call->machine;
  wh_undefined_origin_t origin = {call->op, wh_intern_string(why), reason};
  const void *key[] = {origin.op, origin.why};
  wh_doubt_t *doubt =
      wh_map_get(&machine->doubt_by_origin, (wh_text_t){(const char *)key, sizeof key});
  if (doubt) return *doubt;
  WH_PUSH(machine->arena, machine->origins, origin);
  doubt = WH_NEW(machine->arena, wh_doubt_t, 1);
  *doubt = -(wh_doubt_t)machine->origins.count;
  wh_map_put(&machine->doubt_by_origin,
             (wh_text_t){wh_arena_copy(machine->arena, key, 1, sizeof key), sizeof key}, doubt);
  return *doubt;
}

void wh_doubt_add(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_doubt_t doubt) {
  if (doubt == 0) return;
  wh_doubt_t *doubts = wh_tensor_doubts(call, fresh);
  doubts[position] = wh_doubt_join(doubts[position], isnan(doubt) ? INFINITY : doubt);
}

void wh_element_copy(wh_call_t *call, wh_tensor_t *fresh, int64_t to, const wh_tensor_t *source,
                     int64_t from) {
  if (source->element->kind == WH_COMPLEX) {
    fresh->complexes[to] = source->complexes[from];
  } else {
    memcpy(fresh->ints + to, source->ints + from, sizeof(int64_t));
  }
  wh_doubt_t doubt = wh_doubt_at(source, from);
  if (doubt != 0 || fresh->doubts) wh_tensor_doubts(call, fresh)[to] = doubt;
}

void wh_doubt_inherit(wh_call_t *call, wh_tensor_t *fresh, const wh_tensor_t *source) {
  wh_doubt_t doubt = 0;
  for (int64_t i = 0; source->doubts && i < source->count; i++)
    doubt = wh_doubt_join(doubt, source->doubts[i]);
  for (int64_t i = 0; doubt != 0 && i < fresh->count; i++)
    wh_doubt_add(call, fresh, i, doubt < 0 ? doubt : INFINITY);
}

wh_tensor_t *wh_undefined(wh_call_t *call, const wh_element_t *element, wh_shape_t shape,
                          const char *why) {
  return wh_undefined_for(call, WH_REASON_OTHER, element, shape, why);
}

wh_tensor_t *wh_undefined_for(wh_call_t *call, wh_reason_t reason, const wh_element_t *element,
                              wh_shape_t shape, const char *why) {
  wh_tensor_t *tensor = wh_tensor_new(call, element, shape);
  wh_doubt_t doubt = wh_doubt_undefined(call, reason, why);
  wh_doubt_t *doubts = wh_tensor_doubts(call, tensor);
  for (int64_t i = 0; i < tensor->count; i++) doubts[i] = doubt;
  return tensor;
}

int64_t wh_tensor_find_undefined(const wh_tensor_t *tensor) {
  for (int64_t i = 0; tensor->doubts && i < tensor->count; i++) {
    if (tensor->doubts[i] < 0) return i;
  }
  return -1;
}

wh_tensor_t *wh_decisive(wh_call_t *call, wh_tensor_t *tensor) {
  tensor = wh_unpack(call, tensor);
  if (!tensor->doubts) return tensor;
  int64_t undefined = wh_tensor_find_undefined(tensor);
  if (undefined >= 0) {
    wh_machine_note_undefined(
        call, tensor->doubts[undefined],
        wh_string_format(call->arena, "that decides what %s does", wh_op_kind(call->op)));
    wh_machine_stop(call, WH_OK);
  }
  // A float that has only been rounded, such as an epsilon, decides nothing.
  const wh_element_t *element = tensor->element;
  for (int64_t i = 0; i < tensor->count; i++) {
    double harmless = element->kind == WH_REAL ? wh_real_ulp(&wh_f32, tensor->reals[i]) : 0;
    call->machine->is_on_knife_edge |= tensor->doubts[i] > harmless;
  }
  tensor = wh_tensor_share(call, tensor);
  tensor->doubts = NULL;
  return tensor;
}
