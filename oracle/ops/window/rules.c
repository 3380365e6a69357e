// oracle/ops/window/rules.c: shape rules for ops that slide a window.
#include "oracle/ops/window/rules.h"

#include <ctype.h>
#include <string.h>

#include "base/regex.h"
#include "oracle/ops/window/window.h"

// A layout has a character for each axis: a digit for a spatial one, and else a letter. Equal
// letters are equal sizes. A filter's `i` and `j` are one group's share of `c` and of `o`.
typedef struct {
  const char *layouts[3];  // Of the input, the filter and the result.
  wh_dims_t dims[3];
  // A list of one item holds for every axis, and an empty one gives the default.
  wh_ints_t strides;
  wh_ints_t dilations;
  wh_ints_t kernel;  // Where there is no filter.
  wh_ints_t padding[2];
  wh_ints_t output_padding;
  bool is_transposed;
  bool pads_to_same;
} window_t;

enum { INPUT, FILTER, RESULT };

// Refuses the site for a number so large that a sum of a few could overflow.
static int64_t item(wh_site_t *site, wh_ints_t ints, size_t axis, int64_t absent) {
  int64_t number = ints.count ? ints.items[WH_MIN(axis, ints.count - 1)] : absent;
  return wh_site_require(site, number >= INT32_MIN && number <= INT32_MAX) ? number : absent;
}

// Zero if there is none.
static wh_dim_t find(const window_t *window, size_t value, int letter) {
  const char *at = strchr(window->layouts[value], letter);
  return at ? window->dims[value].first + (size_t)(at - window->layouts[value]) : 0;
}

static void slide(wh_site_t *site, const window_t *window, size_t axis) {
  int digit = '0' + (int)axis;
  int64_t stride = item(site, window->strides, axis, 1);
  int64_t dilation = item(site, window->dilations, axis, 1);
  int64_t padding =
      item(site, window->padding[0], axis, 0) + item(site, window->padding[1], axis, 0);
  wh_dim_t kernel = find(window, FILTER, digit);
  if (!kernel) {
    kernel = wh_dim_hidden(site, item(site, window->kernel, axis, 0));
    wh_dim_freeze(site, kernel);
  }
  wh_formula_t formula = {find(window, RESULT, digit), .constant = stride - 1, .divisor = stride};
  WH_PUSH(site->arena, formula.terms,
          (wh_term_t){find(window, INPUT, digit), window->is_transposed ? stride : 1});
  if (window->is_transposed) {
    formula.constant =
        item(site, window->output_padding, axis, 0) + 1 - stride - padding - dilation;
    formula.divisor = 1;
    WH_PUSH(site->arena, formula.terms, (wh_term_t){kernel, dilation});
  } else if (!window->pads_to_same) {
    formula.constant += padding + dilation;
    WH_PUSH(site->arena, formula.terms, (wh_term_t){kernel, -dilation});
  }
  wh_dim_keep_axis(site, kernel);
  wh_dim_derive(site, formula);
}

// `share` is the filter's, and `whole` has that many for each group. `other` is also divided.
static void split_into_groups(wh_site_t *site, wh_dim_t share, wh_dim_t whole, wh_dim_t other) {
  const char *place = wh_site_place(site, WH_ROLE_GROUPS);
  int64_t count = wh_site_int(site, place, 1);
  if (count == 1) {
    wh_dim_equal(site, share, whole);
    return;
  }
  if (!wh_site_require(site, count > 1 && wh_dim_size(site, other) % count == 0)) return;
  wh_dim_t groups = wh_dim_hidden(site, count);
  wh_site_spell_sizes(site, place, (wh_dims_t){groups, 1});
  wh_dim_multiply(site, whole, groups, share);
  wh_dim_multiply(site, other, groups, wh_dim_hidden(site, wh_dim_size(site, other) / count));
}

