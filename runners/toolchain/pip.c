// runners/toolchain/pip.c: runs pip.
#include "runners/toolchain/pip.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/job.h"
#include "base/regex.h"
#include "runners/installation.h"
#include "runners/toolchain/releases.h"

// The native programs need no Python, so any version's wheel will do, but pip asks for one version
// at a time. Every release so far has the first. The second also takes wheels for the stable ABI,
// which IREE builds from 3.12 on.
static const char *const wheel_pythons[] = {"3.11", "3.13"};

static wh_status_t find_pip(wh_arena_t *arena, wh_strings_t *words, wh_error_t *err) {
  const char *pip = wh_path_of_program(arena, "pip3");
  if (!pip) pip = wh_path_of_program(arena, "pip");
  if (pip) {
    WH_PUSH(arena, *words, pip);
    return WH_OK;
  }
  const char *python = wh_own_python(arena);
  if (!python) {
    return wh_error_set(err, WH_UNAVAILABLE, "pip is not installed (on Debian: python3-pip)");
  }
  wh_strings_extend(arena, words, WH_STRINGS(python, "-m", "pip"));
  return WH_OK;
}

static const char *last_line(wh_arena_t *arena, wh_text_t log) {
  return wh_string_shorten(arena, wh_text_last_line(log), 300);
}

wh_status_t wh_pip_version(wh_arena_t *arena, const char **out_version, wh_error_t *err) {
  wh_command_t command = {0};
  WH_TRY(find_pip(arena, &command.words, err));
  WH_PUSH(arena, command.words, "--version");
  wh_job_result_t result;
  wh_text_t printed;
  WH_TRY(wh_job_capture(arena, command, (wh_limits_t){.seconds = 30}, &result, &printed, err));
  *out_version = last_line(arena, printed);
  return wh_job_succeeded(result) ? WH_OK
                                  : wh_error_set(err, WH_UNAVAILABLE, "pip says: %s", *out_version);
}

static wh_status_t explain(wh_arena_t *arena, wh_text_t log, wh_error_t *err) {
  wh_match_t offered;
  bool has_list = wh_regex_find(wh_regex_of("from versions: ([^)]*)"), log, &offered);
  if (has_list && !wh_text_equal(offered.groups[1], "none")) {
    return wh_error_set(err, WH_UNAVAILABLE, "there is no such release; the package index has %s",
                        wh_string_shorten(arena, offered.groups[1], 600));
  }
  return wh_error_set(err, WH_UNAVAILABLE, "%spip says: %s",
                      has_list ? "the package index is out of reach, or has no IREE; " : "",
                      last_line(arena, log));
}

// Gives what pip printed. `label` heads the progress line.
static wh_status_t run_pip(wh_arena_t *arena, const char *label, wh_strings_t arguments,
                           const char *python, const char *find_links, wh_text_t *out_log,
                           wh_error_t *err) {
  const char *scratch = NULL;
  WH_TRY(wh_scratch_folder(arena, &scratch, err));
  wh_command_t command = {.log = wh_path_join(arena, scratch, "log")};
  WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", scratch));
  wh_strings_extend(
      arena, &command.environment,
      WH_STRINGS("PYTHONUNBUFFERED=1", "PIP_REQUIRE_VIRTUALENV=0", "PIP_USER=0", "PIP_QUIET=0"));
  WH_TRY(find_pip(arena, &command.words, err));
  wh_strings_extend(arena, &command.words, arguments);
  wh_strings_extend(arena, &command.words,
                    WH_STRINGS("--no-input", "--disable-pip-version-check",
                               "--only-binary=:all:", "--python-version", python));
  if (find_links) wh_strings_extend(arena, &command.words, WH_STRINGS("--find-links", find_links));

  wh_job_t *job = NULL;
  WH_TRY(wh_job_start(arena, &command, (wh_limits_t){0}, &job, err));
  do {
    WH_TRY(wh_job_wait_for(job, 0.25, err));
    WH_TRY(wh_file_read(arena, command.log, out_log, err));
    wh_event_step("%s: %s", label, last_line(arena, *out_log));
  } while (wh_job_result(job).state == WH_JOB_RUNNING);
  wh_event_done();
  wh_job_result_t result = wh_job_result(job);
  if (result.blames_disk) {
    return wh_error_set(err, WH_SYSTEM,
                        "%s does not fit: %s; make room in the cache and in TMPDIR, perhaps with "
                        "'whittle toolchain remove', or move them",
                        label, strerror(ENOSPC));
  }
  if (wh_job_was_killed(result))
    return wh_error_set(err, WH_UNAVAILABLE, "something else ended pip");
  return wh_job_succeeded(result) ? WH_OK : explain(arena, *out_log, err);
}

static bool finds_no_wheel(wh_status_t status, wh_text_t log) {
  return status == WH_UNAVAILABLE && wh_text_find(log, "distribution found for");
}

