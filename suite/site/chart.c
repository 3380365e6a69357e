// suite/site/chart.c: lays out charts, with round axes, and positions as percentages of the plot.
#include "suite/site/chart.h"

#include <math.h>

enum { MOST_STEPS = 3, LEAST_POWER_OF_TIME = -3 };

double wh_percent_of(size_t part, size_t whole) {
  return whole ? 100.0 * (double)part / (double)whole : 0;
}

const char *wh_percent_text(wh_arena_t *arena, double percent) {
  return wh_string_format(arena, "%.1f%%", floor(percent * 10 + 1e-9) / 10);
}

typedef struct {
  double low;
  double step;
  int steps;
} axis_t;

// Counts and times start at zero. Rates do not, since a night moves them by a point or two.
static axis_t choose_axis(const double *values, size_t count, wh_chart_unit_t unit) {
  double least = unit == WH_CHART_PERCENT ? 99 : 0;
  double most = unit == WH_CHART_MILLISECONDS ? 0 : 1;
  for (size_t i = 0; i < count; i++) {
    least = fmin(least, values[i]);
    most = fmax(most, values[i]);
  }
  static const double multiples[] = {1, 2, 5};
  for (int i = 0;; i++) {
    int power = i / 3 + (unit == WH_CHART_MILLISECONDS ? LEAST_POWER_OF_TIME : 0);
    double step = multiples[i % 3] * pow(10, power);
    double low = floor(least / step) * step;
    double steps = fmax(1, ceil((most - low) / step));
    if (steps <= MOST_STEPS) return (axis_t){low, step, (int)steps};
  }
}

static double height_of(axis_t axis, double value) {
  return 100 - 100 * (value - axis.low) / (axis.step * axis.steps);
}

static json_t *make_rules(wh_arena_t *arena, axis_t axis, wh_chart_unit_t unit) {
  json_t *rules = json_array();
  for (int i = 0; i <= axis.steps; i++) {
    double value = axis.low + i * axis.step;
    const char *label = unit == WH_CHART_MILLISECONDS && axis.step >= 1e3
                            ? wh_string_format(arena, "%g s", value / 1e3)
                            : wh_string_format(arena,
                                               unit == WH_CHART_PERCENT ? "%.0f%%"
                                               : unit == WH_CHART_COUNT ? "%.0f"
                                                                        : "%g ms",
                                               value);
    json_array_append_new(rules,
                          json_pack("{s:f, s:s}", "y", height_of(axis, value), "label", label));
  }
  return rules;
}

// Long titles would run into each other on a phone, so the middle one must be short.
static const char *anchor_of(const wh_series_t *series, size_t i) {
  size_t last = series->runs.count - 1;
  if (i == 0 || i == last) return i ? "end" : "start";
  bool is_short = wh_text_of(series->runs.items[i].title).size <= sizeof "2026-01-31";
  return is_short && i == last / 2 ? "middle" : NULL;
}

json_t *wh_chart_make(wh_arena_t *arena, const wh_series_t *series, const double *values,
                      wh_chart_unit_t unit) {
  size_t count = series->runs.count;
  if (count < 2) return json_null();
  axis_t axis = choose_axis(values, count, unit);
  json_t *points = json_array();
  for (size_t i = 0, last = 0; i < count; i++) {
    if (isnan(values[i])) continue;
    const wh_board_run_t *run = &series->runs.items[i];
    size_t from = json_array_size(points) ? last : i;
    last = i;
    json_t *point =
        json_pack("{s:f, s:f, s:f, s:f, s:s?}", "x", wh_percent_of(i, count - 1), "y",
                  height_of(axis, values[i]), "from_x", wh_percent_of(from, count - 1), "from_y",
                  height_of(axis, values[from]), "anchor", anchor_of(series, i));
    wh_json_set_string(point, "run", run->title);
    wh_json_set_string(point, "iree", run->facts->iree);
    wh_json_set_string(point, "value",
                       unit == WH_CHART_PERCENT ? wh_percent_text(arena, values[i])
                       : unit == WH_CHART_COUNT ? wh_string_format(arena, "%.0f", values[i])
                                                : wh_seconds_spell(arena, values[i] / 1e3));
    json_array_append_new(points, point);
  }
  return json_pack("{s:o, s:o}", "rules", make_rules(arena, axis, unit), "points", points);
}
