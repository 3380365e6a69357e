// suite/run/timing.c: chooses a case's baseline, and moves it on.
#include "suite/run/timing.h"

#include "base/machine.h"
#include "oracle/speed/speed.h"

// A case that has lost more than this keeps its baseline, so that small losses add up.
static const double MOST_DRIFT = 1.05;

static const char *key_of_time(wh_arena_t *arena, const wh_suite_case_t *suite_case) {
  wh_key_t key = suite_case->work;
  wh_key_add_string(&key, wh_machine_processor());
  wh_key_add_number(&key, (double)wh_machine_cores());
  return wh_key_name(arena, key);
}

wh_status_t wh_suite_case_add_timing(wh_arena_t *arena, wh_suite_t *suite,
                                     wh_suite_baseline_t baseline, wh_suite_case_t *suite_case,
                                     wh_error_t *err) {
  wh_subject_t *subject = &suite_case->subject;
  wh_speed_plan_t plan = {suite->slow_ratio};
  wh_kit_t *kit = baseline.is_release ? wh_kit_find(suite, baseline.iree) : NULL;
  if (kit) {
    plan.baseline = kit->compiler;
  } else if (wh_string_equal(baseline.key, key_of_time(arena, suite_case))) {
    plan.recorded_seconds = baseline.seconds;
    plan.recorded_name = wh_string_format(arena, "an earlier run of IREE %s", baseline.iree);
  }
  return wh_subject_add_timing(arena, plan, subject, err);
}

void wh_verdict_row_set_baseline(wh_arena_t *arena, const wh_suite_case_t *suite_case,
                                 wh_suite_baseline_t baseline, wh_verdict_row_t *row) {
  wh_suite_speed_t *speed = &row->verdict.speed;
  const wh_timing_t *timing = speed->timing;
  if (!timing && row->verdict.stage != WH_STAGE_TIME) return;
  const wh_toolchain_t *toolchain = suite_case->kit->compiler->toolchain;
  // A baseline that could not be timed may never be again, as when the case was edited. But a
  // slowdown must not be forgiven for one bad night, so it stays as long as the case does.
  const char *key = key_of_time(arena, suite_case);
  bool stays = timing ? timing->baseline && timing->ratio.ratio > MOST_DRIFT
                      : wh_string_equal(baseline.key, key);
  speed->next = stays ? baseline
                      : (wh_suite_baseline_t){toolchain->name, toolchain->release,
                                              timing ? timing->ratio.seconds : 0, key};
}
