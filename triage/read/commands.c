// triage/read/commands.c: finds a report's commands. It finds a program's name, and reads on for as
// long as the text is a command.
#include "triage/read/commands.h"

#include <ctype.h>
#include <string.h>

#include "base/regex.h"
#include "cases/command.h"

#define NAMED(programs) "(?<![\\w-])(" programs ")(?:\\.exe)?[\"']?(?=\\s)"
#define COMPILERS NAMED("iree-compile|iree-translate|iree-opt|torch-mlir-opt")
#define RUNNERS NAMED("iree-(?:run|check|benchmark)-module")
// A line goes on after a shell's mark, and where the next one starts with a flag or is a file.
#define WHOLE_COMMAND                                                                       \
  "\\A(?:(?:[\\\\^]| `)[ \\t]*\\n(?:[ \\t]*// RUN:)?|\\n(?=[ \\t]*(?:--?[a-z][\\w-]*(?:[= " \
  "]|$)|\\S+\\.mlir[ \\t]*$))|[^\\n`])*+"
#define TAKES_VALUE                                                                         \
  "^--?(o|(entry_)?function|(function_)?input|device|module|[\\w-]*-(backends|device|type|" \
  "target|cpu|level|triple|pipeline|to|from|mode|chip|features|format|ukernels))$"

enum { MOST_COMMANDS = 32, MOST_MENTIONS = 200, LONGEST_COMMAND = 1 << 13 };

static const struct {
  const char *pattern;
  const char *replacement;
} simplifications[] = {
    {"([\\\\^]| `)?[ \\t]*\\n([ \\t]*// RUN:)?", " "},
    {"(?:'[^']*'|\"[^\"]*\")(*SKIP)(*F)|(?<= )<[\\w./ -]+>\\S*", "input.mlir"},
    {"(?:'[^']*'|\"[^\"]*\")(*SKIP)(*F)| \\d?(?:>>?&?|<) ?[^\\s;|&]+", " "},
};

static wh_strings_t split_words(wh_arena_t *arena, const char *line) {
  for (size_t i = 0; i < WH_COUNT_OF(simplifications); i++) {
    line = wh_regex_replace(arena, wh_regex_of(simplifications[i].pattern), line,
                            simplifications[i].replacement);
  }
  wh_strings_t words;
  wh_error_t ignored;
  // A quote that does not close is the prose's own.
  if (wh_command_split(arena, line, &words, &ignored) == WH_OK) return words;
  line =
      wh_regex_replace(arena, wh_regex_of("(?:'[^']*'|\"[^\"]*\")(*SKIP)(*F)|['\"].*"), line, "");
  return wh_command_split(arena, line, &words, &ignored) == WH_OK ? words : (wh_strings_t){0};
}

static long brackets_opened(const char *word) {
  long depth = 0;
  for (; *word; word++) depth += (*word == '(' || *word == '{') - (*word == ')' || *word == '}');
  return depth;
}

// A stack dump and Python print a pipeline without its quotes. Moves `position` to its last word.
static const char *rejoin(wh_arena_t *arena, const char *flag, wh_strings_t words,
                          size_t *position) {
  wh_buffer_t whole = {.arena = arena};
  wh_buffer_add(&whole, flag);
  for (long open = brackets_opened(flag);
       open > 0 && *position + 1 < words.count && words.items[*position + 1][0] != '-';) {
    const char *word = words.items[++*position];
    wh_buffer_format(&whole, " %s", word);
    open += brackets_opened(word);
  }
  return wh_buffer_string(&whole);
}

// Unlike a typed command, this one may run on into a sentence. False if it is only a mention.
static bool read_flags(wh_arena_t *arena, wh_strings_t words, wh_strings_t *flags) {
  bool has_input = false;
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i];
    if (!wh_regex_test("^(--?[A-Za-z]|@\\S)", word)) {
      has_input |= wh_regex_test("\\.mlir", word);
      bool is_prose = wh_regex_test("^[A-Za-z]+[,.:]?$", word);
      if (is_prose && (i + 1 == words.count || words.items[i + 1][0] != '-')) break;
      continue;
    }
    bool has_next = i + 1 < words.count;
    if (has_next && (wh_regex_test(TAKES_VALUE, word) ||
                     (!strchr(word, '=') && isdigit((unsigned char)words.items[i + 1][0]) &&
                      !strstr(words.items[i + 1], ".mlir"))))
      word = wh_string_format(arena, "%s=%s", word, words.items[++i]);
    word = rejoin(arena, word, words, &i);
    if (wh_regex_test("^--?(version|help)", word)) return false;
    word = wh_regex_replace(arena, wh_regex_of("(?<=\\w)[.,:]\\z"), word, "");
    if (!wh_regex_test("^--?o(=|$)", word)) WH_PUSH(arena, *flags, word);
  }
  return flags->count || has_input;
}

