// triage/read/commands.c: finds a report's commands. It finds a program's name, and reads on for as
// long as the text is a command.
#include "triage/read/commands.h"

#include <ctype.h>
#include <string.h>

#include "base/regex.h"
#include "cases/command.h"
#include "runners/toolchain/flags.h"

#define NAMED(programs) "(?<![\\w-])(" programs ")(?:\\.exe)?[\"']?(?=\\s)"
#define COMPILERS NAMED("iree-(?:compile|translate|run-mlir)|(?:[a-z]++-){1,4}opt")
#define RUNNERS NAMED("iree-(?:(?:run|check|benchmark)-module|run-mlir)")
// A line goes on after a shell's mark, and where the next one starts with a flag or is a file.
#define WHOLE_COMMAND                                                                       \
  "\\A(?:(?:[\\\\^]| `)[ \\t]*\\n(?:[ \\t]*// RUN:)?|\\n(?=[ \\t]*(?:--?[a-z][\\w-]*(?:[= " \
  "]|$)|\\S+\\.mlir[ \\t]*$))|[^\\n`])*+"
#define FLAG "^(--?[A-Za-z]|@\\S)"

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

// Unlike a typed command, a pasted one may run on into a sentence.
static bool starts_sentence(wh_strings_t words, size_t position) {
  if (!wh_regex_test("^[A-Za-z]+[,.:]?$", words.items[position])) return false;
  return position + 1 == words.count || !wh_regex_test("^-|\\.mlir", words.items[position + 1]);
}

// Whether the word after the flag at `position` is its value.
static bool takes_next(const wh_flag_help_t *help, wh_strings_t words, size_t position) {
  const char *flag = words.items[position];
  if (position + 1 == words.count || strpbrk(flag, "=@")) return false;
  const char *name = wh_flag_name(flag);
  const char *next = words.items[position + 1];
  if (wh_regex_test("^--?[A-Za-z]", next) || wh_strings_contain(help->switches, name)) return false;
  if (wh_strings_contain(help->valued, name) || wh_string_equal(name, "o")) return true;
  // The release has dropped or renamed this flag, so only the word itself can tell.
  bool is_last = position + 2 == words.count && !wh_regex_test("[,.:]$", next);
  return !wh_regex_test("\\.mlir|^(-|%s|\\$.*)$", next) &&
         (is_last || !starts_sentence(words, position + 1));
}

// False if the program is only mentioned.
static bool read_flags(wh_arena_t *arena, const wh_flag_help_t *help, wh_strings_t words,
                       wh_strings_t *flags) {
  bool has_input = false;
  for (size_t i = 0; i < words.count; i++) {
    const char *word = words.items[i];
    if (!wh_regex_test(FLAG, word)) {
      has_input |= wh_regex_test("\\.mlir", word);
      if (starts_sentence(words, i)) break;
      continue;
    }
    if (takes_next(help, words, i)) word = wh_string_format(arena, "%s=%s", word, words.items[++i]);
    word = rejoin(arena, word, words, &i);
    if (wh_regex_test("^--?(version|help)", word)) return false;
    word = wh_regex_replace(arena, wh_regex_of("(?<=\\w)[.,:]\\z|\\A--Xcompiler[,=]"), word, "");
    if (!wh_regex_test("^--?o(=|$)", word)) WH_PUSH(arena, *flags, word);
  }
  return flags->count || has_input;
}

wh_strings_t wh_pasted_flags(wh_arena_t *arena, const wh_pasted_command_t *command,
                             const wh_flag_help_t *help) {
  wh_strings_t flags = {0};
  read_flags(arena, help, command->words, &flags);
  return flags;
}

// Adds a command that is more than a mention, and is not there yet. `keys` tell them apart.
static void add_command(wh_arena_t *arena, wh_pasted_command_t command, wh_strings_t *keys,
                        wh_pasted_commands_t *commands) {
  wh_strings_t flags = {0};
  if (!read_flags(arena, &(wh_flag_help_t){0}, command.words, &flags)) return;
  WH_PUSH(arena, flags, command.program);
  const char *key = wh_strings_join(arena, flags, " ");
  if (wh_strings_contain(*keys, key)) return;
  WH_PUSH(arena, *keys, key);
  WH_PUSH(arena, *commands, command);
}

static wh_pasted_commands_t find_named(wh_arena_t *arena, wh_passages_t passages,
                                       const char *pattern) {
  wh_pasted_commands_t commands = {0};
  wh_strings_t keys = {0};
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
      wh_pasted_command_t command = {wh_string_copy(arena, name.groups[1]),
                                     split_words(arena, text), passage->post};
      if (!strstr(passage->original, text)) command.repairs = passage->repairs;
      add_command(arena, command, &keys, &commands);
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
       i < passages.count && (!gathered.words.count || passages.items[i].post == gathered.post);
       i++) {
    gathered.post = passages.items[i].post;
    gather_flags(arena, passages.items[i].text, &gathered.words);
  }
  WH_PUSH(arena, gathered.repairs,
          "Put a command together from the flags and keywords that the report mentions.");
  if (gathered.words.count) WH_PUSH(arena, commands, gathered);
  return commands;
}

wh_pasted_commands_t wh_commands_find_runs(wh_arena_t *arena, wh_passages_t passages) {
  return find_named(arena, passages, RUNNERS);
}
