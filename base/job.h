// base/job.h: the pool of child processes, each bounded in time and memory.
//
// A job is a process group that belongs to an arena: destroying the arena cancels it. There is one
// pool, so waiting for any job also holds all the others to their limits.
#ifndef WH_BASE_JOB_H
#define WH_BASE_JOB_H

#include <sys/types.h>

#include "base/clock.h"
#include "base/coroutine.h"
#include "base/text.h"

// Zero is no limit.
typedef struct {
  double seconds;    // A job that a busy machine keeps waiting gets longer.
  size_t bytes;      // Counts resident memory and the log.
  bool wants_stack;  // At a limit, abort the job rather than kill it, so that it prints a stack.
} wh_limits_t;

typedef struct {
  wh_strings_t words;        // The program, found on PATH, and its arguments.
  wh_strings_t environment;  // Changes to whittle's own: "NAME=VALUE" sets, and "NAME" removes.
  const char *folder;        // The working folder; NULL keeps whittle's.
  const char *log;           // Takes standard error; NULL discards it.
  const char *output;        // Takes standard output; NULL sends it to `log`.
  int input;                 // A descriptor for standard input; 0 gives an empty one.
} wh_command_t;

typedef enum {
  WH_JOB_RUNNING,
  WH_JOB_EXITED,
  WH_JOB_SIGNALLED,
  WH_JOB_TIMED_OUT,
  WH_JOB_OUT_OF_MEMORY,
  WH_JOB_STALLED,  // Its time ran out while it was suspended, or waited for a core or a disk.
} wh_job_state_t;

typedef struct {
  wh_job_state_t state;
  int code;  // The exit code, or the signal.
  double seconds;
  bool blames_disk;    // It failed, and says that a disk is full.
  double cpu_seconds;  // With those of the children that it has waited for.
} wh_job_result_t;

typedef struct wh_job wh_job_t;

wh_status_t wh_job_start(wh_arena_t *arena, const wh_command_t *command, wh_limits_t limits,
                         wh_job_t **out_job, wh_error_t *err);
// Calls `work` in a copy of whittle, which then exits with the result. The copy has no job or open
// file of the original's, reads `input`, prints nothing, and keeps its temporary files in `folder`.
wh_status_t wh_job_fork(wh_arena_t *arena, int (*work)(void *context), void *context, int input,
                        const char *folder, wh_limits_t limits, wh_job_t **out_job,
                        wh_error_t *err);
// Takes over `process`, which a job forked and left to whittle, and which leads its own group.
wh_job_t *wh_job_adopt(wh_arena_t *arena, pid_t process, const char *log, wh_limits_t limits);

// In a coroutine, each of these waits yields.
//
// Waits until one of `jobs` has ended, skipping NULL ones, or until wh_clock_now passes `deadline`,
// when the index is `count`. Fails when interrupted. It also fails if one of them has a log and the
// temporary folder's disk is full, or if a mapped file has changed, since then nothing that the job
// does can be trusted.
wh_status_t wh_job_wait_any(wh_job_t *const *jobs, size_t count, double deadline, size_t *out_index,
                            wh_error_t *err);
wh_status_t wh_job_wait(wh_job_t *job, wh_error_t *err);
// Waits for at most `seconds`; the job may still be running afterwards.
wh_status_t wh_job_wait_for(wh_job_t *job, double seconds, wh_error_t *err);
// wh_coroutine_create, for a body that waits for jobs.
wh_status_t wh_jobs_start_coroutine(wh_arena_t *arena, wh_coroutine_body_t *body, void *context,
                                    wh_coroutine_t **out_coroutine, wh_error_t *err);
// Resumes each as its wait ends, until one has returned. The rest is as for wh_job_wait_any.
wh_status_t wh_jobs_run_coroutines(wh_coroutine_t *const *coroutines, size_t count, double deadline,
                                   size_t *out_index, wh_error_t *err);

wh_job_result_t wh_job_result(const wh_job_t *job);
bool wh_job_succeeded(wh_job_result_t result);
// The signal that ended it or, by a shell's convention, its command. Otherwise zero.
int wh_job_signal(wh_job_result_t result);
// Whether it stalled, or a user or the kernel ended it or what it ran through a shell. That says
// nothing of its input.
bool wh_job_was_killed(wh_job_result_t result);
// Whether that, a full disk or a limit kept it from the end that it would have come to.
bool wh_job_was_cut_short(wh_job_result_t result);
// How many of the jobs that the caller has waited for that has happened to. Each coroutine has a
// count of its own.
size_t wh_jobs_cut_short(void);

// Runs `command` to its end, and gives what it printed on both streams.
wh_status_t wh_job_capture(wh_arena_t *arena, wh_command_t command, wh_limits_t limits,
                           wh_job_result_t *out_result, wh_text_t *out_printed, wh_error_t *err);

// From now on SIGINT, SIGTERM and SIGHUP make the next wait fail with WH_INTERRUPTED.
void wh_jobs_catch_signals(void);
// The signal that was caught, or zero.
int wh_jobs_caught_signal(void);
// Once wh_clock_now passes `time`, waits fail just as after a signal. Zero lifts that.
void wh_jobs_stop_at(double time);
// Whether that time has come, and no signal has.
bool wh_jobs_are_overdue(void);

#endif
