// fuzz/generate/moves.c: the motifs that move elements: pads, slices, updates and changes of
// layout.
#include <inttypes.h>

#include "fuzz/generate/body.h"
#include "ir/data/dense.h"

enum { MOST_AXES = 5 };

static const char *spell(const wh_builder_t *builder, wh_ints_t ints) {
  return wh_ints_spell(builder->arena, ints);
}

static const char *join(const wh_builder_t *builder, wh_strings_t words) {
  return wh_strings_join(builder->arena, words, ", ");
}

static bool is_dynamic(const wh_built_value_t *value, size_t axis) {
  return value->dynamic & WH_AXIS(axis);
}

// Starts the motif, and picks an axis of static size. False if there is none.
static bool start_at_axis(wh_builder_t *builder, wh_built_value_t *value, size_t *out_axis) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  *out_axis = wh_dice_below(builder->dice, value->shape.rank);
  return !is_dynamic(value, *out_axis);
}

bool wh_motif_pad(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  wh_built_value_t result = {NULL, value->element, value->shape, value->dynamic};
  wh_ints_t ends[2] = {{0}};
  wh_strings_t indices = {0};
  for (size_t i = 0; i < value->shape.rank; i++) {
    int64_t most = wh_dice_chance(builder->dice, 0.6) ? 3 : 0;
    for (size_t end = 0; end < 2; end++) {
      WH_PUSH(builder->arena, ends[end], wh_dice_between(builder->dice, 0, most));
      result.shape.dims[i] += ends[end].items[i];
    }
    WH_PUSH(builder->arena, indices, wh_string_format(builder->arena, "%%i%zu: index", i));
  }
  const char *filler =
      wh_builder_constant(builder, value->element, wh_dice_chance(builder->dice, 0.3) ? 3 : 0);
  result.name = wh_builder_define(
      builder,
      "tensor.pad %s low[%s] high[%s] {\n  ^bb0(%s):\n    tensor.yield %s : %s\n  } : %s to %s",
      value->name, spell(builder, ends[0]), spell(builder, ends[1]), join(builder, indices), filler,
      value->element->name, wh_operand_type(builder, value), wh_operand_type(builder, &result));
  *value = result;
  return true;
}

// Gives the offsets, sizes and strides of some part of `whole`, and that part's type.
static const char *choose_part(wh_builder_t *builder, const wh_built_value_t *whole,
                               wh_built_value_t *out_part) {
  wh_dice_t *dice = builder->dice;
  wh_ints_t offsets = {0}, strides = {0};
  wh_strings_t sizes = {0};
  *out_part = wh_operand_like(builder, whole);
  for (size_t i = 0; i < whole->shape.rank; i++) {
    int64_t size = whole->shape.dims[i];
    bool is_cut = !is_dynamic(whole, i) && wh_dice_chance(dice, 0.6);
    int64_t offset = is_cut ? wh_dice_between(dice, 0, size / 2) : 0;
    int64_t stride = is_cut && wh_dice_chance(dice, 0.25) ? 2 : 1;
    int64_t most = (size - offset - 1) / stride + 1;
    if (is_cut)
      out_part->shape.dims[i] = wh_dice_chance(dice, 0.5) ? most : wh_builder_size(builder, most);
    WH_PUSH(builder->arena, offsets, offset);
    WH_PUSH(builder->arena, strides, stride);
    WH_PUSH(builder->arena, sizes, wh_operand_size(builder, out_part, i));
  }
  return wh_string_format(builder->arena, "[%s] [%s] [%s]", spell(builder, offsets),
                          join(builder, sizes), spell(builder, strides));
}

static void extract(wh_builder_t *builder, const wh_built_value_t *whole, const char *where,
                    wh_built_value_t *part) {
  part->name =
      wh_builder_define(builder, "tensor.extract_slice %s%s : %s to %s", whole->name, where,
                        wh_operand_type(builder, whole), wh_operand_type(builder, part));
}

static void insert(wh_builder_t *builder, const wh_built_value_t *part, const char *where,
                   wh_built_value_t *whole) {
  whole->name = wh_builder_define(builder, "tensor.insert_slice %s into %s%s : %s into %s",
                                  part->name, whole->name, where, wh_operand_type(builder, part),
                                  wh_operand_type(builder, whole));
}

bool wh_motif_slice(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  wh_built_value_t part;
  extract(builder, value, choose_part(builder, value, &part), &part);
  *value = part;
  return true;
}

// Changes `part` in ways that keep its type.
static bool rework(wh_builder_t *builder, wh_built_value_t *part) {
  const char *type = wh_operand_type(builder, part);
  return (wh_dice_chance(builder->dice, 0.7) ? wh_motif_elementwise : wh_motif_normalization)(
             builder, part) &&
         wh_string_equal(type, wh_operand_type(builder, part));
}

// Writes an argument into a part of the value, or else what that part gives.
bool wh_motif_update(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES)) return false;
  wh_built_value_t part;
  const char *where = choose_part(builder, value, &part);
  if (value->dynamic || wh_dice_chance(builder->dice, 0.6)) {
    extract(builder, value, where, &part);
    wh_shape_t shape = part.shape;
    if (!rework(builder, &part) || !wh_shape_equal(shape, part.shape)) return false;
  }
  wh_builder_argument(builder, &part);
  insert(builder, &part, where, value);
  return true;
}

