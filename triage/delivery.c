// triage/delivery.c: trusts no name that the guest or an earlier result gives.
#include "triage/delivery.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/regex.h"
#include "cases/command.h"
#include "corpus/batch.h"
#include "corpus/corpus.h"
#include "triage/study.h"

#define OTHERS "case.others"
#define CASE_STEM "case(?:\\.others/[\\w-]+)?\\."

typedef struct {
  wh_arena_t *arena;
  const wh_sandbox_t *sandbox;
  wh_batch_t batch;
} courier_t;

wh_text_t wh_delivery_print(wh_arena_t *arena, const json_t *json) {
  char *text = json_dumps(json, JSON_INDENT(2) | JSON_REAL_PRECISION(6));
  wh_arena_defer(arena, free, text);
  return wh_text_of(wh_string_format(arena, "%s\n", text ? text : ""));
}

static wh_status_t take_file(courier_t *courier, const char *name, const char **out_path,
                             wh_error_t *err) {
  *out_path = wh_path_join(courier->arena, courier->batch.folder, name);
  wh_text_t content;
  WH_TRY(wh_sandbox_read(courier->arena, courier->sandbox, name, &content, err));
  return wh_batch_add(&courier->batch, name, content, err);
}

static void repoint_command(wh_arena_t *arena, const char *path, json_t *json) {
  const char *command = wh_json_get_string(arena, json, "command");
  wh_match_t parts;
  if (command && wh_regex_find(wh_regex_of("\\A(.*? )" WH_TRIAGE_CASE "( .*|)\\z"),
                               wh_text_of(command), &parts))
    wh_json_set_string(json, "command",
                       wh_string_format(arena, "%s%s%s", wh_string_copy(arena, parts.groups[1]),
                                        wh_command_join(arena, WH_STRINGS(path)),
                                        wh_string_copy(arena, parts.groups[2])));
}

// Takes the case file that `json` names as its output, and its data files.
static wh_status_t take_case(courier_t *courier, json_t *json, wh_error_t *err) {
  wh_arena_t *arena = courier->arena;
  const char *name = wh_json_get_string(arena, json, "output");
  if (!name) return WH_OK;
  if (!wh_regex_test("\\A" CASE_STEM "mlir\\z", name))
    return wh_error_set(err, WH_SYSTEM, "the sandbox names a file that is not its own");
  const char *inside = wh_path_join(arena, courier->sandbox->folder, "");
  wh_strings_t paths = wh_data_files_of(arena, wh_string_format(arena, "%s%s", inside, name));
  for (size_t i = 0; i < paths.count; i++)
    WH_TRY(take_file(courier, paths.items[i] + strlen(inside), &paths.items[i], err));
  const char *path = NULL;
  WH_TRY(take_file(courier, name, &path, err));
  wh_json_set_string(json, "output", path);
  json_object_set_new(json, "data_files", wh_json_strings(paths));
  repoint_command(arena, path, json);
  return WH_OK;
}

// The result itself is the first, and its `others` follow.
static json_t *case_at(json_t *result, size_t position) {
  return position ? json_array_get(json_object_get(result, "others"), position - 1) : result;
}

// The names of the cases and data files that the folder's result.json lists.
static wh_strings_t earlier_files(wh_arena_t *arena, const char *folder) {
  json_t *result =
      wh_json_keep(arena, json_load_file(wh_path_join(arena, folder, WH_TRIAGE_RESULT), 0, NULL));
  wh_strings_t names = {0};
  for (size_t i = 0; json_object_get(result, "whittle-triage") && case_at(result, i); i++) {
    wh_strings_t paths = wh_json_get_strings(arena, case_at(result, i), "data_files");
    WH_PUSH(arena, paths, wh_json_get_string(arena, case_at(result, i), "output"));
    for (size_t p = 0; p < paths.count; p++) {
      wh_match_t name;
      if (paths.items[p] &&
          wh_regex_find(wh_regex_of("/(" CASE_STEM "(?:mlir|" WH_DATA_FILE_ENDING "))\\z"),
                        wh_text_of(paths.items[p]), &name))
        WH_PUSH(arena, names, wh_string_copy(arena, name.groups[1]));
    }
  }
  return names;
}

wh_status_t wh_delivery_check(wh_arena_t *arena, const char *folder, const char *report,
                              wh_error_t *err) {
  wh_strings_t names = earlier_files(arena, folder);
  wh_strings_extend(arena, &names, WH_STRINGS(WH_TRIAGE_RESULT, WH_TRIAGE_COMMENT, WH_TRIAGE_CASE));
  for (size_t i = 0; i < names.count; i++) {
    if (wh_file_is_same(wh_path_join(arena, folder, names.items[i]), report))
      return wh_error_set(
          err, WH_INVALID,
          "the answer would replace the report, which whittle never changes; give another -o");
  }
  wh_status_t status = wh_batch_check_folder(arena, folder, err);
  if (status == WH_OK) return WH_OK;
  return wh_error_set(err, status, "%s; give another -o",
                      wh_string_copy(arena, wh_text_of(err->message)));
}

static wh_status_t deliver(courier_t *courier, wh_text_t comment, json_t *result, wh_error_t *err) {
  wh_arena_t *arena = courier->arena;
  wh_batch_t *batch = &courier->batch;
  for (size_t i = 0; case_at(result, i); i++) WH_TRY(take_case(courier, case_at(result, i), err));
  wh_json_set_string(result, "comment", wh_path_join(arena, batch->folder, WH_TRIAGE_COMMENT));
  wh_json_set_string(result, "posted", NULL);
  WH_TRY(wh_batch_add(batch, WH_TRIAGE_COMMENT, comment, err));
  WH_TRY(wh_batch_add(batch, WH_TRIAGE_RESULT, wh_delivery_print(arena, result), err));
  wh_strings_t earlier = earlier_files(arena, batch->folder);
  WH_TRY(wh_batch_commit(batch, err));
  for (size_t i = 0; i < earlier.count; i++) {
    if (!wh_strings_contain(batch->names, earlier.items[i]))
      remove(wh_path_join(arena, batch->folder, earlier.items[i]));
  }
  // Only if that has left it empty.
  rmdir(wh_path_join(arena, batch->folder, OTHERS));
  return WH_OK;
}

wh_status_t wh_delivery_make(const wh_sandbox_t *sandbox, const char *folder, wh_text_t comment,
                             json_t *result, wh_error_t *err) {
  courier_t courier = {wh_arena_create(), sandbox};
  wh_status_t status = wh_batch_open(courier.arena, folder, &courier.batch, err);
  if (status == WH_OK) status = deliver(&courier, comment, result, err);
  wh_arena_destroy(courier.arena);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "the answer was not saved");
}
