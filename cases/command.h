// cases/command.h: a compiler's command line, as people paste it. Nothing here reaches a shell.
#ifndef WH_CASES_COMMAND_H
#define WH_CASES_COMMAND_H

#include "base/text.h"

typedef struct {
  const char *program;  // Without its folder. NULL if only flags were given.
  wh_strings_t flags;   // Each one word. The input and output are left out.
} wh_command_line_t;

// Splits as a shell would, up to the first pipe, redirection or separator. Expands nothing.
wh_status_t wh_command_split(wh_arena_t *arena, const char *line, wh_strings_t *out_words,
                             wh_error_t *err);
wh_command_line_t wh_command_read(wh_arena_t *arena, wh_strings_t words);

// Joins words with spaces, quoting those that a shell or `lit` would change.
const char *wh_command_join(wh_arena_t *arena, wh_strings_t words);

#endif
