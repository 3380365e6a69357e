// oracle/ops/indexing/update.c: the scatters of aten and ONNX, which name how updates combine.
#include "oracle/ops/indexing/update.h"

#include "oracle/ops/indexing/scatter.h"

static const char names[] = "none|mean|add|sum|mul|multiply|prod|max|amax|min|amin";
static const wh_function_t *const functions[] = {
    NULL,       &wh_fn_add, &wh_fn_add, &wh_fn_add, &wh_fn_mul, &wh_fn_mul,
    &wh_fn_mul, &wh_fn_max, &wh_fn_max, &wh_fn_min, &wh_fn_min,
};
enum { MEAN = 1 };

// A mean of integers rounds down.
static wh_tensor_t *divide_by_counts(wh_call_t *call, const wh_scatter_t *scatter,
                                     wh_tensor_t *sums) {
  wh_tensor_t *one = wh_integer(call, 1);
  wh_tensor_t *counts = wh_scatter(call, scatter, wh_broadcast(call, one, sums->shape), one);
  if (sums->element->kind != WH_INTEGER)
    return wh_div(call, sums, wh_promote(call, counts, sums->element));
  sums = wh_promote(call, sums, WH_I64);
  wh_tensor_t *means = wh_div(call, sums, counts);
  wh_tensor_t *is_above = wh_less(call, sums, wh_mul(call, means, counts));
  return wh_select(call, is_above, wh_sub(call, means, one), means);
}

wh_tensor_t *wh_update(wh_call_t *call, const wh_update_t *update, wh_tensor_t *positions,
                       wh_tensor_t *updates) {
  wh_tensor_t *target = wh_operand(call, 0);
  size_t choice = update->name_place ? wh_choice_from(call, update->name_place, names) : 0;
  wh_scatter_t scatter = {positions, .function = choice ? functions[choice] : update->function};
  scatter.first_update_replaces =
      update->includes_self_place && !wh_int_from(call, update->includes_self_place, 1);
  // A scalar is rounded to the target's type before it is stored.
  if (updates->element != target->element) updates = wh_cast(call, updates, target->element);
  wh_tensor_t *result = wh_scatter(call, &scatter, target, updates);
  return choice == MEAN ? divide_by_counts(call, &scatter, result) : result;
}
