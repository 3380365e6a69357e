// cases/reach.c: finds what in a module runs code or opens files. It goes by words alone, so that
// no string, alias or spacing can hide one.
#include "cases/reach.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/regex.h"
#include "cases/allow_list.h"
#include "cases/confine.h"

enum { LONGEST_WORD = 31, LONGEST_USE = 8192 };

// What follows a word, if `opener` does not give it a value. A comment or a NUL may hide that.
#define WITHOUT(opener) "\"?+\\s*+[^/\\x00" opener "]"
#define SET_TO "\"?+\\s*+=\\s*+"
// Either of these leaves passes in the first group, which the allow-list then judges.
#define PIPELINE "\\s*<\\s*\"([^\"\\\\]*+)\"\\s*>"
#define PASS_WITH_NO_OPTIONS "\\s*\"([\\w-]++)\"\\s*to\\s*%[\\w#]+\\s*:"

static const struct {
  const char *word;
  const char *harmless;  // Matches what follows the word where that does no harm. May be NULL.
} rows[] = {
    // An assembler includes any file, and the code that it makes calls the system.
    {"inline_asm"},
    {"inline_ptx"},
    {"module_asm"},
    // These write a file, or run the system's linker.
    {"static_library_output", "\\A" WITHOUT("=")},
    {"link_static", "\\A(?:" WITHOUT("=") "|" SET_TO "false)"},
    {"link_embedded", "\\A(?:" WITHOUT("=") "|" SET_TO "true)"},
    // These run passes, some of which write files or start programs.
    {"preprocessing_pipeline", "\\A(?:" WITHOUT("<") "|" PIPELINE ")"},
    {"pass_pipeline", "\\A(?:" WITHOUT("<") "|" PIPELINE ")"},
    {"apply_registered_pass", "\\A" PASS_WITH_NO_OPTIONS},
};

// The end of a word. MLIR lets one start right after a number, so its start says nothing.
typedef struct {
  char letters[LONGEST_WORD + 1];
  size_t size;
} word_t;

static bool is_letter(int character) {
  return isalnum(character) || character == '_';
}

// A key or an op's name may be a string, and a string may spell any letter as `\70`.
static const char *read_letter(const char *at, const char *end, unsigned char *out_letter) {
  bool is_escape = *at == '\\' && end - at > 2 && isxdigit((unsigned char)at[1]) &&
                   isxdigit((unsigned char)at[2]);
  *out_letter = (unsigned char)(is_escape ? strtol((char[]){at[1], at[2], '\0'}, NULL, 16) : *at);
  return at + (is_escape ? 3 : 1);
}

// No string goes past a "\n", so a `//` that opens a line is surely a comment.
static const char *skip_comment_line(const char *at, const char *end) {
  while (at < end && *at == ' ') at++;
  if (!wh_text_starts_with(wh_text_between(at, end), "//")) return at;
  while (at < end && *at != '\n' && *at != '\r') at++;
  return at;
}

// Most of a model is strings of hexadecimal digits. The closing quote bounds strspn.
static const char *skip_weights(const char *at, const char *end) {
  if (end - at < 2 || at[0] != '0' || at[1] != 'x' || !memchr(at, '"', (size_t)(end - at)))
    return at;
  const char *after = at + 2 + strspn(at + 2, "0123456789ABCDEFabcdef");
  return *after == '"' ? after : at;
}

// Moves `rest` past the next word. False if there is none.
static bool next_word(wh_text_t *rest, word_t *out_word) {
  const char *at = rest->data, *end = at + rest->size;
  out_word->size = 0;
  while (at < end) {
    unsigned char letter;
    const char *next = read_letter(at, end, &letter);
    if (is_letter(letter)) {
      if (out_word->size == LONGEST_WORD)
        memmove(out_word->letters, out_word->letters + 1, --out_word->size);
      out_word->letters[out_word->size++] = (char)letter;
    } else if (out_word->size) {
      break;
    }
    at = *at == '\n' ? skip_comment_line(next, end) : *at == '"' ? skip_weights(next, end) : next;
  }
  out_word->letters[out_word->size] = '\0';
  *rest = wh_text_between(at, end);
  return out_word->size > 0;
}

static bool is_followed_by(wh_text_t rest, const char *pattern, wh_match_t *out_match) {
  rest.size = WH_MIN(rest.size, LONGEST_USE);
  return pattern && wh_regex_find(wh_regex_of(pattern), rest, out_match);
}

