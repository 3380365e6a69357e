// fuzz/generate/builder.c: values, their types and their sizes.
#include "fuzz/generate/builder.h"

#include <inttypes.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_LINE = 2048 };

#define FORMAT_LINE(line, format)                   \
  char line[LONGEST_LINE];                          \
  va_list arguments;                                \
  va_start(arguments, format);                      \
  vsnprintf(line, sizeof(line), format, arguments); \
  va_end(arguments)

void wh_builder_write(wh_builder_t *builder, const char *format, ...) {
  FORMAT_LINE(line, format);
  WH_PUSH(builder->arena, builder->lines, wh_string_format(builder->arena, "  %s\n", line));
}

const char *wh_builder_define(wh_builder_t *builder, const char *format, ...) {
  FORMAT_LINE(line, format);
  const char *name = wh_string_format(builder->arena, "%%v%zu", builder->lines.count);
  wh_builder_write(builder, "%s = %s", name, line);
  return name;
}

const char *wh_builder_constant(wh_builder_t *builder, const wh_element_t *element, double number) {
  wh_arena_t *arena = builder->arena;
  const char *spelled = NULL;
  if (element->kind == WH_INTEGER) {
    int64_t whole = !isinf(number) ? (int64_t)number
                    : number < 0   ? wh_int_least(element)
                                   : wh_int_greatest(element);
    spelled = wh_string_format(arena, "%" PRId64, whole);
  } else {
    spelled = isinf(number)
                  ? wh_string_format(arena, "0x%" PRIX64, wh_real_to_bits(element, number))
                  : wh_real_spell(arena, number);
  }
  return wh_builder_define(builder, "arith.constant %s : %s", spelled, element->name);
}

int64_t wh_builder_size(wh_builder_t *builder, int64_t greatest) {
  static const int64_t tiles[] = {2,  2,  4,  4,  8,   8,   16,   16,  32,
                                  32, 48, 64, 64, 128, 256, 1024, 4096};
  static const int64_t whole_tiles[] = {1, 2, 4, 16, 16, 32, 32, 64, 64, 96, 128, 256, 512, 2048};
  int64_t size = builder->is_aligned ? WH_DICE_PICK(builder->dice, whole_tiles)
                                     : WH_DICE_PICK(builder->dice, tiles);
  while (size > WH_MAX(greatest, 1)) size /= 2;
  if (!builder->is_aligned) size += wh_dice_between(builder->dice, -1, size < greatest);
  return WH_MAX(size, 1);
}

const wh_element_t *wh_builder_accumulator(wh_builder_t *builder, const wh_element_t *element) {
  if (element->bits >= 32 || wh_dice_chance(builder->dice, 0.2)) return element;
  return element->kind == WH_REAL ? &wh_f32 : WH_I32;
}

const char *wh_operand_type(const wh_builder_t *builder, const wh_built_value_t *value) {
  wh_shape_t shape = value->shape;
  for (size_t i = 0; i < shape.rank; i++) {
    if (value->dynamic & WH_AXIS(i)) shape.dims[i] = WH_DYNAMIC;
  }
  return wh_string_format(builder->arena, "tensor<%s>",
                          wh_shape_spell(builder->arena, shape, value->element->name));
}

void wh_builder_argument(wh_builder_t *builder, wh_built_value_t *value) {
  if (value->name) return;
  value->name = wh_string_format(builder->arena, "%%arg%zu", builder->arguments.count);
  WH_PUSH(builder->arena, builder->arguments, *value);
}

bool wh_builder_start(wh_builder_t *builder, wh_built_value_t *value, size_t least_rank,
                      size_t greatest_rank) {
  if (value->name) return value->shape.rank >= least_rank && value->shape.rank <= greatest_rank;
  size_t rank = (size_t)wh_dice_between(builder->dice, (int64_t)least_rank,
                                        (int64_t)WH_MIN(greatest_rank, 4));
  wh_ints_t order = wh_dice_permutation(builder->arena, builder->dice, rank);
  *value = (wh_built_value_t){NULL, value->element, {rank}};
  int64_t room = WH_LARGEST_TENSOR / 2;
  for (size_t i = 0; i < rank; i++) {
    // Each axis leaves some room for the rest.
    int64_t size = wh_builder_size(builder, room >> 2 * (rank - 1 - i));
    value->shape.dims[order.items[i]] = size;
    room /= size;
    if (builder->is_dynamic && wh_dice_chance(builder->dice, 0.5))
      value->dynamic |= WH_AXIS(order.items[i]);
  }
  wh_builder_argument(builder, value);
  return true;
}

void wh_builder_empty(wh_builder_t *builder, wh_built_value_t *value) {
  wh_strings_t sizes = {0};
  for (size_t i = 0; i < value->shape.rank; i++) {
    if (value->dynamic & WH_AXIS(i)) WH_PUSH(builder->arena, sizes, value->sizes[i]);
  }
  value->name = wh_builder_define(builder, "tensor.empty(%s) : %s",
                                  wh_strings_join(builder->arena, sizes, ", "),
                                  wh_operand_type(builder, value));
}

void wh_builder_fill(wh_builder_t *builder, wh_built_value_t *value, double number) {
  const char *constant = wh_builder_constant(builder, value->element, number);
  const char *type = wh_operand_type(builder, value);
  wh_builder_empty(builder, value);
  value->name = wh_builder_define(builder, "linalg.fill ins(%s : %s) outs(%s : %s) -> %s", constant,
                                  value->element->name, value->name, type, type);
}

const char *wh_operand_size(wh_builder_t *builder, const wh_built_value_t *value, size_t axis) {
  if (!(value->dynamic & WH_AXIS(axis)))
    return wh_string_format(builder->arena, "%" PRId64, value->shape.dims[axis]);
  if (value->sizes[axis]) return value->sizes[axis];
  const char *position = wh_builder_define(builder, "arith.constant %zu : index", axis);
  return wh_builder_define(builder, "tensor.dim %s, %s : %s", value->name, position,
                           wh_operand_type(builder, value));
}

void wh_operand_add_axis(wh_built_value_t *type, int64_t size) {
  type->shape.dims[type->shape.rank++] = size;
}

void wh_operand_take_axis(wh_builder_t *builder, wh_built_value_t *type,
                          const wh_built_value_t *source, size_t axis) {
  if (source->dynamic & WH_AXIS(axis)) {
    type->dynamic |= WH_AXIS(type->shape.rank);
    type->sizes[type->shape.rank] = wh_operand_size(builder, source, axis);
  }
  wh_operand_add_axis(type, source->shape.dims[axis]);
}

wh_built_value_t wh_operand_like(wh_builder_t *builder, const wh_built_value_t *source) {
  wh_built_value_t type = {NULL, source->element};
  for (size_t i = 0; i < source->shape.rank; i++) wh_operand_take_axis(builder, &type, source, i);
  return type;
}

const char *wh_element_suffix(const wh_element_t *element) {
  return element->kind == WH_REAL ? "f" : "i";
}
