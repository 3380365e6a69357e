// reducer/output/stock_tests.c: makes stock tests of a wrong result. It compares a whole result
// under one threshold, or else one element in awk.
#include "reducer/output/stock_tests.h"

#include <inttypes.h>
#include <math.h>

#include "ir/data/array_form.h"
#include "oracle/compare/compare.h"

// The runtime prints six digits, and no more than this many elements unless it is told to.
static const double PRINTING_ERROR = 1e-5;
enum { MOST_PRINTED_ELEMENTS = 1024 };
// A threshold is written with two digits, and must not round to less than is allowed.
static const double ROUNDING_MARGIN = 1.06;

// The types for which some release takes a threshold, and the least that any allows without it.
static const struct {
  const wh_element_t *element;
  double by_default;
} thresholds[] = {{&wh_f16, 1e-3}, {&wh_bf16, 0}, {&wh_f32, 1e-4}, {&wh_f64, 1e-4}};

typedef struct {
  wh_arena_t *arena;
  size_t result;
  const wh_port_t *port;
  const wh_result_t *right;
  const wh_array_t *expected;  // `right`, in the type that a compiler demoted it to.
  const wh_array_t *got;
  wh_stock_proposals_t *proposals;
} proposer_t;

// How far from the expected element a right one may be.
static double reach_at(const proposer_t *proposer, int64_t position) {
  double allowed = proposer->right->doubts ? proposer->right->doubts[position] : 0;
  const wh_element_t *element = proposer->expected->element;
  if (allowed < 0 || isinf(allowed)) return INFINITY;
  if (allowed == 0 || element->kind != WH_REAL) return allowed;
  double value = wh_result_real(proposer->right, position);
  double expected = wh_array_real(proposer->expected, position);
  // Equal infinities give NaN, which fmax passes over.
  return fmax(0, fmax(wh_real_round(element, value + allowed) - expected,
                      expected - wh_real_round(element, value - allowed)));
}

static void propose_comparison(const proposer_t *proposer, wh_strings_t flags) {
  flags = wh_strings_copy(proposer->arena, flags);
  WH_PUSH(proposer->arena, *proposer->proposals,
          (wh_stock_proposal_t){{proposer->result, proposer->expected, flags},
                                {proposer->result, proposer->got, flags}});
}

// One threshold serves all elements, so it must be as wide as the widest allowance.
static void propose_comparisons(const proposer_t *proposer) {
  const wh_element_t *element = proposer->expected->element;
  double reach = 0;
  for (int64_t i = 0, count = wh_shape_count(proposer->expected->shape); i < count; i++)
    reach = fmax(reach, reach_at(proposer, i));
  size_t row = 0;
  while (row < WH_COUNT_OF(thresholds) && thresholds[row].element != element) row++;
  bool has_threshold = row < WH_COUNT_OF(thresholds);
  if (reach <= (has_threshold ? thresholds[row].by_default : 0))
    propose_comparison(proposer, (wh_strings_t){0});
  if (!has_threshold || isinf(reach)) return;
  const char *threshold = wh_string_format(proposer->arena, "--expected_%s_threshold=%.2g",
                                           element->name, ROUNDING_MARGIN * reach);
  propose_comparison(proposer, WH_STRINGS(threshold));
  propose_comparison(proposer, WH_STRINGS(threshold, "--expected_rtol=0"));
}

// Whether the printed `x` is within `reach` of the element. Integers are printed with no sign bit
// of their own, and can have more digits than awk's numbers.
static const char *spell_condition(wh_arena_t *arena, const wh_array_t *array, int64_t position,
                                   double reach) {
  const wh_element_t *element = array->element;
  double value = wh_array_real(array, position);
  if (element->kind == WH_INTEGER && reach == 0) {
    int64_t number = wh_array_int(array, position);
    if (element->bits > 1)
      number = wh_int_wrap(wh_element_of_integer(element->bits, false), number);
    return wh_string_format(arena, "x == \"%" PRId64 "\"", number);
  }
  if (isnan(value)) return "x ~ /NAN/";
  if (isinf(value)) return value > 0 ? "x == \"INF\"" : "x == \"-INF\"";
  reach += PRINTING_ERROR * (fabs(value) + reach);
  return wh_string_format(arena, "x ~ /^-?[0-9]/ && x >= %.7g && x <= %.7g", value - reach,
                          value + reach);
}

