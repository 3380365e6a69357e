// study/blocker.c: reduces a survey's cut the rest of the way, and seeks a workaround on the cut.
#include "study/blocker.h"

#include <math.h>

#include "base/clock.h"
#include "study/known.h"
#include "study/study.h"

wh_status_t wh_blocker_study(wh_arena_t *arena, const wh_blocker_options_t *options,
                             const wh_survey_finding_t *blocker, const char *output,
                             wh_blocker_study_t *out_study, wh_error_t *err) {
  *out_study = (wh_blocker_study_t){0};
  const wh_subject_t *whole = options->subject;
  const char *release = whole->program->toolchain ? whole->program->toolchain->name : NULL;
  for (size_t i = 0; release && !out_study->known_bug && i < options->known_bugs.count; i++) {
    if (wh_bug_explains(options->known_bugs.items[i], &blocker->finding, release))
      out_study->known_bug = options->known_bugs.items[i];
  }
  if (!blocker->cut) return WH_OK;

  wh_subject_t cut;
  WH_TRY(wh_reproducer_open(arena, blocker->cut, whole, WH_RUN_ALWAYS, &cut, err));
  wh_task_t task = wh_task_make(&cut, output, options->jobs, 0);
  if (!wh_class_needs_run(blocker->finding.class)) task.subject.run = NULL;
  task.goal = wh_goal_of(&blocker->finding);
  task.deadline = options->deadline;
  task.skips_others = true;
  wh_reduction_t reduction;
  WH_TRY(wh_reduce(arena, &task, &reduction, err));
  if (reduction.ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (!wh_reduction_has_result(&reduction)) return WH_OK;
  out_study->output = output;
  out_study->is_cut_short = reduction.ending == WH_ENDED_OUT_OF_TIME;
  // The cut has the model's own sizes and flags, so what works for it is likelier to work there.
  return wh_workaround_find(arena, &cut, &reduction.baseline.verdict, reduction.baseline.finding,
                            options->deadline, &out_study->workaround, err);
}