static void describe(wh_site_t *site, const window_t *window) {
  for (size_t value = INPUT; value <= RESULT; value++) {
    if (!wh_site_require(site, strlen(window->layouts[value]) == window->dims[value].rank)) return;
  }
  for (size_t value = INPUT; value <= RESULT; value++) {
    wh_dims_keep_axes(site, window->dims[value]);
    for (const char *letter = window->layouts[value]; *letter; letter++) {
      if (isdigit(*letter) && value == INPUT) slide(site, window, (size_t)(*letter - '0'));
      for (size_t later = value + 1; isalpha(*letter) && later <= RESULT; later++) {
        if (find(window, later, *letter))
          wh_dim_equal(site, find(window, value, *letter), find(window, later, *letter));
      }
    }
  }
  if (find(window, FILTER, 'i'))
    split_into_groups(site, find(window, FILTER, 'i'), find(window, INPUT, 'c'),
                      find(window, FILTER, 'o'));
  if (find(window, FILTER, 'j'))
    split_into_groups(site, find(window, FILTER, 'j'), find(window, RESULT, 'o'),
                      find(window, FILTER, 'c'));
}

static wh_ints_t ints_of(wh_site_t *site, wh_role_t role) {
  return wh_site_optional_ints(site, wh_site_place(site, role));
}

// All but the layouts and the padding, which each dialect orders in its own way.
static window_t read_window(wh_site_t *site) {
  return (window_t){.strides = ints_of(site, WH_ROLE_STRIDES),
                    .dilations = ints_of(site, WH_ROLE_DILATIONS),
                    .kernel = ints_of(site, WH_ROLE_WINDOW),
                    .output_padding = ints_of(site, WH_ROLE_OUTPUT_PADDING)};
}

static bool is_transposed(wh_site_t *site) {
  return wh_arguments_find(site->row->arguments, WH_ROLE_FILTER) &&
         wh_site_int(site, wh_site_place(site, WH_ROLE_IS_TRANSPOSED),
                     site->row->variant.is_transposed);
}

static void tie_to_features(wh_site_t *site, wh_dims_t result) {
  static const wh_role_t roles[] = {WH_ROLE_FILTER_SCALE, WH_ROLE_FILTER_ZERO_POINT, WH_ROLE_BIAS};
  for (size_t i = 0; i < WH_COUNT_OF(roles); i++) {
    wh_dims_t vector = wh_site_operand(site, wh_arguments_position(site->row->arguments, roles[i]));
    if (vector.rank == 1) wh_dim_broadcast(site, vector.first, wh_dim_at(site, result, 1));
  }
}

// For the layout of PyTorch and ONNX.
static void describe_channels_first(wh_site_t *site, window_t *window) {
  size_t filter = wh_arguments_position(site->row->arguments, WH_ROLE_FILTER);
  bool is_pool = filter == SIZE_MAX;
  window->is_transposed = is_transposed(site);
  wh_dims_t input = wh_site_operand(site, 0);
  if (!wh_site_require(site, input.rank >= 3 && input.rank <= 5)) return;
  const char *letters[] = {"nc", window->is_transposed ? "cj" : "oi", is_pool ? "nc" : "no"};
  wh_dims_t dims[] = {input, wh_site_operand(site, filter), wh_site_result(site, 0)};
  for (size_t value = INPUT; value <= RESULT; value++) {
    bool is_absent = is_pool && value == FILTER;
    window->layouts[value] = is_absent ? ""
                                       : wh_string_format(site->arena, "%s%.*s", letters[value],
                                                          (int)input.rank - 2, "012");
    window->dims[value] = is_absent ? (wh_dims_t){0} : dims[value];
  }
  describe(site, window);
  tie_to_features(site, dims[RESULT]);
  if (wh_site_result(site, 1).rank) wh_dims_equal(site, dims[RESULT], wh_site_result(site, 1));
}

void wh_rule_onnx_window(wh_site_t *site) {
  if (wh_site_int(site, wh_site_place(site, WH_ROLE_CEIL_MODE), 0)) {
    wh_rule_channels(site);
    return;
  }
  const char *automatic = wh_site_string(site, wh_site_place(site, WH_ROLE_AUTO_PAD));
  wh_ints_t pads = ints_of(site, WH_ROLE_PADDING);
  window_t window = read_window(site);
  window.pads_to_same = automatic && wh_string_starts_with(automatic, "SAME");
  for (size_t i = 0; i < pads.count; i++)
    WH_PUSH(site->arena, window.padding[i >= pads.count / 2], pads.items[i]);
  wh_site_require(
      site, !wh_site_has(site, "output_shape") && !(is_transposed(site) && window.pads_to_same));
  describe_channels_first(site, &window);
  wh_dims_t filter = window.dims[FILTER];
  if (window.kernel.count && filter.rank > 2)
    wh_site_spell_sizes(site, wh_site_place(site, WH_ROLE_WINDOW),
                        (wh_dims_t){filter.first + 2, filter.rank - 2});
}

