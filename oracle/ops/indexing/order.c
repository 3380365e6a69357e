// oracle/ops/indexing/order.c: finds the first element of an order, and sorts by one.
#include "oracle/ops/indexing/order.h"

#include <stdlib.h>
#include <string.h>

#include "oracle/ops/indexing/choice.h"

static const uint64_t sign_bit = UINT64_C(1) << 63;

static uint64_t real_key(double number, wh_order_t order) {
  if (order.nans != WH_NANS_BY_SIGN) {
    bool is_last =
        order.nans == WH_NANS_LAST ||
        (order.nans != WH_NANS_FIRST && order.nans != WH_NANS_OPEN && !order.is_descending);
    if (isnan(number)) return is_last ? UINT64_MAX : 0;
    if (number == 0) number = 0;  // Drops the sign.
  }
  uint64_t bits;
  memcpy(&bits, &number, sizeof bits);
  uint64_t key = bits & sign_bit ? ~bits : bits | sign_bit;
  return order.is_descending ? ~key : key;
}

const uint64_t *wh_order_keys(wh_call_t *call, const wh_tensor_t *x, wh_order_t order) {
  WH_REQUIRE(call, x->element->kind != WH_COMPLEX, "cannot order complex numbers");
  uint64_t *keys = wh_tensor_blank(call, WH_I64, x->shape)->data;
  uint64_t flips =
      (x->element->is_unsigned ? 0 : sign_bit) ^ (order.is_descending ? UINT64_MAX : 0);
  for (int64_t i = 0; i < x->count; i++) {
    keys[i] =
        x->element->kind == WH_REAL ? real_key(x->reals[i], order) : (uint64_t)x->ints[i] ^ flips;
  }
  return keys;
}

bool wh_elements_overlap(const wh_tensor_t *x, int64_t a, int64_t b) {
  wh_doubt_t both = wh_doubt_join(wh_doubt_at(x, a), wh_doubt_at(x, b));
  return both > 0 && wh_element_distance(x, a, x, b) <= both;
}

// Whether NaN or an undefined element unsettles a whole row: INFINITY, undefined, or else zero.
static wh_doubt_t row_doubt(const wh_tensor_t *x, int64_t first, int64_t size, wh_order_t order) {
  bool minds_nans = order.nans == WH_NANS_OPEN && x->element->kind == WH_REAL && size > 1;
  wh_doubt_t doubt = 0;
  for (int64_t i = first; (minds_nans || x->doubts) && i < first + size; i++) {
    if (wh_doubt_at(x, i) < 0) return x->doubts[i];
    if (minds_nans && isnan(x->reals[i])) doubt = INFINITY;
  }
  return doubt;
}

wh_tensor_t *wh_arg_first(wh_call_t *call, wh_tensor_t *x, size_t axis, wh_order_t order) {
  WH_REQUIRE(call, axis < x->shape.rank, "has no axis to search");
  wh_shape_t shape = x->shape;
  int64_t size = shape.dims[axis];
  shape.dims[axis] = 1;
  wh_tensor_t *indices = wh_tensor_blank(call, WH_I64, shape);
  if (size == 0) return wh_undefined(call, WH_I64, shape, "searches an empty axis");
  x = wh_unpack(call, wh_move_axis(call, x, axis, shape.rank - 1));
  const uint64_t *keys = wh_order_keys(call, x, order);
  for (int64_t row = 0; row < indices->count; row++) {
    int64_t first = row * size;
    int64_t best = first;
    for (int64_t i = first; i < first + size; i++) {
      if (keys[i] < keys[best] || (keys[i] == keys[best] && order.ties == WH_TIES_LATER)) best = i;
    }
    indices->ints[row] = best - first;
    wh_doubt_t doubt = row_doubt(x, first, size, order);
    for (int64_t i = first; (x->doubts || order.ties == WH_TIES_OPEN) && i < first + size; i++) {
      if (wh_elements_overlap(x, i, best) || (keys[i] == keys[best] && order.ties == WH_TIES_OPEN))
        doubt = wh_doubt_wider(doubt, (double)llabs(i - best));
    }
    wh_doubt_raise(call, indices, row, doubt);
  }
  return indices;
}

