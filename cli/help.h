// cli/help.h: what `--help` prints. Each kind opens with an example.
#ifndef WH_CLI_HELP_H
#define WH_CLI_HELP_H

#include <stdio.h>

#include "cli/commands.h"

// Lists the verbs of `name` or, for NULL, every command.
void wh_help_overview(wh_arena_t *arena, const char *name, FILE *stream);
void wh_help_command(wh_arena_t *arena, const wh_cli_command_t *command);

#endif
