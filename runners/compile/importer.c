// runners/compile/importer.c: runs the ONNX importer. It finds a Python that can run
// `iree-import-onnx`, which is no native program.
#include "runners/compile/importer.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/key.h"
#include "base/regex.h"
#include "runners/installation.h"
#include "runners/toolchain/releases.h"

#define IMPORTER "iree.compiler.tools.import_onnx"

static const char *last_words(wh_arena_t *arena, wh_text_t log) {
  // A Python exception's message may go on for more lines than the one that names it.
  wh_match_t match = {{wh_text_last_line(log)}};
  const wh_regex_t *exception = wh_regex_of("^[\\w.]+(Error|Exception): .*");
  for (wh_match_t next; wh_regex_next(exception, &log, &next);) match = next;
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, match.groups[0], 400)));
}

// Gives its last words if it fails, and otherwise NULL.
static wh_status_t ask_python(wh_arena_t *arena, wh_command_t python, wh_strings_t arguments,
                              const char **out_problem, wh_error_t *err) {
  python.words = wh_strings_copy(arena, python.words);
  wh_strings_extend(arena, &python.words, arguments);
  wh_job_result_t result;
  wh_text_t log;
  WH_TRY(wh_job_capture(arena, python, (wh_limits_t){0}, &result, &log, err));
  *out_problem = wh_job_succeeded(result) ? NULL : last_words(arena, log);
  return WH_OK;
}

// That of the wheel's environment, or one of the version that the wheel was built for, or NULL.
static const char *python_of_wheel(wh_arena_t *arena, const char *packages) {
  const char *own = wh_path_join(arena, packages, "../../../bin/python3");
  if (wh_string_ends_with(packages, "-packages") && wh_file_is_program(own)) return own;
  wh_strings_t modules = wh_folder_glob(arena, packages, "iree/compiler/_mlir_libs/_mlir.*.so");
  wh_match_t version;
  if (!modules.count ||
      !wh_regex_find(wh_regex_of("cpython-(\\d)(\\d+)"), wh_text_of(modules.items[0]), &version))
    return NULL;
  return wh_path_of_program(arena, wh_match_expand(arena, &version, "python$1.$2"));
}

// The folder appears by one rename, so it is either whole or absent.
static wh_status_t install(wh_arena_t *arena, wh_command_t python, wh_strings_t wanted,
                           const char *folder, const char **out_problem, wh_error_t *err) {
  wh_arena_t *locked = wh_arena_create();
  const char *draft = wh_string_format(arena, "%s.part", folder);
  wh_strings_t words = wh_strings_copy(
      arena, WH_STRINGS("-m", "pip", "install", "--no-input", "--disable-pip-version-check",
                        "--only-binary=:all:", "--target", draft));
  wh_strings_extend(arena, &words, wanted);
  *out_problem = NULL;
  wh_status_t status =
      wh_file_lock(locked, wh_string_format(arena, "%s.lock", folder), "the ONNX importer", err);
  if (status == WH_OK && !wh_file_exists(folder)) {
    wh_event_note("installing %s into %s", wh_strings_join(arena, wanted, " and "), folder);
    wh_folder_remove(draft);
    status = ask_python(arena, python, words, out_problem, err);
    if (status == WH_OK && !*out_problem && rename(draft, folder) != 0)
      status = wh_error_system(err, "cannot make '%s'", folder);
  }
  wh_arena_destroy(locked);
  return status;
}

