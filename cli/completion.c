// cli/completion.c: `whittle completion`, scripts made from the tables of commands and options.
#include <stdio.h>
#include <string.h>

#include "cli/commands.h"
#include "cli/option_table.h"
#include "runners/toolchain/releases.h"

// What is not completed here falls back to file names.
static const char BASH_OPENING[] =
    "_whittle() {\n"
    "  local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD-1]} choices=\n"
    "  local options= verbs= operands= each\n"
    "  for each in \"${COMP_WORDS[@]:0:$COMP_CWORD}\"; do [[ $each != -- ]] || return 0; done\n"
    "  case \"${COMP_WORDS[1]} ${COMP_WORDS[2]}\" in\n";

static const char BASH_CLOSING[] =
    "  if ((COMP_CWORD == 1)); then choices=$commands\n"
    "  elif ((COMP_CWORD == 2)) && [[ -n $verbs ]]; then choices=$verbs\n"
    "  elif [[ $word == -* ]]; then choices=$options\n"
    "  elif [[ $before == --iree || $before == --good || $before == --bad ]]; then "
    "choices=$releases\n"
    "  else choices=$operands\n"
    "  fi\n"
    "  COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n"
    "}\n"
    "complete -o default -F _whittle whittle\n";

static const char *releases(wh_arena_t *arena) {
  wh_strings_t versions = {0};
  for (size_t i = 0; i < wh_release_count; i++) WH_PUSH(arena, versions, wh_releases[i].version);
  return wh_strings_join(arena, versions, " ");
}

// The words that may follow the command, or NULL if they are files.
static const char *operands_of(wh_arena_t *arena, const wh_cli_command_t *command) {
  if (wh_string_starts_with(command->usage, "VERSION")) return releases(arena);
  return strchr(command->usage, '|') ? wh_string_replace(arena, command->usage, "| ", "") : NULL;
}

static void print_bash(wh_arena_t *arena) {
  fputs(BASH_OPENING, stdout);
  for (const wh_cli_command_t *command = wh_commands; command->name; command++) {
    printf("    '%s '%s) options='", command->name, command->verb ? command->verb : "*");
    for (const wh_option_t *option = NULL; (option = wh_option_next(command->bit, option));)
      printf("%s ", option->name);
    const char *operands = operands_of(arena, command);
    printf("' operands='%s' ;;\n", operands ? operands : "");
  }
  puts("  esac\n  case ${COMP_WORDS[1]} in");
  wh_strings_t names = wh_command_words(arena, NULL);
  for (size_t i = 0; i < names.count; i++) {
    wh_strings_t verbs = wh_command_words(arena, names.items[i]);
    if (verbs.count)
      printf("    %s) verbs='%s' ;;\n", names.items[i], wh_strings_join(arena, verbs, " "));
  }
  printf("  esac\n  local commands='%s --help --version'\n  local releases='%s'\n",
         wh_strings_join(arena, names, " "), releases(arena));
  fputs(BASH_CLOSING, stdout);
}

static const char *in_zsh_spec(wh_arena_t *arena, const char *text) {
  text = wh_string_replace(arena, text, ":", "\\:");
  return wh_string_replace(arena, text, "'", "'\\''");
}

static void print_zsh_arguments(wh_arena_t *arena, const wh_cli_command_t *command) {
  printf("    '%s '%s)\n      shift %d words; ((CURRENT -= %d))\n      _arguments -S",
         command->name, command->verb ? command->verb : "*", command->verb ? 2 : 1,
         command->verb ? 2 : 1);
  for (const wh_option_t *option = NULL; (option = wh_option_next(command->bit, option));) {
    printf(" \\\n        '*%s[%s]", option->name, in_zsh_spec(arena, option->help));
    if (option->value)
      printf(":%s:%s", in_zsh_spec(arena, option->value),
             wh_string_equal(option->name, "--iree") ? "_whittle_toolchains" : "_files");
    putchar('\'');
  }
  const char *operands = operands_of(arena, command);
  printf(" \\\n        '*: :%s' ;;\n",
         operands ? wh_string_format(arena, "(%s)", operands) : "_files");
}

static void print_zsh(wh_arena_t *arena) {
  wh_strings_t names = wh_command_words(arena, NULL);
  printf(
      "#compdef whittle\n_whittle_toolchains() { compadd %s; _files; }\n_whittle() {\n"
      "  if ((CURRENT == 2)); then compadd %s; return; fi\n",
      releases(arena), wh_strings_join(arena, names, " "));
  for (size_t i = 0; i < names.count; i++) {
    wh_strings_t verbs = wh_command_words(arena, names.items[i]);
    if (verbs.count)
      printf("  if ((CURRENT == 3)) && [[ $words[2] == %s ]]; then compadd %s; return; fi\n",
             names.items[i], wh_strings_join(arena, verbs, " "));
  }
  puts("  case \"$words[2] $words[3]\" in");
  for (const wh_cli_command_t *command = wh_commands; command->name; command++)
    print_zsh_arguments(arena, command);
  // The file works both from a folder of $fpath and sourced.
  puts(
      "  esac\n}\nif [[ $funcstack[1] == _whittle ]]; then _whittle; else compdef _whittle "
      "whittle; fi");
}

static void print_fish_command(wh_arena_t *arena, const wh_cli_command_t *command) {
  const char *purpose = wh_string_replace(arena, command->purpose, "'", "\\'");
  const char *seen = wh_string_format(arena, "__fish_seen_subcommand_from %s", command->name);
  if (command->verb) {
    printf("complete -c whittle -f -n __fish_use_subcommand -a %s\n", command->name);
    printf("complete -c whittle -f -n '%s; and not __fish_seen_subcommand_from %s' -a %s -d '%s'\n",
           seen, wh_strings_join(arena, wh_command_words(arena, command->name), " "), command->verb,
           purpose);
    seen = wh_string_format(arena, "%s; and __fish_seen_subcommand_from %s", seen, command->verb);
  } else {
    printf("complete -c whittle -f -n __fish_use_subcommand -a %s -d '%s'\n", command->name,
           purpose);
  }
  const char *operands = operands_of(arena, command);
  if (operands) printf("complete -c whittle -f -n '%s' -a '%s'\n", seen, operands);
  for (const wh_option_t *option = NULL; (option = wh_option_next(command->bit, option));) {
    printf("complete -c whittle -n '%s' -l %s%s", seen, option->name + 2,
           option->value ? " -r" : "");
    if (option->short_name) printf(" -s %s", option->short_name + 1);
    if (wh_string_equal(option->name, "--iree")) printf(" -a '%s'", releases(arena));
    printf(" -d '%s'\n", wh_string_replace(arena, option->help, "'", "\\'"));
  }
}

wh_status_t wh_command_completion(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                  wh_error_t *err) {
  const char *shell = options->operands.count == 1 ? options->operands.items[0] : NULL;
  if (wh_string_equal(shell, "bash")) {
    print_bash(arena);
  } else if (wh_string_equal(shell, "zsh")) {
    print_zsh(arena);
  } else if (wh_string_equal(shell, "fish")) {
    for (const wh_cli_command_t *command = wh_commands; command->name; command++)
      print_fish_command(arena, command);
  } else {
    return wh_error_set(err, WH_INVALID, "name one shell: bash, zsh or fish");
  }
  *out_code = WH_EXIT_YES;
  return WH_OK;
}
