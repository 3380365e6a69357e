// runners/device/remote.c: runs a program on another machine. One connection unpacks an archive,
// and a second runs its script.
//
// `ssh` hands its arguments to a shell, and `docker exec` or `srun` do not, so every word that goes
// through `via` needs no quoting.
#include "runners/device/remote.h"

#include <archive.h>
#include <archive_entry.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/key.h"
#include "base/regex.h"

enum { TIMED_OUT = 124, CANNOT_EXECUTE = 126, NOT_FOUND = 127, SIGNALLED = 128 };
// The script's exit code for a full disk.
enum { NO_ROOM = 28 };
static const double SECONDS_TO_TRANSFER = 600;
static const double SECONDS_TO_WITHDRAW = 10;

typedef struct {
  wh_arena_t *arena;
  wh_strings_t via;
  const wh_command_t *command;
  const char *name;     // Of the folder in the other machine's /tmp.
  const char *scratch;  // Here.
  wh_execution_t *execution;
} shipment_t;

static const char *write_script(const shipment_t *shipment, double seconds) {
  wh_buffer_t script = {.arena = shipment->arena};
  wh_buffer_format(
      &script,
      "cd /tmp/%s || exit\ntrap 'cd /; rm -rf /tmp/%s' EXIT\ntrap exit HUP INT PIPE TERM\n",
      shipment->name, shipment->name);
  // These are whittle's own settings, which need no quoting.
  for (size_t i = 0; i < shipment->command->environment.count; i++)
    wh_buffer_format(&script, "%s ", shipment->command->environment.items[i]);
  wh_buffer_format(&script, "timeout -k 5 %g ./program", seconds);
  for (size_t i = 1; i < shipment->command->words.count; i++)
    wh_buffer_format(
        &script, " '%s'",
        wh_string_replace(shipment->arena, shipment->command->words.items[i], "'", "'\\''"));
  // The runtime does not always notice that its results did not fit, so the script tries the disk.
  wh_buffer_format(&script,
                   " </dev/null >output-log 2>&1\n"
                   "echo $? >output-status && printf '%%65536s' '' >room || exit %d\n"
                   "tar -cf - output*\n",
                   NO_ROOM);
  return wh_buffer_string(&script);
}

static bool add_member(const shipment_t *shipment, struct archive *archive, const char *name,
                       wh_text_t content) {
  struct archive_entry *entry = archive_entry_new();
  archive_entry_set_pathname(entry, wh_path_join(shipment->arena, shipment->name, name));
  archive_entry_set_mode(entry, AE_IFREG | 0700);
  archive_entry_set_size(entry, (la_int64_t)content.size);
  bool is_added = archive_write_header(archive, entry) == ARCHIVE_OK;
  archive_entry_free(entry);
  // One call takes less than 2 GiB.
  for (size_t done = 0; is_added && done < content.size;) {
    la_ssize_t size = archive_write_data(archive, content.data + done, content.size - done);
    is_added = size > 0;
    done += (size_t)size;
  }
  return is_added;
}

static void free_writer(void *archive) {
  archive_write_free(archive);
}

static wh_status_t pack(const shipment_t *shipment, double seconds, const char *path,
                        wh_error_t *err) {
  wh_arena_t *arena = shipment->arena;
  struct archive *archive = archive_write_new();
  wh_arena_defer(arena, free_writer, archive);
  archive_write_set_format_pax_restricted(archive);
  bool is_whole =
      archive_write_open_filename(archive, path) == ARCHIVE_OK &&
      add_member(shipment, archive, "run.sh", wh_text_of(write_script(shipment, seconds)));
  wh_strings_t files = wh_folder_glob(arena, shipment->command->folder, "*");
  WH_PUSH(arena, files, shipment->command->words.items[0]);
  for (size_t i = 0; is_whole && i < files.count; i++) {
    wh_text_t content;
    WH_TRY(wh_file_read(arena, files.items[i], &content, err));
    is_whole = add_member(shipment, archive,
                          i + 1 < files.count ? wh_path_name(files.items[i]) : "program", content);
  }
  if (is_whole && archive_write_close(archive) == ARCHIVE_OK) return WH_OK;
  return wh_error_set(err, WH_SYSTEM, "cannot write '%s': %s", path, archive_error_string(archive));
}

// Sets `unreachable` if the command fails.
static wh_status_t dispatch(const shipment_t *shipment, wh_strings_t words, wh_command_t command,
                            double seconds, wh_error_t *err) {
  wh_arena_t *arena = shipment->arena;
  command.words = wh_strings_copy(arena, shipment->via);
  wh_strings_extend(arena, &command.words, words);
  wh_job_result_t result;
  wh_text_t log;
  WH_TRY(wh_job_capture(arena, command, (wh_limits_t){seconds}, &result, &log, err));
  if (wh_job_succeeded(result)) return WH_OK;
  // GNU tar gives no reason for a write that only partly fits.
  if (result.blames_disk || wh_text_find(log, ": Wrote only ") ||
      (result.state == WH_JOB_EXITED && result.code == NO_ROOM))
    return wh_error_set(err, WH_SYSTEM,
                        "the files of the run do not fit in /tmp beyond '%s': %s; make room there",
                        wh_strings_join(arena, shipment->via, " "), strerror(ENOSPC));
  shipment->execution->unreachable =
      wh_string_format(arena, "'%s' failed: %s", wh_strings_join(arena, shipment->via, " "),
                       wh_string_printable(arena, wh_text_last_line(log)));
  return WH_OK;
}