static wh_status_t prepare_python(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                  wh_importer_t *importer, const char *packages, wh_error_t *err) {
  const char *release = toolchain->release;
  const char *python = python_of_wheel(arena, packages);
  wh_strings_t wanted = wh_strings_copy(arena, WH_STRINGS("onnx"));
  if (!python && release)
    WH_PUSH(arena, wanted,
            wh_string_format(arena, "%s-compiler==%s", wh_version_package(release), release));
  if (!python) python = wh_own_python(arena);
  importer->problem = "there is no python3";
  if (!python) return WH_OK;

  wh_key_t key = {0};
  wh_key_add_string(&key, wh_file_stamp(arena, python));
  wh_key_add_strings(&key, wanted);
  const char *extras = NULL, *own = getenv("PYTHONPATH");
  WH_TRY(wh_folder_cache(arena, "importers", &extras, err));
  extras = wh_path_join(arena, extras, wh_key_name(arena, key));
  wh_command_t command = {wh_strings_copy(arena, WH_STRINGS(python))};
  // A second wheel is for another Python than the toolchain's own, which must not hide it.
  WH_PUSH(
      arena, command.environment,
      wh_string_format(arena, "PYTHONPATH=%s:%s%s%s", extras, wanted.count > 1 ? extras : packages,
                       own && *own ? ":" : "", own ? own : ""));
  wh_strings_t trial = WH_STRINGS("-c", "import onnx, " IMPORTER ".__main__");
  WH_TRY(ask_python(arena, command, trial, &importer->problem, err));
  if (importer->problem && release && !wh_file_exists(extras)) {
    WH_TRY(install(arena, command, wanted, extras, &importer->problem, err));
    if (!importer->problem) WH_TRY(ask_python(arena, command, trial, &importer->problem, err));
  }
  wh_strings_extend(arena, &command.words, WH_STRINGS("-m", IMPORTER));
  if (!importer->problem) importer->command = command;
  return WH_OK;
}

wh_status_t wh_importer_prepare(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                wh_importer_t *importer, wh_error_t *err) {
  if (importer->command.words.count || importer->problem) return WH_OK;
  const char *folder = wh_path_folder(arena, toolchain->compiler);
  const char *beside = wh_path_join(arena, folder, "iree-import-onnx");
  if (wh_file_is_program(beside)) {
    WH_PUSH(arena, importer->command.words, beside);
    return WH_OK;
  }
  const char *way =
      wh_string_ends_with(folder, "/_mlir_libs") ? "../../.." : "../compiler/bindings/python";
  const char *packages = wh_path_real(arena, wh_path_join(arena, folder, way));
  importer->problem = "it has no Python bindings";
  if (packages) WH_TRY(prepare_python(arena, toolchain, importer, packages, err));
  if (!importer->problem) return WH_OK;
  importer->problem = wh_string_format(
      arena, "iree-import-onnx of IREE %s needs a Python with onnx, and cannot run: %s",
      toolchain->name, importer->problem);
  return WH_OK;
}

wh_status_t wh_importer_run(wh_arena_t *arena, const wh_importer_t *importer, const char *model,
                            wh_limits_t limits, wh_import_t *out_import, wh_error_t *err) {
  *out_import = (wh_import_t){0};
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  const char *module = wh_path_join(arena, folder, "model.mlir");
  wh_command_t command = {wh_strings_copy(arena, importer->command.words),
                          wh_strings_copy(arena, importer->command.environment)};
  wh_strings_extend(arena, &command.words,
                    WH_STRINGS(wh_path_absolute(arena, model), "-o", module));
  WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", folder));
  wh_job_result_t result;
  WH_TRY(wh_job_capture(arena, command, limits, &result, &out_import->log, err));
  if (wh_job_succeeded(result) && wh_file_exists(module)) out_import->module = module;
  out_import->was_killed = wh_job_was_killed(result);
  out_import->message =
      result.state == WH_JOB_TIMED_OUT       ? "the importer does not finish"
      : result.state == WH_JOB_OUT_OF_MEMORY ? "the importer passes the memory limit"
      : wh_job_was_killed(result)            ? "something else ended it while it was imported"
      : result.state == WH_JOB_SIGNALLED
          ? wh_string_format(arena, "the importer dies: %s", strsignal(result.code))
          : last_words(arena, out_import->log);
  return WH_OK;
}
