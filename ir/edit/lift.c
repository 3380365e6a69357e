// ir/edit/lift.c: turns a dispatch's bindings into arguments and results.
#include "ir/edit/lift.h"

#include <string.h>

#include "base/regex.h"
#include "ir/attribute.h"
#include "ir/edit/function.h"
#include "ir/entry.h"

typedef struct {
  wh_module_t *module;
  wh_block_t *body;
  wh_value_t **contents;  // By a binding's value: the tensor that it holds so far, or NULL.
  wh_values_t written;    // The bindings that are.
} lifter_t;

const wh_op_t *wh_module_dumped_variant(const wh_module_t *module) {
  const wh_op_t *variant = NULL;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const char *reflection = wh_op_attr(op, "iree.reflection");
    if (!variant && wh_string_equal(op->name, "hal.executable.variant")) variant = op;
    if (op->block == wh_module_body(module) && wh_op_is(op, WH_FUNCTION) && wh_symbol_name(op) &&
        !(reflection && strstr(reflection, "iree.benchmark = \"dispatch\"")))
      return NULL;
  }
  return variant;
}

static wh_value_t *add_op(const lifter_t *lifter, const char *name, wh_values_t operands,
                          const char *type, const wh_op_t *anchor) {
  wh_op_t *op = wh_op_create(lifter->module, name);
  for (size_t i = 0; i < operands.count; i++)
    WH_PUSH(lifter->module->arena, op->operands, operands.items[i]);
  wh_op_insert_before(lifter->module, op, anchor);
  return wh_op_add_result(lifter->module, op, type);
}

// What the binding holds, as a tensor's type. NULL if it has an encoding.
static const char *tensor_type(const lifter_t *lifter, const wh_value_t *binding,
                               wh_shaped_t *out_shaped) {
  const char *type =
      wh_regex_replace(lifter->module->arena, wh_regex_of("\\A![\\w.]+<\\w+:(.*)>\\z"),
                       wh_module_resolve(lifter->module, binding->type), "$1");
  if (!wh_type_decode(type, out_shaped) ||
      (out_shaped->container == WH_TENSOR && *out_shaped->suffix))
    return NULL;
  out_shaped->container = WH_TENSOR;
  out_shaped->suffix = "";
  return wh_type_encode(out_shaped);
}

// The last operands of a subspan are its dynamic sizes.
static wh_values_t sizes_of(const wh_op_t *subspan, const wh_shaped_t *shaped) {
  size_t count = WH_MIN(wh_shaped_count_dynamic(shaped), subspan->operands.count);
  return (wh_values_t){subspan->operands.items + subspan->operands.count - count, count};
}

// The dispatch was told the sizes. Now they are the argument's own.
static wh_value_t *add_argument(const lifter_t *lifter, const wh_op_t *subspan, const char *type,
                                const wh_shaped_t *shaped) {
  wh_module_t *module = lifter->module;
  wh_value_t *argument = wh_block_add_argument(module, lifter->body, type);
  wh_values_t sizes = sizes_of(subspan, shaped);
  for (size_t axis = 0, next = 0; axis < shaped->rank && next < sizes.count; axis++) {
    wh_value_t *size = shaped->dims[axis] == WH_DYNAMIC ? sizes.items[next++] : NULL;
    if (!size || size->replacement || !size->producer) continue;
    wh_value_t *index = add_op(lifter, "arith.constant", (wh_values_t){0}, "index", size->producer);
    wh_op_set_attr(module, index->producer, "value",
                   wh_string_format(module->arena, "%zu : index", axis));
    size->replacement =
        add_op(lifter, "tensor.dim", (wh_values_t){(wh_value_t *[]){argument, index}, 2}, "index",
               size->producer);
  }
  return argument;
}

