// fuzz/generate/mutate.c: cuts a piece out of a module, and edits it with the reducer's own tools.
#include "fuzz/generate/mutate.h"

#include <string.h>

#include "ir/edit/cut.h"
#include "ir/entry.h"
#include "ir/text/print.h"
#include "oracle/eval/arithmetic.h"
#include "oracle/shapes/shapes.h"

enum { MOST_OPS = 6, MOST_EDITS = 3, MOST_BYTES = 1 << 20, MOST_ELEMENTS = 1 << 18 };

static const int64_t sizes[] = {2, 3, 4, 5, 7, 8, 9, 15, 16, 17, 31, 32, 33, 63, 64, 65};

static double count_most_elements(const wh_module_t *module) {
  double most = 0;
  for (size_t i = 0; i < module->values.count; i++) {
    wh_shaped_t type;
    if (wh_type_decode(module->values.items[i]->type, &type))
      most = WH_MAX(most, wh_shaped_elements(&type));
  }
  return most;
}

static bool resize(wh_dice_t *dice, wh_module_t *module) {
  wh_variables_t variables = wh_module_variables(module);
  if (!variables.count) return false;
  size_t variable = wh_dice_below(dice, variables.count);
  int64_t size = WH_DICE_PICK(dice, sizes);
  return (variables.items[variable].size == WH_DYNAMIC ? wh_module_make_static : wh_module_resize)(
      module, variable, size);
}

static bool remove_axis(wh_dice_t *dice, wh_module_t *module) {
  size_t count = wh_module_count_removable_axes(module);
  return count && wh_module_remove_axis(module, wh_dice_below(dice, count));
}

static bool simplify_type(wh_dice_t *dice, wh_module_t *module) {
  wh_strings_t types = wh_module_unusual_types(module);
  if (types.count) wh_module_simplify_type(module, WH_DICE_ITEM(dice, types));
  return types.count;
}

// They take the same operands, and give the same type.
static bool are_interchangeable(const wh_op_row_t *a, const wh_op_row_t *b) {
  return a != b && a->function && b->function && a->function->gives == b->function->gives &&
         !a->function->ints == !b->function->ints && a->kernel == b->kernel &&
         a->arguments == b->arguments && a->elements && !(a->elements & ~b->elements) &&
         strncmp(a->name, b->name, strcspn(a->name, ".")) == 0;
}

static bool swap_op(wh_dice_t *dice, wh_module_t *module) {
  wh_op_t *op = WH_DICE_ITEM(dice, module->ops);
  const wh_op_row_t *row = wh_op_row(op);
  const wh_op_t *parent = wh_op_parent(op);
  // Another op might make a fold depend on its order, or break a named op's hidden body.
  if (!row || !parent || !wh_op_is(parent, WH_FUNCTION)) return false;
  wh_op_rows_t rows = wh_op_rows(), others = {0};
  for (size_t i = 0; i < rows.count; i++) {
    if (are_interchangeable(row, rows.items[i])) WH_PUSH(module->arena, others, rows.items[i]);
  }
  if (!others.count) return false;
  const char *name = WH_DICE_ITEM(dice, others)->name;
  if (wh_op_is(op, WH_CARRIES_NAME)) {
    wh_op_set_attr(module, op, "name", wh_string_format(module->arena, "\"%s\"", name));
  } else {
    op->name = wh_intern_string(name);
  }
  return true;
}

// NULL if it has no one entry point.
static wh_module_t *cut_piece(wh_arena_t *arena, wh_dice_t *dice, const wh_module_t *parent,
                              bool *out_is_cut) {
  wh_entry_t entry;
  wh_error_t ignored;
  if (wh_entry_find(arena, parent, NULL, &entry, &ignored) != WH_OK) return NULL;
  wh_ops_t body = wh_op_body(entry.function)->ops, ops = {0};
  for (size_t i = 0; i < body.count; i++) {
    if (wh_op_is_compute(body.items[i]) && wh_op_can_be_cut(body.items[i]))
      WH_PUSH(arena, ops, body.items[i]);
  }
  wh_module_t *piece = wh_module_clone(arena, parent);
  size_t count = 1 + wh_dice_below(dice, MOST_OPS);
  *out_is_cut = count < ops.count;
  if (*out_is_cut)
    wh_module_cut_to(piece,
                     (wh_ops_t){ops.items + wh_dice_below(dice, ops.count - count + 1), count});
  return piece;
}

bool wh_mutant_generate(wh_arena_t *arena, const wh_swarm_t *swarm, const wh_module_t *parent,
                        const char *parent_name, wh_fuzz_program_t *out_program) {
  static bool (*const edits[])(wh_dice_t *, wh_module_t *) = {
      resize, resize, resize, swap_op, swap_op, remove_axis, simplify_type};
  wh_dice_t *dice = swarm->dice;
  bool is_changed = false;
  wh_module_t *module = cut_piece(arena, dice, parent, &is_changed);
  if (!module) return false;
  if (count_most_elements(module) > MOST_ELEMENTS &&
      !wh_module_resize(module, WH_EVERY_VARIABLE, WH_DICE_PICK(dice, sizes)))
    return false;
  for (size_t left = 1 + wh_dice_below(dice, MOST_EDITS); left > 0; left--) {
    wh_module_t *edited = wh_module_clone(arena, module);
    if (!WH_DICE_PICK(dice, edits)(dice, edited)) continue;
    module = edited;
    is_changed = true;
  }
  wh_printed_t printed = wh_module_print(arena, module);
  if (!is_changed || printed.bytes > MOST_BYTES || count_most_elements(module) > MOST_ELEMENTS)
    return false;
  *out_program = (wh_fuzz_program_t){
      NULL, wh_string_copy(arena, wh_pieces_join(arena, wh_printed_pieces(arena, &printed)))};
  WH_PUSH(arena, out_program->ingredients, (wh_ingredient_t){parent_name, parent_name});
  return true;
}
