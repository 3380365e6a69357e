// fuzz/generate/step.c: spells an op's operands and attributes as each dialect does.
#include "fuzz/generate/step.h"

#include <inttypes.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/regex.h"
#include "oracle/inputs/values.h"

#define NONE "!torch.none"

enum { OTHER_VARYING_SIZE = 11, MOST_CONSTANT_ELEMENTS = 64, LONGEST_ATTRIBUTE = 512 };

static const char *next_name(const wh_step_t *step) {
  return wh_string_format(step->arena, "%s_%zu", step->name,
                          step->lines.count + step->inputs.count);
}

static void add_operand(wh_step_t *step, const char *name, const char *type) {
  WH_PUSH(step->arena, step->operands, name);
  WH_PUSH(step->arena, step->operand_types, type);
}

static void add_made(wh_step_t *step, const char *op, const char *attributes, const char *type) {
  const char *name = next_name(step);
  WH_PUSH(step->arena, step->lines,
          wh_string_format(step->arena, "  %s = \"%s\"() {%s} : () -> %s\n", name, op, attributes,
                           type));
  add_operand(step, name, type);
}

static void describe_tensor(wh_step_t *step, wh_shape_t shape) {
  WH_PUSH(step->arena, step->description, wh_string_format(step->arena, "rank %zu", shape.rank));
}

static void add_literal(wh_step_t *step, const wh_array_t *array) {
  static const char *const forms[WH_DIALECT_COUNT][2] = {
      [WH_IN_TORCH] = {"torch.vtensor.literal", "value"},
      [WH_IN_ONNX] = {"torch.operator", "name = \"onnx.Constant\", torch.onnx.value"},
      [WH_IN_STABLEHLO] = {"stablehlo.constant", "value"},
      [WH_IN_TOSA] = {"tosa.const", "values"}};
  const char *const *form = forms[step->dialect->id];
  add_made(step, form[0],
           wh_string_format(step->arena, "%s = %s", form[1],
                            wh_dialect_dense(step->arena, step->dialect, array)),
           wh_dialect_type(step->arena, step->dialect, &array->shape, array->element));
}

void wh_step_add_constant(wh_step_t *step, const wh_array_t *array) {
  describe_tensor(step, array->shape);
  add_literal(step, array);
}

static wh_graph_value_t draw_argument(wh_step_t *step, const wh_element_t *element,
                                      wh_shape_t shape) {
  wh_dice_t *dice = step->swarm->dice;
  wh_graph_value_t value = {next_name(step), .samples = {{element, shape}, {element, shape}}, true};
  for (size_t i = 0; step->is_dynamic && i < shape.rank; i++) {
    if (shape.dims[i] != WH_VARYING_SIZE) continue;
    shape.dims[i] = WH_DYNAMIC;
    value.samples[1].shape.dims[i] = OTHER_VARYING_SIZE;
  }
  value.type = wh_dialect_type(step->arena, step->dialect, &shape, element);
  static const wh_input_kind_t kinds[] = {WH_INPUTS_ORDINARY, WH_INPUTS_ORDINARY,
                                          WH_INPUTS_POSITIVE, WH_INPUTS_WHOLE};
  wh_input_kind_t kind = WH_DICE_PICK(dice, kinds);
  uint64_t seed = wh_random_bits(&dice->state);
  wh_array_draw(step->arena, kind, (wh_domain_t){0}, seed, &value.samples[0]);
  // Zeros and repeats change the sizes that depend on values.
  wh_array_draw(step->arena, kind == WH_INPUTS_WHOLE ? WH_INPUTS_POSITIVE : WH_INPUTS_WHOLE,
                (wh_domain_t){0}, seed + 1, &value.samples[1]);
  return value;
}

void wh_step_add_tensor(wh_step_t *step, const wh_element_t *element, wh_shape_t shape) {
  const wh_graph_value_t *previous = step->previous;
  bool fits = previous && previous->samples[0].element == element &&
              wh_shape_equal(previous->samples[0].shape, shape);
  wh_graph_value_t value = fits ? *previous : draw_argument(step, element, shape);
  if (fits) step->previous = NULL;
  bool may_be_constant = !fits && step->inputs.count && !strchr(value.type, '?') &&
                         wh_shape_count(shape) <= MOST_CONSTANT_ELEMENTS;
  if (may_be_constant && wh_dice_chance(step->swarm->dice, 0.15)) {
    wh_step_add_constant(step, &value.samples[0]);
    return;
  }
  describe_tensor(step, shape);
  WH_PUSH(step->arena, step->inputs, value);
  add_operand(step, value.name, value.type);
}

