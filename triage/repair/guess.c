// triage/repair/guess.c: guesses a missing constant from its name, or else from its op's types.
#include "triage/repair/guess.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/text/scan.h"
#include "ir/type.h"
#include "oracle/ops/op.h"

#define TAKES_SHAPE \
  "(?i)view|reshape|expand|broadcast|ConstantOfShape|\\.(zeros|ones|full|empty|new_\\w+)\\b"

enum { LONGEST_INDEX_TENSOR = 8 };

// MLIR adds `_12` to a name that is taken.
static const struct {
  const char *type;
  const char *name;
  const char *value;
  const char *guesses;
} scalars[] = {
    {"^!torch\\.none$", "^", "none"},
    {"^(!torch\\.bool|i1)$", "^%(true|false)", "$1", "false true"},
    {"^!torch\\.int$", "^%int(-?\\d+)", "$1", "1 0 -1 2"},
    {"^!torch\\.float$", "^%float(-?\\d+\\.\\d+)e(-?\\d+)", "$1e$2", "1.0 0.5 0.0"},
    {"^!torch\\.float$", "^%float-Inf", "0xFFF0000000000000"},
    {"^!torch\\.float$", "^%floatInf", "0x7FF0000000000000"},
    {"^!torch\\.Device$", "^%cpu", "\"cpu\"", "\"cpu\""},
    {"^!torch\\.Device$", "^%cuda3A(\\d+)", "\"cuda:$1\""},
    {"^!torch\\.str$", "(*F)", "", "\"none\" \"constant\" \"floor\" \"tanh\""},
    {"^(index|i\\d+)$", "^%c(-?\\d+)", "$1"},
};

static const char *list_of(wh_arena_t *arena, const int64_t *numbers, size_t count) {
  wh_strings_t items = {0};
  for (size_t i = 0; i < count; i++)
    WH_PUSH(arena, items, wh_string_format(arena, "%" PRId64, numbers[i]));
  return wh_string_format(arena, "[%s]", wh_strings_join(arena, items, ", "));
}

static const char *repeated(wh_arena_t *arena, int64_t number, size_t count) {
  int64_t numbers[WH_MAX_RANK];
  for (size_t i = 0; i < WH_MAX_RANK; i++) numbers[i] = number;
  return list_of(arena, numbers, WH_MIN(count, WH_MAX_RANK));
}

// Of rank zero if it is not known.
static wh_shaped_t shape_of(wh_named_values_t values, size_t position) {
  wh_shaped_t shaped;
  bool is_known = position < values.count && values.items[position].type &&
                  wh_type_decode(values.items[position].type, &shaped);
  return is_known ? shaped : (wh_shaped_t){0};
}

// For each axis of the result, the first of the input's that has its size. NULL if there is none.
static const char *permutation(wh_arena_t *arena, wh_shaped_t input, const wh_shaped_t *result) {
  int64_t axes[WH_MAX_RANK];
  for (size_t i = 0; i < result->rank; i++) {
    size_t axis = 0;
    while (axis < input.rank && input.dims[axis] != result->dims[i]) axis++;
    if (axis == input.rank) return NULL;
    axes[i] = (int64_t)axis;
    input.dims[axis] = INT64_MIN;
  }
  return list_of(arena, axes, result->rank);
}

// The input's axes that the result has changed or lost.
static wh_ints_t changed_axes(wh_arena_t *arena, const wh_shaped_t *input,
                              const wh_shaped_t *result) {
  wh_ints_t axes = {0};
  for (size_t i = 0, kept = 0; i < input->rank; i++) {
    bool is_kept = kept < result->rank && result->dims[kept] == input->dims[i];
    if (!is_kept) WH_PUSH(arena, axes, (int64_t)i);
    kept += is_kept || input->rank == result->rank;
  }
  return axes;
}

