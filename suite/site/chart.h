// suite/site/chart.h: lays out a line over the runs of a series, for templates/chart.html.
#ifndef WH_SUITE_SITE_CHART_H
#define WH_SUITE_SITE_CHART_H

#include "base/json.h"
#include "suite/site/board.h"

typedef enum { WH_CHART_COUNT, WH_CHART_PERCENT, WH_CHART_MILLISECONDS } wh_chart_unit_t;

// A new object, or `null` for a single run. `values` has one for each run, which is NaN
// for a run that has no point.
json_t *wh_chart_make(wh_arena_t *arena, const wh_series_t *series, const double *values,
                      wh_chart_unit_t unit);

// Zero if `whole` is.
double wh_percent_of(size_t part, size_t whole);
// Rounds down, so that only all is "100.0%".
const char *wh_percent_text(wh_arena_t *arena, double percent);

#endif
