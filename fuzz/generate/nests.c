// fuzz/generate/nests.c: the motifs that are loop nests: products, reductions and maps.
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

#include "fuzz/generate/body.h"

enum { MOST_ITERATIONS = 1 << 22, MOST_AXES = 5 };

typedef struct {
  wh_built_value_t value;
  const char *indices[WH_MAX_RANK];  // By axis, in terms of the loops.
} access_t;

// Its loops are the axes of `space`.
typedef struct {
  wh_builder_t *builder;
  wh_built_value_t space;
  wh_axes_t reductions;
  WH_LIST(access_t) inputs;
  WH_LIST(access_t) outputs;
} nest_t;

static bool chance(const nest_t *nest, double probability) {
  return wh_dice_chance(nest->builder->dice, probability);
}

static const char *loop_name(const nest_t *nest, size_t loop) {
  return wh_string_format(nest->builder->arena, "d%zu", loop);
}

static wh_axes_t all_loops(const nest_t *nest) {
  return WH_AXES(0, nest->space.shape.rank);
}

static wh_axes_t add_loop(nest_t *nest, int64_t size) {
  wh_operand_add_axis(&nest->space, size);
  return WH_AXIS(nest->space.shape.rank - 1);
}

// Those of `loops`, in their own order or in any.
static wh_indices_t arrange(const nest_t *nest, wh_axes_t loops, bool is_shuffled) {
  wh_builder_t *builder = nest->builder;
  wh_ints_t order = wh_dice_permutation(builder->arena, builder->dice, nest->space.shape.rank);
  wh_indices_t arranged = {0};
  for (size_t i = 0; i < order.count; i++) {
    size_t loop = is_shuffled ? (size_t)order.items[i] : i;
    if (loops & WH_AXIS(loop)) WH_PUSH(builder->arena, arranged, loop);
  }
  return arranged;
}

// For an operand that has an axis for each of `loops`, and no name yet.
static access_t access_of(nest_t *nest, const wh_element_t *element, wh_axes_t loops,
                          bool is_shuffled) {
  access_t access = {{NULL, element}};
  wh_indices_t arranged = arrange(nest, loops, is_shuffled);
  for (size_t i = 0; i < arranged.count; i++) {
    access.indices[i] = loop_name(nest, arranged.items[i]);
    wh_operand_take_axis(nest->builder, &access.value, &nest->space, arranged.items[i]);
  }
  return access;
}

// It has a loop for each axis of `value`, which is its first input.
static nest_t nest_over(wh_builder_t *builder, const wh_built_value_t *value) {
  nest_t nest = {builder, wh_operand_like(builder, value)};
  WH_PUSH(builder->arena, nest.inputs, access_of(&nest, value->element, all_loops(&nest), false));
  nest.inputs.items[0].value = *value;
  return nest;
}

static void add_input(nest_t *nest, access_t access) {
  wh_builder_argument(nest->builder, &access.value);
  WH_PUSH(nest->builder->arena, nest->inputs, access);
}

// It starts from `first` throughout or, now and then, from an argument that it updates.
static void add_accumulator(nest_t *nest, const wh_element_t *element, double first) {
  access_t access =
      access_of(nest, element, all_loops(nest) & ~nest->reductions, chance(nest, 0.3));
  if (chance(nest, 0.25)) {
    wh_builder_argument(nest->builder, &access.value);
  } else {
    wh_builder_fill(nest->builder, &access.value, first);
  }
  WH_PUSH(nest->builder->arena, nest->outputs, access);
}

static void add_output(nest_t *nest, const wh_element_t *element, bool is_shuffled) {
  access_t access = access_of(nest, element, all_loops(nest), is_shuffled);
  wh_builder_empty(nest->builder, &access.value);
  WH_PUSH(nest->builder->arena, nest->outputs, access);
}