// Each round reads one row, and writes what that gives to the next.
bool wh_motif_loop(wh_builder_t *builder, wh_built_value_t *value) {
  size_t axis = 0;
  if (!start_at_axis(builder, value, &axis) || value->shape.dims[axis] < 2) return false;
  wh_built_value_t row = wh_operand_like(builder, value), carried = *value;
  row.shape.dims[axis] = 1;
  const char *zero = wh_builder_define(builder, "arith.constant 0 : index");
  const char *one = wh_builder_define(builder, "arith.constant 1 : index");
  const char *end = wh_builder_define(builder, "arith.constant %" PRId64 " : index",
                                      WH_MIN(value->shape.dims[axis] - 1, 4));
  const char *type = wh_operand_type(builder, value);
  carried.name = "%carried";
  value->name = wh_builder_define(
      builder, "scf.for %%round = %s to %s step %s iter_args(%%carried = %s) -> (%s) {", zero, end,
      one, value->name, type);
  const char *places[] = {"%round",
                          wh_builder_define(builder, "arith.addi %%round, %s : index", one)};
  for (size_t p = 0; p < WH_COUNT_OF(places); p++) {
    wh_strings_t offsets = {0}, sizes = {0}, strides = {0};
    for (size_t i = 0; i < row.shape.rank; i++) {
      WH_PUSH(builder->arena, offsets, i == axis ? places[p] : "0");
      WH_PUSH(builder->arena, sizes, wh_operand_size(builder, &row, i));
      WH_PUSH(builder->arena, strides, "1");
    }
    places[p] = wh_string_format(builder->arena, "[%s] [%s] [%s]", join(builder, offsets),
                                 join(builder, sizes), join(builder, strides));
  }
  extract(builder, &carried, places[0], &row);
  wh_shape_t shape = row.shape;
  if (!rework(builder, &row) || !wh_shape_equal(shape, row.shape)) return false;
  insert(builder, &row, places[1], &carried);
  wh_builder_write(builder, "scf.yield %s : %s\n  }", carried.name, type);
  return true;
}

bool wh_motif_concat(wh_builder_t *builder, wh_built_value_t *value) {
  size_t axis = 0;
  if (!start_at_axis(builder, value, &axis)) return false;
  wh_built_value_t parts[] = {*value, *value}, result = *value;
  wh_built_value_t *other = &parts[wh_dice_below(builder->dice, 2)];
  if (wh_dice_chance(builder->dice, 0.8)) {
    other->name = NULL;
    other->shape.dims[axis] = wh_builder_size(builder, value->shape.dims[axis]);
    wh_builder_argument(builder, other);
  }
  result.shape.dims[axis] += other->shape.dims[axis];
  result.name =
      wh_builder_define(builder, "tensor.concat dim(%zu) %s, %s : (%s, %s) -> %s", axis,
                        parts[0].name, parts[1].name, wh_operand_type(builder, &parts[0]),
                        wh_operand_type(builder, &parts[1]), wh_operand_type(builder, &result));
  *value = result;
  return true;
}

bool wh_motif_transpose(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 2, MOST_AXES)) return false;
  wh_ints_t order = wh_dice_permutation(builder->arena, builder->dice, value->shape.rank);
  wh_built_value_t result = {NULL, value->element};
  for (size_t i = 0; i < order.count; i++)
    wh_operand_take_axis(builder, &result, value, (size_t)order.items[i]);
  wh_builder_empty(builder, &result);
  result.name =
      wh_builder_define(builder, "linalg.transpose ins(%s : %s) outs(%s : %s) permutation = [%s]",
                        value->name, wh_operand_type(builder, value), result.name,
                        wh_operand_type(builder, &result), spell(builder, order));
  *value = result;
  return true;
}

// Of `rank` axes, `axis` and the next make one group.
static const char *spell_groups(const wh_builder_t *builder, size_t rank, size_t axis) {
  wh_buffer_t groups = {builder->arena};
  for (size_t i = 0; i < rank; i++)
    wh_buffer_format(&groups, "%s%s%zu%s", i ? ", " : "", i == axis + 1 ? "" : "[", i,
                     i == axis ? "" : "]");
  return wh_buffer_string(&groups);
}

static void collapse(wh_builder_t *builder, wh_built_value_t *value, size_t axis) {
  wh_built_value_t result = {NULL, value->element,
                             wh_shape_without(value->shape, WH_AXIS(axis + 1))};
  result.shape.dims[axis] *= value->shape.dims[axis + 1];
  for (size_t i = 0; i < value->shape.rank; i++) {
    if (is_dynamic(value, i)) result.dynamic |= WH_AXIS(i - (i > axis));
  }
  result.name =
      wh_builder_define(builder, "tensor.collapse_shape %s [%s] : %s into %s", value->name,
                        spell_groups(builder, value->shape.rank, axis),
                        wh_operand_type(builder, value), wh_operand_type(builder, &result));
  *value = result;
}

