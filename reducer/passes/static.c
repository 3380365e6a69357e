// reducer/passes/static.c: gives dynamic dimensions a size, all at once and then one at a time.
#include "oracle/shapes/shapes.h"
#include "reducer/passes/table.h"

enum { SIZES = WH_COUNT_OF(wh_static_sizes) };

static bool make_static(wh_candidate_t *candidate, size_t index, const void *context) {
  (void)context;
  size_t variable = index < SIZES ? WH_EVERY_VARIABLE : index / SIZES - 1;
  return wh_module_make_static(candidate->module, variable, wh_static_sizes[index % SIZES]);
}

wh_status_t wh_pass_static(wh_search_t *search, wh_error_t *err) {
  while (search->best->size[WH_SIZE_DYNAMIC_DIMS] > 0) {
    size_t count = SIZES * (1 + wh_module_variables(search->best->module).count);
    size_t winner = 0;
    WH_TRY(wh_search_first(search, make_static, NULL, count, &winner, err));
    if (winner == count) break;
  }
  return WH_OK;
}
