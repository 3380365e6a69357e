// suite/run/fork_pool.c: the pool of forks. A task's number goes down a socket. Zero comes back
// once the answer is in a file, or else the errno that kept it from there.
#include "suite/run/fork_pool.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"

enum { POLL_MILLISECONDS = 50 };
static const double LEAVING_SECONDS = 5;

typedef struct {
  const wh_fork_pool_t *pool;
  wh_arena_t *arena;  // NULL until it is hired.
  wh_job_t *job;
  const char *answer;
  int socket;
  bool is_busy;
  size_t task;
  double deadline;
} child_t;

static int do_task(const child_t *child, size_t task) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err;
  json_t *answer = NULL;
  if (child->pool->work(arena, child->pool->context, task, &answer, &err) != WH_OK)
    answer = wh_json_string(err.message);
  errno = 0;
  int problem = json_dump_file(answer, child->answer, JSON_ENCODE_ANY) == 0 ? 0
                : errno                                                     ? errno
                                                                            : EIO;
  json_decref(answer);
  wh_arena_destroy(arena);
  return problem;
}

static int serve(void *context) {
  for (size_t task = 0; recv(STDIN_FILENO, &task, sizeof task, 0) == sizeof task;) {
    int problem = do_task(context, task);
    // Every wait fails from now on, so it must be replaced.
    if (wh_jobs_caught_signal()) raise(wh_jobs_caught_signal());
    send(STDIN_FILENO, &problem, sizeof problem, MSG_NOSIGNAL);
  }
  return EXIT_SUCCESS;
}

static wh_status_t start_child(child_t *child, wh_error_t *err) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return wh_error_system(err, "cannot start a process");
  child->arena = wh_arena_create();
  child->socket = ends[0];
  const char *folder = NULL;
  wh_status_t status = wh_scratch_folder(child->arena, &folder, err);
  if (status == WH_OK) {
    child->answer = wh_path_join(child->arena, folder, "answer");
    status = wh_job_fork(child->arena, serve, child, ends[1], folder,
                         (wh_limits_t){.bytes = child->pool->bytes}, &child->job, err);
  }
  close(ends[1]);
  return status;
}

// An idle child is given the time to end its workers.
static void end_child(child_t *child) {
  if (!child->arena) return;
  close(child->socket);
  wh_error_t ignored;
  if (child->job && !child->is_busy) wh_job_wait_for(child->job, LEAVING_SECONDS, &ignored);
  wh_arena_destroy(child->arena);
  *child = (child_t){child->pool};
}

static wh_status_t assign(child_t *child, size_t task, wh_error_t *err) {
  if (child->job && wh_job_result(child->job).state != WH_JOB_RUNNING) end_child(child);
  if (!child->arena) WH_TRY(start_child(child, err));
  const wh_fork_pool_t *pool = child->pool;
  child->is_busy = true;
  child->task = task;
  child->deadline =
      pool->seconds_for ? wh_clock_now() + pool->seconds_for(pool->context, task) : INFINITY;
  send(child->socket, &task, sizeof task, MSG_NOSIGNAL);
  return WH_OK;
}

// NULL while it is at work.
static const char *loss_of(wh_arena_t *arena, const child_t *child) {
  wh_job_result_t result = wh_job_result(child->job);
  if (result.state == WH_JOB_OUT_OF_MEMORY) return "whittle passed the memory limit on this case";
  if (result.state == WH_JOB_SIGNALLED)
    return wh_string_format(arena, "whittle's process for this case ended: %s",
                            strsignal(result.code));
  if (result.state != WH_JOB_RUNNING) return "whittle's process for this case ended with no answer";
  return wh_clock_now() > child->deadline ? "whittle ran out of time on this case" : NULL;
}

// The next task goes out first, so that the child works while its answer is stored.
static wh_status_t attend(wh_arena_t *arena, child_t *child, size_t *next, wh_error_t *err) {
  const wh_fork_pool_t *pool = child->pool;
  size_t task = child->task;
  int problem = 0;
  const json_t *answer = NULL;
  const char *loss = NULL;
  if (child->is_busy &&
      recv(child->socket, &problem, sizeof problem, MSG_DONTWAIT) == sizeof problem) {
    answer = wh_json_keep(arena, json_load_file(child->answer, JSON_DECODE_ANY, NULL));
    if (problem) {
      loss = wh_string_format(arena, "cannot write in TMPDIR: %s", strerror(problem));
    } else if (!json_is_object(answer)) {
      loss = answer ? json_string_value(answer) : "whittle lost its answer";
    }
    child->is_busy = false;
  } else if (child->is_busy) {
    loss = loss_of(arena, child);
    if (loss) end_child(child);
  }
  if (!child->is_busy && *next < pool->task_count) WH_TRY(assign(child, (*next)++, err));
  return answer || loss ? pool->take(arena, pool->context, task, loss ? NULL : answer, loss, err)
                        : WH_OK;
}

static wh_status_t attend_all(wh_arena_t *arena, child_t *children, size_t count, size_t *next,
                              bool *out_is_busy, wh_error_t *err) {
  struct pollfd *sockets = WH_NEW(arena, struct pollfd, count);
  *out_is_busy = false;
  for (size_t i = 0; i < count; i++) {
    WH_TRY(attend(arena, &children[i], next, err));
    sockets[i] = (struct pollfd){children[i].is_busy ? children[i].socket : -1, POLLIN};
    *out_is_busy |= children[i].is_busy;
  }
  if (*out_is_busy) poll(sockets, count, POLL_MILLISECONDS);
  wh_event_tick();
  // This does not wait, but holds the children to their limits.
  return wh_job_wait_any(NULL, 0, 0, &(size_t){0}, err);
}

wh_status_t wh_fork_pool_run(const wh_fork_pool_t *pool, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  size_t count = WH_MIN(pool->size, pool->task_count), next = 0;
  child_t *children = WH_NEW(arena, child_t, count);
  for (size_t i = 0; i < count; i++) children[i].pool = pool;
  wh_status_t status = WH_OK;
  for (bool is_busy = true; is_busy && status == WH_OK;) {
    wh_arena_t *round = wh_arena_create();
    status = attend_all(round, children, count, &next, &is_busy, err);
    wh_arena_destroy(round);
  }
  for (size_t i = 0; i < count; i++) end_child(&children[i]);
  wh_arena_destroy(arena);
  return status;
}
