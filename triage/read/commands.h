// triage/read/commands.h: finds the commands that a report says were run. None of them is ever run.
#ifndef WH_TRIAGE_READ_COMMANDS_H
#define WH_TRIAGE_READ_COMMANDS_H

#include "triage/read/help.h"
#include "triage/read/passages.h"

typedef struct {
  const char *program;  // Without its folder or `.exe`.
  wh_strings_t words;   // Those after it. They may run on into a sentence.
  size_t post;
  wh_strings_t repairs;  // In Markdown.
} wh_pasted_command_t;

typedef WH_LIST(wh_pasted_command_t) wh_pasted_commands_t;

// Those of compilers and opt tools, each once, in order. If there is none, the flags and Python
// keywords that the first post to have any mentions make one.
wh_pasted_commands_t wh_commands_find(wh_arena_t *arena, wh_passages_t passages);
// Those of `iree-run-module`, and of its kin that check and benchmark.
wh_pasted_commands_t wh_commands_find_runs(wh_arena_t *arena, wh_passages_t passages);

// Each one word, and not filtered. The input and output are left out.
wh_strings_t wh_pasted_flags(wh_arena_t *arena, const wh_pasted_command_t *command,
                             const wh_flag_help_t *help);

#endif
