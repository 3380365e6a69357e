// runners/compile/workers.c: starts workers and talks to them.
#include "runners/compile/workers.h"

#include <errno.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/file.h"
#include "base/map.h"
#include "runners/installation.h"
#include "runners/toolchain/flags.h"

enum { MOST_WORKERS = 3 };
static const double ANSWER_SECONDS = 120;

typedef struct {
  wh_arena_t *arena;  // NULL for a free place.
  const char *flags;  // Joined and interned.
  int socket;
  bool is_ready;
  bool cannot_start;
  double last_used;
} worker_t;

struct wh_workers {
  const wh_toolchain_t *toolchain;
  worker_t items[MOST_WORKERS];
};

static void stop(worker_t *worker) {
  if (!worker->arena) return;
  close(worker->socket);
  wh_arena_destroy(worker->arena);
  *worker = (worker_t){0};
}

static void stop_all(void *resource) {
  wh_workers_t *workers = resource;
  for (size_t i = 0; i < MOST_WORKERS; i++) stop(&workers->items[i]);
}

const char *wh_worker_path(wh_arena_t *arena) {
  return wh_path_join(arena, wh_own_folder(arena), "whittle-worker");
}

wh_workers_t *wh_workers_create(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  if (!toolchain->library || !wh_file_is_program(wh_worker_path(arena))) return NULL;
  wh_workers_t *workers = WH_NEW(arena, wh_workers_t, 1);
  workers->toolchain = toolchain;
  wh_arena_defer(arena, stop_all, workers);
  return workers;
}

static wh_status_t launch(const wh_toolchain_t *toolchain, wh_strings_t flags, worker_t *worker,
                          wh_error_t *err) {
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0) {
    return wh_error_system(err, "cannot start a worker");
  }
  wh_arena_t *arena = worker->arena = wh_arena_create();
  worker->socket = ends[0];
  wh_command_t command = {.environment = wh_toolchain_environment(arena, toolchain),
                          .input = ends[1]};
  wh_strings_extend(
      arena, &command.words,
      WH_STRINGS(wh_worker_path(arena), "serve", toolchain->library, "--mlir-disable-threading"));
  wh_strings_extend(arena, &command.words,
                    wh_flags_without(arena, flags, "^mlir-disable-threading$"));
  wh_job_t *job = NULL;
  wh_status_t status = wh_job_start(arena, &command, (wh_limits_t){0}, &job, err);
  close(ends[1]);
  return status;
}

// Finds the worker for `flags`, or starts it in the place of the one least recently used.
static wh_status_t find_worker(wh_workers_t *workers, wh_strings_t flags, worker_t **out_worker,
                               wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  const char *joined = wh_intern_string(wh_strings_join(arena, flags, "\n"));
  wh_arena_destroy(arena);
  worker_t *worker = &workers->items[0];
  for (size_t i = 1; i < MOST_WORKERS && worker->flags != joined; i++) {
    worker_t *other = &workers->items[i];
    if (other->flags == joined || other->last_used < worker->last_used) worker = other;
  }
  *out_worker = worker;
  if (worker->flags != joined) {
    stop(worker);
    WH_TRY(launch(workers->toolchain, flags, worker, err));
    worker->flags = joined;
  }
  worker->last_used = wh_clock_now();
  return WH_OK;
}

wh_status_t wh_workers_warm_up(wh_workers_t *workers, wh_strings_t flags, wh_error_t *err) {
  worker_t *worker = NULL;
  return find_worker(workers, flags, &worker, err);
}

// Negative if the worker is gone. A signal does not end the wait, since the answer may be a process
// that whittle has to kill.
static pid_t receive(const worker_t *worker) {
  struct pollfd awaited = {.fd = worker->socket, .events = POLLIN};
  int ready = 0;
  while ((ready = poll(&awaited, 1, (int)(ANSWER_SECONDS * 1000))) < 0 && errno == EINTR) continue;
  pid_t process = -1;
  bool has_answer =
      ready > 0 && recv(worker->socket, &process, sizeof process, 0) == sizeof process;
  return has_answer ? process : -1;
}

wh_status_t wh_workers_start(wh_arena_t *arena, wh_workers_t *workers, wh_strings_t flags,
                             const char *const *fields, wh_limits_t limits, wh_job_t **out_job,
                             wh_error_t *err) {
  *out_job = NULL;
  worker_t *worker = NULL;
  WH_TRY(find_worker(workers, flags, &worker, err));
  if (!worker->is_ready && !worker->cannot_start) {
    worker->is_ready = receive(worker) == 0;
    worker->cannot_start = !worker->is_ready;
  }
  wh_buffer_t message = {.arena = arena};
  for (size_t i = 0; i < WH_FIELD_COUNT; i++) {
    wh_buffer_add(&message, fields[i] ? fields[i] : "");
    wh_buffer_append(&message, (wh_text_t){"", 1});
  }
  if (worker->cannot_start || message.size > WH_REQUEST_BYTES) return WH_OK;

  bool is_sent = send(worker->socket, message.data, message.size, MSG_NOSIGNAL) > 0;
  pid_t process = is_sent ? receive(worker) : -1;
  if (process > 0) {
    *out_job = wh_job_adopt(arena, process, fields[WH_FIELD_LOG], limits);
  } else {
    stop(worker);  // Someone killed it. The next request starts another.
  }
  return WH_OK;
}