static void make_list(wh_step_t *step, size_t count, const char *type) {
  wh_arena_t *arena = step->arena;
  const char *name = next_name(step);
  size_t first = step->operands.count - count;
  wh_strings_t names = {0}, types = {0};
  for (size_t i = first; i < step->operands.count; i++) {
    WH_PUSH(arena, names, step->operands.items[i]);
    WH_PUSH(arena, types, step->operand_types.items[i]);
  }
  WH_PUSH(arena, step->lines,
          wh_string_format(arena, "  %s = \"torch.prim.ListConstruct\"(%s) : (%s) -> %s\n", name,
                           wh_strings_join(arena, names, ", "), wh_strings_join(arena, types, ", "),
                           type));
  step->operands.count = step->operand_types.count = first;
  add_operand(step, name, type);
}

void wh_step_gather_list(wh_step_t *step, size_t count) {
  if (step->dialect->id == WH_IN_TORCH) make_list(step, count, "!torch.list<vtensor>");
}

void wh_step_add_attribute(wh_step_t *step, const char *name, const char *format, ...) {
  char value[LONGEST_ATTRIBUTE];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(value, sizeof value, format, arguments);
  va_end(arguments);
  WH_PUSH(step->arena, step->attributes,
          wh_string_format(step->arena, "%s%s = %s",
                           step->dialect->id == WH_IN_ONNX ? "torch.onnx." : "", name, value));
}

static void add_torch_constant(wh_step_t *step, const char *kind, const char *value) {
  wh_arena_t *arena = step->arena;
  add_made(step, wh_string_format(arena, "torch.constant.%s", kind),
           value ? wh_string_format(arena, "value = %s", value) : "",
           wh_string_format(arena, "!torch.%s", kind));
}

static const char *spell_bool(wh_setting_t setting) {
  return setting.ints.items[0] ? "true" : "false";
}

static void add_torch_operand(wh_step_t *step, wh_setting_t setting) {
  wh_arena_t *arena = step->arena;
  if (setting.kind == WH_KIND_BOOL) {
    add_torch_constant(step, "bool", spell_bool(setting));
  } else if (setting.kind == WH_KIND_FLOAT) {
    add_torch_constant(step, "float", wh_real_spell(arena, setting.real));
  } else if (setting.kind == WH_KIND_STRING) {
    add_torch_constant(step, "str", wh_string_format(arena, "\"%s\"", setting.string));
  } else {
    for (size_t i = 0; i < setting.ints.count; i++)
      add_torch_constant(step, "int", wh_string_format(arena, "%" PRId64, setting.ints.items[i]));
    if (setting.kind == WH_KIND_INTS) make_list(step, setting.ints.count, "!torch.list<int>");
  }
}

static void add_tensor_operand(wh_step_t *step, wh_setting_t setting) {
  wh_arena_t *arena = step->arena;
  size_t count = setting.ints.count;
  bool is_tosa = step->dialect->id == WH_IN_TOSA;
  if (is_tosa && setting.kind == WH_KIND_INTS) {
    const char *values =
        count ? wh_string_format(arena, "[%s]", wh_ints_spell(arena, setting.ints)) : "";
    add_made(step, "tosa.const_shape",
             wh_string_format(arena, "values = dense<%s> : tensor<%zuxindex>", values, count),
             wh_string_format(arena, "!tosa.shape<%zu>", count));
    return;
  }
  wh_shape_t shape = is_tosa || setting.kind == WH_KIND_INTS ? WH_SHAPE((int64_t)count) : WH_SCALAR;
  const wh_element_t *element = setting.kind == WH_KIND_BOOL ? WH_BOOL
                                : is_tosa                    ? wh_element_of_integer(8, false)
                                                             : WH_I64;
  wh_array_t array = setting.kind == WH_KIND_FLOAT
                         ? wh_array_of_number(arena, &wh_f32, WH_SCALAR, setting.real)
                         : wh_array_of_ints(arena, element, shape, setting.ints);
  add_literal(step, &array);
}

static const char *spell_onnx(wh_arena_t *arena, wh_setting_t setting) {
  if (setting.kind == WH_KIND_STRING) return wh_string_format(arena, "\"%s\"", setting.string);
  if (setting.kind == WH_KIND_FLOAT)
    return wh_string_format(arena, "%s : f32", wh_real_spell(arena, setting.real));
  const char *typed =
      wh_regex_replace(arena, wh_regex_of("\\d+"), wh_ints_spell(arena, setting.ints), "$0 : si64");
  return setting.kind == WH_KIND_INTS ? wh_string_format(arena, "[%s]", typed) : typed;
}

static const char *spell_case(const wh_step_t *step, const char *place, const char *string) {
  wh_arena_t *arena = step->arena;
  if (step->dialect->id == WH_IN_TOSA)
    return wh_string_format(arena, "#tosa.%s<%s>", place, string);
  const char *name = step->row->name;
  return wh_string_format(arena, "#%.*s<%s %s>", (int)strcspn(name, "."), name,
                          wh_string_replace(arena, place, "compare_", "comparison_"), string);
}

