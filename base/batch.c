// base/batch.c: writes a batch of files. No file is replaced until all the drafts are whole.
#include "base/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/draft.h"
#include "base/job.h"
#include "base/regex.h"
#include "base/writer.h"

#define DRAFTS ".whittle-drafts"
// The checksums of a batch whose renames are under way, in case the machine stops among them.
#define PENDING ".whittle-pending"

static const char *path_of(const wh_batch_t *batch, const char *name) {
  return wh_path_join(batch->arena, batch->folder, name);
}

static const char *draft_path(const wh_batch_t *batch, size_t position) {
  return wh_string_format(batch->arena, "%s/%zu", path_of(batch, DRAFTS), position);
}

static wh_text_t voucher(const wh_batch_t *batch, const char *name, const char *checksum) {
  return wh_text_of(wh_string_format(batch->arena, "%s %s", checksum ? checksum : "", name));
}

void wh_batch_recall(wh_batch_t *batch, wh_batch_file_t file) {
  WH_PUSH(batch->arena, batch->earlier, file);
  wh_map_put(&batch->vouched, voucher(batch, file.name, file.checksum), file.name);
}

// A list may have been edited, so no name in it can lead out of the folder or to a hidden file.
void wh_batch_recall_checksums(wh_batch_t *batch, wh_text_t lines) {
  const wh_regex_t *line =
      wh_regex_of("^([0-9a-f]++) ((?:[^./\\n][^/\\n]*+/)*+[^./\\n][^/\\n]*+)$");
  for (wh_match_t match; wh_regex_next(line, &lines, &match);) {
    wh_batch_recall(batch, (wh_batch_file_t){wh_string_copy(batch->arena, match.groups[2]),
                                             wh_string_copy(batch->arena, match.groups[1])});
  }
}

wh_text_t wh_batch_print_checksums(wh_arena_t *arena, wh_batch_files_t files) {
  wh_buffer_t lines = {.arena = arena};
  for (const wh_batch_file_t *file = files.items; file < WH_END(files); file++) {
    if (file->checksum) wh_buffer_format(&lines, "%s %s\n", file->checksum, file->name);
  }
  return wh_buffer_text(&lines);
}

static void start(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch) {
  *out_batch = (wh_batch_t){arena, folder, .by_name = {arena}, .vouched = {arena}};
  const char *pending = path_of(out_batch, PENDING);
  wh_text_t lines;
  if (wh_file_is_regular(pending) &&
      wh_file_read(arena, pending, &lines, &(wh_error_t){""}) == WH_OK)
    wh_batch_recall_checksums(out_batch, lines);
}

wh_status_t wh_batch_plan(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch,
                          wh_error_t *err) {
  start(arena, folder, out_batch);
  const char *nearest = folder;
  while (!wh_file_exists(nearest) && !wh_string_equal(nearest, "."))
    nearest = wh_path_folder(arena, nearest);
  errno = ENOTDIR;
  if (wh_file_is_folder(nearest) && access(nearest, W_OK | X_OK) == 0) return WH_OK;
  return wh_error_system(err, "cannot write in '%s'", folder);
}

static void unlock(void *descriptor) {
  close(*(int *)descriptor);
}

static void remove_drafts(void *drafts) {
  wh_folder_remove(drafts);
}