// PyTorch's general convolution.
static const char *convolution_operand(wh_arena_t *arena, const wh_statement_t *statement,
                                       size_t position) {
  const wh_op_row_t *row = wh_op_row_named(statement->op);
  const wh_op_argument_t *arguments = row ? row->arguments : NULL;
  wh_shaped_t input = shape_of(statement->operands, 0);
  wh_shaped_t weights =
      shape_of(statement->operands, wh_arguments_position(arguments, WH_ROLE_FILTER));
  wh_shaped_t result = shape_of(statement->results, 0);
  if (input.rank < 3 || weights.rank != input.rank || result.rank != input.rank ||
      weights.dims[1] <= 0)
    return NULL;
  if (position == wh_arguments_position(arguments, WH_ROLE_GROUPS))
    return wh_string_format(arena, "%" PRId64, WH_MAX(input.dims[1] / weights.dims[1], 1));
  int64_t strides[WH_MAX_RANK];
  int64_t pads[WH_MAX_RANK];
  size_t count = input.rank - 2;
  for (size_t i = 0; i < count; i++) {
    double in = (double)input.dims[i + 2];
    double out = (double)result.dims[i + 2];
    double stride = in > 0 && out > 0 ? WH_MAX(WH_MIN(in / out + 0.5, 64), 1) : 1;
    strides[i] = (int64_t)stride;
    double padding =
        in > 0 && out > 0
            ? ((out - 1) * (double)strides[i] + (double)weights.dims[i + 2] - in + 1) / 2
            : 0;
    pads[i] = (int64_t)WH_MAX(WH_MIN(padding, 64), 0);
  }
  if (position == wh_arguments_position(arguments, WH_ROLE_STRIDES))
    return list_of(arena, strides, count);
  if (position == wh_arguments_position(arguments, WH_ROLE_PADDING))
    return list_of(arena, pads, count);
  if (position == wh_arguments_position(arguments, WH_ROLE_DILATIONS))
    return repeated(arena, 1, count);
  if (position == wh_arguments_position(arguments, WH_ROLE_OUTPUT_PADDING))
    return repeated(arena, 0, count);
  return NULL;
}

// What the shapes suggest for an integer or a list of them, or NULL.
static const char *from_shapes(wh_arena_t *arena, const wh_statement_t *statement, size_t position,
                               bool is_list) {
  wh_shaped_t input = shape_of(statement->operands, 0);
  wh_shaped_t result = shape_of(statement->results, 0);
  if (wh_string_ends_with(statement->op, ".convolution"))
    return convolution_operand(arena, statement, position);
  if (position > 1 || !result.element) return NULL;
  if (is_list && wh_regex_test(TAKES_SHAPE, statement->op))
    return list_of(arena, result.dims, result.rank);
  if (is_list && strstr(statement->op, "permute")) return permutation(arena, input, &result);
  wh_ints_t axes = result.rank > input.rank ? changed_axes(arena, &result, &input)
                                            : changed_axes(arena, &input, &result);
  if (!axes.count || position == 0) return NULL;
  return is_list ? list_of(arena, axes.items, axes.count)
                 : wh_string_format(arena, "%" PRId64, axes.items[0]);
}

static void offer(wh_arena_t *arena, wh_guess_t *guess, const char *value) {
  if (value && !wh_strings_contain(guess->values, value)) WH_PUSH(arena, guess->values, value);
}

// ONNX takes shapes and axes as small tensors, and mostly converts only constant ones.
static wh_guess_t guess_index_tensor(wh_arena_t *arena, const wh_statement_t *statement,
                                     size_t position) {
  wh_guess_t guess = {0};
  wh_shaped_t shaped = shape_of(statement->operands, position);
  size_t count = shaped.rank ? (size_t)shaped.dims[0] : 1;
  bool is_index = wh_string_equal(shaped.element, "si64") && shaped.rank <= 1 && count >= 1 &&
                  count <= LONGEST_INDEX_TENSOR;
  if (is_index && wh_string_starts_with(statement->op, "onnx.")) {
    const char *suggested = from_shapes(arena, statement, position, true);
    if (suggested && wh_scan_items(arena, suggested).count == count)
      offer(arena, &guess, suggested);
    offer(arena, &guess, repeated(arena, 1, count));
    if (guess.values.count == 1) offer(arena, &guess, repeated(arena, 0, count));
  }
  guess.is_sure = guess.values.count == 0;
  WH_PUSH(arena, guess.values, NULL);
  return guess;
}

