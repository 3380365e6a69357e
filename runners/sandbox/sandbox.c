// runners/sandbox/sandbox.c: bubblewrap's command line, and the host's end of the guest's socket.
#include "runners/sandbox/sandbox.h"

#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "runners/compile/workers.h"
#include "runners/device/emulation.h"
#include "runners/installation.h"
#include "runners/sandbox/cure.h"
#include "runners/sandbox/guest.h"
#include "runners/toolchain/index.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"

#define KEPT_VARIABLES "\\A(PATH|LD_LIBRARY_PATH|[A-Z]+SAN_OPTIONS|GCOV_PREFIX\\w*)="

enum { MOST_FAILED_DOWNLOADS = 2 };
static const double PROBE_SECONDS = 30;
static const double POLL_SECONDS = 0.02;
// For the guest to write what it has, once its time is over.
static const double GRACE_SECONDS = 5;

typedef struct {
  wh_arena_t *arena;
  const wh_sandbox_t *sandbox;
  int socket;
  const char *log;
  size_t relayed;  // Bytes of the log.
  wh_strings_t notes;
  const char *releases;  // The answer, once it is known.
  const char *offline;   // Why downloads are no longer tried, or NULL.
  size_t failed_downloads;
} host_t;

static wh_strings_t guest_environment(wh_arena_t *arena, const wh_sandbox_t *sandbox) {
  wh_strings_t changes = {0};
  for (char **variable = environ; *variable; variable++) {
    if (!wh_regex_test(KEPT_VARIABLES, *variable))
      WH_PUSH(arena, changes,
              wh_string_copy(arena, (wh_text_t){*variable, strcspn(*variable, "=")}));
  }
  WH_PUSH(arena, changes, wh_string_format(arena, "TMPDIR=%s", sandbox->folder));
  WH_PUSH(arena, changes, wh_string_format(arena, "WHITTLE_CACHE=%s/cache", sandbox->folder));
  return changes;
}

