// cli/bisect_report.h: what `whittle bisect` prints.
#ifndef WH_CLI_BISECT_REPORT_H
#define WH_CLI_BISECT_REPORT_H

#include "bisect/bisection.h"
#include "bisect/commits.h"
#include "cli/setup.h"

// The commits at one edge.
typedef struct {
  wh_range_t range;  // Its ends are NULL if they were not looked at.
  wh_edge_t edge;    // Its points are NULL if none was built.
} wh_commit_search_t;

typedef struct {
  const wh_options_t *options;
  const wh_setup_t *setup;
  const wh_prober_t *prober;
  wh_bisection_t bisection;  // Has no timeline if the bounds were commits.
  wh_commit_search_t commits[2];
} wh_bisect_report_t;

// Returns the exit code.
int wh_report_bisection(wh_arena_t *arena, const wh_bisect_report_t *report);

#endif
