// suite/run/fork_pool.h: copies of whittle that do one task after another, so that none can end the
// run.
//
// They live long, since each keeps its toolchain's workers. One that dies or overruns is replaced.
#ifndef WH_SUITE_RUN_FORK_POOL_H
#define WH_SUITE_RUN_FORK_POOL_H

#include "base/job.h"
#include "base/json.h"

typedef struct {
  size_t size;
  size_t task_count;
  size_t bytes;  // For each child, with all that it starts. Zero is no limit.
  void *context;
  // NULL is no limit.
  double (*seconds_for)(void *context, size_t task);
  // In a child, which sees the context as it was when the child began. Gives a new reference.
  wh_status_t (*work)(wh_arena_t *arena, void *context, size_t task, json_t **out_answer,
                      wh_error_t *err);
  // Has either the answer, or why there is none.
  wh_status_t (*take)(wh_arena_t *arena, void *context, size_t task, const json_t *answer,
                      const char *loss, wh_error_t *err);
} wh_fork_pool_t;

wh_status_t wh_fork_pool_run(const wh_fork_pool_t *pool, wh_error_t *err);

#endif
