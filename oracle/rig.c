// oracle/rig.c: tells a program that failed from a device that is not there.
#include "oracle/rig.h"

#include <signal.h>
#include <string.h>

#include "base/console.h"
#include "base/encoding.h"
#include "base/janitor.h"
#include "oracle/classify/crash.h"
#include "oracle/ops/op.h"
#include "runners/devices.h"
#include "runners/flags.h"

// The device is there, but it is not the one that the module was compiled for.
#define WRONG_DEVICE                                                                      \
  "NoBinaryForGpu|NO_BINARY_FOR_GPU|mismatched target chip|UNSUPPORTED_PTX|not found or " \
  "unavailable|"                                                                          \
  "INCOMPATIBLE;|no executable loader|creating (driver for )?device"
#define MISSING_IMPORT "not registered on the context|required import .* not (found|resolved)"

// Other programs have the GPU, or its memory.
#define BUSY_DEVICE                                                                         \
  "CUDA_ERROR_(OUT_OF_MEMORY|DEVICES?_UNAVAILABLE)|hipError(OutOfMemory|MemoryAllocation)|" \
  "HSA_STATUS_ERROR_OUT_OF_RESOURCES|VK_ERROR_OUT_OF_(DEVICE|HOST)_MEMORY"

static const double SECONDS_FOR_A_BUSY_DEVICE = 0.5;

static const char *device_of(const wh_subject_t *subject) {
  const wh_target_t *target = wh_target_of_flags(subject->flags);
  return subject->run->device ? subject->run->device : target ? target->driver : NULL;
}

bool wh_subject_runs_here(const wh_subject_t *subject) {
  return subject->run && !subject->run->via.count && wh_device_is_processor(device_of(subject));
}

const char *wh_rig_open(wh_arena_t *arena, const wh_subject_t *subject, wh_strings_t parameters,
                        wh_rig_t *out_rig) {
  const wh_run_plan_t *plan = subject->run;
  const char *device = device_of(subject);
  *out_rig =
      (wh_rig_t){subject, {subject->program, device, plan->via, parameters, subject->limits}};
  if (!subject->program->toolchain->runtime)
    return wh_string_format(arena, "it compiles, but there is no iree-run-module beside %s",
                            subject->program->toolchain->compiler);
  return device ? NULL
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

wh_status_t wh_rig_compile_variant(wh_arena_t *arena, wh_rig_t *rig, wh_module_t *variant,
                                   const char **out_compiled, wh_error_t *err) {
  *out_compiled = NULL;
  const wh_subject_t *subject = NULL;
  WH_TRY(wh_subject_of_variant(arena, rig->subject, variant, &subject, err));
  if (!subject) return WH_OK;
  rig->subject = subject;
  return wh_subject_compile(arena, subject, out_compiled, err);
}

// IREE's status, as in "OUT_OF_RANGE; what happened", or else the last line.
static const char *complaint_of(wh_arena_t *arena, wh_text_t log) {
  wh_match_t match = {{wh_text_last_line(log)}};
  wh_regex_find(wh_regex_of("\\b[A-Z][A-Z_]{4,}; [^;\\n]*"), log, &match);
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, match.groups[0], 300)));
}

static wh_finding_t no_device(wh_arena_t *arena, const wh_rig_t *rig, const char *why) {
  return wh_finding_make(
      arena, WH_CLASS_NO_DEVICE, NULL,
      wh_string_format(arena, "it compiles, but no '%s' device can run it%s: %s",
                       rig->runtime.device, rig->runtime.via.count ? "" : " here", why));
}

static bool may_lack_instructions(wh_strings_t flags) {
  const char *cpu = wh_flags_value(flags, "iree-llvmcpu-target-cpu");
  return (cpu && !wh_string_equal(cpu, "generic")) ||
         wh_flags_value(flags, "iree-llvmcpu-target-cpu-features");
}

// A kernel that needs more registers or shared memory than the chip has is the compiler's fault.
static bool is_busy(const wh_rig_t *rig, const wh_execution_t *execution) {
  if (wh_job_succeeded(execution->result) || wh_device_is_processor(rig->runtime.device))
    return false;
  return wh_regex_find(wh_regex_of(BUSY_DEVICE), execution->log, NULL) ||
         (wh_text_find(execution->log, "RESOURCE_EXHAUSTED;") &&
          !wh_regex_find(wh_regex_of("(?i)LAUNCH_?OUT_?OF_?RESOURCES|shared memory|stack"),
                         execution->log, NULL));
}

