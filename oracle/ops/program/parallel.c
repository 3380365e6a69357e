// oracle/ops/program/parallel.c: loops whose rounds may run at once, and write results in pieces.
#include <string.h>

#include "base/regex.h"
#include "oracle/eval/threads.h"
#include "oracle/ops/common/reading.h"
#include "oracle/ops/lowered/launch.h"
#include "oracle/ops/program/control.h"

// Row-major order is then that of the threads.
#define MAPS_TO_THREADS "(?:#gpu\\.thread<(?:x|linear_dim_0)>|#iree_gpu\\.lane_id<0>)\\]\\z"

typedef struct {
  wh_ints_t starts;
  wh_ints_t steps;
  wh_shape_t rounds;
  wh_data_t outputs;  // Cells.
} loop_t;

static loop_t loop_of(wh_call_t *call, wh_ints_t starts, wh_ints_t ends, wh_ints_t steps) {
  WH_REQUIRE(call, starts.count == steps.count && ends.count == steps.count, "lacks a bound");
  loop_t loop = {starts, steps};
  for (size_t i = 0; i < steps.count; i++) {
    int64_t length = 0;
    if (steps.items[i] <= 0 || __builtin_sub_overflow(ends.items[i], starts.items[i], &length))
      wh_trap(call, "has bounds that never end");
    wh_shape_append(call, &loop.rounds, length > 0 ? (length - 1) / steps.items[i] + 1 : 0);
  }
  WH_REQUIRE(call, wh_shape_count(loop.rounds) >= 0, "has too many rounds");
  return loop;
}

// The body takes the counters, and then the outputs, which its terminator's region writes to.
static void run_round(wh_call_t *call, const loop_t *loop, int64_t number) {
  size_t scope = wh_scope_open(call), rank = loop->rounds.rank;
  wh_data_t arguments = {WH_NEW(call->arena, wh_datum_t *, rank), rank, rank};
  for (size_t i = rank; i-- > 0; number /= loop->rounds.dims[i]) {
    int64_t counter = loop->starts.items[i] + number % loop->rounds.dims[i] * loop->steps.items[i];
    arguments.items[i] = wh_datum_of(call, wh_integer(call, counter));
  }
  for (size_t i = 0; i < loop->outputs.count; i++)
    WH_PUSH(call->arena, arguments, loop->outputs.items[i]);
  wh_run_region(call, wh_region_at(call, 0), arguments);
  wh_scope_close_data(call, scope, (wh_data_t){0});
}

static void run_thread(wh_call_t *call, void *loop) {
  run_round(call, loop, (int64_t)wh_thread_index(call));
}

static void for_all(wh_call_t *call) {
  size_t next = 0;
  wh_ints_t starts = wh_mixed_ints(call, "staticLowerBound", &next);
  wh_ints_t ends = wh_mixed_ints(call, "staticUpperBound", &next);
  loop_t loop = loop_of(call, starts, ends, wh_mixed_ints(call, "staticStep", &next));
  for (; next < call->op->operands.count; next++) {
    wh_datum_t *output = wh_datum_of(call, wh_operand_packed(call, next));
    WH_PUSH(call->arena, loop.outputs, wh_datum_cell(call, output));
  }
  const char *mapping = wh_attr_text(call, "mapping");
  int64_t count = wh_shape_count(loop.rounds);
  bool is_of_threads = mapping && wh_regex_test("thread|lane|warp", mapping);
  if (is_of_threads && call->thread) wh_unsupported(call, "threads within threads");
  bool must_meet = mapping && wh_traits_inside(call, call->op).meets_threads;
  if (must_meet && wh_regex_test("thread|lane", mapping)) {
    if (!wh_regex_test(MAPS_TO_THREADS, mapping)) wh_unsupported(call, "that order of threads");
    wh_threads_run(
        call, &(wh_team_t){(size_t)count, wh_launch_subgroup_size(call), true, run_thread, &loop});
    count = 0;
  }
  for (int64_t i = 0; i < count; i++) {
    run_round(call, &loop, i);
    // Workgroups have a shared memory each, and here they take turns with one.
    if (must_meet && call->thread) wh_threads_meet(call, WH_WORKGROUP, NULL, NULL);
  }
  for (size_t i = 0; i < loop.outputs.count; i++)
    wh_give_datum(call, loop.outputs.items[i]->content);
}

static void in_parallel(wh_call_t *call) {
  wh_run_region(call, wh_region_at(call, 0), (wh_data_t){0});
}

static void parallel(wh_call_t *call) {
  wh_ignore(call, "mapping");
  if (call->op->results.count) wh_unsupported(call, "a reduction");
  size_t rank = wh_operand_segment(call, 0).count;
  loop_t loop = loop_of(call, wh_operand_ints(call, 0, rank), wh_operand_ints(call, rank, rank),
                        wh_operand_ints(call, 2 * rank, rank));
  for (int64_t i = 0; i < wh_shape_count(loop.rounds); i++) run_round(call, &loop, i);
}

// clang-format off
const wh_op_row_t wh_parallel_ops[] = {
    {"scf.forall", .kernel = for_all, .error_model = WH_COMPOSITE},
    {"scf.forall.in_parallel", .kernel = in_parallel},
    {"scf.parallel", .kernel = parallel, .error_model = WH_COMPOSITE},
    {0},
};
// clang-format on
