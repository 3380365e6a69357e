// base/job.c: starts, watches and reaps child processes.
#include "base/job.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/process_tree.h"

enum { SHELL_SIGNAL_BASE = 128, RESERVED_LOG_BYTES = 16384 };
static const double POLL_SECONDS = 0.025;
static const double SECONDS_TO_DIE = 10;
static const double STACK_DUMP_SECONDS = 5;
// A job that wants to run has reached its time limit once it has had this much of it on a core.
static const double FAIR_SHARE = 0.5;
// If it has not after this many times the limit, it has stalled.
static const double MOST_STRETCH = 6;

struct wh_job {
  wh_job_t *next;
  pid_t process;
  const char *log;
  wh_limits_t limits;
  double started;
  double memory_checked;
  double stopped;              // When it passed a limit, or zero.
  wh_job_state_t stop_reason;  // Which limit.
  wh_job_result_t result;
};

static wh_job_t *running_jobs;
static _Thread_local size_t cut_short_count;
static volatile sig_atomic_t caught_signal;
static double stop_time;

static void record_signal(int number) {
  caught_signal = number;
}

void wh_jobs_catch_signals(void) {
  const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  // A second signal ends whittle at once, and the janitor cleans up.
  struct sigaction action = {.sa_handler = record_signal, .sa_flags = (int)SA_RESETHAND};
  for (size_t i = 0; i < WH_COUNT_OF(signals); i++) {
    struct sigaction before;
    sigaction(signals[i], NULL, &before);
    bool is_under_nohup = signals[i] == SIGHUP && before.sa_handler == SIG_IGN;
    if (!is_under_nohup) sigaction(signals[i], &action, NULL);
  }
  // A write past `ulimit -f` then fails like any other.
  signal(SIGXFSZ, SIG_IGN);
}

int wh_jobs_caught_signal(void) {
  return caught_signal;
}

void wh_jobs_stop_at(double time) {
  stop_time = time;
}

bool wh_jobs_are_overdue(void) {
  return !caught_signal && stop_time > 0 && wh_clock_now() >= stop_time;
}

static sigset_t child_signal(void) {
  sigset_t set;
  sigemptyset(&set);
  sigaddset(&set, SIGCHLD);
  return set;
}

static wh_status_t prepare_pool(wh_error_t *err) {
  // Orphans come to whittle, which is how it gets a worker's forks and a killed compiler's linker.
  prctl(PR_SET_CHILD_SUBREAPER, 1);
  setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
  signal(SIGCHLD, SIG_DFL);
  sigset_t blocked = child_signal();
  sigprocmask(SIG_BLOCK, &blocked, NULL);
  return wh_janitor_start(err);
}

// A process that waits in a wedged driver does not die of SIGKILL, and is then left behind.
static bool wait_for_death(pid_t which, double deadline, int *out_status,
                           struct rusage *out_usage) {
  for (long nanoseconds = 20000;; nanoseconds = WH_MIN(nanoseconds + nanoseconds / 4, 10000000)) {
    pid_t dead = wait4(which, out_status, WNOHANG, out_usage);
    if (dead != 0 || wh_clock_now() > deadline) return dead > 0;
    nanosleep(&(struct timespec){.tv_nsec = nanoseconds}, NULL);
  }
}

// Kills and reaps the whole group. The leader goes first, while its id cannot be reused.
static int reap(wh_job_t *job) {
  kill(-job->process, SIGKILL);
  wh_janitor_forget(job->process);
  double deadline = wh_clock_now() + SECONDS_TO_DIE;
  int status = 0;
  struct rusage usage = {0};
  wait_for_death(job->process, deadline, &status, &usage);
  job->result.cpu_seconds = (double)(usage.ru_utime.tv_sec + usage.ru_stime.tv_sec) +
                            (double)(usage.ru_utime.tv_usec + usage.ru_stime.tv_usec) * 1e-6;
  while (wait_for_death(-job->process, deadline, NULL, NULL)) continue;
  wh_job_t **link = &running_jobs;
  while (*link && *link != job) link = &(*link)->next;
  if (*link) *link = job->next;
  return status;
}

static void cancel(void *resource) {
  wh_job_t *job = resource;
  if (job->result.state == WH_JOB_RUNNING) reap(job);
}

// Lets a job that fills the disk still say so.
static void reserve_log(const char *log) {
  int file = log ? open(log, O_WRONLY | O_CREAT | O_CLOEXEC, 0666) : -1;
  if (file < 0) return;
  fallocate(file, FALLOC_FL_KEEP_SIZE, 0, RESERVED_LOG_BYTES);
  close(file);
}

