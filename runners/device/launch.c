// runners/device/launch.c: starts iree-run-module on a processor, a GPU, the emulator or another
// machine.
#include <signal.h>
#include <string.h>

#include "base/file.h"
#include "base/janitor.h"
#include "base/map.h"
#include "runners/device/devices.h"
#include "runners/device/remote.h"
#include "runners/device/runtime.h"
#include "runners/device/turns.h"

// A GPU run that takes longer may be waiting for a kernel that has failed.
static const double SECONDS_BEFORE_SUSPICION = 20;
static const double SECONDS_TO_ANSWER = 30;

static wh_status_t run_here(wh_arena_t *arena, const wh_runtime_t *runtime, wh_command_t command,
                            wh_execution_t *execution, wh_error_t *err) {
  wh_device_kind_t kind = wh_device_kind(runtime->device);
  const char *reports = NULL;
  wh_arena_t *turn = wh_arena_create();
  wh_status_t status =
      kind == WH_DEVICE_EMULATED
          ? wh_emulation_prepare(arena, runtime->emulation, &command.environment, &reports, err)
      : kind == WH_DEVICE_GPU ? wh_turn_take_gpu(turn, err)
                              : WH_OK;
  if (status == WH_OK)
    status =
        wh_job_capture(arena, command, runtime->limits, &execution->result, &execution->log, err);
  wh_arena_destroy(turn);
  if (reports) execution->report = wh_emulation_report(arena, reports);
  return status;
}

static wh_status_t run_once(wh_arena_t *arena, const wh_runtime_t *runtime,
                            const wh_command_t *command, wh_execution_t *execution,
                            wh_error_t *err) {
  WH_TRY(runtime->via.count
             ? wh_remote_run(arena, runtime->via, command, runtime->limits, execution, err)
             : run_here(arena, runtime, *command, execution, err));
  return execution->result.blames_disk ? wh_scratch_blame_disk(err) : WH_OK;
}

// When a kernel fails while it is waited for, IREE's runtime says nothing, and hangs or crashes. It
// does report a launch that fails, so such a run is repeated with launches that wait.
static wh_status_t run_on_gpu(wh_arena_t *arena, const wh_runtime_t *runtime,
                              const wh_command_t *command, const char *blocking,
                              wh_execution_t *execution, wh_error_t *err) {
  wh_runtime_t brief = *runtime;
  brief.limits.seconds = WH_MIN(runtime->limits.seconds, SECONDS_BEFORE_SUSPICION);
  WH_TRY(run_once(arena, &brief, command, execution, err));
  bool has_timed_out = execution->result.state == WH_JOB_TIMED_OUT;
  if (!has_timed_out && wh_job_signal(execution->result) != SIGSEGV) return WH_OK;
  wh_command_t serial = *command;
  serial.environment = WH_STRINGS(blocking);
  wh_execution_t second = {0};
  WH_TRY(run_once(arena, runtime, &serial, &second, err));
  if (!wh_job_succeeded(second.result) && !second.unreachable) {
    *execution = second;
    return WH_OK;
  }
  return has_timed_out ? run_once(arena, runtime, command, execution, err) : WH_OK;
}

wh_status_t wh_runtime_launch(wh_arena_t *arena, const wh_runtime_t *runtime,
                              const wh_command_t *command, wh_execution_t *execution,
                              wh_error_t *err) {
  const char *blocking = wh_device_find(runtime->device)->blocking_setting;
  WH_TRY(blocking ? run_on_gpu(arena, runtime, command, blocking, execution, err)
                  : run_once(arena, runtime, command, execution, err));
  // whittle cannot see whether a GPU or another machine was busy, so there a hang must come twice.
  bool may_have_stalled = execution->result.state == WH_JOB_TIMED_OUT && !blocking &&
                          (runtime->via.count || wh_device_kind(runtime->device) == WH_DEVICE_GPU);
  if (!may_have_stalled && !wh_job_was_killed(execution->result)) return WH_OK;
  WH_TRY(run_once(arena, runtime, command, execution, err));
  if (may_have_stalled && wh_job_succeeded(execution->result))
    execution->result.state = WH_JOB_STALLED;
  return WH_OK;
}

wh_status_t wh_runtime_ask(wh_arena_t *arena, const wh_runtime_t *runtime, const char *flag,
                           wh_execution_t *out_execution, wh_error_t *err) {
  *out_execution = (wh_execution_t){0};
  const char *device = wh_device_for_runtime(runtime->device);
  wh_command_t command = {
      WH_STRINGS(runtime->compiler->toolchain->runtime,
                 wh_string_format(arena, "--%s=%.*s", flag, (int)strcspn(device, ":"), device))};
  WH_TRY(wh_scratch_folder(arena, &command.folder, err));
  wh_runtime_t patient = *runtime;
  patient.limits.seconds = WH_MAX(runtime->limits.seconds, SECONDS_TO_ANSWER);
  WH_TRY(run_once(arena, &patient, &command, out_execution, err));
  return wh_job_was_killed(out_execution->result)
             ? run_once(arena, &patient, &command, out_execution, err)
             : WH_OK;
}

wh_status_t wh_runtime_list(wh_arena_t *arena, const wh_runtime_t *runtime,
                            const wh_device_listing_t **out_listing, wh_error_t *err) {
  static wh_map_t listings;
  if (!listings.arena) listings.arena = wh_arena_create();
  const char *key = wh_intern_string(
      wh_string_format(arena, "%s\n%s\n%s", runtime->compiler->toolchain->runtime, runtime->device,
                       wh_strings_join(arena, runtime->via, " ")));
  *out_listing = wh_map_get(&listings, wh_text_of(key));
  if (*out_listing) return WH_OK;
  wh_execution_t execution;
  WH_TRY(wh_runtime_ask(arena, runtime, "list_devices", &execution, err));
  const char *printed = wh_string_copy(listings.arena, wh_text_trim(execution.log));
  *out_listing =
      wh_arena_copy(listings.arena,
                    &(wh_device_listing_t){wh_job_succeeded(execution.result) && *printed, printed},
                    1, sizeof **out_listing);
  wh_map_put(&listings, wh_text_of(key), *out_listing);
  return WH_OK;
}
