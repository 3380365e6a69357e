// corpus/batch.c: no file is replaced until all the drafts are whole.
#include "corpus/batch.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#define DRAFTS ".whittle-drafts"

wh_status_t wh_batch_check_folder(wh_arena_t *arena, const char *folder, wh_error_t *err) {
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
  *out_batch = (wh_batch_t){arena, folder, wh_path_join(arena, folder, DRAFTS)};
  WH_TRY(wh_folder_make(folder, err));
  int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return wh_error_system(err, "cannot open '%s'", folder);
  wh_arena_defer(arena, unlock, wh_arena_copy(arena, &descriptor, 1, sizeof descriptor));
  // NFS cannot lock a folder, which is no reason to give up the result.
  if (flock(descriptor, LOCK_EX) != 0 && errno == EINTR)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  // A whittle that was killed may have left some.
  wh_folder_remove(out_batch->drafts);
  wh_arena_defer(arena, remove_drafts, (void *)out_batch->drafts);
  return wh_folder_make(out_batch->drafts, err);
}

static const char *draft_path(const wh_batch_t *batch, size_t position) {
  return wh_string_format(batch->arena, "%s/%zu", batch->drafts, position);
}

wh_status_t wh_batch_add(wh_batch_t *batch, const char *name, wh_text_t content, wh_error_t *err) {
  const char *path = wh_path_join(batch->arena, batch->folder, name);
  if (wh_file_is_folder(path))
    return wh_error_set(err, WH_SYSTEM, "cannot write '%s': it is a folder", path);
  const char *draft = draft_path(batch, batch->names.count);
  wh_status_t status = wh_file_write(draft, content, err);
  if (status != WH_OK)
    return wh_error_set(err, status, "%s",
                        wh_string_replace(batch->arena, err->message, draft, path));
  WH_PUSH(batch->arena, batch->names, name);
  return WH_OK;
}

wh_status_t wh_batch_commit(const wh_batch_t *batch, wh_error_t *err) {
  wh_strings_t paths = {0};
  for (size_t i = 0; i < batch->names.count; i++) {
    const char *path = wh_path_join(batch->arena, batch->folder, batch->names.items[i]);
    WH_TRY(wh_folder_make(wh_path_folder(batch->arena, path), err));
    WH_PUSH(batch->arena, paths, path);
  }
  for (size_t i = 0; i < paths.count; i++) {
    if (rename(draft_path(batch, i), paths.items[i]) != 0)
      return wh_error_system(err, "cannot write '%s'", paths.items[i]);
  }
  return WH_OK;
}
