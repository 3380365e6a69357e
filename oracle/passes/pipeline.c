// oracle/passes/pipeline.c: has the compiler print its IR, and evaluates what it prints.
#include "oracle/passes/pipeline.h"

#include <math.h>
#include <string.h>

#include "base/clock.h"
#include "base/event.h"
#include "ir/text/parse.h"
#include "ir/text/resources.h"
#include "oracle/run/run_verdict.h"
#include "runners/toolchain/flags.h"

// Before this pass, an op that is tied to an operand gives a new value. After it, it overwrites.
#define COPY_ON_WRITE "iree-stream-materialize-copy-on-write"

static const double LEAST_SECONDS = 0.05;

// What goes wrong only for a while, or only elsewhere, is not the fault that is sought.
static wh_results_t only_where_wrong(wh_arena_t *arena, wh_results_t right, wh_arrays_t got) {
  wh_difference_t difference = wh_compare(arena, right, got);
  if (!difference.wrong) return right;
  wh_results_t narrowed = {0};
  for (size_t r = 0; r < right.count; r++) {
    wh_result_t answer = right.items[r];
    int64_t count = wh_shape_count(answer.array.shape),
            parts = wh_element_parts(answer.array.element);
    bool is_comparable = wh_shape_equal(answer.array.shape, got.items[r].shape) &&
                         answer.array.element->kind == got.items[r].element->kind;
    wh_doubt_t *doubts = WH_NEW(arena, wh_doubt_t, (size_t)count);
    for (int64_t i = 0; i < count; i++) {
      bool is_right = is_comparable;
      for (int64_t n = i * parts; is_right && n < (i + 1) * parts; n++)
        is_right = wh_result_admits(&answer, n, &got.items[r], n);
      doubts[i] = wh_result_allowance(&answer, i * parts);
      if (is_right && doubts[i] >= 0) doubts[i] = INFINITY;
    }
    answer.doubts = doubts;
    WH_PUSH(arena, narrowed, answer);
  }
  return narrowed;
}

// Any pass may choose another order for a sum, or a narrower type for it, so the widest bounds
// come first. Those that judged the run serve where these would excuse it.
static wh_status_t choose_answers(wh_pipeline_t *pipeline, const wh_judgement_t *judgement,
                                  wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  wh_inquiry_t *inquiry = &pipeline->inquiry, widest = *inquiry;
  if (!judgement->exhibit) inquiry->right = judgement->right;
  widest.reference.settings.sums_narrowly = true;
  WH_TRY(wh_inquiry_bound(arena, &widest, err));
  if (widest.right.count && (judgement->finding.class == WH_CLASS_PASS ||
                             wh_compare(arena, widest.right, inquiry->got).is_wrong))
    inquiry->right = widest.right;
  inquiry->right = only_where_wrong(arena, inquiry->right, inquiry->got);
  return WH_OK;
}

// Lowered arithmetic counts on each step being rounded. But if that spoils the source itself, the
// first pass would get the blame.
static wh_status_t choose_rounding(wh_pipeline_t *pipeline, wh_error_t *err) {
  static const wh_rounding_t roundings[] = {WH_ROUNDING_EACH_OP, WH_ROUNDING_NONE};
  wh_ir_judgement_t source = {0};
  for (size_t i = 0; i < WH_COUNT_OF(roundings) && source.standing != WH_IR_RIGHT; i++) {
    pipeline->rounding = roundings[i];
    WH_TRY(wh_ir_judge(pipeline->arena, &pipeline->inquiry, &pipeline->inquiry.reference,
                       roundings[i], &source, err));
  }
  if (source.standing != WH_IR_RIGHT)
    pipeline->problem = "whittle's own evaluator does not give the right answers for the module";
  return WH_OK;
}

static bool is_same(wh_text_t a, wh_text_t b) {
  return a.size == b.size && memcmp(a.data, b.data, a.size) == 0;
}

static void take_dumps(wh_pipeline_t *pipeline, wh_dumps_t dumps) {
  wh_arena_t *arena = pipeline->arena;
  // IREE compiles another module on the side, to work out constants.
  const char *entry =
      wh_string_format(arena, "sym_name = \"%s\"", pipeline->inquiry.calls.items[0].entry.name);
  size_t first_in_place = SIZE_MAX;
  for (const wh_dump_t *dump = dumps.items; dump < WH_END(dumps); dump++) {
    if (!wh_text_find(dump->text, entry)) continue;
    // A pass that runs others is dumped again after them.
    if (!dump->is_before && pipeline->steps.count &&
        is_same(dump->text, WH_END(pipeline->steps)[-1].dump.text))
      continue;
    // That pass may be at fault for changing nothing, and then only the dump before it is there.
    bool is_copier = wh_string_equal(dump->argument, COPY_ON_WRITE);
    if (is_copier) first_in_place = pipeline->steps.count;
    WH_PUSH(arena, pipeline->steps, (wh_pass_step_t){*dump});
  }
  for (size_t i = first_in_place; i < pipeline->steps.count; i++)
    pipeline->steps.items[i].ties_are_in_place = true;
}

