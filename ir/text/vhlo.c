// ir/text/vhlo.c: respells VHLO as StableHLO. VHLO wraps every type and attribute, spells out
// defaults, and flattens structures.
#include "ir/text/vhlo.h"

#include <inttypes.h>
#include <string.h>

#include "base/regex.h"
#include "ir/attribute.h"
#include "ir/text/scan.h"

// A pattern and what replaces it.
typedef struct {
  const char *pattern;
  const char *form;
} rewrite_t;

// The first that matches holds.
static const rewrite_t spellings[] = {
    {"^!vhlo\\.bool_v1$", "i1"},
    {"^!vhlo\\.token_v1$", "!stablehlo.token"},
    {"^!vhlo\\.(\\w+)_v1$", "$1"},
    {"^!vhlo\\.(tensor|complex|tuple)_v1(<.*)", "$1$2"},
    {"^!vhlo\\.unranked_tensor_v1<(.*)", "tensor<*x$1"},
    {"^!vhlo\\.func_v1<\\((?:\\(\\)|(.*?))\\) -> (?:\\(\\)|(.*))>$", "($1) -> ($2)"},
    {"^#vhlo\\.(?:array|bool|dict|float|integer|string|tensor|type)_v1<(.*)>$", "$1"},
    {"^#vhlo\\.(type_extensions|output_operand_alias|result_accuracy)_v1", "#stablehlo.$1"},
    {"^#vhlo<api_version_v1 API_VERSION_UNSPECIFIED>", "0 : i32"},
    {"^#vhlo<api_version_v1 API_VERSION_ORIGINAL>", "1 : i32"},
    {"^#vhlo<api_version_v1 API_VERSION_STATUS_RETURNING>", "2 : i32"},
    {"^#vhlo<api_version_v1 API_VERSION_STATUS_RETURNING_UNIFIED>", "3 : i32"},
    {"^#vhlo<api_version_v1 API_VERSION_TYPED_FFI>", "4 : i32"},
    {"^#vhlo<result_accuracy_mode_v1 ", "#stablehlo.result_accuracy_mode<"},
    {"^#vhlo<(\\w+)_v1 ", "#stablehlo<$1 "},
};

// Properties, as `name = value`, that StableHLO leaves out.
#define DEFAULT                                                                            \
  "^(\\w+ = (none|\\[\\])|(sym_visibility|backend_config) = \"\"|known_\\w+ = array<i64>|" \
  "result_accuracy = .*mode<DEFAULT>>|compare_type = .* NOTYPE>)$"
// Properties whose tensors stay tensors. All others become arrays.
#define TENSOR "^(value|padding|replica_groups|source_target_pairs)$"
#define SYMBOLS "^(callee|decomposition|called_computations)$"

// An attribute of StableHLO's whose fields are properties of their own in VHLO.
static const struct {
  const char *ops;
  const char *name;
  const char *mnemonic;
  const char *fields;
} structures[] = {
    {"\\.dot_general$", "dot_dimension_numbers", "dot", "_dimensions$"},
    {"\\.dot_general$", "algorithm", "dot_algorithm", "_type$|_count$|^num_|^allow_"},
    {"[._]gather$", "dimension_numbers", "gather", "_dims?$|^start_index_map$"},
    {"\\.scatter$", "scatter_dimension_numbers", "scatter", "_dims?$"},
};

// `text` is one type or attribute, whose content is already rewritten.
static const char *unwrap(wh_arena_t *arena, const char *text) {
  wh_match_t match;
  for (size_t i = 0; i < WH_COUNT_OF(spellings); i++) {
    if (!wh_regex_find(wh_regex_of(spellings[i].pattern), wh_text_of(text), &match)) continue;
    return wh_string_format(arena, "%s%s", wh_match_expand(arena, &match, spellings[i].form),
                            text + match.groups[0].size);
  }
  return text;
}

enum { MOST_DEPTH = 64 };

