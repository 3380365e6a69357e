// triage/repair/guess.h: plausible constants for an operand whose definition a report leaves out.
#ifndef WH_TRIAGE_REPAIR_GUESS_H
#define WH_TRIAGE_REPAIR_GUESS_H

#include "triage/repair/statement.h"

typedef struct {
  // The likeliest first. Each is a number, a word, a string, or a list as `[1, 2]`. NULL stands for
  // a function's argument.
  wh_strings_t values;
  bool is_sure;  // Its name or type tells.
} wh_guess_t;

// Has at least one value.
wh_guess_t wh_guess_operand(wh_arena_t *arena, const wh_statement_t *statement, size_t position);
// The lines that define `name` as one of those values.
const char *wh_guess_define(wh_arena_t *arena, wh_named_value_t value, const char *constant);

#endif
