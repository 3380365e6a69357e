// oracle/shapes/retype.c: replaces one element type throughout a module.
#include "base/regex.h"
#include "ir/constant.h"
#include "oracle/ops/op.h"
#include "oracle/shapes/shapes.h"
#include "oracle/shapes/site.h"

static const char *element_of(const char *type) {
  wh_shaped_t shaped;
  return wh_type_decode(type, &shaped) ? shaped.element : type;
}

static bool has_element(wh_values_t values, const char *element) {
  for (size_t i = 0; i < values.count; i++) {
    if (element_of(values.items[i]->type) == element) return true;
  }
  return false;
}

static bool takes_list_of(const wh_op_t *op, const char *element) {
  for (size_t i = 0; i < op->operands.count; i++) {
    if (has_element(wh_list_items(op->operands.items[i]), element)) return true;
  }
  return false;
}

static bool touches(const wh_op_t *op, const char *element) {
  return has_element(op->operands, element) || has_element(op->results, element) ||
         takes_list_of(op, element);
}

// Bits, as in a blob or a hexadecimal literal, mean something else in another type, and a long
// integer may not fit.
static bool constant_converts(const wh_module_t *module, const wh_op_t *op) {
  const wh_attr_t *attr = wh_constant_attr(op);
  return attr && !wh_regex_test(
                     "^dense_resource|[<[ \"]0x|^0x|\\x01|\\d{10}|[eE]\\+?(3[89]|[4-9]\\d|\\d{3})",
                     wh_module_resolve(module, attr->value));
}

static bool allows(const wh_module_t *module, const wh_op_t *op, const char *element) {
  if (wh_op_is(op, WH_LIST_CONSTRUCTOR)) return !takes_list_of(op, element);
  const wh_op_row_t *row = wh_op_row(op);
  if (!row || row->retyping == WH_TYPES_FIXED) return false;
  if (wh_op_is(op, WH_CONSTANT)) return constant_converts(module, op);
  if (row->retyping == WH_TYPES_FLOATS_UNLESS_NAMED &&
      !(op->operands.count && wh_type_is_none(op->operands.items[op->operands.count - 1]->type))) {
    return false;
  }
  return row->retyping == WH_TYPES_ANY || wh_type_is_float(element);
}

wh_strings_t wh_module_unusual_types(wh_module_t *module) {
  wh_strings_t seen = {0};
  wh_strings_t types = {0};
  for (size_t v = 0; v < module->values.count; v++) {
    const char *element = element_of(module->values.items[v]->type);
    if (wh_strings_contain(seen, element)) continue;
    WH_PUSH(module->arena, seen, element);
    bool is_allowed = !wh_string_equal(wh_type_simplest(element), element);
    for (size_t i = 0; is_allowed && i < module->ops.count; i++) {
      is_allowed =
          !touches(module->ops.items[i], element) || allows(module, module->ops.items[i], element);
    }
    if (is_allowed) WH_PUSH(module->arena, types, element);
  }
  return types;
}

static const char *replace_in(wh_module_t *module, const char *text, const char *element) {
  const wh_regex_t *word = wh_regex_of(
      wh_string_format(module->arena, "(?<![\\w<])%s\\b|(?<=[\\d?]x|tensor<|memref<|vector<)%s\\b",
                       element, element));
  return wh_intern_string(wh_regex_replace(module->arena, word, text, wh_type_simplest(element)));
}

void wh_module_simplify_type(wh_module_t *module, const char *element) {
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    wh_attr_t *attr = touches(op, element) ? wh_constant_attr(op) : NULL;
    if (attr) attr->value = replace_in(module, wh_module_resolve(module, attr->value), element);
    const char *signature = wh_op_attr(op, "function_type");
    if (signature)
      wh_op_set_attr(module, op, "function_type", replace_in(module, signature, element));
  }
  for (size_t i = 0; i < module->values.count; i++) {
    wh_value_t *value = module->values.items[i];
    if (element_of(value->type) == element) value->type = replace_in(module, value->type, element);
  }
}
