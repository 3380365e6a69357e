// tests/unit/speed_test.c: the statistics of timings, on made-up ones, and the blame for lost time.
#include <math.h>

#include "base/random.h"
#include "ir/text/parse.h"
#include "oracle/speed/dispatches.h"
#include "tests/unit/expect.h"

enum { EXPERIMENTS = 2000 };
static const double THRESHOLD = 1.5;

static bool is_near(double got, double wanted) {
  return fabs(got - wanted) < 1e-9;
}

// The ranks are those of the sign test's tables, for a two-sided level of 5%.
static void test_intervals(void) {
  static const size_t ranks[][2] = {{6, 1},  {8, 1},  {9, 2},   {11, 2}, {12, 3},
                                    {20, 6}, {25, 8}, {30, 10}, {40, 14}};
  for (size_t row = 0; row < WH_COUNT_OF(ranks); row++) {
    size_t count = ranks[row][0], rank = ranks[row][1];
    wh_round_t rounds[WH_MOST_ROUNDS];
    for (size_t i = 0; i < count; i++) rounds[i] = (wh_round_t){(double)(2 * (count - i)), 2};
    wh_ratio_t ratio = wh_ratio_estimate(rounds, count);
    EXPECT(is_near(ratio.ratio, (double)(count + 1) / 2), "the median");
    EXPECT(is_near(ratio.low, (double)rank), "the lower end");
    EXPECT(is_near(ratio.high, (double)(count + 1 - rank)), "the upper end");
  }
}

// A time wavers by a fifth, and one in ten is held up for as much as four times its length.
static double disturbed(double seconds, uint64_t *state) {
  double delay = wh_random_signed(state) > 0.8 ? 2 + 2 * wh_random_signed(state) : 0;
  return seconds * (1 + 0.2 * wh_random_signed(state) + delay);
}

// The share of experiments that end with that verdict. Each stops at the first clear one.
static double share_of(wh_pace_t wanted, double true_ratio) {
  uint64_t state = 1;
  size_t hits = 0;
  for (size_t experiment = 0; experiment < EXPERIMENTS; experiment++) {
    wh_round_t rounds[WH_MOST_ROUNDS];
    wh_pace_t pace = WH_PACE_UNCLEAR;
    for (size_t i = 0; i < WH_MOST_ROUNDS && pace == WH_PACE_UNCLEAR; i++) {
      double load = 2 + wh_random_signed(&state);
      rounds[i].seconds = disturbed(load * true_ratio, &state);
      rounds[i].baseline_seconds = disturbed(load, &state);
      pace = wh_ratio_judge(wh_ratio_estimate(rounds, i + 1), THRESHOLD);
    }
    hits += pace == wanted;
  }
  return (double)hits / EXPERIMENTS;
}

static void test_verdicts(void) {
  EXPECT(share_of(WH_PACE_SLOW, 1) == 0 && share_of(WH_PACE_KEPT, 1) > 0.99, "no change");
  EXPECT(share_of(WH_PACE_SLOW, 1.25) < 0.002, "a small loss");
  EXPECT(share_of(WH_PACE_UNCLEAR, THRESHOLD) > 0.7, "the threshold itself");
  EXPECT(share_of(WH_PACE_KEPT, 2.3) == 0 && share_of(WH_PACE_SLOW, 2.3) > 0.99, "a large loss");
  wh_ratio_t brief = {WH_FEWEST_ROUNDS, 9e-6, 3e-6, 3, 2.9, 3.1};
  EXPECT(wh_ratio_judge(brief, THRESHOLD) == WH_PACE_BRIEF, "microseconds");
}

static const char MODULE[] =
    "\"func.func\"() <{function_type = (f32) -> f32, sym_name = \"f\"}> ({\n"
    "^bb0(%0: f32):\n"
    "  %1 = \"math.exp\"(%0) : (f32) -> f32\n"
    "  %2 = \"math.tanh\"(%1) : (f32) -> f32\n"
    "  %3 = \"math.exp\"(%2) : (f32) -> f32\n"
    "  \"func.return\"(%3) : (f32) -> ()\n"
    "}) : () -> ()\n";
static const char BEFORE[] =
    "hal.executable.export public @a ordinal(0) loc(\"m.mlir\":3:8)\n"
    "func.func @a() attributes {t = #iree_codegen.translation_info<Old>} {\n"
    "  x {c = #iree_codegen.lowering_config<tile_sizes = [[4]]>} loc(\"m.mlir\":3:8)\n"
    "hal.executable.export public @b ordinal(0) loc(\"m.mlir\":4:8)\n";
static const char NOW[] =
    "hal.executable.export public @b ordinal(0) loc(callsite(\"m.mlir\":5:8 at \"m.mlir\":1:1))\n"
    "func.func @b() attributes {t = #iree_codegen.translation_info<pipeline = New>} {\n"
    "  x {c = #iree_cpu.lowering_config<distribution = [8]>}\n"
    "hal.executable.export public @a ordinal(0) loc(\"m.mlir\":4:8)\n";

// The two sides name their dispatches the other way round, and place `exp` at different ops.
static void test_losses(wh_arena_t *arena) {
  wh_module_t *module = NULL;
  wh_error_t err = {""};
  wh_module_parse(arena, "m.mlir", wh_text_of(MODULE), (wh_resources_t){0}, &module, &err);
  if (!EXPECT(module, err.message)) return;
  wh_dispatches_t now = wh_dispatches_read(arena, module, wh_text_of(NOW));
  wh_dispatches_t before = wh_dispatches_read(arena, module, wh_text_of(BEFORE));
  if (!EXPECT(now.count == 2 && before.count == 2, "the dispatches")) return;
  now.items[0].lowering.seconds = 7;
  now.items[1].lowering.seconds = 1;
  before.items[0].lowering.seconds = 1;
  before.items[1].lowering.seconds = 2;
  wh_losses_t losses = wh_dispatches_compare(arena, module, now, before, (wh_ratio_t){6, 10, 3});
  if (!EXPECT(losses.count == 2, "the losses")) return;
  wh_loss_t worst = losses.items[0];
  EXPECT_STRING(worst.culprit.kind, "math.exp");
  EXPECT(worst.count == 2 && is_near(worst.share, 0.75), "six of eight lost seconds");
  EXPECT_STRING(worst.now.pipeline, "New");
  EXPECT_STRING(worst.before.pipeline, "Old");
  EXPECT_STRING(worst.now.tiles, "distribution = [8]");
  EXPECT_STRING(worst.before.tiles, "tile_sizes = [[4]]");
  EXPECT(!losses.items[1].culprit.kind, "the time outside any dispatch");
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  test_intervals();
  test_verdicts();
  test_losses(arena);
  wh_arena_destroy(arena);
  return failures != 0;
}
