// corpus/add.h: writes a new entry into a corpus.
#ifndef WH_CORPUS_ADD_H
#define WH_CORPUS_ADD_H

#include "corpus/corpus.h"

// Fails if there is an entry at `path`, or if none could be written there.
wh_status_t wh_corpus_check_place(wh_arena_t *arena, const char *path, wh_error_t *err);

// Writes a reduced case to `path`, with the files that it reads: all of them, or none.
wh_status_t wh_corpus_add(wh_case_t *reduced, const char *source, wh_row_t row, const char *path,
                          wh_error_t *err);

#endif