void wh_rule_aten_convolution(wh_site_t *site) {
  window_t window = read_window(site);
  window.padding[0] = window.padding[1] = ints_of(site, WH_ROLE_PADDING);
  describe_channels_first(site, &window);
}

void wh_rule_aten_pool(wh_site_t *site) {
  bool has_batch = wh_site_operand(site, 0).rank == wh_rank_in_name(site->op) + 2;
  if (!has_batch || wh_site_int(site, wh_site_place(site, WH_ROLE_CEIL_MODE), 0)) {
    wh_rule_planes(site);
    return;
  }
  window_t window = read_window(site);
  window.padding[0] = window.padding[1] = ints_of(site, WH_ROLE_PADDING);
  if (!window.strides.count) window.strides = window.kernel;
  describe_channels_first(site, &window);
}

static void describe_with_layouts(wh_site_t *site, window_t *window, wh_strings_t layouts,
                                  wh_dims_t result) {
  if (!wh_site_require(site, layouts.count == 3)) return;
  for (size_t value = INPUT; value <= RESULT; value++) {
    window->layouts[value] = layouts.items[value];
    window->dims[value] = value == RESULT ? result : wh_site_operand(site, value);
  }
  describe(site, window);
}

void wh_rule_linalg_window(wh_site_t *site) {
  window_t window = read_window(site);
  wh_dims_t result = wh_site_operand(site, site->op->operands.count - 1);
  if (site->op->results.count) wh_dims_equal(site, result, wh_site_result(site, 0));
  describe_with_layouts(site, &window, wh_strings_split(site->arena, site->row->letters, ","),
                        result);
}

static bool is_all_ones(wh_ints_t ints) {
  for (size_t i = 0; i < ints.count; i++) {
    if (ints.items[i] != 1) return false;
  }
  return true;
}

static void pad_in_pairs(wh_site_t *site, window_t *window) {
  wh_ints_t pads = ints_of(site, WH_ROLE_PADDING);
  for (size_t i = 0; i < pads.count; i++)
    WH_PUSH(site->arena, window->padding[i % 2], pads.items[i]);
}

void wh_rule_stablehlo_window(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t places =
      site->row->variant.scatters ? wh_site_operand(site, 1) : wh_site_result(site, 0);
  if (!wh_site_require(site, is_all_ones(wh_site_optional_ints(site, "base_dilations")))) return;
  const char *digits = wh_string_format(site->arena, "%.*s", (int)input.rank, "0123456789");
  window_t window = read_window(site);
  window.layouts[INPUT] = window.layouts[RESULT] = digits;
  window.layouts[FILTER] = "";
  window.dims[INPUT] = input;
  window.dims[RESULT] = places;
  pad_in_pairs(site, &window);
  describe(site, &window);
  if (site->row->variant.scatters) wh_dims_equal(site, input, wh_site_result(site, 0));
  for (size_t i = 1; i < site->op->results.count; i++) {
    wh_dims_equal(site, input, wh_site_operand(site, i));
    wh_dims_equal(site, places, wh_site_result(site, i));
  }
}

void wh_rule_stablehlo_convolution(wh_site_t *site) {
  const char *numbers = wh_op_attr(site->op, "dimension_numbers");
  const char *start = numbers ? strchr(numbers, '[') : NULL;
  if (!wh_site_require(site, start && wh_site_int(site, "batch_group_count", 1) == 1 &&
                                 is_all_ones(wh_site_optional_ints(site, "lhs_dilation"))))
    return;
  // From `[b, 0, 1, f]x[0, 1, i, o]->[b, 0, 1, f]>`, where `f` means two things.
  const char *letters = wh_regex_replace(site->arena, wh_regex_of("[ ,]"), start, "");
  letters = wh_regex_replace(site->arena, wh_regex_of("f(.*)f"), letters, "c$1o");
  window_t window = read_window(site);
  pad_in_pairs(site, &window);

  describe_with_layouts(site, &window, wh_strings_split(site->arena, letters, "[]x->"),
                        wh_site_result(site, 0));
}
