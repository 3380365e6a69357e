// bisect/summary.c: words, marks and JSON for a bisection's edges and probes.
#include "bisect/summary.h"

#include "base/regex.h"

static const struct {
  const char *bad;
  const char *good;
  const char *exact;
} keys[] = {
    [WH_EARLIER] = {"first_bad", "last_good", "exact_start"},
    [WH_LATER] = {"last_bad", "fixed_in", "exact_end"},
};

char wh_outcome_mark(wh_outcome_t outcome) {
  static const char marks[] = {
      [WH_UNKNOWN] = '-', [WH_SAME] = 'X', [WH_PASSES] = '.', [WH_OTHER] = 'o'};
  return marks[outcome];
}

const char *wh_point_short_name(wh_arena_t *arena, const wh_point_t *point) {
  return wh_regex_replace(arena, wh_regex_of("^([0-9a-f]{12})[0-9a-f]{28}$"), point->name, "$1");
}

const char *wh_timeline_row(wh_arena_t *arena, wh_points_t timeline) {
  char *row = WH_NEW(arena, char, timeline.count + 1);
  for (size_t i = 0; i < timeline.count; i++)
    row[i] = wh_outcome_mark(timeline.items[i]->is_tried ? timeline.items[i]->outcome : WH_UNKNOWN);
  return row;
}

wh_strings_t wh_bisection_untried(wh_arena_t *arena, const wh_bisection_t *bisection) {
  wh_strings_t names = {0};
  wh_points_t run = wh_side_of(arena, bisection->timeline, bisection->edges[WH_EARLIER].bad, true);
  for (size_t i = 0; i < run.count && run.items[i] != bisection->edges[WH_LATER].bad; i++) {
    if (!run.items[i]->is_tried && !run.items[i]->is_nightly)
      WH_PUSH(arena, names, run.items[i]->name);
  }
  return names;
}

static const char *describe_start(wh_arena_t *arena, wh_edge_t edge) {
  const char *bad = wh_point_short_name(arena, edge.bad);
  if (!edge.good) return wh_string_format(arena, "bad since at least %s", bad);
  if (!edge.gap.count) return wh_string_format(arena, "first bad in %s", bad);
  return wh_string_format(arena, "first bad after %s and by %s",
                          wh_point_short_name(arena, edge.good), bad);
}

static const char *describe_end(wh_arena_t *arena, wh_edge_t edge) {
  const char *bad = wh_point_short_name(arena, edge.bad);
  if (!edge.good)
    return wh_string_format(arena, edge.gap.count ? "last seen in %s" : "still bad in %s", bad);
  if (!edge.gap.count)
    return wh_string_format(arena, "fixed in %s", wh_point_short_name(arena, edge.good));
  return wh_string_format(arena, "fixed after %s and by %s", bad,
                          wh_point_short_name(arena, edge.good));
}

const char *wh_bisection_describe(wh_arena_t *arena, const wh_bisection_t *bisection) {
  wh_strings_t parts = {0};
  if (bisection->is_searched[WH_EARLIER])
    WH_PUSH(arena, parts, describe_start(arena, bisection->edges[WH_EARLIER]));
  if (bisection->is_searched[WH_LATER])
    WH_PUSH(arena, parts, describe_end(arena, bisection->edges[WH_LATER]));
  return wh_strings_join(arena, parts, ", ");
}

static const char *name_of(const wh_point_t *point) {
  return point ? point->name : NULL;
}

static json_t *probes_to_json(const wh_prober_t *prober, wh_points_t points) {
  json_t *probes = json_array();
  for (size_t i = 0; i < points.count; i++) {
    const wh_finding_t *finding = wh_prober_finding(prober, points.items[i]);
    json_array_append_new(
        probes,
        json_pack("{s:o, s:s, s:s, s:o, s:o}", "iree", wh_json_string(points.items[i]->name),
                  "result", wh_outcome_name(points.items[i]->outcome), "class",
                  wh_class_name(finding->class), "signature", wh_json_string(finding->signature),
                  "message", wh_json_string(finding->message)));
    const wh_timing_t *timing = points.items[i]->verdict.timing;
    if (timing)
      json_object_set_new(json_array_get(probes, i), "slowdown", json_real(timing->ratio.ratio));
  }
  return probes;
}

void wh_bisection_add_keys(const wh_prober_t *prober, const wh_bisection_t *bisection,
                           wh_points_t probes, json_t *json) {
  json_t *releases = json_object();
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    wh_edge_t edge = bisection->edges[direction];
    wh_json_set_string(json, keys[direction].bad, name_of(edge.bad));
    wh_json_set_string(json, keys[direction].good, name_of(edge.good));
    json_object_set_new(
        json, keys[direction].exact,
        json_boolean(edge.bad && bisection->is_searched[direction] && !edge.gap.count));
    wh_json_set_string(releases, keys[direction].bad,
                       name_of(bisection->release_edges[direction].bad));
    wh_json_set_string(releases, keys[direction].good,
                       name_of(bisection->release_edges[direction].good));
  }
  json_object_set_new(json, "releases", releases);
  json_object_set_new(json, "probes", probes_to_json(prober, probes));
  wh_json_set_string(json, "row", wh_timeline_row(prober->arena, bisection->timeline));
  json_object_set_new(json, "untried",
                      wh_json_strings(wh_bisection_untried(prober->arena, bisection)));
  wh_json_set_count(json, "compiles", prober->compiles);
}
