// suite/run/slurm.c: runs shards on Slurm. Each shard gets a copy of the history, and leaves a mark
// once it is whole.
//
// Marks tell more than Slurm does, which forgets a job soon unless it has an accounting database.
#include "suite/run/slurm.h"

#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/regex.h"
#include "cases/command.h"
#include "suite/db/record.h"
#include "suite/db/sql.h"

enum { MOST_ATTEMPTS = 3 };
static const double FIRST_PAUSE_SECONDS = 0.5, LONGEST_PAUSE_SECONDS = 15;
// How long the controller may be out of reach.
static const double PATIENCE_SECONDS = 600;

static const char *file_of(const wh_slurm_t *array, size_t shard, const char *extension) {
  return wh_string_format(array->arena, "%s/%zu.%s", array->folder, shard, extension);
}

// Gives what it printed, or WH_SYSTEM with its complaint.
static wh_status_t call(wh_arena_t *arena, wh_strings_t words, wh_text_t *out_printed,
                        wh_error_t *err) {
  wh_job_result_t result;
  WH_TRY(wh_job_capture(arena, (wh_command_t){words}, (wh_limits_t){.seconds = PATIENCE_SECONDS},
                        &result, out_printed, err));
  if (wh_job_succeeded(result)) return WH_OK;
  return wh_error_set(err, WH_SYSTEM, "%s failed: %s", words.items[0],
                      wh_string_printable(arena, wh_text_trim(*out_printed)));
}

// Jobs on another cluster are seen only by asking that one. Its name is kept in a file, for a later
// run to cancel them.
static const char *cluster_file(const wh_slurm_t *array) {
  return wh_path_join(array->arena, array->folder, "cluster");
}

static wh_strings_t about_own_jobs(wh_arena_t *arena, const wh_slurm_t *array, wh_strings_t words) {
  words = wh_strings_copy(arena, words);
  wh_text_t cluster;
  if (wh_file_read(arena, cluster_file(array), &cluster, &(wh_error_t){0}) == WH_OK)
    WH_PUSH(arena, words, wh_string_format(arena, "--clusters=%s", wh_string_copy(arena, cluster)));
  wh_strings_extend(
      arena, &words,
      WH_STRINGS(wh_string_format(arena, "--user=%u", getuid()), "--name", array->name));
  return words;
}

// It goes round the pool, whose waits all fail once whittle is interrupted.
static void cancel(const wh_slurm_t *array) {
  wh_strings_t words = about_own_jobs(array->arena, array, WH_STRINGS("scancel", "--quiet"));
  WH_PUSH(array->arena, words, NULL);
  pid_t process = 0;
  if (posix_spawnp(&process, words.items[0], NULL, NULL, (char *const *)words.items, environ) == 0)
    waitpid(process, NULL, 0);
}

static wh_status_t count_queued(const wh_slurm_t *array, size_t *out_count, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t listing = {0};
  wh_status_t status = call(
      arena,
      about_own_jobs(arena, array,
                     WH_STRINGS("squeue", "--noheader", "--array", "--all", "--format=task %i")),
      &listing, err);
  *out_count = 0;
  for (wh_text_t line; wh_text_next_line(&listing, &line);)
    *out_count += wh_text_starts_with(line, "task ");
  wh_arena_destroy(arena);
  return status;
}

static wh_status_t wait_for_queue(const wh_slurm_t *array, wh_error_t *err) {
  double answered = wh_clock_now(), pause = FIRST_PAUSE_SECONDS;
  for (;;) {
    size_t queued = 0;
    wh_status_t status = count_queued(array, &queued, err);
    if (status == WH_OK && !queued) return WH_OK;
    if (status == WH_OK) answered = wh_clock_now();
    if (status != WH_SYSTEM || wh_clock_now() - answered > PATIENCE_SECONDS) WH_TRY(status);
    wh_event_step("Slurm has %zu of %zu shards left", queued, array->shards);
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + pause, &(size_t){0}, err));
    pause = WH_MIN(pause * 1.2, LONGEST_PAUSE_SECONDS);
  }
}

static wh_status_t write_script(const wh_slurm_t *array, const char *path, wh_error_t *err) {
  wh_arena_t *arena = array->arena;
  wh_strings_t words =
      wh_strings_copy(arena, WH_STRINGS(wh_path_real(arena, "/proc/self/exe"), array->command));
  const char *script = wh_string_format(
      arena,
      "#!/bin/sh\n"
      "shard=%s/$SLURM_ARRAY_TASK_ID\n"
      "%s --db \"$shard.db\" --shard \"$SLURM_ARRAY_TASK_ID/%zu\" %s >/dev/null 2>\"$shard.log\"\n"
      "[ $? -le 1 ] && : >\"$shard.done\"\n",
      wh_command_join(arena, WH_STRINGS(array->folder)), wh_command_join(arena, words),
      array->shards, wh_command_join(arena, array->words));
  return wh_file_write(path, wh_text_of(script), err);
}

