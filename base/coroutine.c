// base/coroutine.c: coroutines. Each coroutine is a thread, and two semaphores pass the turn to and
// fro.
//
// swapcontext would do as well, but AddressSanitizer cannot follow it.
#include "base/coroutine.h"

#include <errno.h>
#include <pthread.h>
#include <semaphore.h>

// The limits on nesting are made for a main thread's usual stack.
enum { STACK_BYTES = 8 << 20 };

struct wh_coroutine {
  wh_coroutine_body_t *body;
  void *context;
  pthread_t thread;
  sem_t may_run;
  sem_t has_paused;
  const void *awaited;
  bool is_cancelled;
  bool has_returned;
  wh_status_t status;
  wh_error_t error;
};

static _Thread_local wh_coroutine_t *current;

static void await_turn(sem_t *turn) {
  while (sem_wait(turn) != 0) continue;  // A signal has come.
}

static void *run(void *coroutine) {
  current = coroutine;
  await_turn(&current->may_run);
  current->status = current->body(current->context, &current->error);
  current->has_returned = true;
  sem_post(&current->has_paused);
  return NULL;
}

static void destroy(void *resource) {
  wh_coroutine_t *coroutine = resource;
  coroutine->is_cancelled = true;
  wh_coroutine_resume(coroutine);
  pthread_join(coroutine->thread, NULL);
}

wh_status_t wh_coroutine_create(wh_arena_t *arena, wh_coroutine_body_t *body, void *context,
                                wh_coroutine_t **out_coroutine, wh_error_t *err) {
  wh_coroutine_t *coroutine = WH_NEW(arena, wh_coroutine_t, 1);
  coroutine->body = body;
  coroutine->context = context;
  sem_init(&coroutine->may_run, 0, 0);
  sem_init(&coroutine->has_paused, 0, 0);
  pthread_attr_t attributes;
  pthread_attr_init(&attributes);
  pthread_attr_setstacksize(&attributes, STACK_BYTES);
  int problem = pthread_create(&coroutine->thread, &attributes, run, coroutine);
  pthread_attr_destroy(&attributes);
  errno = problem;
  if (problem) return wh_error_system(err, "cannot start a thread");
  wh_arena_defer(arena, destroy, coroutine);
  *out_coroutine = coroutine;
  return WH_OK;
}

void wh_coroutine_resume(wh_coroutine_t *coroutine) {
  if (coroutine->has_returned) return;
  sem_post(&coroutine->may_run);
  await_turn(&coroutine->has_paused);
}

const void *wh_coroutine_awaited(const wh_coroutine_t *coroutine) {
  return coroutine->awaited;
}

bool wh_coroutine_has_returned(const wh_coroutine_t *coroutine) {
  return coroutine->has_returned;
}

wh_status_t wh_coroutine_status(const wh_coroutine_t *coroutine, wh_error_t *err) {
  if (coroutine->status != WH_OK) *err = coroutine->error;
  return coroutine->status;
}

bool wh_coroutine_is_current(void) {
  return current != NULL;
}

bool wh_coroutine_yield(const void *awaited) {
  if (current->is_cancelled) return false;
  current->awaited = awaited;
  sem_post(&current->has_paused);
  await_turn(&current->may_run);
  return !current->is_cancelled;
}