static void add_respelled(wh_buffer_t *out, wh_text_t rest, unsigned depth) {
  const wh_regex_t *string_or_name =
      wh_regex_of("\"(?:[^\"\\\\]++|\\\\.)*+\"|([#!]vhlo\\b[\\w.]*)");
  const char *at = rest.data, *end = rest.data + rest.size;
  for (wh_match_t match; depth < MOST_DEPTH && wh_regex_next(string_or_name, &rest, &match);) {
    wh_text_t name = match.groups[1];
    if (!name.data) continue;
    wh_buffer_append(out, wh_text_between(at, name.data));
    wh_buffer_t whole = {.arena = out->arena};
    wh_buffer_append(&whole, name);
    at = wh_text_starts_with(rest, "<") ? wh_scan_brackets(rest.data, end) : rest.data;
    if (!at) at = end;
    add_respelled(&whole, wh_text_between(rest.data, at), depth + 1);
    wh_buffer_add(out, unwrap(out->arena, wh_buffer_string(&whole)));
    rest = wh_text_between(at, end);
  }
  wh_buffer_append(out, wh_text_between(at, end));
}

static const char *respelled(wh_arena_t *arena, const char *text) {
  if (!strstr(text, "vhlo")) return text;
  wh_buffer_t out = {.arena = arena};
  add_respelled(&out, wh_text_of(text), 0);
  return wh_intern(wh_buffer_text(&out));
}

static const char *as_array(wh_arena_t *arena, const char *value) {
  wh_dense_t dense;
  wh_ints_t ints;
  if (!wh_attr_decode_dense(arena, value, &dense) || !wh_attr_read_ints(arena, value, &ints))
    return value;
  bool is_bool = wh_string_equal(dense.type.element, "i1");
  wh_buffer_t array = {.arena = arena};
  wh_buffer_format(&array, "array<%s", dense.type.element);
  for (size_t i = 0; i < ints.count; i++) {
    wh_buffer_add(&array, i ? ", " : ": ");
    if (is_bool) {
      wh_buffer_add(&array, ints.items[i] ? "true" : "false");
    } else {
      wh_buffer_format(&array, "%" PRId64, ints.items[i]);
    }
  }
  wh_buffer_add(&array, ">");
  return wh_buffer_string(&array);
}

static const char *as_symbols(wh_arena_t *arena, const char *value) {
  return wh_regex_replace(arena, wh_regex_of("\"([A-Za-z_][\\w$.]*)\"|(\"[^\"]*\")"), value,
                          "@$1$2");
}

static void respell_attrs(wh_arena_t *arena, wh_op_t *op) {
  size_t kept = 0;
  for (size_t i = 0; i < op->attrs.count; i++) {
    wh_attr_t attr = op->attrs.items[i];
    attr.value = respelled(arena, attr.value);
    if (attr.is_property && attr.name) {
      if (!wh_regex_test(TENSOR, attr.name)) attr.value = as_array(arena, attr.value);
      if (wh_regex_test(SYMBOLS, attr.name)) attr.value = as_symbols(arena, attr.value);
      if (wh_regex_test(DEFAULT, wh_string_format(arena, "%s = %s", attr.name, attr.value)))
        continue;
      attr.value = wh_intern_string(attr.value);
    }
    op->attrs.items[kept++] = attr;
  }
  op->attrs.count = kept;
}

static void add_property(wh_module_t *module, wh_op_t *op, const char *name, const char *value) {
  WH_PUSH(module->arena, op->attrs,
          (wh_attr_t){wh_intern_string(name), wh_intern_string(value), true});
}

// Takes the properties whose names match `pattern` off `op`, and lists them as a structure does.
static const char *take_fields(wh_arena_t *arena, wh_op_t *op, const char *pattern) {
  wh_strings_t fields = {0};
  size_t kept = 0;
  for (size_t i = 0; i < op->attrs.count; i++) {
    wh_attr_t attr = op->attrs.items[i];
    if (!attr.is_property || !attr.name || !wh_regex_test(pattern, attr.name)) {
      op->attrs.items[kept++] = attr;
    } else if (!wh_string_equal(attr.value, "array<i64>")) {
      const char *value = wh_regex_replace(arena, wh_regex_of(" : i64$"), attr.value, "");
      value = wh_regex_replace(arena, wh_regex_of("^array<i64: (.*)>$"), value, "[$1]");
      WH_PUSH(arena, fields, wh_string_format(arena, "%s = %s", attr.name, value));
    }
  }
  op->attrs.count = kept;
  return wh_strings_join(arena, fields, ", ");
}

