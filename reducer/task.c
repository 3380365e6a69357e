// reducer/task.c: the defaults of a reduction, and its key.
#include "reducer/task.h"

#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "oracle/resolve.h"

wh_task_t wh_task_make(const wh_subject_t *subject, const char *output, size_t jobs,
                       double seconds) {
  double now = wh_clock_now();
  return (wh_task_t){.subject = *subject,
                     .printer = wh_subject_printer(subject),
                     .syntax = WH_CUSTOM,
                     .output = output,
                     .jobs = jobs,
                     .repeats = 1,
                     .started = now,
                     .deadline = seconds > 0 ? now + seconds : INFINITY};
}

wh_status_t wh_task_name_good(wh_arena_t *arena, const char *choice, wh_task_t *task,
                              wh_error_t *err) {
  wh_subject_t on_good = task->subject;
  wh_strings_t renamings;
  WH_TRY(wh_subject_open(arena, choice, &on_good, &renamings, err));
  for (size_t i = 0; i < renamings.count; i++) wh_event_note("%s", renamings.items[i]);
  WH_PUSH(arena, task->good, on_good.program);
  task->is_good_named = true;
  return WH_OK;
}

wh_key_t wh_task_key(const wh_task_t *task) {
  wh_key_t key = wh_subject_key(&task->subject);
  wh_key_add_goal(&key, &task->goal);
  wh_key_add_strings(&key, task->kept);
  wh_key_add_strings(&key, task->lacking);
  for (size_t i = 0; i < task->good.count; i++) wh_key_add_string(&key, task->good.items[i]->stamp);
  return key;
}
