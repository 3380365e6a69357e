// runners/compile/workers.h: a toolchain's whittle-worker processes.
//
// LLVM's options are global to a process, so each list of flags has a worker of its own.
#ifndef WH_RUNNERS_COMPILE_WORKERS_H
#define WH_RUNNERS_COMPILE_WORKERS_H

#include "base/job.h"
#include "runners/compile/worker/protocol.h"
#include "runners/toolchain/toolchain.h"

typedef struct wh_workers wh_workers_t;

// NULL if the toolchain has no library. Workers start on demand, and end with `arena`.
wh_workers_t *wh_workers_create(wh_arena_t *arena, const wh_toolchain_t *toolchain);

// Starts the worker for `flags`, and does not wait for it.
wh_status_t wh_workers_warm_up(wh_workers_t *workers, wh_strings_t flags, wh_error_t *err);

// Sends a request, in which NULL fields are empty. The job is NULL if no worker can run with these
// flags, as when the library is built with a sanitizer; a subprocess then has to do the work.
wh_status_t wh_workers_start(wh_arena_t *arena, wh_workers_t *workers, wh_strings_t flags,
                             const char *const *fields, wh_limits_t limits, wh_job_t **out_job,
                             wh_error_t *err);

const char *wh_worker_path(wh_arena_t *arena);

#endif
