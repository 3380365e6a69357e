// oracle/speed/ratio.h: what paired timings say about how much slower one side is. It reads no
// clock.
#ifndef WH_ORACLE_SPEED_RATIO_H
#define WH_ORACLE_SPEED_RATIO_H

#include <stddef.h>

enum { WH_FEWEST_ROUNDS = 6, WH_MOST_ROUNDS = 40 };

// Of one call, as the two sides took it one right after the other. Both are above zero.
typedef struct {
  double seconds;
  double baseline_seconds;
} wh_round_t;

typedef struct {
  size_t rounds;
  // Medians.
  double seconds;
  double baseline_seconds;
  double ratio;
  // They hold the true median ratio with a chance of at least 95%, whatever the noise is like.
  double low;
  double high;
} wh_ratio_t;

// Takes from one to WH_MOST_ROUNDS rounds.
wh_ratio_t wh_ratio_estimate(const wh_round_t *rounds, size_t count);

typedef enum {
  WH_PACE_UNCLEAR,  // More rounds may tell.
  WH_PACE_SLOW,
  WH_PACE_KEPT,
  WH_PACE_BRIEF,  // It may be that much slower, but loses less than runtimes differ by in any call.
} wh_pace_t;

// `threshold` is the least ratio that is slow.
wh_pace_t wh_ratio_judge(wh_ratio_t ratio, double threshold);

#endif
