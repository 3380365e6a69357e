// fuzz/generate/body.c: picks scalar ops from the table, and gives them operands that they are
// defined for.
#include "fuzz/generate/body.h"

#include "base/regex.h"
#include "oracle/eval/arithmetic.h"

// Each of these gives several results, or one of another type.
#define CHANGES_TYPE "_extended|sincos|cast|ext[fsu]|trunc[fi]|convert|tofp|fpto|\\.is[a-z]+\\z"

// Zero unless all that it needs are operands of its result's type.
static size_t count_operands(const wh_op_row_t *row) {
  size_t count = 0;
  for (const wh_op_argument_t *each = row->arguments; each && each->place; each++) {
    if (each->role != WH_ROLE_HINT && each->role != WH_ROLE_DATA) return 0;
    count += each->role == WH_ROLE_DATA;
  }
  return count;
}

static wh_op_rows_t scalar_rows(void) {
  static wh_op_rows_t rows;
  static wh_arena_t *arena;
  if (arena) return rows;
  arena = wh_arena_create();
  wh_op_rows_t all = wh_op_rows();
  for (size_t i = 0; i < all.count; i++) {
    const wh_op_row_t *row = all.items[i];
    if (row->traits.is_elementwise && count_operands(row) &&
        wh_regex_test("\\A(arith|math)\\.", row->name) && !wh_regex_test(CHANGES_TYPE, row->name))
      WH_PUSH(arena, rows, row);
  }
  return rows;
}

// As for a division or a shift.
static bool limits_second_operand(const wh_op_row_t *row, const wh_element_t *element) {
  static const int64_t trials[] = {0, -1, 100};
  if (element->kind != WH_INTEGER) return false;
  if (!row->function || !row->function->ints) return true;
  wh_int_args_t args = {.element = element};
  for (size_t i = 0; i < WH_COUNT_OF(trials); i++) {
    args.b = trials[i];
    row->function->ints(&args);
  }
  return args.undefined != NULL;
}

const char *wh_body_apply(wh_builder_t *builder, const wh_element_t *element, const char *x,
                          const char *other) {
  wh_op_rows_t rows = scalar_rows();
  double *weights = WH_NEW(builder->arena, double, rows.count);
  // Sums and products are what most fusions are made of.
  bool is_plain = wh_dice_chance(builder->dice, 0.5);
  for (size_t i = 0; i < rows.count; i++) {
    const wh_op_row_t *row = rows.items[i];
    if (row->elements & wh_elements_of(element) &&
        (!is_plain || wh_regex_test("\\.(add|sub|mul)", row->name)))
      weights[i] = wh_coverage_weight(builder->swarm->coverage, row->name);
  }
  size_t chosen = wh_dice_weighted(builder->dice, weights, rows.count);
  if (weights[chosen] <= 0) return x;
  const wh_op_row_t *row = rows.items[chosen];
  size_t count = count_operands(row);
  if (count > 1 && (limits_second_operand(row, element) || wh_dice_chance(builder->dice, 0.2)))
    other = wh_builder_constant(builder, element, (double)wh_dice_between(builder->dice, 2, 5));
  wh_strings_t operands = WH_STRINGS(x, other, x);
  operands.count = WH_MIN(count, operands.count);
  WH_PUSH(builder->arena, builder->table_ops, row->name);
  return wh_builder_define(builder, "%s %s : %s", row->name,
                           wh_strings_join(builder->arena, operands, ", "), element->name);
}

const char *wh_body_compare(wh_builder_t *builder, const wh_element_t *element, const char *x,
                            const char *y) {
  static const char *const of_floats[] = {"olt", "ole", "ogt", "ugt", "one"};
  static const char *const of_integers[] = {"slt", "sge", "ult", "ugt", "ne"};
  const char *predicate = element->kind == WH_REAL ? WH_DICE_PICK(builder->dice, of_floats)
                                                   : WH_DICE_PICK(builder->dice, of_integers);
  return wh_builder_define(builder, "arith.cmp%s %s, %s, %s : %s", wh_element_suffix(element),
                           predicate, x, y, element->name);
}

const char *wh_body_convert(wh_builder_t *builder, const char *x, const wh_element_t *from,
                            const wh_element_t *to, bool is_unsigned) {
  if (from == to) return x;
  bool is_float = to->kind == WH_REAL;
  if (from->kind == to->kind && from->bits == to->bits)
    return wh_body_convert(builder, wh_body_convert(builder, x, from, &wh_f32, false), &wh_f32, to,
                           false);
  const char *op = from->kind != to->kind  ? (!is_float     ? "fptosi"
                                              : is_unsigned ? "uitofp"
                                                            : "sitofp")
                   : to->bits < from->bits ? (is_float ? "truncf" : "trunci")
                   : is_float              ? "extf"
                   : is_unsigned           ? "extui"
                                           : "extsi";
  return wh_builder_define(builder, "arith.%s %s : %s to %s", op, x, from->name, to->name);
}
