// oracle/ops/indexing/choice.c: doubts about which of several elements an op chooses.
#include "oracle/ops/indexing/choice.h"

void wh_doubt_raise(wh_call_t *call, wh_tensor_t *fresh, int64_t position, wh_doubt_t doubt) {
  wh_doubt_t present = wh_doubt_at(fresh, position);
  if (present < 0 || (doubt >= 0 && doubt <= present)) return;
  wh_doubt_add(call, fresh, position, doubt < 0 ? doubt : doubt - present);
}

static double real_distance(double a, double b) {
  if (a == b || (isnan(a) && isnan(b))) return 0;
  return isnan(a) || isnan(b) ? INFINITY : fabs(a - b);
}

double wh_element_distance(const wh_tensor_t *a, int64_t in_a, const wh_tensor_t *b, int64_t in_b) {
  double distance = real_distance(wh_real_at(a, in_a), wh_real_at(b, in_b));
  if (a->element->kind == WH_COMPLEX)
    return distance + real_distance(cimag(a->complexes[in_a]), cimag(b->complexes[in_b]));
  if (a->element->kind == WH_REAL || a->ints[in_a] == b->ints[in_b]) return distance;
  // Large integers lose up to an ulp each on their way to doubles.
  return fabs(wh_real_at(a, in_a)) < 0x1p53 ? distance : distance + 0x1p12;
}

void wh_doubt_order(wh_call_t *call, wh_tensor_t *fresh, int64_t first, int64_t count) {
  if (count < 2) return;
  wh_doubt_t radius = 0;
  for (int64_t i = first; i < first + count; i++) {
    double distance = wh_element_distance(fresh, i, fresh, first);
    radius = wh_doubt_wider(radius, wh_doubt_join(wh_doubt_at(fresh, i), distance));
  }
  for (int64_t i = first; i < first + count; i++) {
    double distance = wh_element_distance(fresh, i, fresh, first);
    wh_doubt_raise(call, fresh, i, wh_doubt_join(radius, distance));
  }
}
