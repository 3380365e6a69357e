// bisect/script.c: runs a script for `bisect --test`, and reads its exit code.
#include "bisect/script.h"

#include <stdlib.h>

#include "base/file.h"
#include "oracle/classify/crash.h"

enum { CANNOT_TELL = 125, FIRST_FATAL_CODE = 128 };

static wh_strings_t environment_for(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  wh_strings_t folders = {0};
  WH_PUSH(arena, folders, wh_path_folder(arena, toolchain->compiler));
  if (toolchain->runtime) WH_PUSH(arena, folders, wh_path_folder(arena, toolchain->runtime));
  if (getenv("PATH")) WH_PUSH(arena, folders, getenv("PATH"));
  wh_strings_t environment = wh_strings_copy(arena, toolchain->environment);
  WH_PUSH(arena, environment,
          wh_string_format(arena, "PATH=%s", wh_strings_join(arena, folders, ":")));
  WH_PUSH(arena, environment, wh_string_format(arena, "WHITTLE_IREE=%s", toolchain->name));
  return environment;
}

static wh_finding_t finding_of(wh_arena_t *arena, wh_job_result_t result, wh_text_t printed) {
  if (wh_job_succeeded(result))
    return wh_finding_make(arena, WH_CLASS_PASS, NULL, "the script exits with 0");
  if (result.state != WH_JOB_EXITED)
    return wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL, "the script reaches a limit");
  const char *last = wh_message_clean(arena, wh_text_last_line(printed));
  const char *message =
      wh_string_format(arena, "the script exits with %d%s%s", result.code, *last ? ": " : "", last);
  return result.code == CANNOT_TELL
             ? wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL, message)
             : wh_finding_make(arena, WH_CLASS_INTERESTING, "the script fails", message);
}

wh_status_t wh_script_judge(wh_arena_t *arena, const wh_program_t *script,
                            const wh_subject_t *subject, wh_verdict_t *out_verdict,
                            wh_error_t *err) {
  const wh_toolchain_t *toolchain = subject->program->toolchain;
  wh_command_t command = {wh_strings_copy(arena, script->words), environment_for(arena, toolchain)};
  if (subject->path) WH_PUSH(arena, command.words, subject->path);
  wh_job_result_t result;
  *out_verdict = (wh_verdict_t){0};
  wh_status_t status =
      wh_job_capture(arena, command, subject->limits, &result, &out_verdict->log, err);
  // To the search, WH_UNAVAILABLE would mean a toolchain that cannot be had.
  WH_TRY(status == WH_UNAVAILABLE ? WH_INVALID : status);
  if (result.state == WH_JOB_SIGNALLED)
    return wh_error_set(err, WH_INVALID, "the script died of %s on IREE %s, which ends the search",
                        wh_signal_name(arena, result.code), toolchain->name);
  if (result.state == WH_JOB_EXITED && result.code >= FIRST_FATAL_CODE)
    return wh_error_set(err, WH_INVALID,
                        "the script exited with %d on IREE %s, which ends the search; to count a "
                        "crash as bad, end its command with '|| exit 1'",
                        result.code, toolchain->name);
  wh_verdict_conclude(arena, out_verdict, finding_of(arena, result, out_verdict->log));
  return WH_OK;
}