static bool is_harmless(wh_arena_t *arena, const char *harmless, wh_text_t rest) {
  wh_match_t use;
  if (!is_followed_by(rest, harmless, &use)) return false;
  return !use.groups[1].data ||
         wh_flag_safety(wh_string_format(arena, "--pass-pipeline=%.*s", (int)use.groups[1].size,
                                         use.groups[1].data)) == WH_FLAG_ALLOWED;
}

// A linker takes any other file for a script. That, a thin archive, and an ELF section of the type
// SHT_LLVM_DEPENDENT_LIBRARIES all name more files for it to open.
static bool stands_alone(wh_arena_t *arena, const char *path) {
  wh_text_t content;
  if (wh_file_read(arena, path, &content, &(wh_error_t){""}) != WH_OK) return false;
  return !content.size ||
         ((wh_text_starts_with(content, "\177ELF") || wh_text_starts_with(content, "!<arch>\n")) &&
          !wh_text_find(content, "\x04\x4c\xff\x6f"));
}

// IREE looks for an object from the working folder, and then where the user's flags say. It hands
// the name to a shell as it stands.
static bool is_safe_object(wh_arena_t *arena, const char *name, const char *folder) {
  if (!folder || !wh_regex_test("\\A(?!-)[\\w./+-]+\\z", name)) return false;
  const char *path = wh_file_exists(name) ? name : wh_path_join(arena, folder, name);
  if (!wh_file_exists(path)) return !wh_regex_test("\\A/|\\.\\.", name);
  return wh_path_confine(arena, folder, path) && wh_file_is_regular(path) &&
         (!wh_regex_test("\\.(o|obj|a|lib)\\z", name) || stands_alone(arena, path));
}

// An alias can put an object's dictionary anywhere, so every `path` in the text counts.
static const char *find_unsafe_object(wh_arena_t *arena, wh_text_t text, const char *folder) {
  for (word_t word; next_word(&text, &word);) {
    if (strcmp(word.letters, "path") != 0 || is_followed_by(text, "\\A" WITHOUT("="), NULL))
      continue;
    wh_match_t value;
    if (!is_followed_by(text, "\\A" SET_TO "\"([^\"\\x00]*+)\"", &value)) return "path";
    if (!is_safe_object(arena, wh_string_copy(arena, value.groups[1]), folder))
      return wh_string_format(arena, "object \"%s\"", wh_string_printable(arena, value.groups[1]));
  }
  return NULL;
}

static bool ends_with(const word_t *word, const char *end) {
  size_t size = strlen(end);
  return size <= word->size && memcmp(word->letters + word->size - size, end, size) == 0;
}

// The ops of the LLVM dialect that can neither call nor address anything.
#define LLVM_ARITHMETIC                                                                            \
  "\\A\\.(?:f?(?:add|sub|mul)|[fsu](?:div|rem)|fneg|and|x?or|shl|[al]shr|[fi]cmp|select|fastmath|" \
  "(?:fp|[sz])ext|(?:fp)?trunc|[su]itofp|fpto[su]i|intr\\.(?:fabs|fma|sqrt))[ \"<]"

static const char *native_code_in(const word_t *before, const word_t *word, wh_text_t rest) {
  static const char *const kinds[] = {"executable.object", "executable.binary", "executable.create",
                                      "executable.load"};
  for (size_t i = 0; ends_with(before, "executable") && i < WH_COUNT_OF(kinds); i++) {
    if (wh_string_starts_with(word->letters, strchr(kinds[i], '.') + 1)) return kinds[i];
  }
  // Bytecode has a dialect's name apart from its ops'.
  bool is_dialect = ends_with(word, "llvm") && (!rest.size || strchr(".\\", rest.data[0]));
  return is_dialect && !is_followed_by(rest, LLVM_ARITHMETIC, NULL) ? "LLVM dialect" : NULL;
}

void wh_reach_find(wh_arena_t *arena, wh_text_t text, const char *folder, wh_reach_t *reach) {
  const char *end = text.data + text.size;
  text = wh_text_between(skip_comment_line(text.data, end), end);
  bool has_objects = false;
  wh_text_t rest = text;
  for (word_t word, before = {0}; !reach->in_compiler && next_word(&rest, &word); before = word) {
    const char *native_code = native_code_in(&before, &word, rest);
    if (!reach->native_code) reach->native_code = native_code;
    has_objects |= native_code && wh_string_starts_with(word.letters, "object");
    for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
      if (ends_with(&word, rows[i].word) && !is_harmless(arena, rows[i].harmless, rest))
        reach->in_compiler = rows[i].word;
    }
  }
  if ((has_objects || !folder) && !reach->in_compiler)
    reach->in_compiler = find_unsafe_object(arena, text, folder);
}
