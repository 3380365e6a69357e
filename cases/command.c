// cases/command.c: splits, reads and joins command lines.
#include "cases/command.h"

#include <ctype.h>
#include <string.h>

#include "base/file.h"
#include "base/regex.h"

// Appends what stands between the quotes that open at `at`. Returns the closing one, or NULL.
static const char *read_quoted(const char *at, wh_buffer_t *word) {
  char quote = *at++;
  for (; *at && *at != quote; at++) {
    if (quote == '"' && at[0] == '\\' && at[1] && strchr("\"\\$`", at[1])) at++;
    wh_buffer_append(word, (wh_text_t){at, 1});
  }
  return *at ? at : NULL;
}

// A pipe, a separator, a comment, or a redirection such as `2>`.
static bool ends_command(const char *at) {
  return strchr("<>|;&#", *at) || (isdigit((unsigned char)*at) && (at[1] == '<' || at[1] == '>'));
}

wh_status_t wh_command_split(wh_arena_t *arena, const char *line, wh_strings_t *out_words,
                             wh_error_t *err) {
  *out_words = (wh_strings_t){0};
  const char *at = wh_regex_replace(arena, wh_regex_of("\\\\\\r?\\n"), line, " ");
  while (*(at += strspn(at, " \t\r\n")) && !ends_command(at)) {
    wh_buffer_t word = {.arena = arena};
    for (; *at && !strchr(" \t\r\n|;&<>", *at); at++) {
      if (*at == '\'' || *at == '"') {
        at = read_quoted(at, &word);
        if (!at) return wh_error_set(err, WH_INVALID, "a quote in the command does not close");
      } else {
        if (at[0] == '\\' && at[1]) at++;
        wh_buffer_append(&word, (wh_text_t){at, 1});
      }
    }
    WH_PUSH(arena, *out_words, wh_buffer_string(&word));
  }
  return WH_OK;
}

static bool is_flag(const char *word) {
  return (word[0] == '-' || word[0] == '@') && word[1];
}

static bool is_input(const char *word) {
  return wh_regex_test("\\A(%s|-|.*\\.(mlir(bc)?|onnx)(\\.gz|\\.zip)?)\\z", word);
}

// Without a list of every flag, a word after one is its value unless it looks like the input.
static bool is_value_of(const char *flag, const char *word) {
  if (strchr(flag, '=') || flag[0] == '@' || is_flag(word)) return false;
  return !is_input(word) || wh_regex_test("-(path|file|filename|library)$", flag);
}

wh_command_line_t wh_command_read(wh_arena_t *arena, wh_strings_t words) {
  wh_command_line_t command = {0};
  size_t i = 0;
  // A prompt, variables, and programs that only start another.
  while (i < words.count &&
         wh_regex_test("\\A(\\$|not|--crash|env|time|\\w+=.*)\\z", words.items[i]))
    i++;
  if (i < words.count && !is_flag(words.items[i]) && !is_input(words.items[i])) {
    command.program = wh_path_name(words.items[i++]);
  }
  for (; i < words.count; i++) {
    const char *word = words.items[i];
    if (!is_flag(word)) continue;
    if (wh_regex_test("\\A--?o(=.*)?\\z", word)) {
      i += !strchr(word, '=');
      continue;
    }
    if (i + 1 < words.count && is_value_of(word, words.items[i + 1])) {
      word = wh_string_format(arena, "%s=%s", word, words.items[++i]);
    }
    WH_PUSH(arena, command.flags, word);
  }
  return command;
}

static const char *quote(wh_arena_t *arena, const char *word) {
  if (wh_path_is_plain(word)) return word;
  wh_match_t flag = {{wh_text_of("")}};
  wh_regex_find(wh_regex_of("\\A--?[\\w-]+="), wh_text_of(word), &flag);
  size_t bare = flag.groups[0].size;
  const char *inside = wh_string_replace(arena, word + bare, "'", "'\\''");
  // Empty quotes keep a backslash from joining two lines.
  inside = wh_regex_replace(arena, wh_regex_of("\\\\(?=\\r?\\n)"), inside, "$0''");
  return wh_string_format(arena, "%.*s'%s'", (int)bare, word, inside);
}

const char *wh_command_join(wh_arena_t *arena, wh_strings_t words) {
  wh_strings_t quoted = {0};
  for (size_t i = 0; i < words.count; i++) WH_PUSH(arena, quoted, quote(arena, words.items[i]));
  return wh_strings_join(arena, quoted, " ");
}
