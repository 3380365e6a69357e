// oracle/eval/threads.c: runs each thread as a coroutine, with its own values.
#include "oracle/eval/threads.h"

#include "base/coroutine.h"
#include "oracle/eval/machine.h"

enum { MOST_THREADS = 1024 };

// What the machine holds for whoever is running.
typedef struct {
  wh_datum_t **slots;
  wh_pinned_t pinned;
  jmp_buf *escape;
  size_t depth;
} registers_t;

typedef struct wh_thread {
  const wh_team_t *team;
  struct wh_thread *all;  // NULL if they cannot meet.
  size_t index;
  const wh_call_t *launcher;
  wh_coroutine_t *coroutine;
  registers_t registers;
  const wh_op_t *waits_at;
  wh_datum_t *datum;  // What it has brought there, and then what it takes away.
  bool has_stopped;   // It has ended the evaluation.
} thread_t;

static registers_t save(const wh_machine_t *machine) {
  return (registers_t){machine->slots, machine->heap.pinned, machine->escape, machine->depth};
}

static void restore(wh_machine_t *machine, const registers_t *registers) {
  machine->slots = registers->slots;
  machine->heap.pinned = registers->pinned;
  machine->escape = registers->escape;
  machine->depth = registers->depth;
}

// With no caller, a stop unwinds this thread alone.
static void run_body(thread_t *thread, wh_call_t *caller) {
  wh_call_t call = *thread->launcher;
  call.arena = wh_arena_create();
  call.thread = thread;
  call.caller = caller;
  size_t scope = wh_scope_open(&call);
  thread->team->body(&call, thread->team->context);
  wh_scope_close_data(&call, scope, (wh_data_t){0});
  wh_arena_destroy(call.arena);
}

static wh_status_t run_coroutine(void *context, wh_error_t *err) {
  (void)err;
  thread_t *thread = context;
  jmp_buf escape;
  thread->registers.escape = &escape;
  restore(thread->launcher->machine, &thread->registers);
  if (setjmp(escape) == 0) {
    run_body(thread, NULL);
  } else {
    thread->has_stopped = true;
  }
  thread->registers.escape = NULL;
  return WH_OK;
}

static bool has_ended(const thread_t *thread) {
  return thread->coroutine && wh_coroutine_has_returned(thread->coroutine);
}

// Gives false if one has ended the evaluation.
static bool schedule(wh_arena_t *arena, wh_machine_t *machine, thread_t *threads, size_t count) {
  registers_t own = save(machine);
  for (size_t next = 0; next < count;) {
    thread_t *thread = &threads[next++];
    if (thread->waits_at || has_ended(thread)) continue;
    if (!thread->coroutine) {
      thread->registers = (registers_t){
          wh_arena_copy(arena, own.slots, machine->module->values.count, sizeof(wh_datum_t *)),
          .depth = own.depth};
      machine->status =
          wh_coroutine_create(arena, run_coroutine, thread, &thread->coroutine, machine->err);
      if (machine->status != WH_OK) return false;
    }
    wh_coroutine_resume(thread->coroutine);
    restore(machine, &own);
    if (thread->has_stopped) return false;
    next = 0;
  }
  return true;
}

void wh_threads_run(wh_call_t *call, const wh_team_t *team) {
  if (call->thread || call->is_in_lanes) wh_unsupported(call, "threads within threads");
  if (team->count > MOST_THREADS || !team->subgroup_size)
    wh_unsupported(call, "a workgroup of %zu threads", team->count);
  for (size_t i = 0; !team->may_meet && i < team->count; i++)
    run_body(&(thread_t){team, NULL, i, call}, call);
  if (!team->may_meet) return;

  wh_machine_t *machine = call->machine;
  registers_t own = save(machine);
  wh_arena_t *arena = wh_arena_create();
  thread_t *threads = WH_NEW(arena, thread_t, team->count);
  for (size_t i = 0; i < team->count; i++) threads[i] = (thread_t){team, threads, i, call};
  bool goes_on = schedule(arena, machine, threads, team->count), is_stuck = false;
  for (size_t i = 0; i < team->count; i++) is_stuck |= !has_ended(&threads[i]);
  wh_arena_destroy(arena);
  restore(machine, &own);
  if (!goes_on) wh_machine_stop(call, machine->status);
  if (is_stuck) wh_unsupported(call, "threads that do not all come to the same place");
}

static thread_t *thread_of(wh_call_t *call) {
  if (!call->thread) wh_unsupported(call, "its use where no threads are running");
  return call->thread;
}

size_t wh_thread_index(wh_call_t *call) {
  return thread_of(call)->index;
}

size_t wh_thread_subgroup_size(wh_call_t *call) {
  return thread_of(call)->team->subgroup_size;
}

size_t wh_thread_lane(wh_call_t *call) {
  return wh_thread_index(call) % wh_thread_subgroup_size(call);
}

static void wait_for_others(wh_call_t *call, thread_t *thread) {
  wh_machine_t *machine = call->machine;
  thread->registers = save(machine);
  bool goes_on = wh_coroutine_yield(thread);
  restore(machine, &thread->registers);
  if (!goes_on) wh_machine_stop(call, machine->status);
}

wh_datum_t *wh_threads_meet(wh_call_t *call, wh_meeting_scope_t scope, wh_datum_t *own,
                            wh_combiner_t *combine) {
  thread_t *thread = thread_of(call);
  if (!thread->all || call->is_in_lanes) wh_unsupported(call, "a meeting of threads there");
  size_t size = scope == WH_SUBGROUP ? thread->team->subgroup_size : thread->team->count;
  size_t first = thread->index / size * size, end = WH_MIN(first + size, thread->team->count);
  thread->waits_at = call->op;
  thread->datum = own;
  size_t present = end;
  while (present > first && thread->all[present - 1].waits_at == call->op) present--;
  if (present > first) {
    wait_for_others(call, thread);
  } else {
    wh_data_t brought = {0};
    for (size_t i = first; i < end; i++) WH_PUSH(call->arena, brought, thread->all[i].datum);
    wh_datum_t *shared = combine ? combine(call, brought) : wh_datum_list(call, brought);
    for (size_t i = first; i < end; i++) {
      wh_heap_retain(shared);
      thread->all[i].datum = shared;
      thread->all[i].waits_at = NULL;
    }
  }
  wh_heap_pin(&call->machine->heap, thread->datum);
  wh_heap_release(&call->machine->heap, thread->datum);
  return thread->datum;
}
