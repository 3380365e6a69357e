// ir/entry.c: finds entry points, and holds inputs to their signatures.
#include "ir/entry.h"

#include <string.h>

#include "base/regex.h"
#include "ir/data/array_form.h"
#include "ir/edit/function.h"

wh_port_t wh_port_of_type(const wh_module_t *module, const char *type) {
  type = wh_module_resolve(module, type);
  wh_port_t port = {type, .is_mutable = wh_string_starts_with(type, "!torch.tensor") ||
                                        wh_string_starts_with(type, "memref<")};
  wh_shaped_t shaped;
  wh_match_t match;
  if (wh_type_decode(type, &shaped)) {
    port.element = wh_element_find(wh_module_resolve(module, shaped.element));
    port.shape = wh_shape_of_type(&shaped);
    port.has_shape = true;
  } else if (wh_regex_find(wh_regex_of("^(?:tensor<\\*x|!torch\\.v?tensor<\\*,)(.*)>$"),
                           wh_text_of(type), &match)) {
    port.element = wh_element_find(wh_intern(match.groups[1]));
  } else {
    port.element = wh_element_find(type);
    port.has_shape = port.is_number = port.element != NULL;
  }
  return port;
}

const char *wh_port_spell(wh_arena_t *arena, const wh_port_t *port) {
  if (!port->element || !port->has_shape) return port->type;
  return wh_form_spell_type(arena, &(wh_array_t){port->element, port->shape});
}

wh_block_t *wh_module_body(const wh_module_t *module) {
  wh_block_t *block = module->top;
  while (block->ops.count == 1 && wh_op_is(block->ops.items[0], WH_MODULE) &&
         wh_op_body(block->ops.items[0]))
    block = wh_op_body(block->ops.items[0]);
  return block;
}

static bool is_callable(const wh_op_t *op) {
  return wh_op_is(op, WH_FUNCTION) && wh_op_body(op) && wh_symbol_name(op);
}

wh_strings_t wh_entry_names(wh_arena_t *arena, const wh_module_t *module) {
  wh_strings_t names = {0};
  wh_ops_t ops = wh_module_body(module)->ops;
  for (size_t i = 0; i < ops.count; i++) {
    const wh_op_t *op = ops.items[i];
    // IREE puts a plain function in front of each asynchronous one.
    if (is_callable(op) && !wh_symbol_is_private(op) &&
        !wh_string_ends_with(wh_symbol_name(op), "$async"))
      WH_PUSH(arena, names, wh_symbol_name(op));
  }
  return names;
}

static wh_values_t returned_values(const wh_module_t *module, const wh_op_t *function) {
  for (size_t i = function->end; i-- > function->index;) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_op_is(op, WH_TERMINATOR) && !op->successors.count && wh_op_parent(op) == function)
      return op->operands;
  }
  return (wh_values_t){0};
}

const wh_op_t *wh_op_callee(const wh_module_t *module, const wh_op_t *op) {
  wh_strings_t names =
      wh_op_is(op, WH_CALL) ? wh_symbol_references(module->arena, op) : (wh_strings_t){0};
  const wh_op_t *callee = names.count ? wh_symbol_find(module, names.items[0]) : NULL;
  return callee && wh_op_body(callee) ? callee : NULL;
}

static wh_value_t *counterpart(wh_values_t own, const wh_value_t *value, wh_values_t others) {
  for (size_t i = 0; i < own.count && i < others.count; i++) {
    if (own.items[i] == value) return others.items[i];
  }
  return NULL;
}

// What the callee returns as that result of a call. NULL for any other value.
static const wh_value_t *value_in_callee(const wh_module_t *module, const wh_value_t *result) {
  const wh_op_t *callee = result->producer ? wh_op_callee(module, result->producer) : NULL;
  return callee ? counterpart(result->producer->results, result, returned_values(module, callee))
                : NULL;
}

// The type that a buffer view is exported from or imported as, perhaps in a callee. Or NULL.
static const char *encoding_of(const wh_module_t *module, const wh_value_t *view,
                               size_t calls_left) {
  if (!view || !calls_left) return NULL;
  const char *type = view->producer && wh_string_ends_with(view->producer->name, ".tensor.export")
                         ? wh_op_attr(view->producer, "source_encoding")
                         : encoding_of(module, value_in_callee(module, view), calls_left - 1);
  for (size_t i = 0; !type && i < view->users.count; i++) {
    const wh_op_t *user = view->users.items[i], *callee = wh_op_callee(module, user);
    if (wh_string_equal(user->name, "hal.tensor.import"))
      type = wh_op_attr(user, "target_encoding");
    if (wh_string_equal(user->name, "stream.tensor.import"))
      type = wh_op_attr(user, "result_encoding");
    if (callee)
      type = encoding_of(module, counterpart(user->operands, view, wh_op_body(callee)->arguments),
                         calls_left - 1);
  }
  return type;
}

