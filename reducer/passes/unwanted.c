// reducer/passes/unwanted.c: removes the ops that the user does not want in the result.
#include <string.h>

#include "ir/edit/cut.h"
#include "reducer/passes/table.h"

static bool cut_unwanted(wh_candidate_t *candidate, size_t index, const void *text) {
  (void)index;
  wh_module_t *module = candidate->module;
  bool is_found = false;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    op->is_erased = wh_op_can_be_cut(op) && strstr(wh_op_kind(op), text);
    is_found |= op->is_erased;
  }
  if (is_found) wh_module_cut(module);
  return is_found;
}

wh_status_t wh_pass_unwanted(wh_search_t *search, wh_error_t *err) {
  for (size_t i = 0; i < search->hints.unwanted.count; i++) {
    size_t winner = 0;
    WH_TRY(wh_search_first(search, cut_unwanted, search->hints.unwanted.items[i], 1, &winner, err));
  }
  return WH_OK;
}
