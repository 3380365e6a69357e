// reducer/passes/sizes.c: shrinks dimensions, all at once and then each to its threshold.
#include "base/clock.h"
#include "base/event.h"
#include "oracle/shapes/shapes.h"
#include "reducer/passes/table.h"

typedef struct {
  size_t variable;
  int64_t sizes[5];
  size_t count;
} attempt_t;

static bool resize(wh_candidate_t *candidate, size_t index, const void *context) {
  const attempt_t *attempt = context;
  return attempt->sizes[index] >= WH_LEAST_SIZE &&
         wh_module_resize(candidate->module, attempt->variable, attempt->sizes[index]);
}

// Near a threshold each candidate costs as much as the best one, and gains little.
static bool seeks_thresholds(const wh_search_t *search) {
  return !search->hints.is_noisy && search->hints.seconds_for_thresholds >= 0;
}

// Gives the first size that wins, or zero.
static wh_status_t try_sizes(wh_search_t *search, attempt_t attempt, int64_t *out_size,
                             wh_error_t *err) {
  size_t winner = 0;
  double started = wh_clock_now();
  WH_TRY(wh_search_first(search, resize, &attempt, attempt.count, &winner, err));
  *out_size = winner < attempt.count ? attempt.sizes[winner] : 0;
  if (!seeks_thresholds(search)) return WH_OK;
  search->hints.seconds_for_thresholds -= wh_clock_now() - started;
  if (!seeks_thresholds(search))
    wh_event_note("exact sizes take too long to find; reducing the result again may shrink them");
  return WH_OK;
}

static wh_status_t find_threshold(wh_search_t *search, size_t variable, int64_t passing,
                                  int64_t failing, wh_error_t *err) {
  while (failing - passing > 1 && seeks_thresholds(search)) {
    int64_t middle = passing + (failing - passing) / 2;
    int64_t won = 0;
    WH_TRY(try_sizes(search, (attempt_t){variable, {middle}, 1}, &won, err));
    *(won ? &failing : &passing) = middle;
  }
  return WH_OK;
}

static int64_t power_of_two_below(int64_t size) {
  int64_t power = 1;
  while (power < (size + 1) / 2) power *= 2;
  return power;
}

// A failure may need a size to be large, or to be a multiple of a tile, or not to be one. Halves
// and powers of two keep such properties, and one less tells whether there is a threshold to find.
static wh_status_t shrink(wh_search_t *search, size_t variable, int64_t size, wh_error_t *err) {
  while (size > WH_LEAST_SIZE) {
    attempt_t attempt = {
        variable, {WH_LEAST_SIZE, size / 8, size / 2, power_of_two_below(size), size - 1}, 5};
    if (!seeks_thresholds(search)) attempt.count = 3;
    int64_t won = 0;
    WH_TRY(try_sizes(search, attempt, &won, err));
    if (won == size - 1)
      return find_threshold(search, variable, power_of_two_below(size), won, err);
    size = won;
  }
  return WH_OK;
}

wh_status_t wh_pass_sizes(wh_search_t *search, wh_error_t *err) {
  for (size_t wins = SIZE_MAX; wins != search->wins;) {
    wins = search->wins;
    int64_t won = 0;
    WH_TRY(
        try_sizes(search, (attempt_t){WH_EVERY_VARIABLE, {WH_LEAST_SIZE, 16, 128}, 3}, &won, err));
    for (size_t i = 0;; i++) {
      wh_variables_t variables = wh_module_variables(search->best->module);
      if (i >= variables.count) break;
      WH_TRY(shrink(search, i, variables.items[i].size, err));
    }
  }
  return WH_OK;
}