static wh_ports_t ports_of(wh_arena_t *arena, const wh_module_t *module, wh_values_t values) {
  enum { DEEPEST_WRAPPER = 3 };
  wh_ports_t ports = {0};
  for (size_t i = 0; i < values.count; i++) {
    const char *type = values.items[i]->type;
    const char *encoding = wh_string_equal(type, "!hal.buffer_view")
                               ? encoding_of(module, values.items[i], DEEPEST_WRAPPER)
                               : NULL;
    WH_PUSH(arena, ports, wh_port_of_type(module, encoding ? encoding : type));
  }
  return ports;
}

wh_status_t wh_entry_find(wh_arena_t *arena, const wh_module_t *module, const char *name,
                          wh_entry_t *out_entry, wh_error_t *err) {
  wh_strings_t names = wh_entry_names(arena, module);
  const char *wanted = name ? name + (name[0] == '@') : names.count == 1 ? names.items[0] : "main";
  wh_ops_t ops = wh_module_body(module)->ops;
  for (size_t i = 0; i < ops.count; i++) {
    wh_op_t *op = ops.items[i];
    if (!is_callable(op) || !wh_string_equal(wh_symbol_name(op), wanted)) continue;
    *out_entry =
        (wh_entry_t){wh_symbol_name(op), op, ports_of(arena, module, wh_op_body(op)->arguments),
                     ports_of(arena, module, returned_values(module, op))};
    return WH_OK;
  }
  const char *list = wh_string_shorten(arena, wh_text_of(wh_strings_join(arena, names, ", ")), 300);
  if (names.count == 0) return wh_error_set(err, WH_INVALID, "the module has no public function");
  if (name)
    return wh_error_set(err, WH_INVALID, "there is no function '%s'; the module has %s", name,
                        list);
  return wh_error_set(err, WH_INVALID, "choose a function with --function: %s", list);
}

bool wh_call_has_input(const wh_entry_call_t *call, size_t argument) {
  return argument < call->inputs.count && call->inputs.items[argument].element;
}

bool wh_calls_include(wh_entry_calls_t calls, const wh_op_t *function) {
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    if (call->entry.function->index == function->index) return true;
  }
  return false;
}

wh_status_t wh_entry_calls_move(wh_arena_t *arena, wh_entry_calls_t calls,
                                const wh_module_t *module, wh_entry_calls_t *out_calls,
                                wh_error_t *err) {
  *out_calls = (wh_entry_calls_t){0};
  for (size_t i = 0; i < calls.count; i++) {
    wh_entry_call_t call = calls.items[i];
    WH_TRY(wh_entry_find(arena, module, call.entry.name, &call.entry, err));
    WH_TRY(wh_entry_check_count(arena, &call.entry, calls.items[i].entry.arguments.count, err));
    WH_PUSH(arena, *out_calls, call);
  }
  return WH_OK;
}

wh_status_t wh_entry_read_input(wh_arena_t *arena, const wh_entry_t *entry, size_t position,
                                const char *form, wh_array_t *out_array, wh_error_t *err) {
  const wh_port_t *port = &entry->arguments.items[position];
  const char *expected = wh_string_format(arena, "argument %zu of @%s takes %s", position,
                                          entry->name, wh_port_spell(arena, port));
  const wh_element_t *bare = port->shape.rank ? NULL : port->element;
  if (!bare && !port->has_shape) bare = strchr(form, '.') ? &wh_f64 : WH_I64;
  wh_status_t status = wh_form_read(arena, form, bare, out_array, err);
  if (status != WH_OK) return wh_error_wrap(err, status, "%s", expected);
  if ((port->element && !wh_element_can_stand_for(out_array->element, port->element)) ||
      (port->has_shape && !wh_shape_fits(out_array->shape, port->shape))) {
    return wh_error_set(err, WH_INVALID, "%s, but its input is %s", expected,
                        wh_form_spell_type(arena, out_array));
  }
  if (port->element) out_array->element = port->element;
  return WH_OK;
}

wh_status_t wh_entry_check_count(wh_arena_t *arena, const wh_entry_t *entry, size_t count,
                                 wh_error_t *err) {
  wh_ports_t ports = entry->arguments;
  if (count == ports.count) return WH_OK;
  wh_strings_t types = {0};
  for (size_t i = 0; i < ports.count; i++)
    WH_PUSH(arena, types, wh_port_spell(arena, &ports.items[i]));
  const char *missing = count > ports.count
                            ? ""
                            : wh_string_format(arena, "; argument %zu, a %s, needs an --input",
                                               count, types.items[count]);
  return wh_error_set(
      err, WH_INVALID, "@%s takes %zu input%s (%s), not %zu%s", entry->name, ports.count,
      wh_plural(ports.count),
      wh_string_shorten(arena, wh_text_of(wh_strings_join(arena, types, ", ")), 300), count,
      missing);
}
