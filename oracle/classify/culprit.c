// oracle/classify/culprit.c: finds the op to blame for an error, through locations, uses and
// dispatch names.
#include "oracle/classify/culprit.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/regex.h"
#include "ir/constant.h"
#include "ir/location.h"
#include "ir/text/parse.h"
#include "oracle/ops/op.h"

enum { MOST_FUSED_OPS = 48 };

// A constant in generic form, with the type of its value and that of its result.
#define SHAPED "((?:tensor|vector)<(?:[^<>]|<[^<>]*>)*>)"
#define TENSOR_CONSTANT "= \"([\\w.]+)\"\\(\\) <?\\{.*?> : " SHAPED ".* : \\(\\) -> " SHAPED

static const wh_traits_t BYSTANDER = WH_CONSTANT | WH_LIST_CONSTRUCTOR | WH_CAST;

// IREE names a dispatch after its root. These are the ops of any front end that become each root.
static const struct {
  const char *dispatch;
  const char *kinds;
} roots[] = {
    {"_dispatch_\\d+_(depthwise_)?conv", "(?i)(?<!un)conv(?!er)"},
    {"_dispatch_\\d+_(quantized_)?(batch_)?(matmul|matvec|vecmat|mmt4d|contract)",
     "(?i)matmul|gemm|\\.(b|add|baddb)?mm$|linear$|\\.dot|einsum"},
    {"_dispatch_\\d+_softmax", "(?i)softmax"},
    {"_dispatch_\\d+_(online_)?attention", "(?i)attention"},
    {"_dispatch_\\d+_(sort|topk)", "(?i)sort|topk"},
    {"_dispatch_\\d+_scan", "(?i)cumsum|cumprod|scan"},
    {"_dispatch_\\d+_scatter", "(?i)scatter|index_put"},
    {"_dispatch_\\d+_pooling", "(?i)pool|reduce_window"},
    {"_dispatch_\\d+_fft", "(?i)fft|\\.dft"},
};

static bool could_be_root(const wh_op_t *op, const char *dispatch) {
  for (size_t i = 0; dispatch && i < WH_COUNT_OF(roots); i++) {
    if (wh_regex_test(roots[i].dispatch, dispatch))
      return wh_regex_test(roots[i].kinds, wh_op_kind(op));
  }
  return false;
}

wh_ops_t wh_dispatch_roots(wh_arena_t *arena, const wh_module_t *module, const char *dispatch) {
  wh_ops_t found = {0};
  for (size_t i = 0; dispatch && i < module->ops.count; i++) {
    if (could_be_root(module->ops.items[i], dispatch)) WH_PUSH(arena, found, module->ops.items[i]);
  }
  return found;
}

static bool has_stem(wh_arena_t *arena, const wh_op_t *op, wh_text_t stem) {
  const char *name =
      wh_regex_replace(arena, wh_regex_of("\\A(torch\\.)?\\w+\\.|[._]"), wh_op_kind(op), "");
  return strlen(name) == stem.size && strncasecmp(name, stem.data, stem.size) == 0;
}

wh_ops_t wh_ops_named_by_stack(wh_arena_t *arena, const wh_module_t *module, wh_strings_t frames) {
  const wh_regex_t *pattern = wh_regex_of(
      "\\A(?:Convert|Decompose|Lower|Fold)?(?:Aten|Torch|Onnx)?_?([A-Z]\\w*?)Op[A-Za-z]*::"
      "matchAndRewrite");
  wh_ops_t found = {0};
  wh_match_t match;
  for (size_t f = 0; f < frames.count && !found.count; f++) {
    if (!wh_regex_find(pattern, wh_text_of(frames.items[f]), &match)) continue;
    for (size_t i = 0; i < module->ops.count; i++) {
      if (has_stem(arena, module->ops.items[i], match.groups[1]))
        WH_PUSH(arena, found, module->ops.items[i]);
    }
  }
  return found;
}

static bool is_failing_root(const wh_op_t *op, const wh_log_t *log, const wh_diagnostic_t *error) {
  if (error->dispatch) return could_be_root(op, error->dispatch);
  for (size_t i = 0; i < log->passes.count; i++) {
    if (could_be_root(op, log->passes.items[i].dispatch)) return true;
  }
  return false;
}

