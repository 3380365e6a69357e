// reducer/output/model_file.h: a reduction's result as a framework's own file, as in `-o
// small.onnx`.
#ifndef WH_REDUCER_OUTPUT_MODEL_FILE_H
#define WH_REDUCER_OUTPUT_MODEL_FILE_H

#include "reducer/reduce.h"

typedef struct {
  const char *path;  // NULL if the user asked for MLIR.
  wh_importer_t importer;
  // Once it is written:
  const char *case_path;  // The MLIR that it was made from.
  const char *command;    // Shows its failure.
} wh_model_file_t;

// Fails if `path` is named like a format that whittle does not write, or `subject` cannot give it.
wh_status_t wh_model_file_plan(wh_arena_t *arena, const wh_subject_t *subject, const char *path,
                               wh_model_file_t *out_file, wh_error_t *err);

// Writes it only if a fresh import fails as the result does. If the fine passes have made a module
// for which that does not hold, it reduces again without them. The task's output stays either way.
wh_status_t wh_model_file_write(wh_arena_t *arena, const wh_task_t *task,
                                const wh_reduction_t *reduction, wh_model_file_t *file,
                                wh_error_t *err);

#endif
