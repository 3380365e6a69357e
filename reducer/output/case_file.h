// reducer/output/case_file.h: the case files that a reduction writes.
#ifndef WH_REDUCER_OUTPUT_CASE_FILE_H
#define WH_REDUCER_OUTPUT_CASE_FILE_H

#include "reducer/output/stock.h"

typedef struct {
  const wh_program_t *program;
  wh_strings_t flags;
  const wh_finding_t *finding;
  wh_pieces_t module;
  const wh_candidate_t *to_run;  // NULL unless the failure needs a run.
  wh_strings_t *data_files;  // Likewise: those of the last write, which are removed if this one has
                             // no use for them.
  const wh_stock_t *stock;   // NULL until commands have been confirmed.
} wh_case_content_t;

// Writes the module under a header that replays it, atomically, with any data that its flags read.
wh_status_t wh_output_write(const wh_task_t *task, const char *path,
                            const wh_case_content_t *content, wh_error_t *err);

// The task's output, with `suffix` in the place of its extension.
const char *wh_output_beside(wh_arena_t *arena, const wh_task_t *task, const char *suffix);

// Likewise, with a number in it if someone else's file has that name.
const char *wh_output_free_path(wh_arena_t *arena, const wh_task_t *task, const char *suffix);

// Fails if the data files of a result could take the place of one that the task reads.
wh_status_t wh_output_spares_data(wh_arena_t *arena, const wh_task_t *task, wh_error_t *err);

// The shell command that runs the program on `path`.
const char *wh_output_command(wh_arena_t *arena, const wh_program_t *program, const char *path,
                              wh_strings_t flags);

#endif
