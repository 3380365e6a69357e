// reducer/passes/ranks.c: removes axes.
#include "oracle/shapes/shapes.h"
#include "reducer/passes/table.h"

static bool remove_axis(wh_candidate_t *candidate, size_t index, const void *first) {
  return wh_module_remove_axis(candidate->module, *(const size_t *)first + index);
}

wh_status_t wh_pass_ranks(wh_search_t *search, wh_error_t *err) {
  // After a win, the next axis has the winner's number. The earlier ones wait for the next sweep.
  for (size_t first = 0;;) {
    size_t axes = wh_module_count_removable_axes(search->best->module);
    size_t count = axes - WH_MIN(first, axes);
    size_t winner = 0;
    WH_TRY(wh_search_first(search, remove_axis, &first, count, &winner, err));
    if (winner == count && first == 0) return WH_OK;
    first = winner == count ? 0 : first + winner;
  }
}
