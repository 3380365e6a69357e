// triage/reply/delivery.c: delivers an answer from the sandbox. It trusts no name that the guest
// gives.
#include "triage/reply/delivery.h"

#include <math.h>
#include <string.h>

#include "base/regex.h"
#include "cases/command.h"
#include "corpus/corpus.h"
#include "triage/answer.h"
#include "triage/reply/folder.h"

#define REQUEST_KEY "request"

typedef struct {
  wh_arena_t *arena;
  const wh_sandbox_t *sandbox;
  bool replaces_any;
  wh_batch_t batch;
} courier_t;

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
  if (!wh_regex_test("\\A" WH_TRIAGE_CASE_STEM "mlir\\z", name))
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

static bool is_reproduced(wh_arena_t *arena, const json_t *result) {
  return wh_string_equal(wh_json_get_string(arena, result, "status"), "reproduced");
}

// One that has not been reduced counts as the largest.
static double size_of_case(const json_t *result) {
  const json_t *ops = json_object_get(result, "all_ops_after");
  return json_is_integer(ops) ? json_number_value(ops) : INFINITY;
}

static bool is_finished(const json_t *result) {
  return !json_is_false(json_object_get(result, "finished"));
}

// A shorter time limit, a busy machine or a lost network can leave a rerun behind.
static bool is_better(const courier_t *courier, const json_t *earlier, const json_t *result) {
  wh_arena_t *arena = courier->arena;
  if (!json_equal(json_object_get(earlier, REQUEST_KEY), json_object_get(result, REQUEST_KEY)) ||
      !is_reproduced(arena, earlier))
    return false;
  for (size_t i = 0; i < courier->batch.earlier.count; i++) {
    const char *name = courier->batch.earlier.items[i].name;
    if (!wh_file_exists(wh_path_join(arena, courier->batch.folder, name))) return false;
  }
  return !is_reproduced(arena, result) || size_of_case(earlier) < size_of_case(result) ||
         (size_of_case(earlier) == size_of_case(result) && is_finished(earlier) &&
          !is_finished(result));
}

static wh_status_t keep_earlier(wh_arena_t *arena, const char *folder, json_t *earlier,
                                wh_triage_t *out_answer, wh_error_t *err) {
  wh_text_t comment;
  WH_TRY(wh_file_read(arena, wh_path_join(arena, folder, WH_TRIAGE_COMMENT), &comment, err));
  *out_answer = (wh_triage_t){wh_json_keep(arena, json_incref(earlier)),
                              wh_string_copy(arena, comment), true};
  return WH_OK;
}

static wh_status_t deliver(wh_arena_t *arena, courier_t *courier, wh_triage_t *answer,
                           wh_error_t *err) {
  wh_batch_t *batch = &courier->batch;
  json_t *result = answer->result, *earlier = wh_answer_recall(batch);
  if (!courier->replaces_any && is_better(courier, earlier, result))
    return keep_earlier(arena, batch->folder, earlier, answer, err);
  for (size_t i = 0; wh_result_case(result, i); i++)
    WH_TRY(take_case(courier, wh_result_case(result, i), err));
  wh_json_set_string(result, "comment", wh_path_join(arena, batch->folder, WH_TRIAGE_COMMENT));
  wh_json_set_string(result, "posted", NULL);
  WH_TRY(wh_batch_add(batch, WH_TRIAGE_COMMENT, wh_text_of(answer->comment), err));
  WH_TRY(wh_answer_seal(batch, result, err));
  return wh_batch_commit(batch, WH_BATCH_REPLACES, err);
}

wh_status_t wh_delivery_make(wh_arena_t *arena, const wh_sandbox_t *sandbox, const char *folder,
                             wh_key_t request, bool is_ours, wh_triage_t *answer, wh_error_t *err) {
  wh_json_set_string(answer->result, REQUEST_KEY, wh_key_name(arena, request));
  courier_t courier = {wh_arena_create(), sandbox, is_ours};
  wh_status_t status = wh_batch_open(courier.arena, folder, &courier.batch, err);
  if (status == WH_OK) status = deliver(arena, &courier, answer, err);
  wh_arena_destroy(courier.arena);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "the answer was not saved");
}
