// corpus/add.c: gathers an entry and its data files into one batch.
#include "corpus/add.h"

#include "base/batch.h"
#include "base/janitor.h"
#include "bisect/bisection.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "corpus/replay.h"
#include "reducer/reduce.h"

wh_status_t wh_corpus_check_place(wh_arena_t *arena, const char *path, wh_error_t *err) {
  if (wh_file_exists(path))
    return wh_error_set(err, WH_INVALID, "'%s' exists; remove it, or give another --name", path);
  wh_status_t status = wh_batch_plan(arena, wh_path_folder(arena, path), &(wh_batch_t){0}, err);
  return status == WH_OK ? WH_OK
                         : wh_error_advise(err, status, "name another folder with --corpus");
}

static wh_status_t add_copy(wh_batch_t *batch, const char *path, const char *name,
                            wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(batch->arena, path, &content, err));
  return wh_batch_add(batch, name, content, err);
}

// A file that a flag reads gets a name that is free, since another entry may have one like it.
static wh_status_t add_flag_file(wh_batch_t *batch, const char *flag, wh_case_t *reduced,
                                 wh_error_t *err) {
  wh_arena_t *arena = batch->arena;
  const char *own = wh_flag_path(flag);
  const char *path = wh_case_find_file(arena, reduced, own);
  if (!path || !wh_file_is_regular(path)) return WH_OK;
  const char *name = own;
  for (unsigned number = 2;
       wh_file_exists(wh_path_join(arena, batch->folder, name)) || wh_batch_has(batch, name);
       number++)
    name = wh_string_format(arena, "%u-%s", number, own);
  const char *renamed = wh_string_format(arena, "%.*s%s", (int)(own - flag), flag, name);
  for (size_t i = 0; i < reduced->header.count; i++) {
    wh_header_line_t *line = &reduced->header.items[i];
    line->value = wh_string_replace(arena, line->value, wh_command_join(arena, WH_STRINGS(flag)),
                                    wh_command_join(arena, WH_STRINGS(renamed)));
  }
  return add_copy(batch, path, name, err);
}

static wh_status_t write_entry(wh_arena_t *arena, wh_case_t *reduced, const char *source,
                               wh_row_t row, const char *path, wh_error_t *err) {
  wh_batch_t batch;
  WH_TRY(wh_batch_open(arena, wh_path_folder(arena, path), &batch, err));
  // Another whittle may have been quicker.
  WH_TRY(wh_corpus_check_place(arena, path, err));
  // These are named after the entry, so none is another entry's.
  wh_strings_t data = wh_data_files_of(arena, reduced->path);
  for (size_t i = 0; i < data.count; i++)
    WH_TRY(add_copy(&batch, data.items[i], wh_path_name(data.items[i]), err));
  for (size_t i = 0; i < reduced->flags.count; i++) {
    if (wh_flag_safety(reduced->flags.items[i]) == WH_FLAG_READS_DATA)
      WH_TRY(add_flag_file(&batch, reduced->flags.items[i], reduced, err));
  }
  WH_TRY(wh_batch_add(&batch, wh_path_name(path), wh_bug_print(arena, reduced, source, row), err));
  return wh_batch_commit(&batch, WH_BATCH_EXTENDS, err);
}

wh_status_t wh_corpus_add(wh_case_t *reduced, const char *source, wh_row_t row, const char *path,
                          wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = write_entry(arena, reduced, source, row, path, err);
  wh_arena_destroy(arena);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "nothing was added");
}