// For StableHLO and TOSA.
static const char *spell_typed(const wh_step_t *step, const wh_op_argument_t *argument,
                               const char *place, wh_setting_t setting) {
  wh_arena_t *arena = step->arena;
  bool is_tosa = step->dialect->id == WH_IN_TOSA;
  const char *ints = wh_ints_spell(arena, setting.ints);
  const char *type =
      argument->kind == WH_KIND_NUMBER ? step->element->name
      : setting.kind == WH_KIND_FLOAT  ? "f32"
      : is_tosa && (setting.kind == WH_KIND_INT || argument->role == WH_ROLE_PERMUTATION) ? "i32"
                                                                                          : "i64";
  switch (setting.kind) {
    case WH_KIND_BOOL: return spell_bool(setting);
    case WH_KIND_STRING: return spell_case(step, place, setting.string);
    case WH_KIND_TYPE: return setting.element->name;
    case WH_KIND_INTS:
      return wh_string_format(arena, "array<%s%s%s>", type, *ints ? ": " : "", ints);
    case WH_KIND_FLOAT:
      return wh_string_format(arena, "%s : %s", wh_real_spell(arena, setting.real), type);
    default: return wh_string_format(arena, "%s : %s", ints, type);
  }
}

void wh_step_add_setting(wh_step_t *step, const wh_op_argument_t *argument, wh_setting_t setting) {
  wh_arena_t *arena = step->arena;
  // Where a dialect has changed, it has made an operand of an attribute. TOSA's permutation alone
  // went the other way.
  bool is_operand = strchr(argument->place, '#') &&
                    (argument->place[0] == '#' || argument->role != WH_ROLE_PERMUTATION);
  if (setting.kind == WH_KIND_UNSTATED) {
    if (is_operand && step->dialect->has_torch_types) add_torch_constant(step, "none", NULL);
    return;
  }
  if (setting.kind == WH_KIND_TYPE && step->dialect->has_torch_types) {
    WH_PUSH(arena, setting.ints, wh_dialect_type_code(step->dialect, setting.element));
    setting.kind = WH_KIND_INT;
  }
  const char *value = setting.kind == WH_KIND_STRING  ? setting.string
                      : setting.kind == WH_KIND_FLOAT ? wh_string_format(arena, "%g", setting.real)
                                                      : wh_ints_spell(arena, setting.ints);
  WH_PUSH(arena, step->description, wh_string_format(arena, "%s=%s", argument->place, value));
  if (is_operand) {
    (step->dialect->id == WH_IN_TORCH ? add_torch_operand : add_tensor_operand)(step, setting);
    return;
  }
  const char *place =
      wh_string_copy(arena, (wh_text_t){argument->place, strcspn(argument->place, "|")});
  wh_step_add_attribute(step, place, "%s",
                        step->dialect->id == WH_IN_ONNX
                            ? spell_onnx(arena, setting)
                            : spell_typed(step, argument, place, setting));
}

const char *wh_step_print(wh_arena_t *arena, const wh_step_t *step, wh_strings_t result_types) {
  wh_strings_t operands = step->operands, types = step->operand_types;
  wh_strings_t attributes = wh_strings_copy(arena, step->attributes);
  bool is_onnx = step->dialect->id == WH_IN_ONNX;
  if (is_onnx)
    WH_PUSH(arena, attributes, wh_string_format(arena, "name = \"%s\"", step->row->name));
  while (is_onnx && types.count && wh_string_equal(types.items[types.count - 1], NONE))
    operands.count = --types.count;
  return wh_string_format(
      arena, "%s  %s:%zu = \"%s\"(%s) %s{%s} : (%s) -> (%s)\n",
      wh_strings_join(arena, step->lines, ""), step->name, result_types.count,
      is_onnx ? "torch.operator" : step->row->name, wh_strings_join(arena, operands, ", "),
      step->region ? step->region : "", wh_strings_join(arena, attributes, ", "),
      wh_strings_join(arena, types, ", "), wh_strings_join(arena, result_types, ", "));
}

const char *wh_function_print(wh_arena_t *arena, const wh_dialect_t *dialect, const char *name,
                              wh_graph_values_t arguments, const char *body,
                              wh_graph_values_t results) {
  wh_strings_t declared = {0}, taken = {0}, returned = {0}, given = {0};
  for (const wh_graph_value_t *each = arguments.items; each < WH_END(arguments); each++) {
    WH_PUSH(arena, declared, wh_string_format(arena, "%s: %s", each->name, each->type));
    WH_PUSH(arena, taken, each->type);
  }
  for (const wh_graph_value_t *each = results.items; each < WH_END(results); each++) {
    WH_PUSH(arena, returned, each->name);
    WH_PUSH(arena, given, each->type);
  }
  const char *result_types = wh_strings_join(arena, given, ", ");
  return wh_string_format(
      arena,
      "\"func.func\"() <{function_type = (%s) -> (%s), sym_name = \"%s\"}> ({\n^bb0(%s):\n%s"
      "  \"func.return\"(%s) : (%s) -> ()\n})%s : () -> ()\n",
      wh_strings_join(arena, taken, ", "), result_types, name,
      wh_strings_join(arena, declared, ", "), body, wh_strings_join(arena, returned, ", "),
      result_types, dialect->function_attributes);
}