bool wh_motif_reshape(wh_builder_t *builder, wh_built_value_t *value) {
  size_t axis = 0;
  if (!start_at_axis(builder, value, &axis)) return false;
  if (axis + 1 < value->shape.rank && wh_dice_chance(builder->dice, 0.6)) {
    collapse(builder, value, axis);
    return true;
  }
  wh_built_value_t result = {NULL, value->element};
  wh_strings_t sizes = {0};
  for (size_t i = 0; i < value->shape.rank; i++) {
    wh_operand_take_axis(builder, &result, value, i);
    if (i != axis) continue;
    wh_operand_add_axis(&result, wh_dice_divisor(builder->dice, value->shape.dims[i]));
    result.shape.dims[i] /= result.shape.dims[i + 1];
  }
  for (size_t i = 0; i < result.shape.rank; i++)
    WH_PUSH(builder->arena, sizes, wh_operand_size(builder, &result, i));
  result.name = wh_builder_define(
      builder, "tensor.expand_shape %s [%s] output_shape [%s] : %s into %s", value->name,
      spell_groups(builder, result.shape.rank, axis), join(builder, sizes),
      wh_operand_type(builder, value), wh_operand_type(builder, &result));
  *value = result;
  return true;
}

// Packs it into tiles, and may work on those and unpack them again.
bool wh_motif_pack(wh_builder_t *builder, wh_built_value_t *value) {
  static const int64_t tile_sizes[] = {1, 2, 4, 8, 8, 16, 16};
  if (!wh_builder_start(builder, value, 1, 3) || value->dynamic) return false;
  wh_built_value_t plain = *value, packed = {NULL, value->element, value->shape};
  wh_ints_t axes = wh_dice_permutation(builder->arena, builder->dice, value->shape.rank),
            tiles = {0};
  axes.count = 1 + wh_dice_below(builder->dice, WH_MIN(axes.count, 2));
  for (size_t i = 0; i < axes.count; i++) {
    int64_t tile = WH_DICE_PICK(builder->dice, tile_sizes),
            *outer = &packed.shape.dims[axes.items[i]];
    *outer = (*outer + tile - 1) / tile;
    wh_operand_add_axis(&packed, tile);
    WH_PUSH(builder->arena, tiles, tile);
  }
  const char *layout = wh_string_format(builder->arena, "inner_dims_pos = [%s] inner_tiles = [%s]",
                                        spell(builder, axes), spell(builder, tiles));
  const char *filler = wh_builder_constant(builder, value->element, 0),
             *type = wh_operand_type(builder, &packed);
  wh_builder_empty(builder, &packed);
  packed.name = wh_builder_define(
      builder, "linalg.pack %s padding_value(%s : %s) %s into %s : %s -> %s", value->name, filler,
      value->element->name, layout, packed.name, wh_operand_type(builder, value), type);
  *value = packed;
  if (wh_dice_chance(builder->dice, 0.4)) return true;
  if (!rework(builder, &packed)) return false;
  wh_builder_empty(builder, &plain);
  plain.name = wh_builder_define(builder, "linalg.unpack %s %s into %s : %s -> %s", packed.name,
                                 layout, plain.name, type, wh_operand_type(builder, &plain));
  *value = plain;
  return true;
}

// Updates distinct rows of it in place.
bool wh_motif_scatter(wh_builder_t *builder, wh_built_value_t *value) {
  if (!wh_builder_start(builder, value, 1, MOST_AXES) || is_dynamic(value, 0)) return false;
  wh_ints_t rows = wh_dice_permutation(builder->arena, builder->dice, (size_t)value->shape.dims[0]);
  wh_built_value_t updates = wh_operand_like(builder, value);
  updates.shape.dims[0] = wh_builder_size(builder, WH_MIN(value->shape.dims[0], 32));
  rows.count = (size_t)updates.shape.dims[0];
  wh_builder_argument(builder, &updates);
  wh_array_t array =
      wh_array_of_ints(builder->arena, WH_I32, WH_SHAPE(updates.shape.dims[0], 1), rows);
  const char *indices = wh_builder_define(builder, "arith.constant %s : tensor<%zux1xi32>",
                                          wh_array_spell_dense(builder->arena, &array), rows.count);
  const char *type = wh_operand_type(builder, value), *element = value->element->name;
  value->name = wh_builder_define(
      builder,
      "iree_linalg_ext.scatter dimension_map = [0] unique_indices(%s) ins(%s, %s : %s, "
      "tensor<%zux1xi32>) outs(%s : %s) {\n  ^bb0(%%new: %s, %%old: %s):",
      wh_dice_chance(builder->dice, 0.6) ? "true" : "false", updates.name, indices,
      wh_operand_type(builder, &updates), rows.count, value->name, type, element, element);
  const char *given = wh_dice_chance(builder->dice, 0.5)
                          ? "%new"
                          : wh_builder_define(builder, "arith.add%s %%new, %%old : %s",
                                              wh_element_suffix(value->element), element);
  wh_builder_write(builder, "iree_linalg_ext.yield %s : %s\n  } -> %s", given, element, type);
  return true;
}
