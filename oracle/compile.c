// oracle/compile.c: makes the request for a subject, and hands the evidence to the classifier.
#include "oracle/compile.h"

#include "base/file.h"
#include "oracle/classify/classify.h"
#include "runners/compile/worker/protocol.h"

wh_strings_t wh_compile_flags(wh_arena_t *arena, const wh_subject_t *subject,
                              wh_compile_mode_t mode) {
  // Those flags would abridge the output of a tool, which is then to be evaluated.
  if (mode.is_plain || (subject->run && subject->program->kind == WH_OPT_TOOL))
    return subject->flags;
  return wh_classify_flags(arena, subject->program, subject->flags, mode.wants_dump);
}

static wh_request_t request_for(wh_arena_t *arena, const wh_subject_t *subject,
                                wh_compile_mode_t mode) {
  wh_request_t request = {.input = subject->path,
                          .flags = wh_compile_flags(arena, subject, mode),
                          .stop_after = mode.stop_after,
                          .limits = subject->limits,
                          .may_embed = subject->may_embed,
                          .needs_output = subject->run != NULL};
  request.limits.wants_stack = subject->program->kind != WH_SCRIPT;
  return request;
}

wh_status_t wh_compile_start(wh_arena_t *arena, const wh_subject_t *subject, wh_compile_mode_t mode,
                             wh_run_t *out_run, wh_error_t *err) {
  wh_request_t request = request_for(arena, subject, mode);
  return wh_program_start(arena, subject->program, &request, out_run, err);
}

wh_status_t wh_compile_classify(wh_arena_t *arena, const wh_subject_t *subject, const wh_run_t *run,
                                wh_verdict_t *verdict, wh_error_t *err) {
  if (subject->text.data) WH_TRY(wh_file_check_holds(subject->path, subject->text, err));
  wh_evidence_t evidence = {subject->program, subject->rules, subject->limits,
                            wh_job_result(run->job), .module = verdict->module};
  WH_TRY(wh_file_read(arena, run->log, &evidence.log, err));
  verdict->findings = wh_classify(arena, &evidence);
  verdict->seconds = evidence.result.seconds;
  verdict->cpu_seconds = evidence.result.cpu_seconds;
  verdict->log = evidence.log;
  verdict->output = run->output;
  verdict->was_embedded = run->is_embedded;
  return WH_OK;
}

wh_status_t wh_compile(wh_arena_t *arena, const wh_subject_t *subject, wh_compile_mode_t mode,
                       wh_verdict_t *verdict, wh_error_t *err) {
  wh_request_t request = request_for(arena, subject, mode);
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program, &request, &run, err));
  WH_TRY(wh_compile_classify(arena, subject, &run, verdict, err));
  wh_job_result_t result = wh_job_result(run.job);
  if (!run.is_embedded || result.state != WH_JOB_EXITED || result.code < WH_WORKER_REJECTED)
    return WH_OK;
  wh_verdict_withhold(arena, verdict, WH_CLASS_REJECTED, "the worker did not get to compile it");
  verdict->findings.items[0].is_machines_fault = result.code == WH_WORKER_BROKEN;
  return WH_OK;
}