static bool is_any_root(const wh_op_t *op) {
  for (size_t i = 0; i < WH_COUNT_OF(roots); i++) {
    if (wh_regex_test(roots[i].kinds, wh_op_kind(op))) return true;
  }
  return false;
}

typedef struct {
  const wh_op_t *items[MOST_FUSED_OPS];
  size_t count;
} producers_t;

// `last` and the ops before it, nearest first.
static producers_t producers_of(const wh_op_t *last, bool only_through_elementwise) {
  producers_t found = {{last}, 1};
  for (size_t next = 0; next < found.count; next++) {
    const wh_op_t *op = found.items[next];
    if (only_through_elementwise && !wh_op_is_elementwise(op)) continue;
    for (size_t i = 0; i < op->operands.count && found.count < MOST_FUSED_OPS; i++) {
      const wh_op_t *producer = op->operands.items[i]->producer;
      if (producer && wh_op_is_compute(producer)) found.items[found.count++] = producer;
    }
  }
  return found;
}

// A dispatch has the location of its last op, which is often an addition fused after the root.
static const wh_op_t *root_behind(const wh_op_t *last, const wh_log_t *log,
                                  const wh_diagnostic_t *error) {
  producers_t near = producers_of(last, false);
  for (size_t i = 0; i < near.count; i++) {
    if (is_failing_root(near.items[i], log, error)) return near.items[i];
  }
  // The dispatch's name may not tell. An error about all of it is still rarely the addition's.
  if (!wh_string_starts_with(error->message, "'func.func' op")) return last;
  near = producers_of(last, true);
  for (size_t i = 0; i < near.count; i++) {
    if (is_any_root(near.items[i])) return near.items[i];
  }
  return last;
}

// The first op that keeps `op` alive and is more than a bystander, or NULL.
static const wh_op_t *first_real_user(const wh_op_t *op, unsigned depth) {
  if (!wh_op_is(op, BYSTANDER)) return wh_op_is_compute(op) ? op : NULL;
  const wh_op_t *first = NULL;
  for (size_t r = 0; depth > 0 && r < op->results.count; r++) {
    wh_ops_t users = op->results.items[r]->users;
    for (size_t i = 0; i < users.count; i++) {
      const wh_op_t *user = first_real_user(users.items[i], depth - 1);
      if (user && (!first || user->index < first->index)) first = user;
    }
  }
  return first;
}

const wh_op_t *wh_op_real_user(const wh_op_t *op) {
  const wh_op_t *user = first_real_user(op, 3);
  return user ? user : op;
}

wh_culprit_t wh_culprit_of_error(const wh_module_t *module, const wh_log_t *log,
                                 const wh_diagnostic_t *error) {
  const wh_op_t *op = module ? wh_module_op_at(module, error->line, error->column) : NULL;
  if (!op) return (wh_culprit_t){0};
  while (wh_op_enclosing(op, WH_PAYLOAD)) op = wh_op_enclosing(op, WH_PAYLOAD);
  // An op that the message names as the user wrote it is its own culprit.
  bool is_named = strstr(error->message, wh_string_format(module->arena, "'%s'", op->name));
  if (!is_named || wh_op_name_is_bystander(op->name)) op = wh_op_real_user(op);
  if (!wh_op_is_compute(op) && !wh_op_is(op, WH_CONSTANT)) return (wh_culprit_t){0};
  if (!is_named) op = root_behind(op, log, error);
  return (wh_culprit_t){wh_op_kind(op), op->index, op->line, true};
}

const char *wh_untranslated_kind(wh_arena_t *arena, const char *message) {
  wh_match_t match;
  return wh_regex_find(wh_regex_of("LLVM Translation failed for operation: ([\\w.]+)"),
                       wh_text_of(message), &match)
             ? wh_string_copy(arena, match.groups[1])
             : NULL;
}

wh_culprit_t wh_culprit_of_executable(wh_arena_t *arena, const wh_module_t *module, wh_text_t ir,
                                      const char *kind) {
  const char *use = wh_string_format(arena, " %s ", kind);
  wh_text_t function = {0};
  bool is_found = false;
  for (wh_text_t line; wh_text_next_line(&ir, &line);) {
    wh_match_t match;
    if (!is_found && wh_text_find(line, " llvm.func @")) function = line;
    is_found |= function.data && wh_text_find(line, use);
    if (!is_found ||
        !wh_regex_find(wh_regex_of("\\A  \\} loc\\(.*?\":(\\d+):(\\d+)"), line, &match))
      continue;
    wh_diagnostic_t error = {"", (unsigned)strtoul(match.groups[1].data, NULL, 10),
                             (unsigned)strtoul(match.groups[2].data, NULL, 10),
                             wh_string_copy(arena, function)};
    wh_culprit_t culprit = wh_culprit_of_error(module, &(wh_log_t){0}, &error);
    culprit.is_exact = false;
    return culprit;
  }
  return (wh_culprit_t){0};
}

