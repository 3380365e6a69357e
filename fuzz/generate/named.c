// fuzz/generate/named.c: the motif of linalg's named products, convolutions and poolings, from the
// letters of their rows. A digit there is a spatial axis.
#include <ctype.h>
#include <string.h>

#include "fuzz/generate/builder.h"
#include "fuzz/generate/letters.h"

enum { INPUT, FILTER, RESULT, OPERAND_COUNT, MOST_ITERATIONS = 1 << 22 };

// Whether its letters name all that it takes.
static bool is_spelled_out(const wh_op_row_t *row) {
  return wh_string_starts_with(row->name, "linalg.") && row->letters &&
         wh_arguments_position(row->arguments, WH_ROLE_DESTINATION) == RESULT;
}

// NULL if none takes `value`.
static const wh_op_row_t *choose_row(wh_builder_t *builder, const wh_built_value_t *value) {
  wh_op_rows_t rows = wh_op_rows();
  double *weights = WH_NEW(builder->arena, double, rows.count);
  for (size_t i = 0; i < rows.count; i++) {
    const wh_op_row_t *row = rows.items[i];
    if (!is_spelled_out(row) || !(row->elements & wh_elements_of(value->element)) ||
        (value->name && strcspn(row->letters, ",") != value->shape.rank))
      continue;
    // There are many kinds of window, and few of the products that models are mostly made of.
    weights[i] = wh_coverage_weight(builder->swarm->coverage, row->name) *
                 (strchr(row->letters, '0') ? 1 : 4);
  }
  size_t chosen = wh_dice_weighted(builder->dice, weights, rows.count);
  return weights[chosen] > 0 ? rows.items[chosen] : NULL;
}

typedef struct {
  wh_builder_t *builder;
  const wh_built_value_t *input;
  const char *input_letters;
  int64_t sizes[128];  // Of the letters that the input lacks, and of the windows.
  int64_t room;        // For those, all multiplied.
  wh_shape_t strides;  // By spatial axis.
  wh_shape_t dilations;
} layout_t;

static void add_axis(layout_t *layout, wh_built_value_t *operand, char letter, bool is_result) {
  const char *place = strchr(layout->input_letters, letter);
  int64_t *size = &layout->sizes[letter & 127];
  if (place && !isdigit(letter)) {
    wh_operand_take_axis(layout->builder, operand, layout->input,
                         (size_t)(place - layout->input_letters));
    return;
  }
  if (!place) {
    if (!*size) layout->room /= *size = wh_builder_size(layout->builder, layout->room);
    wh_operand_add_axis(operand, *size);
    return;
  }
  int64_t whole = layout->input->shape.dims[place - layout->input_letters];
  int64_t dilation = layout->dilations.dims[letter - '0'];
  if (!*size)
    *size = wh_dice_between(layout->builder->dice, 1, WH_MIN(3, (whole - 1) / dilation + 1));
  wh_operand_add_axis(
      operand, is_result
                   ? (whole - (*size - 1) * dilation - 1) / layout->strides.dims[letter - '0'] + 1
                   : *size);
}

static const char *spell_steps(wh_arena_t *arena, wh_shape_t steps) {
  return wh_string_format(arena, "dense<[%s]> : tensor<%zuxi64>",
                          wh_ints_spell(arena, wh_ints_of_shape(arena, steps)), steps.rank);
}

bool wh_motif_named(wh_builder_t *builder, wh_built_value_t *value) {
  wh_arena_t *arena = builder->arena;
  const wh_op_row_t *row = choose_row(builder, value);
  if (!row) return false;
  wh_strings_t letters = wh_letters_choose(arena, builder->dice, row).operands;
  size_t rank = wh_letters_rank(letters.items[INPUT]);
  if (!wh_builder_start(builder, value, rank, rank)) return false;
  layout_t layout = {builder, value, letters.items[INPUT],
                     .room = WH_MIN(128, MOST_ITERATIONS / 8 / wh_shape_count(value->shape))};
  bool has_steps = wh_arguments_find(row->arguments, WH_ROLE_STRIDES);
  for (size_t i = 0; i < rank; i++) {
    if (!isdigit(layout.input_letters[i])) continue;
    if (value->dynamic & WH_AXIS(i)) return false;
    layout.strides.dims[layout.strides.rank++] =
        has_steps && wh_dice_chance(builder->dice, 0.35) ? 2 : 1;
    layout.dilations.dims[layout.dilations.rank++] =
        has_steps && wh_dice_chance(builder->dice, 0.15) ? 2 : 1;
  }
  wh_built_value_t filter = {NULL, value->element},
                   result = {NULL, wh_builder_accumulator(builder, value->element)};
  for (const char *letter = letters.items[FILTER]; *letter; letter++)
    add_axis(&layout, &filter, *letter, false);
  for (const char *letter = letters.items[RESULT]; *letter && *letter != '?'; letter++)
    add_axis(&layout, &result, *letter, true);
  wh_builder_argument(builder, &filter);
  wh_builder_fill(builder, &result, 0);
  const char *steps = !has_steps ? ""
                                 : wh_string_format(arena, "{strides = %s, dilations = %s} ",
                                                    spell_steps(arena, layout.strides),
                                                    spell_steps(arena, layout.dilations));
  const char *type = wh_operand_type(builder, &result);
  result.name =
      wh_builder_define(builder, "%s %sins(%s, %s : %s, %s) outs(%s : %s) -> %s", row->name, steps,
                        value->name, filter.name, wh_operand_type(builder, value),
                        wh_operand_type(builder, &filter), result.name, type, type);
  WH_PUSH(arena, builder->table_ops, row->name);
  *value = result;
  return true;
}

bool wh_motif_softmax(wh_builder_t *builder, wh_built_value_t *value) {
  if (value->element->kind != WH_REAL || !wh_builder_start(builder, value, 1, 4)) return false;
  wh_built_value_t result = wh_operand_like(builder, value);
  const char *type = wh_operand_type(builder, value);
  wh_builder_empty(builder, &result);
  value->name = wh_builder_define(
      builder, "linalg.softmax dimension(%zu) ins(%s : %s) outs(%s : %s) -> %s",
      wh_dice_below(builder->dice, value->shape.rank), value->name, type, result.name, type, type);
  return true;
}