wh_finding_t wh_rig_classify(wh_arena_t *arena, const wh_rig_t *rig,
                             const wh_execution_t *execution) {
  wh_job_result_t result = execution->result;
  wh_finding_t killed;
  if (wh_classify_kill(arena, result, &killed)) return killed;
  if (is_busy(rig, execution))
    return wh_finding_of_machine(
        arena, NULL,
        wh_string_format(arena, "the '%s' device is busy, or has too little memory free: %s",
                         rig->runtime.device, complaint_of(arena, execution->log)));
  const char *complaint = complaint_of(arena, execution->log);
  if (result.state == WH_JOB_TIMED_OUT) {
    return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, WH_RUN_HANG,
                           wh_string_format(arena, "the compiled program does not finish in %g s",
                                            rig->runtime.limits.seconds));
  }
  if (result.state == WH_JOB_OUT_OF_MEMORY)
    return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, "out of memory",
                           "the compiled program passes the memory limit");
  if (result.state == WH_JOB_SIGNALLED) {
    if (result.code == SIGILL && may_lack_instructions(rig->subject->flags))
      return no_device(arena, rig, "the processor lacks an instruction of the target's");
    const char *name = wh_signal_name(arena, result.code);
    return wh_finding_make(arena, WH_CLASS_RUNTIME_CRASH, name,
                           wh_string_format(arena, "the compiled program dies of %s", name));
  }
  if (execution->problem)
    return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, "a result is not whole",
                           execution->problem);
  if (result.code == 0) return wh_finding_make(arena, WH_CLASS_PASS, NULL, "it runs");
  if (wh_regex_find(wh_regex_of(WH_MACHINE_TROUBLE), execution->log, NULL))
    return wh_finding_of_machine(arena, NULL, complaint);
  if (wh_regex_find(wh_regex_of(WRONG_DEVICE), execution->log, NULL))
    return no_device(arena, rig, complaint);
  if (wh_regex_find(wh_regex_of(MISSING_IMPORT), execution->log, NULL))
    return wh_finding_make(
        arena, WH_CLASS_UNSUPPORTED, NULL,
        wh_string_format(arena, "it needs more than iree-run-module has: %s", complaint));
  if (!*complaint) complaint = wh_string_format(arena, "exit code %d with no message", result.code);
  return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, wh_message_mask(arena, complaint),
                         complaint);
}

wh_status_t wh_rig_run(wh_arena_t *arena, const wh_rig_t *rig, const char *compiled,
                       const wh_module_t *module, wh_entry_calls_t calls,
                       wh_execution_t *out_execution, wh_finding_t *out_finding, wh_error_t *err) {
  WH_TRY(wh_runtime_call(arena, &rig->runtime, compiled, module, calls, out_execution, err));
  if (is_busy(rig, out_execution)) {
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + SECONDS_FOR_A_BUSY_DEVICE, &(size_t){0}, err));
    WH_TRY(wh_runtime_call(arena, &rig->runtime, compiled, module, calls, out_execution, err));
  }
  *out_finding = out_execution->unreachable ? no_device(arena, rig, out_execution->unreachable)
                                            : wh_rig_classify(arena, rig, out_execution);
  if (!wh_class_is_failure(out_finding->class) || wh_device_is_processor(rig->runtime.device))
    return WH_OK;
  // Drivers have many ways to say that they found no hardware.
  wh_execution_t listing;
  WH_TRY(wh_runtime_ask(arena, &rig->runtime, "list_devices", &listing, err));
  if (!wh_job_succeeded(listing.result) || !wh_text_trim(listing.log).size)
    *out_finding = no_device(
        arena, rig, listing.log.size ? complaint_of(arena, listing.log) : "its driver lists none");
  return WH_OK;
}

wh_status_t wh_rig_run_variant(wh_arena_t *arena, const wh_rig_t *rig, const char *compiled,
                               const wh_module_t *variant, wh_entry_calls_t calls,
                               wh_arrays_t *out_results, wh_error_t *err) {
  *out_results = (wh_arrays_t){0};
  wh_execution_t execution;
  wh_finding_t finding;
  WH_TRY(wh_rig_run(arena, rig, compiled, variant, calls, &execution, &finding, err));
  // Taking this for a variant that is not wrong would move the blame to another op.
  if (wh_finding_blames_machine(&finding))
    return wh_error_set(err, WH_SYSTEM, "running a part of it: %s", finding.message);
  if (finding.class == WH_CLASS_PASS) *out_results = execution.results;
  return WH_OK;
}

static bool is_elementwise(const wh_op_t *op) {
  const char *loops = wh_op_attr(op, "iterator_types");
  if (loops) return !strstr(loops, "reduction");
  return wh_op_is_elementwise(op) || wh_regex_test("^(tensor\\.|linalg\\.(fill|index)$)", op->name);
}

wh_status_t wh_rig_distrusts(wh_arena_t *arena, const wh_rig_t *rig, const wh_module_t *module,
                             bool *out_distrusts, wh_error_t *err) {
  *out_distrusts = false;
  bool is_plain = true;
  for (size_t i = 0; i < module->ops.count; i++)
    is_plain &= !wh_op_is_compute(module->ops.items[i]) || is_elementwise(module->ops.items[i]);
  if (is_plain || !wh_string_starts_with(rig->runtime.device, "vulkan")) return WH_OK;
  wh_execution_t listing;
  WH_TRY(wh_runtime_ask(arena, &rig->runtime, "dump_devices", &listing, err));
  // The first is the one that the runtime takes.
  wh_match_t first;
  *out_distrusts = wh_regex_find(wh_regex_of("--device=.*\\n.*"), listing.log, &first) &&
                   wh_text_find(first.groups[0], "llvmpipe");
  return WH_OK;
}
