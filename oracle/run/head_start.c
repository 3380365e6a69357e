// oracle/run/head_start.c: decides whether to start a traced build early, and owns its job.
#include "oracle/run/head_start.h"

#include "oracle/compare/allowance.h"

// A compiler holds a module's weights, and two must fit in memory at once.
enum { LARGEST_MODULE = 256 << 20 };

struct wh_head_start {
  wh_arena_t *arena;
  wh_traced_build_t build;
};

void wh_head_start_drop(wh_head_start_t *head_start) {
  if (!head_start || !head_start->arena) return;
  wh_arena_destroy(head_start->arena);
  *head_start = (wh_head_start_t){0};
}

static void drop(void *head_start) {
  wh_head_start_drop(head_start);
}

// Another reference may settle it with no trace, and another device may not be there.
static bool will_trace(const wh_device_runner_t *device_runner) {
  const wh_run_plan_t *plan = device_runner->subject->run;
  return !wh_run_plan_has_reference(plan) && !wh_run_plan_has_tolerance(plan) &&
         wh_subject_runs_here(device_runner->subject);
}

wh_status_t wh_head_start_take(wh_arena_t *arena, const wh_subject_t *subject,
                               const wh_module_t *module, wh_head_start_t **out_head_start,
                               wh_error_t *err) {
  *out_head_start = NULL;
  wh_inquiry_t inquiry = {.reference = wh_reference_of(subject, module, NULL)};
  // If the calls are wrong, the run will say so.
  if (wh_module_is_shallow(module) || subject->text.size > LARGEST_MODULE ||
      wh_device_runner_open(arena, subject, (wh_strings_t){0}, &inquiry.device_runner) ||
      !will_trace(&inquiry.device_runner) ||
      wh_exercise_calls(arena, &subject->run->exercise, module, false, &inquiry.calls, err) !=
          WH_OK)
    return WH_OK;
  wh_head_start_t *head_start = *out_head_start = WH_NEW(arena, wh_head_start_t, 1);
  head_start->arena = wh_arena_create();
  wh_arena_defer(arena, drop, head_start);
  return wh_traced_build_start(head_start->arena, &inquiry, &head_start->build, err);
}

wh_traced_build_t wh_head_start_build(const wh_head_start_t *head_start) {
  return head_start && head_start->build.compile.job ? head_start->build : (wh_traced_build_t){0};
}
