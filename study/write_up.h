// study/write_up.h: a study's reproducer in Markdown, for a comment or an issue.
//
// Text that a module or a compiler wrote goes in only through base/markdown.h.
#ifndef WH_STUDY_WRITE_UP_H
#define WH_STUDY_WRITE_UP_H

#include "study/evidence.h"

// The section with the module, its commands, and what they show.
void wh_write_up_reproducer(wh_buffer_t *page, const wh_study_t *study,
                            const wh_study_evidence_t *evidence);
// The section with the op and the pass to blame, and what the failure depends on.
void wh_write_up_trigger(wh_buffer_t *page, const wh_study_t *study);

// A command for `file`, in a fenced block.
const char *wh_write_up_command(wh_arena_t *arena, const char *program, const char *file,
                                wh_strings_t flags);
// Plain text, cut short, and without the folders of this machine.
const char *wh_write_up_message(wh_arena_t *arena, const wh_finding_t *finding);
// Plain lines, for a fenced block.
void wh_write_up_values(wh_buffer_t *lines, const char *label, wh_strings_t forms);

#endif
