// fuzz/generate/recipes.c: proposes StableHLO's products, reductions, gathers and changes of shape.
#include "fuzz/generate/recipes.h"

#include <inttypes.h>

#include "fuzz/generate/plan.h"

static int64_t between(const wh_step_t *step, int64_t least, int64_t greatest) {
  return wh_dice_between(step->swarm->dice, least, greatest);
}

static wh_ints_t permutation(const wh_step_t *step, size_t count) {
  return wh_dice_permutation(step->arena, step->swarm->dice, count);
}

static const char *spell(const wh_step_t *step, wh_ints_t ints, size_t first, size_t count) {
  return wh_ints_spell(step->arena, (wh_ints_t){ints.items + first, count});
}

// Adds the first operand, and gives its shape.
static wh_shape_t add_data(wh_step_t *step, int64_t least_rank, int64_t greatest_rank) {
  wh_shape_t shape =
      step->previous ? step->previous->samples[0].shape
                     : wh_step_draw_shape(step, (size_t)between(step, least_rank, greatest_rank));
  wh_step_add_tensor(step, step->element, shape);
  return shape;
}

static void add_array(wh_step_t *step, const char *name, wh_ints_t ints) {
  wh_step_add_attribute(step, name, "array<i64%s%s>", ints.count ? ": " : "",
                        wh_ints_spell(step->arena, ints));
}

static void add_drawn(wh_step_t *step, const char *name, size_t count, int64_t greatest) {
  wh_ints_t ints = {0};
  while (ints.count < count) WH_PUSH(step->arena, ints, between(step, 1, greatest));
  add_array(step, name, ints);
}

static void add_padding(wh_step_t *step, size_t count, int64_t least) {
  wh_ints_t ints = {0};
  while (ints.count < 2 * count) WH_PUSH(step->arena, ints, between(step, least, 1));
  wh_array_t array = wh_array_of_ints(step->arena, WH_I64, WH_SHAPE((int64_t)count, 2), ints);
  wh_step_add_attribute(step, "padding", "%s",
                        wh_dialect_dense(step->arena, step->dialect, &array));
}

static void set_region(wh_step_t *step, const char *op, const char *attribute,
                       const wh_element_t *result) {
  const char *in = step->element->name;
  step->region = wh_string_format(
      step->arena,
      "({\n  ^bb0(%%a: tensor<%s>, %%b: tensor<%s>):\n"
      "    %%c = \"stablehlo.%s\"(%%a, %%b) {%s} : (tensor<%s>, tensor<%s>) -> tensor<%s>\n"
      "    \"stablehlo.return\"(%%c) : (tensor<%s>) -> ()\n  }) ",
      in, in, op, attribute, in, in, result->name, result->name);
}

// The first value may be combined in any number of times, so only a sum has to start at zero.
static double set_combiner(wh_step_t *step) {
  static const char *const ops[] = {"add", "maximum", "minimum"};
  size_t chosen = step->element->part ? 0 : (size_t)between(step, 0, 2);
  set_region(step, ops[chosen], "", step->element);
  return chosen ? (double)between(step, 0, 1) : 0;
}

static void add_fold(wh_step_t *step) {
  wh_array_t first = wh_array_of_number(step->arena, step->element, WH_SCALAR, set_combiner(step));
  wh_step_add_constant(step, &first);
}

static bool reduce(wh_step_t *step) {
  wh_ints_t axes = permutation(step, add_data(step, 1, 4).rank);
  axes.count = (size_t)between(step, axes.count > 0, (int64_t)axes.count);
  add_fold(step);
  add_array(step, "dimensions", axes);
  return true;
}

static bool reduce_window(wh_step_t *step) {
  size_t rank = add_data(step, 1, 4).rank;
  add_fold(step);
  add_drawn(step, "window_dimensions", rank, 3);
  if (between(step, 0, 1)) add_drawn(step, "window_strides", rank, 2);
  if (!between(step, 0, 3)) add_drawn(step, "window_dilations", rank, 2);
  if (!between(step, 0, 5)) add_drawn(step, "base_dilations", rank, 2);
  if (between(step, 0, 1)) add_padding(step, rank, 0);
  return rank > 0;
}

static bool sort(wh_step_t *step) {
  int64_t rank = (int64_t)add_data(step, 1, 3).rank;
  set_region(step, "compare",
             between(step, 0, 1) ? "comparison_direction = #stablehlo<comparison_direction LT>"
                                 : "comparison_direction = #stablehlo<comparison_direction GT>",
             WH_BOOL);
  wh_step_add_attribute(step, "dimension", "%" PRId64 " : i64", between(step, 0, rank - 1));
  return rank > 0 && !step->element->part;
}

