// triage/reply/comment.h: the parts of a reply that its kinds share.
//
// Text that a report or a compiler wrote goes in only through base/markdown.h.
#ifndef WH_TRIAGE_REPLY_COMMENT_H
#define WH_TRIAGE_REPLY_COMMENT_H

#include "study/write_up.h"
#include "triage/answer.h"

// Each writes from the conclusion on.
void wh_comment_reproduced(wh_buffer_t *comment, const wh_answer_t *answer);
void wh_comment_compared(wh_buffer_t *comment, const wh_answer_t *answer);
void wh_comment_unreproduced(wh_buffer_t *comment, const wh_answer_t *answer);

// Both do nothing if there is nothing to list.
void wh_comment_list(wh_buffer_t *comment, const char *heading, wh_strings_t items);
void wh_comment_known_bugs(wh_buffer_t *comment, const wh_answer_t *answer, const char *lead);

// A sentence or two, the first with `emphasis` on both sides.
void wh_comment_equivalence(wh_buffer_t *comment, const wh_comparison_t *comparison,
                            const char *emphasis);
// The first attempt that had no device to run on, or NULL.
const wh_attempt_t *wh_comment_unrun_attempt(const wh_hunt_t *hunt);
// If there is such an attempt, sentences on what was run and what was not.
void wh_comment_devices(wh_buffer_t *comment, const wh_hunt_t *hunt);

// Such as "ROCm", in Markdown.
const char *wh_comment_backend(wh_arena_t *arena, const char *backend);
const char *wh_comment_target(wh_arena_t *arena, wh_strings_t flags);
// A release as it is, and a local build without its path.
const char *wh_comment_release(const char *name);
// Likewise, but a release is called "IREE 3.2.0".
const char *wh_comment_toolchain(wh_arena_t *arena, const char *name);
#endif
