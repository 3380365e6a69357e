// oracle/speed/speed.c: times a subject and its baseline in turns, until the ratio is clear.
#include "oracle/speed/speed.h"

#include "base/clock.h"
#include "base/event.h"
#include "oracle/resolve.h"
#include "oracle/run/device_runner.h"
#include "oracle/run/run_verdict.h"
#include "oracle/speed/profile.h"
#include "runners/device/turns.h"

typedef struct {
  wh_arena_t *arena;
  const wh_speed_plan_t *plan;
  wh_verdict_t *verdict;
  wh_timed_build_t own;
  wh_timed_build_t baseline;  // Not compiled if its time is a recorded one, or there is none.
  wh_timing_t *timing;
  const char *problem;  // Why whittle cannot tell, or NULL.
} stopwatch_t;

wh_status_t wh_subject_add_timing(wh_arena_t *arena, wh_speed_plan_t plan, wh_subject_t *subject,
                                  wh_error_t *err) {
  if (!wh_subject_is_compile(subject))
    return wh_error_set(err, WH_INVALID, "only what iree-compile makes can be timed");
  if (!subject->run)
    WH_TRY(wh_run_plan_make(arena, subject->source, (wh_run_plan_t){0}, true, &subject->run, err));
  wh_run_plan_t *run = wh_arena_copy(arena, subject->run, 1, sizeof *run);
  run->speed = plan;
  if (plan.threshold <= 0) run->speed.threshold = WH_DEFAULT_SLOW_RATIO;
  subject->run = run;
  return WH_OK;
}

static wh_status_t prepare(stopwatch_t *watch, wh_timed_build_t *build, wh_error_t *err) {
  wh_arena_t *arena = watch->arena;
  const wh_run_record_t *record = watch->verdict->record;
  const wh_toolchain_t *toolchain = build->subject.program->toolchain;
  wh_device_runner_t runner;
  if (wh_device_runner_open(arena, &build->subject, record->weights->parameters.sources, &runner) ||
      !wh_benchmark_program(arena, toolchain)) {
    watch->problem = wh_string_format(arena, "IREE %s has no " WH_BENCHMARK_NAME, toolchain->name);
    return WH_OK;
  }
  return wh_benchmark_prepare(arena, &runner.runtime, build->compiled, watch->verdict->module,
                              record->calls, &build->benchmark, err);
}

static wh_status_t prepare_baseline(stopwatch_t *watch, wh_error_t *err) {
  wh_arena_t *arena = watch->arena;
  const wh_speed_plan_t *plan = watch->plan;
  watch->timing->baseline = plan->recorded_seconds > 0 ? plan->recorded_name : NULL;
  if (!plan->baseline && !plan->flags.count) return WH_OK;
  wh_subject_t *subject = &watch->baseline.subject;
  *subject = watch->own.subject;
  if (plan->flags.count) subject->flags = plan->flags;
  wh_subject_put_on(arena, plan->baseline ? plan->baseline : subject->program, subject);
  const char *name = watch->timing->baseline =
      plan->baseline ? wh_string_format(arena, "IREE %s", wh_program_origin(plan->baseline))
                     : "the other flags";
  wh_event_step("compiling with %s", name);
  WH_TRY(wh_subject_compile(arena, subject, &watch->baseline.compiled, err));
  if (watch->baseline.compiled) return prepare(watch, &watch->baseline, err);
  watch->problem = wh_string_format(arena, "it does not compile with %s", name);
  return WH_OK;
}