static wh_job_t *track(wh_arena_t *arena, pid_t process, const char *log, wh_limits_t limits) {
  wh_janitor_watch(process);
  wh_job_t *job = WH_NEW(arena, wh_job_t, 1);
  *job = (wh_job_t){.next = running_jobs, .process = process, .log = log, .limits = limits};
  job->started = job->memory_checked = wh_clock_now();
  running_jobs = job;
  wh_arena_defer(arena, cancel, job);
  return job;
}

wh_job_t *wh_job_adopt(wh_arena_t *arena, pid_t process, const char *log, wh_limits_t limits) {
  reserve_log(log);
  return track(arena, process, log, limits);
}

static char *const *null_terminated(wh_arena_t *arena, wh_strings_t strings) {
  wh_strings_t copy = wh_strings_copy(arena, strings);
  WH_PUSH(arena, copy, NULL);
  return (char *const *)copy.items;
}

static wh_strings_t changed_environment(wh_arena_t *arena, wh_strings_t changes) {
  wh_strings_t variables = {0};
  for (char **variable = environ; *variable; variable++) {
    size_t name_size = strcspn(*variable, "=");
    bool is_changed = false;
    for (size_t i = 0; i < changes.count; i++) {
      is_changed |= strcspn(changes.items[i], "=") == name_size &&
                    strncmp(changes.items[i], *variable, name_size) == 0;
    }
    if (!is_changed) WH_PUSH(arena, variables, *variable);
  }
  for (size_t i = 0; i < changes.count; i++) {
    if (strchr(changes.items[i], '=')) WH_PUSH(arena, variables, changes.items[i]);
  }
  return variables;
}

static void redirect(const wh_command_t *command, posix_spawn_file_actions_t *actions) {
  const int write_mode = O_WRONLY | O_CREAT | O_APPEND;
  if (command->input) {
    posix_spawn_file_actions_adddup2(actions, command->input, STDIN_FILENO);
  } else {
    posix_spawn_file_actions_addopen(actions, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  }
  const char *log = command->log ? command->log : "/dev/null";
  const char *output = command->output ? command->output : log;
  posix_spawn_file_actions_addopen(actions, STDERR_FILENO, log, write_mode, 0666);
  posix_spawn_file_actions_addopen(actions, STDOUT_FILENO, output, write_mode, 0666);
  if (command->folder) posix_spawn_file_actions_addchdir_np(actions, command->folder);
}

wh_status_t wh_job_start(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                         wh_job_t **out_job, wh_error_t *err) {
  WH_TRY(prepare_pool(err));
  reserve_log(command->log);
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  redirect(command, &actions);

  sigset_t none;
  sigset_t all;
  sigemptyset(&none);
  sigfillset(&all);
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setsigdefault(&attributes, &all);
  posix_spawnattr_setflags(&attributes,
                           POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);

  pid_t process = 0;
  const char *program = command->words.items[0];
  int problem =
      posix_spawnp(&process, program, &actions, &attributes, null_terminated(arena, command->words),
                   null_terminated(arena, changed_environment(arena, command->environment)));
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&actions);
  if (problem) {
    bool is_machine =
        problem == ENOSPC || problem == EDQUOT || problem == EAGAIN || problem == ENOMEM;
    wh_status_t status = is_machine ? WH_SYSTEM : WH_UNAVAILABLE;
    wh_error_set(err, status, "cannot run '%s': %s", program, strerror(problem));
    return status;
  }
  *out_job = track(arena, process, command->log, limits);
  return WH_OK;
}

wh_status_t wh_job_fork(wh_arena_t *arena, int (*work)(void *context), void *context, int input,
                        const char *folder, wh_limits_t limits, wh_job_t **out_job,
                        wh_error_t *err) {
  WH_TRY(prepare_pool(err));
  pid_t process = fork();
  if (process < 0) return wh_error_system(err, "cannot start a process");
  // Both do this, since either may come first.
  setpgid(process, 0);
  if (process > 0) {
    *out_job = track(arena, process, NULL, limits);
    return WH_OK;
  }
  dup2(input, STDIN_FILENO);
  dup2(open("/dev/null", O_WRONLY), STDOUT_FILENO);
  dup2(STDOUT_FILENO, STDERR_FILENO);
  closefrom(STDERR_FILENO + 1);
  setenv("TMPDIR", folder, 1);
  running_jobs = NULL;
  wh_janitor_disown();
  int code = work(context);
  while (running_jobs) reap(running_jobs);
  wh_janitor_finish();
  _exit(code);
}

