// reducer/search/journal.h: the answers of one reduction, kept in memory and in the user's cache.
//
// The search is deterministic, so replaying it against these answers resumes it. The file has a
// line `[KEY, ANSWER, CHECKSUM]` for each.
#ifndef WH_REDUCER_SEARCH_JOURNAL_H
#define WH_REDUCER_SEARCH_JOURNAL_H

#include "base/json.h"
#include "base/key.h"

typedef struct wh_journal wh_journal_t;

// Reads the file at `path` if there is one, and adds to it. With a NULL path, or one that cannot
// be written or is in use, the answers are kept in memory only. Damaged lines are skipped, so no
// answer may rely on another being there.
wh_journal_t *wh_journal_open(wh_arena_t *arena, const char *path);

// Borrowed, or NULL.
const json_t *wh_journal_get(const wh_journal_t *journal, wh_key_t key);
// Both take the reference. What is only held does not go into the file, and so ends with this run.
void wh_journal_put(wh_journal_t *journal, wh_key_t key, json_t *answer);
void wh_journal_hold(wh_journal_t *journal, wh_key_t key, json_t *answer);
size_t wh_journal_count(const wh_journal_t *journal);
// Whether answers still reach the file.
bool wh_journal_is_on_disk(const wh_journal_t *journal);

// For a reduction that has finished.
void wh_journal_delete_file(wh_journal_t *journal);

#endif
