// suite/site/folder.c: replaces a site's folder, by the lists in it that say which files are
// whittle's.
#include "suite/site/folder.h"

#include "base/batch.h"
#include "base/regex.h"

#define LIST_NAME "whittle-site.txt"
#define LIST_FORMAT "whittle-site 1"
#define CHECKSUMS_NAME "whittle-checksums.txt"

bool wh_site_path_is_allowed(const char *path) {
  return wh_regex_test(
      "\\A(((assets|causes|data)/)?[\\w-]+\\.(html|css|js|svg)|"
      "(minimized|reproducers/[0-9a-f]+)/\\w[\\w.-]{0,200}\\."
      "(mlir|mlirbc|npy|bin|irpa|safetensors|gguf))\\z",
      path);
}

// A list may have been edited, so it can only name what a site may have. The site of a whittle that
// kept no checksums counts as unedited.
static wh_status_t recall_site(wh_batch_t *batch, wh_error_t *err) {
  wh_arena_t *arena = batch->arena;
  const char *path = wh_path_join(arena, batch->folder, LIST_NAME);
  if (!wh_file_is_regular(path)) return WH_OK;
  wh_text_t rest, line;
  WH_TRY(wh_file_read(arena, path, &rest, err));
  if (!wh_text_next_line(&rest, &line) || !wh_text_equal(line, LIST_FORMAT)) {
    return wh_error_set(err, WH_INVALID,
                        "'%s' is not a list that this whittle wrote; if a newer one did, upgrade",
                        path);
  }
  wh_batch_recall(batch, (wh_batch_file_t){LIST_NAME});
  path = wh_path_join(arena, batch->folder, CHECKSUMS_NAME);
  if (wh_text_find(rest, CHECKSUMS_NAME) && wh_file_is_regular(path)) {
    WH_TRY(wh_file_read(arena, path, &rest, err));
    wh_batch_recall_checksums(batch, rest);
    wh_batch_recall(batch, (wh_batch_file_t){CHECKSUMS_NAME});
    return WH_OK;
  }
  while (wh_text_next_line(&rest, &line)) {
    const char *name = wh_string_copy(arena, line);
    if (wh_site_path_is_allowed(name)) wh_batch_recall(batch, (wh_batch_file_t){name});
  }
  return WH_OK;
}

static wh_status_t draft_site(wh_batch_t *batch, wh_site_files_t files, wh_error_t *err) {
  WH_TRY(recall_site(batch, err));
  for (const wh_site_file_t *file = files.items; file < WH_END(files); file++)
    WH_TRY(wh_batch_add(batch, file->path, file->content, err));
  WH_TRY(wh_batch_add(batch, CHECKSUMS_NAME, wh_batch_print_checksums(batch->arena, batch->files),
                      err));
  wh_buffer_t list = {.arena = batch->arena};
  wh_buffer_add(&list, LIST_FORMAT "\n");
  for (size_t i = 0; i < batch->files.count; i++)
    wh_buffer_format(&list, "%s\n", batch->files.items[i].name);
  return wh_batch_add(batch, LIST_NAME, wh_buffer_text(&list), err);
}

static wh_status_t replace(wh_arena_t *arena, const char *folder, wh_site_files_t files,
                           wh_error_t *err) {
  wh_batch_t batch;
  WH_TRY(wh_batch_open(arena, folder, &batch, err));
  wh_status_t status = draft_site(&batch, files, err);
  if (status == WH_INVALID) wh_error_advise(err, status, "move it, or give another folder with -o");
  if (status != WH_OK) return wh_error_wrap(err, status, "left '%s' as it was", folder);
  return wh_batch_commit(&batch, WH_BATCH_REPLACES, err);
}

wh_status_t wh_site_folder_replace(const char *folder, wh_site_files_t files, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = replace(arena, folder, files, err);
  wh_arena_destroy(arena);
  return status;
}