static wh_status_t take_round(stopwatch_t *watch, bool starts_with_own, wh_round_t *out_round,
                              wh_error_t *err) {
  *out_round = (wh_round_t){0, watch->plan->recorded_seconds};
  for (size_t turn = 0; turn < 2 && !watch->problem; turn++) {
    bool is_own = starts_with_own == !turn;
    if (!is_own && !watch->baseline.compiled) continue;
    WH_TRY(wh_benchmark_time(
        watch->arena, is_own ? &watch->own.benchmark : &watch->baseline.benchmark,
        is_own ? &out_round->seconds : &out_round->baseline_seconds, &watch->problem, err));
    if (watch->problem && !is_own)
      watch->problem =
          wh_string_format(watch->arena, "with %s, %s", watch->timing->baseline, watch->problem);
  }
  if (!watch->timing->baseline) out_round->baseline_seconds = out_round->seconds;
  return WH_OK;
}

// The sides take turns at going first, so that a machine that warms up favours neither.
static wh_status_t take_rounds(stopwatch_t *watch, wh_pace_t *out_pace, wh_error_t *err) {
  wh_round_t rounds[WH_MOST_ROUNDS];
  double deadline = wh_clock_now() + watch->own.subject.limits.seconds;
  for (size_t count = 1; count <= WH_MOST_ROUNDS && *out_pace == WH_PACE_UNCLEAR; count++) {
    if (count > WH_FEWEST_ROUNDS && wh_clock_now() > deadline) break;
    wh_event_step("timing it, round %zu", count);
    WH_TRY(take_round(watch, count % 2, &rounds[count - 1], err));
    if (watch->problem) break;
    watch->timing->ratio = wh_ratio_estimate(rounds, count);
    *out_pace = wh_ratio_judge(watch->timing->ratio, watch->plan->threshold);
  }
  return WH_OK;
}

static wh_status_t measure(stopwatch_t *watch, wh_pace_t *out_pace, wh_error_t *err) {
  if (wh_verdict_is_emulated(watch->verdict)) {
    watch->problem = "the emulated GPU's time says nothing of a real one's";
    return WH_OK;
  }
  WH_TRY(prepare(watch, &watch->own, err));
  if (!watch->problem) WH_TRY(prepare_baseline(watch, err));
  if (watch->problem) return WH_OK;
  watch->timing->is_cpu_time = wh_benchmark_takes_cpu_time(&watch->own.benchmark);
  wh_arena_t *turn = wh_arena_create();
  wh_event_step("waiting for the machine to be quiet");
  wh_status_t status = wh_turn_take_machine(turn, err);
  if (status == WH_OK) status = take_rounds(watch, out_pace, err);
  wh_arena_destroy(turn);
  return status;
}

// A build that skips some of the work is no measure of one that does it.
static wh_status_t check_baseline(stopwatch_t *watch, wh_error_t *err) {
  const wh_run_record_t *record = watch->verdict->record;
  wh_verdict_t verdict = {.module = watch->verdict->module, .output = watch->baseline.compiled};
  wh_quick_run_t quick = {record->calls, .weights = record->weights};
  WH_TRY(wh_verdict_run_quickly(watch->arena, &watch->baseline.subject, &quick, &verdict, err));
  if (wh_class_is_failure(wh_verdict_class(&verdict)))
    watch->problem = wh_string_format(watch->arena, "it is faster with %s only by being wrong: %s",
                                      watch->timing->baseline, verdict.findings.items[0].message);
  return WH_OK;
}

static wh_status_t find_losses(const stopwatch_t *watch, wh_error_t *err) {
  wh_module_t *module = watch->verdict->module;
  wh_ratio_t ratio = watch->timing->ratio;
  wh_dispatches_t now, before;
  wh_event_step("finding the dispatches that lose the time");
  WH_TRY(wh_profile_take(watch->arena, &watch->own, module, ratio.seconds, &now, err));
  if (!now.count) return WH_OK;
  WH_TRY(wh_profile_take(watch->arena, &watch->baseline, module, ratio.baseline_seconds, &before,
                         err));
  if (before.count)
    watch->timing->losses = wh_dispatches_compare(watch->arena, module, now, before, ratio);
  return WH_OK;
}

