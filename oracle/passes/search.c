// oracle/passes/search.c: bisects a pipeline, and steps around IR that has no answer.
#include "oracle/passes/search.h"

#include <math.h>

#include "base/clock.h"
#include "oracle/passes/llvm.h"

// The steps from `first` up to `end` are in question. All before are right, and `end` is wrong or
// is past the last.
typedef struct {
  size_t first;
  size_t end;
} range_t;

// The step that has not been judged and is nearest to the middle, or `end`.
static size_t choose_step(const wh_pipeline_t *pipeline, range_t range) {
  size_t middle = range.first + (range.end - range.first) / 2, chosen = range.end, least = SIZE_MAX;
  for (size_t i = range.first; i < range.end; i++) {
    size_t distance = i < middle ? middle - i : i - middle;
    if (pipeline->steps.items[i].is_judged || distance >= least) continue;
    chosen = i;
    least = distance;
  }
  return chosen;
}

static wh_status_t narrow(wh_pipeline_t *pipeline, double deadline, range_t *range,
                          wh_error_t *err) {
  for (size_t i; (i = choose_step(pipeline, *range)) < range->end;) {
    double rounds = log2((double)(range->end - range->first)) + 2;
    WH_TRY(wh_pipeline_judge(pipeline, i, (deadline - wh_clock_now()) / rounds, err));
    wh_ir_standing_t standing = pipeline->steps.items[i].judgement.standing;
    if (standing == WH_IR_RIGHT) range->first = i + 1;
    if (standing == WH_IR_WRONG) range->end = i;
  }
  return WH_OK;
}

static void blame_range(const wh_pipeline_t *pipeline, range_t range, wh_pass_blame_t *blame) {
  wh_arena_t *arena = pipeline->arena;
  const wh_pass_step_t *steps = pipeline->steps.items;
  for (size_t i = range.first; i <= range.end && i < pipeline->steps.count; i++) {
    if (!wh_strings_contain(blame->candidates, steps[i].dump.pass))
      WH_PUSH(arena, blame->candidates, steps[i].dump.pass);
  }
  blame->explanation =
      wh_string_format(arena, "whittle has no answer for the IR after %s: %s",
                       steps[range.first].dump.pass, steps[range.first].judgement.why);
}

wh_status_t wh_pass_search(wh_pipeline_t *pipeline, double deadline, wh_pass_blame_t *out_blame,
                           wh_error_t *err) {
  *out_blame = (wh_pass_blame_t){.explanation = pipeline->problem};
  if (pipeline->problem) return WH_OK;
  range_t range = {0, pipeline->steps.count};
  WH_TRY(narrow(pipeline, deadline, &range, err));
  out_blame->may_lie_below = range.end == pipeline->steps.count;
  if (range.first < range.end) {
    blame_range(pipeline, range, out_blame);
  } else if (out_blame->may_lie_below) {
    WH_TRY(wh_llvm_pass_search(pipeline, deadline, &out_blame->llvm_pass, err));
    out_blame->explanation = out_blame->llvm_pass
                                 ? "the IR after MLIR's last pass is right, and so is the run if "
                                   "LLVM stops optimizing before this one"
                                 : "the IR after MLIR's last pass is right, so the fault lies "
                                   "between that and the machine code, or in the runtime";
  } else {
    out_blame->step = &pipeline->steps.items[range.end];
    out_blame->explanation =
        wh_string_format(pipeline->arena, "in the IR after it, %s", out_blame->step->judgement.why);
  }
  return WH_OK;
}

void wh_pass_blame_apply(const wh_pass_blame_t *blame, wh_finding_t *finding) {
  finding->pass = blame->step ? blame->step->dump.pass : blame->llvm_pass;
  finding->pass_argument = blame->step ? blame->step->dump.argument : NULL;
}
