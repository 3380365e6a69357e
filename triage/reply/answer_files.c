// triage/reply/answer_files.c: writes an answer in the sandbox, from where the host takes it.
#include <unistd.h>

#include "ir/data/array_form.h"
#include "reducer/output/case_file.h"
#include "triage/answer.h"
#include "triage/reply/folder.h"

void wh_answer_remove_case(wh_arena_t *arena) {
  wh_strings_t paths = wh_data_files_of(arena, WH_TRIAGE_CASE);
  WH_PUSH(arena, paths, WH_TRIAGE_CASE);
  for (size_t i = 0; i < paths.count; i++) unlink(paths.items[i]);
}

// An input that is in a scratch file gets one beside the case.
static wh_status_t add_input(wh_arena_t *arena, const char *form, size_t position,
                             wh_header_t *header, wh_error_t *err) {
  const char *path = wh_form_path(form);
  if (path) {
    const char *name = wh_string_format(arena, "case.input%zu.%s", position,
                                        wh_string_ends_with(path, ".npy") ? "npy" : "bin");
    wh_text_t content;
    WH_TRY(wh_file_read(arena, path, &content, err));
    WH_TRY(wh_file_write(name, content, err));
    form = wh_string_format(arena, "%.*s%s", (int)(path - form), form, name);
  }
  wh_header_add(arena, header, "input", form);
  return WH_OK;
}

// Inputs that the report does not give are drawn again, and are the same.
static wh_status_t write_unreduced(wh_arena_t *arena, const wh_study_options_t *found,
                                   wh_error_t *err) {
  const wh_subject_t *subject = &found->subject;
  wh_answer_remove_case(arena);
  wh_header_t header = {0};
  wh_exercise_t exercise = subject->run ? subject->run->exercise : (wh_exercise_t){0};
  wh_header_add(arena, &header, "execute", subject->run ? "yes" : NULL);
  for (size_t i = 0; i < exercise.functions.count; i++)
    wh_header_add(arena, &header, "function", exercise.functions.items[i]);
  for (size_t i = 0; i < exercise.inputs.count; i++)
    WH_TRY(add_input(arena, exercise.inputs.items[i], i, &header, err));
  wh_text_t pieces[] = {wh_text_of(wh_header_print(arena, header)), subject->text};
  wh_task_t task = wh_task_make(subject, WH_TRIAGE_CASE, 1, 0);
  wh_case_content_t content = {
      subject->program, subject->flags, found->failure, {pieces, WH_COUNT_OF(pieces)}};
  return wh_output_write(&task, WH_TRIAGE_CASE, &content, err);
}

wh_status_t wh_answer_write(wh_arena_t *arena, const wh_answer_t *answer, wh_error_t *err) {
  if (answer->status == WH_REPRODUCED && !answer->is_reduced)
    WH_TRY(write_unreduced(arena, &answer->study.options, err));
  WH_TRY(wh_file_write(WH_TRIAGE_COMMENT, wh_text_of(wh_answer_comment(arena, answer)), err));
  const json_t *result = wh_json_keep(arena, wh_answer_to_json(arena, answer));
  return wh_file_write(WH_TRIAGE_RESULT, wh_result_print(arena, result), err);
}
