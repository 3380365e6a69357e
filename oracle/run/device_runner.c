// oracle/run/device_runner.c: compiles and runs a subject, and variants of it.
#include "oracle/run/device_runner.h"

#include <string.h>

#include "base/clock.h"
#include "base/janitor.h"
#include "oracle/classify/crash.h"
#include "oracle/ops/op.h"
#include "oracle/run/device_choice.h"
#include "oracle/run/tool_output.h"
#include "runners/device/devices.h"

static const double SECONDS_FOR_A_BUSY_DEVICE = 0.5;

static wh_device_kind_t kind_of_device(const wh_subject_t *subject) {
  wh_arena_t *arena = wh_arena_create();
  wh_device_kind_t kind = wh_device_kind(wh_devices_principal(wh_subject_devices(arena, subject)));
  wh_arena_destroy(arena);
  return kind;
}

bool wh_subject_runs_here(const wh_subject_t *subject) {
  return subject->run && !subject->run->via.count && kind_of_device(subject) != WH_DEVICE_GPU;
}

bool wh_subject_is_emulated(const wh_subject_t *subject) {
  return subject->run && kind_of_device(subject) == WH_DEVICE_EMULATED;
}

const char *wh_device_runner_open(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_strings_t parameters, wh_device_runner_t *out_runner) {
  const wh_run_plan_t *plan = subject->run;
  *out_runner = (wh_device_runner_t){
      subject, wh_runtime_make(subject->program, wh_subject_devices(arena, subject), plan->via,
                               subject->limits)};
  wh_runtime_t *runtime = &out_runner->runtime;
  runtime->parameters = parameters;
  runtime->emulation.threads = plan->threads;
  if (subject->program->kind == WH_OPT_TOOL) return NULL;
  if (!subject->program->toolchain->runtime)
    return wh_string_format(arena, "it compiles, but there is no iree-run-module beside %s",
                            subject->program->toolchain->compiler);
  if (wh_device_kind(runtime->device) == WH_DEVICE_EMULATED && !wh_emulator_folder(arena))
    return wh_string_format(arena, "it compiles, but %s", wh_emulator_absence);
  return runtime->device
             ? NULL
             : "it compiles, but whittle knows no device for its target; --device names one";
}

wh_status_t wh_subject_compile(wh_arena_t *arena, const wh_subject_t *subject,
                               const char **out_compiled, wh_error_t *err) {
  wh_run_t run;
  WH_TRY(wh_program_run(arena, subject->program,
                        &(wh_request_t){subject->path, subject->flags, .limits = subject->limits},
                        &run, err));
  wh_finding_t killed;
  if (wh_classify_kill(arena, wh_job_result(run.job), &killed))
    return wh_error_set(err, WH_SYSTEM, "compiling it again: %s", killed.message);
  *out_compiled = wh_job_succeeded(wh_job_result(run.job)) ? run.output : NULL;
  return WH_OK;
}

wh_status_t wh_subject_of_variant(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_module_t *variant, const wh_subject_t **out_subject,
                                  wh_error_t *err) {
  *out_subject = NULL;
  wh_printed_t printed = wh_module_print(arena, variant);
  wh_printer_t printer = wh_subject_printer(subject);
  wh_pieces_t pieces;
  wh_status_t status = wh_syntax_print(arena, &printer, &printed, WH_CUSTOM, &pieces, err);
  if (status != WH_OK) return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
  wh_subject_t *own = wh_arena_copy(arena, subject, 1, sizeof *own);
  *out_subject = own;
  WH_TRY(wh_scratch_file(arena, "variant.mlir", wh_text_of(""), &own->path, err));
  return wh_file_write_pieces(own->path, pieces, err);
}

wh_status_t wh_device_runner_compile_variant(wh_arena_t *arena, wh_device_runner_t *runner,
                                             wh_module_t *variant, const char **out_compiled,
                                             wh_error_t *err) {
  *out_compiled = NULL;
  // The evaluator makes these checks, and IREE cannot compile a constant that is checked and
  // returned.
  for (size_t i = 0; i < variant->ops.count; i++)
    variant->ops.items[i]->is_erased |= wh_op_is(variant->ops.items[i], WH_CHECK);
  wh_module_commit(variant);
  const wh_subject_t *subject = NULL;
  WH_TRY(wh_subject_of_variant(arena, runner->subject, variant, &subject, err));
  if (!subject) return WH_OK;
  runner->subject = subject;
  return wh_subject_compile(arena, subject, out_compiled, err);
}