// Passes reshape constants and drop their signs.
static bool could_become(const wh_module_t *module, const wh_op_t *op, const wh_shaped_t *type) {
  const wh_attr_t *attr = wh_constant_attr(op);
  wh_match_t match;
  wh_shaped_t own;
  if (!attr ||
      !wh_regex_find(wh_regex_of(" : " SHAPED "\\z"),
                     wh_text_of(wh_module_resolve(module, attr->value)), &match) ||
      !wh_type_decode(wh_string_copy(module->arena, match.groups[1]), &own))
    return false;
  bool is_alike = wh_type_is_integer(own.element) && wh_type_is_integer(type->element)
                      ? wh_type_bits(own.element) == wh_type_bits(type->element)
                      : wh_string_equal(own.element, type->element);
  return is_alike && wh_shaped_elements(&own) == wh_shaped_elements(type);
}

// The error's place is the constant's, its user's, or none.
static wh_culprit_t find_constant(const wh_module_t *module, const wh_shaped_t *type,
                                  const wh_diagnostic_t *error) {
  wh_culprit_t first = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (!wh_op_is(op, WH_CONSTANT) || !could_become(module, op, type)) continue;
    wh_culprit_t culprit = {wh_op_kind(op), op->index, op->line, true};
    if (error->line && (op->line == error->line || wh_op_real_user(op)->line == error->line))
      return culprit;
    if (first.kind) first.is_exact = false;
    if (!first.kind) first = culprit;
  }
  return first;
}

wh_constant_fault_t wh_constant_fault_of_error(wh_arena_t *arena, const wh_module_t *module,
                                               const wh_diagnostic_t *error) {
  wh_match_t match;
  if (!module || !error->op ||
      !wh_regex_find(wh_regex_of(TENSOR_CONSTANT), wh_text_of(error->op), &match))
    return (wh_constant_fault_t){0};
  const char *name = wh_string_copy(arena, match.groups[1]);
  wh_shaped_t value, result;
  // torch-mlir leaves a constant unconverted when it is another op that has failed.
  const char *naming =
      wh_string_format(arena, wh_op_name_is_bystander(name) ? "'%s' op " : "'%s'", name);
  if (!(wh_traits_of(name) & WH_CONSTANT) || !strstr(error->message, naming) ||
      !wh_type_decode(wh_string_copy(arena, match.groups[2]), &value) ||
      !wh_type_decode(wh_string_copy(arena, match.groups[3]), &result))
    return (wh_constant_fault_t){0};
  return (wh_constant_fault_t){
      find_constant(module, &value, error),
      wh_string_equal(value.element, result.element)
          ? NULL
          : wh_string_format(arena, "%s as %s", value.element, result.element)};
}

bool wh_op_name_is_bystander(const char *name) {
  return wh_string_starts_with(name, "torch") && (wh_traits_of(name) & BYSTANDER);
}

const char *wh_find_survivor(wh_arena_t *arena, const wh_log_t *log, const char *bystander,
                             wh_diagnostic_t *error) {
  for (size_t p = 0; p < log->passes.count; p++) {
    wh_module_t *dump = NULL;
    wh_error_t ignored;
    wh_text_t text = log->passes.items[p].dump;
    if (wh_module_parse(arena, "", text, (wh_resources_t){0}, &dump, &ignored) != WH_OK) continue;
    wh_module_place_ops(dump);
    for (size_t i = 0; i < dump->ops.count; i++) {
      const wh_op_t *op = dump->ops.items[i];
      bool is_elsewhere = error->line && op->line != error->line;
      if (is_elsewhere || !wh_string_equal(op->name, bystander)) continue;
      const wh_op_t *survivor = wh_op_real_user(op);
      error->line = survivor->line;
      error->column = survivor->column;
      return wh_op_kind(survivor);
    }
  }
  return NULL;
}
