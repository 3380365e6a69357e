// suite/run/fork_pool.c: a task's number goes down a socket. Zero comes back once the answer is in
// a file, or else the errno that kept it from there.
#include "suite/run/fork_pool.h"

#include <errno.h>
#include <math.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/console.h"
#include "base/file.h"
#include "base/janitor.h"

enum { POLL_MILLISECONDS = 50 };
static const double LEAVING_SECONDS = 5;

typedef struct {
  const wh_crew_t *crew;
  wh_arena_t *arena;  // NULL until it is hired.
  wh_job_t *job;
  const char *answer;
  int socket;
  bool is_busy;
  size_t task;
  double deadline;
} hand_t;

static int do_task(const hand_t *hand, size_t task) {
  wh_arena_t *arena = wh_arena_create();
  wh_error_t err;
  json_t *answer = NULL;
  if (hand->crew->work(arena, hand->crew->context, task, &answer, &err) != WH_OK)
    answer = wh_json_string(err.message);
  errno = 0;
  int problem = json_dump_file(answer, hand->answer, JSON_ENCODE_ANY) == 0 ? 0
                : errno                                                    ? errno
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

static wh_status_t hire(hand_t *hand, wh_error_t *err) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return wh_error_system(err, "cannot start a process");
  hand->arena = wh_arena_create();
  hand->socket = ends[0];
  const char *folder = NULL;
  wh_status_t status = wh_scratch_folder(hand->arena, &folder, err);
  if (status == WH_OK) {
    hand->answer = wh_path_join(hand->arena, folder, "answer");
    status = wh_job_fork(hand->arena, serve, hand, ends[1], folder,
                         (wh_limits_t){.bytes = hand->crew->bytes}, &hand->job, err);
  }
  close(ends[1]);
  return status;
}

// An idle child is given the time to end its workers.
static void dismiss(hand_t *hand) {
  if (!hand->arena) return;
  close(hand->socket);
  wh_error_t ignored;
  if (hand->job && !hand->is_busy) wh_job_wait_for(hand->job, LEAVING_SECONDS, &ignored);
  wh_arena_destroy(hand->arena);
  *hand = (hand_t){hand->crew};
}

static wh_status_t assign(hand_t *hand, size_t task, wh_error_t *err) {
  if (hand->job && wh_job_result(hand->job).state != WH_JOB_RUNNING) dismiss(hand);
  if (!hand->arena) WH_TRY(hire(hand, err));
  const wh_crew_t *crew = hand->crew;
  hand->is_busy = true;
  hand->task = task;
  hand->deadline =
      crew->seconds_for ? wh_clock_now() + crew->seconds_for(crew->context, task) : INFINITY;
  send(hand->socket, &task, sizeof task, MSG_NOSIGNAL);
  return WH_OK;
}

// NULL while it is at work.
static const char *loss_of(wh_arena_t *arena, const hand_t *hand) {
  wh_job_result_t result = wh_job_result(hand->job);
  if (result.state == WH_JOB_OUT_OF_MEMORY) return "whittle passed the memory limit on this case";
  if (result.state == WH_JOB_SIGNALLED)
    return wh_string_format(arena, "whittle's process for this case ended: %s",
                            strsignal(result.code));
  if (result.state != WH_JOB_RUNNING) return "whittle's process for this case ended with no answer";
  return wh_clock_now() > hand->deadline ? "whittle ran out of time on this case" : NULL;
}

// The next task goes out first, so that the child works while its answer is stored.
static wh_status_t attend(wh_arena_t *arena, hand_t *hand, size_t *next, wh_error_t *err) {
  const wh_crew_t *crew = hand->crew;
  size_t task = hand->task;
  int problem = 0;
  const json_t *answer = NULL;
  const char *loss = NULL;
  if (hand->is_busy &&
      recv(hand->socket, &problem, sizeof problem, MSG_DONTWAIT) == sizeof problem) {
    answer = wh_json_keep(arena, json_load_file(hand->answer, JSON_DECODE_ANY, NULL));
    if (problem) {
      loss = wh_string_format(arena, "cannot write in TMPDIR: %s", strerror(problem));
    } else if (!json_is_object(answer)) {
      loss = answer ? json_string_value(answer) : "whittle lost its answer";
    }
    hand->is_busy = false;
  } else if (hand->is_busy) {
    loss = loss_of(arena, hand);
    if (loss) dismiss(hand);
  }
  if (!hand->is_busy && *next < crew->task_count) WH_TRY(assign(hand, (*next)++, err));
  return answer || loss ? crew->take(arena, crew->context, task, loss ? NULL : answer, loss, err)
                        : WH_OK;
}

static wh_status_t attend_all(wh_arena_t *arena, hand_t *hands, size_t count, size_t *next,
                              bool *out_is_busy, wh_error_t *err) {
  struct pollfd *sockets = WH_NEW(arena, struct pollfd, count);
  *out_is_busy = false;
  for (size_t i = 0; i < count; i++) {
    WH_TRY(attend(arena, &hands[i], next, err));
    sockets[i] = (struct pollfd){hands[i].is_busy ? hands[i].socket : -1, POLLIN};
    *out_is_busy |= hands[i].is_busy;
  }
  if (*out_is_busy) poll(sockets, count, POLL_MILLISECONDS);
  wh_console_tick();
  // This does not wait, but holds the children to their limits.
  return wh_job_wait_any(NULL, 0, 0, &(size_t){0}, err);
}

wh_status_t wh_crew_run(const wh_crew_t *crew, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  size_t count = WH_MIN(crew->size, crew->task_count), next = 0;
  hand_t *hands = WH_NEW(arena, hand_t, count);
  for (size_t i = 0; i < count; i++) hands[i].crew = crew;
  wh_status_t status = WH_OK;
  for (bool is_busy = true; is_busy && status == WH_OK;) {
    wh_arena_t *round = wh_arena_create();
    status = attend_all(round, hands, count, &next, &is_busy, err);
    wh_arena_destroy(round);
  }
  for (size_t i = 0; i < count; i++) dismiss(&hands[i]);
  wh_arena_destroy(arena);
  return status;
}
