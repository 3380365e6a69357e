// triage/read/thread.h: a report as it was written: a title, posts and attachments.
#ifndef WH_TRIAGE_READ_THREAD_H
#define WH_TRIAGE_READ_THREAD_H

#include "base/archive.h"
#include "base/json.h"

// Ends every comment that whittle writes.
#define WH_COMMENT_MARK "<!-- whittle-triage -->"

typedef struct {
  const char *name;
  const char *path;
  size_t post;  // The one that links to it.
} wh_attachment_t;

typedef struct {
  const char *title;
  const char *url;     // May be NULL.
  const char *date;    // Of the first post, as YYYY-MM-DD. May be NULL.
  wh_strings_t posts;  // Markdown or plain text, without whittle's own comments.
  WH_LIST(wh_attachment_t) attachments;
  wh_strings_t unread;   // A Markdown sentence for each link that was not followed.
  bool has_imports;      // Each model among the attachments has a module there too, or is `unread`.
  json_t *commit_dates;  // By hash, as the report spells it. May be NULL.
} wh_thread_t;

// Reads text, or JSON from `gh issue view`, GitHub's API or an Actions event.
wh_status_t wh_thread_read(wh_arena_t *arena, wh_text_t content, wh_thread_t *out_thread,
                           wh_error_t *err);
// Takes its comments too, if it has a list of them.
wh_status_t wh_thread_of_issue(wh_arena_t *arena, const json_t *issue, wh_thread_t *out_thread,
                               wh_error_t *err);
bool wh_comment_is_marked(const char *body);

// Writes the file into `folder`, under a name of whittle's own.
wh_status_t wh_thread_attach(wh_arena_t *arena, wh_member_t file, size_t post, const char *folder,
                             wh_thread_t *thread, wh_error_t *err);

// To hand a thread into the sandbox. The first gives a new reference, and the second borrows.
json_t *wh_thread_to_json(const wh_thread_t *thread);
wh_thread_t wh_thread_from_json(wh_arena_t *arena, const json_t *json);

#endif
