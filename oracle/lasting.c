// oracle/lasting.c: the reasons not to remember a verdict.
#include "oracle/lasting.h"

#include "base/machine.h"
#include "oracle/run/device_runner.h"
#include "runners/toolchain/flags.h"

bool wh_finding_lasts(const wh_subject_t *subject, const wh_finding_t *finding) {
  if (wh_finding_blames_machine(finding)) return false;
  if (finding->class == WH_CLASS_PASS && wh_subject_is_timed(subject)) return false;
  // Once this machine's GPU works, it will take the emulator's place.
  bool device_is_default = subject->run && !subject->run->devices.count;
  if (device_is_default && wh_amd_gpu_may_be_here() && wh_subject_is_emulated(subject))
    return false;
  if (wh_classes[finding->class].is_transient || finding->may_be_transient) return false;
  // No key holds a device's driver, its other users, or anything of another machine.
  return !wh_class_needs_run(finding->class) || wh_subject_runs_here(subject);
}

wh_watch_t wh_watch_start(const wh_subject_t *subject) {
  return (wh_watch_t){*subject, wh_subject_key(subject), wh_jobs_cut_short()};
}

bool wh_watch_lasts(const wh_watch_t *watch, const wh_finding_t *finding) {
  const wh_subject_t *subject = &watch->subject;
  const wh_program_t *rival = subject->run ? subject->run->rival : NULL;
  if (!watch->is_build_known && !wh_program_lasts(subject->program)) return false;
  if (rival && !wh_program_lasts(rival)) return false;
  wh_key_t key = wh_subject_key(subject);
  return (!finding || wh_finding_lasts(subject, finding)) &&
         wh_jobs_cut_short() == watch->jobs_cut_short && wh_key_equal(key, watch->key);
}

void wh_key_add_machine(wh_key_t *key, wh_strings_t flags) {
  if (wh_string_equal(wh_flags_value(flags, "iree-llvmcpu-target-cpu"), "host") ||
      wh_string_equal(wh_flags_value(flags, "iree-llvmcpu-target-cpu-features"), "host"))
    wh_key_add_string(key, wh_machine_processor());
}
