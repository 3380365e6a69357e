// triage/guest.c: reads the host's brief, imports ONNX models, and works out the answer.
#include "triage/guest.h"

#include <stdlib.h>
#include <unistd.h>

#include "runners/sandbox/guest.h"
#include "triage/answer.h"
#include "triage/read/models.h"
#include "triage/reply/folder.h"

#define BRIEF "brief.json"

static wh_status_t write_json(wh_arena_t *arena, const char *path, json_t *json, wh_error_t *err) {
  char *text = json_dumps(wh_json_keep(arena, json), 0);
  wh_arena_defer(arena, free, text);
  return wh_file_write(path, wh_text_of(text ? text : ""), err);
}

static json_t *importer_to_json(const wh_importer_t *importer) {
  if (!importer) return json_null();
  return json_pack("{s:o, s:o, s:o, s:o, s:o}", "name", wh_json_string(importer->name), "words",
                   wh_json_strings(importer->python.words), "environment",
                   wh_json_strings(importer->python.environment), "program",
                   wh_json_string(importer->program), "problem", wh_json_string(importer->problem));
}

static wh_importer_t importer_of(wh_arena_t *arena, const json_t *json) {
  return (wh_importer_t){
      &wh_frameworks[WH_ONNX],
      wh_json_get_string(arena, json, "name"),
      {wh_json_get_strings(arena, json, "words"), wh_json_get_strings(arena, json, "environment")},
      wh_json_get_string(arena, json, "program"),
      wh_json_get_string(arena, json, "problem")};
}

wh_status_t wh_brief_write(wh_arena_t *arena, const char *folder, const wh_thread_t *thread,
                           const wh_triage_settings_t *settings, const wh_importer_t *importer,
                           wh_error_t *err) {
  json_t *brief = json_pack(
      "{s:o, s:o, s:o, s:o, s:o, s:f, s:f, s:I, s:I, s:I}", "thread", wh_thread_to_json(thread),
      "importer", importer_to_json(importer), "iree", wh_json_string(settings->iree), "corpus",
      wh_json_string(settings->corpus), "sandbox_problem",
      wh_json_string(settings->sandbox_problem), "timeout", settings->timeout, "deadline",
      settings->deadline, "memory_bytes", (json_int_t)settings->memory_bytes, "unpacked_bytes",
      (json_int_t)settings->unpacked_bytes, "jobs", (json_int_t)settings->jobs);
  const char *path = wh_path_join(arena, folder, BRIEF);
  // An earlier guest may have left a link there.
  unlink(path);
  return write_json(arena, path, brief, err);
}

static wh_triage_settings_t settings_of(wh_arena_t *arena, const json_t *brief) {
  return (wh_triage_settings_t){
      .iree = wh_json_get_string(arena, brief, "iree"),
      .corpus = wh_json_get_string(arena, brief, "corpus"),
      .sandbox_problem = wh_json_get_string(arena, brief, "sandbox_problem"),
      .timeout = json_number_value(json_object_get(brief, "timeout")),
      .deadline = json_number_value(json_object_get(brief, "deadline")),
      .memory_bytes = (size_t)json_integer_value(json_object_get(brief, "memory_bytes")),
      .unpacked_bytes = (size_t)json_integer_value(json_object_get(brief, "unpacked_bytes")),
      .jobs = (size_t)json_integer_value(json_object_get(brief, "jobs"))};
}

static wh_status_t work(wh_arena_t *arena, const char *folder, const json_t *brief,
                        wh_error_t *err) {
  wh_thread_t thread = wh_thread_from_json(arena, json_object_get(brief, "thread"));
  wh_triage_settings_t settings = settings_of(arena, brief);
  wh_jobs_stop_at(settings.deadline);
  const json_t *lent = json_object_get(brief, "importer");
  if (json_is_object(lent)) {
    wh_importer_t importer = importer_of(arena, lent);
    wh_import_policy_t policy = {wh_importing_release(settings.iree),
                                 {settings.timeout, settings.memory_bytes},
                                 settings.unpacked_bytes,
                                 folder,
                                 &importer};
    WH_TRY(wh_thread_import_models(arena, &policy, &thread, err));
  } else if (!thread.has_imports &&
             wh_thread_has_model(&thread, &wh_frameworks[WH_ONNX], settings.unpacked_bytes)) {
    return write_json(arena, WH_TRIAGE_RESULT, json_pack("{s:b}", WH_NEEDS_IMPORTER, true), err);
  }
  return wh_answer_reach(arena, &thread, &settings, err);
}

wh_status_t wh_triage_as_guest(wh_arena_t *arena, const char *folder, wh_error_t *err) {
  const json_t *brief =
      chdir(folder) == 0 ? wh_json_keep(arena, json_load_file(BRIEF, 0, NULL)) : NULL;
  if (!brief) return wh_error_set(err, WH_INVALID, "--guest is for whittle's own use");
  wh_guest_enter();
  wh_status_t status = work(arena, folder, brief, err);
  wh_jobs_stop_at(0);
  if (status == WH_OK) return WH_OK;
  json_t *failure = json_pack("{s:o, s:b}", "error", wh_json_string(err->message), "unavailable",
                              status == WH_UNAVAILABLE);
  return write_json(arena, WH_TRIAGE_RESULT, failure, err);
}