static bool dot_general(wh_step_t *step) {
  wh_shape_t left = add_data(step, 1, 4);
  size_t summed = (size_t)between(step, 0, (int64_t)WH_MIN(left.rank, 2));
  size_t batched = (size_t)between(step, 0, (int64_t)WH_MIN(left.rank - summed, 2));
  wh_shape_t right = wh_step_draw_shape(step, summed + batched + (size_t)between(step, 0, 2));
  wh_ints_t of_left = permutation(step, left.rank), of_right = permutation(step, right.rank);
  for (size_t i = 0; i < summed + batched; i++)
    right.dims[of_right.items[i]] = left.dims[of_left.items[i]];
  wh_step_add_tensor(step, step->element, right);
  wh_step_add_attribute(
      step, "dot_dimension_numbers",
      "#stablehlo.dot<lhs_batching_dimensions = [%s], rhs_batching_dimensions = [%s], "
      "lhs_contracting_dimensions = [%s], rhs_contracting_dimensions = [%s]>",
      spell(step, of_left, summed, batched), spell(step, of_right, summed, batched),
      spell(step, of_left, 0, summed), spell(step, of_right, 0, summed));
  return true;
}

// `order` has the places of the two axes that `letters` names, and then of the spatial ones.
static const char *spell_layout(const wh_step_t *step, wh_ints_t order, const char *letters) {
  wh_strings_t axes = {WH_NEW(step->arena, const char *, order.count), order.count};
  for (size_t i = 0; i < order.count; i++)
    axes.items[order.items[i]] = i < 2 ? wh_string_format(step->arena, "%c", letters[i])
                                       : wh_string_format(step->arena, "%zu", i - 2);
  return wh_strings_join(step->arena, axes, ", ");
}

static bool convolution(wh_step_t *step) {
  wh_shape_t input = add_data(step, 3, 4), filter = {input.rank};
  if (input.rank < 3) return false;
  size_t spatial = input.rank - 2;
  wh_ints_t in = permutation(step, input.rank), of_filter = permutation(step, input.rank);
  wh_ints_t out = between(step, 0, 1) ? in : permutation(step, input.rank);
  int64_t channels = input.dims[in.items[1]];
  int64_t groups = between(step, 0, 2) ? 1 : wh_dice_divisor(step->swarm->dice, channels);
  for (size_t i = 0; i < input.rank; i++) filter.dims[i] = between(step, 1, 3);
  filter.dims[of_filter.items[0]] *= groups;
  filter.dims[of_filter.items[1]] = channels / groups;
  wh_step_add_tensor(step, step->element, filter);
  wh_step_add_attribute(step, "dimension_numbers", "#stablehlo.conv<[%s]x[%s]->[%s]>",
                        spell_layout(step, in, "bf"), spell_layout(step, of_filter, "oi"),
                        spell_layout(step, out, "bf"));
  wh_step_add_attribute(step, "feature_group_count", "%" PRId64 " : i64", groups);
  wh_step_add_attribute(step, "batch_group_count", "1 : i64");
  if (between(step, 0, 1)) add_drawn(step, "window_strides", spatial, 2);
  if (!between(step, 0, 3)) add_drawn(step, "rhs_dilation", spatial, 2);
  if (!between(step, 0, 3)) add_drawn(step, "lhs_dilation", spatial, 2);
  if (between(step, 0, 1)) add_padding(step, spatial, between(step, 0, 3) ? 0 : -1);
  return true;
}

// Adds a column of distinct indices along one axis. Gives that axis, and the shape of the slices
// that they name, with the indices' axis first.
static int64_t add_rows(wh_step_t *step, wh_shape_t shape, wh_shape_t *out_slices) {
  int64_t axis = between(step, 0, (int64_t)shape.rank - 1);
  wh_ints_t rows = permutation(step, (size_t)shape.dims[axis]);
  rows.count = (size_t)between(step, 1, shape.dims[axis]);
  wh_array_t array = wh_array_of_ints(step->arena, WH_I32, WH_SHAPE((int64_t)rows.count, 1), rows);
  wh_step_add_constant(step, &array);
  *out_slices = WH_SHAPE((int64_t)rows.count);
  for (size_t i = 0; i < shape.rank; i++) {
    if ((int64_t)i != axis)
      out_slices->dims[out_slices->rank++] =
          between(step, shape.dims[i] - (shape.dims[i] > 1), shape.dims[i]);
  }
  return axis;
}

