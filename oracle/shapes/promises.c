// oracle/shapes/promises.c: what a module lets its compiler assume about dynamic sizes.
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/constant.h"
#include "ir/text/scan.h"
#include "oracle/shapes/system.h"

// As in `s1`, `s0 * 4` or `s0 * 2 - 1`.
#define LINEAR "\\As(\\d{1,4})(?: \\* (\\d{1,9}))?(?: ([-+]) (\\d{1,9}))?\\z"

typedef struct {
  wh_system_t *system;
  wh_arena_t *arena;
  wh_dim_t *symbols;  // By value.
  wh_promises_t promises;
} reader_t;

static double number_or(const char *text, double absent) {
  return text ? strtod(text, NULL) : absent;
}

// dim = factor * unit + constant.
static void add_multiple(const reader_t *reader, wh_dim_t dim, double factor, wh_dim_t unit,
                         double constant) {
  wh_formula_t formula = {dim, .constant = (int64_t)constant};
  WH_PUSH(reader->arena, formula.terms, (wh_term_t){unit, (int64_t)factor});
  WH_PUSH(reader->arena, reader->system->formulas, formula);
}

static void read_symbol(reader_t *reader, const wh_op_t *op) {
  wh_dim_t dim = wh_system_add_node(reader->system, NULL, 0, WH_DYNAMIC);
  reader->symbols[op->results.items[0]->index] = dim;
  wh_size_range_t range = {number_or(wh_op_attr(op, "min_val"), 0),
                           number_or(wh_op_attr(op, "max_val"), INFINITY)};
  WH_PUSH(reader->arena, reader->promises, (wh_promise_t){dim, range});
}

// The first operand is a tensor, and the others are the symbols of the map that gives its sizes.
static void read_binding(const reader_t *reader, const wh_op_t *op) {
  const char *map = wh_op_attr(op, "shape_expressions");
  const char *results = map ? strstr(wh_module_resolve(reader->system->module, map), "-> (") : NULL;
  if (!results) return;
  wh_strings_t sizes = wh_scan_items(reader->arena, results + strlen("-> "));
  wh_dims_t dims = reader->system->dims[op->operands.items[0]->index];
  for (size_t axis = 0; sizes.count == dims.rank && axis < dims.rank; axis++) {
    wh_match_t match;
    if (!wh_regex_find(wh_regex_of(LINEAR), wh_text_of(sizes.items[axis]), &match)) continue;
    size_t position = 1 + (size_t)number_or(match.groups[1].data, 0);
    wh_dim_t symbol =
        position < op->operands.count ? reader->symbols[op->operands.items[position]->index] : 0;
    double sign = wh_text_equal(match.groups[3], "-") ? -1 : 1;
    if (symbol)
      add_multiple(reader, dims.first + axis, number_or(match.groups[2].data, 1), symbol,
                   sign * number_or(match.groups[4].data, 0));
  }
}

// The dimension whose size `value` is, or zero.
static wh_dim_t measured_dim(const reader_t *reader, const wh_value_t *value) {
  const wh_op_t *op = value->producer;
  wh_ints_t axis;
  if (!op || !wh_string_equal(op->name, "tensor.dim") || op->operands.count != 2 ||
      !wh_constant_read_ints(reader->system->module, op->operands.items[1], &axis) ||
      axis.count != 1)
    return 0;
  wh_dims_t dims = reader->system->dims[op->operands.items[0]->index];
  return (size_t)axis.items[0] < dims.rank ? dims.first + (size_t)axis.items[0] : 0;
}

static double field_or(const char *assumption, const char *name, double absent) {
  const char *field = strstr(assumption, name);
  return field ? number_or(field + strlen(name), absent) : absent;
}

// Each operand has a list of alternatives. The first is as good as any.
static void read_assumptions(reader_t *reader, const wh_op_t *op) {
  const char *attr = wh_op_attr(op, "assumptions");
  if (!attr || attr[0] != '[') return;
  wh_strings_t lists = wh_scan_items(reader->arena, attr);
  for (size_t i = 0; i < lists.count && i < op->operands.count; i++) {
    wh_dim_t dim = measured_dim(reader, op->operands.items[i]);
    if (!dim || lists.items[i][0] != '[') continue;
    wh_strings_t alternatives = wh_scan_items(reader->arena, lists.items[i]);
    if (!alternatives.count) continue;
    const char *first = alternatives.items[0];
    wh_size_range_t range = {field_or(first, "umin = ", 0), field_or(first, "umax = ", INFINITY)};
    WH_PUSH(reader->arena, reader->promises, (wh_promise_t){dim, range});
    double divisor = field_or(first, "udiv = ", 1);
    if (divisor > 1 && divisor < INT32_MAX)
      add_multiple(reader, dim, divisor, wh_system_add_node(reader->system, NULL, 0, WH_DYNAMIC),
                   0);
  }
}

wh_promises_t wh_system_add_promises(wh_system_t *system) {
  const wh_module_t *module = system->module;
  reader_t reader = {system, module->arena, WH_NEW(module->arena, wh_dim_t, module->values.count)};
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_string_equal(op->name, "torch.symbolic_int") && op->results.count)
      read_symbol(&reader, op);
    if (wh_string_equal(op->name, "torch.bind_symbolic_shape") && op->operands.count)
      read_binding(&reader, op);
    if (wh_string_equal(op->name, "util.assume.int")) read_assumptions(&reader, op);
  }
  return reader.promises;
}
