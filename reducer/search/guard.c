// reducer/search/guard.c: tries a result, and then the input, on newer releases.
#include "reducer/search/guard.h"

#include "base/console.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/store.h"

enum { LARGEST_CHEAP_INPUT = 1 << 16 };
// Some releases crash now and then on a module that they usually compile.
enum { TRIES_BEFORE_AN_OBJECTION = 3 };
static const double MOST_CHEAP_SECONDS = 5;

wh_status_t wh_guard_name(wh_arena_t *arena, const char *choice, wh_task_t *task, wh_error_t *err) {
  const wh_program_t *good = NULL;
  if (task->subject.program->toolchain) {
    const wh_toolchain_t *toolchain = NULL;
    WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
    wh_strings_t notes = {0};
    wh_flags_translate(arena, toolchain, task->subject.flags, &notes);
    for (size_t i = 0; i < notes.count; i++) wh_console_note("%s", notes.items[i]);
    WH_TRY(wh_program_of_kind(arena, toolchain, task->subject.program->kind, &good, err));
  } else {
    WH_TRY(wh_program_find(arena, WH_OPT_TOOL, choice, &good, err));
  }
  WH_PUSH(arena, task->goal.good, good);
  return WH_OK;
}

static const char *name_of(const wh_program_t *program) {
  return program->toolchain ? program->toolchain->name : program->words.items[0];
}

wh_guard_t wh_guard_start(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                          const wh_baseline_t *baseline, const wh_candidate_t *original) {
  wh_guard_t guard = {arena, trials, tester, baseline, original};
  const wh_toolchain_t *own = tester->task->subject.program->toolchain;
  if (own && !tester->goal.good.count)
    guard.releases = wh_store_list_after(arena, own->release, own->date);
  return guard;
}

static wh_strings_t flags_for(wh_arena_t *arena, const wh_program_t *program, wh_strings_t flags) {
  return wh_flags_translate(arena, program->toolchain, flags, &(wh_strings_t){0});
}

wh_status_t wh_guard_ask(const wh_guard_t *guard, const wh_program_t *program,
                         const wh_candidate_t *candidate, bool *out_passes, wh_error_t *err) {
  wh_task_t task = *guard->tester->task;
  task.subject.program = program;
  wh_tester_t tester = {&task,
                        {WH_GOAL_PASS},
                        {true, task.subject.limits.seconds, TRIES_BEFORE_AN_OBJECTION},
                        .best = guard->tester->best,
                        .journal = guard->tester->journal,
                        .embedded_runs = guard->tester->embedded_runs,
                        .runs = guard->tester->runs};
  wh_test_t test = wh_tester_test(&tester, program->stamp);
  wh_candidate_t *translated = wh_candidate_lend(candidate);
  translated->flags = flags_for(translated->arena, program, candidate->flags);
  wh_status_t status = wh_trials_run_one(guard->trials, &test, translated, out_passes, err);
  wh_candidate_destroy(translated);
  return status;
}

static wh_status_t try_input(wh_arena_t *arena, const wh_guard_t *guard,
                             const wh_program_t *program, wh_finding_t *out_finding,
                             wh_error_t *err) {
  wh_subject_t subject = guard->tester->task->subject;
  subject.program = program;
  subject.flags = flags_for(arena, program, subject.flags);
  if (guard->tester->runs) {
    wh_verdict_t verdict;
    WH_TRY(wh_verdict_reach(arena, &subject, &verdict, err));
    *out_finding = verdict.findings.items[0];
    return WH_OK;
  }
  // A whole verdict would compile again to find the culprit.
  wh_request_t request = {subject.path, subject.flags, .limits = subject.limits};
  wh_run_t run;
  WH_TRY(wh_program_run(arena, program, &request, &run, err));
  WH_TRY(wh_file_check_holds(subject.path, subject.text, err));
  wh_evidence_t evidence = {program, subject.rules, subject.limits, wh_job_result(run.job)};
  WH_TRY(wh_file_read(arena, run.log, &evidence.log, err));
  *out_finding = wh_classify(arena, &evidence).items[0];
  return WH_OK;
}

static bool is_alike(wh_arena_t *arena, const wh_finding_t *a, const wh_finding_t *b) {
  bool has_message = a->class != WH_CLASS_TIMEOUT && a->class != WH_CLASS_MISMATCH;
  return a->class == b->class &&
         (!has_message ||
          wh_string_equal(wh_message_mask(arena, a->message), wh_message_mask(arena, b->message)));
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

static wh_status_t open_release(wh_arena_t *arena, const wh_guard_t *guard, const char *release,
                                const wh_program_t **out_program, wh_error_t *err) {
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, release, &toolchain, err));
  return wh_program_of_kind(arena, toolchain, guard->tester->task->subject.program->kind,
                            out_program, err);
}

static wh_status_t consult(wh_arena_t *arena, const wh_guard_t *guard, const char *release,
                           const wh_candidate_t *result, opinion_t *out_opinion, wh_error_t *err) {
  const wh_program_t *program = NULL;
  WH_TRY(open_release(arena, guard, release, &program, err));
  wh_console_progress("trying the result on IREE %s", release);
  bool passes = false;
  WH_TRY(wh_guard_ask(guard, program, result, &passes, err));
  if (passes) {
    *out_opinion = PASSES_RESULT;
    return WH_OK;
  }
  wh_console_progress("trying the input on IREE %s", release);
  wh_finding_t finding;
  WH_TRY(try_input(arena, guard, program, &finding, err));
  // Taking this for a release that has the bug would let a wrong result through.
  if (wh_finding_blames_machine(&finding))
    return wh_error_set(err, WH_SYSTEM, "trying it on IREE %s: %s", release, finding.message);
  if (finding.class != WH_CLASS_PASS) {
    if (is_alike(arena, &finding, guard->baseline->finding)) *out_opinion = HAS_THE_BUG;
    return WH_OK;
  }
  WH_TRY(wh_guard_ask(guard, program, guard->original, &passes, err));
  if (passes) {
    *out_opinion = OBJECTS;
  } else {
    wh_console_note("IREE %s passes the input, but not as IREE %s prints it, so it is no guard",
                    release, name_of(guard->tester->task->subject.program));
  }
  return WH_OK;
}

wh_status_t wh_guard_find_objector(wh_guard_t *guard, const wh_candidate_t *result,
                                   const wh_program_t **out_program, wh_error_t *err) {
  *out_program = NULL;
  wh_programs_t good = guard->tester->goal.good;
  guard->name = good.count ? name_of(good.items[0]) : NULL;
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
      if (opinion == OBJECTS) return open_release(guard->arena, guard, release, out_program, err);
    }
  }
  return WH_OK;
}