wh_status_t wh_batch_open(wh_arena_t *arena, const char *folder, wh_batch_t *out_batch,
                          wh_error_t *err) {
  WH_TRY(wh_folder_make(folder, err));
  int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return wh_error_system(err, "cannot open '%s'", folder);
  wh_arena_defer(arena, unlock, wh_arena_copy(arena, &descriptor, 1, sizeof descriptor));
  // NFS cannot lock a folder, which is no reason to give up the result.
  if (flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  start(arena, folder, out_batch);
  const char *drafts = path_of(out_batch, DRAFTS);
  // A whittle that was killed may have left some.
  wh_folder_remove(drafts);
  wh_arena_defer(arena, remove_drafts, (void *)drafts);
  return wh_folder_make(drafts, err);
}

// What stands on the way to `name` in the place of a folder, or NULL. A link could lead anywhere.
static const char *obstacle_before(const wh_batch_t *batch, const char *name) {
  while (strchr(name, '/')) {
    name = wh_path_folder(batch->arena, name);
    const char *path = path_of(batch, name);
    bool is_link = readlink(path, &(char){0}, 1) >= 0;
    if (is_link || (wh_file_exists(path) && !wh_file_is_folder(path))) return path;
  }
  return NULL;
}

wh_status_t wh_batch_check(const wh_batch_t *batch, const char *name, wh_error_t *err) {
  const char *path = path_of(batch, name), *obstacle = obstacle_before(batch, name);
  if (obstacle) return wh_writer_refuse(obstacle, err);
  WH_TRY(wh_writer_check_unclaimed(path, err));
  if (!wh_path_is_taken(path)) return WH_OK;
  const char *checksum = wh_file_checksum(batch->arena, path);
  bool is_own = checksum && (wh_map_get(&batch->vouched, voucher(batch, name, checksum)) ||
                             wh_map_get(&batch->vouched, voucher(batch, name, NULL)));
  return is_own ? WH_OK : wh_writer_refuse(path, err);
}

static wh_status_t write_draft(const wh_batch_t *batch, const char *name, wh_text_t content,
                               wh_error_t *err) {
  const char *path = path_of(batch, name);
  if (wh_file_draft(draft_path(batch, batch->files.count), path, (wh_pieces_t){&content, 1}))
    return WH_OK;
  return wh_error_system(err, "cannot write '%s'", path);
}

wh_status_t wh_batch_add(wh_batch_t *batch, const char *name, wh_text_t content, wh_error_t *err) {
  if (wh_jobs_caught_signal()) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  WH_TRY(wh_batch_check(batch, name, err));
  WH_TRY(write_draft(batch, name, content, err));
  WH_PUSH(batch->arena, batch->files, (wh_batch_file_t){name, wh_checksum(batch->arena, content)});
  wh_map_put(&batch->by_name, wh_text_of(name), name);
  return WH_OK;
}

bool wh_batch_has(const wh_batch_t *batch, const char *name) {
  return wh_map_get(&batch->by_name, wh_text_of(name)) != NULL;
}

static void remove_if_stale(const wh_batch_t *batch, const char *name) {
  if (wh_batch_has(batch, name) || wh_batch_check(batch, name, &(wh_error_t){""}) != WH_OK) return;
  unlink(path_of(batch, name));
  // Its folders go too, but only once they are empty.
  while (strchr(name, '/')) rmdir(path_of(batch, name = wh_path_folder(batch->arena, name)));
}

// Needs no room on the disk. Gives an errno, or zero.
static int publish(const wh_batch_t *batch, wh_batch_mode_t mode, wh_strings_t folders) {
  if (rename(draft_path(batch, batch->files.count), path_of(batch, PENDING)) != 0) return errno;
  for (size_t i = 0; i < batch->files.count; i++) {
    if (rename(draft_path(batch, i), path_of(batch, batch->files.items[i].name)) != 0) return errno;
  }
  for (size_t i = 0; i < folders.count; i++) wh_folder_sync(folders.items[i]);
  for (size_t i = 0; mode == WH_BATCH_REPLACES && i < batch->earlier.count; i++)
    remove_if_stale(batch, batch->earlier.items[i].name);
  unlink(path_of(batch, PENDING));
  rmdir(path_of(batch, DRAFTS));
  return 0;
}

// In a process and a session of its own, which holds the folder's lock and outlives a killed
// whittle.
static int publish_apart(const wh_batch_t *batch, wh_batch_mode_t mode, wh_strings_t folders) {
  pid_t process = fork();
  if (process < 0) return errno;
  if (process == 0) {
    setsid();
    _exit(publish(batch, mode, folders));
  }
  int ending = 0;
  while (waitpid(process, &ending, 0) < 0) {
    if (errno != EINTR) return errno;
  }
  return WIFEXITED(ending) ? WEXITSTATUS(ending) : EINTR;
}

wh_status_t wh_batch_commit(wh_batch_t *batch, wh_batch_mode_t mode, wh_error_t *err) {
  wh_arena_t *arena = batch->arena;
  WH_TRY(wh_files_check_texts(err));
  wh_text_t lists[] = {wh_batch_print_checksums(arena, batch->earlier),
                       wh_batch_print_checksums(arena, batch->files)};
  WH_TRY(write_draft(batch, PENDING, wh_pieces_join(arena, (wh_pieces_t){lists, 2}), err));
  wh_strings_t folders = {0};
  for (size_t i = 0; i < batch->files.count; i++) {
    const char *folder = wh_path_folder(arena, path_of(batch, batch->files.items[i].name));
    if (wh_strings_contain(folders, folder)) continue;
    WH_TRY(wh_folder_make(folder, err));
    WH_PUSH(arena, folders, folder);
  }
  errno = publish_apart(batch, mode, folders);
  return errno ? wh_error_system(err, "cannot put the files of '%s' in place", batch->folder)
               : WH_OK;
}
