// base/clock.h: the clock for durations and deadlines.
#ifndef WH_BASE_CLOCK_H
#define WH_BASE_CLOCK_H

#include <time.h>

// Seconds since some fixed moment; never goes back.
static inline double wh_clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

#endif
