// oracle/eval/limits.c: holds an evaluation to its limits, since it runs in whittle's own process.
#include <math.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/job.h"
#include "oracle/eval/machine.h"

static const double PROGRESS_SECONDS = 0.2;
static const double MEGABYTE = 1 << 20;

void wh_machine_stop_at_limit(wh_call_t *call, const char *reason) {
  wh_machine_stop(call, wh_error_set(call->machine->err, WH_LIMIT, "%s %s",
                                     wh_op_describe(call->arena, call->op), reason));
}

void wh_machine_refuse(wh_call_t *call, const char *what, double bytes) {
  const wh_heap_t *heap = &call->machine->heap;
  const char *obstacle =
      (double)heap->bytes + bytes + WH_HEAP_OVERHEAD <= (double)heap->limit
          ? ", and the system has no more"
          : wh_string_format(call->arena, " and a limit of %.0f MB; --memory raises it",
                             (double)heap->limit / MEGABYTE);
  wh_machine_stop_at_limit(
      call,
      wh_string_format(call->arena, "needs %.0f MB for %s, with %.0f MB in use%s",
                       ceil(bytes / MEGABYTE), what, (double)heap->bytes / MEGABYTE, obstacle));
}

void *wh_machine_alloc(wh_call_t *call, size_t count, size_t size) {
  void *memory = wh_heap_alloc(&call->machine->heap, count, size);
  if (!memory) wh_machine_refuse(call, "its work", (double)count * (double)size);
  return memory;
}

void wh_machine_require_room(wh_call_t *call, const char *what, size_t count, size_t size) {
  wh_heap_t *heap = &call->machine->heap;
  size_t scope = heap->pinned.count;
  if (!wh_heap_alloc(heap, count, size))
    wh_machine_refuse(call, what, (double)count * (double)size);
  wh_heap_close_scope(heap, scope);
}

void wh_keep_limits(wh_call_t *call) {
  wh_machine_t *machine = call->machine;
  if (wh_jobs_caught_signal())
    wh_machine_stop(call, wh_error_set(machine->err, WH_INTERRUPTED, "interrupted"));
  // What a loop's rounds leave in its arena stays until the op ends.
  size_t kept = wh_arena_bytes(call->arena);
  if (kept > machine->heap.limit - machine->heap.bytes)
    wh_machine_refuse(call, "its work", (double)kept);
  double now = wh_clock_now();
  double limit = machine->settings->seconds;
  if (limit > 0 && now - machine->started > limit) {
    wh_machine_stop(
        call, wh_error_set(machine->err, WH_LIMIT,
                           "the evaluation took more than %g s; --timeout allows more", limit));
  }
  if (now - machine->progress_shown < PROGRESS_SECONDS) return;
  machine->progress_shown = now;
  wh_event_step("evaluating op %zu of %zu, %s", call->op->index, call->module->ops.count,
                wh_op_kind(call->op));
}
