// triage/reply/repairs.h: all that whittle did to the report, for the attempt that a reply is
// about.
#ifndef WH_TRIAGE_REPLY_REPAIRS_H
#define WH_TRIAGE_REPLY_REPAIRS_H

#include "triage/answer.h"

// Those of the attempt that found the failure, of the modules compared, or else of the first
// attempt. Each is a sentence in Markdown.
wh_strings_t wh_answer_list_repairs(wh_arena_t *arena, const wh_answer_t *answer);

#endif
