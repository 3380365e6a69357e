// base/coroutine.h: functions that can pause in the middle, and be resumed.
//
// Only one runs at a time, and only until it yields, so they need no locks. base/job.h makes each
// wait in a coroutine yield. Code that is written as if it blocked can then overlap with more of
// its kind.
#ifndef WH_BASE_COROUTINE_H
#define WH_BASE_COROUTINE_H

#include <stdbool.h>

#include "base/arena.h"
#include "base/error.h"

typedef struct wh_coroutine wh_coroutine_t;
typedef wh_status_t wh_coroutine_body_t(void *context, wh_error_t *err);

// It starts when it is first resumed, which must be before `arena` ends. Destroying `arena` cancels
// it and lets it return, so the body must keep its own resources in another arena.
wh_status_t wh_coroutine_create(wh_arena_t *arena, wh_coroutine_body_t *body, void *context,
                                wh_coroutine_t **out_coroutine, wh_error_t *err);
// Runs it until it yields or returns.
void wh_coroutine_resume(wh_coroutine_t *coroutine);
// What it last gave to wh_coroutine_yield. NULL before that.
const void *wh_coroutine_awaited(const wh_coroutine_t *coroutine);
bool wh_coroutine_has_returned(const wh_coroutine_t *coroutine);
// What the body returned.
wh_status_t wh_coroutine_status(const wh_coroutine_t *coroutine, wh_error_t *err);

// Whether the caller runs in one.
bool wh_coroutine_is_current(void);
// False if it has been cancelled, and must return without waiting for anything.
bool wh_coroutine_yield(const void *awaited);

#endif