static bool has_ended(const wh_job_t *job) {
  siginfo_t about = {0};
  return waitid(P_PID, (id_t)job->process, &about, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         about.si_pid != 0;
}

int wh_job_signal(wh_job_result_t result) {
  if (result.state == WH_JOB_SIGNALLED) return result.code;
  int number = result.state == WH_JOB_EXITED ? result.code - SHELL_SIGNAL_BASE : 0;
  return number > 0 && number < SIGRTMIN ? number : 0;
}

static bool blames_disk(const wh_job_t *job) {
  if (!job->log || wh_job_succeeded(job->result)) return false;
  wh_arena_t *arena = wh_arena_create();
  wh_text_t log;
  wh_error_t ignored;
  wh_file_read(arena, job->log, &log, &ignored);
  bool is_said = wh_text_find(log, strerror(ENOSPC)) || wh_text_find(log, strerror(EDQUOT));
  wh_arena_destroy(arena);
  return is_said || wh_job_signal(job->result) == SIGXFSZ;
}

static void finish(wh_job_t *job, double now) {
  int status = reap(job);
  double cpu_seconds = job->result.cpu_seconds;
  if (job->stopped != 0) {
    job->result = (wh_job_result_t){job->stop_reason, 0, job->stopped - job->started};
  } else if (WIFSIGNALED(status)) {
    job->result = (wh_job_result_t){WH_JOB_SIGNALLED, WTERMSIG(status), now - job->started};
  } else {
    job->result = (wh_job_result_t){WH_JOB_EXITED, WEXITSTATUS(status), now - job->started};
  }
  job->result.cpu_seconds = cpu_seconds;
  job->result.blames_disk = blames_disk(job);
}

// Memory is measured, not capped with RLIMIT_AS: a sanitized build reserves terabytes, and a
// failed allocation looks like an ordinary crash or a failed link.
static bool is_over_memory(wh_job_t *job, double now) {
  if (!job->limits.bytes || now - job->memory_checked < 2 * POLL_SECONDS) return false;
  job->memory_checked = now;
  struct stat log;
  size_t logged = job->log && stat(job->log, &log) == 0 ? (size_t)log.st_size : 0;
  return logged + wh_process_tree_memory(job->process) > job->limits.bytes;
}

static void stop(wh_job_t *job, wh_job_state_t reason, double now) {
  job->stopped = now;
  job->stop_reason = reason;
  if (job->limits.wants_stack && reason != WH_JOB_STALLED) {
    wh_process_tree_abort(job->process);
  } else {
    finish(job, now);
  }
}

// One that sleeps, as in a deadlock, has only itself to blame.
static wh_job_state_t state_by_time(const wh_job_t *job, double now) {
  double limit = job->limits.seconds;
  if (limit <= 0 || now - job->started <= limit) return WH_JOB_RUNNING;
  wh_activity_t activity = wh_process_tree_activity(job->process);
  if (activity.is_suspended) return WH_JOB_STALLED;
  if (!activity.wants_to_run || activity.seconds >= FAIR_SHARE * limit) return WH_JOB_TIMED_OUT;
  return now - job->started > MOST_STRETCH * limit ? WH_JOB_STALLED : WH_JOB_RUNNING;
}

static void supervise(wh_job_t *job) {
  double now = wh_clock_now();
  if (has_ended(job)) {
    finish(job, now);
  } else if (job->stopped != 0) {
    if (now - job->stopped > STACK_DUMP_SECONDS) finish(job, now);
  } else {
    wh_job_state_t state =
        is_over_memory(job, now) ? WH_JOB_OUT_OF_MEMORY : state_by_time(job, now);
    // It may have ended while whittle looked, and would then seem to sleep.
    if (state != WH_JOB_RUNNING && !has_ended(job)) stop(job, state, now);
  }
}

typedef struct {
  wh_job_t *const *jobs;
  size_t count;
  double deadline;
} wait_t;

static wh_status_t supervise_all(wh_error_t *err) {
  if (caught_signal) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (wh_jobs_are_overdue()) return wh_error_set(err, WH_INTERRUPTED, "the time limit has passed");
  for (wh_job_t *job = running_jobs, *next = NULL; job; job = next) {
    next = job->next;
    supervise(job);
  }
  return wh_files_check_texts(err);
}

static wh_status_t check_room(const wait_t *wait, wh_error_t *err) {
  for (size_t i = 0; i < wait->count; i++) {
    if (wait->jobs[i] && wait->jobs[i]->log) return wh_scratch_check_room(err);
  }
  return WH_OK;
}

static size_t first_ended(const wait_t *wait) {
  size_t i = 0;
  while (i < wait->count && (!wait->jobs[i] || wait->jobs[i]->result.state == WH_JOB_RUNNING)) i++;
  return i;
}

static bool is_over(const wait_t *wait) {
  return first_ended(wait) < wait->count || wh_clock_now() >= wait->deadline;
}

static void sleep_until_a_child_ends(void) {
  wh_event_tick();
  sigset_t awaited = child_signal();
  sigtimedwait(&awaited, NULL, &(struct timespec){.tv_nsec = (long)(POLL_SECONDS * 1e9)});
}

wh_status_t wh_job_wait_any(wh_job_t *const *jobs, size_t count, double deadline, size_t *out_index,
                            wh_error_t *err) {
  const wait_t wait = {jobs, count, deadline};
  for (;;) {
    WH_TRY(supervise_all(err));
    WH_TRY(check_room(&wait, err));
    if (is_over(&wait)) break;
    if (!wh_coroutine_is_current()) {
      sleep_until_a_child_ends();
    } else if (!wh_coroutine_yield(&wait)) {
      return wh_error_set(err, WH_INTERRUPTED, "cancelled");
    }
  }
  *out_index = first_ended(&wait);
  cut_short_count += *out_index < count && wh_job_was_cut_short(jobs[*out_index]->result);
  return WH_OK;
}

// A thread takes its mask of signals from the one that makes it, so the pool comes first.
wh_status_t wh_jobs_start_coroutine(wh_arena_t *arena, wh_coroutine_body_t *body, void *context,
                                    wh_coroutine_t **out_coroutine, wh_error_t *err) {
  WH_TRY(prepare_pool(err));
  WH_TRY(wh_coroutine_create(arena, body, context, out_coroutine, err));
  wh_coroutine_resume(*out_coroutine);
  return WH_OK;
}

wh_status_t wh_jobs_run_coroutines(wh_coroutine_t *const *coroutines, size_t count, double deadline,
                                   size_t *out_index, wh_error_t *err) {
  for (;;) {
    WH_TRY(supervise_all(err));
    bool has_resumed = false;
    for (*out_index = 0; *out_index < count; ++*out_index) {
      wh_coroutine_t *coroutine = coroutines[*out_index];
      if (!coroutine) continue;
      if (wh_coroutine_has_returned(coroutine)) return WH_OK;
      const wait_t *wait = wh_coroutine_awaited(coroutine);
      WH_TRY(check_room(wait, err));
      if (!is_over(wait)) continue;
      wh_coroutine_resume(coroutine);
      has_resumed = true;
    }
    if (has_resumed) continue;
    if (wh_clock_now() >= deadline) return WH_OK;
    sleep_until_a_child_ends();
  }
}

wh_status_t wh_job_wait(wh_job_t *job, wh_error_t *err) {
  return wh_job_wait_for(job, INFINITY, err);
}

wh_status_t wh_job_wait_for(wh_job_t *job, double seconds, wh_error_t *err) {
  size_t index = 0;
  return wh_job_wait_any(&job, 1, wh_clock_now() + seconds, &index, err);
}

wh_job_result_t wh_job_result(const wh_job_t *job) {
  return job->result;
}

bool wh_job_succeeded(wh_job_result_t result) {
  return result.state == WH_JOB_EXITED && result.code == 0;
}

bool wh_job_was_killed(wh_job_result_t result) {
  int number = wh_job_signal(result);
  return result.state == WH_JOB_STALLED || number == SIGKILL || number == SIGTERM ||
         number == SIGINT || number == SIGHUP || number == SIGQUIT || number == SIGXCPU;
}

bool wh_job_was_cut_short(wh_job_result_t result) {
  return result.state == WH_JOB_TIMED_OUT || result.state == WH_JOB_OUT_OF_MEMORY ||
         result.blames_disk || wh_job_was_killed(result);
}

size_t wh_jobs_cut_short(void) {
  return cut_short_count;
}

wh_status_t wh_job_capture(wh_arena_t *arena, wh_command_t command, wh_limits_t limits,
                           wh_job_result_t *out_result, wh_text_t *out_printed, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  command.log = wh_path_join(arena, folder, "log");
  wh_job_t *job = NULL;
  WH_TRY(wh_job_start(arena, &command, limits, &job, err));
  WH_TRY(wh_job_wait(job, err));
  *out_result = wh_job_result(job);
  return wh_file_read(arena, command.log, out_printed, err);
}
