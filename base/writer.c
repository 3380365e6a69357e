// base/writer.c: the writer of the user's files. It remembers in the cache what it wrote where.
//
// A file whose record is lost counts as someone else's, so a lost cache costs no file.
#include "base/writer.h"

#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/draft.h"
#include "base/janitor.h"
#include "base/map.h"

static const wh_cache_table_t table = {"outputs", 1};

// These all go by places. The records are here too, since the cache may not be writable.
static struct {
  wh_arena_t *arena;
  wh_map_t inputs;
  wh_strings_t named;
  wh_map_t records;
} command;

// One spelling for all the paths of a file. It lasts as long as the process.
static wh_text_t place_of(const char *path) {
  if (!command.arena) {
    command.arena = wh_arena_create();
    command.inputs = command.records = (wh_map_t){command.arena};
  }
  wh_arena_t *arena = wh_arena_create();
  const char *place = wh_path_real(arena, path);
  const char *folder = place ? NULL : wh_path_real(arena, wh_path_folder(arena, path));
  if (!place) place = folder ? wh_path_join(arena, folder, wh_path_name(path)) : path;
  place = wh_intern_string(place);
  wh_arena_destroy(arena);
  return wh_text_of(place);
}

static bool is_in(const wh_map_t *map, const char *path) {
  wh_text_t place = place_of(path);
  return wh_map_get(map, place) != NULL;
}

static void put_in(wh_map_t *map, const char *path, const void *value) {
  wh_text_t place = place_of(path);
  wh_map_put(map, place, value);
}

// It is stored before the rename, so it vouches for the file before as well.
typedef struct {
  const char *checksum;
  const char *earlier;
  const char *label;  // May be NULL.
} record_t;

static wh_key_t key_of(const char *path) {
  wh_key_t key = {0};
  wh_key_add(&key, place_of(path));
  return key;
}

static void store(wh_arena_t *arena, const char *path, record_t record) {
  const char *lines = wh_string_format(arena, "%s\n%s\n%s", record.checksum, record.earlier,
                                       record.label ? record.label : "");
  put_in(&command.records, path, wh_intern_string(lines));
  wh_cache_put(arena, table, key_of(path), wh_text_of(lines));
}

// Gives the record of the file as it is now. Its checksum is NULL unless the file is whittle's.
static record_t recall(wh_arena_t *arena, const char *path) {
  wh_text_t place = place_of(path), stored;
  const char *lines = wh_map_get(&command.records, place);
  if (!lines && wh_cache_get(arena, table, key_of(path), &stored))
    lines = wh_string_copy(arena, stored);
  wh_strings_t fields = wh_strings_split(arena, lines ? lines : "", "\n");
  const char *checksum = fields.count < 2 ? NULL : wh_file_checksum(arena, path);
  if (!checksum || !wh_strings_contain((wh_strings_t){fields.items, 2}, checksum))
    return (record_t){0};
  bool has_label = fields.count > 2 && wh_string_equal(checksum, fields.items[0]);
  return (record_t){checksum, checksum, has_label ? fields.items[2] : NULL};
}

static bool is_own(const char *path) {
  if (wh_path_is_scratch(path)) return true;
  wh_arena_t *arena = wh_arena_create();
  bool is_recorded = recall(arena, path).checksum != NULL;
  wh_arena_destroy(arena);
  return is_recorded;
}

const char *wh_file_checksum(wh_arena_t *arena, const char *path) {
  struct stat about;
  if (lstat(path, &about) != 0 || !S_ISREG(about.st_mode)) return NULL;
  wh_arena_t *reading = wh_arena_create();
  wh_text_t content;
  bool is_read = wh_file_read(reading, path, &content, &(wh_error_t){""}) == WH_OK;
  const char *checksum = is_read ? wh_checksum(arena, content) : NULL;
  wh_arena_destroy(reading);
  return checksum;
}

bool wh_path_is_taken(const char *path) {
  return lstat(path, &(struct stat){0}) == 0;
}

wh_status_t wh_writer_refuse(const char *path, wh_error_t *err) {
  return wh_error_set(err, WH_INVALID,
                      "whittle did not write '%s' as it is now, and will not replace it", path);
}

void wh_writer_spare(const char *path) {
  put_in(&command.inputs, path, &command);
}

static bool is_named(const char *path) {
  const char *place = place_of(path).data;
  return wh_strings_contain(command.named, place);
}

static wh_status_t check_is_no_input(const char *path, wh_error_t *err) {
  if (!is_in(&command.inputs, path)) return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "that would overwrite '%s', an input, which whittle never changes", path);
}

wh_status_t wh_writer_check_unclaimed(const char *path, wh_error_t *err) {
  WH_TRY(check_is_no_input(path, err));
  if (!is_named(path)) return WH_OK;
  return wh_error_set(err, WH_INVALID, "two of the command's outputs would go to '%s'", path);
}

