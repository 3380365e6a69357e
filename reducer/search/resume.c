// reducer/search/resume.c: resumes a reduction. A journal is named by all that its answers depend
// on.
#include "reducer/search/resume.h"

#include <stdio.h>

#include "base/event.h"
#include "oracle/lasting.h"

// A journal that nobody has added to for so long will not be resumed.
static const double MOST_IDLE_SECONDS = 30 * 24 * 60 * 60;

static wh_key_t key_of_answers(const wh_task_t *task) {
  wh_key_t key = wh_task_key(task);
  wh_key_add_string(&key, task->printer.program ? task->printer.program->stamp : NULL);
  return key;
}

static void remove_abandoned(wh_arena_t *arena, const char *folder) {
  wh_strings_t paths = wh_folder_glob(arena, folder, "*");
  for (size_t i = 0; i < paths.count; i++) {
    if (wh_file_age(paths.items[i]) > MOST_IDLE_SECONDS) remove(paths.items[i]);
  }
}

wh_journal_t *wh_resume(wh_arena_t *arena, const wh_task_t *task) {
  const char *folder = NULL;
  wh_error_t problem;
  if (wh_folder_cache(arena, "journals", &folder, &problem) != WH_OK) {
    wh_event_note("going on without a journal: %s", problem.message);
    return wh_journal_open(arena, NULL);
  }
  remove_abandoned(arena, folder);
  const char *path = wh_path_join(arena, folder, wh_key_name(arena, key_of_answers(task)));
  if (task->is_fresh) remove(path);
  wh_journal_t *journal = wh_journal_open(arena, path);
  if (wh_journal_count(journal))
    wh_event_note("resuming an earlier run, with its %zu answers", wh_journal_count(journal));
  return journal;
}

wh_journal_trust_t wh_resume_trust(const wh_task_t *task, const wh_journal_t *journal) {
  return wh_journal_count(journal) && !wh_program_lasts(task->subject.program) ? WH_JOURNAL_DOUBTED
                                                                               : WH_JOURNAL_SOUND;
}

wh_status_t wh_resume_vet(wh_trials_t *trials, const wh_tester_t *tester,
                          wh_steadiness_t steadiness, bool has_run, wh_journal_trust_t *trust,
                          wh_error_t *err) {
  if (*trust != WH_JOURNAL_DOUBTED || (steadiness == WH_REFUTED && !has_run)) return WH_OK;
  bool is_met = steadiness != WH_REFUTED;
  if (is_met && (!has_run || steadiness == WH_FLAKY)) {
    wh_tester_t exact = wh_tester_exact(tester, tester->mode.chances);
    wh_test_t test = wh_tester_test(&exact, "still");
    wh_test_ask_anew(&test);
    WH_TRY(wh_trials_run_one(trials, &test, *tester->best, &is_met, err));
  } else {
    *trust = WH_JOURNAL_SOUND;
  }
  if (is_met) return WH_OK;
  *trust = WH_JOURNAL_STALE;
  return wh_error_set(err, WH_LIMIT, "the journal's answers no longer hold");
}
