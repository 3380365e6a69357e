// triage/github.h: GitHub's REST API: reading an issue, and keeping one comment on it.
#ifndef WH_TRIAGE_GITHUB_H
#define WH_TRIAGE_GITHUB_H

#include "triage/read/thread.h"

typedef struct {
  const char *server;  // GITHUB_SERVER_URL, with no slash at its end.
  const char *api;     // GITHUB_API_URL, likewise.
  const char *token;   // May be NULL.
  bool is_impatient;   // It waits out no rate limit.
  double deadline;     // For requests and waits, by wh_clock_now. Zero is none.
} wh_github_t;

// Also wipes every token from this process's environment, so that no child can find it there.
wh_github_t wh_github_from_environment(wh_arena_t *arena);

// The API's path for the issue or pull request at `url`, such as `/repos/o/r/issues/7`.
wh_status_t wh_github_issue_path(wh_arena_t *arena, const wh_github_t *github, const char *url,
                                 const char **out_path, wh_error_t *err);

// The JSON lives as long as `arena`.
wh_status_t wh_github_get(wh_arena_t *arena, const wh_github_t *github, const char *path,
                          json_t **out_json, wh_error_t *err);
wh_status_t wh_github_read_issue(wh_arena_t *arena, const wh_github_t *github, const char *issue,
                                 wh_thread_t *out_thread, wh_error_t *err);
// Replaces the comment that whittle left before with this token, or adds one. Gives its URL, or
// NULL.
wh_status_t wh_github_post(wh_arena_t *arena, const wh_github_t *github, const char *issue,
                           const char *comment, const char **out_url, wh_error_t *err);

#endif
