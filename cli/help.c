// cli/help.c: the help, from the tables of commands and options.
#include "cli/help.h"

#include "cli/console.h"
#include "cli/option_table.h"

static void print_example(wh_arena_t *arena, const wh_cli_command_t *command, FILE *stream) {
  fputs("Example: ", stream);
  wh_console_style(stream, WH_STYLE_STRONG);
  fprintf(stream, "whittle %s %s", wh_command_title(arena, command), command->example);
  wh_console_style(stream, WH_STYLE_PLAIN);
  fputc('\n', stream);
}

void wh_help_overview(wh_arena_t *arena, const char *name, FILE *stream) {
  size_t shown = 0;
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    if (name && !wh_string_equal(name, command->name)) continue;
    if (!shown++) {
      print_example(arena, command, stream);
      fputs("\nCommands:\n", stream);
    }
    fprintf(stream, "  %-18s%s\n", wh_command_title(arena, command), command->purpose);
  }
  fputs("\n'whittle COMMAND --help' lists a command's options.\n", stream);
}

void wh_help_command(wh_arena_t *arena, const wh_cli_command_t *command) {
  print_example(arena, command, stdout);
  printf("Usage:   whittle %s%s%s\n\n%s\n\n", wh_command_title(arena, command),
         *command->usage ? " " : "", command->usage, command->purpose);
  for (const wh_option_t *option = NULL; (option = wh_option_next(command->bit, option));) {
    const char *spelling = wh_string_format(
        arena, "%s%s%s %s", option->short_name ? option->short_name : "",
        option->short_name ? ", " : "", option->name, option->value ? option->value : "");
    printf("  %-24s %s\n", spelling, option->help);
  }
}
