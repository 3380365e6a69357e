// reducer/search/trials.c: runs trials side by side, and journals their answers.
#include "reducer/search/trials.h"

#include "base/clock.h"
#include "base/janitor.h"

typedef struct {
  wh_arena_t *arena;  // The coroutine's. NULL while the slot is free.
  const wh_test_t *test;
  wh_trial_t trial;
  size_t index;
  wh_key_t key;
} slot_t;

typedef struct {
  wh_trials_t *trials;
  const wh_test_t *test;
  const wh_candidates_t *candidates;
  bool *answers;
  slot_t *slots;
  wh_coroutine_t **coroutines;  // By slot.
  size_t next;
  size_t end;  // Nothing from here on needs an answer.
} runner_t;

static void vacate(runner_t *runner, size_t place) {
  wh_arena_destroy(runner->slots[place].arena);
  wh_arena_destroy(runner->slots[place].trial.arena);
  wh_candidate_destroy(runner->slots[place].trial.candidate);
  runner->slots[place] = (slot_t){0};
  runner->coroutines[place] = NULL;
}

static void record(runner_t *runner, size_t index, bool answer) {
  runner->answers[index] = answer;
  if (!answer || !runner->candidates->stops_at_yes) return;
  for (size_t later = index + 1; later < runner->candidates->count; later++)
    runner->answers[later] = false;
  runner->end = index;
  for (size_t place = 0; place < runner->trials->jobs; place++) {
    if (runner->slots[place].index > index) vacate(runner, place);
  }
}

static wh_status_t run_trial(void *context, wh_error_t *err) {
  slot_t *slot = context;
  WH_TRY(slot->test->run(slot->test->context, &slot->trial, err));
  slot->trial.is_disturbed |= wh_jobs_cut_short() > 0;
  return WH_OK;
}

static wh_status_t take_ended(runner_t *runner, size_t place, wh_error_t *err) {
  WH_TRY(wh_coroutine_status(runner->coroutines[place], err));
  const slot_t *slot = &runner->slots[place];
  const wh_trial_t *trial = &slot->trial;
  runner->trials->count++;
  // A limit that leads to a yes is the failure that is wanted.
  bool lasts = !trial->is_spoiled && (trial->answer || !trial->is_disturbed);
  (lasts ? wh_journal_put : wh_journal_hold)(runner->trials->journal, slot->key,
                                             json_boolean(trial->answer));
  record(runner, slot->index, trial->answer);
  vacate(runner, place);
  return WH_OK;
}

static wh_key_t key_of_answer(wh_key_t question, const wh_candidate_t *candidate) {
  wh_key_add(&question, (wh_text_t){(const char *)&candidate->key, sizeof candidate->key});
  return question;
}

static wh_status_t start_next(runner_t *runner, size_t place, wh_error_t *err) {
  size_t index = runner->next++;
  wh_candidate_t *candidate = runner->candidates->make(runner->candidates->context, index);
  if (!candidate) return WH_OK;
  const wh_journal_t *journal = runner->trials->journal;
  wh_key_t key = key_of_answer(runner->test->key, candidate);
  const json_t *known = wh_journal_get(journal, key);
  if (known ||
      json_is_false(wh_journal_get(journal, key_of_answer(runner->test->laxer_key, candidate)))) {
    wh_candidate_destroy(candidate);
    record(runner, index, json_is_true(known));
    return WH_OK;
  }
  slot_t *slot = &runner->slots[place];
  *slot = (slot_t){wh_arena_create(), runner->test, {wh_arena_create(), candidate}, index, key};
  WH_TRY(wh_jobs_start_coroutine(slot->arena, run_trial, slot, &runner->coroutines[place], err));
  return wh_coroutine_has_returned(runner->coroutines[place]) ? take_ended(runner, place, err)
                                                              : WH_OK;
}

static wh_status_t run_all(runner_t *runner, wh_error_t *err) {
  size_t places = runner->trials->jobs;
  for (;;) {
    size_t free_place = places;
    size_t busy = 0;
    for (size_t place = 0; place < places; place++) {
      busy += runner->coroutines[place] != NULL;
      if (!runner->coroutines[place]) free_place = place;
    }
    if (busy == 0 && runner->next >= runner->end) return WH_OK;
    if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
    if (wh_clock_now() >= runner->trials->deadline) {
      return wh_error_set(err, WH_LIMIT, "the time limit was reached");
    }
    if (free_place < places && runner->next < runner->end) {
      WH_TRY(start_next(runner, free_place, err));
      continue;
    }
    size_t ended = 0;
    WH_TRY(
        wh_jobs_run_coroutines(runner->coroutines, places, runner->trials->deadline, &ended, err));
    if (ended < places) WH_TRY(take_ended(runner, ended, err));
  }
}

wh_status_t wh_trials_run(wh_trials_t *trials, const wh_test_t *test,
                          const wh_candidates_t *candidates, bool *out_answers, wh_error_t *err) {
  for (size_t i = 0; i < candidates->count; i++) out_answers[i] = false;
  wh_arena_t *arena = wh_arena_create();
  runner_t runner = {trials,
                     test,
                     candidates,
                     out_answers,
                     WH_NEW(arena, slot_t, trials->jobs),
                     WH_NEW(arena, wh_coroutine_t *, trials->jobs),
                     .end = candidates->count};
  wh_status_t status = run_all(&runner, err);
  for (size_t place = 0; place < trials->jobs; place++) vacate(&runner, place);
  wh_arena_destroy(arena);
  return status;
}

void wh_test_ask_anew(wh_test_t *test) {
  wh_key_add_number(&test->key, wh_clock_now());
  test->laxer_key = test->key;
}

static wh_candidate_t *lend(void *candidate, size_t index) {
  (void)index;
  return wh_candidate_lend(candidate);
}

wh_status_t wh_trials_run_one(wh_trials_t *trials, const wh_test_t *test,
                              const wh_candidate_t *candidate, bool *out_answer, wh_error_t *err) {
  wh_candidates_t candidates = {lend, (void *)candidate, 1};
  return wh_trials_run(trials, test, &candidates, out_answer, err);
}
