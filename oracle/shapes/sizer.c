// oracle/shapes/sizer.c: chooses dynamic sizes, by narrowing a range for each through the formulas.
#include "oracle/shapes/sizer.h"

#include <math.h>
#include <string.h>

#include "oracle/shapes/system.h"

// Only a formula that contradicts itself, as x = x + 1 does, goes on narrowing.
enum { MOST_SWEEPS = 32 };
// Far enough to find a multiple of any usual block.
enum { FARTHEST_STEP = 128 };

struct wh_sizer {
  wh_module_t module;  // With the sizer's arena.
  wh_system_t *system;
  wh_size_range_t *ranges;  // These three are by root.
  wh_size_range_t *initial;
  wh_size_range_t *saved;
  bool has_narrowed;
};

static wh_size_range_t *range_of(const wh_sizer_t *sizer, wh_dim_t dim) {
  return &sizer->ranges[wh_size_root(sizer->system, dim)];
}

static bool is_known(const wh_size_range_t *range) {
  return range->least == range->greatest;
}

// False, with nothing changed, if no size would be left.
static bool narrow(wh_sizer_t *sizer, wh_dim_t dim, double least, double greatest) {
  wh_size_range_t *range = range_of(sizer, dim);
  wh_size_range_t both = {fmax(range->least, least), fmin(range->greatest, greatest)};
  if (both.least > both.greatest) return false;
  sizer->has_narrowed |= both.least != range->least || both.greatest != range->greatest;
  *range = both;
  return true;
}

// With at most one open term, a formula is (factor * open + rest) / divisor, rounded down.
static bool apply(wh_sizer_t *sizer, const wh_formula_t *formula) {
  wh_dim_t open = 0;
  double factor = 0;
  double rest = formula->is_product ? 1 : (double)formula->constant;
  for (const wh_term_t *term = formula->terms.items; term < WH_END(formula->terms); term++) {
    const wh_size_range_t *range = range_of(sizer, term->dim);
    if (is_known(range)) {
      rest = formula->is_product ? rest * range->least : rest + (double)term->factor * range->least;
      continue;
    }
    if (open && (formula->is_product || range != range_of(sizer, open))) return true;
    open = term->dim;
    factor += (double)term->factor;
  }
  if (open && formula->is_product) {
    factor = rest;
    rest = 0;
  }
  double divisor = (double)WH_MAX(formula->divisor, 1);
  if (!open) return narrow(sizer, formula->result, floor(rest / divisor), floor(rest / divisor));
  if (factor <= 0) return true;
  const wh_size_range_t *term = range_of(sizer, open);
  const wh_size_range_t *result = range_of(sizer, formula->result);
  return narrow(sizer, formula->result, floor((factor * term->least + rest) / divisor),
                floor((factor * term->greatest + rest) / divisor)) &&
         narrow(sizer, open, ceil((result->least * divisor - rest) / factor),
                floor(((result->greatest + 1) * divisor - 1 - rest) / factor));
}

// Gives the first formula that cannot hold, or NULL. It goes both ways, as sizes do.
static wh_formula_t *propagate(wh_sizer_t *sizer) {
  size_t count = sizer->system->formulas.count;
  sizer->has_narrowed = true;
  for (size_t sweep = 0; sizer->has_narrowed && sweep < MOST_SWEEPS; sweep++) {
    sizer->has_narrowed = false;
    for (size_t i = 0; i < count; i++) {
      wh_formula_t *formula = &sizer->system->formulas.items[sweep % 2 ? count - 1 - i : i];
      if (!apply(sizer, formula)) return formula;
    }
  }
  return NULL;
}

static void copy_ranges(const wh_sizer_t *sizer, const wh_size_range_t *from, wh_size_range_t *to) {
  memcpy(to, from, sizer->system->nodes.count * sizeof *to);
}

