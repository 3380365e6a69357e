// corpus/replay.c: replays a known bug, and compares the verdict with its record.
#include "corpus/replay.h"

#include "oracle/resolve.h"

const char *wh_bug_state_name(wh_bug_state_t state) {
  static const char *const names[WH_BUG_STATE_COUNT] = {[WH_BUG_FAILING] = "failing",
                                                        [WH_BUG_FIXED] = "fixed",
                                                        [WH_BUG_NOT_YET] = "not-yet",
                                                        [WH_BUG_CHANGED] = "changed",
                                                        [WH_BUG_CANNOT_TELL] = "cannot-tell"};
  return names[state];
}

wh_status_t wh_prober_of_case(wh_arena_t *arena, const wh_case_t *file, wh_limits_t limits,
                              const wh_rules_t *rules, wh_prober_t *out_prober, wh_error_t *err) {
  *out_prober = (wh_prober_t){
      .arena = arena, .goal = {WH_GOAL_SIGNATURE, wh_header_value(file->header, "signature")}};
  wh_overrides_t overrides = {.limits = limits, .rules = rules, .is_quiet = true};
  return wh_subject_resolve(arena, file, &overrides, &out_prober->subject, err);
}

static bool precedes_bug(wh_row_t row, const char *release) {
  for (size_t i = 0; i < row.count && row.items[i].outcome != WH_SAME; i++) {
    if (wh_string_equal(row.items[i].release, release)) return true;
  }
  return false;
}

static wh_bug_state_t state_of(const wh_replay_t *replay, wh_outcome_t outcome) {
  if (outcome == WH_SAME) return WH_BUG_FAILING;
  if (outcome == WH_PASSES)
    return precedes_bug(replay->bug->row, replay->toolchain) ? WH_BUG_NOT_YET : WH_BUG_FIXED;
  return wh_class_is_failure(replay->finding.class) ? WH_BUG_CHANGED : WH_BUG_CANNOT_TELL;
}

wh_status_t wh_bug_replay(wh_arena_t *arena, const wh_bug_t *bug, const char *choice,
                          wh_limits_t limits, const wh_rules_t *rules, wh_replay_t *out_replay,
                          wh_error_t *err) {
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
  if (bug->refusal) {
    *out_replay = (wh_replay_t){bug, toolchain->name, WH_BUG_CANNOT_TELL,
                                wh_finding_make(arena, WH_CLASS_REJECTED, NULL, bug->refusal),
                                .recorded = wh_row_outcome(bug->row, toolchain->name)};
    return WH_OK;
  }
  wh_prober_t prober;
  WH_TRY(wh_prober_of_case(arena, &bug->file, limits, rules, &prober, err));
  prober.is_quiet = true;
  wh_point_t point = {wh_string_format(arena, "%s on %s", bug->name, toolchain->name)};
  WH_TRY(wh_prober_compile(&prober, NULL, choice, &point, err));
  *out_replay = (wh_replay_t){bug, toolchain->name, .finding = *wh_prober_finding(&prober, &point),
                              .is_emulated = wh_verdict_is_emulated(&point.verdict),
                              .recorded = wh_row_outcome(bug->row, toolchain->name)};
  out_replay->state = state_of(out_replay, point.outcome);
  bool was_fixed = bug->row.items[bug->row.count - 1].outcome == WH_PASSES;
  out_replay->is_unexpected = out_replay->recorded != WH_UNKNOWN
                                  ? out_replay->recorded != point.outcome
                                  : was_fixed && wh_class_is_failure(out_replay->finding.class);
  return WH_OK;
}
