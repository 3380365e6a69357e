// oracle/eval/symbols.c: what an op refers to by name: functions, globals and parameters.
#include "base/regex.h"
#include "ir/edit/function.h"
#include "oracle/eval/machine.h"

static const wh_op_t *find_in_block(const wh_block_t *block, const char *name) {
  for (size_t i = 0; block && i < block->ops.count; i++) {
    const wh_op_t *op = block->ops.items[i];
    if (wh_string_equal(wh_symbol_name(op), name)) return op;
  }
  return NULL;
}

static const wh_op_t *look_up(const wh_block_t *table, const char *reference) {
  const wh_op_t *found = NULL;
  wh_text_t rest = wh_text_of(reference);
  for (wh_match_t match;
       wh_regex_next(wh_regex_of("@(?|\"([^\"]*)\"|([\\w$.-]+))"), &rest, &match);) {
    found = find_in_block(table, wh_intern(match.groups[1]));
    if (!found) return NULL;
    table = wh_op_body(found);
  }
  return found;
}

const wh_op_t *wh_symbol_resolve(wh_call_t *call, const char *reference) {
  WH_REQUIRE(call, reference, "names no symbol");
  wh_machine_t *machine = call->machine;
  wh_text_t key = wh_text_of(wh_string_format(call->arena, "%zu%s", call->op->index, reference));
  const wh_op_t *found = wh_map_get(&machine->op_by_reference, key);
  if (found) return found;
  for (const wh_op_t *op = call->op; op && !found; op = wh_op_parent(op)) {
    const wh_op_t *parent = wh_op_parent(op);
    if (!parent || (wh_op_is(parent, WH_ISOLATED) && !wh_op_is(parent, WH_FUNCTION)))
      found = look_up(op->block, reference);
  }
  WH_REQUIRE(call, found, "refers to %s, which the module does not define", reference);
  wh_map_put(&machine->op_by_reference, wh_text_of(wh_string_copy(machine->arena, key)), found);
  return found;
}

wh_datum_t *wh_global_cell(wh_call_t *call, const wh_op_t *definition) {
  wh_datum_t **cell = &call->machine->ops[definition->index].global;
  if (!*cell) {
    *cell = wh_datum_cell(call, NULL);
    wh_heap_retain(*cell);
  }
  return *cell;
}

wh_tensor_t *wh_parameter(wh_call_t *call, const char *scope, const char *key,
                          const wh_element_t *element, wh_shape_t shape) {
  wh_machine_t *machine = call->machine;
  if (wh_shape_count(shape) < 0) wh_unsupported(call, "a parameter of dynamic shape");
  wh_array_t array = {element, shape};
  wh_status_t status =
      wh_parameters_get(&machine->settings->weights->parameters, scope, key, &array, machine->err);
  if (status != WH_OK) wh_machine_stop(call, status);
  return wh_tensor_of_array(call, &array);
}
