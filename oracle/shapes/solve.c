// oracle/shapes/solve.c: solves the shape equations: which sizes are free, and what follows.
#include "oracle/shapes/system.h"

// WH_DYNAMIC if a term is dynamic, and zero if the result is no size.
static int64_t evaluate(wh_system_t *system, const wh_formula_t *formula, const int64_t *sizes) {
  int64_t total = formula->is_product ? 1 : formula->constant;
  bool overflows = false;
  for (size_t i = 0; i < formula->terms.count; i++) {
    int64_t size = sizes[wh_size_root(system, formula->terms.items[i].dim)];
    if (size == WH_DYNAMIC) return WH_DYNAMIC;
    overflows |= formula->is_product
                     ? __builtin_mul_overflow(total, size, &total)
                     : __builtin_mul_overflow(size, formula->terms.items[i].factor, &size) ||
                           __builtin_add_overflow(total, size, &total);
  }
  return overflows || total <= 0 ? 0 : total / WH_MAX(formula->divisor, 1);
}

static bool holds(wh_system_t *system, const wh_formula_t *formula, const int64_t *sizes) {
  int64_t size = evaluate(system, formula, sizes);
  return size != 0 && size == sizes[wh_size_root(system, formula->result)];
}

static wh_node_t *root_of(wh_system_t *system, wh_dim_t dim) {
  return &system->nodes.items[wh_size_root(system, dim)];
}

wh_shape_change_t wh_shape_change_begin(wh_system_t *system) {
  wh_arena_t *arena = system->module->arena;
  wh_shape_change_t change = {system, WH_NEW(arena, int64_t, system->nodes.count),
                              WH_NEW(arena, bool, system->nodes.count)};
  for (size_t i = 0; i < system->nodes.count; i++) change.sizes[i] = system->nodes.items[i].size;
  return change;
}

// A type may say `?` where the size is known.
static void learn_sizes(wh_system_t *system, int64_t *sizes) {
  for (bool changed = true; changed;) {
    changed = false;
    for (size_t i = 0; i < system->formulas.count; i++) {
      wh_dim_t root = wh_size_root(system, system->formulas.items[i].result);
      int64_t size = evaluate(system, &system->formulas.items[i], sizes);
      if (sizes[root] != WH_DYNAMIC || size <= 0) continue;
      sizes[root] = system->nodes.items[root].size = size;
      changed = true;
    }
  }
}

// A formula that the module itself breaks is not the op's meaning, or the op is nonsense already.
// Its sizes stay, and so do the sizes that a fixed one follows from.
static void drop_fixed_formulas(wh_system_t *system, const int64_t *sizes) {
  for (size_t before = 0; before != system->formulas.count;) {
    before = system->formulas.count;
    system->formulas.count = 0;
    for (size_t i = 0; i < before; i++) {
      wh_formula_t formula = system->formulas.items[i];
      if (holds(system, &formula, sizes) && !root_of(system, formula.result)->is_fixed) {
        system->formulas.items[system->formulas.count++] = formula;
        continue;
      }
      root_of(system, formula.result)->is_fixed = true;
      for (size_t t = 0; t < formula.terms.count; t++)
        root_of(system, formula.terms.items[t].dim)->is_fixed = true;
    }
  }
}

static void add_steps(wh_system_t *system, bool *is_open) {
  for (size_t before = SIZE_MAX; before != system->steps.count;) {
    before = system->steps.count;
    for (size_t i = 0; i < system->formulas.count; i++) {
      const wh_formula_t *formula = &system->formulas.items[i];
      bool is_ready = is_open[wh_size_root(system, formula->result)];
      for (size_t t = 0; t < formula->terms.count; t++)
        is_ready &= !is_open[wh_size_root(system, formula->terms.items[t].dim)];
      if (!is_ready) continue;
      is_open[wh_size_root(system, formula->result)] = false;
      WH_PUSH(system->module->arena, system->steps, i);
    }
  }
}

void wh_system_plan(wh_system_t *system) {
  wh_arena_t *arena = system->module->arena;
  int64_t *sizes = wh_shape_change_begin(system).sizes;
  learn_sizes(system, sizes);
  drop_fixed_formulas(system, sizes);
  bool *is_open = WH_NEW(arena, bool, system->nodes.count);  // It waits for a formula.
  for (size_t i = 0; i < system->formulas.count; i++)
    is_open[wh_size_root(system, system->formulas.items[i].result)] = true;
  for (wh_dim_t dim = 0; dim < system->nodes.count; dim++) {
    bool is_free =
        wh_size_root(system, dim) == dim && !is_open[dim] && !system->nodes.items[dim].is_fixed;
    if (is_free && sizes[dim] != 1) WH_PUSH(arena, system->variables, dim);
  }
  add_steps(system, is_open);
  // In a cycle, as of a padded convolution and its residual, one size has to be chosen.
  for (wh_dim_t dim = 0; dim < system->nodes.count; dim++) {
    if (!is_open[dim]) continue;
    is_open[dim] = false;
    WH_PUSH(arena, system->variables, dim);
    add_steps(system, is_open);
  }
}

bool wh_shape_change_solve(wh_shape_change_t *change) {
  wh_system_t *system = change->system;
  for (size_t i = 0; i < system->steps.count; i++) {
    const wh_formula_t *formula = &system->formulas.items[system->steps.items[i]];
    change->sizes[wh_size_root(system, formula->result)] = evaluate(system, formula, change->sizes);
  }
  for (size_t i = 0; i < system->formulas.count; i++) {
    if (!holds(system, &system->formulas.items[i], change->sizes)) return false;
  }
  return true;
}
