// suite/site/standings.c: compares a case's standings: failures that depend on the target, and
// compile times that jumped.
#include "suite/site/standings.h"

#include <math.h>

#include "base/sort.h"

// Short compiles are noisy, so a jump takes both a ratio and a step.
static const double JUMP_RATIO = 1.5;
static const double JUMP_SECONDS = 0.5;
enum { RUNS_THAT_MAKE_USUAL = 5, FEWEST_FOR_DRIFT = 20 };

static double usual_seconds(const wh_series_t *series, const wh_board_case_t *c) {
  double times[RUNS_THAT_MAKE_USUAL];
  size_t count = 0;
  for (size_t i = series->runs.count - 1; i-- > 0 && count < RUNS_THAT_MAKE_USUAL;) {
    wh_board_cell_t cell = wh_board_cell(&series->runs.items[i], c);
    times[count] = cell.seconds;
    count += cell.seconds > 0 && cell.is_cpu_time == wh_board_cell(series->newest, c).is_cpu_time;
  }
  return wh_reals_median(times, count);
}

// Tukey's fence for outliers, on a log scale. Only the quicker half of the sorted `ratios` gives
// the spread, since real jumps widen the other.
static double noise_ratio(const double *ratios, size_t count) {
  return count >= FEWEST_FOR_DRIFT ? pow(ratios[count / 2] / ratios[count / 4], 4) : 1;
}

// A busy machine slows and scatters all times, so a case must stand out from the rest of the suite.
static void find_jumps(const wh_board_t *board, wh_series_t *series) {
  double *ratios = WH_NEW(board->arena, double, board->cases.count);
  size_t count = 0;
  for (size_t i = 0; i < board->cases.count; i++) {
    const wh_board_case_t *c = board->cases.items[i];
    double now = wh_board_cell(series->newest, c).seconds;
    double usual = now > 0 ? usual_seconds(series, c) : 0;
    if (usual > 0) ratios[count++] = now / usual;
    series->standings[c->number].usual_seconds = usual;
  }
  series->drift = count >= FEWEST_FOR_DRIFT ? wh_reals_median(ratios, count) : 0;
  double least_ratio = fmax(JUMP_RATIO, noise_ratio(ratios, count));
  series->jump_ratio = least_ratio * WH_MAX(series->drift, 1);
  for (size_t i = 0; i < board->cases.count; i++) {
    wh_standing_t *standing = &series->standings[i];
    if (standing->usual_seconds <= 0) continue;
    double now = wh_board_compile_seconds(standing->verdict);
    double due = standing->usual_seconds * WH_MAX(series->drift, 1);
    if (now < due * least_ratio || now < due + JUMP_SECONDS) standing->usual_seconds = 0;
  }
}

static void find_differences(const wh_board_t *board, size_t number) {
  wh_stage_t furthest = WH_STAGE_IMPORT;
  for (size_t i = 0; i < board->series.count; i++) {
    const wh_suite_verdict_t *verdict = board->series.items[i].standings[number].verdict;
    if (verdict) furthest = WH_MAX(furthest, wh_board_stage_of(verdict));
  }
  for (size_t i = 0; i < board->series.count; i++) {
    wh_standing_t *standing = &board->series.items[i].standings[number];
    standing->differs = standing->verdict && standing->verdict->outcome == WH_CASE_FAILED &&
                        standing->verdict->stage != WH_STAGE_TIME &&
                        wh_board_stage_of(standing->verdict) < furthest;
  }
}

void wh_standings_compare(wh_board_t *board) {
  for (size_t i = 0; i < board->series.count; i++) find_jumps(board, &board->series.items[i]);
  for (size_t i = 0; i < board->cases.count; i++) find_differences(board, i);
}
