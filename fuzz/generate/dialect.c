// fuzz/generate/dialect.c: the table of dialects, and the spelling of their types.
#include "fuzz/generate/dialect.h"

#include "base/regex.h"
#include "fuzz/generate/fine_print.h"
#include "fuzz/generate/recipes.h"
#include "ir/data/dense.h"

const wh_dialect_t wh_dialects[WH_DIALECT_COUNT] = {
    {WH_IN_TORCH, "\\Atorch\\.aten\\.", WH_OF_BOOL | WH_OF_TORCH_REALS, true, ""},
    {WH_IN_ONNX, "\\Aonnx\\.", WH_OF_BOOL | WH_OF_REALS, true,
     " {torch.onnx_meta.ir_version = 12 : si64, torch.onnx_meta.opset_version = 24 : si64}"},
    {WH_IN_STABLEHLO, "\\A(stablehlo|chlo)\\.", WH_OF_ALL, false, ""},
    {WH_IN_TOSA, "\\Atosa\\.", WH_OF_BOOL | WH_OF_TOSA_INTEGERS | WH_OF_TOSA_FLOATS, false, ""},
};

wh_op_rows_t wh_dialect_rows(wh_arena_t *arena, const wh_dialect_t *dialect) {
  wh_op_rows_t all = wh_op_rows(), rows = {0};
  for (size_t i = 0; i < all.count; i++) {
    const wh_op_row_t *row = all.items[i];
    if (row->kernel && (row->elements || wh_recipe_find(row)) &&
        wh_regex_test(dialect->ops, row->name) && !wh_fine_print_bars(row))
      WH_PUSH(arena, rows, row);
  }
  return rows;
}

static const char *spell_element(wh_arena_t *arena, const wh_dialect_t *dialect,
                                 const wh_element_t *element) {
  if (!element) return "unk";
  bool has_sign = dialect->has_torch_types && element->kind == WH_INTEGER && !element->is_unsigned;
  return has_sign ? wh_string_format(arena, "s%s", element->name) : element->name;
}

const char *wh_dialect_type(wh_arena_t *arena, const wh_dialect_t *dialect, const wh_shape_t *shape,
                            const wh_element_t *element) {
  const char *name = spell_element(arena, dialect, element);
  if (!shape)
    return wh_string_format(
        arena, dialect->has_torch_types ? "!torch.vtensor<*,%s>" : "tensor<*x%s>", name);
  if (!dialect->has_torch_types)
    return wh_string_format(arena, "tensor<%s>", wh_shape_spell(arena, *shape, name));
  const char *dims = wh_string_replace(arena, wh_shape_spell(arena, *shape, NULL), "x", ",");
  return wh_string_format(arena, "!torch.vtensor<[%s],%s>", shape->rank ? dims : "", name);
}

const char *wh_dialect_dense(wh_arena_t *arena, const wh_dialect_t *dialect,
                             const wh_array_t *array) {
  return wh_string_format(
      arena, "%s : tensor<%s>", wh_array_spell_dense(arena, array),
      wh_shape_spell(arena, array->shape, spell_element(arena, dialect, array->element)));
}

int64_t wh_dialect_type_code(const wh_dialect_t *dialect, const wh_element_t *element) {
  static const struct {
    wh_elements_t element;
    int64_t of_torch;
    int64_t of_onnx;
  } codes[] = {{WH_OF_BOOL, 11, 9}, {WH_OF_I8, 1, 3},   {WH_OF_I16, 2, 5},    {WH_OF_I32, 3, 6},
               {WH_OF_I64, 4, 7},   {WH_OF_U8, 0, 2},   {WH_OF_U16, 27, 4},   {WH_OF_U32, 28, 12},
               {WH_OF_U64, 29, 13}, {WH_OF_F16, 5, 10}, {WH_OF_BF16, 15, 16}, {WH_OF_F32, 6, 1},
               {WH_OF_F64, 7, 11}};
  size_t i = 0;
  while (i + 1 < WH_COUNT_OF(codes) && codes[i].element != wh_elements_of(element)) i++;
  return dialect->id == WH_IN_TORCH ? codes[i].of_torch : codes[i].of_onnx;
}