// As frameworks write them: the result's loops in its order, and then those that reduce.
static wh_strings_t order_loops(const nest_t *nest) {
  wh_arena_t *arena = nest->builder->arena;
  const access_t *result = nest->outputs.items;
  bool is_usual = !nest->reductions || chance(nest, 0.8);
  wh_strings_t loops = {0};
  if (is_usual)
    loops = wh_strings_copy(
        arena, (wh_strings_t){(const char **)result->indices, result->value.shape.rank});
  wh_indices_t rest =
      arrange(nest, is_usual ? nest->reductions : all_loops(nest), chance(nest, 0.6));
  for (size_t i = 0; i < rest.count; i++) WH_PUSH(arena, loops, loop_name(nest, rest.items[i]));
  return loops;
}

// Writes the op up to its body, whose arguments are %in0, %in1, %out0 and so on. Gives the op's
// name, and the loops from the outermost.
static const char *open_nest(const nest_t *nest, wh_strings_t *out_loops) {
  wh_builder_t *builder = nest->builder;
  wh_arena_t *arena = builder->arena;
  wh_strings_t loops = order_loops(nest), maps = {0}, kinds = {0}, scalars = {0};
  wh_strings_t names[2] = {{0}}, types[2] = {{0}};
  for (size_t i = 0; i < nest->inputs.count + nest->outputs.count; i++) {
    bool is_output = i >= nest->inputs.count;
    size_t position = is_output ? i - nest->inputs.count : i;
    access_t *access = is_output ? &nest->outputs.items[position] : &nest->inputs.items[position];
    WH_PUSH(arena, maps,
            wh_string_format(
                arena, "affine_map<(%s) -> (%s)>", wh_strings_join(arena, loops, ", "),
                wh_strings_join(arena, (wh_strings_t){access->indices, access->value.shape.rank},
                                ", ")));
    WH_PUSH(arena, names[is_output], access->value.name);
    WH_PUSH(arena, types[is_output], wh_operand_type(builder, &access->value));
    WH_PUSH(arena, scalars,
            wh_string_format(arena, "%%%s%zu: %s", is_output ? "out" : "in", position,
                             access->value.element->name));
  }
  for (size_t i = 0; i < loops.count; i++) {
    bool reduces = nest->reductions & WH_AXIS(strtoul(loops.items[i] + 1, NULL, 10));
    WH_PUSH(arena, kinds, reduces ? "\"reduction\"" : "\"parallel\"");
  }
  const char *name = wh_string_format(arena, "%%v%zu", builder->lines.count);
  wh_builder_write(builder, "%s:%zu = linalg.generic {indexing_maps = [%s], iterator_types = [%s]}",
                   name, nest->outputs.count, wh_strings_join(arena, maps, ", "),
                   wh_strings_join(arena, kinds, ", "));
  wh_builder_write(builder, "    ins(%s : %s) outs(%s : %s) {",
                   wh_strings_join(arena, names[0], ", "), wh_strings_join(arena, types[0], ", "),
                   wh_strings_join(arena, names[1], ", "), wh_strings_join(arena, types[1], ", "));
  wh_builder_write(builder, "^bb0(%s):", wh_strings_join(arena, scalars, ", "));
  if (out_loops) *out_loops = loops;
  return name;
}

// Gives its last result.
static wh_built_value_t close_nest(const nest_t *nest, const char *name, wh_strings_t yielded) {
  wh_arena_t *arena = nest->builder->arena;
  wh_strings_t elements = {0}, types = {0};
  for (const access_t *output = nest->outputs.items; output < WH_END(nest->outputs); output++) {
    WH_PUSH(arena, elements, output->value.element->name);
    WH_PUSH(arena, types, wh_operand_type(nest->builder, &output->value));
  }
  wh_builder_write(nest->builder, "linalg.yield %s : %s", wh_strings_join(arena, yielded, ", "),
                   wh_strings_join(arena, elements, ", "));
  wh_builder_write(nest->builder, "} -> (%s)", wh_strings_join(arena, types, ", "));
  wh_built_value_t result = nest->outputs.items[nest->outputs.count - 1].value;
  result.name = wh_string_format(arena, "%s#%zu", name, nest->outputs.count - 1);
  return result;
}