static wh_value_t *binding_behind(wh_value_t *value) {
  while (value->producer &&
         wh_regex_test("fat_raw_buffer_cast|assume_alignment", value->producer->name))
    value = value->producer->operands.items[0];
  return value->producer && wh_string_equal(value->producer->name, "hal.interface.binding.subspan")
             ? value
             : NULL;
}

// A part is read or written by an op of `tensor` with the same offsets, sizes and strides.
static wh_value_t *add_slice(const lifter_t *lifter, const wh_op_t *op, const char *name,
                             wh_values_t tensors, const char *type) {
  wh_module_t *module = lifter->module;
  const char *segments = wh_op_attr(op, WH_OPERAND_SEGMENTS);
  wh_ints_t counts;
  if (!segments || !wh_attr_read_ints(module->arena, segments, &counts) ||
      counts.count != tensors.count + 4)
    return NULL;
  wh_op_t *slice = add_op(lifter, name, tensors, type, op)->producer;
  for (size_t i = tensors.count + (size_t)counts.items[tensors.count]; i < op->operands.count; i++)
    WH_PUSH(module->arena, slice->operands, op->operands.items[i]);
  memmove(counts.items + tensors.count, counts.items + tensors.count + 1, 3 * sizeof(int64_t));
  counts.count--;
  for (size_t i = 0; i < op->attrs.count; i++)
    WH_PUSH(module->arena, slice->attrs, op->attrs.items[i]);
  wh_op_set_attr(module, slice, WH_OPERAND_SEGMENTS,
                 wh_attr_with_ints(module->arena, segments, counts));
  return slice->results.items[0];
}

static bool lift_access(lifter_t *lifter, wh_op_t *op, bool is_store) {
  wh_value_t *binding =
      op->operands.count > is_store ? binding_behind(op->operands.items[is_store]) : NULL;
  wh_shaped_t shaped;
  const char *type = binding ? tensor_type(lifter, binding, &shaped) : NULL;
  if (!type || op->block != lifter->body || op->results.count == is_store) return false;
  bool is_whole = wh_string_ends_with(op->name, "_buffer");
  wh_value_t **content = &lifter->contents[binding->index];
  if (!*content && (!is_store || strstr(binding->type, "readwrite")))
    *content = add_argument(lifter, binding->producer, type, &shaped);
  op->is_erased = true;
  if (!is_store) {
    wh_value_t *loaded = op->results.items[0];
    loaded->replacement = is_whole ? *content
                                   : add_slice(lifter, op, "tensor.extract_slice",
                                               (wh_values_t){content, 1}, loaded->type);
    return loaded->replacement != NULL;
  }
  if (!*content)
    *content = add_op(lifter, "tensor.empty", sizes_of(binding->producer, &shaped), type, op);
  wh_values_t tensors = {(wh_value_t *[]){op->operands.items[0], *content}, 2};
  *content =
      is_whole ? tensors.items[0] : add_slice(lifter, op, "tensor.insert_slice", tensors, type);
  bool is_listed = false;
  for (size_t i = 0; i < lifter->written.count; i++)
    is_listed |= lifter->written.items[i] == binding;
  if (!is_listed) WH_PUSH(lifter->module->arena, lifter->written, binding);
  return *content != NULL;
}

// Gives false for an op that has no meaning outside a dispatch.
static bool lift_op(lifter_t *lifter, wh_op_t *op) {
  if (wh_regex_test("dispatch\\.tensor\\.load|load_from_buffer", op->name))
    return lift_access(lifter, op, false);
  if (wh_regex_test("dispatch\\.tensor\\.store|store_to_buffer", op->name))
    return lift_access(lifter, op, true);
  bool is_plumbing =
      wh_regex_test("binding\\.subspan|fat_raw_buffer_cast|assume_alignment", op->name);
  op->is_erased = is_plumbing;
  for (size_t i = 0; !is_plumbing && i < op->operands.count; i++) {
    if (binding_behind(op->operands.items[i])) return false;
  }
  return is_plumbing || !wh_string_starts_with(op->name, "hal.interface.workgroup");
}

