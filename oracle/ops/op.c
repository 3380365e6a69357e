// oracle/ops/op.c: finds an op's row.
#include "oracle/ops/op.h"

#include <stdlib.h>
#include <string.h>

#include "ir/constant.h"
#include "oracle/ops/aliases.h"

static const wh_op_row_t *const *const families[] = {
    wh_contraction_tables, wh_elementwise_tables, wh_indexing_tables,
    wh_layout_tables,      wh_lowered_tables,     wh_program_tables,
    wh_reduction_tables,   wh_structured_tables,  wh_window_tables,
};

static wh_op_rows_t rows;
static wh_map_t row_by_name;

static int compare_names(const void *a, const void *b) {
  return strcmp((*(const wh_op_row_t *const *)a)->name, (*(const wh_op_row_t *const *)b)->name);
}

static void add_row(const wh_op_row_t *row) {
  wh_arena_t *arena = row_by_name.arena;
  WH_PUSH(arena, rows, row);
  if (wh_map_get(&row_by_name, wh_text_of(row->name))) return;
  wh_map_put(&row_by_name, wh_text_of(row->name), row);
  if (wh_string_starts_with(row->name, "stablehlo.")) {
    const char *older_name = wh_string_replace(arena, row->name, "stablehlo.", "mhlo.");
    wh_map_put(&row_by_name, wh_text_of(older_name), row);
  }
}

static wh_op_row_t *renamed(const wh_op_row_t *row, const char *name) {
  wh_op_row_t *copy = WH_NEW(row_by_name.arena, wh_op_row_t, 1);
  *copy = *row;
  copy->name = name;
  return copy;
}

static void add_aliases(const wh_op_row_t *row) {
  if (!wh_string_starts_with(row->name, "torch.aten.")) return;
  for (const wh_aten_alias_t *each = wh_aten_aliases; each->alias; each++) {
    if (!wh_string_starts_with(row->name, each->name)) continue;
    const char *overload = row->name + strlen(each->name);
    if (*overload && *overload != '.') continue;
    add_row(renamed(row, wh_string_format(row_by_name.arena, "%s%s", each->alias, overload)));
  }
}

static void gather_rows(void) {
  if (row_by_name.arena) return;
  row_by_name.arena = wh_arena_create();
  for (size_t i = 0; i < WH_COUNT_OF(families); i++) {
    for (const wh_op_row_t *const *table = families[i]; *table; table++) {
      for (const wh_op_row_t *row = *table; row->name; row++) {
        add_row(row);
        add_aliases(row);
      }
    }
  }
}

wh_op_rows_t wh_op_rows(void) {
  gather_rows();
  if (rows.count) qsort(rows.items, rows.count, sizeof(const wh_op_row_t *), compare_names);
  return rows;
}

static const wh_op_row_t *add_in_place_row(const char *name) {
  wh_arena_t *scratch = wh_arena_create();
  const char *other = wh_aten_out_of_place(scratch, name);
  const wh_op_row_t *row = other ? wh_map_get(&row_by_name, wh_text_of(other)) : NULL;
  wh_arena_destroy(scratch);
  if (!row || !row->kernel) return NULL;
  wh_op_row_t *copy = renamed(row, wh_intern_string(name));
  copy->traits.works_in_place = true;
  wh_map_put(&row_by_name, wh_text_of(copy->name), copy);
  return copy;
}

const wh_op_row_t *wh_op_row_named(const char *name) {
  gather_rows();
  const wh_op_row_t *row = wh_map_get(&row_by_name, wh_text_of(name));
  return row || !wh_string_starts_with(name, "torch.aten.") ? row : add_in_place_row(name);
}

const wh_op_row_t *wh_op_row(const wh_op_t *op) {
  return wh_op_row_named(wh_op_kind(op));
}

wh_op_traits_t wh_op_traits(const wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  return row ? row->traits : (wh_op_traits_t){0};
}

bool wh_op_is_elementwise(const wh_op_t *op) {
  return wh_op_traits(op).is_elementwise;
}

bool wh_constant_is_data(const wh_op_t *op, const wh_dense_t *dense) {
  if (wh_shaped_elements(&dense->type) > WH_MOST_SMALL_ELEMENTS) return true;
  // A few floats may still say a shape, as the scales of a resize do, but not to an op with a row.
  wh_ops_t users = op->results.items[0]->users;
  for (size_t i = 0; i < users.count; i++) {
    const wh_op_row_t *row = wh_op_row(users.items[i]);
    if (!row || row->retyping == WH_TYPES_FIXED) return false;
  }
  return wh_type_is_float(dense->type.element);
}

bool wh_op_only_moves(const wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  return row && row->error_model == WH_EXACT && !row->traits.is_elementwise;
}

bool wh_op_may_sum(const wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  const char *loops = wh_op_attr(op, "iterator_types");
  if (!row || !wh_op_is_compute(op) || row->traits.is_elementwise) return false;
  return loops ? strstr(loops, "reduction") != NULL
               : row->error_model == WH_DOT_PRODUCT || row->error_model == WH_COMPOSITE;
}

bool wh_op_defines_nan(const wh_module_t *module, const wh_op_t *op) {
  if (!wh_op_is(op, WH_PAYLOAD) || op->end == op->index + 1) return wh_op_traits(op).defines_nan;
  for (size_t i = op->index + 1; i < op->end; i++) {
    const wh_op_t *inner = module->ops.items[i];
    if (!wh_op_traits(inner).defines_nan && !wh_op_is(inner, WH_TERMINATOR | WH_CONSTANT))
      return false;
  }
  // A body that only compares says nothing of what its op, such as a sort, does with the outcome.
  return wh_string_starts_with(op->name, "linalg.") || wh_string_ends_with(op->name, "hlo.reduce");
}