static wh_indices_t missing_shards(const wh_slurm_t *array) {
  wh_indices_t missing = {0};
  // Unlike asking for each file, a listing is not answered from a network file system's cache.
  wh_strings_t marks = wh_folder_glob(array->arena, array->folder, "*.done");
  for (size_t shard = 1; shard <= array->shards; shard++) {
    if (!wh_strings_contain(marks, file_of(array, shard, "done")))
      WH_PUSH(array->arena, missing, shard);
  }
  return missing;
}

static wh_status_t submit(const wh_slurm_t *array, wh_indices_t shards, const char *script,
                          wh_error_t *err) {
  wh_arena_t *arena = array->arena;
  wh_strings_t numbers = {0};
  for (size_t i = 0; i < shards.count; i++)
    WH_PUSH(arena, numbers, wh_string_format(arena, "%zu", shards.items[i]));
  wh_strings_t words =
      wh_strings_copy(arena, WH_STRINGS("sbatch", "--parsable", "--output=/dev/null"));
  wh_strings_extend(arena, &words, array->sbatch_arguments);
  wh_strings_extend(arena, &words,
                    WH_STRINGS("--job-name", array->name, "--array",
                               wh_strings_join(arena, numbers, ","), script));
  wh_text_t printed;
  WH_TRY(call(arena, words, &printed, err));
  wh_event_note("submitted %zu shard%s as Slurm job %s", shards.count, wh_plural(shards.count),
                wh_string_printable(arena, wh_text_last_line(printed)));
  wh_match_t job;
  return wh_regex_find(wh_regex_of("^\\d+;(\\S+)"), printed, &job)
             ? wh_file_write(cluster_file(array), job.groups[1], err)
             : WH_OK;
}

static wh_status_t run_shards(const wh_slurm_t *array, wh_error_t *err) {
  const char *script = wh_path_join(array->arena, array->folder, "shard.sh");
  WH_TRY(wh_folder_make(array->folder, err));
  WH_TRY(write_script(array, script, err));
  for (size_t shard = 1; shard <= array->shards; shard++)
    WH_TRY(wh_sql_run(array->db, "VACUUM INTO ?", WH_VALUES(WH_TEXT(file_of(array, shard, "db"))),
                      NULL, err));
  wh_indices_t missing = missing_shards(array);
  for (size_t attempt = 0; missing.count && attempt < MOST_ATTEMPTS; attempt++) {
    WH_TRY(submit(array, missing, script, err));
    WH_TRY(wait_for_queue(array, err));
    missing = missing_shards(array);
  }
  if (!missing.count) return WH_OK;
  wh_text_t log;
  if (wh_file_read(array->arena, file_of(array, missing.items[0], "log"), &log, err) != WH_OK)
    log = wh_text_of("it left no log, so its node may not see the database's folder");
  return wh_error_set(
      err, WH_SYSTEM, "%zu shard%s lost %d times; the others' results are kept. Shard %zu: %s",
      missing.count, missing.count == 1 ? " was" : "s were", MOST_ATTEMPTS, missing.items[0],
      log.size ? wh_string_printable(array->arena, wh_text_last_line(log)) : "it was killed");
}

// A file that is no sound database was still being copied, or its node died. Its cases run again.
static wh_status_t gather(const wh_slurm_t *array, wh_error_t *err) {
  wh_strings_t paths = wh_folder_glob(array->arena, array->folder, "*.db");
  for (size_t i = 0; i < paths.count; i++) {
    wh_status_t status = wh_db_merge(array->db, paths.items[i], err);
    if (status != WH_INVALID) WH_TRY(status);
  }
  wh_folder_remove(array->folder);
  return WH_OK;
}

wh_status_t wh_slurm_prepare(wh_slurm_t *array, wh_error_t *err) {
  wh_arena_t *arena = array->arena;
  if (!wh_path_of_program(arena, "sbatch"))
    return wh_error_set(err, WH_INVALID, "--slurm needs Slurm's sbatch, which is not on PATH");
  const char *path = wh_path_real(arena, array->db->path), *locks = NULL;
  wh_key_t key = {0};
  wh_key_add_strings(&key, array->words);
  wh_key_add_string(&key, path);
  array->name = wh_string_format(arena, "whittle-%.12s", wh_key_name(arena, key));
  array->folder = wh_string_format(arena, "%s.%s", path, array->name);
  WH_TRY(wh_folder_cache(arena, "slurm", &locks, err));
  WH_TRY(wh_file_lock(arena, wh_path_join(arena, locks, array->name), "another run of this command",
                      err));
  if (!wh_file_exists(array->folder)) return WH_OK;
  cancel(array);
  WH_TRY(wait_for_queue(array, err));
  return gather(array, err);
}

wh_status_t wh_slurm_run(const wh_slurm_t *array, wh_error_t *err) {
  wh_status_t status = run_shards(array, err);
  if (status != WH_OK) cancel(array);
  // Jobs may still be writing then, so the folder stays for the next run to gather.
  if (status == WH_INTERRUPTED) return status;
  wh_error_t merging;
  wh_status_t merged = gather(array, status == WH_OK ? err : &merging);
  return status == WH_OK ? merged : status;
}
