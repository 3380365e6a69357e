// triage/read/fetch.h: downloads what a report links to. No download carries the token.
#ifndef WH_TRIAGE_READ_FETCH_H
#define WH_TRIAGE_READ_FETCH_H

#include "triage/github.h"

typedef struct {
  bool may_fetch;      // Otherwise links are only listed as unread.
  wh_strings_t hosts;  // Besides GitHub's and Pastebin: names, or origins with their scheme.
  size_t most_bytes;   // For one file.
  double deadline;     // For all downloads, by wh_clock_now.
  const char *folder;  // Takes the files, under names of whittle's own.
} wh_fetch_policy_t;

// Fills in the thread's `attachments` and `unread`. A link that fails is no error.
wh_status_t wh_fetch_links(wh_arena_t *arena, const wh_github_t *github,
                           const wh_fetch_policy_t *policy, wh_thread_t *thread, wh_error_t *err);
// Fills in the thread's `commit_dates`, as far as GitHub knows them.
wh_status_t wh_fetch_commit_dates(wh_arena_t *arena, const wh_github_t *github, wh_thread_t *thread,
                                  wh_error_t *err);

#endif
