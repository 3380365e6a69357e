// triage/reply/folder.h: the answer in the user's folder, whose result.json says which files are
// whittle's.
#ifndef WH_TRIAGE_REPLY_FOLDER_H
#define WH_TRIAGE_REPLY_FOLDER_H

#include "base/batch.h"
#include "base/json.h"

#define WH_TRIAGE_RESULT "result.json"
#define WH_TRIAGE_COMMENT "comment.md"
// A pattern for the name of a case file or its data, up to the ending.
#define WH_TRIAGE_CASE_STEM "case(?:\\.others/[\\w-]+)?\\."

// As whittle writes JSON to a file.
wh_text_t wh_result_print(wh_arena_t *arena, const json_t *json);
// The result itself is the first, and its `others` follow. NULL after those.
json_t *wh_result_case(json_t *result, size_t position);

// Recalls the files of the folder's answer, and gives its result or NULL.
json_t *wh_answer_recall(wh_batch_t *batch);
// Adds result.json, with the checksums of all that was added before it.
wh_status_t wh_answer_seal(wh_batch_t *batch, json_t *result, wh_error_t *err);

// Fails if the folder cannot take an answer.
wh_status_t wh_answer_check_folder(wh_arena_t *arena, const char *folder, wh_error_t *err);
// Writes result.json again, for an answer whose other files stay.
wh_status_t wh_answer_amend(const char *folder, json_t *result, wh_error_t *err);

#endif
