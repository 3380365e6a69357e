// triage/comment.h: the parts of a reply that its two kinds share.
//
// Text that a report or a compiler wrote goes in only through triage/markdown.h.
#ifndef WH_TRIAGE_COMMENT_H
#define WH_TRIAGE_COMMENT_H

#include "triage/answer.h"

// Each writes from the conclusion on.
void wh_comment_reproduced(wh_buffer_t *comment, const wh_answer_t *answer);
void wh_comment_unreproduced(wh_buffer_t *comment, const wh_answer_t *answer);

// Both do nothing if there is nothing to list.
void wh_comment_list(wh_buffer_t *comment, const char *heading, wh_strings_t items);
void wh_comment_known_bugs(wh_buffer_t *comment, const wh_answer_t *answer, const char *lead);

// A release as it is, and a local build without its path.
const char *wh_comment_release(const char *name);
// A command for `file`, in a fenced block.
const char *wh_comment_command(wh_arena_t *arena, bool uses_opt, const char *file,
                               wh_strings_t flags);

#endif
