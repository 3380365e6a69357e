// tests/unit/timeline_test.c: the search for a failure's edges, on rows whose answers are known.
#include "bisect/timeline.h"

#include <string.h>

#include "tests/unit/expect.h"

enum { MOST_PROBES = 14, SEEDS = 300, LENGTH = 21 };

// X is the failure, . a pass, and o something else. These have the shapes that real bugs have.
static const char *const rows[] = {
    "ooooooo..ooooXXXXX...", ".......XXXXXX........", "ooooooooo........X...",
    "o...XXXXXXXXXXXXoo...", "o.....X..............", ".........XXXXXXXXXXXX",
    ".ooXXXXXXXX..........", "XXXXXXXXXXXXXXXXXXXXX",
};

static wh_outcome_t outcome_of(char mark) {
  return mark == 'X' ? WH_SAME : mark == '.' ? WH_PASSES : WH_OTHER;
}

// Each point's name is the rest of the row from there on.
static wh_points_t timeline_of(wh_arena_t *arena, const char *row, uint32_t at_hand) {
  wh_points_t timeline = {0};
  for (size_t i = 0; row[i]; i++) {
    WH_PUSH(arena, timeline, WH_NEW(arena, wh_point_t, 1));
    *timeline.items[i] = (wh_point_t){row + i, .is_at_hand = at_hand >> i & 1};
  }
  return timeline;
}

// Returns how many points it had to compile.
static size_t search(wh_arena_t *arena, wh_points_t timeline, size_t origin, wh_edge_t *out_edges) {
  size_t compiles = 0;
  for (size_t i = 0; i < timeline.count; i++) timeline.items[i]->is_tried = false;
  for (size_t is_later = 0; is_later < 2; is_later++) {
    wh_points_t side = wh_side_of(arena, timeline, timeline.items[origin], is_later);
    for (wh_point_t *point = side.items[0]; point; point = wh_side_next(side)) {
      compiles += point->outcome == WH_UNKNOWN;
      point->outcome = outcome_of(point->name[0]);
      point->is_tried = true;
    }
    out_edges[is_later] = wh_side_edge(side);
  }
  return compiles;
}

static void expect_true_edge(wh_edge_t edge, const char *row) {
  EXPECT(edge.bad->name[0] == 'X' && (!edge.good || edge.good->name[0] == '.'), row);
  for (size_t i = 0; i < edge.gap.count; i++) EXPECT(edge.gap.items[i]->name[0] == 'o', row);
}

static void test_single_runs(wh_arena_t *arena, const char *row, uint32_t at_hand) {
  for (size_t origin = 0; row[origin]; origin++) {
    if (row[origin] != 'X') continue;
    wh_edge_t edges[2];
    size_t compiles = search(arena, timeline_of(arena, row, at_hand), origin, edges);
    EXPECT(compiles <= MOST_PROBES,
           wh_string_format(arena, "%s from %zu with %x: %zu", row, origin, at_hand, compiles));
    EXPECT(edges[0].bad->name == strchr(row, 'X') && edges[1].bad->name == strrchr(row, 'X'), row);
  }
}

static void test_any_row(wh_arena_t *arena, uint64_t state) {
  char row[LENGTH + 1] = "";
  for (size_t i = 0; i < LENGTH; i++) {
    state = state * 6364136223846793005U + 1442695040888963407U;
    row[i] = "XXXX..o"[(state >> 33) % 7];
  }
  size_t origin = (state >> 20) % LENGTH;
  row[origin] = 'X';
  wh_points_t timeline = timeline_of(arena, row, (uint32_t)(state >> 8));
  wh_edge_t edges[2];
  wh_edge_t again[2];
  search(arena, timeline, origin, edges);
  EXPECT(search(arena, timeline, origin, again) == 0, row);
  for (size_t i = 0; i < 2; i++) {
    expect_true_edge(edges[i], row);
    EXPECT(again[i].bad == edges[i].bad && again[i].good == edges[i].good, row);
  }
}

static void test_cached_release_is_preferred(wh_arena_t *arena) {
  wh_points_t side = timeline_of(arena, "XXXXXXXXXXXXXXXXXXXX.", 1 << 8);
  side.items[LENGTH - 1]->outcome = WH_PASSES;
  side.items[LENGTH - 1]->is_tried = true;
  EXPECT(wh_side_next(side) == side.items[8], "a cached release near the middle");
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    test_single_runs(arena, rows[i], 0);
    test_single_runs(arena, rows[i], UINT32_MAX);
    for (uint32_t seed = 1; seed <= 50; seed++)
      test_single_runs(arena, rows[i], seed * 2654435761U);
  }
  for (uint64_t seed = 1; seed <= SEEDS; seed++) test_any_row(arena, seed);
  test_cached_release_is_preferred(arena);
  wh_arena_destroy(arena);
  return failures != 0;
}