static wh_stock_test_t filter_for(const proposer_t *proposer, const wh_array_t *array,
                                  int64_t position, double reach) {
  wh_arena_t *arena = proposer->arena;
  wh_stock_test_t test = {proposer->result};
  int64_t count = wh_shape_count(array->shape);
  if (count > MOST_PRINTED_ELEMENTS)
    WH_PUSH(arena, test.flags,
            wh_string_format(arena, "--output_max_element_count=%" PRId64, count));
  // A tensor is on the line after its heading, and its type is the first field.
  const char *reading = proposer->port->is_number
                            ? "x = $NF"
                            : wh_string_format(arena, "getline; x = $%" PRId64, position + 2);
  const char *index = array->shape.rank ? wh_shape_spell_index(arena, array->shape, position) : "";
  test.filter =
      wh_string_format(arena,
                       "$1 == \"result\" && $2 == %zu { %s } END { if (%s) exit; "
                       "print \"[FAILED] result[%zu]%s is \" x \", not %s\"; exit 1 }",
                       proposer->result, reading, spell_condition(arena, array, position, reach),
                       proposer->result, index, wh_form_spell_element(arena, array, position));
  return test;
}

// Takes the element that is the most clearly wrong, whatever its neighbours may be.
static void propose_filter(const proposer_t *proposer) {
  const wh_array_t *got = proposer->got;
  if (got->element->part || !wh_shape_equal(got->shape, proposer->expected->shape)) return;
  int64_t worst = -1;
  double widest_margin = -INFINITY;
  for (int64_t i = 0, count = wh_shape_count(got->shape); i < count; i++) {
    double reach = reach_at(proposer, i);
    if (isinf(reach) || wh_result_admits(proposer->right, i, got, i)) continue;
    double expected = wh_array_real(proposer->expected, i);
    double margin =
        fabs(wh_array_real(got, i) - expected) - reach - PRINTING_ERROR * fabs(expected);
    if (isnan(margin)) margin = INFINITY;
    if (margin <= widest_margin) continue;
    widest_margin = margin;
    worst = i;
  }
  if (worst < 0) return;
  WH_PUSH(proposer->arena, *proposer->proposals,
          (wh_stock_proposal_t){
              filter_for(proposer, proposer->expected, worst, reach_at(proposer, worst)),
              filter_for(proposer, got, worst, 0)});
}

static const wh_array_t *as_demoted(wh_arena_t *arena, const wh_array_t *right,
                                    const wh_element_t *element) {
  if (element->kind != right->element->kind || element->bits == right->element->bits ||
      (right->element->bits < 32 && right->shape.rank))
    return right;
  wh_array_t demoted = wh_array_convert(arena, right, element);
  return wh_arena_copy(arena, &demoted, 1, sizeof demoted);
}

wh_stock_proposals_t wh_stock_propose(wh_arena_t *arena, wh_ports_t ports, wh_results_t right,
                                      wh_arrays_t got) {
  wh_stock_proposals_t proposals = {0};
  wh_stock_proposals_t filters = {0};
  for (size_t i = 0; i < right.count && i < got.count; i++) {
    if (!wh_compare(arena, (wh_results_t){&right.items[i], 1}, (wh_arrays_t){&got.items[i], 1})
             .is_wrong)
      continue;
    const wh_array_t *expected = as_demoted(arena, &right.items[i].array, got.items[i].element);
    proposer_t proposer = {arena,         i,         &ports.items[i], &right.items[i], expected,
                           &got.items[i], &proposals};
    // The runtime finds any two bare numbers different.
    if (!ports.items[i].is_number) propose_comparisons(&proposer);
    proposer.proposals = &filters;
    propose_filter(&proposer);
  }
  for (size_t i = 0; i < filters.count; i++) WH_PUSH(arena, proposals, filters.items[i]);
  return proposals;
}
