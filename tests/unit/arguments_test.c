// tests/unit/arguments_test.c: holds the op rows' lists of arguments to real ops.
//
// Alone, it checks that the lists are well formed. Given files of generic form, it prints each op
// that does not fit its row, and given `--list`, each full description, for test_arguments.py.
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/regex.h"
#include "ir/constant.h"
#include "ir/entry.h"
#include "ir/text/parse.h"
#include "oracle/ops/op.h"
#include "tests/unit/expect.h"

// Rows describe an op's newest form, and ONNX moved many attributes to operands before this.
enum { OLDEST_OPSET = 20 };

// In the order of WH_OF_BOOL and its like.
static const char *const element_names[] = {"i1",  "i8",   "i16",  "i32",  "i64",
                                            "ui8", "ui16", "ui32", "ui64", "index",
                                            "f16", "bf16", "f32",  "f64",  "complex<f32>"};
static const char *const kind_names[] = {
    [WH_KIND_UNSTATED] = "unstated", [WH_KIND_TENSOR] = "tensor", [WH_KIND_TENSORS] = "tensors",
    [WH_KIND_NUMBER] = "number",     [WH_KIND_INT] = "int",       [WH_KIND_INTS] = "ints",
    [WH_KIND_FLOAT] = "float",       [WH_KIND_FLOATS] = "floats", [WH_KIND_BOOL] = "bool",
    [WH_KIND_STRING] = "string",     [WH_KIND_TYPE] = "type"};

static bool has_op_type(const wh_op_argument_t *argument) {
  return argument->role <= WH_ROLE_GREATEST;
}

static size_t operand_position(const wh_op_argument_t *argument) {
  const char *operand = strchr(argument->place, '#');
  return operand ? wh_place_position(wh_text_of(operand)) : SIZE_MAX;
}

static void check_row(const wh_op_row_t *row) {
  EXPECT(wh_op_row_named(row->name) == row, row->name);
  if (!row->elements) return;
  EXPECT(row->arguments, row->name);
  size_t operands = 0;
  for (const wh_op_argument_t *each = row->arguments; each && each->place; each++) {
    if (operand_position(each) != SIZE_MAX) EXPECT(operand_position(each) == operands++, row->name);
    EXPECT((each->kind == WH_KIND_UNSTATED) == (each->role == WH_ROLE_HINT), row->name);
    EXPECT(each->kind != WH_KIND_STRING || each->choices || each->role == WH_ROLE_EQUATION,
           row->name);
  }
}

static void list_row(const wh_op_row_t *row) {
  printf("%s;", row->name);
  for (size_t i = 0; i < WH_COUNT_OF(element_names); i++) {
    if (row->elements >> i & 1) printf(" %s", element_names[i]);
  }
  for (const wh_op_argument_t *each = row->arguments; each->place; each++) {
    const char *type = has_op_type(each) ? "same" : each->role == WH_ROLE_CONDITION ? "i1" : "own";
    printf("; %s %s %s %s", each->place, kind_names[each->kind], type,
           each->is_optional ? "optional" : "required");
  }
  putchar('\n');
}

typedef struct {
  wh_arena_t *arena;
  const wh_module_t *module;
  const wh_op_t *op;
  const wh_op_row_t *row;
} instance_t;

static void require(const instance_t *instance, bool holds, const char *place,
                    const char *problem) {
  if (holds) return;
  const wh_op_t *function = wh_op_enclosing(instance->op, WH_FUNCTION);
  const char *name = function ? wh_op_string_attr(function, "sym_name") : NULL;
  printf("%s: %s: %s %s\n", name ? name : "-", instance->row->name, place, problem);
}

// Zero for a rare type.
static wh_elements_t element_of(const instance_t *instance, const char *type) {
  wh_shaped_t shaped;
  if (wh_string_equal(wh_type_decode(type, &shaped) ? shaped.element : type, "index"))
    return WH_OF_INDEX;
  const wh_element_t *element = wh_port_of_type(instance->module, type).element;
  if (!element || wh_regex_test("quant|qu?int", type)) return 0;
  if (element->kind == WH_COMPLEX) return WH_OF_COMPLEX;
  for (size_t i = 0; i < WH_COUNT_OF(element_names); i++) {
    if (wh_string_equal(element->name, element_names[i])) return 1U << i;
  }
  return 0;
}

static void check_ints(const instance_t *instance, const wh_op_argument_t *argument,
                       wh_ints_t ints) {
  size_t choices =
      argument->choices ? wh_strings_split(instance->arena, argument->choices, "|").count : 0;
  for (size_t i = 0; i < ints.count; i++) {
    bool is_legal = ints.items[i] >= wh_role_least(argument->role) &&
                    (!choices || (size_t)ints.items[i] < choices) &&
                    (argument->kind != WH_KIND_BOOL || (size_t)ints.items[i] <= 1);
    require(instance, is_legal, argument->place, "has an illegal number");
  }
}

