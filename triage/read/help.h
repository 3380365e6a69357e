// triage/read/help.h: which flags take a value, as a program's own `--help-hidden` lists them.
#ifndef WH_TRIAGE_READ_HELP_H
#define WH_TRIAGE_READ_HELP_H

#include "base/text.h"

// Names without their dashes. It is empty where no program was asked.
typedef struct {
  wh_strings_t valued;
  wh_strings_t switches;  // These take a value only after `=`, if at all.
} wh_flag_help_t;

wh_flag_help_t wh_flag_help_read(wh_arena_t *arena, wh_text_t help);

#endif
