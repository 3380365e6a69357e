// oracle/run/device_choice.c: chooses devices. It tries real hardware before it settles for the
// emulator.
#include "oracle/run/device_choice.h"

#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"
#include "base/map.h"
#include "oracle/flag_check.h"
#include "runners/device/devices.h"
#include "runners/device/runtime.h"
#include "runners/toolchain/targets.h"

static wh_status_t run_trivial_module(wh_arena_t *arena, const wh_subject_t *subject,
                                      wh_strings_t devices, bool *out_runs, wh_error_t *err) {
  wh_runtime_t runtime = wh_runtime_make(subject->program, devices, subject->run->via,
                                         wh_subject_printer(subject).limits);
  const wh_device_listing_t *listing = NULL;
  WH_TRY(wh_runtime_list(arena, &runtime, &listing, err));
  const char *compiled = NULL;
  if (listing->has_device) WH_TRY(wh_trivial_module_compile(arena, subject, &compiled, err));
  if (!compiled) return WH_OK;
  wh_command_t command = {wh_strings_copy(
      arena, WH_STRINGS(subject->program->toolchain->runtime, "--module=module.vmfb",
                        "--function=main", "--input=4xf32=1", "--input=4xf32=1"))};
  wh_strings_extend(arena, &command.words, wh_device_flags(arena, devices));
  WH_TRY(wh_scratch_folder(arena, &command.folder, err));
  if (symlink(compiled, wh_path_join(arena, command.folder, "module.vmfb")) != 0)
    return wh_error_system(err, "cannot create a link in '%s'", command.folder);
  wh_execution_t execution = {0};
  WH_TRY(wh_runtime_launch(arena, &runtime, &command, &execution, err));
  *out_runs = wh_job_succeeded(execution.result);
  return WH_OK;
}

bool wh_devices_run_trivial_module(const wh_subject_t *subject, wh_strings_t devices) {
  static wh_map_t answers;
  if (!answers.arena) answers.arena = wh_arena_create();
  wh_arena_t *arena = wh_arena_create();
  const char *key = wh_intern_string(wh_string_format(
      arena, "%s\n%s\n%s", subject->program->stamp, wh_strings_join(arena, devices, " "),
      wh_target_describe(arena, subject->flags, true)));
  const char *answer = wh_map_get(&answers, wh_text_of(key));
  bool runs = answer && *answer;
  // An interrupt or a full disk will stop the caller's next step too.
  wh_error_t ignored;
  if (!answer && run_trivial_module(arena, subject, devices, &runs, &ignored) == WH_OK)
    wh_map_put(&answers, wh_text_of(key), runs ? "yes" : "");
  wh_arena_destroy(arena);
  return runs;
}

wh_strings_t wh_subject_devices(wh_arena_t *arena, const wh_subject_t *subject) {
  const wh_run_plan_t *plan = subject->run;
  if (subject->program && subject->program->kind == WH_OPT_TOOL)
    return wh_strings_copy(arena, WH_STRINGS(WH_DEVICE_EVALUATOR));
  if (plan->devices.count) return plan->devices;
  wh_strings_t devices = wh_devices_of_flags(arena, subject->flags);
  wh_strings_t emulated = {0};
  bool can_emulate = false;
  for (size_t i = 0; i < devices.count; i++) {
    const char *stand_in = wh_device_find(devices.items[i])->emulated_by;
    WH_PUSH(arena, emulated, stand_in ? stand_in : devices.items[i]);
    can_emulate |= stand_in != NULL;
  }
  if (plan->via.count || !can_emulate || !wh_emulator_folder(arena)) return devices;
  const wh_toolchain_t *toolchain = subject->program ? subject->program->toolchain : NULL;
  bool has_hardware = wh_amd_gpu_may_be_here() && toolchain && toolchain->runtime &&
                      wh_devices_run_trivial_module(subject, devices);
  return has_hardware ? devices : emulated;
}
