// runners/compile/python.c: finds the Python that has a framework, and installs what else that
// lacks into whittle's cache. The user's environment is never changed.
#include "runners/compile/python.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/embedded.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/key.h"
#include "base/regex.h"
#include "runners/installation.h"
#include "runners/toolchain/releases.h"

#define CHOSEN_PYTHON "WHITTLE_PYTHON"

extern const wh_embedded_t wh_python_scripts[];

typedef struct {
  wh_arena_t *arena;
  const wh_framework_t *framework;
  const wh_toolchain_t *toolchain;
  const char *bindings;  // The folder that has the toolchain's `iree` package, or NULL.
  const char *python;
  wh_strings_t paths;  // For PYTHONPATH.
  const char *problem;
} finder_t;

const char *wh_python_last_words(wh_arena_t *arena, wh_text_t log) {
  // A Python exception's message may go on for more lines than the one that names it.
  wh_match_t match = {{wh_text_last_line(log)}};
  const wh_regex_t *exception = wh_regex_of("^[\\w.]+(Error|Exception): .*");
  for (wh_match_t next; wh_regex_next(exception, &log, &next);) match = next;
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, match.groups[0], 400)));
}

// Unlike `-c` and `-m`, a script's own folder keeps the working folder out of Python's path.
wh_status_t wh_python_command(wh_arena_t *arena, wh_command_t python, const char *script,
                              wh_strings_t arguments, wh_command_t *out_command, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  for (const wh_embedded_t *file = wh_python_scripts; file->path; file++)
    WH_TRY(wh_file_write(wh_path_join(arena, folder, file->path), wh_text_of(file->text), err));
  *out_command = python;
  out_command->words = wh_strings_copy(arena, python.words);
  WH_PUSH(arena, out_command->words, wh_path_join(arena, folder, script));
  wh_strings_extend(arena, &out_command->words, arguments);
  return WH_OK;
}

static wh_command_t command_of(const finder_t *finder) {
  wh_arena_t *arena = finder->arena;
  wh_command_t command = {wh_strings_copy(arena, WH_STRINGS(finder->python))};
  wh_strings_t paths = wh_strings_copy(arena, finder->paths);
  const char *own = getenv("PYTHONPATH");
  if (own && *own) WH_PUSH(arena, paths, own);
  WH_PUSH(arena, command.environment,
          wh_string_format(arena, "PYTHONPATH=%s", wh_strings_join(arena, paths, ":")));
  return command;
}

// Asks scripts/environment.py. If that fails, the finder has a problem, and the answer is empty.
static wh_status_t ask(finder_t *finder, const char *question, wh_strings_t arguments,
                       wh_strings_t *out_answer, wh_error_t *err) {
  wh_arena_t *arena = finder->arena;
  *out_answer = (wh_strings_t){0};
  wh_command_t command;
  WH_TRY(wh_python_command(arena, command_of(finder), "environment.py", WH_STRINGS(question),
                           &command, err));
  wh_strings_extend(arena, &command.words, arguments);
  wh_job_result_t result;
  wh_text_t log;
  WH_TRY(wh_job_capture(arena, command, (wh_limits_t){0}, &result, &log, err));
  finder->problem = wh_job_succeeded(result) ? NULL : wh_python_last_words(arena, log);
  wh_match_t answer;
  if (!finder->problem && wh_regex_find(wh_regex_of("^answer:(.*)"), log, &answer))
    *out_answer = wh_strings_split(arena, wh_string_copy(arena, answer.groups[1]), "\t");
  return WH_OK;
}

static const char *bindings_of(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  const char *folder = wh_path_folder(arena, toolchain->compiler);
  const char *way =
      wh_string_ends_with(folder, "/_mlir_libs") ? "../../.." : "../compiler/bindings/python";
  return wh_path_real(arena, wh_path_join(arena, folder, way));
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

static wh_strings_t list_pythons(const finder_t *finder) {
  wh_arena_t *arena = finder->arena;
  const char *chosen = finder->framework->own_module ? getenv(CHOSEN_PYTHON) : NULL;
  if (chosen && *chosen) return wh_strings_copy(arena, WH_STRINGS(chosen));
  const char *of_wheel = finder->bindings ? python_of_wheel(arena, finder->bindings) : NULL;
  const char *all[] = {finder->framework->own_module ? NULL : of_wheel, wh_own_python(arena),
                       wh_path_of_program(arena, "python3"), of_wheel};
  wh_strings_t pythons = {0};
  for (size_t i = 0; i < WH_COUNT_OF(all); i++) {
    if (all[i] && !wh_strings_contain(pythons, all[i])) WH_PUSH(arena, pythons, all[i]);
  }
  return pythons;
}

// A launcher, such as pyenv's, needs files that a sandbox lacks, and may start another Python
// tomorrow.
static wh_status_t skip_launcher(finder_t *finder, wh_error_t *err) {
  wh_strings_t words;
  WH_TRY(ask(finder, "program", (wh_strings_t){0}, &words, err));
  if (words.count) finder->python = words.items[0];
  return WH_OK;
}

static wh_status_t choose_python(finder_t *finder, wh_error_t *err) {
  wh_arena_t *arena = finder->arena;
  const char *module = finder->framework->own_module;
  wh_strings_t pythons = list_pythons(finder), lacking = {0};
  for (size_t i = 0; i < pythons.count; i++) {
    finder->python = wh_path_of_program(arena, pythons.items[i]);
    if (!finder->python) continue;
    WH_TRY(module ? ask(finder, "lacks", WH_STRINGS(module), &lacking, err)
                  : skip_launcher(finder, err));
    if (!finder->problem && !lacking.count) return WH_OK;
  }
  finder->python = NULL;
  finder->problem =
      !module || !pythons.count
          ? "there is no python3; install one"
          : wh_string_format(arena,
                             "there is none in %s; run 'pip install %s', or set " CHOSEN_PYTHON
                             " to a Python that has it",
                             wh_strings_join(arena, pythons, " or "), module);
  return WH_OK;
}

// The folder appears by one rename, so it is either whole or absent.
static wh_status_t install(finder_t *finder, wh_strings_t wanted, const char *folder,
                           wh_error_t *err) {
  wh_arena_t *arena = finder->arena, *locked = wh_arena_create();
  const char *draft = wh_string_format(arena, "%s.part", folder);
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("--target", draft)), ignored;
  // A framework has brought the rest, in versions that no other may hide.
  if (finder->framework->own_module) WH_PUSH(arena, words, "--no-deps");
  wh_strings_extend(arena, &words, wanted);
  wh_status_t status =
      wh_file_lock(locked, wh_string_format(arena, "%s.lock", folder), "an importer", err);
  if (status == WH_OK && !wh_file_exists(folder)) {
    wh_event_note("installing %s into %s", wh_strings_join(arena, wanted, " and "), folder);
    wh_folder_remove(draft);
    status = ask(finder, "install", words, &ignored, err);
    if (status == WH_OK && !finder->problem && rename(draft, folder) != 0)
      status = wh_error_system(err, "cannot make '%s'", folder);
  }
  wh_arena_destroy(locked);
  return status;
}