static int64_t count_along(const nest_t *nest, wh_axes_t loops) {
  return wh_shape_count_along(nest->space.shape, loops);
}

// Makes the loop of one axis of the first input slide a window along it. Gives the window's loop.
static wh_axes_t slide(nest_t *nest, size_t axis) {
  static const int64_t windows[] = {1, 2, 2, 3, 3, 3, 5}, steps[] = {1, 1, 1, 1, 2, 2, 3};
  wh_dice_t *dice = nest->builder->dice;
  int64_t size = nest->space.shape.dims[axis];
  int64_t stride = WH_DICE_PICK(dice, steps), dilation = chance(nest, 0.2) ? 2 : 1;
  int64_t window = WH_DICE_PICK(dice, windows);
  window = WH_MIN(window, (size - 1) / dilation + 1);
  nest->space.shape.dims[axis] = (size - (window - 1) * dilation - 1) / stride + 1;
  nest->inputs.items[0].indices[axis] =
      wh_string_format(nest->builder->arena, "d%zu * %" PRId64 " + d%zu * %" PRId64, axis, stride,
                       nest->space.shape.rank, dilation);
  return add_loop(nest, window);
}

// Each axis of the first factor slides, is summed over, is shared with the second, or is its own.
static bool multiply(wh_builder_t *builder, wh_built_value_t *value, size_t sliding) {
  nest_t nest = nest_over(builder, value);
  wh_indices_t axes = arrange(&nest, all_loops(&nest), true);
  wh_axes_t of_second = 0;
  for (size_t i = 0; i < axes.count; i++) {
    wh_axes_t loop = WH_AXIS(axes.items[i]);
    if (i < sliding && value->dynamic & loop) return false;
    if (i < sliding) {
      nest.reductions |= slide(&nest, axes.items[i]);
    } else if (chance(&nest, i == sliding ? (sliding ? 0.8 : 1) : 0.15)) {
      nest.reductions |= loop;
    } else if (chance(&nest, 0.25)) {
      of_second |= loop;
    }
  }
  of_second |= nest.reductions;
  for (size_t own = 0; own < 2 && chance(&nest, own ? 0.15 : 0.9); own++) {
    int64_t largest = WH_MAX(count_along(&nest, of_second),
                             count_along(&nest, all_loops(&nest) & ~nest.reductions));
    of_second |= add_loop(
        &nest,
        wh_builder_size(builder, WH_MIN(WH_LARGEST_TENSOR / largest,
                                        MOST_ITERATIONS / count_along(&nest, all_loops(&nest)))));
  }
  const wh_element_t *element = value->element, *sum = wh_builder_accumulator(builder, element);
  add_input(&nest, access_of(&nest, element, of_second, true));
  add_accumulator(&nest, sum, 0);
  const char *name = open_nest(&nest, NULL), *suffix = wh_element_suffix(sum);
  const char *a = wh_body_convert(builder, "%in0", element, sum, chance(&nest, 0.15));
  const char *b = wh_body_convert(builder, "%in1", element, sum, chance(&nest, 0.15));
  const char *product =
      wh_builder_define(builder, "arith.mul%s %s, %s : %s", suffix, a, b, sum->name);
  *value = close_nest(&nest, name,
                      WH_STRINGS(wh_builder_define(builder, "arith.add%s %%out0, %s : %s", suffix,
                                                   product, sum->name)));
  return true;
}

bool wh_motif_contraction(wh_builder_t *builder, wh_built_value_t *value) {
  return wh_builder_start(builder, value, wh_dice_chance(builder->dice, 0.1) ? 1 : 2, MOST_AXES) &&
         multiply(builder, value, 0);
}

bool wh_motif_convolution(wh_builder_t *builder, wh_built_value_t *value) {
  return wh_builder_start(builder, value, 2, MOST_AXES) &&
         multiply(builder, value,
                  value->shape.rank > 2 && wh_dice_chance(builder->dice, 0.6) ? 2 : 1);
}

