// bisect/bisection.c: the search through releases. It searches both sides in turn, and downloads
// for one while the other compiles.
#include "bisect/bisection.h"

#include "base/event.h"
#include "bisect/history.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"

static const double SLOW_SECONDS = 5;

typedef struct {
  wh_prober_t *prober;
  wh_bisection_t *bisection;
  wh_job_t *download;  // Of the point to be tried next, or NULL.
} searcher_t;

static void recall_all(const searcher_t *searcher) {
  wh_points_t timeline = searcher->bisection->timeline;
  for (size_t i = 0; i < timeline.count; i++) {
    wh_point_t *point = timeline.items[i];
    if (point->outcome == WH_UNKNOWN)
      wh_prober_recall(searcher->prober, wh_point_identity(point), point);
    wh_prober_judge(searcher->prober, point);
  }
}

static wh_status_t fetch_and_compile(searcher_t *searcher, wh_point_t *point, wh_point_t *next,
                                     wh_error_t *err) {
  wh_prober_t *prober = searcher->prober;
  wh_event_step("fetching IREE %s", point->name);
  if (searcher->download) WH_TRY(wh_job_wait(searcher->download, err));
  searcher->download = NULL;
  const char *folder = NULL;
  if (wh_point_identity(point))
    WH_TRY(wh_store_fetch(prober->arena, point->name, prober->find_links, &folder, err));
  // A download would disturb a probe that goes by the clock.
  bool needs_quiet = wh_subject_is_timed(&prober->subject) || prober->goal.kind == WH_GOAL_SLOW;
  if (next && next->outcome == WH_UNKNOWN && !next->is_at_hand && !needs_quiet) {
    WH_TRY(wh_store_fetch_ahead(prober->arena, next->name, prober->find_links, &searcher->download,
                                err));
    next->is_at_hand = true;
  }
  return wh_prober_compile(prober, wh_point_identity(point), point->name, point, err);
}

// Fails with WH_UNAVAILABLE if the build cannot be had.
static wh_status_t try_point(searcher_t *searcher, wh_point_t *point, wh_point_t *next,
                             wh_error_t *err) {
  if (point->is_tried) return WH_OK;
  if (point->outcome == WH_UNKNOWN) WH_TRY(fetch_and_compile(searcher, point, next, err));
  wh_prober_count(searcher->prober, point);
  return WH_OK;
}

static wh_status_t try_or_excuse(searcher_t *searcher, wh_point_t *point, wh_point_t *next,
                                 wh_error_t *err) {
  wh_status_t status = try_point(searcher, point, next, err);
  if (status != WH_UNAVAILABLE) return status;
  searcher->prober->has_missed_a_download = true;
  wh_prober_excuse(searcher->prober, point, err->message);
  wh_prober_count(searcher->prober, point);
  return WH_OK;
}

static wh_status_t try_all(searcher_t *searcher, wh_points_t points, wh_error_t *err) {
  for (size_t i = 0; i < points.count; i++) {
    WH_TRY(try_or_excuse(searcher, points.items[i],
                         i + 1 < points.count ? points.items[i + 1] : NULL, err));
  }
  return WH_OK;
}

static wh_status_t try_cached(searcher_t *searcher, wh_error_t *err) {
  wh_points_t timeline = searcher->bisection->timeline;
  for (size_t i = 0; i < timeline.count; i++) {
    if (timeline.items[i]->is_at_hand)
      WH_TRY(try_or_excuse(searcher, timeline.items[i], NULL, err));
  }
  return WH_OK;
}

static wh_points_t side(const searcher_t *searcher, size_t direction) {
  const wh_bisection_t *bisection = searcher->bisection;
  return wh_side_of(searcher->prober->arena, bisection->timeline, bisection->origin,
                    direction == WH_LATER);
}

static wh_status_t find_edges(searcher_t *searcher, wh_error_t *err) {
  wh_bisection_t *bisection = searcher->bisection;
  wh_points_t sides[] = {side(searcher, WH_EARLIER), side(searcher, WH_LATER)};
  for (size_t turn = WH_EARLIER;; turn = !turn) {
    wh_point_t *point = bisection->is_searched[turn] ? wh_side_next(sides[turn]) : NULL;
    wh_point_t *next = bisection->is_searched[!turn] ? wh_side_next(sides[!turn]) : NULL;
    bisection->edges[turn] = wh_side_edge(sides[turn]);
    bisection->edges[!turn] = wh_side_edge(sides[!turn]);
    if (!point && !next) return WH_OK;
    if (point) WH_TRY(try_or_excuse(searcher, point, next, err));
  }
}

static wh_status_t go_through_nightlies(searcher_t *searcher, wh_error_t *err) {
  wh_bisection_t *bisection = searcher->bisection;
  for (size_t direction = WH_EARLIER; direction <= WH_LATER; direction++) {
    wh_edge_t edge = bisection->edges[direction];
    const wh_point_t *neighbour = edge.gap.count ? edge.gap.items[0] : edge.good;
    if (!neighbour || !bisection->is_searched[direction]) continue;
    WH_TRY(wh_history_add_nightlies(searcher->prober->arena, &bisection->timeline,
                                    searcher->prober->find_links,
                                    direction == WH_LATER ? edge.bad : neighbour,
                                    direction == WH_LATER ? neighbour : edge.bad, err));
  }
  recall_all(searcher);
  return find_edges(searcher, err);
}