typedef struct {
  uint64_t key;
  int64_t index;  // Negated if the later of two equal elements goes first.
} entry_t;

static int compare_entries(const void *left, const void *right) {
  const entry_t *a = left;
  const entry_t *b = right;
  if (a->key != b->key) return a->key < b->key ? -1 : 1;
  return (a->index > b->index) - (a->index < b->index);
}

// One end of the interval of a sorted element, on a scale that grows along the row.
static double interval_end(const wh_tensor_t *values, const entry_t *entry, int64_t position,
                           wh_order_t order, double side) {
  double value = wh_real_at(values, position) * (order.is_descending ? -1 : 1);
  if (isnan(value)) value = entry->key & sign_bit ? INFINITY : -INFINITY;
  wh_doubt_t doubt = wh_doubt_at(values, position);
  return isinf(doubt) ? side * doubt : value + side * doubt;
}

// Elements that may come in any order. The Nth smallest of them is as sure as the least sure.
static void doubt_run(wh_call_t *call, wh_sorted_t sorted, int64_t first, int64_t count,
                      wh_order_t order) {
  wh_doubt_t widest = 0;
  for (int64_t i = first; i < first + count; i++)
    widest = wh_doubt_wider(widest, wh_doubt_at(sorted.values, i));
  if (widest == 0 && order.ties != WH_TIES_OPEN) return;
  for (int64_t i = first; i < first + count; i++) wh_doubt_raise(call, sorted.values, i, widest);
  wh_doubt_order(call, sorted.indices, first, count);
}

// Cuts a sorted row into runs, wherever all that is before surely goes before all that is after.
static void doubt_row(wh_call_t *call, wh_sorted_t sorted, int64_t first, int64_t size,
                      const entry_t *entries, wh_order_t order, double *lowest_from) {
  const wh_tensor_t *values = sorted.values;
  bool has_doubts = values->doubts;
  lowest_from[size] = INFINITY;
  for (int64_t i = size - 1; has_doubts && i >= 0; i--) {
    lowest_from[i] =
        fmin(lowest_from[i + 1], interval_end(values, &entries[i], first + i, order, -1));
  }
  double highest = -INFINITY;
  for (int64_t i = 0, start = 0; i < size; i++) {
    highest = fmax(highest, interval_end(values, &entries[i], first + i, order, 1));
    bool goes_on = i + 1 < size && (has_doubts ? highest >= lowest_from[i + 1]
                                               : entries[i].key == entries[i + 1].key);
    if (goes_on) continue;
    doubt_run(call, sorted, first + start, i + 1 - start, order);
    start = i + 1;
  }
}

wh_sorted_t wh_sort_rows(wh_call_t *call, wh_tensor_t *x, wh_order_t order) {
  x = wh_unpack(call, x);
  int64_t size = x->count && x->shape.rank ? x->shape.dims[x->shape.rank - 1] : 1;
  const uint64_t *keys = wh_order_keys(call, x, order);
  wh_sorted_t sorted = {wh_tensor_blank(call, x->element, x->shape),
                        wh_tensor_blank(call, WH_I64, x->shape)};
  entry_t *entries = WH_NEW(call->arena, entry_t, (size_t)size);
  double *scratch = WH_NEW(call->arena, double, (size_t)size + 1);
  for (int64_t first = 0; first < x->count; first += size) {
    for (int64_t i = 0; i < size; i++)
      entries[i] = (entry_t){keys[first + i], order.ties == WH_TIES_LATER ? -i : i};
    qsort(entries, (size_t)size, sizeof *entries, compare_entries);
    for (int64_t i = 0; i < size; i++) {
      sorted.indices->ints[first + i] = llabs(entries[i].index);
      wh_element_copy(call, sorted.values, first + i, x, first + llabs(entries[i].index));
    }
    wh_doubt_t doubt = row_doubt(x, first, size, order);
    if (doubt == 0) doubt_row(call, sorted, first, size, entries, order, scratch);
    for (int64_t i = first; doubt != 0 && i < first + size; i++) {
      wh_doubt_raise(call, sorted.values, i, doubt);
      wh_doubt_raise(call, sorted.indices, i, doubt);
    }
  }
  return sorted;
}
