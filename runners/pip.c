// runners/pip.c: runs pip.
#include "runners/pip.h"

#include "base/console.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/job.h"
#include "base/regex.h"
#include "runners/releases.h"

// The native programs need no Python, so any version's wheel will do. Every release has this one's.
#define WHEEL_PYTHON "3.11"

static wh_status_t find_pip(wh_arena_t *arena, wh_strings_t *words, wh_error_t *err) {
  const char *pip = wh_path_of_program(arena, "pip3");
  if (!pip) pip = wh_path_of_program(arena, "pip");
  if (pip) {
    WH_PUSH(arena, *words, pip);
    return WH_OK;
  }
  if (!wh_path_of_program(arena, "python3")) {
    return wh_error_set(err, WH_UNAVAILABLE, "pip is not installed (on Debian: python3-pip)");
  }
  wh_strings_extend(arena, words, WH_STRINGS("python3", "-m", "pip"));
  return WH_OK;
}

static const char *last_line(wh_arena_t *arena, wh_text_t log) {
  wh_text_t last = wh_text_of("starting pip");
  for (wh_text_t line; wh_text_next_line(&log, &line);) {
    if (wh_text_trim(line).size) last = wh_text_trim(line);
  }
  return wh_string_shorten(arena, last, 300);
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

wh_status_t wh_pip_install(wh_arena_t *arena, const char *version, const char *find_links,
                           const char *folder, wh_error_t *err) {
  const char *scratch = NULL;
  WH_TRY(wh_scratch_folder(arena, &scratch, err));
  wh_command_t command = {.log = wh_path_join(arena, scratch, "log")};
  WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", scratch));
  wh_strings_extend(arena, &command.environment,
                    WH_STRINGS("PYTHONUNBUFFERED=1", "PIP_REQUIRE_VIRTUALENV=0", "PIP_USER=0"));
  WH_TRY(find_pip(arena, &command.words, err));

  const wh_release_t *release = wh_release_find(version);
  const char *runtime = release && release->runtime ? release->runtime : version;
  const char *package = wh_version_package(version);
  wh_strings_extend(arena, &command.words,
                    WH_STRINGS("install", "--no-deps", "--no-compile", "--no-input", "--retries=2",
                               "--disable-pip-version-check",
                               "--only-binary=:all:", "--python-version", WHEEL_PYTHON, "--target",
                               folder, wh_string_format(arena, "%s-compiler==%s", package, version),
                               wh_string_format(arena, "%s-runtime==%s", package, runtime)));
  if (find_links) wh_strings_extend(arena, &command.words, WH_STRINGS("--find-links", find_links));

  wh_job_t *job = NULL;
  WH_TRY(wh_job_start(arena, &command, (wh_limits_t){0}, &job, err));
  wh_text_t log;
  do {
    WH_TRY(wh_job_wait_for(job, 0.25, err));
    WH_TRY(wh_file_read(arena, command.log, &log, err));
    wh_console_progress("IREE %s: %s", version, last_line(arena, log));
  } while (wh_job_result(job).state == WH_JOB_RUNNING);
  wh_console_clear();
  return wh_job_succeeded(wh_job_result(job)) ? WH_OK : explain(arena, log, err);
}
