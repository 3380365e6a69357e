// triage/read/help.c: reads the list of options that LLVM's command line prints.
#include "triage/read/help.h"

#include "base/regex.h"

// The options of a pass are indented further, and are no flags.
#define OPTION "^ {2,6}--?([\\w-]+)([= ]<)?"

wh_flag_help_t wh_flag_help_read(wh_arena_t *arena, wh_text_t help) {
  wh_flag_help_t flags = {0};
  for (wh_match_t match; wh_regex_next(wh_regex_of(OPTION), &help, &match);) {
    wh_strings_extend(arena, match.groups[2].data ? &flags.valued : &flags.switches,
                      WH_STRINGS(wh_string_copy(arena, match.groups[1])));
  }
  return flags;
}