wh_sizer_t *wh_sizer_create(wh_arena_t *arena, const wh_module_t *module) {
  wh_sizer_t *sizer = WH_NEW(arena, wh_sizer_t, 1);
  sizer->module = *module;
  sizer->module.arena = arena;
  wh_system_t *system = sizer->system = wh_system_describe(&sizer->module);
  wh_promises_t promises = wh_system_add_promises(system);
  sizer->ranges = WH_NEW(arena, wh_size_range_t, system->nodes.count);
  sizer->saved = WH_NEW(arena, wh_size_range_t, system->nodes.count);
  for (wh_dim_t dim = 0; dim < system->nodes.count; dim++) {
    double size = (double)system->nodes.items[dim].size;
    sizer->ranges[dim] = size < 0 ? (wh_size_range_t){1, INFINITY} : (wh_size_range_t){size, size};
  }
  for (const wh_promise_t *promise = promises.items; promise < WH_END(promises); promise++)
    narrow(sizer, promise->dim, promise->range.least, promise->range.greatest);
  // A formula that the module itself breaks is not the op's meaning.
  for (wh_formula_t *broken = NULL; (broken = propagate(sizer));)
    *broken = system->formulas.items[--system->formulas.count];
  sizer->initial =
      wh_arena_copy(arena, sizer->ranges, system->nodes.count, sizeof(wh_size_range_t));
  return sizer;
}

void wh_sizer_restart(wh_sizer_t *sizer) {
  copy_ranges(sizer, sizer->initial, sizer->ranges);
}

// Zero if the value has no such axis.
static wh_dim_t dim_of(const wh_sizer_t *sizer, const wh_value_t *value, size_t axis) {
  wh_dims_t dims = sizer->system->dims[value->index];
  return axis < dims.rank ? dims.first + axis : 0;
}

int64_t wh_sizer_known(const wh_sizer_t *sizer, const wh_value_t *value, size_t axis) {
  wh_dim_t dim = dim_of(sizer, value, axis);
  const wh_size_range_t *range = range_of(sizer, dim);
  return dim && is_known(range) && range->least < 0x1p63 ? (int64_t)range->least : WH_DYNAMIC;
}

static bool set(wh_sizer_t *sizer, wh_dim_t dim, double size) {
  const wh_size_range_t *range = range_of(sizer, dim);
  if (!dim || size < range->least || size > range->greatest) return false;
  if (is_known(range)) return true;
  copy_ranges(sizer, sizer->ranges, sizer->saved);
  narrow(sizer, dim, size, size);
  if (!propagate(sizer)) return true;
  copy_ranges(sizer, sizer->saved, sizer->ranges);
  return false;
}

bool wh_sizer_set(wh_sizer_t *sizer, const wh_value_t *value, size_t axis, int64_t size) {
  return set(sizer, dim_of(sizer, value, axis), (double)size);
}

int64_t wh_sizer_choose(wh_sizer_t *sizer, const wh_value_t *value, size_t axis, int64_t wanted) {
  wh_dim_t dim = dim_of(sizer, value, axis);
  const wh_size_range_t *range = range_of(sizer, dim);
  double start = fmin(fmax((double)wanted, range->least), range->greatest);
  // A limit is mostly a round number, which leaves no partial tile.
  if (start != (double)wanted && fmod(start, 2) == 0) start += start < (double)wanted ? -1 : 1;
  for (int step = 0; step <= FARTHEST_STEP; step++) {
    if (set(sizer, dim, start + step) || (step && set(sizer, dim, start - step))) break;
  }
  int64_t size = wh_sizer_known(sizer, value, axis);
  return size == WH_DYNAMIC ? wanted : size;
}

void wh_sizer_assume_shapes_stay(wh_sizer_t *sizer) {
  for (size_t i = sizer->module.ops.count; i-- > 0;) {
    const wh_op_t *op = sizer->module.ops.items[i];
    if (!op->operands.count || !op->results.count) continue;
    wh_dims_t operand = sizer->system->dims[op->operands.items[0]->index];
    wh_dims_t result = sizer->system->dims[op->results.items[0]->index];
    for (size_t axis = 0; operand.rank == result.rank && axis < result.rank; axis++) {
      const wh_size_range_t *range = range_of(sizer, result.first + axis);
      if (is_known(range) && range->least > 1) set(sizer, operand.first + axis, range->least);
    }
  }
}

double wh_sizer_count_elements(const wh_sizer_t *sizer, int64_t open) {
  double total = 0;
  for (size_t i = 0; i < sizer->module.values.count; i++) {
    wh_dims_t dims = sizer->system->dims[i];
    double elements = 1;
    bool is_dynamic = false;
    for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
      const wh_size_range_t *range = range_of(sizer, dim);
      elements *= fmin(fmax((double)open, range->least), range->greatest);
      is_dynamic |= sizer->system->nodes.items[dim].spelled == WH_DYNAMIC;
    }
    if (is_dynamic) total += elements;
  }
  return total;
}