static wh_axes_t choose_reductions(const nest_t *nest) {
  size_t rank = nest->space.shape.rank;
  if (chance(nest, 0.4)) return WH_AXIS(rank - 1);
  return (wh_axes_t)wh_dice_between(nest->builder->dice, 1, WH_AXES(0, rank));
}

// Gives how its result is read from the loops of `value`.
static access_t reduce(wh_builder_t *builder, const wh_built_value_t *value) {
  static const struct {
    const char *of_floats;
    const char *of_integers;
    double first;
  } folds[] = {{"addf", "addi", 0},
               {"addf", "addi", 0},
               {"addf", "xori", 0},
               {"addf", "maxui", 0},
               {"maximumf", "maxsi", -INFINITY},
               {"minimumf", "minsi", INFINITY},
               {"maxnumf", "andi", -1},
               {"minnumf", "muli", 1}};
  size_t fold = wh_dice_below(builder->dice, WH_COUNT_OF(folds));
  nest_t nest = nest_over(builder, value);
  nest.reductions = choose_reductions(&nest);
  const wh_element_t *element = value->element;
  const wh_element_t *total =
      folds[fold].first == 0 ? wh_builder_accumulator(builder, element) : element;
  add_accumulator(&nest, total, folds[fold].first);
  const char *name = open_nest(&nest, NULL);
  const char *term = wh_body_convert(builder, "%in0", element, total, false);
  if (chance(&nest, 0.3)) term = wh_body_apply(builder, total, term, term);
  const char *next = wh_builder_define(
      builder, "arith.%s %s, %%out0 : %s",
      total->kind == WH_REAL ? folds[fold].of_floats : folds[fold].of_integers, term, total->name);
  access_t result = nest.outputs.items[0];
  result.value = close_nest(&nest, name, WH_STRINGS(next));
  return result;
}

bool wh_motif_reduction(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  *value = reduce(builder, value).value;
  return true;
}

bool wh_motif_normalization(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  access_t statistic = reduce(builder, value);
  nest_t nest = nest_over(builder, value);
  add_input(&nest, statistic);
  add_output(&nest, value->element, chance(&nest, 0.15));
  const char *name = open_nest(&nest, NULL);
  const char *amount =
      wh_body_convert(builder, "%in1", statistic.value.element, value->element, false);
  *value = close_nest(&nest, name,
                      WH_STRINGS(wh_builder_define(builder, "arith.sub%s %%in0, %s : %s",
                                                   wh_element_suffix(value->element), amount,
                                                   value->element->name)));
  return true;
}

static const char *read_index(wh_builder_t *builder, size_t loop, const wh_element_t *element) {
  const char *index = wh_builder_define(builder, "linalg.index %zu : index", loop);
  return wh_builder_define(builder, "arith.index_cast %s : index to %s", index, element->name);
}

bool wh_motif_argmax(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  const wh_element_t *element = value->element,
                     *index = wh_dice_chance(builder->dice, 0.5) ? WH_I32 : WH_I64;
  bool is_float = element->kind == WH_REAL;
  nest_t nest = nest_over(builder, value);
  size_t axis = wh_dice_below(builder->dice, value->shape.rank), place = 0;
  nest.reductions = WH_AXIS(axis);
  for (size_t i = 0; i < 2; i++) {
    access_t access =
        access_of(&nest, i ? index : element, all_loops(&nest) & ~nest.reductions, false);
    wh_builder_fill(builder, &access.value, i ? 0 : -INFINITY);
    WH_PUSH(builder->arena, nest.outputs, access);
  }
  wh_strings_t loops;
  const char *name = open_nest(&nest, &loops);
  while (!wh_string_equal(loops.items[place], loop_name(&nest, axis))) place++;
  const char *here = read_index(builder, place, index);
  const char *greatest = wh_builder_define(builder, "arith.%s %%in0, %%out0 : %s",
                                           is_float ? "maximumf" : "maxsi", element->name);
  const char *wins = wh_builder_define(builder, "arith.%s, %%in0, %%out0 : %s",
                                       is_float ? "cmpf ogt" : "cmpi sgt", element->name);
  const char *where =
      wh_builder_define(builder, "arith.select %s, %s, %%out1 : %s", wins, here, index->name);
  *value = close_nest(&nest, name, WH_STRINGS(greatest, where));
  return true;
}

