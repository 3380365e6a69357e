// cli/manual.c: `whittle manual`, the man page, from the tables of commands and options.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/option_table.h"

static const char OPENING[] =
    ".TH WHITTLE 1 \"\" \"whittle " WH_VERSION
    "\"\n"
    ".ad l\n"
    ".nh\n"
    ".SH NAME\n"
    "whittle \\- reduce, judge and bisect failures of IREE and other MLIR compilers\n"
    ".SH SYNOPSIS\n"
    ".B whittle\n"
    ".I COMMAND\n"
    ".RI [ OPTIONS \"] [\\-\\- \" FLAGS ]\n"
    ".SH DESCRIPTION\n"
    "whittle shrinks a model that fails in IREE to a few ops that fail in the same way, and finds\n"
    "the releases that have the bug. It catches wrong results with a reference evaluator of its "
    "own.\n"
    "It never changes its input.\n"
    ".PP\n"
    ".I FLAGS\n"
    "are those of iree\\-compile, and a whole pasted command works too. Without them, whittle "
    "takes\n"
    "the flags in the file's header, or compiles for a generic llvm\\-cpu.\n"
    ".SH COMMANDS\n";

typedef struct {
  const char *term;
  const char *meaning;
} entry_t;

static const entry_t exit_codes[] = {
    {"0", "It passes, or the work is done."},
    {"1", "It fails or differs. For reduce and bisect, there is no failure to work on."},
    {"2", "Bad usage, a file that whittle cannot read, or a failure of whittle's own."},
    {"125", "whittle cannot tell. git bisect skips such a commit."},
    {"128", "In place of 2 under --same-as, so that git bisect stops."},
    {0},
};

static const entry_t variables[] = {
    {"WHITTLE_CACHE",
     "Where releases, verdicts and journals are kept. The default is whittle in XDG_CACHE_HOME, or "
     "else in ~/.cache."},
    {"TMPDIR", "Where temporary files go."},
    {"NO_COLOR", "Turns colour off. Colour and progress only ever go to a terminal."},
    {"GITHUB_TOKEN, GH_TOKEN", "Lets triage read and answer an issue."},
    {"PIP_INDEX_URL", "Like all of pip's settings, it applies when whittle fetches a release."},
    {0},
};

// The leading `\&` keeps a dot or a quote from starting a request.
static const char *escape(wh_arena_t *arena, const char *text) {
  text = wh_string_replace(arena, text, "\\", "\\e");
  text = wh_string_replace(arena, text, "-", "\\-");
  text = wh_string_replace(arena, text, "~", "\\(ti");
  return wh_string_format(arena, "\\&%s", wh_string_replace(arena, text, "'", "\\(aq"));
}

static void print_entries(wh_arena_t *arena, const char *heading, const entry_t *entries) {
  printf(".SH %s\n", heading);
  for (const entry_t *entry = entries; entry->term; entry++)
    printf(".TP\n\\fB%s\\fR\n%s\n", entry->term, escape(arena, entry->meaning));
}

static void print_command(wh_arena_t *arena, const wh_cli_command_t *command) {
  const char *title = wh_command_title(arena, command);
  printf(".SS whittle %s %s\n%s For example:\n.IP\nwhittle %s %s\n", title,
         escape(arena, command->usage), escape(arena, command->purpose), title,
         escape(arena, command->example));
  for (const wh_option_t *option = NULL; (option = wh_option_next(command->bit, option));) {
    if (option->commands == WH_COMMAND_ANY) continue;
    puts(".TP");
    if (option->short_name) printf("\\fB%s\\fR, ", escape(arena, option->short_name));
    printf("\\fB%s\\fR", escape(arena, option->name));
    if (option->value) printf(" \\fI%s\\fR", escape(arena, option->value));
    printf("\n%s\n", escape(arena, option->help));
  }
}

wh_status_t wh_command_manual(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                              wh_error_t *err) {
  if (options->operands.count)
    return wh_error_set(err, WH_INVALID,
                        "there is one page for all commands; try 'whittle %s --help'",
                        options->operands.items[0]);
  fputs(OPENING, stdout);
  for (const wh_cli_command_t *command = wh_commands; command->name; command++)
    print_command(arena, command);
  print_entries(arena, "EXIT STATUS", exit_codes);
  print_entries(arena, "ENVIRONMENT", variables);
  puts(".SH SEE ALSO\nThe folder docs in whittle's source has a page for each job.");
  *out_code = WH_EXIT_YES;
  return WH_OK;
}