// Such as /dev/null or a pipe, which a rename would replace.
static bool is_special(const char *path) {
  return wh_file_exists(path) && !wh_file_is_regular(path);
}

wh_status_t wh_writer_allow(const char *path, wh_error_t *err) {
  if (!is_special(path)) WH_TRY(wh_writer_check_unclaimed(path, err));
  const char *place = place_of(path).data;
  WH_PUSH(command.arena, command.named, place);
  return WH_OK;
}

wh_status_t wh_writer_check_named(wh_error_t *err) {
  for (size_t i = 0; i < command.named.count; i++) {
    if (!is_special(command.named.items[i])) WH_TRY(check_is_no_input(command.named.items[i], err));
  }
  return WH_OK;
}

static wh_status_t check_is_free(const char *path, wh_error_t *err) {
  return !wh_path_is_taken(path) || is_own(path) ? WH_OK : wh_writer_refuse(path, err);
}

wh_status_t wh_writer_check(const char *path, wh_error_t *err) {
  if (wh_path_is_scratch(path)) return WH_OK;
  WH_TRY(wh_writer_check_unclaimed(path, err));
  return check_is_free(path, err);
}

const char *wh_writer_free_path(wh_arena_t *arena, const char *stem, const char *ending) {
  const char *path = wh_string_format(arena, "%s%s", stem, ending);
  for (unsigned number = 2; wh_writer_check(path, &(wh_error_t){""}) != WH_OK; number++)
    path = wh_string_format(arena, "%s-%u%s", stem, number, ending);
  return path;
}

static wh_status_t publish(wh_arena_t *arena, const char *path, const char *draft,
                           const char *target, wh_pieces_t pieces, bool is_recorded,
                           wh_error_t *err) {
  bool is_written = wh_file_draft(draft, target, pieces);
  WH_TRY(wh_files_check_texts(err));
  const char *checksum = is_written && is_recorded ? wh_file_checksum(arena, draft) : NULL;
  if (checksum) {
    const char *earlier = recall(arena, target).checksum;
    store(arena, target, (record_t){checksum, earlier ? earlier : checksum});
  }
  if (!is_written || rename(draft, target) != 0)
    return wh_error_system(err, "cannot write '%s'", path);
  wh_folder_sync(wh_path_folder(arena, target));
  return WH_OK;
}

// The user's own link is followed, so that it stays a link.
static wh_status_t replace(const char *path, wh_pieces_t pieces, bool is_recorded,
                           wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  const char *target = place_of(path).data;
  const char *draft = wh_string_format(arena, "%s.%d.part", target, getpid());
  wh_janitor_watch_draft(draft);
  wh_status_t status = publish(arena, path, draft, target, pieces, is_recorded, err);
  if (status != WH_OK) unlink(draft);
  wh_arena_destroy(arena);
  return status;
}

// What goes to a terminal goes through the stream, which escapes controls.
static bool print_to_terminal(const char *path, wh_pieces_t pieces) {
  FILE *stream = isatty(STDOUT_FILENO) && wh_file_is_same(path, "/dev/stdout")   ? stdout
                 : isatty(STDERR_FILENO) && wh_file_is_same(path, "/dev/stderr") ? stderr
                                                                                 : NULL;
  return stream && wh_pieces_put(pieces, stream);
}

wh_status_t wh_writer_write_pieces(const char *path, wh_pieces_t pieces, wh_error_t *err) {
  if (wh_path_is_scratch(path)) return wh_file_write_pieces(path, pieces, err);
  if (!is_named(path)) {
    WH_TRY(check_is_free(path, err));
  } else if (is_special(path)) {
    return print_to_terminal(path, pieces) ? WH_OK : wh_file_write_pieces(path, pieces, err);
  }
  WH_TRY(check_is_no_input(path, err));
  return replace(path, pieces, true, err);
}

wh_status_t wh_writer_write(const char *path, wh_text_t text, wh_error_t *err) {
  return wh_writer_write_pieces(path, (wh_pieces_t){&text, 1}, err);
}

wh_status_t wh_writer_rewrite(const char *path, wh_text_t text, wh_error_t *err) {
  if (is_special(path))
    return wh_error_set(err, WH_INVALID, "cannot rewrite '%s': it is not a plain file", path);
  return replace(path, (wh_pieces_t){&text, 1}, false, err);
}

void wh_writer_remove(const char *path) {
  if (is_own(path) && !is_in(&command.inputs, path)) unlink(path);
}

void wh_writer_set_label(const char *path, const char *label) {
  wh_arena_t *arena = wh_arena_create();
  record_t record = recall(arena, place_of(path).data);
  record.label = label;
  if (record.checksum) store(arena, path, record);
  wh_arena_destroy(arena);
}

const char *wh_writer_label(wh_arena_t *arena, const char *path) {
  return recall(arena, place_of(path).data).label;
}
