// runners/compile/stack.c: reads stack traces.
#include "runners/compile/stack.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/regex.h"
#include "runners/compile/symbols.h"

enum { MOST_FRAMES = 256 };

// `4  libMLIR.so 0x00007f... name + 12`, as LLVM prints without a symbolizer, or
// `#4 0x00007f... name file:line`, as it prints with one, and as sanitizers do.
#define FRAME "^ *(?:(\\d+) +(\\S+) +|#(\\d+) +)0x([0-9a-f]+)(?: +(?:in )?(.*?))?(?: \\+ \\d+)?$"

const char *wh_function_short_name(wh_arena_t *arena, const char *name) {
  static const char *const removed[] = {
      "\\(anonymous namespace\\)::|\\[abi:\\w+\\]| \\[clone [^]]*\\]",
      "(?<=operator)(\\(\\)|<<|>>|->|<=|>=|<|>)",
      "(<(?:[^<>]++|(?1))*+>)",
      "(\\((?:[^()]++|(?1))*+\\))( const)?( &+)?",
      "::(\\$_\\d+|\\{lambda#\\d+\\}|'lambda\\d*')(::operator)?",
      " +(\\S*/\\S*|\\S+:\\d+\\S*|\\S+\\.(c|cc|cpp|h))? *$",
      "^.* ",
  };
  for (size_t i = 0; i < WH_COUNT_OF(removed); i++) {
    name = wh_regex_replace(arena, wh_regex_of(removed[i]), name, "");
  }
  // A class's name starts with a capital, and a namespace's mostly does not.
  wh_match_t match;
  bool is_named = wh_regex_find(wh_regex_of("(\\b[A-Z]\\w*::)?(?<![~\\w.$])[~\\w.$]+$"),
                                wh_text_of(name), &match);
  return is_named ? wh_string_copy(arena, match.groups[0]) : "";
}

// The file that the frames of `module` are in, if it is one that whittle knows.
static const char *file_of_module(wh_arena_t *arena, const wh_program_t *program,
                                  wh_text_t module) {
  const char *library = program->toolchain ? program->toolchain->library : NULL;
  if (library && wh_text_starts_with(module, "libIREECompiler.so")) return library;
  const char *path = program->words.items[0];
  return wh_text_equal(module, wh_path_name(path)) ? wh_path_real(arena, path) : NULL;
}

wh_strings_t wh_stack_read(wh_arena_t *arena, const wh_program_t *program, wh_text_t log) {
  uint64_t addresses[MOST_FRAMES];
  const char *names[MOST_FRAMES];
  const char *file = NULL;
  size_t count = 0;
  for (wh_match_t frame; count < MOST_FRAMES && wh_regex_next(wh_regex_of(FRAME), &log, &frame);) {
    const char *number = frame.groups[frame.groups[1].data ? 1 : 3].data;
    if ((strtoul(number, NULL, 10) == 0) != (count == 0)) {
      if (count) break;
      continue;
    }
    if (count == 0 && frame.groups[2].data) file = file_of_module(arena, program, frame.groups[2]);
    addresses[count] = strtoull(wh_string_copy(arena, frame.groups[4]), NULL, 16);
    names[count++] = frame.groups[5].data ? wh_string_copy(arena, frame.groups[5]) : "";
  }
  if (file) wh_symbols_name(wh_symbols_of_file(file), addresses, count, names);
  wh_strings_t frames = {0};
  for (size_t i = 0; i < count; i++) {
    const char *name = wh_function_short_name(arena, names[i]);
    if (*name) WH_PUSH(arena, frames, name);
  }
  return frames;
}
