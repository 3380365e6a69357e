// reducer/passes/layers.c: keeps one of each op that a model repeats from layer to layer.
#include "ir/edit/cut.h"
#include "ir/likeness.h"
#include "reducer/passes/table.h"

// With fewer repeats than this, halving does as well.
enum { LEAST_REPEATS = 16 };

static bool keep_distinct(wh_candidate_t *candidate, size_t index, const void *context) {
  (void)index, (void)context;
  wh_module_t *module = candidate->module;
  wh_ops_t ops = {0};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (wh_op_can_be_cut(op) && wh_op_is(wh_op_parent(op), WH_FUNCTION))
      WH_PUSH(candidate->arena, ops, op);
  }
  wh_ops_t distinct = wh_ops_distinct(candidate->arena, module, ops);
  if (ops.count - distinct.count < WH_MAX(LEAST_REPEATS, ops.count / 2)) return false;
  for (size_t i = 0; i < ops.count; i++) ops.items[i]->is_erased = true;
  for (size_t i = 0; i < distinct.count; i++) distinct.items[i]->is_erased = false;
  wh_module_cut(module);
  return true;
}

wh_status_t wh_pass_layers(wh_search_t *search, wh_error_t *err) {
  // Later candidates are mostly halves of this one, and would fare no better.
  if (search->best->module != search->hints.blamed_module) return WH_OK;
  // Past its front end, IREE itself compiles each distinct dispatch only once.
  if (search->hints.phase && !wh_string_equal(search->hints.phase, "input")) return WH_OK;
  return wh_search_first(search, keep_distinct, NULL, 1, &(size_t){0}, err);
}