static wh_command_t guest_command(wh_arena_t *arena, const wh_sandbox_t *sandbox,
                                  wh_strings_t arguments) {
  wh_command_t command = {.environment = guest_environment(arena, sandbox),
                          .folder = sandbox->folder};
  if (!sandbox->problem) {
    // The guest reaps orphans itself, and as the first process it has its CPU time counted.
    wh_strings_extend(
        arena, &command.words,
        WH_STRINGS("bwrap", "--unshare-all", "--die-with-parent", "--new-session", "--as-pid-1",
                   "--cap-drop", "ALL", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"));
    for (size_t i = 0; i < sandbox->readable.count; i++) {
      wh_strings_extend(
          arena, &command.words,
          WH_STRINGS("--ro-bind-try", sandbox->readable.items[i], sandbox->readable.items[i]));
    }
    wh_strings_extend(
        arena, &command.words,
        WH_STRINGS("--bind", sandbox->folder, sandbox->folder, "--chdir", sandbox->folder, "--"));
  }
  WH_PUSH(arena, command.words, wh_own_program(arena));
  wh_strings_extend(arena, &command.words, arguments);
  return command;
}

static wh_status_t try_bubblewrap(wh_arena_t *arena, wh_sandbox_t *sandbox, wh_error_t *err) {
  if (!wh_path_of_program(arena, "bwrap")) {
    sandbox->problem = "bubblewrap is not installed";
    sandbox->cure = wh_sandbox_installation(arena);
    return WH_OK;
  }
  wh_job_result_t result;
  wh_text_t printed;
  WH_TRY(wh_job_capture(arena, guest_command(arena, sandbox, WH_STRINGS("--version")),
                        (wh_limits_t){.seconds = PROBE_SECONDS}, &result, &printed, err));
  if (!wh_job_succeeded(result)) {
    sandbox->problem = wh_string_format(arena, "bubblewrap does not work here: %s",
                                        wh_string_printable(arena, wh_text_last_line(printed)));
    sandbox->cure = wh_sandbox_permission(arena);
  }
  return WH_OK;
}

// Learning a release's facts here, once, spares every later guest the trouble.
static wh_status_t lend_releases(wh_arena_t *arena, wh_sandbox_t *sandbox, const char *store,
                                 wh_error_t *err) {
  wh_strings_t versions = wh_store_list(arena);
  for (size_t i = 0; i < versions.count; i++) {
    const char *real = wh_path_real(arena, wh_path_join(arena, store, versions.items[i]));
    if (real && !wh_string_equal(wh_path_folder(arena, real), store))
      WH_PUSH(arena, sandbox->readable, real);
    const wh_toolchain_t *toolchain = NULL;
    if (wh_toolchain_open(arena, versions.items[i], &toolchain, err) == WH_INTERRUPTED)
      return WH_INTERRUPTED;
  }
  return WH_OK;
}

// What the guest stores dies with it, so a report cannot poison the answers to another.
static wh_status_t lend_cache(wh_arena_t *arena, wh_sandbox_t *sandbox, wh_error_t *err) {
  const char *store = NULL;
  WH_TRY(wh_folder_cache(arena, "toolchains", &store, err));
  store = wh_path_real(arena, store);
  WH_PUSH(arena, sandbox->readable, store);
  WH_TRY(lend_releases(arena, sandbox, store, err));
  const char *own_facts = wh_path_join(arena, sandbox->folder, "cache/facts");
  WH_TRY(wh_folder_make(own_facts, err));
  if (symlink(store, wh_path_join(arena, sandbox->folder, "cache/toolchains")) != 0)
    return wh_error_system(err, "cannot set up the sandbox");
  const char *facts = NULL;
  if (wh_folder_cache(arena, "facts", &facts, err) != WH_OK) return WH_OK;
  wh_strings_t paths = wh_folder_glob(arena, facts, "*[0-9a-f]");
  for (size_t i = 0; i < paths.count; i++) {
    wh_text_t content;
    if (wh_file_read(arena, paths.items[i], &content, err) == WH_OK)
      WH_TRY(wh_file_write(wh_path_join(arena, own_facts, wh_path_name(paths.items[i])), content,
                           err));
  }
  return WH_OK;
}

wh_status_t wh_sandbox_prepare(wh_arena_t *arena, wh_sandbox_t *out_sandbox, wh_error_t *err) {
  *out_sandbox = (wh_sandbox_t){0};
  WH_TRY(wh_scratch_folder(arena, &out_sandbox->folder, err));
  wh_strings_extend(arena, &out_sandbox->readable,
                    WH_STRINGS("/usr", "/bin", "/lib", "/lib64", "/etc/ld.so.cache",
                               "/etc/alternatives", wh_own_program(arena), wh_worker_path(arena)));
  const char *libraries = wh_own_libraries(arena);
  if (libraries) WH_PUSH(arena, out_sandbox->readable, libraries);
  const char *emulator = wh_emulator_folder(arena);
  if (emulator) WH_PUSH(arena, out_sandbox->readable, emulator);
  WH_TRY(lend_cache(arena, out_sandbox, err));
  return try_bubblewrap(arena, out_sandbox, err);
}

wh_status_t wh_sandbox_lend_toolchain(wh_arena_t *arena, wh_sandbox_t *sandbox, const char *choice,
                                      const char **out_choice, wh_error_t *err) {
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
  *out_choice = wh_version_is_valid(choice) ? choice : wh_path_real(arena, toolchain->compiler);
  if (*out_choice == choice) return WH_OK;
  WH_PUSH(arena, sandbox->readable, wh_path_folder(arena, *out_choice));
  if (toolchain->library)
    WH_PUSH(arena, sandbox->readable, wh_path_folder(arena, toolchain->library));
  return WH_OK;
}

// A prefix such as ~/.local holds more than Python, so only its libraries are lent.
void wh_sandbox_lend_python(wh_arena_t *arena, wh_sandbox_t *sandbox, wh_command_t python) {
  const char *programs[] = {python.words.items[0], wh_path_real(arena, python.words.items[0])};
  for (size_t i = 0; i < WH_COUNT_OF(programs) && programs[i]; i++) {
    const char *folder = wh_path_folder(arena, programs[i]);
    const char *prefix = wh_path_folder(arena, folder);
    if (wh_regex_test("\\A/(usr/|bin\\z)", folder)) continue;
    wh_strings_extend(arena, &sandbox->readable,
                      WH_STRINGS(folder, wh_path_join(arena, prefix, "lib"),
                                 wh_path_join(arena, prefix, "pyvenv.cfg")));
  }
  for (size_t i = 0; i < python.environment.count; i++) {
    const char *variable = python.environment.items[i];
    if (!wh_string_starts_with(variable, "PYTHONPATH=")) continue;
    wh_strings_t paths = wh_strings_split(arena, strchr(variable, '=') + 1, ":");
    for (size_t p = 0; p < paths.count; p++) {
      if (paths.items[p][0] == '/') WH_PUSH(arena, sandbox->readable, paths.items[p]);
    }
  }
}

static const char *refusal(wh_arena_t *arena, const char *reason) {
  return wh_string_format(arena, "-%.*s", (int)strcspn(reason, "\n"), reason);
}

static wh_status_t list_releases(host_t *host, wh_error_t *err) {
  if (host->releases) return WH_OK;
  wh_strings_t versions;
  wh_status_t status = wh_index_releases(host->arena, &versions, err);
  if (status == WH_UNAVAILABLE) {
    host->releases = host->offline = refusal(host->arena, err->message);
    return WH_OK;
  }
  WH_TRY(status);
  host->releases =
      wh_string_format(host->arena, "+%s", wh_strings_join(host->arena, versions, " "));
  return WH_OK;
}

static wh_status_t answer_question(host_t *host, const char *question, const char **out_answer,
                                   wh_error_t *err) {
  WH_TRY(list_releases(host, err));
  *out_answer = wh_string_equal(question, WH_GUEST_LISTS_RELEASES) ? host->releases : host->offline;
  if (*out_answer) return WH_OK;
  const char *folder = NULL;
  wh_status_t status = wh_store_fetch(host->arena, question, NULL, &folder, err);
  if (status == WH_INTERRUPTED) return status;
  *out_answer = status == WH_OK ? "+" : refusal(host->arena, err->message);
  host->failed_downloads = status == WH_OK ? 0 : host->failed_downloads + 1;
  if (host->failed_downloads == MOST_FAILED_DOWNLOADS)
    host->offline = "-releases cannot be fetched";
  return WH_OK;
}

static wh_status_t serve(host_t *host, wh_error_t *err) {
  const wh_sandbox_t *sandbox = host->sandbox;
  char question[64] = "";
  if (recv(host->socket, question, sizeof question - 1, MSG_DONTWAIT) <= 0) return WH_OK;
  const char *answer = "+";
  if (wh_string_equal(question, WH_GUEST_HAS_ANSWER)) {
    WH_TRY(sandbox->take_answer(sandbox->context, err));
  } else {
    wh_jobs_stop_at(sandbox->deadline);
    wh_status_t status = answer_question(host, question, &answer, err);
    if (status == WH_INTERRUPTED && wh_jobs_are_overdue()) {
      answer = refusal(host->arena, err->message);
      status = WH_OK;
    }
    wh_jobs_stop_at(0);
    WH_TRY(status);
  }
  send(host->socket, answer, strnlen(answer, WH_GUEST_MESSAGE_BYTES), MSG_NOSIGNAL | MSG_DONTWAIT);
  return WH_OK;
}

static void relay_notes(host_t *host) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t log;
  wh_error_t ignored;
  if (wh_file_read(arena, host->log, &log, &ignored) == WH_OK && log.size > host->relayed) {
    wh_text_t rest = {log.data + host->relayed, log.size - host->relayed};
    for (wh_match_t line; wh_regex_next(wh_regex_of("\\A(?:whittle: )?(.*)\\n"), &rest, &line);) {
      const char *note = wh_string_printable(host->arena, line.groups[1]);
      if (!wh_strings_contain(host->notes, note)) wh_event_note("%s", note);
      wh_event_step("%s", note);
      WH_PUSH(host->arena, host->notes, note);
      host->relayed += line.groups[0].size;
    }
  }
  wh_arena_destroy(arena);
}

static wh_status_t attend(host_t *host, wh_job_t *job, wh_error_t *err) {
  double deadline = host->sandbox->deadline;
  double end = WH_MAX(deadline, wh_clock_now()) + GRACE_SECONDS;
  while (wh_job_result(job).state == WH_JOB_RUNNING) {
    if (deadline > 0 && wh_clock_now() > end)
      return wh_error_set(err, WH_LIMIT, "the time limit passed before there was an answer");
    WH_TRY(wh_job_wait_for(job, POLL_SECONDS, err));
    relay_notes(host);
    WH_TRY(serve(host, err));
  }
  wh_event_done();
  wh_job_result_t result = wh_job_result(job);
  if (wh_job_succeeded(result)) return WH_OK;
  // bubblewrap reports a signal as a shell does.
  int stop = result.state == WH_JOB_SIGNALLED ? result.code : result.code - 128;
  if (stop > 0)
    return wh_error_set(err, WH_SYSTEM, "the whittle in the sandbox was killed by signal %d%s",
                        stop,
                        stop == SIGKILL ? "; if memory ran short, try again with a lower -j" : "");
  return wh_error_set(err, WH_SYSTEM, "the whittle in the sandbox ended with code %d: %s",
                      result.code,
                      host->notes.count ? host->notes.items[host->notes.count - 1]
                                        : "it gave no reason; the disk of TMPDIR may be full");
}

wh_status_t wh_sandbox_run(wh_arena_t *arena, const wh_sandbox_t *sandbox, wh_strings_t arguments,
                           wh_error_t *err) {
  host_t host = {arena, sandbox};
  WH_TRY(wh_scratch_file(arena, "log", wh_text_of(""), &host.log, err));
  int ends[2];
  if (socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) != 0)
    return wh_error_system(err, "cannot start the sandbox");
  host.socket = ends[0];
  wh_command_t command = guest_command(arena, sandbox, arguments);
  command.log = host.log;
  command.input = ends[1];
  wh_job_t *job = NULL;
  wh_arena_t *running = wh_arena_create();
  wh_status_t status = wh_job_start(running, &command, (wh_limits_t){0}, &job, err);
  close(ends[1]);
  if (status == WH_OK) status = attend(&host, job, err);
  wh_arena_destroy(running);
  close(ends[0]);
  return status;
}

// The guest may still be running, so it is the open file that is checked, and that is copied.
wh_status_t wh_sandbox_read(wh_arena_t *arena, const wh_sandbox_t *sandbox, const char *name,
                            wh_text_t *out_text, wh_error_t *err) {
  *out_text = wh_text_of("");
  const char *path = wh_path_join(arena, wh_path_real(arena, sandbox->folder), name);
  int file = open(path, O_PATH | O_NOFOLLOW | O_CLOEXEC);
  const char *opened = wh_string_format(arena, "/proc/self/fd/%d", file);
  wh_arena_t *mapped = wh_arena_create();
  wh_text_t text = {0};
  wh_status_t status =
      file >= 0 && wh_string_equal(wh_path_real(arena, opened), path) && wh_file_is_regular(opened)
          ? wh_file_read(mapped, opened, &text, err)
          : wh_error_set(err, WH_SYSTEM, "the sandbox left no plain file '%s'", name);
  if (status == WH_OK) *out_text = (wh_text_t){wh_string_copy(arena, text), text.size};
  wh_arena_destroy(mapped);
  if (file >= 0) close(file);
  return status;
}
