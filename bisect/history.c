// bisect/history.c: orders IREE's builds by their dates, since their numbers mislead.
#include "bisect/history.h"

#include <string.h>

#include "base/event.h"
#include "runners/toolchain/index.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"

static wh_point_t *new_point(wh_arena_t *arena, const char *name, const char *date,
                             const char *commit) {
  wh_point_t *point = WH_NEW(arena, wh_point_t, 1);
  *point = (wh_point_t){name, date, commit,
                        .is_at_hand = !wh_version_is_valid(name) || wh_store_has(arena, name)};
  return point;
}

static wh_point_t *find(wh_points_t timeline, const char *name) {
  for (size_t i = 0; i < timeline.count; i++) {
    if (wh_string_equal(timeline.items[i]->name, name)) return timeline.items[i];
  }
  return NULL;
}

// A point with no date is a new release or a local build, and so later than any with one.
static bool is_earlier(const wh_point_t *point, const wh_point_t *other) {
  if (!point->date != !other->date) return point->date;
  int order = point->date ? strcmp(point->date, other->date) : 0;
  if (order) return order < 0;
  return wh_version_is_valid(point->name) && wh_version_is_valid(other->name) &&
         strverscmp(point->name, other->name) < 0;
}

static void insert(wh_arena_t *arena, wh_points_t *timeline, wh_point_t *point) {
  size_t position = timeline->count;
  WH_PUSH(arena, *timeline, point);
  for (; position > 0 && is_earlier(point, timeline->items[position - 1]); position--)
    timeline->items[position] = timeline->items[position - 1];
  timeline->items[position] = point;
}

wh_status_t wh_history_of_releases(wh_arena_t *arena, wh_points_t *out_timeline, wh_error_t *err) {
  *out_timeline = (wh_points_t){0};
  for (const wh_release_t *release = wh_releases; release < wh_releases + wh_release_count;
       release++) {
    WH_PUSH(arena, *out_timeline,
            new_point(arena, release->version, release->date, release->commit));
  }
  wh_strings_t listed;
  wh_status_t status = wh_index_releases(arena, &listed, err);
  if (status == WH_UNAVAILABLE) {
    wh_event_note("cannot look for releases after %s: %s", wh_release_newest()->version,
                  err->message);
    return WH_OK;
  }
  WH_TRY(status);
  for (size_t i = 0; i < listed.count; i++) {
    if (strverscmp(listed.items[i], wh_release_newest()->version) > 0)
      WH_PUSH(arena, *out_timeline, new_point(arena, listed.items[i], NULL, NULL));
  }
  return WH_OK;
}

wh_status_t wh_history_place(wh_arena_t *arena, wh_points_t *timeline, const char *choice,
                             const char *find_links, wh_point_t **out_point, wh_error_t *err) {
  *out_point = find(*timeline, choice);
  if (*out_point) return WH_OK;
  const char *folder = NULL;
  if (wh_version_is_valid(choice)) WH_TRY(wh_store_fetch(arena, choice, find_links, &folder, err));
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
  *out_point = find(*timeline, toolchain->name);
  if (*out_point) return WH_OK;
  const char *date = folder ? wh_version_date(arena, choice) : NULL;
  *out_point = new_point(arena, toolchain->name, date ? date : toolchain->date, toolchain->commit);
  insert(arena, timeline, *out_point);
  return WH_OK;
}

wh_status_t wh_history_add_nightlies(wh_arena_t *arena, wh_points_t *timeline,
                                     const char *find_links, const wh_point_t *older,
                                     const wh_point_t *newer, wh_error_t *err) {
  wh_strings_t listed;
  WH_TRY(wh_index_nightlies(arena, find_links, &listed, err));
  size_t count = timeline->count;
  for (size_t i = 0; older->date && newer->date && i < listed.count; i++) {
    const char *date = wh_version_date(arena, listed.items[i]);
    if (!date || strcmp(date, older->date) <= 0 || strcmp(date, newer->date) >= 0) continue;
    if (find(*timeline, listed.items[i])) continue;
    wh_point_t *point = new_point(arena, listed.items[i], date, NULL);
    point->is_nightly = true;
    insert(arena, timeline, point);
  }
  if (timeline->count == count)
    wh_event_note("%s has no nightly between %s and %s", find_links, older->name, newer->name);
  return WH_OK;
}