static void check_string(const instance_t *instance, const wh_op_argument_t *argument,
                         const char *text) {
  if (argument->kind != WH_KIND_STRING || !argument->choices || !text) return;
  const char *pattern = wh_string_format(instance->arena, "[\"< ](%s)[\">]", argument->choices);
  require(instance, wh_regex_test(pattern, text), argument->place, "has an illegal string");
}

static void check_operand(const instance_t *instance, const wh_op_argument_t *argument,
                          const wh_value_t *value) {
  wh_elements_t element = element_of(instance, value->type);
  wh_elements_t legal = ~0U;
  if (has_op_type(argument)) legal = instance->row->elements;
  if (argument->role == WH_ROLE_CONDITION) legal = WH_OF_BOOL;
  if (argument->role == WH_ROLE_INDICES) legal = WH_OF_INTEGERS | WH_OF_INDEX;
  if (argument->kind == WH_KIND_TENSOR || argument->kind == WH_KIND_TENSORS)
    require(instance, !(element & ~legal), argument->place, value->type);
  wh_ints_t ints;
  if (wh_constant_read_ints(instance->module, value, &ints)) check_ints(instance, argument, ints);
  if (value->producer) check_string(instance, argument, wh_op_attr(value->producer, "value"));
}

static void check_attr(const instance_t *instance, const wh_op_argument_t *argument,
                       const char *text) {
  text = wh_module_resolve(instance->module, text);
  wh_ints_t ints;
  bool is_ints = wh_attr_read_ints(instance->arena, text, &ints);
  if (argument->kind == WH_KIND_INT || argument->kind == WH_KIND_BOOL)
    require(instance, is_ints && ints.count == 1, argument->place, "is no integer");
  if (argument->kind == WH_KIND_INTS)
    require(instance, is_ints, argument->place, "is no list of integers");
  if (argument->kind == WH_KIND_FLOAT)
    require(instance, wh_regex_test(": f\\d+$", text), argument->place, "is no float");
  if (is_ints) check_ints(instance, argument, ints);
  check_string(instance, argument, text);
}

static void check_instance(const instance_t *instance) {
  const wh_op_t *op = instance->op;
  bool *is_described = WH_NEW(instance->arena, bool, op->attrs.count);
  size_t operands = 0;
  for (const wh_op_argument_t *each = instance->row->arguments; each->place; each++) {
    bool is_there = false;
    const char *places = each->place;
    for (wh_text_t place; wh_alternatives_next(&places, &place);) {
      const wh_attr_t *attr = wh_place_attr(op, place);
      if (!attr) continue;
      is_there = is_described[attr - op->attrs.items] = true;
      check_attr(instance, each, attr->value);
    }
    size_t first = operand_position(each);
    if (first != SIZE_MAX)
      operands =
          each->kind == WH_KIND_TENSORS && !wh_string_starts_with(instance->row->name, "torch.")
              ? op->operands.count
              : first + 1;
    for (size_t i = first; i < WH_MIN(operands, op->operands.count); i++) {
      if (wh_type_is_none(op->operands.items[i]->type)) continue;
      is_there = true;
      check_operand(instance, each, op->operands.items[i]);
    }
    require(instance, is_there || each->is_optional, each->place, "is missing");
  }
  require(instance, op->operands.count <= operands, "an operand", "is not described");
  for (size_t i = 0; i < op->attrs.count; i++) {
    const char *name = op->attrs.items[i].name;
    bool is_syntax =
        wh_regex_test("^(name|operandSegmentSizes|linalg\\.memoized.*|torch\\.onnx_meta.*)$", name);
    require(instance, is_described[i] || is_syntax, name, "is not described");
  }
}

static bool is_old_onnx(const wh_op_t *op) {
  const wh_op_t *function = wh_op_enclosing(op, WH_FUNCTION);
  const char *opset = function ? wh_op_attr(function, "torch.onnx_meta.opset_version") : NULL;
  return wh_op_is(op, WH_CARRIES_NAME) && opset && strtol(opset, NULL, 10) < OLDEST_OPSET;
}

static wh_status_t check_file(wh_arena_t *arena, const char *path, wh_error_t *err) {
  wh_text_t text;
  wh_module_t *module = NULL;
  WH_TRY(wh_file_read(arena, path, &text, err));
  WH_TRY(wh_module_parse(arena, path, text, (wh_resources_t){0}, &module, err));
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    const wh_op_row_t *row = wh_op_row(op);
    if (row && row->elements && !is_old_onnx(op))
      check_instance(&(instance_t){arena, module, op, row});
  }
  return WH_OK;
}

int main(int count, char **words) {
  bool lists = count == 2 && wh_string_equal(words[1], "--list");
  wh_op_rows_t rows = wh_op_rows();
  for (size_t i = 0; i < rows.count; i++) {
    check_row(rows.items[i]);
    if (lists && rows.items[i]->elements) list_row(rows.items[i]);
  }
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err = {0};
  for (int i = 1; !lists && i < count; i++)
    EXPECT(check_file(arena, words[i], &err) == WH_OK, err.message);
  wh_arena_destroy(arena);
  return failures != 0;
}
