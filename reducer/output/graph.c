// reducer/output/graph.c: describes a function with its types and numbers decoded, so that no
// script has to parse MLIR. A value is its index in the module.
#include "reducer/output/graph.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/janitor.h"
#include "base/json.h"
#include "base/regex.h"
#include "ir/data/dense.h"
#include "ir/edit/function.h"
#include "oracle/inputs/sizes.h"

enum { MOST_PROPOSALS = 12 };

static json_t *shape_to_json(wh_shape_t shape) {
  json_t *json = json_array();
  for (size_t i = 0; i < shape.rank; i++)
    json_array_append_new(json,
                          shape.dims[i] == WH_DYNAMIC ? json_null() : json_integer(shape.dims[i]));
  return json;
}

static json_t *type_to_json(wh_arena_t *arena, const wh_module_t *module, const char *type) {
  type = wh_module_resolve(module, type);
  wh_port_t port = wh_port_of_type(module, type);
  json_t *json = json_pack("{s:o, s:b}", "text", wh_json_string(type), "is_number", port.is_number);
  wh_match_t list;
  if (wh_regex_find(wh_regex_of("\\A!torch\\.list<(vtensor.*)>\\z"), wh_text_of(type), &list)) {
    const char *item = wh_intern_string(wh_match_expand(arena, &list, "!torch.$1"));
    json_object_set_new(json, "item", type_to_json(arena, module, item));
  } else if (port.element && port.has_shape) {
    wh_json_set_string(json, "element", port.element->name);
    json_object_set_new(json, "shape", shape_to_json(port.shape));
  }
  return json;
}

static json_t *array_to_json(wh_arena_t *arena, const wh_array_t *array) {
  wh_array_t held = *array;
  if (held.is_splat) held.shape = WH_SCALAR;
  wh_buffer_t hex = {.arena = arena};
  wh_buffer_add(&hex, "");
  wh_buffer_add_hex(&hex, wh_array_raw(arena, &held));
  return json_pack("{s:s, s:o, s:b, s:s}", "element", array->element->name, "shape",
                   shape_to_json(array->shape), "is_splat", array->is_splat, "hex",
                   wh_buffer_string(&hex));
}

static json_t *attr_to_json(wh_arena_t *arena, const wh_module_t *module, const char *attr) {
  attr = wh_module_resolve(module, attr);
  wh_array_t array;
  wh_error_t ignored;
  if (wh_attr_read_array(arena, module, attr, &array, &ignored) != WH_OK)
    return json_pack("{s:o}", "text", wh_json_string(attr));
  json_t *json = array_to_json(arena, &array);
  json_object_set_new(json, "is_tensor", json_boolean(wh_string_starts_with(attr, "dense")));
  return json;
}

static json_t *attrs_to_json(wh_arena_t *arena, const wh_module_t *module, const wh_op_t *op) {
  json_t *json = json_object();
  for (const wh_attr_t *attr = op->attrs.items; attr < WH_END(op->attrs); attr++) {
    if (attr->name) json_object_set_new(json, attr->name, attr_to_json(arena, module, attr->value));
  }
  return json;
}

static json_t *values_to_json(wh_values_t values) {
  json_t *json = json_array();
  for (size_t i = 0; i < values.count; i++)
    json_array_append_new(json, json_integer((json_int_t)values.items[i]->index));
  return json;
}

// A load stands for its global, which has the value.
static const wh_op_t *holder_of_attrs(wh_arena_t *arena, const wh_module_t *module,
                                      const wh_op_t *op) {
  if (!wh_string_equal(op->name, "util.global.load")) return op;
  wh_strings_t names = wh_symbol_references(arena, op);
  const wh_op_t *global = names.count ? wh_symbol_find(module, names.items[0]) : NULL;
  return global ? global : op;
}

static json_t *block_to_json(wh_arena_t *arena, const wh_module_t *module,
                             const wh_block_t *block) {
  json_t *ops = json_array();
  const wh_op_t *terminator = wh_block_terminator(block);
  for (size_t i = 0; i < block->ops.count && block->ops.items[i] != terminator; i++) {
    const wh_op_t *op = block->ops.items[i];
    json_t *blocks = json_array();
    for (size_t r = 0; r < op->regions.count; r++) {
      wh_blocks_t inner = op->regions.items[r]->blocks;
      if (inner.count) json_array_append_new(blocks, block_to_json(arena, module, inner.items[0]));
    }
    json_array_append_new(
        ops,
        json_pack("{s:o, s:o, s:o, s:o, s:o}", "kind", wh_json_string(wh_op_kind(op)), "operands",
                  values_to_json(op->operands), "results", values_to_json(op->results),
                  "attributes", attrs_to_json(arena, module, holder_of_attrs(arena, module, op)),
                  "blocks", blocks));
  }
  return json_pack("{s:o, s:o, s:o}", "arguments", values_to_json(block->arguments), "ops", ops,
                   "results", values_to_json(terminator ? terminator->operands : (wh_values_t){0}));
}

static json_t *types_to_json(wh_arena_t *arena, const wh_module_t *module) {
  json_t *json = json_array();
  for (size_t i = 0; i < module->values.count; i++) {
    const wh_value_t *value = module->values.items[i];
    json_t *type = type_to_json(arena, module, value->type);
    json_object_set_new(type, "is_used", json_boolean(value->users.count));
    json_array_append_new(json, type);
  }
  return json;
}

static json_t *proposals_to_json(wh_arena_t *arena, const wh_module_t *module,
                                 const wh_entry_call_t *call, size_t bytes) {
  json_t *json = json_array();
  for (size_t proposal = 0; proposal < MOST_PROPOSALS; proposal++) {
    const wh_shape_t *shapes =
        wh_sizes_propose(arena, module, call, (wh_size_request_t){.bytes = bytes}, proposal);
    if (!shapes) break;
    json_t *each = json_array();
    for (size_t i = 0; i < call->entry.arguments.count; i++)
      json_array_append_new(each, shape_to_json(shapes[i]));
    json_array_append_new(json, each);
  }
  return json;
}

wh_status_t wh_graph_write(wh_arena_t *arena, const wh_module_t *module,
                           const wh_entry_call_t *call, wh_strings_t notes, size_t bytes,
                           const char **out_path, wh_error_t *err) {
  const wh_op_t *function = call->entry.function;
  json_t *inputs = json_array(), *lines = json_array();
  bool has_inputs = true;
  for (size_t i = 0; i < call->entry.arguments.count; i++) has_inputs &= wh_call_has_input(call, i);
  for (size_t i = 0; has_inputs && i < call->inputs.count; i++)
    json_array_append_new(inputs, array_to_json(arena, &call->inputs.items[i]));
  for (size_t i = 0; i < notes.count; i++)
    json_array_append_new(lines,
                          wh_json_string(wh_string_printable(arena, wh_text_of(notes.items[i]))));
  json_t *json = json_pack("{s:o, s:o, s:o, s:o, s:o, s:o}", "attributes",
                           attrs_to_json(arena, module, function), "body",
                           block_to_json(arena, module, wh_op_body(function)), "values",
                           types_to_json(arena, module), "inputs", inputs, "shapes",
                           proposals_to_json(arena, module, call, bytes), "notes", lines);
  char *text = json_dumps(wh_json_keep(arena, json), JSON_COMPACT);
  wh_arena_defer(arena, free, text);
  if (!text) return wh_error_set(err, WH_SYSTEM, "there is no memory to describe the module");
  return wh_scratch_file(arena, "graph.json", wh_text_of(text), out_path, err);
}
