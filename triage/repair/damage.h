// triage/repair/damage.h: undoes what terminals, logs and editors do to pasted text.
#ifndef WH_TRIAGE_REPAIR_DAMAGE_H
#define WH_TRIAGE_REPAIR_DAMAGE_H

#include "triage/read/passages.h"

#define WH_REPAIR_UNWRAPPED "Joined lines that a terminal had wrapped."

// Changes the passage's text, and fills in its `repairs` and `original`.
void wh_damage_undo(wh_arena_t *arena, wh_passage_t *passage);

// Joins each of the longest lines with the next, unless that plainly starts a line of its own.
// NULL if it joins none.
const char *wh_damage_unwrap(wh_arena_t *arena, const char *text);

#endif
