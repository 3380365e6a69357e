// oracle/inputs/values.c: draws the numbers of an input array from a seed.
#include "oracle/inputs/values.h"

#include <math.h>

#include "base/random.h"

static const char *const kind_names[] = {"ordinary", "small whole",       "negative", "edge",
                                         "positive", "partly non-finite", "sparse"};

wh_input_kind_t wh_input_kind_of_set(size_t set) {
  if (set < WH_INPUT_KIND_COUNT) return (wh_input_kind_t)set;
  if (set == WH_SPARSE_SET) return WH_INPUTS_SPARSE;
  if (set >= WH_FIRST_NON_FINITE_SET) return WH_INPUTS_NON_FINITE;
  return set % 3 ? WH_INPUTS_EDGES : WH_INPUTS_WHOLE;
}

const char *wh_input_kind_name(wh_input_kind_t kind) {
  return kind_names[kind];
}

static int64_t between(uint64_t *state, int64_t least, int64_t greatest) {
  return least + (int64_t)(wh_random_bits(state) % (uint64_t)(greatest - least + 1));
}

static int64_t edge_int(uint64_t *state, const wh_element_t *element) {
  // IREE may hold a wider integer in 32 bits.
  const wh_element_t *held = element->bits > 32 ? WH_I32 : element;
  int64_t least = element->is_unsigned ? 0 : wh_int_least(held);
  int64_t greatest = wh_int_greatest(held);
  const int64_t edges[] = {
      0, 1, 2, 7, least, least + 1, greatest, greatest - 1, greatest / 2 + 1, WH_MAX(least, -1)};
  return edges[between(state, 0, WH_COUNT_OF(edges) - 1)];
}

static int64_t draw_int(uint64_t *state, wh_input_kind_t kind, wh_domain_t domain,
                        const wh_element_t *element) {
  static const int64_t ranges[][2] = {[WH_INPUTS_ORDINARY] = {-20, 20},
                                      [WH_INPUTS_WHOLE] = {0, 3},
                                      [WH_INPUTS_NEGATIVE] = {-9, -1},
                                      [WH_INPUTS_POSITIVE] = {1, 9}};
  if (kind >= WH_INPUT_KIND_COUNT) kind = WH_INPUTS_ORDINARY;
  if (kind == WH_INPUTS_EDGES && !domain.is_bounded) return edge_int(state, element);
  int64_t least = domain.is_bounded ? (int64_t)domain.least : ranges[kind][0];
  int64_t greatest = domain.is_bounded ? (int64_t)domain.greatest : ranges[kind][1];
  if (element->is_unsigned && greatest < 0) greatest = -least;
  least = WH_MAX(least, wh_int_least(element));
  if (element->bits < 64) greatest = WH_MIN(greatest, wh_int_greatest(element));
  if (element->bits == 1 && !domain.is_bounded) least = 0;
  return between(state, WH_MIN(least, greatest), greatest);
}

// Ties, numbers just below a power of two, those where functions saturate or cancel, and one whose
// square overflows f16.
static double edge_real(uint64_t *state) {
  static const double edges[] = {0,      1,      2,      3,    0.5,  1.5, 2.5, 0.49999997,
                                 0.9999, 1.9999, 7.9999, 1e-3, 1e-6, 20,  100, 300};
  double magnitude = edges[between(state, 0, WH_COUNT_OF(edges) - 1)];
  return wh_random_bits(state) % 2 && magnitude > 0 ? -magnitude : magnitude;
}

static double draw_real(uint64_t *state, wh_input_kind_t kind, wh_domain_t domain) {
  double uniform = (wh_random_signed(state) + 1) / 2;
  if (domain.is_bounded) return domain.least + uniform * (domain.greatest - domain.least);
  switch (kind) {
    case WH_INPUTS_WHOLE: return (double)between(state, -3, 4);
    case WH_INPUTS_NEGATIVE: return -0.1 - 4 * uniform;
    case WH_INPUTS_EDGES: return edge_real(state);
    case WH_INPUTS_POSITIVE: return 0.05 + 0.9 * uniform;
    case WH_INPUTS_SPARSE:
      return uniform < (domain.density > 0 ? domain.density : 0.125)
                 ? copysign(1, wh_random_signed(state))
                 : 0;
    // Three uniform numbers add up to about a normal one.
    default:
      return (2 * uniform - 1 + wh_random_signed(state) + wh_random_signed(state)) *
             (domain.scale > 0 ? domain.scale : 1);
  }
}

// Few enough that most rows of a matrix have none, since one spoils every sum that it is in.
static double spoil(uint64_t *state, double number, int64_t count) {
  static const double numbers[] = {NAN, NAN, INFINITY, -INFINITY};
  if (between(state, 0, 1 + (int64_t)sqrt((double)count))) return number;
  return numbers[between(state, 0, WH_COUNT_OF(numbers) - 1)];
}

void wh_array_draw(wh_arena_t *arena, wh_input_kind_t kind, wh_domain_t domain, uint64_t seed,
                   wh_array_t *array) {
  const wh_element_t *type = wh_element_number(array->element);
  unsigned char *bytes = wh_array_allocate(arena, array);
  int64_t row = array->shape.rank ? array->shape.dims[array->shape.rank - 1] : 1;
  for (int64_t i = 0, count = wh_array_count_numbers(array); i < count; i++) {
    if (type->kind == WH_REAL) {
      double number = fmax(fmin(draw_real(&seed, kind, domain), type->largest), -type->largest);
      if (kind == WH_INPUTS_NON_FINITE && !domain.is_bounded && type->specials != WH_SPECIALS_NONE)
        number = spoil(&seed, number, count);
      wh_array_store(array, bytes, i,
                     wh_real_to_bits(type, domain.avoids_zero && number == 0 ? 1 : number));
      continue;
    }
    int64_t number =
        domain.is_mask ? i % row == 0 || between(&seed, 0, 3) : draw_int(&seed, kind, domain, type);
    wh_array_store(array, bytes, i, (uint64_t)(domain.avoids_zero && number == 0 ? 1 : number));
  }
}
