// oracle/ops/contraction/dot_general.c: StableHLO's products, with their axes listed by number.
#include "base/regex.h"
#include "oracle/ops/contraction/product.h"
#include "oracle/shapes/site.h"

static wh_ints_t listed_axes(wh_call_t *call, const char *side, const char *role) {
  return wh_ints_from(
      call, wh_string_format(call->arena, "dot_dimension_numbers.%s_%s_dimensions", side, role));
}

// Gives each pair of axes with that role one letter, and takes them out of `left_over`.
static const char *pair_axes(wh_call_t *call, const char *role, wh_tensor_t *const *sides,
                             char *const *letters, wh_axes_t *left_over) {
  wh_ints_t lhs = listed_axes(call, "lhs", role);
  wh_ints_t rhs = listed_axes(call, "rhs", role);
  WH_REQUIRE(call, lhs.count == rhs.count, "has unpaired %s dimensions", role);
  char *paired = WH_NEW(call->arena, char, lhs.count + 1);
  for (size_t i = 0; i < lhs.count; i++) {
    size_t a = wh_axis_of(call, lhs.items[i], sides[0]->shape.rank);
    size_t b = wh_axis_of(call, rhs.items[i], sides[1]->shape.rank);
    WH_REQUIRE(call,
               (left_over[0] & WH_AXIS(a)) && (left_over[1] & WH_AXIS(b)) &&
                   sides[0]->shape.dims[a] == sides[1]->shape.dims[b],
               "has %s dimensions that do not match", role);
    left_over[0] &= ~WH_AXIS(a);
    left_over[1] &= ~WH_AXIS(b);
    paired[i] = letters[1][b] = letters[0][a];
  }
  return paired;
}

static void dot_general(wh_call_t *call) {
  wh_ignore(call, "precision_config");
  wh_tensor_t *sides[] = {wh_factor(call, 0), wh_factor(call, 1)};
  char *letters[] = {(char[WH_MAX_RANK + 1]){0}, (char[WH_MAX_RANK + 1]){0}};
  wh_axes_t left_over[] = {WH_AXES(0, sides[0]->shape.rank), WH_AXES(0, sides[1]->shape.rank)};
  for (size_t side = 0; side < 2; side++) {
    for (size_t axis = 0; axis < sides[side]->shape.rank; axis++)
      letters[side][axis] = (char)((side ? 'A' : 'a') + axis);
  }
  wh_buffer_t result = {.arena = call->arena};
  wh_buffer_add(&result, pair_axes(call, "batching", sides, letters, left_over));
  pair_axes(call, "contracting", sides, letters, left_over);
  for (size_t side = 0; side < 2; side++) {
    for (size_t axis = 0; letters[side][axis]; axis++) {
      if (left_over[side] & WH_AXIS(axis)) wh_buffer_format(&result, "%c", letters[side][axis]);
    }
  }
  wh_give(call,
          wh_contract(call, sides[0], letters[0], sides[1], letters[1], wh_buffer_string(&result)));
}

static wh_indices_t dimension_numbers(wh_site_t *site, const char *key, wh_dims_t dims) {
  const char *numbers = wh_op_attr(site->op, "dot_dimension_numbers");
  const char *list = numbers ? wh_text_find(wh_text_of(numbers), key) : NULL;
  wh_match_t match;
  wh_ints_t axes = {0};
  if (list && wh_regex_find(wh_regex_of("\\[.*?\\]"), wh_text_of(list), &match)) {
    wh_site_require(
        site, wh_attr_read_ints(site->arena, wh_string_copy(site->arena, match.groups[0]), &axes));
  }
  wh_indices_t named = {0};
  for (size_t i = 0; i < axes.count; i++)
    WH_PUSH(site->arena, named, wh_dim_at(site, dims, axes.items[i]));
  return named;
}

// The result has the batch axes, then the other axes of each side that are not contracted.
static void dot_general_rule(wh_site_t *site) {
  wh_dims_t sides[] = {wh_site_operand(site, 0), wh_site_operand(site, 1)};
  wh_dims_t result = wh_site_result(site, 0);
  wh_indices_t batch[] = {dimension_numbers(site, "lhs_batching", sides[0]),
                          dimension_numbers(site, "rhs_batching", sides[1])};
  wh_indices_t summed[] = {dimension_numbers(site, "lhs_contracting", sides[0]),
                           dimension_numbers(site, "rhs_contracting", sides[1])};
  wh_site_require(site, batch[0].count == batch[1].count && summed[0].count == summed[1].count);
  for (size_t i = 0; i < WH_MIN(summed[0].count, summed[1].count); i++)
    wh_dim_equal(site, summed[0].items[i], summed[1].items[i]);
  int64_t next = (int64_t)batch[0].count;
  for (size_t side = 0; side < WH_COUNT_OF(sides); side++) {
    for (size_t i = 0; i < batch[side].count; i++)
      wh_dim_equal(site, batch[side].items[i], wh_dim_at(site, result, (int64_t)i));
    for (wh_dim_t dim = sides[side].first; dim < sides[side].first + sides[side].rank; dim++) {
      if (!wh_indices_contain(batch[side], dim) && !wh_indices_contain(summed[side], dim)) {
        wh_dim_equal(site, dim, wh_dim_at(site, result, next++));
      }
    }
    wh_dims_keep_axes(site, sides[side]);
  }
}

// clang-format off
const wh_op_row_t wh_dot_general_ops[] = {
    {"stablehlo.dot_general", .kernel = dot_general, .error_model = WH_DOT_PRODUCT,
     .shape_rule = dot_general_rule, .retyping = WH_TYPES_ANY},
    {0},
};
// clang-format on