// The script removes the folder, but only once it has started.
static void withdraw(shipment_t shipment) {
  shipment.execution = &(wh_execution_t){0};
  wh_error_t ignored;
  dispatch(&shipment, WH_STRINGS("rm", "-rf", wh_path_join(shipment.arena, "/tmp", shipment.name)),
           (wh_command_t){0}, SECONDS_TO_WITHDRAW, &ignored);
}

static void free_reader(void *archive) {
  archive_read_free(archive);
}

// Takes only plain names, so that the other machine cannot write anywhere else.
static wh_status_t unpack(const shipment_t *shipment, const char *path, wh_error_t *err) {
  struct archive *archive = archive_read_new();
  wh_arena_defer(shipment->arena, free_reader, archive);
  archive_read_support_format_tar(archive);
  if (archive_read_open_filename(archive, path, 1 << 16) != ARCHIVE_OK) return WH_OK;
  for (struct archive_entry *entry = NULL;
       archive_read_next_header(archive, &entry) == ARCHIVE_OK;) {
    const char *name = archive_entry_pathname(entry);
    if (!name || !wh_regex_test("\\Aoutput[\\w.-]*\\z", name)) continue;
    const char *target = wh_path_join(shipment->arena, shipment->command->folder, name);
    int file = open(target, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666);
    bool is_written = file >= 0 && archive_read_data_into_fd(archive, file) == ARCHIVE_OK;
    if (file < 0 || close(file) != 0 || !is_written)
      return wh_error_system(err, "cannot write '%s'", target);
  }
  return WH_OK;
}

static wh_status_t read_outcome(const shipment_t *shipment, wh_error_t *err) {
  wh_arena_t *arena = shipment->arena;
  wh_execution_t *execution = shipment->execution;
  wh_text_t status;
  if (wh_file_read(arena, wh_path_join(arena, shipment->command->folder, "output-status"), &status,
                   err) != WH_OK) {
    execution->unreachable =
        "the other machine sent back no archive; does its login print anything?";
    return WH_OK;
  }
  WH_TRY(wh_file_read(arena, wh_path_join(arena, shipment->command->folder, "output-log"),
                      &execution->log, err));
  int code = (int)strtol(wh_string_copy(arena, status), NULL, 10);
  execution->result = (wh_job_result_t){WH_JOB_EXITED, code};
  if (code > SIGNALLED) execution->result = (wh_job_result_t){WH_JOB_SIGNALLED, code - SIGNALLED};
  if (code == TIMED_OUT) execution->result.state = WH_JOB_TIMED_OUT;
  if (code == CANNOT_EXECUTE || code == NOT_FOUND ||
      wh_text_find(execution->log, "version `GLIBC")) {
    execution->unreachable =
        wh_string_format(arena, "the other machine cannot start iree-run-module: %s",
                         wh_string_printable(arena, wh_text_last_line(execution->log)));
  }
  return WH_OK;
}

wh_status_t wh_remote_run(wh_arena_t *arena, wh_strings_t via, const wh_command_t *command,
                          wh_limits_t limits, wh_execution_t *execution, wh_error_t *err) {
  wh_key_t secret;
  if (getrandom(&secret, sizeof secret, 0) != sizeof secret)
    return wh_error_system(err, "cannot name a folder");
  shipment_t shipment = {arena, via, command,
                         wh_string_format(arena, "whittle-%s", wh_key_name(arena, secret)),
                         .execution = execution};
  execution->result = (wh_job_result_t){WH_JOB_EXITED, EXIT_FAILURE};
  WH_TRY(wh_scratch_folder(arena, &shipment.scratch, err));
  const char *there = wh_path_join(arena, shipment.scratch, "there.tar");
  const char *back = wh_path_join(arena, shipment.scratch, "back.tar");
  WH_TRY(pack(&shipment, limits.seconds, there, err));
  int input = open(there, O_RDONLY | O_CLOEXEC);
  if (input < 0) return wh_error_system(err, "cannot read '%s'", there);
  wh_status_t status = dispatch(&shipment, WH_STRINGS("tar", "-xmf", "-", "-C", "/tmp"),
                                (wh_command_t){.input = input}, SECONDS_TO_TRANSFER, err);
  close(input);
  if (status == WH_OK && !execution->unreachable)
    status = dispatch(&shipment,
                      WH_STRINGS("sh", wh_string_format(arena, "/tmp/%s/run.sh", shipment.name)),
                      (wh_command_t){.output = back}, limits.seconds + SECONDS_TO_TRANSFER, err);
  if (status != WH_OK || execution->unreachable) {
    withdraw(shipment);
    return status;
  }
  WH_TRY(unpack(&shipment, back, err));
  return read_outcome(&shipment, err);
}