static wh_status_t try_bindings(finder_t *finder, wh_error_t *err) {
  wh_strings_t ignored;
  return ask(finder, "load", WH_STRINGS("iree.compiler.ir"), &ignored, err);
}

// A toolchain's bindings are built for one version of Python, so another needs a wheel of its own.
static wh_status_t find_bindings(finder_t *finder, wh_strings_t *wanted, wh_error_t *err) {
  wh_arena_t *arena = finder->arena;
  const char *release = finder->toolchain->release;
  const char *wheel =
      release ? wh_string_format(arena, "%s-compiler==%s", wh_version_package(release), release)
              : NULL;
  wh_strings_t lacking = {0};
  if (wheel) WH_TRY(ask(finder, "lacks", WH_STRINGS(wheel), &lacking, err));
  if (finder->problem || (wheel && !lacking.count)) return WH_OK;
  if (finder->bindings) WH_PUSH(arena, finder->paths, finder->bindings);
  if (!wheel) return WH_OK;
  if (finder->bindings) WH_TRY(try_bindings(finder, err));
  if (finder->bindings && !finder->problem) return WH_OK;
  finder->paths.count = 0;
  finder->problem = NULL;
  WH_PUSH(arena, *wanted, wheel);
  return WH_OK;
}

static wh_status_t complete(finder_t *finder, wh_error_t *err) {
  wh_arena_t *arena = finder->arena;
  const wh_framework_t *framework = finder->framework;
  wh_strings_t wanted;
  WH_TRY(ask(finder, "lacks", wh_strings_split(arena, framework->more_modules, " "), &wanted, err));
  if (!finder->problem && framework->importer) WH_TRY(find_bindings(finder, &wanted, err));
  if (finder->problem) return WH_OK;
  if (wanted.count) {
    wh_key_t key = {0};
    wh_key_add_string(&key, wh_file_stamp(arena, finder->python));
    wh_key_add_strings(&key, wanted);
    const char *folder = NULL;
    WH_TRY(wh_folder_cache(arena, "importers", &folder, err));
    folder = wh_path_join(arena, folder, wh_key_name(arena, key));
    if (!wh_file_exists(folder)) WH_TRY(install(finder, wanted, folder, err));
    WH_PUSH(arena, finder->paths, folder);
  }
  if (finder->problem) {
    finder->problem =
        wh_string_format(arena, "pip fails: %s; install %s for %s yourself", finder->problem,
                         wh_strings_join(arena, wanted, " and "), finder->python);
  } else if (framework->importer && !finder->toolchain->release) {
    WH_TRY(try_bindings(finder, err));
    if (finder->problem) {
      finder->problem = wh_string_format(
          arena, "it cannot load IREE's bindings: %s; build those for %s, or give --iree a release",
          finder->problem, finder->python);
    }
  }
  return WH_OK;
}

wh_status_t wh_python_prepare(wh_arena_t *arena, const wh_framework_t *framework,
                              const wh_toolchain_t *toolchain, wh_command_t *out_python,
                              const char **out_problem, wh_error_t *err) {
  finder_t finder = {arena, framework, toolchain, bindings_of(arena, toolchain)};
  if (!finder.bindings && !toolchain->release && !framework->own_module) {
    finder.problem =
        "this build of IREE has no Python bindings; build them, or give --iree a release";
  } else {
    WH_TRY(choose_python(&finder, err));
  }
  if (finder.python) WH_TRY(complete(&finder, err));
  *out_problem = finder.problem ? wh_string_format(arena, "%s needs a Python with %s, and %s",
                                                   framework->file, framework->name, finder.problem)
                                : NULL;
  if (!finder.problem) *out_python = command_of(&finder);
  return WH_OK;
}
