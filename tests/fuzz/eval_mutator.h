// tests/fuzz/eval_mutator.h: edits for eval_fuzz.c that leave a module readable, but not valid.
//
// Nearly every change of a byte ends in the parser, which has a fuzzer of its own.
#ifndef WH_TESTS_FUZZ_EVAL_MUTATOR_H
#define WH_TESTS_FUZZ_EVAL_MUTATOR_H

#include <string.h>

#include "base/random.h"
#include "base/regex.h"
#include "ir/edit/function.h"
#include "ir/text/parse.h"
#include "oracle/ops/op.h"
#include "tests/fuzz/printing.h"

#define SEPARATOR "// -----\n"

static wh_text_t next_module(wh_text_t *rest) {
  const char *end = rest->data + rest->size;
  const char *separator = wh_text_find(*rest, SEPARATOR);
  wh_text_t text = wh_text_between(rest->data, separator ? separator : end);
  *rest = wh_text_between(separator ? separator + strlen(SEPARATOR) : end, end);
  return text;
}

static wh_module_t *parse(wh_arena_t *arena, wh_text_t text) {
  wh_module_t *module = NULL;
  wh_error_t ignored;
  return wh_module_parse(arena, "fuzz", text, (wh_resources_t){0}, &module, &ignored) == WH_OK
             ? module
             : NULL;
}

typedef struct {
  wh_arena_t *arena;
  uint64_t state;
} mutator_t;

static size_t below(mutator_t *mutator, size_t count) {
  return wh_random_bits(&mutator->state) % count;
}

static const char *one_of(mutator_t *mutator, const char *words) {
  wh_strings_t choices = wh_strings_split(mutator->arena, words, " ");
  return choices.items[below(mutator, choices.count)];
}

// Replaces one match of `pattern`, any of them, by `form` expanded.
static const char *replace_one(mutator_t *mutator, const char *text, const char *pattern,
                               const char *form) {
  wh_match_t chosen = {0};
  wh_text_t rest = wh_text_of(text);
  size_t seen = 0;
  for (wh_match_t match; wh_regex_next(wh_regex_of(pattern), &rest, &match);) {
    if (below(mutator, ++seen) == 0) chosen = match;
  }
  wh_text_t old = chosen.groups[0];
  if (!old.data) return text;
  return wh_string_format(mutator->arena, "%.*s%s%s", (int)(old.data - text), text,
                          wh_match_expand(mutator->arena, &chosen, form), old.data + old.size);
}

static const char *edit_numbers(mutator_t *mutator, const char *text) {
  const char *number = one_of(mutator,
                              "0 0 1 1 2 3 4 5 16 17 64 1000 -1 -1 -2 -3 -100 2147483647 "
                              "-2147483648 4294967296 4611686018427387904 9223372036854775807 "
                              "-9223372036854775808 1.0e300 -0.5");
  if (below(mutator, 4) == 0)
    return replace_one(mutator, text, ", [^,<>()[\\]{}]+", below(mutator, 2) ? "" : "$0$0");
  return replace_one(mutator, text, "(^|[^\\w.#])-?\\d[\\d.e+-]*",
                     wh_string_format(mutator->arena, "$1%s", number));
}

static void edit_type(mutator_t *mutator, wh_value_t *value) {
  const char *element = one_of(mutator, "f32 f16 f64 i1 i8 i32 i64 ui64 complex<f32>");
  const int64_t sizes[] = {0, 0, 1, 1, 2, 3, 5, WH_DYNAMIC, INT32_MAX, INT64_MAX};
  int64_t size = sizes[below(mutator, WH_COUNT_OF(sizes))];
  wh_shaped_t shaped;
  if (!wh_type_decode(value->type, &shaped)) {
    value->type = wh_intern_string(below(mutator, 2) ? element : "tensor<2xi64>");
    return;
  }
  size_t edit = below(mutator, 6);
  if (edit == 0) {
    shaped.element = element;
  } else if (edit == 1 && shaped.rank) {
    shaped.rank = below(mutator, shaped.rank);
  } else if (edit == 2 || !shaped.rank) {
    if (shaped.rank < WH_MAX_RANK) shaped.dims[shaped.rank++] = size;
    while (size == 1 && shaped.rank < WH_MAX_RANK && below(mutator, 16))
      shaped.dims[shaped.rank++] = 1;
  } else {
    shaped.dims[below(mutator, shaped.rank)] = size;
  }
  value->type = wh_type_encode(&shaped);
}

