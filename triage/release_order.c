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
  if (near.count && !release_order->near.count && !is_plain) {
    release_order->repair =
        wh_string_format(arena, "Took %s for the reported version, %s%s%s.",
                         wh_strings_join(arena, near, " and "), wh_markdown_code(arena, clue->text),
                         clue->release ? "" : ", which is of ", clue->release ? "" : clue->date);
  }
  for (size_t i = 0; i < near.count; i++) add_once(arena, &release_order->near, near.items[i]);
  return position;
}

// With the version known, other releases are not worth a download. Older ones are not tried: the
// same error there was fixed before the reporter's version, and so is another bug.
static void add_others(wh_bench_t *bench, size_t oldest, const char *newest,
                       wh_release_order_t *release_order) {
  wh_arena_t *arena = bench->arena;
  for (size_t i = 0; i < bench->releases.count; i++) {
    const wh_point_t *point = bench->releases.items[i];
    if (wh_strings_contain(release_order->near, point->name)) continue;

    if (i >= oldest && (point->is_at_hand || point->name == newest))
      WH_PUSH(arena, release_order->far, point->name);
  }
}

// Back in time from `start`, and then on from there. Those that need no download come first.
static void add_all(wh_bench_t *bench, size_t start, wh_release_order_t *release_order) {
  for (int needs_download = 0; needs_download <= 1; needs_download++) {
    for (size_t step = 0; step < bench->releases.count; step++) {
      const wh_point_t *point = bench->releases.items[step <= start ? start - step : step];
      if (point->is_at_hand != needs_download &&
          !wh_strings_contain(release_order->near, point->name))
        WH_PUSH(bench->arena, release_order->far, point->name);
    }
  }
}

wh_status_t wh_release_order_plan(wh_bench_t *bench, const wh_report_t *report,
                                  wh_release_order_t *out_release_order, wh_error_t *err) {
  wh_arena_t *arena = bench->arena;
  *out_release_order = (wh_release_order_t){.is_named = true};
  if (bench->settings->iree) {
    WH_PUSH(arena, out_release_order->near, bench->settings->iree);
    return WH_OK;
  }
  const char *newest = NULL;
  WH_TRY(wh_bench_newest(bench, &newest, err));
  size_t oldest = SIZE_MAX;
  for (size_t i = 0; i < report->versions.count; i++) {
    size_t position = place_clue(bench, &report->versions.items[i], out_release_order);
    oldest = WH_MIN(oldest, position);
  }
  if (oldest != SIZE_MAX) {
    add_others(bench, oldest, newest, out_release_order);
    return WH_OK;
  }
  const char *date = report->thread->date;
  size_t start =
      date ? add_around(bench, date, &out_release_order->near) : bench->releases.count - 1;
  if (!date) WH_PUSH(arena, out_release_order->near, newest);
  add_all(bench, start, out_release_order);
  out_release_order->is_named = false;
  const char *reason =
      report->versions.count
          ? wh_string_format(arena, "the commit %s is not a release's, and its date is unknown",
                             wh_markdown_code(arena, report->versions.items[0].text))
          : "the report names no version";
  out_release_order->repair = wh_string_format(arena, "Searched the releases%s%s, since %s.",
                                               date ? ", starting from the report's date of " : "",
                                               date ? date : "", reason);
  return WH_OK;
}
