// oracle/passes/llvm.c: bisects LLVM's passes with `--opt-bisect-limit`, by real runs.
#include "oracle/passes/llvm.h"

#include <stdlib.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/regex.h"
#include "runners/toolchain/flags.h"

#define LISTED_PASS "^BISECT: (?:NOT )?running pass \\((\\d{1,9})\\) (.*?) on "

typedef struct {
  wh_ir_standing_t standing;
  size_t listed;     // How many passes there are, whether they ran or not.
  const char *last;  // The last that ran.
} trial_t;

static wh_status_t try_limit(wh_arena_t *arena, const wh_pipeline_t *pipeline, size_t limit,
                             trial_t *out_trial, wh_error_t *err) {
  *out_trial = (trial_t){0};
  wh_inquiry_t inquiry = pipeline->inquiry;
  const wh_subject_t *subject = inquiry.device_runner.subject;
  wh_request_t request = {
      subject->path,
      wh_flags_without(arena, subject->flags, "^(opt-bisect-limit|mlir-disable-threading)$"),
      .limits = subject->limits};
  WH_PUSH(arena, request.flags, "--mlir-disable-threading");
  WH_PUSH(arena, request.flags, wh_string_format(arena, "--opt-bisect-limit=%zu", limit));
  wh_event_step("compiling it with %zu of LLVM's passes", limit);
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  if (!wh_job_succeeded(wh_job_result(run.job))) return WH_OK;
  wh_text_t log;
  WH_TRY(wh_file_read(arena, run.log, &log, err));
  for (wh_match_t match; wh_regex_next(wh_regex_of(LISTED_PASS), &log, &match);) {
    size_t number = strtoul(match.groups[1].data, NULL, 10);
    out_trial->listed = WH_MAX(out_trial->listed, number);
    if (number == limit) out_trial->last = wh_string_printable(pipeline->arena, match.groups[2]);
  }
  inquiry.compiled = run.output;
  WH_TRY(wh_inquiry_run(arena, &inquiry, err));
  if (inquiry.got.count) out_trial->standing = inquiry.is_proven ? WH_IR_WRONG : WH_IR_RIGHT;
  return WH_OK;
}

static wh_status_t try_apart(const wh_pipeline_t *pipeline, size_t limit, trial_t *out_trial,
                             wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = try_limit(arena, pipeline, limit, out_trial, err);
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_llvm_pass_search(const wh_pipeline_t *pipeline, double deadline,
                                const char **out_pass, wh_error_t *err) {
  *out_pass = NULL;
  if (!wh_subject_is_compile(pipeline->inquiry.device_runner.subject)) return WH_OK;
  trial_t trial;
  WH_TRY(try_apart(pipeline, 0, &trial, err));
  // Passes that run make work for more, so the first list is only a guess at the end.
  size_t right = 0, wrong = SIZE_MAX;
  const char *last_of_wrong = NULL;
  while (right + 1 < wrong) {
    if (trial.standing == WH_IR_UNKNOWN || (trial.standing == WH_IR_WRONG && wrong == SIZE_MAX) ||
        (wrong == SIZE_MAX && trial.listed <= right) || wh_clock_now() >= deadline)
      return WH_OK;
    size_t limit = wrong == SIZE_MAX ? trial.listed : right + (wrong - right) / 2;
    WH_TRY(try_apart(pipeline, limit, &trial, err));
    if (trial.standing == WH_IR_RIGHT) right = limit;
    if (trial.standing == WH_IR_WRONG) {
      wrong = limit;
      last_of_wrong = trial.last;
    }
  }
  *out_pass = last_of_wrong;
  return WH_OK;
}
