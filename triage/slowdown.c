// triage/slowdown.c: times what has passed against other releases.
#include "triage/slowdown.h"

#include "oracle/resolve.h"
#include "oracle/run/run_verdict.h"
#include "oracle/speed/speed.h"

// A slowdown may have come long before anyone saw it.
static const size_t steps_back[] = {1, 4};
enum { MOST_TIMINGS = 6 };

static bool can_be_timed(const wh_hunt_t *hunt, const wh_attempt_t *attempt) {
  const wh_verdict_t *verdict = &attempt->compile.verdict;
  return wh_compile_passes(&attempt->compile) && verdict->has_run &&
         !wh_verdict_is_emulated(verdict) && !attempt->invocation->is_second_guess &&
         !attempt->variant->is_guess &&
         wh_strings_contain(hunt->release_order.near, attempt->compile.release);
}

// The others that the report names. If it names no other, two earlier ones and the newest.
static wh_strings_t list_baselines(const wh_hunt_t *hunt, const char *release) {
  wh_arena_t *arena = hunt->bench->arena;
  wh_strings_t named = hunt->release_order.named, baselines = {0};
  for (size_t i = 0; i < named.count; i++) {
    if (!wh_string_equal(named.items[i], release)) WH_PUSH(arena, baselines, named.items[i]);
  }
  wh_points_t all = hunt->bench->releases;
  for (size_t i = 0; i < all.count && !baselines.count; i++) {
    if (!wh_string_equal(all.items[i]->name, release)) continue;
    for (size_t k = 0; k < WH_COUNT_OF(steps_back) && steps_back[k] <= i; k++)
      WH_PUSH(arena, baselines, all.items[i - steps_back[k]]->name);
    if (i + 1 < all.count) WH_PUSH(arena, baselines, all.items[all.count - 1]->name);
  }
  return baselines;
}

// Gives NULL if the baseline cannot be had.
static wh_status_t time_against(wh_hunt_t *hunt, const wh_attempt_t *passed, const char *baseline,
                                wh_attempt_t **out_attempt, wh_error_t *err) {
  wh_arena_t *arena = hunt->bench->arena;
  *out_attempt = NULL;
  wh_run_plan_t *plan = wh_arena_copy(arena, passed->run->plan, 1, sizeof *plan);
  plan->speed.threshold = WH_DEFAULT_SLOW_RATIO;
  wh_compile_t compile = passed->compile;
  wh_subject_t subject;
  WH_TRY(wh_bench_open(arena, hunt->bench, &compile, &subject, err));
  wh_status_t status =
      wh_subject_find_program(arena, &subject, baseline, &plan->speed.baseline, err);
  if (status != WH_OK) return status == WH_UNAVAILABLE ? WH_OK : status;
  wh_reported_run_t *run = wh_arena_copy(arena, passed->run, 1, sizeof *run);
  run->plan = plan;
  *out_attempt =
      wh_attempt_create(arena, passed->variant, passed->invocation, passed->compile.release);
  (*out_attempt)->run = run;
  return wh_attempt_make(hunt->bench, &hunt->report->symptom, *out_attempt, err);
}

wh_status_t wh_slowdown_hunt(wh_hunt_t *hunt, wh_attempts_t *out_timed, wh_error_t *err) {
  const wh_symptom_t *symptom = &hunt->report->symptom;
  *out_timed = (wh_attempts_t){0};
  if (!wh_symptom_is_empty(symptom) || (!symptom->is_timed && hunt->report->versions.count < 2))
    return WH_OK;
  for (size_t i = 0; i < hunt->attempts.count; i++) {
    const wh_attempt_t *passed = hunt->attempts.items[i];
    if (!can_be_timed(hunt, passed)) continue;
    wh_strings_t baselines = list_baselines(hunt, passed->compile.release);
    for (size_t b = 0; b < baselines.count && !hunt->found && out_timed->count < MOST_TIMINGS;
         b++) {
      wh_attempt_t *attempt = NULL;
      WH_TRY(time_against(hunt, passed, baselines.items[b], &attempt, err));
      if (!attempt || !attempt->compile.verdict.timing) continue;
      WH_PUSH(hunt->bench->arena, *out_timed, attempt);
      if (attempt->finding->class != WH_CLASS_SLOW) continue;
      attempt->match = symptom->is_timed ? WH_MATCH_KIND : WH_MATCH_UNQUOTED;
      hunt->attempts.items[i] = hunt->found = attempt;
    }
  }
  return WH_OK;
}