static wh_guess_t guess_list(wh_arena_t *arena, const wh_statement_t *statement, size_t position) {
  wh_guess_t guess = {0};
  size_t rank = shape_of(statement->operands, 0).rank;
  size_t spatial = rank > 2 ? rank - 2 : 1;
  offer(arena, &guess, from_shapes(arena, statement, position, true));
  if (guess.values.count && wh_string_ends_with(statement->op, ".convolution")) return guess;
  offer(arena, &guess, repeated(arena, 1, spatial));
  offer(arena, &guess, repeated(arena, 0, spatial));
  offer(arena, &guess, repeated(arena, 1, rank));
  return guess;
}

wh_guess_t wh_guess_operand(wh_arena_t *arena, const wh_statement_t *statement, size_t position) {
  wh_named_value_t value = statement->operands.items[position];
  if (wh_string_equal(value.type, "!torch.list<int>"))
    return guess_list(arena, statement, position);
  const char *guesses = NULL;
  for (size_t i = 0; i < WH_COUNT_OF(scalars); i++) {
    wh_match_t match;
    if (!wh_regex_test(scalars[i].type, value.type)) continue;
    if (wh_regex_find(wh_regex_of(scalars[i].name), wh_text_of(value.name), &match))
      return (wh_guess_t){
          wh_strings_copy(arena, WH_STRINGS(wh_match_expand(arena, &match, scalars[i].value))),
          true};
    if (!guesses) guesses = scalars[i].guesses;
  }
  if (!guesses) return guess_index_tensor(arena, statement, position);
  wh_guess_t guess = {0};
  if (wh_string_equal(value.type, "!torch.int"))
    offer(arena, &guess, from_shapes(arena, statement, position, false));
  wh_strings_t usual = wh_strings_split(arena, guesses, " ");
  for (size_t i = 0; i < usual.count; i++) offer(arena, &guess, usual.items[i]);
  return guess;
}

static const char *define_list(wh_arena_t *arena, const char *name, const char *constant) {
  wh_buffer_t lines = {.arena = arena};
  wh_strings_t items = wh_scan_items(arena, constant);
  wh_strings_t names = {0};
  wh_strings_t types = {0};
  for (size_t i = 0; i < items.count; i++) {
    WH_PUSH(arena, names, wh_string_format(arena, "%%item%zu_of_%s", i, name + 1));
    WH_PUSH(arena, types, "!torch.int");
    wh_buffer_format(&lines, "%s = torch.constant.int %s\n  ", names.items[i], items.items[i]);
  }
  wh_buffer_format(&lines, "%s = torch.prim.ListConstruct %s : (%s) -> !torch.list<int>", name,
                   wh_strings_join(arena, names, ", "), wh_strings_join(arena, types, ", "));
  return wh_buffer_string(&lines);
}

const char *wh_guess_define(wh_arena_t *arena, wh_named_value_t value, const char *constant) {
  wh_shaped_t shaped;
  if (wh_string_equal(value.type, "!torch.list<int>"))
    return define_list(arena, value.name, constant);
  if (wh_type_decode(value.type, &shaped)) {
    shaped.container = WH_TENSOR;
    return wh_string_format(
        arena,
        "%s = torch.operator \"onnx.Constant\"() {torch.onnx.value = dense<%s> : %s} : () -> %s",
        value.name, shaped.rank ? constant : wh_scan_items(arena, constant).items[0],
        wh_type_encode(&shaped), value.type);
  }
  if (wh_string_equal(value.type, "i1"))
    return wh_string_format(arena, "%s = arith.constant %s", value.name, constant);
  if (value.type[0] != '!')
    return wh_string_format(arena, "%s = arith.constant %s : %s", value.name, constant, value.type);
  const char *kind =
      wh_string_equal(value.type, "!torch.Device") ? "device" : value.type + strlen("!torch.");
  return wh_string_format(arena, "%s = torch.constant.%s %s", value.name, kind,
                          wh_string_equal(kind, "none") ? "" : constant);
}