static wh_status_t run_for_any_python(wh_arena_t *arena, const char *label, wh_strings_t arguments,
                                      const char *find_links, wh_text_t *out_log, wh_error_t *err) {
  wh_status_t status = run_pip(arena, label, arguments, wheel_pythons[0], find_links, out_log, err);
  for (size_t i = 1; i < WH_COUNT_OF(wheel_pythons) && finds_no_wheel(status, *out_log); i++) {
    wh_text_t log = {0};
    wh_error_t own;
    wh_status_t other = run_pip(arena, label, arguments, wheel_pythons[i], find_links, &log, &own);
    // What the first has to say lists the most releases.
    if (finds_no_wheel(other, log) && !wh_text_find(log, "-runtime==")) continue;
    *out_log = log;
    if (other != WH_OK) *err = own;
    status = other;
  }
  return status;
}

wh_status_t wh_pip_install(wh_arena_t *arena, const char *version, const char *find_links,
                           const char *folder, wh_error_t *err) {
  const wh_release_t *release = wh_release_find(version);
  const char *package = wh_version_package(version);
  const char *runtime = wh_string_format(arena, "%s-runtime==%s", package,
                                         release && release->runtime ? release->runtime : version);
  wh_strings_t arguments =
      WH_STRINGS("install", "--no-deps", "--no-compile", "--retries=2", "--target", folder,
                 wh_string_format(arena, "%s-compiler==%s", package, version), runtime);
  const char *label = wh_string_format(arena, "IREE %s", version);
  wh_text_t log = {0};
  wh_status_t status = run_for_any_python(arena, label, arguments, find_links, &log, err);
  // A nightly or a patch may have no runtime of its own, and can compile all the same.
  if (status != WH_UNAVAILABLE ||
      !wh_text_find(log, wh_string_format(arena, "distribution found for %s", runtime)))
    return status;
  arguments.count--;
  return run_for_any_python(arena, label, arguments, find_links, &log, err);
}

wh_status_t wh_pip_list(wh_arena_t *arena, const char *package, const char *find_links,
                        wh_strings_t *versions, wh_error_t *err) {
  wh_strings_t arguments = wh_strings_copy(
      arena, WH_STRINGS("index", "versions", package, "--retries=0", "--timeout=10"));
  if (find_links) wh_strings_extend(arena, &arguments, WH_STRINGS("--pre", "--no-index"));
  wh_text_t log = {0};
  wh_status_t status = WH_UNAVAILABLE;
  for (size_t i = 0; i < WH_COUNT_OF(wheel_pythons); i++) {
    wh_strings_t listed = {0};
    wh_status_t own =
        run_pip(arena, "the list of versions", arguments, wheel_pythons[i], find_links, &log, err);
    if (own == WH_OK) own = wh_pip_read_versions(arena, log, &listed, err);
    if (own != WH_UNAVAILABLE) WH_TRY(status = own);
    // What only a later Python has is a later release.
    for (size_t j = 0; j < listed.count; j++) {
      if (!wh_strings_contain(*versions, listed.items[j]))
        WH_PUSH(arena, *versions, listed.items[j]);
    }
  }
  return status;
}

wh_status_t wh_pip_read_versions(wh_arena_t *arena, wh_text_t log, wh_strings_t *versions,
                                 wh_error_t *err) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("^Available versions: (.*)"), log, &match))
    return explain(arena, log, err);
  wh_strings_t listed = wh_strings_split(arena, wh_string_copy(arena, match.groups[1]), ", \r");
  for (size_t i = listed.count; i-- > 0;) {
    if (wh_version_is_valid(listed.items[i])) WH_PUSH(arena, *versions, listed.items[i]);
  }
  return WH_OK;
}

// A line of a RECORD is "PATH,HASH,SIZE". Hashing the library would take longer than a compile.
const char *wh_pip_find_damage(wh_arena_t *arena, const char *folder) {
  const wh_regex_t *native = wh_regex_of(
      "^(iree/[\\w/]*_libs/(?:iree-(?:compile|lld|opt|run-module)|libIREECompiler\\.so|[\\w/"
      "]+\\.bc)),"
      "[^,\\n]*,(\\d+)\\r?\\n");
  wh_strings_t records = wh_folder_glob(arena, folder, "*.dist-info/RECORD");
  for (size_t i = 0; i < records.count; i++) {
    wh_text_t rest;
    wh_error_t ignored;
    wh_file_read(arena, records.items[i], &rest, &ignored);
    for (wh_match_t line; wh_regex_next(native, &rest, &line);) {
      const char *name = wh_string_copy(arena, line.groups[1]);
      struct stat about;
      if (stat(wh_path_join(arena, folder, name), &about) != 0 ||
          about.st_size != strtoll(line.groups[2].data, NULL, 10)) {
        return name;
      }
    }
  }
  return NULL;
}
