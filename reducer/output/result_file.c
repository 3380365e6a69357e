// reducer/output/result_file.c: protects an earlier result. A finished result is labelled with its
// request and its size.
#include "reducer/output/result_file.h"

#include <stdlib.h>

#include "base/writer.h"

// Limits, passes and jobs change only how far a run gets.
static const char *request_of(wh_arena_t *arena, const wh_task_t *task) {
  wh_task_t request = *task;
  request.subject.limits = (wh_limits_t){0};
  return wh_key_name(arena, wh_task_key(&request));
}

wh_result_file_t wh_result_file_open(wh_arena_t *arena, const wh_task_t *task) {
  wh_result_file_t file = {request_of(arena, task)};
  const char *label = wh_writer_label(arena, task->output);
  wh_strings_t words = wh_strings_split(arena, label ? label : "", " ");
  file.is_held = words.count == 1 + WH_SIZE_COUNT && wh_string_equal(words.items[0], file.request);
  for (size_t i = 0; file.is_held && i < WH_SIZE_COUNT; i++)
    file.earlier.size[i] = strtod(words.items[1 + i], NULL);
  return file;
}

bool wh_result_file_beats(const wh_result_file_t *file, const wh_candidate_t *result) {
  return file->is_held && wh_candidate_is_smaller(&file->earlier, result);
}

void wh_result_file_finish(wh_arena_t *arena, const wh_task_t *task, const wh_result_file_t *file,
                           const wh_candidate_t *result) {
  wh_buffer_t label = {.arena = arena};
  wh_buffer_add(&label, file->request);
  for (size_t i = 0; i < WH_SIZE_COUNT; i++) wh_buffer_format(&label, " %.17g", result->size[i]);
  wh_writer_set_label(task->output, wh_buffer_string(&label));
}

void wh_result_file_disown(const wh_task_t *task) {
  wh_writer_set_label(task->output, NULL);
}
