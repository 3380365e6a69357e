// cases/case.c: loads case files.
#include "cases/case.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "ir/resources.h"
#include "ir/scan.h"
#include "runners/releases.h"
#include "runners/syntax.h"

static wh_status_t check_is_module(wh_text_t text, wh_error_t *err) {
  if (wh_text_is_bytecode(text)) return WH_OK;
  const char *end = text.data + text.size;
  if (wh_scan_space(text.data, end) == end) {
    return wh_error_set(err, WH_INVALID, "it is empty%s",
                        wh_text_trim(text).size ? " but for comments" : "");
  }
  if (memchr(text.data, '\0', WH_MIN(text.size, 4096))) {
    return wh_error_set(err, WH_INVALID, "it is neither MLIR text nor MLIR bytecode");
  }
  return WH_OK;
}

const char *wh_case_reproducer_flag(wh_arena_t *arena, const wh_case_t *loaded) {
  if (wh_text_is_bytecode(loaded->text)) return NULL;
  wh_text_t body;
  wh_resources_t resources;
  wh_resources_split(arena, loaded->text, &body, &resources);
  for (size_t i = 0; i < resources.count; i++) {
    const wh_resource_t *entry = &resources.items[i];
    if (wh_resource_is_reproducer(entry) && wh_string_equal(entry->key, "pipeline")) {
      const char *pipeline = wh_string_copy(arena, wh_resource_bare_key(entry->value));
      return wh_string_format(arena, "--pass-pipeline=%s",
                              wh_string_replace(arena, pipeline, "\\22", "\""));
    }
  }
  return NULL;
}

static wh_status_t read_settings(wh_arena_t *arena, wh_case_t *loaded, wh_error_t *err) {
  const char *run = wh_header_value(loaded->header, "RUN");
  wh_strings_t words = {0};
  if (run && wh_command_split(arena, run, &words, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "its RUN line");
  }
  wh_command_line_t command = wh_command_read(arena, words);
  loaded->program = command.program;
  loaded->flags = command.flags;
  loaded->commit = wh_header_value(loaded->header, "iree-commit");
  loaded->release = wh_header_value(loaded->header, "iree");
  if (loaded->release && !wh_version_is_valid(loaded->release)) {
    return wh_error_set(err, WH_INVALID, "its header's 'iree' must be a release, not '%s'",
                        loaded->release);
  }
  const char *timeout = wh_header_value(loaded->header, "timeout");
  if (timeout && !wh_string_to_positive(timeout, &loaded->timeout)) {
    return wh_error_set(err, WH_INVALID, "its header's 'timeout' must be seconds, not '%s'",
                        timeout);
  }
  return WH_OK;
}

static wh_status_t read_content(wh_arena_t *arena, wh_text_t content, wh_case_t *loaded,
                                wh_error_t *err) {
  WH_TRY(wh_text_decode(arena, content, &loaded->text, err));
  WH_TRY(check_is_module(loaded->text, err));
  WH_TRY(wh_header_read(arena, loaded->text, &loaded->header, &loaded->body, err));
  return read_settings(arena, loaded, err);
}

wh_status_t wh_case_load(wh_arena_t *arena, const char *path, wh_case_t *out_case,
                         wh_error_t *err) {
  bool is_piped = wh_string_equal(path, "-");
  *out_case = (wh_case_t){.name = is_piped ? "<stdin>" : path,
                          .path = wh_path_absolute(arena, path),
                          .folder = wh_path_folder(arena, path)};
  wh_text_t content;
  WH_TRY(wh_file_read(arena, is_piped ? "/dev/stdin" : path, &content, err));
  wh_status_t status = read_content(arena, content, out_case, err);
  if (status != WH_OK) return wh_error_wrap(err, status, "%s", out_case->name);
  if (is_piped || !wh_file_is_regular(path) || out_case->text.data != content.data) {
    return wh_scratch_file(arena, "input.mlir", out_case->text, &out_case->path, err);
  }
  return WH_OK;
}

static const char *with_path(wh_arena_t *arena, const char *flag, const char *path) {
  return wh_string_format(arena, "%.*s%s", (int)(wh_flag_path(flag) - flag), flag, path);
}

const char *wh_case_find_file(wh_arena_t *arena, const wh_case_t *loaded, const char *path) {
  const char *folder = loaded->folder;
  const char *real = wh_path_real(arena, path[0] == '/' ? path : wh_path_join(arena, folder, path));
  const char *root = wh_path_real(arena, folder);
  bool is_inside = real && root && wh_string_starts_with(real, wh_path_join(arena, root, ""));
  return is_inside ? real : NULL;
}

wh_filtered_flags_t wh_case_filter_flags(wh_arena_t *arena, const wh_case_t *loaded,
                                         bool is_trusted) {
  wh_filtered_flags_t filtered = {0};
  for (size_t i = 0; i < loaded->flags.count; i++) {
    const char *flag = loaded->flags.items[i];
    wh_flag_safety_t safety = wh_flag_safety(flag);
    const char *data =
        safety == WH_FLAG_READS_DATA ? wh_case_find_file(arena, loaded, wh_flag_path(flag)) : NULL;
    const char *anchored = data ? with_path(arena, flag, data) : NULL;
    if (anchored || is_trusted || safety == WH_FLAG_ALLOWED) {
      WH_PUSH(arena, filtered.kept, anchored ? anchored : flag);
      continue;
    }
    WH_PUSH(arena, filtered.dropped, flag);
    if (safety != WH_FLAG_ONLY_REPORTS && !filtered.missed) filtered.missed = flag;
  }
  return filtered;
}

// Gives the name of the copy. Never replaces a different file.
static wh_status_t copy_into(wh_arena_t *arena, const char *path, const char *folder,
                             const char **out_name, wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(arena, path, &content, err));
  *out_name = wh_path_name(path);
  for (unsigned attempt = 2;; attempt++) {
    const char *copy = wh_path_join(arena, folder, *out_name);
    if (!wh_file_exists(copy)) return wh_file_write(copy, content, err);
    wh_text_t other;
    WH_TRY(wh_file_read(arena, copy, &other, err));
    if (other.size == content.size && memcmp(other.data, content.data, other.size) == 0)
      return WH_OK;
    *out_name = wh_string_format(arena, "%u-%s", attempt, wh_path_name(path));
  }
}

wh_status_t wh_case_gather_data(wh_arena_t *arena, wh_strings_t flags, const char *folder,
                                wh_strings_t *out_flags, wh_error_t *err) {
  *out_flags = wh_strings_copy(arena, flags);
  for (size_t i = 0; i < flags.count; i++) {
    const char *flag = flags.items[i];
    if (wh_flag_safety(flag) != WH_FLAG_READS_DATA || !wh_file_is_regular(wh_flag_path(flag)))
      continue;
    const char *name = NULL;
    WH_TRY(copy_into(arena, wh_flag_path(flag), folder, &name, err));
    out_flags->items[i] = with_path(arena, flag, name);
  }
  return WH_OK;
}
