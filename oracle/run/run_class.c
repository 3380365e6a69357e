// oracle/run/run_class.c: tells a program that failed from a device that is not there, or not able.
#include <signal.h>

#include "base/encoding.h"
#include "oracle/classify/crash.h"
#include "oracle/run/device_choice.h"
#include "oracle/run/device_runner.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"

// IREE suspects the chip whenever a kernel does not load, whatever the reason.
#define KERNEL_DOES_NOT_LOAD \
  "NoBinaryForGpu|NO_BINARY_FOR_GPU|mismatched target chip|UNSUPPORTED_PTX"
#define WRONG_DEVICE \
  "not found or unavailable|INCOMPATIBLE;|no executable loader|creating (driver for )?device"
#define MISSING_IMPORT "not registered on the context|required import .* not (found|resolved)"

// Other programs have the GPU, or its memory.
#define BUSY_DEVICE                                                                         \
  "CUDA_ERROR_(OUT_OF_MEMORY|DEVICES?_UNAVAILABLE)|hipError(OutOfMemory|MemoryAllocation)|" \
  "HSA_STATUS_ERROR_OUT_OF_RESOURCES|VK_ERROR_OUT_OF_(DEVICE|HOST)_MEMORY"

// ROCm prints one of these, and then aborts for all alike.
#define ROCM_ABORTS \
  "(Memory access fault by GPU|HSA_STATUS_ERROR\\w*|GPU Hang|HW Exception(?!.*GPU Hang))"

static bool says(const wh_execution_t *execution, const char *pattern) {
  return wh_regex_find(wh_regex_of(pattern), execution->log, NULL);
}

static const char *shorten(wh_arena_t *arena, wh_text_t text) {
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, text, 300)));
}

// IREE's status, as in "OUT_OF_RANGE; what happened", or else the last line.
static const char *complaint_of(wh_arena_t *arena, wh_text_t log) {
  wh_match_t match = {{wh_text_last_line(log)}};
  wh_regex_find(wh_regex_of("\\b[A-Z][A-Z_]{4,}; [^;\\n]*"), log, &match);
  return shorten(arena, match.groups[0]);
}

wh_finding_t wh_device_runner_lacks_device(wh_arena_t *arena, const wh_device_runner_t *runner,
                                           const char *why) {
  const wh_runtime_t *runtime = &runner->runtime;
  const char *stand_in = wh_device_find(runtime->device)->emulated_by;
  bool could_emulate = stand_in && !runtime->via.count && wh_emulator_folder(arena);
  return wh_finding_make(
      arena, WH_CLASS_NO_DEVICE, NULL,
      wh_string_format(
          arena, "it compiles, but no '%s' device can run it%s: %s%s", runtime->device,
          runtime->via.count ? "" : " here",
          *why ? complaint_of(arena, wh_text_of(why)) : "its driver lists none",
          could_emulate ? wh_string_format(arena, "; --device %s needs no GPU", stand_in) : ""));
}

static bool may_lack_instructions(wh_strings_t flags) {
  const char *cpu = wh_flags_value(flags, "iree-llvmcpu-target-cpu");
  return (cpu && !wh_string_equal(cpu, "generic")) ||
         wh_flags_value(flags, "iree-llvmcpu-target-cpu-features");
}

// A kernel that needs more registers or shared memory than the chip has is the compiler's fault.
bool wh_device_runner_is_busy(const wh_device_runner_t *runner, const wh_execution_t *execution) {
  if (wh_job_succeeded(execution->result) ||
      wh_device_kind(runner->runtime.device) == WH_DEVICE_PROCESSOR)
    return false;
  return says(execution, BUSY_DEVICE) ||
         (says(execution, "RESOURCE_EXHAUSTED;") &&
          !says(execution, "(?i)LAUNCH_?OUT_?OF_?RESOURCES|shared memory|stack"));
}

wh_finding_t wh_finding_of_report(wh_arena_t *arena, wh_emulator_report_t report) {
  return wh_finding_make(
      arena, report.kind == WH_GPU_UNSUPPORTED ? WH_CLASS_UNSUPPORTED : WH_CLASS_RUNTIME_ERROR,
      report.title, report.message);
}

// The emulator is far slower than a GPU, and all of a device's memory is the host's.
static wh_finding_t classify_limit(wh_arena_t *arena, const wh_device_runner_t *runner,
                                   wh_job_state_t state) {
  double seconds = runner->runtime.limits.seconds;
  bool is_time = state == WH_JOB_TIMED_OUT;
  if (wh_device_kind(runner->runtime.device) == WH_DEVICE_EMULATED)
    return wh_finding_make(
        arena, WH_CLASS_INCONCLUSIVE, NULL,
        is_time
            ? wh_string_format(arena,
                               "it compiles, but the emulated GPU does not finish it in %g s; "
                               "--timeout gives it longer",
                               seconds)
            : "it compiles, but the emulated GPU passes the memory limit; --memory gives it more");
  if (!is_time)
    return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, "out of memory",
                           "the compiled program passes the memory limit");
  wh_finding_t hang = wh_finding_make(
      arena, WH_CLASS_RUNTIME_ERROR, "it does not finish",
      wh_string_format(arena, "the compiled program does not finish in %g s", seconds));
  hang.is_hang = true;
  return hang;
}