wh_status_t wh_bounds_check(const wh_prober_t *prober, const wh_point_t *good,
                            const wh_point_t *bad, wh_error_t *err) {
  if (good->outcome == WH_SAME && bad->outcome == WH_PASSES) {
    return wh_error_set(err, WH_INVALID,
                        "the bounds are reversed: the case fails on --good %s and %s on --bad %s",
                        good->name, wh_prober_verb(prober), bad->name);
  }
  if (good->outcome == WH_PASSES || bad->outcome != WH_SAME) return WH_OK;
  return wh_error_set(err, WH_INVALID, "the case does not %s on --good %s: %s",
                      prober->subject.run || prober->script ? "pass" : "compile", good->name,
                      wh_prober_finding(prober, good)->message);
}

static void hold_on_to_failure(const searcher_t *searcher) {
  const wh_point_t *origin = searcher->bisection->origin;
  if (origin->outcome != WH_SAME) return;
  wh_prober_hold(searcher->prober, origin);
  recall_all(searcher);
}

// Drops what lies outside the bounds, and decides which sides to search.
static void narrow(const searcher_t *searcher, const wh_point_t *good, bool stays_between) {
  wh_bisection_t *bisection = searcher->bisection;
  wh_points_t *timeline = &bisection->timeline;
  size_t at = 0;
  size_t origin = 0;
  while (timeline->items[at] != good) at++;
  while (timeline->items[origin] != bisection->origin) origin++;
  bisection->is_searched[at < origin ? WH_LATER : WH_EARLIER] = !stays_between;
  size_t first = at < origin ? at : stays_between ? origin : 0;
  size_t last = at > origin ? at : stays_between ? origin : timeline->count - 1;
  *timeline = (wh_points_t){timeline->items + first, last - first + 1};
}

static wh_status_t try_bounds(searcher_t *searcher, wh_bounds_t bounds, wh_error_t *err) {
  wh_prober_t *prober = searcher->prober;
  wh_bisection_t *bisection = searcher->bisection;
  wh_point_t *good = NULL;
  WH_TRY(wh_history_place(prober->arena, &bisection->timeline, bounds.bad, prober->find_links,
                          &bisection->origin, err));
  if (bounds.good)
    WH_TRY(wh_history_place(prober->arena, &bisection->timeline, bounds.good, prober->find_links,
                            &good, err));
  recall_all(searcher);
  WH_TRY(try_point(searcher, bisection->origin, good, err));
  hold_on_to_failure(searcher);
  double seconds = bisection->origin->verdict.seconds;
  if (prober->compiles && bisection->origin->outcome == WH_SAME && seconds > SLOW_SECONDS) {
    wh_event_note(
        "one probe takes %.0f s; 'whittle reduce' first would make them quick, and keep the "
        "model's other bugs out of the way",
        seconds);
  }
  if (!good || (bounds.is_good_a_hint && bisection->origin->outcome != WH_SAME)) return WH_OK;
  WH_TRY(try_point(searcher, good, NULL, err));
  if (bounds.is_good_a_hint && good->outcome != WH_PASSES) return WH_OK;
  narrow(searcher, good, bounds.stays_between);
  return wh_bounds_check(prober, good, bisection->origin, err);
}

// Where the first one tried does not fail, the newest that does takes its place.
static void choose_origin(const searcher_t *searcher) {
  wh_bisection_t *bisection = searcher->bisection;
  for (size_t i = bisection->timeline.count; bisection->origin->outcome != WH_SAME && i-- > 0;) {
    if (bisection->timeline.items[i]->outcome == WH_SAME)
      bisection->origin = bisection->timeline.items[i];
  }
  hold_on_to_failure(searcher);
}

wh_status_t wh_bisect(wh_prober_t *prober, wh_bounds_t bounds, wh_bisection_t *out_bisection,
                      wh_error_t *err) {
  *out_bisection = (wh_bisection_t){.is_searched = {true, true}};
  searcher_t searcher = {prober, out_bisection};
  WH_TRY(wh_history_of_releases(prober->arena, &out_bisection->timeline, err));
  WH_TRY(try_bounds(&searcher, bounds, err));
  if (bounds.tries_all) {
    WH_TRY(try_all(&searcher, out_bisection->timeline, err));
    choose_origin(&searcher);
  }
  if (out_bisection->origin->outcome != WH_SAME) return WH_OK;
  if (bounds.tries_cached) WH_TRY(try_cached(&searcher, err));
  WH_TRY(find_edges(&searcher, err));
  out_bisection->release_edges[WH_EARLIER] = out_bisection->edges[WH_EARLIER];
  out_bisection->release_edges[WH_LATER] = out_bisection->edges[WH_LATER];
  return prober->find_links ? go_through_nightlies(&searcher, err) : WH_OK;
}
