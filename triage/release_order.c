// triage/release_order.c: places a version, a commit or a date among the releases.
#include "triage/release_order.h"

#include <string.h>

#include "base/markdown.h"

static void add_once(wh_arena_t *arena, wh_strings_t *releases, const char *release) {
  if (!wh_strings_contain(*releases, release)) WH_PUSH(arena, *releases, release);
}

// Adds the releases of that day or on both sides of it. Gives the position of the earlier one.
static size_t add_around(wh_bench_t *bench, const char *date, wh_strings_t *near) {
  wh_points_t releases = bench->releases;
  size_t after = 0;
  while (after < releases.count && releases.items[after]->date &&
         strcmp(releases.items[after]->date, date) <= 0)
    after++;
  if (after > 0) add_once(bench->arena, near, releases.items[after - 1]->name);
  bool is_exact = after > 0 && wh_string_equal(releases.items[after - 1]->date, date);
  if (after < releases.count && !is_exact)
    add_once(bench->arena, near, releases.items[after]->name);
  return after > 0 ? after - 1 : 0;
}

// Gives the position of the oldest release that stands for the clue, or SIZE_MAX.
static size_t place_clue(wh_bench_t *bench, const wh_version_clue_t *clue,
                         wh_release_order_t *release_order) {
  wh_arena_t *arena = bench->arena;
  wh_strings_t near = {0};
  size_t position = clue->release ? 0 : SIZE_MAX;
  if (clue->release) WH_PUSH(arena, near, clue->release);
  if (!clue->release && clue->date) position = add_around(bench, clue->date, &near);
  for (size_t i = 0; i < bench->releases.count; i++) {
    if (wh_string_equal(bench->releases.items[i]->name, clue->release)) position = i;
  }
  bool is_plain = clue->release && wh_string_ends_with(clue->text, clue->release);
  if (near.count && !release_order->named.count && !is_plain) {
    release_order->repair =
        wh_string_format(arena, "Took %s for the version %s%s%s.",
                         wh_strings_join(arena, near, " and "), wh_markdown_code(arena, clue->text),
                         clue->release ? "" : ", which is of ", clue->release ? "" : clue->date);
  }
  for (size_t i = 0; i < near.count; i++) add_once(arena, &release_order->named, near.items[i]);
  return position;
}

// A bug mostly stays for several releases, so steps that double find it sooner than single ones.
// Those that need no download come first.
static void add_far(wh_bench_t *bench, size_t start, wh_release_order_t *release_order) {
  size_t count = bench->releases.count;
  for (int round = 0; round < 4; round++) {
    for (size_t step = 0; step < count; step = round % 2 || !step ? step + 1 : step * 2) {
      size_t positions[] = {WH_MIN(start + step, count - 1), start - WH_MIN(step, start)};
      for (size_t side = 0; side < 2; side++) {
        const wh_point_t *point = bench->releases.items[positions[side]];
        if (point->is_at_hand == (round < 2) &&
            !wh_strings_contain(release_order->near, point->name))
          add_once(bench->arena, &release_order->far, point->name);
      }
    }
  }
}

static const char *explain_start(wh_arena_t *arena, const wh_report_t *report, wh_strings_t near) {
  const char *date = report->thread->date;
  const char *reason =
      report->versions.count
          ? wh_string_format(arena, "the commit %s is not a release's, and its date is unknown",
                             wh_markdown_code(arena, report->versions.items[0].text))
          : "the report names no version";
  return wh_string_format(
      arena, "Started from %s%s%s, since %s.", wh_strings_join(arena, near, " and "),
      date ? ", nearest to the report's date of " : "", date ? date : "", reason);
}

wh_status_t wh_release_order_plan(wh_bench_t *bench, const wh_report_t *report,
                                  wh_release_order_t *out_release_order, wh_error_t *err) {
  wh_arena_t *arena = bench->arena;
  wh_release_order_t *order = out_release_order;
  *order = (wh_release_order_t){0};
  if (bench->settings->iree) {
    order->named = order->near = wh_strings_copy(arena, WH_STRINGS(bench->settings->iree));
    return WH_OK;
  }
  const char *newest = NULL;
  WH_TRY(wh_bench_newest(bench, &newest, err));
  size_t start = SIZE_MAX;
  for (size_t i = 0; i < report->versions.count; i++) {
    size_t position = place_clue(bench, &report->versions.items[i], order);
    start = WH_MIN(start, position);
  }
  order->near = wh_strings_copy(arena, order->named);
  const char *date = report->thread->date;
  size_t of_date = date ? add_around(bench, date, &order->near) : bench->releases.count - 1;
  if (!order->near.count) WH_PUSH(arena, order->near, newest);
  add_far(bench, start == SIZE_MAX ? of_date : start, order);
  if (!order->named.count) order->repair = explain_start(arena, report, order->near);
  return WH_OK;
}
