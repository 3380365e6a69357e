// oracle/speed/ratio.c: the median of the rounds' ratios, with the sign test's interval.
#include "oracle/speed/ratio.h"

#include <math.h>
#include <stdbool.h>

#include "base/sort.h"

static const double TAIL_CHANCE = 0.025;
static const double LEAST_LOST_SECONDS = 50e-6;

// How many of the sorted ratios may be left out at each end. Each lies below the true median with a
// chance of one half, so that follows from the binomial distribution.
static size_t count_outliers(size_t count) {
  double term = pow(0.5, (double)count), tail = term;
  size_t outliers = 0;
  for (;; outliers++) {
    term *= (double)(count - outliers) / (double)(outliers + 1);
    tail += term;
    if (tail > TAIL_CHANCE) return outliers;
  }
}

wh_ratio_t wh_ratio_estimate(const wh_round_t *rounds, size_t count) {
  double own[WH_MOST_ROUNDS] = {0}, baseline[WH_MOST_ROUNDS] = {0}, ratios[WH_MOST_ROUNDS] = {0};
  for (size_t i = 0; i < count; i++) {
    own[i] = rounds[i].seconds;
    baseline[i] = rounds[i].baseline_seconds;
    ratios[i] = own[i] / baseline[i];
  }
  wh_ratio_t ratio = {count, wh_reals_median(own, count), wh_reals_median(baseline, count),
                      wh_reals_median(ratios, count)};
  size_t outliers = count_outliers(count);
  ratio.low = ratios[outliers];
  ratio.high = ratios[count - 1 - outliers];
  return ratio;
}

wh_pace_t wh_ratio_judge(wh_ratio_t ratio, double threshold) {
  if (ratio.rounds < WH_FEWEST_ROUNDS) return WH_PACE_UNCLEAR;
  if (ratio.high < threshold) return WH_PACE_KEPT;
  // The less hopeful end of the interval must be that close too.
  if (ratio.baseline_seconds * (ratio.high - 1) < LEAST_LOST_SECONDS) return WH_PACE_BRIEF;
  bool loses_enough = ratio.baseline_seconds * (ratio.low - 1) >= LEAST_LOST_SECONDS;
  return ratio.low >= threshold && loses_enough ? WH_PACE_SLOW : WH_PACE_UNCLEAR;
}