static bool is_needed(const wh_value_t *value) {
  for (size_t i = 0; i < value->users.count; i++) {
    const wh_op_t *user = value->users.items[i];
    if (!wh_regex_test("\\Aarith\\.|assume\\.int|workload\\.ordinal", user->name)) return true;
    for (size_t r = 0; r < user->results.count; r++) {
      if (is_needed(user->results.items[r])) return true;
    }
  }
  return false;
}

// A constant that is neither a size nor an offset becomes an argument.
static void lift_constants(const lifter_t *lifter) {
  wh_module_t *module = lifter->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    wh_value_t *result = op->results.count == 1 ? op->results.items[0] : NULL;
    if (result && op->operands.count && wh_string_ends_with(op->name, "workload.ordinal"))
      result->replacement = op->operands.items[0];
    if (result && wh_string_equal(op->name, "hal.interface.constant.load")) {
      result->replacement = is_needed(result)
                                ? wh_block_add_argument(module, lifter->body, result->type)
                                : add_op(lifter, "ub.poison", (wh_values_t){0}, result->type, op);
    }
    op->is_erased = result && result->replacement;
  }
}

// IREE takes a configuration from outside a dispatch as an attribute of the root op.
static void keep_configuration(wh_module_t *module, const wh_op_t *function) {
  wh_op_t *root = NULL;
  const char *config = NULL, *translation = wh_op_attr(function, "translation_info");
  for (size_t i = function->index; i < function->end; i++) {
    wh_op_t *op = module->ops.items[i];
    const char *own = wh_op_attr(op, "lowering_config");
    if (own && (!root || wh_regex_test("distribution|workgroup", wh_module_resolve(module, own)))) {
      root = op;
      config = own;
    }
    wh_op_remove_attr(op, "lowering_config");
  }
  if (!root || !translation) return;
  wh_op_set_attr(module, root, "compilation_info",
                 wh_string_format(
                     module->arena,
                     "#iree_codegen.compilation_info<lowering_config = %s, translation_info = %s>",
                     wh_module_resolve(module, config), wh_module_resolve(module, translation)));
}

wh_status_t wh_module_lift(wh_module_t *module, const wh_op_t *variant, wh_error_t *err) {
  wh_ops_t functions = {0};
  for (size_t i = variant->index; i < variant->end; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_op_body(op)) WH_PUSH(module->arena, functions, op);
  }
  wh_op_t *function = functions.count == 1 ? functions.items[0] : NULL;
  wh_op_t *exit = function ? wh_function_return(function) : NULL;
  if (!exit)
    return wh_error_set(err, WH_INVALID, "it has %zu functions, where one is needed",
                        functions.count);
  lifter_t lifter = {module, wh_op_body(function),
                     WH_NEW(module->arena, wh_value_t *, module->values.count)};
  for (size_t i = function->index + 1; i < function->end; i++) {
    if (!lift_op(&lifter, module->ops.items[i]))
      return wh_error_set(err, WH_INVALID, "its %s cannot be taken out of the dispatch",
                          wh_op_describe(module->arena, module->ops.items[i]));
  }
  for (size_t i = 0; i < lifter.written.count; i++)
    WH_PUSH(module->arena, exit->operands, lifter.contents[lifter.written.items[i]->index]);
  keep_configuration(module, function);
  wh_op_remove_attr(function, "translation_info");
  wh_op_set_attr(module, function, "sym_name", "\"main\"");

  wh_block_t *top = wh_module_body(module);
  for (size_t i = 0; i < top->ops.count; i++) top->ops.items[i]->is_erased = true;
  wh_op_insert_before(module, function, top->ops.items[0]);
  wh_module_commit(module);
  lift_constants(&lifter);
  wh_module_commit(module);
  wh_function_update_type(module, function);
  return WH_OK;
}
