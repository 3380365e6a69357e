// triage/reply/folder.c: keeps an answer's folder. It trusts no name that an earlier result gives.
#include "triage/reply/folder.h"

#include <stdlib.h>

#include "base/cache.h"
#include "base/regex.h"
#include "base/writer.h"
#include "corpus/corpus.h"
#include "triage/answer.h"

#define FORMAT_KEY "whittle-triage"
#define CHECKSUMS_KEY "checksums"

wh_text_t wh_result_print(wh_arena_t *arena, const json_t *json) {
  char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  wh_arena_defer(arena, free, text);
  return wh_text_of(wh_string_format(arena, "%s\n", text ? text : ""));
}

json_t *wh_result_case(json_t *result, size_t position) {
  return position ? json_array_get(json_object_get(result, "others"), position - 1) : result;
}

// A file cannot hold its own checksum, so a result's is that of all its other keys.
static const char *checksum_of_result(wh_arena_t *arena, json_t *result) {
  json_t *rest = wh_json_keep(arena, json_copy(result));
  json_object_del(rest, CHECKSUMS_KEY);
  return wh_checksum(arena, wh_result_print(arena, rest));
}

// The names of the comment, and of the cases and data files that a result lists.
static wh_strings_t files_of(wh_arena_t *arena, json_t *result) {
  const wh_regex_t *own =
      wh_regex_of("/(" WH_TRIAGE_CASE_STEM "(?:mlir|" WH_DATA_FILE_ENDING "))\\z");
  wh_strings_t names = wh_strings_copy(arena, WH_STRINGS(WH_TRIAGE_COMMENT));
  for (size_t i = 0; wh_result_case(result, i); i++) {
    wh_strings_t paths = wh_json_get_strings(arena, wh_result_case(result, i), "data_files");
    WH_PUSH(arena, paths, wh_json_get_string(arena, wh_result_case(result, i), "output"));
    for (size_t p = 0; p < paths.count; p++) {
      wh_match_t name;
      if (paths.items[p] && wh_regex_find(own, wh_text_of(paths.items[p]), &name))
        WH_PUSH(arena, names, wh_string_copy(arena, name.groups[1]));
    }
  }
  return names;
}

// The answer of a whittle that kept no checksums counts as unedited. It did not sync its files
// either, so its result may be cut short.
json_t *wh_answer_recall(wh_batch_t *batch) {
  wh_arena_t *arena = batch->arena;
  const char *path = wh_path_join(arena, batch->folder, WH_TRIAGE_RESULT);
  wh_text_t text;
  if (!wh_file_is_regular(path) || wh_file_read(arena, path, &text, &(wh_error_t){""}) != WH_OK)
    return NULL;
  json_error_t problem;
  json_t *result = wh_json_keep(arena, json_loadb(text.data, text.size, 0, &problem));
  bool is_cut = !result && json_error_code(&problem) == json_error_premature_end_of_input &&
                wh_text_find(text, "\"" FORMAT_KEY "\"");
  if (!is_cut && !json_object_get(result, FORMAT_KEY)) return NULL;
  const json_t *checksums = json_object_get(result, CHECKSUMS_KEY);
  if (checksums && !wh_string_equal(wh_json_get_string(arena, checksums, WH_TRIAGE_RESULT),
                                    checksum_of_result(arena, result)))
    return NULL;
  wh_strings_t names = files_of(arena, result);
  if (is_cut) WH_PUSH(arena, names, WH_TRIAGE_CASE);
  WH_PUSH(arena, names, WH_TRIAGE_RESULT);
  for (size_t i = 0; i < names.count; i++) {
    const char *checksum =
        i + 1 < names.count ? wh_json_get_string(arena, checksums, names.items[i]) : NULL;
    wh_batch_recall(batch, (wh_batch_file_t){names.items[i], checksum});
  }
  return result;
}

wh_status_t wh_answer_seal(wh_batch_t *batch, json_t *result, wh_error_t *err) {
  if (!json_is_object(json_object_get(result, CHECKSUMS_KEY)))
    json_object_set_new(result, CHECKSUMS_KEY, json_object());
  json_t *checksums = json_object_get(result, CHECKSUMS_KEY);
  for (const wh_batch_file_t *file = batch->files.items; file < WH_END(batch->files); file++)
    wh_json_set_string(checksums, file->name, file->checksum);
  wh_json_set_string(checksums, WH_TRIAGE_RESULT, checksum_of_result(batch->arena, result));
  return wh_batch_add(batch, WH_TRIAGE_RESULT, wh_result_print(batch->arena, result), err);
}

static wh_status_t check_names(wh_batch_t *batch, wh_error_t *err) {
  wh_answer_recall(batch);
  for (const wh_batch_file_t *file = batch->earlier.items; file < WH_END(batch->earlier); file++) {
    if (wh_writer_check_unclaimed(wh_path_join(batch->arena, batch->folder, file->name), err))
      return wh_error_set(err, WH_INVALID,
                          "the answer would replace the report, which whittle never changes");
  }
  const char *const names[] = {WH_TRIAGE_RESULT, WH_TRIAGE_COMMENT, WH_TRIAGE_CASE};
  for (size_t i = 0; i < WH_COUNT_OF(names); i++) WH_TRY(wh_batch_check(batch, names[i], err));
  return WH_OK;
}

wh_status_t wh_answer_check_folder(wh_arena_t *arena, const char *folder, wh_error_t *err) {
  wh_batch_t batch;
  wh_status_t status = wh_batch_plan(arena, folder, &batch, err);
  if (status == WH_OK) status = check_names(&batch, err);
  return status == WH_OK ? WH_OK : wh_error_advise(err, status, "give another -o");
}

static wh_status_t amend(wh_arena_t *arena, const char *folder, json_t *result, wh_error_t *err) {
  wh_batch_t batch;
  WH_TRY(wh_batch_open(arena, folder, &batch, err));
  wh_answer_recall(&batch);
  WH_TRY(wh_answer_seal(&batch, result, err));
  return wh_batch_commit(&batch, WH_BATCH_EXTENDS, err);
}

wh_status_t wh_answer_amend(const char *folder, json_t *result, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = amend(arena, folder, result, err);
  wh_arena_destroy(arena);
  return status;
}