static void add_command(wh_arena_t *arena, wh_pasted_command_t command,
                        wh_pasted_commands_t *commands) {
  const char *joined = wh_strings_join(arena, command.flags, " ");
  for (size_t i = 0; i < commands->count; i++) {
    if (wh_string_equal(commands->items[i].program, command.program) &&
        wh_string_equal(wh_strings_join(arena, commands->items[i].flags, " "), joined))
      return;
  }
  WH_PUSH(arena, *commands, command);
}

static wh_pasted_commands_t find_named(wh_arena_t *arena, wh_passages_t passages,
                                       const char *pattern) {
  wh_pasted_commands_t commands = {0};
  size_t mentions = 0;
  for (size_t i = 0; i < passages.count; i++) {
    const wh_passage_t *passage = &passages.items[i];
    wh_text_t rest = wh_text_of(passage->text);
    for (wh_match_t name, line; commands.count < MOST_COMMANDS && mentions < MOST_MENTIONS &&
                                wh_regex_next(wh_regex_of(pattern), &rest, &name);
         mentions++) {
      if (!wh_regex_find(wh_regex_of(WHOLE_COMMAND),
                         (wh_text_t){rest.data, WH_MIN(rest.size, LONGEST_COMMAND)}, &line))
        continue;
      const char *text = wh_string_copy(arena, line.groups[0]);
      wh_pasted_command_t command = {wh_string_copy(arena, name.groups[1]), .post = passage->post};
      if (!strstr(passage->original, text)) command.repairs = passage->repairs;
      if (read_flags(arena, split_words(arena, text), &command.flags))
        add_command(arena, command, &commands);
    }
  }
  return commands;
}

static const char *lower_case(wh_arena_t *arena, const char *text) {
  char *copy = (char *)wh_string_copy(arena, wh_text_of(text));
  for (char *at = copy; *at; at++) *at = (char)tolower((unsigned char)*at);
  return copy;
}

static void gather_flags(wh_arena_t *arena, const char *text, wh_strings_t *flags) {
  static const struct {
    const char *pattern;
    const char *flag;
  } mentions[] = {
      {"\\btarget_backends? *= *[[(]? *[\"']([\\w-]+)", "--iree-hal-target-backends=$1"},
      {"\\binput_type *= *(?:[\"']|[\\w.]*InputType\\.)(\\w+)", "--iree-input-type=$1"},
      {"(?<![\\w-])--?iree-[\\w-]+(?:=[^\\s'\"`]*[^\\s'\"`.,;:])?", "$0"},
  };
  for (size_t i = 0; i < WH_COUNT_OF(mentions); i++) {
    wh_text_t rest = wh_text_of(text);
    for (wh_match_t match; flags->count < MOST_COMMANDS &&
                           wh_regex_next(wh_regex_of(mentions[i].pattern), &rest, &match);) {
      const char *flag = wh_match_expand(arena, &match, mentions[i].flag);
      if (match.groups[1].data) flag = lower_case(arena, flag);
      if (!wh_strings_contain(*flags, flag)) WH_PUSH(arena, *flags, flag);
    }
  }
}

wh_pasted_commands_t wh_commands_find(wh_arena_t *arena, wh_passages_t passages) {
  wh_pasted_commands_t commands = find_named(arena, passages, COMPILERS);
  if (commands.count) return commands;
  wh_pasted_command_t gathered = {"iree-compile"};
  for (size_t i = 0;
       i < passages.count && (!gathered.flags.count || passages.items[i].post == gathered.post);
       i++) {
    gathered.post = passages.items[i].post;
    gather_flags(arena, passages.items[i].text, &gathered.flags);
  }
  WH_PUSH(arena, gathered.repairs,
          "Put a command together from the flags and keywords that the report mentions.");
  if (gathered.flags.count) WH_PUSH(arena, commands, gathered);
  return commands;
}

wh_pasted_commands_t wh_commands_find_runs(wh_arena_t *arena, wh_passages_t passages) {
  return find_named(arena, passages, RUNNERS);
}
