// reducer/search/guard.c: guards a reduction by trying its result, and then its input, on newer
// releases.
#include "reducer/search/guard.h"

#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"

enum { LARGEST_CHEAP_INPUT = 1 << 16 };
// Some releases crash now and then on a module that they usually compile.
enum { TRIES_BEFORE_AN_OBJECTION = 3 };
static const double MOST_CHEAP_SECONDS = 5;

wh_guard_t wh_guard_start(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                          const wh_baseline_t *baseline, const wh_candidate_t *original) {
  wh_guard_t guard = {arena, trials, tester, baseline, original};
  const wh_toolchain_t *own = tester->task->subject.program->toolchain;
  // A slowdown has its baseline for that.
  if (own && !tester->task->is_good_named && baseline->finding->class != WH_CLASS_SLOW)
    guard.releases = wh_store_list_after(arena, own->release, own->date);
  return guard;
}

wh_status_t wh_guard_ask(const wh_guard_t *guard, const wh_program_t *program,
                         const wh_candidate_t *candidate, bool *out_passes, wh_error_t *err) {
  wh_tester_t tester = wh_tester_exact(guard->tester, TRIES_BEFORE_AN_OBJECTION);
  tester.program = program;
  tester.goal = (wh_goal_t){0};
  tester.wants_pass = true;
  tester.wants_dump = false;
  tester.good.count = 0;
  wh_test_t test = wh_tester_test(&tester, program->stamp);
  return wh_trials_run_one(guard->trials, &test, candidate, out_passes, err);
}

static wh_status_t try_input(wh_arena_t *arena, const wh_guard_t *guard,
                             const wh_program_t *program, wh_verdict_t *out_verdict,
                             wh_error_t *err) {
  wh_subject_t subject = guard->tester->task->subject;
  subject.dropped_flag = NULL;
  subject.limits.seconds =
      fmin(subject.limits.seconds, fmax(guard->trials->deadline - wh_clock_now(), 1));
  wh_subject_put_on(arena, program, &subject);
  if (guard->tester->witnesses) return wh_probe(arena, &subject, NULL, out_verdict, err);
  // A whole probe would compile again to find the culprit.
  subject.run = NULL;
  return wh_probe(arena, &subject, &(wh_shortcut_t){.mode = {.is_plain = true}}, out_verdict, err);
}

static bool is_costly(const wh_guard_t *guard) {
  return guard->tester->task->subject.text.size > LARGEST_CHEAP_INPUT ||
         guard->baseline->verdict.seconds > MOST_CHEAP_SECONDS ||
         guard->baseline->finding->class == WH_CLASS_TIMEOUT;
}

typedef enum {
  PASSES_RESULT,
  OBJECTS,     // It passes the input, and not the result.
  CANNOT_SAY,  // Something else keeps it from passing the input.
  HAS_THE_BUG,
} opinion_t;

static wh_status_t consult(wh_arena_t *arena, const wh_guard_t *guard, const char *release,
                           const wh_candidate_t *result, opinion_t *out_opinion, wh_error_t *err) {
  const wh_program_t *program = NULL;
  WH_TRY(wh_subject_find_program(arena, &guard->tester->task->subject, release, &program, err));
  wh_event_step("trying the result on IREE %s", release);
  bool passes = false;
  WH_TRY(wh_guard_ask(guard, program, result, &passes, err));
  if (passes) {
    *out_opinion = PASSES_RESULT;
    return WH_OK;
  }
  wh_event_step("trying the input on IREE %s", release);
  wh_verdict_t verdict;
  WH_TRY(try_input(arena, guard, program, &verdict, err));
  const wh_finding_t *finding = verdict.findings.items;
  // Taking this for a release that has the bug would let a wrong result through.
  if (wh_finding_blames_machine(finding))
    return wh_error_set(err, WH_SYSTEM, "trying it on IREE %s: %s", release, finding->message);
  wh_goal_t bug = {WH_GOAL_ALIKE, .failure = guard->baseline->finding};
  wh_outcome_t outcome = wh_goal_judge(&bug, &verdict, NULL);
  if (outcome == WH_SAME) *out_opinion = HAS_THE_BUG;
  if (outcome != WH_PASSES) return WH_OK;
  WH_TRY(wh_guard_ask(guard, program, guard->original, &passes, err));
  if (passes) {
    *out_opinion = OBJECTS;
  } else {
    wh_event_note("IREE %s passes the input, but not as IREE %s prints it, so it is no guard",
                  release, wh_program_origin(guard->tester->task->subject.program));
  }
  return WH_OK;
}

wh_status_t wh_guard_find_objector(wh_guard_t *guard, const wh_candidate_t *result,
                                   const wh_program_t **out_program, wh_error_t *err) {
  *out_program = NULL;
  wh_programs_t good = guard->tester->good;
  guard->name = good.count ? wh_program_origin(good.items[0]) : NULL;
  for (size_t i = 0; i < guard->releases.count;) {
    const char *release = guard->releases.items[i];
    wh_arena_t *arena = wh_arena_create();
    opinion_t opinion = CANNOT_SAY;
    wh_status_t status = consult(arena, guard, release, result, &opinion, err);
    wh_arena_destroy(arena);
    // A release that does not start, or cannot take the user's inputs, says nothing.
    if (status != WH_UNAVAILABLE && status != WH_INVALID) WH_TRY(status);
    if (opinion == PASSES_RESULT) {
      if (!guard->name) guard->name = release;
      i++;
    } else if (opinion == HAS_THE_BUG && is_costly(guard)) {
      guard->releases.count = i;  // It would take minutes to see that those before it have it too.
    } else {
      guard->releases = wh_strings_without(guard->arena, guard->releases, i);
      if (opinion == OBJECTS)
        return wh_subject_find_program(guard->arena, &guard->tester->task->subject, release,
                                       out_program, err);
    }
  }
  return WH_OK;
}