// A float becomes only an integer that is wide enough for it.
static const wh_element_t *choose_result(const nest_t *nest, const wh_element_t *element) {
  wh_elements_t allowed = nest->builder->swarm->elements & (WH_OF_FLOATS | WH_OF_SIGNED);
  if (element->kind == WH_REAL) allowed &= WH_OF_FLOATS;
  return chance(nest, 0.35) && allowed ? wh_elements_pick(nest->builder->dice, allowed) : element;
}

bool wh_motif_elementwise(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, value->name ? 0 : 1, MOST_AXES + 1)) return false;
  nest_t nest = nest_over(builder, value);
  const wh_element_t *element = value->element, *result = choose_result(&nest, element);
  if (value->shape.rank < MOST_AXES && chance(&nest, 0.15))
    add_loop(&nest, wh_builder_size(builder, WH_LARGEST_TENSOR / wh_shape_count(value->shape)));
  if (chance(&nest, 0.7)) {
    wh_axes_t loops = all_loops(&nest) &
                      (chance(&nest, 0.5) ? ~0U : (wh_axes_t)wh_random_bits(&builder->dice->state));
    add_input(&nest, access_of(&nest, element, loops, chance(&nest, 0.3)));
  }
  add_output(&nest, result, chance(&nest, 0.2));
  const char *name = open_nest(&nest, NULL), *x = "%in0",
             *other = nest.inputs.count > 1 ? "%in1" : x;
  if (nest.space.shape.rank && chance(&nest, 0.15)) {
    const char *index =
        read_index(builder, wh_dice_below(builder->dice, nest.space.shape.rank), WH_I32);
    x = wh_builder_define(builder, "arith.add%s %s, %s : %s", wh_element_suffix(element), x,
                          wh_body_convert(builder, index, WH_I32, element, false), element->name);
  }
  for (size_t left = wh_dice_below(builder->dice, 2) + 1; left > 0; left--)
    x = wh_body_apply(builder, element, x, other);
  if (chance(&nest, 0.2))
    x = wh_builder_define(builder, "arith.select %s, %s, %s : %s",
                          wh_body_compare(builder, element, "%in0", other), x, other,
                          element->name);
  *value = close_nest(&nest, name,
                      WH_STRINGS(wh_body_convert(builder, x, element, result, chance(&nest, 0.2))));
  return true;
}

// Reads the rows that an argument names, modulo their number.
bool wh_motif_gather(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  size_t axis = wh_dice_below(builder->dice, value->shape.rank);
  if (value->dynamic & WH_AXIS(axis)) return false;
  nest_t nest = {builder, wh_operand_like(builder, value)};
  int64_t size = value->shape.dims[axis];
  nest.space.shape.dims[axis] = wh_builder_size(builder, 2 * size);
  add_input(&nest, access_of(&nest, WH_I32, WH_AXIS(axis), false));
  add_output(&nest, value->element, false);
  const char *name = open_nest(&nest, NULL);
  wh_strings_t indices = {0};
  for (size_t i = 0; i < value->shape.rank; i++) {
    const char *row = i != axis
                          ? NULL
                          : wh_builder_define(builder, "arith.remui %%in0, %s : i32",
                                              wh_builder_constant(builder, WH_I32, (double)size));
    WH_PUSH(builder->arena, indices,
            row ? wh_builder_define(builder, "arith.index_cast %s : i32 to index", row)
                : wh_builder_define(builder, "linalg.index %zu : index", i));
  }
  *value =
      close_nest(&nest, name,
                 WH_STRINGS(wh_builder_define(builder, "tensor.extract %s[%s] : %s", value->name,
                                              wh_strings_join(builder->arena, indices, ", "),
                                              wh_operand_type(builder, value))));
  return true;
}