static wh_finding_t classify_signal(wh_arena_t *arena, const wh_device_runner_t *runner,
                                    const wh_execution_t *execution) {
  int signal = execution->result.code;
  if (signal == SIGILL && may_lack_instructions(runner->subject->flags))
    return wh_device_runner_lacks_device(arena, runner,
                                         "the processor lacks an instruction of the target's");
  const char *name = wh_signal_name(arena, signal);
  wh_finding_t plain =
      wh_finding_make(arena, WH_CLASS_RUNTIME_CRASH, name,
                      wh_string_format(arena, "the compiled program dies of %s", name));
  if (execution->crash_site) WH_PUSH(arena, plain.frames, execution->crash_site);
  wh_match_t reason;
  if (signal != SIGABRT || !wh_regex_find(wh_regex_of(ROCM_ABORTS ".*"), execution->log, &reason))
    return plain;
  wh_finding_t finding = wh_finding_make(
      arena, WH_CLASS_RUNTIME_CRASH,
      wh_string_format(arena, "%s after %s", name, shorten(arena, reason.groups[1])),
      wh_string_format(arena, "%s after: %s", plain.message, shorten(arena, reason.groups[0])));
  finding.former_signature = plain.signature;
  return finding;
}

static wh_finding_t classify_refused_kernel(wh_arena_t *arena, const wh_device_runner_t *runner,
                                            const wh_execution_t *execution) {
  const char *complaint = complaint_of(arena, execution->log);
  if (!wh_devices_run_trivial_module(runner->subject, runner->runtime.devices))
    return wh_device_runner_lacks_device(arena, runner, complaint);
  // The driver's own words, such as an assembler's, follow IREE's guesses.
  wh_match_t log;
  if (wh_regex_find(
          wh_regex_of("bitcode directory\\?; (?!while invoking)(?s)(.+?); while invoking"),
          execution->log, &log))
    complaint =
        wh_string_format(arena, "%s: %s", complaint, shorten(arena, wh_text_trim(log.groups[1])));
  return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, wh_message_mask(arena, complaint),
                         complaint);
}

wh_finding_t wh_device_runner_classify(wh_arena_t *arena, const wh_device_runner_t *runner,
                                       const wh_execution_t *execution) {
  wh_job_result_t result = execution->result;
  wh_finding_t killed;
  if (wh_classify_kill(arena, result, &killed)) return killed;
  if (execution->report.kind && execution->report.kind != WH_GPU_HAZARD)
    return wh_finding_of_report(arena, execution->report);
  const char *complaint = complaint_of(arena, execution->log);
  if (wh_device_runner_is_busy(runner, execution))
    return wh_finding_of_machine(
        arena, NULL,
        wh_string_format(arena, "the '%s' device is busy, or has too little memory free: %s",
                         runner->runtime.device, complaint));
  if (result.state == WH_JOB_TIMED_OUT || result.state == WH_JOB_OUT_OF_MEMORY)
    return classify_limit(arena, runner, result.state);
  if (result.state == WH_JOB_SIGNALLED) return classify_signal(arena, runner, execution);
  if (execution->problem)
    return wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, "a result is not whole",
                           execution->problem);
  if (result.code == 0) return wh_finding_make(arena, WH_CLASS_PASS, NULL, "it runs");
  if (says(execution, WH_MACHINE_TROUBLE)) return wh_finding_of_machine(arena, NULL, complaint);
  if (says(execution, KERNEL_DOES_NOT_LOAD))
    return classify_refused_kernel(arena, runner, execution);
  if (says(execution, WRONG_DEVICE)) return wh_device_runner_lacks_device(arena, runner, complaint);
  if (says(execution, MISSING_IMPORT))
    return wh_finding_make(
        arena, WH_CLASS_UNSUPPORTED, NULL,
        wh_string_format(arena, "it needs more than iree-run-module has: %s", complaint));
  if (!*complaint) complaint = wh_string_format(arena, "exit code %d with no message", result.code);
  wh_finding_t finding =
      wh_finding_make(arena, WH_CLASS_RUNTIME_ERROR, wh_message_mask(arena, complaint), complaint);
  // The CPU's runtime says this when it gets no memory, and also for some bugs of its own.
  finding.may_be_transient = wh_string_starts_with(complaint, "RESOURCE_EXHAUSTED;");
  return finding;
}
