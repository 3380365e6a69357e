// oracle/inputs/uses.c: infers what a function's arguments are for, from the ops that use them.
#include "oracle/inputs/uses.h"

#include <stdlib.h>

#include "oracle/ops/op.h"

enum { FARTHEST_MASK_USE = 6 };

static bool has_element(const wh_value_t *value, bool (*is_wanted)(const char *)) {
  wh_shaped_t shaped;
  return wh_type_decode(value->type, &shaped) && is_wanted(shaped.element);
}

static bool is_boolean(const char *type) {
  return wh_string_equal(type, "i1");
}

// The ops that `value` goes through must take no other data.
static bool becomes_mask(const wh_value_t *value, unsigned depth) {
  for (size_t i = 0; depth && i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    if (user->results.count != 1) continue;
    const wh_value_t *result = user->results.items[0];
    wh_op_traits_t traits = wh_op_traits(user);
    if (traits.subtracts && has_element(value, wh_type_is_float)) return true;
    if (!traits.passes_values_on) continue;
    if (user->operands.items[0] == value &&
        (has_element(result, is_boolean) || becomes_mask(result, depth - 1)))
      return true;
  }
  return false;
}

bool wh_argument_is_mask(const wh_value_t *argument) {
  wh_shaped_t shaped;
  if (!wh_type_decode(argument->type, &shaped) || shaped.rank < 2 ||
      !wh_type_is_integer(shaped.element))
    return false;
  return is_boolean(shaped.element) || becomes_mask(argument, FARTHEST_MASK_USE);
}

bool wh_argument_spells_shape(const wh_module_t *module, const wh_value_t *argument,
                              wh_shape_t *out_shape) {
  wh_port_t own = wh_port_of_type(module, argument->type);
  if (own.element != WH_I64 || own.shape.rank != 1) return false;
  for (size_t i = 0; i < argument->users.count; i++) {
    const wh_op_t *user = argument->users.items[i];
    if (user->results.count != 1 || !wh_op_traits(user).ends_with_shape) continue;
    *out_shape = wh_port_of_type(module, user->results.items[0]->type).shape;
    bool is_last = user->operands.items[user->operands.count - 1] == argument;
    if (is_last && (int64_t)out_shape->rank == own.shape.dims[0] && wh_shape_count(*out_shape) >= 0)
      return true;
  }
  return false;
}

const bool *wh_arguments_reaching(wh_arena_t *arena, const wh_module_t *module,
                                  const wh_op_t *function, const wh_op_t *op) {
  const wh_block_t *body = wh_op_body(function);
  bool *reaches = WH_NEW(arena, bool, body->arguments.count);
  while (op && op->block != body) op = wh_op_parent(op);
  // In another function or block, any may.
  for (size_t i = 0; !op && i < body->arguments.count; i++) reaches[i] = true;
  if (!op) return reaches;
  bool *is_needed = WH_NEW(arena, bool, module->ops.count);
  is_needed[op->index] = true;
  for (size_t i = body->ops.count; i-- > 0;) {
    const wh_op_t *outer = body->ops.items[i];
    for (size_t inner = outer->index; is_needed[outer->index] && inner < outer->end; inner++) {
      wh_values_t operands = module->ops.items[inner]->operands;
      for (size_t j = 0; j < operands.count; j++) {
        const wh_value_t *operand = operands.items[j];
        if (operand->producer) is_needed[operand->producer->index] = true;
        if (operand->owner == body)
          reaches[operand->index - body->arguments.items[0]->index] = true;
      }
    }
  }
  return reaches;
}

static int largest_first(const void *a, const void *b) {
  return (*(const int64_t *)a < *(const int64_t *)b) - (*(const int64_t *)a > *(const int64_t *)b);
}

wh_ints_t wh_operand_sizes(wh_arena_t *arena, const wh_op_t *op) {
  wh_ints_t sizes = {0};
  wh_shaped_t shaped;
  if (!op || !op->operands.count || !wh_type_decode(op->operands.items[0]->type, &shaped))
    return sizes;
  qsort(shaped.dims, shaped.rank, sizeof *shaped.dims, largest_first);
  for (size_t axis = 0; axis < shaped.rank; axis++) {
    if (shaped.dims[axis] > 1 && (axis == 0 || shaped.dims[axis] != shaped.dims[axis - 1]))
      WH_PUSH(arena, sizes, shaped.dims[axis]);
  }
  return sizes;
}