// The largest loss of the kind of op that has lost most. Which one op leads may be chance.
static const wh_loss_t *worst_loss(wh_losses_t losses) {
  const wh_loss_t *worst = NULL;
  double most = 0;
  for (const wh_loss_t *loss = losses.items; loss < WH_END(losses); loss++) {
    double share = 0;
    for (const wh_loss_t *other = losses.items; other < WH_END(losses); other++)
      share += wh_string_equal(other->culprit.kind, loss->culprit.kind) ? other->share : 0;
    if (share > most) worst = loss;
    most = WH_MAX(most, share);
  }
  return worst;
}

// It has no kind unless the module has just one.
static wh_culprit_t only_op(const wh_module_t *module) {
  const wh_op_t *only = NULL;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (!wh_op_is_compute(op) || wh_op_enclosing(op, WH_PAYLOAD)) continue;
    if (only) return (wh_culprit_t){0};
    only = op;
  }
  return only ? (wh_culprit_t){wh_op_kind(only), only->index, only->line, true} : (wh_culprit_t){0};
}

static wh_finding_t finding_of_slowdown(const stopwatch_t *watch, const char *message) {
  const wh_loss_t *worst = worst_loss(watch->timing->losses);
  wh_culprit_t culprit = worst ? worst->culprit : only_op(watch->verdict->module);
  wh_finding_t finding = wh_finding_make(
      watch->arena, WH_CLASS_SLOW,
      culprit.kind ? wh_string_format(watch->arena, "lost time in %s", culprit.kind) : NULL,
      message);
  finding.culprit = culprit;
  finding.dispatch = worst ? worst->now.dispatch : NULL;
  // The class alone is what a case records where no op could be blamed.
  if (culprit.kind) finding.former_signature = wh_class_name(WH_CLASS_SLOW);
  return finding;
}

static void conclude(const stopwatch_t *watch, wh_pace_t pace) {
  wh_arena_t *arena = watch->arena;
  wh_verdict_t *verdict = watch->verdict;
  verdict->timing = watch->problem ? NULL : watch->timing;
  const char *takes =
      wh_string_format(arena, "it takes %s", wh_timing_describe(arena, watch->timing));
  wh_finding_t finding = verdict->findings.items[0];
  if (watch->problem) {
    finding =
        wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, "it cannot be timed",
                        wh_string_format(arena, "its results are right, but %s", watch->problem));
  } else if (pace == WH_PACE_UNCLEAR) {
    finding = wh_finding_make(
        arena, WH_CLASS_INCONCLUSIVE, "the timing is too noisy",
        wh_string_format(arena,
                         "%s; %zu rounds do not tell whether that is slow, so try a quieter "
                         "machine or another --slow-ratio",
                         takes, watch->timing->ratio.rounds));
  } else if (pace == WH_PACE_SLOW) {
    finding = finding_of_slowdown(watch, takes);
  } else {
    finding.message =
        wh_string_format(arena, "%s, and %s%s", finding.message, takes,
                         pace == WH_PACE_BRIEF ? ", which is too little lost to count" : "");
  }
  wh_verdict_conclude(arena, verdict, finding);
}

wh_status_t wh_verdict_time(wh_arena_t *arena, const wh_subject_t *subject, wh_verdict_t *verdict,
                            wh_error_t *err) {
  const wh_speed_plan_t *plan = &subject->run->speed;
  stopwatch_t watch = {
      arena, plan, verdict, {*subject, verdict->output}, .timing = WH_NEW(arena, wh_timing_t, 1)};
  watch.timing->threshold = plan->threshold;
  verdict->has_reached_timing = true;
  wh_pace_t pace = WH_PACE_UNCLEAR;
  WH_TRY(measure(&watch, &pace, err));
  if (pace == WH_PACE_SLOW && watch.baseline.compiled && !verdict->is_unblamed) {
    WH_TRY(check_baseline(&watch, err));
    if (!watch.problem && !plan->skips_blame) WH_TRY(find_losses(&watch, err));
  }
  conclude(&watch, pace);
  return WH_OK;
}