static const char *spell_later_axes(const wh_step_t *step, size_t rank) {
  wh_ints_t axes = {0};
  for (size_t i = 1; i < rank; i++) WH_PUSH(step->arena, axes, (int64_t)i);
  return wh_ints_spell(step->arena, axes);
}

static bool gather(wh_step_t *step) {
  wh_shape_t shape = add_data(step, 1, 3), slices;
  if (!shape.rank) return false;
  int64_t axis = add_rows(step, shape, &slices);
  wh_ints_t sizes = {0};
  for (int64_t i = 0; i < (int64_t)shape.rank; i++)
    WH_PUSH(step->arena, sizes, i == axis ? 1 : slices.dims[i + (i < axis)]);
  add_array(step, "slice_sizes", sizes);
  wh_step_add_attribute(step, "dimension_numbers",
                        "#stablehlo.gather<offset_dims = [%s], collapsed_slice_dims = [%" PRId64
                        "], start_index_map = [%" PRId64 "], index_vector_dim = 1>",
                        spell_later_axes(step, shape.rank), axis, axis);
  return true;
}

static bool scatter(wh_step_t *step) {
  wh_shape_t shape = add_data(step, 1, 3), slices;
  if (!shape.rank) return false;
  int64_t axis = add_rows(step, shape, &slices);
  wh_step_add_tensor(step, step->element, slices);
  set_combiner(step);
  wh_step_add_attribute(
      step, "scatter_dimension_numbers",
      "#stablehlo.scatter<update_window_dims = [%s], inserted_window_dims = [%" PRId64
      "], scatter_dims_to_operand_dims = [%" PRId64 "], index_vector_dim = 1>",
      spell_later_axes(step, shape.rank), axis, axis);
  return true;
}

static wh_shape_t *set_result(wh_step_t *step, wh_shape_t shape) {
  wh_shape_t *kept = wh_arena_copy(step->arena, &shape, 1, sizeof shape);
  step->result_shape = kept;
  step->result_element = step->element;
  return kept;
}

static bool broadcast_in_dim(wh_step_t *step) {
  wh_shape_t shape = add_data(step, 0, 3);
  wh_shape_t *result =
      set_result(step, wh_step_draw_shape(step, shape.rank + (size_t)between(step, 0, 2)));
  wh_ints_t places = permutation(step, result->rank);
  places.count = shape.rank;
  for (size_t i = 0; i < shape.rank; i++) {
    if (shape.dims[i] > 1) result->dims[places.items[i]] = shape.dims[i];
  }
  add_array(step, "broadcast_dimensions", places);
  return true;
}

static bool reshape(wh_step_t *step) {
  int64_t left = wh_shape_count(add_data(step, 0, 4));
  wh_shape_t *result = set_result(step, (wh_shape_t){(size_t)between(step, 1, 4)});
  for (size_t i = 0; i < result->rank; i++) {
    result->dims[i] = i + 1 < result->rank ? wh_dice_divisor(step->swarm->dice, left) : left;
    left /= result->dims[i];
  }
  return true;
}

static bool iota(wh_step_t *step) {
  int64_t rank = between(step, 1, 3);
  set_result(step, wh_step_draw_shape(step, (size_t)rank));
  wh_step_add_attribute(step, "iota_dimension", "%" PRId64 " : i64", between(step, 0, rank - 1));
  return true;
}

wh_recipe_t *wh_recipe_find(const wh_op_row_t *row) {
  static const struct {
    const char *name;
    wh_recipe_t *recipe;
  } recipes[] = {{"stablehlo.broadcast_in_dim", broadcast_in_dim},
                 {"stablehlo.convolution", convolution},
                 {"stablehlo.dot_general", dot_general},
                 {"stablehlo.gather", gather},
                 {"stablehlo.iota", iota},
                 {"stablehlo.reduce", reduce},
                 {"stablehlo.reduce_window", reduce_window},
                 {"stablehlo.reshape", reshape},
                 {"stablehlo.scatter", scatter},
                 {"stablehlo.sort", sort}};
  for (size_t i = 0; i < WH_COUNT_OF(recipes); i++) {
    if (wh_string_equal(row->name, recipes[i].name)) return recipes[i].recipe;
  }
  return NULL;
}