wh_status_t wh_device_runner_find_absence(wh_arena_t *arena, const wh_device_runner_t *runner,
                                          const char **out_absence, wh_error_t *err) {
  *out_absence = NULL;
  if (wh_device_kind(runner->runtime.device) == WH_DEVICE_PROCESSOR) return WH_OK;
  const wh_device_listing_t *listing = NULL;
  WH_TRY(wh_runtime_list(arena, &runner->runtime, &listing, err));
  if (!listing->has_device) *out_absence = listing->printed;
  return WH_OK;
}

wh_status_t wh_device_runner_run(wh_arena_t *arena, const wh_device_runner_t *runner,
                                 const char *compiled, const wh_module_t *module,
                                 wh_entry_calls_t calls, wh_execution_t *out_execution,
                                 wh_finding_t *out_finding, wh_error_t *err) {
  if (runner->subject->program->kind == WH_OPT_TOOL)
    return wh_tool_output_run(arena, runner, compiled, module, calls, out_execution, out_finding,
                              err);
  const char *absence = NULL;
  WH_TRY(wh_device_runner_find_absence(arena, runner, &absence, err));
  WH_TRY(wh_runtime_call(arena, &runner->runtime, compiled, module, calls, out_execution, err));
  if (wh_device_runner_is_busy(runner, out_execution)) {
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + SECONDS_FOR_A_BUSY_DEVICE, &(size_t){0}, err));
    WH_TRY(wh_runtime_call(arena, &runner->runtime, compiled, module, calls, out_execution, err));
  }
  *out_finding = out_execution->unreachable
                     ? wh_device_runner_lacks_device(arena, runner, out_execution->unreachable)
                     : wh_device_runner_classify(arena, runner, out_execution);
  // Drivers have many ways to say that they found no hardware.
  if (wh_class_is_failure(out_finding->class) && absence)
    *out_finding = wh_device_runner_lacks_device(arena, runner, absence);
  return WH_OK;
}

wh_status_t wh_device_runner_run_variant(wh_arena_t *arena, const wh_device_runner_t *runner,
                                         const char *compiled, const wh_module_t *variant,
                                         wh_entry_calls_t calls, wh_arrays_t *out_results,
                                         wh_error_t *err) {
  *out_results = (wh_arrays_t){0};
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_device_runner_run(arena, runner, compiled, variant, calls, &execution, &finding, err));
  // Taking this for a variant that is not wrong would move the blame to another op.
  if (wh_finding_blames_machine(&finding))
    return wh_error_set(err, WH_SYSTEM, "running a part of it: %s", finding.message);
  if (finding.class == WH_CLASS_PASS) *out_results = execution.results;
  return WH_OK;
}

static bool is_elementwise(const wh_op_t *op) {
  const char *loops = wh_op_attr(op, "iterator_types");
  if (loops) return !strstr(loops, "reduction");
  return wh_op_is_elementwise(op) || wh_op_traits(op).joins_any_loop;
}

wh_status_t wh_device_runner_distrusts(wh_arena_t *arena, const wh_device_runner_t *runner,
                                       const wh_module_t *module, bool *out_distrusts,
                                       wh_error_t *err) {
  *out_distrusts = false;
  bool is_plain = true;
  for (size_t i = 0; i < module->ops.count; i++)
    is_plain &= !wh_op_is_compute(module->ops.items[i]) || is_elementwise(module->ops.items[i]);
  const char *unsound = wh_device_find(runner->runtime.device)->unsound_driver;
  if (is_plain || !unsound) return WH_OK;
  wh_execution_t listing;
  WH_TRY(wh_runtime_ask(arena, &runner->runtime, "dump_devices", &listing, err));
  // The first is the one that the runtime takes.
  wh_match_t first;
  *out_distrusts = wh_regex_find(wh_regex_of("--device=.*\\n.*"), listing.log, &first) &&
                   wh_text_find(first.groups[0], unsound);
  return WH_OK;
}