static wh_status_t compile_with_dumps(wh_pipeline_t *pipeline, wh_error_t *err) {
  wh_arena_t *arena = pipeline->arena;
  const wh_subject_t *subject = pipeline->inquiry.device_runner.subject;
  wh_request_t request = {
      subject->path,
      wh_flags_without(arena, subject->flags, "^mlir-(elide|print|disable-threading)"),
      .limits = subject->limits};
  wh_strings_extend(arena, &request.flags,
                    WH_STRINGS("--mlir-print-ir-after-all", "--mlir-print-ir-after-change",
                               "--mlir-print-ir-module-scope", "--mlir-print-op-generic",
                               "--mlir-disable-threading"));
  if (wh_subject_is_compile(subject)) {
    request.stop_after = "executable-targets";
    WH_PUSH(arena, request.flags, "--mlir-print-ir-before=" COPY_ON_WRITE);
  }
  wh_event_step("compiling it with the IR after each pass");
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  wh_text_t log;
  WH_TRY(wh_file_read(arena, run.log, &log, err));
  if (wh_job_succeeded(wh_job_result(run.job))) take_dumps(pipeline, wh_dumps_read(arena, log));
  if (!pipeline->steps.count)
    pipeline->problem = "the compiler does not print its IR for this module";
  return WH_OK;
}

wh_status_t wh_pipeline_trace(wh_arena_t *arena, const wh_verdict_t *verdict,
                              wh_pipeline_t *out_pipeline, wh_error_t *err) {
  *out_pipeline = (wh_pipeline_t){arena};
  const wh_run_record_t *record = verdict->record;
  const wh_inquiry_t *inquiry = !record                     ? NULL
                                : record->judgement.exhibit ? record->judgement.exhibit
                                                            : record->inquiry;
  if (!inquiry || !inquiry->calls.count || !record->judgement.right.count) {
    out_pipeline->problem = "there are no results to judge the IR by";
    return WH_OK;
  }
  out_pipeline->inquiry = *inquiry;
  wh_status_t status = choose_answers(out_pipeline, &record->judgement, err);
  if (status == WH_LIMIT) out_pipeline->problem = wh_string_copy(arena, wh_text_of(err->message));
  if (status != WH_OK) return status == WH_LIMIT ? WH_OK : status;
  WH_TRY(choose_rounding(out_pipeline, err));
  return out_pipeline->problem ? WH_OK : compile_with_dumps(out_pipeline, err);
}

// Older releases leave the weights out of what they print.
wh_module_t *wh_pipeline_read(wh_arena_t *arena, const wh_pipeline_t *pipeline, wh_text_t text) {
  wh_resources_t resources = {0}, own = pipeline->inquiry.reference.module->definitions->resources;
  wh_resources_split(arena, text, &text, &resources);
  for (size_t i = 0; i < own.count; i++) WH_PUSH(arena, resources, own.items[i]);
  wh_module_t *module = NULL;
  wh_error_t ignored;
  return wh_module_parse(arena, "the dump", text, resources, &module, &ignored) == WH_OK ? module
                                                                                         : NULL;
}

wh_status_t wh_pipeline_judge_text(const wh_pipeline_t *pipeline, const wh_pass_step_t *step,
                                   wh_text_t text, double seconds, wh_ir_judgement_t *out_judgement,
                                   wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_reference_t lowered =
      wh_reference_on(arena, &pipeline->inquiry.reference, wh_pipeline_read(arena, pipeline, text));
  lowered.settings.ties_are_in_place = step->ties_are_in_place;
  lowered.settings.seconds = fmax(seconds, LEAST_SECONDS);
  double deadline = wh_clock_now() + lowered.settings.seconds;
  *out_judgement = (wh_ir_judgement_t){WH_IR_UNKNOWN, "whittle cannot read it"};
  wh_status_t status = lowered.module ? wh_ir_judge(arena, &pipeline->inquiry, &lowered,
                                                    pipeline->rounding, out_judgement, err)
                                      : WH_OK;
  if (out_judgement->standing == WH_IR_UNKNOWN && wh_clock_now() > deadline)
    out_judgement->why = "evaluating it takes too long; --time-limit allows more";
  if (out_judgement->why)
    out_judgement->why = wh_string_copy(pipeline->arena, wh_text_of(out_judgement->why));
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_pipeline_judge(wh_pipeline_t *pipeline, size_t index, double seconds,
                              wh_error_t *err) {
  wh_pass_step_t *step = &pipeline->steps.items[index];
  if (step->is_judged) return WH_OK;
  step->is_judged = true;
  wh_event_step("evaluating the IR after %s", step->dump.pass);
  return wh_pipeline_judge_text(pipeline, step, step->dump.text, seconds, &step->judgement, err);
}

wh_status_t wh_pipeline_judge_all(wh_pipeline_t *pipeline, double deadline, wh_error_t *err) {
  size_t count = pipeline->steps.count;
  for (size_t i = 0; i < count; i++)
    WH_TRY(wh_pipeline_judge(pipeline, i, (deadline - wh_clock_now()) / (double)(count - i), err));
  return WH_OK;
}