// Ops that no seed has are reached from their neighbours in the alphabet.
static void rename_op(mutator_t *mutator, wh_module_t *module, wh_op_t *op) {
  static wh_op_rows_t rows;
  if (!rows.count) rows = wh_op_rows();
  size_t reach = below(mutator, 2) ? 20 : rows.count;
  size_t position = 0;
  while (position < rows.count && rows.items[position] != wh_op_row(op)) position++;
  position += rows.count + below(mutator, reach) - reach / 2;
  const char *name = rows.items[position % rows.count]->name;
  bool is_onnx = wh_string_starts_with(name, "onnx.");
  if (is_onnx) wh_op_set_attr(module, op, "name", wh_string_format(module->arena, "\"%s\"", name));
  op->name = wh_intern_string(is_onnx ? "torch.operator" : name);
}

static void edit_op(mutator_t *mutator, wh_module_t *module, wh_op_t *op) {
  wh_value_t *value = module->values.items[below(mutator, module->values.count)];
  wh_attr_t *attr = op->attrs.count ? &op->attrs.items[below(mutator, op->attrs.count)] : NULL;
  size_t edit = below(mutator, 16);
  if (edit < 4) {
    edit_type(mutator, value);
  } else if (edit < 6) {
    rename_op(mutator, module, op);
  } else if (edit < 8 && op->operands.count) {
    op->operands.items[below(mutator, op->operands.count)] = value;
  } else if (edit == 8) {
    WH_PUSH(module->arena, op->operands, value);
  } else if (edit == 9 && op->operands.count) {
    op->operands.count = below(mutator, op->operands.count);
  } else if (edit == 10 && attr && attr->name) {
    wh_op_remove_attr(op, attr->name);
  } else if (edit == 11 && below(mutator, 2)) {
    wh_op_add_result(module, op, value->type);
  } else if (edit == 11) {
    op->is_erased = !op->results.count && !op->regions.count;
  } else if (attr) {
    attr->value = wh_intern_string(edit_numbers(mutator, attr->value));
  }
}

// The comments, and so the inputs, come before the first op.
static const char *edit_module(mutator_t *mutator, const char *text) {
  wh_match_t match;
  wh_regex_find(wh_regex_of("\\A(?://.*\\n)*"), wh_text_of(text), &match);
  const char *comments = wh_string_copy(mutator->arena, match.groups[0]);
  wh_module_t *module = parse(mutator->arena, wh_text_of(text));
  if (!module || !module->values.count) return text;
  do {
    wh_op_t *op = module->ops.items[below(mutator, module->ops.count)];
    while (op->index + 1 < module->ops.count && wh_op_is(op, WH_ISOLATED))
      op = module->ops.items[op->index + 1];
    edit_op(mutator, module, op);
    if (below(mutator, 6) == 0) comments = edit_numbers(mutator, comments);
  } while (below(mutator, 2));
  wh_module_commit(module);
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_op_body(op)) wh_function_update_type(module, op);
  }
  wh_text_t body = print(mutator->arena, module);
  return wh_string_format(mutator->arena, "%s%.*s", comments, (int)body.size, body.data);
}

// Only libFuzzer has the first, and calls the second.
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t most) __attribute__((weak));
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed);

// Keeps one of the input's modules, since the others would only cost time.
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t most, unsigned seed) {
  mutator_t mutator = {wh_arena_create(), seed};
  wh_text_t rest = {(const char *)bytes, size};
  wh_text_t chosen = rest;
  for (size_t seen = 0; rest.size;) {
    wh_text_t text = next_module(&rest);
    if (below(&mutator, ++seen) == 0) chosen = text;
  }
  const char *text = wh_string_copy(mutator.arena, chosen);
  bool edits_bytes = below(&mutator, 10) == 0;
  if (!edits_bytes) text = edit_module(&mutator, text);
  size = WH_MIN(strlen(text), most);
  memcpy(bytes, text, size);
  wh_arena_destroy(mutator.arena);
  return edits_bytes ? LLVMFuzzerMutate(bytes, size, most) : size;
}

#endif