// Gives each axis at the property `name` a label: `letter`, or else its position there.
static void take_labels(wh_arena_t *arena, wh_op_t *op, const char *name, const char *letter,
                        wh_strings_t *labels) {
  const char *value = wh_op_attr(op, name);
  wh_ints_t axes = {0};
  if (!value || !wh_attr_read_ints(arena, value, &axes)) return;
  for (size_t i = 0; i < axes.count && (uint64_t)axes.items[i] < WH_MAX_RANK; i++) {
    while (labels->count <= (size_t)axes.items[i]) WH_PUSH(arena, *labels, "?");
    labels->items[axes.items[i]] = letter ? letter : wh_string_format(arena, "%zu", i);
  }
  wh_op_remove_attr(op, name);
}

static void gather_convolution_axes(wh_arena_t *arena, wh_module_t *module, wh_op_t *op) {
  static const char *const properties[][3] = {
      {"input_batch_dimension", "input_feature_dimension", "input_spatial_dimensions"},
      {"kernel_output_feature_dimension", "kernel_input_feature_dimension",
       "kernel_spatial_dimensions"},
      {"output_batch_dimension", "output_feature_dimension", "output_spatial_dimensions"}};
  static const char *const letters[][3] = {{"b", "f"}, {"o", "i"}, {"b", "f"}};
  const char *lists[3];
  for (size_t side = 0; side < 3; side++) {
    wh_strings_t labels = {0};
    for (size_t i = 0; i < 3; i++)
      take_labels(arena, op, properties[side][i], letters[side][i], &labels);
    lists[side] = wh_strings_join(arena, labels, ", ");
  }
  add_property(
      module, op, "dimension_numbers",
      wh_string_format(arena, "#stablehlo.conv<[%s]x[%s]->[%s]>", lists[0], lists[1], lists[2]));
}

static void gather_structures(wh_arena_t *arena, wh_module_t *module, wh_op_t *op) {
  if (wh_op_attr(op, "input_batch_dimension")) gather_convolution_axes(arena, module, op);
  for (size_t i = 0; i < WH_COUNT_OF(structures); i++) {
    if (!wh_regex_test(structures[i].ops, op->name)) continue;
    size_t before = op->attrs.count;
    const char *fields = take_fields(arena, op, structures[i].fields);
    if (op->attrs.count == before) continue;
    add_property(module, op, structures[i].name,
                 wh_string_format(arena, "#stablehlo.%s<%s>", structures[i].mnemonic, fields));
  }
}

// An op's parent comes before it, and so already has its new name.
static void respell_op(wh_arena_t *arena, wh_module_t *module, wh_op_t *op) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("^vhlo\\.(\\w+)_v\\d+$"), wh_text_of(op->name), &match)) return;
  const wh_op_t *parent = wh_op_parent(op);
  wh_text_t name = match.groups[1];
  bool is_of_func = wh_text_equal(name, "func") || wh_text_equal(name, "call") ||
                    (wh_text_equal(name, "return") && parent && wh_op_is(parent, WH_FUNCTION));
  op->name =
      wh_intern_string(wh_match_expand(arena, &match, is_of_func ? "func.$1" : "stablehlo.$1"));
  op->traits = wh_traits_of(op->name);
  respell_attrs(arena, op);
  gather_structures(arena, module, op);
}

void wh_module_respell_vhlo(wh_module_t *module) {
  wh_arena_t *arena = wh_arena_create();
  for (size_t i = 0; i < module->ops.count; i++) respell_op(arena, module, module->ops.items[i]);
  for (size_t i = 0; i < module->values.count; i++) {
    wh_value_t *value = module->values.items[i];
    value->type = respelled(arena, value->type);
  }
  wh_arena_destroy(arena);
}
