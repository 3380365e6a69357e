// corpus/add.h: makes a known bug of a failing module.
#ifndef WH_CORPUS_ADD_H
#define WH_CORPUS_ADD_H

#include "corpus/corpus.h"
#include "reducer/task.h"

// Fails if there is an entry at `path`, or if none could be written there.
wh_status_t wh_corpus_check_place(wh_arena_t *arena, const char *path, wh_error_t *err);

// Reduces the task's module, tries the result on every release, and writes it to `path`. The
// task's own output is not used. Gives NULL, and the verdict, if the module does not fail.
wh_status_t wh_corpus_add(wh_arena_t *arena, wh_task_t task, const char *source, const char *path,
                          const wh_bug_t **out_bug, wh_verdict_t *out_verdict, wh_error_t *err);

#endif
