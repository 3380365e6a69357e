// tests/unit/coroutine_test.c: coroutines overlap their jobs, and return when they are cancelled.
#include <math.h>
#include <sys/stat.h>

#include "base/file.h"
#include "base/janitor.h"
#include "base/job.h"
#include "base/map.h"
#include "tests/unit/expect.h"

typedef struct {
  const char *script;
  wh_limits_t limits;
  wh_status_t status;
  const char *printed;
  size_t cut_short;
} task_t;

static wh_status_t run_script(void *context, wh_error_t *err) {
  task_t *task = context;
  wh_arena_t *arena = wh_arena_create();
  wh_job_result_t result;
  wh_text_t printed = wh_text_of("");
  task->status = wh_job_capture(arena, (wh_command_t){WH_STRINGS("sh", "-c", task->script)},
                                task->limits, &result, &printed, err);
  task->printed = wh_intern(printed);
  task->cut_short = wh_jobs_cut_short();
  wh_arena_destroy(arena);
  return task->status;
}

static void run_both(wh_arena_t *arena, task_t *tasks, size_t returns) {
  wh_coroutine_t *coroutines[2];
  wh_error_t err;
  for (size_t i = 0; i < 2; i++)
    EXPECT(wh_jobs_start_coroutine(arena, run_script, &tasks[i], &coroutines[i], &err) == WH_OK,
           __func__);
  for (size_t i = 0; i < returns; i++) {
    size_t index = 0;
    EXPECT(wh_jobs_run_coroutines(coroutines, 2, INFINITY, &index, &err) == WH_OK, __func__);
    coroutines[index] = NULL;
  }
}

// Neither end of a named pipe opens until the other does.
static void test_overlap(wh_arena_t *arena) {
  const char *folder = NULL;
  wh_error_t err;
  EXPECT(wh_scratch_folder(arena, &folder, &err) == WH_OK, __func__);
  const char *pipe = wh_path_join(arena, folder, "pipe");
  EXPECT(mkfifo(pipe, 0600) == 0, __func__);
  task_t tasks[] = {{wh_string_format(arena, "cat '%s'", pipe), {30}},
                    {wh_string_format(arena, "printf hello > '%s'", pipe), {30}}};
  run_both(arena, tasks, 2);
  EXPECT(wh_string_equal(tasks[0].printed, "hello"), __func__);
}

static void test_cancelling(void) {
  wh_arena_t *arena = wh_arena_create();
  task_t tasks[] = {{"sleep 1000"}, {"true"}};
  run_both(arena, tasks, 1);
  wh_arena_destroy(arena);
  EXPECT(tasks[0].status == WH_INTERRUPTED && tasks[1].status == WH_OK, __func__);
}

static void test_each_counts_its_own_limits(wh_arena_t *arena) {
  task_t tasks[] = {{"sleep 1000", {0.05}}, {"sleep 0.3"}};
  run_both(arena, tasks, 2);
  EXPECT(tasks[0].cut_short == 1 && tasks[1].cut_short == 0, __func__);
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  test_overlap(arena);
  test_cancelling();
  test_each_counts_its_own_limits(arena);
  wh_arena_destroy(arena);
  wh_janitor_finish();
  return failures > 0;
}
