// runners/compile/importer.c: runs an importer, and reads why it failed.
#include "runners/compile/importer.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/json.h"
#include "runners/compile/python.h"

// What scripts/failure.py leaves beside the output.
#define FAILURE_FILE "failure.json"

wh_status_t wh_importer_prepare(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_importer_t *importer, wh_error_t *err) {
  if (importer->python.words.count || importer->program || importer->problem) return WH_OK;
  const wh_framework_t *framework = importer->framework;
  importer->name = framework->importer ? wh_string_format(arena, "%s of IREE %s",
                                                          framework->importer, toolchain->name)
                                       : framework->name;
  const char *folder = wh_path_folder(arena, toolchain->compiler);
  const char *beside = framework->program ? wh_path_join(arena, folder, framework->program) : NULL;
  if (beside && wh_file_is_program(beside)) {
    importer->program = beside;
    return WH_OK;
  }
  return wh_python_prepare(arena, framework, toolchain, &importer->python, &importer->problem, err);
}

static void read_failure(wh_arena_t *arena, const char *path, wh_import_t *import) {
  const json_t *failure = wh_json_keep(arena, json_load_file(path, 0, NULL));
  const char *message = wh_json_get_string(arena, failure, "message");
  const char *cure = wh_json_get_string(arena, failure, "cure");
  if (message) import->message = wh_string_printable(arena, wh_text_of(message));
  if (cure) import->cure = wh_string_printable(arena, wh_text_of(cure));
  import->blames_machine |= json_is_true(json_object_get(failure, "blames_machine"));
}

static wh_status_t run(wh_arena_t *arena, wh_command_t command, const char *output_name,
                       wh_limits_t limits, wh_import_t *out_import, wh_error_t *err) {
  *out_import = (wh_import_t){0};
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  const char *output = wh_path_join(arena, folder, output_name);
  command.words = wh_strings_copy(arena, command.words);
  command.environment = wh_strings_copy(arena, command.environment);
  WH_PUSH(arena, command.words, output);
  WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", folder));
  wh_job_result_t result;
  WH_TRY(wh_job_capture(arena, command, limits, &result, &out_import->log, err));
  if (wh_job_succeeded(result) && wh_file_exists(output)) out_import->output = output;
  out_import->blames_machine = wh_job_was_killed(result);
  out_import->message =
      result.state == WH_JOB_TIMED_OUT       ? "the importer does not finish"
      : result.state == WH_JOB_OUT_OF_MEMORY ? "the importer passes the memory limit"
      : wh_job_was_killed(result)            ? "something else ended it while it was imported"
      : result.state == WH_JOB_SIGNALLED
          ? wh_string_format(arena, "the importer dies: %s", strsignal(result.code))
          : wh_python_last_words(arena, out_import->log);
  read_failure(arena, wh_path_join(arena, folder, FAILURE_FILE), out_import);
  return WH_OK;
}

wh_status_t wh_importer_call(wh_arena_t *arena, const wh_importer_t *importer, const char *script,
                             wh_strings_t arguments, const char *output_name, wh_limits_t limits,
                             wh_import_t *out_import, wh_error_t *err) {
  wh_command_t command;
  WH_TRY(wh_python_command(arena, importer->python, script, arguments, &command, err));
  return run(arena, command, output_name, limits, out_import, err);
}

wh_status_t wh_importer_run(wh_arena_t *arena, const wh_importer_t *importer, const char *model,
                            wh_limits_t limits, wh_import_t *out_import, wh_error_t *err) {
  model = wh_path_absolute(arena, model);
  wh_strings_t arguments = wh_strings_copy(arena, WH_STRINGS(model));
  // No opset is older than the first, and the oldest importers lack the option.
  if (importer->opset > 1 && importer->framework == &wh_frameworks[WH_ONNX])
    WH_PUSH(arena, arguments, wh_string_format(arena, "--opset-version=%zu", importer->opset));
  if (!importer->program)
    return wh_importer_call(arena, importer, importer->framework->reader, arguments, "model.mlir",
                            limits, out_import, err);
  wh_command_t command = {wh_strings_copy(arena, WH_STRINGS(importer->program))};
  wh_strings_extend(arena, &command.words, arguments);
  WH_PUSH(arena, command.words, "-o");
  return run(arena, command, "model.mlir", limits, out_import, err);
}

const char *wh_import_explain(wh_arena_t *arena, const wh_import_t *failed) {
  return failed->cure ? wh_string_format(arena, "%s; %s", failed->message, failed->cure)
                      : failed->message;
}
