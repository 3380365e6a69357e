// base/text.h: slices of text, strings in an arena, a buffer to build them, and lists of them.
#ifndef WH_BASE_TEXT_H
#define WH_BASE_TEXT_H

#include "base/arena.h"
#include "base/error.h"

// Borrowed bytes, not necessarily followed by a NUL.
typedef struct {
  const char *data;
  size_t size;
} wh_text_t;

wh_text_t wh_text_of(const char *string);
wh_text_t wh_text_between(const char *start, const char *end);
wh_text_t wh_text_trim(wh_text_t text);
bool wh_text_equal(wh_text_t text, const char *string);
bool wh_text_starts_with(wh_text_t text, const char *prefix);
// The first occurrence of `needle`, or NULL.
const char *wh_text_find(wh_text_t text, const char *needle);
// Takes the next line off `rest`, without its "\n" or "\r\n". False when none is left.
bool wh_text_next_line(wh_text_t *rest, wh_text_t *out_line);

// The last line that is not blank, trimmed. Empty if there is none.
wh_text_t wh_text_last_line(wh_text_t text);

const char *wh_string_copy(wh_arena_t *arena, wh_text_t text);
const char *wh_string_format(wh_arena_t *arena, const char *format, ...) WH_PRINTF(2);
const char *wh_string_replace(wh_arena_t *arena, const char *string, const char *old,
                              const char *replacement);
// At most `limit` bytes of `text`, cut between characters and then ending in "...".
const char *wh_string_shorten(wh_arena_t *arena, wh_text_t text, size_t limit);
// NULL equals only NULL.
bool wh_string_equal(const char *a, const char *b);
bool wh_string_starts_with(const char *string, const char *prefix);
bool wh_string_ends_with(const char *string, const char *suffix);
// Whether the whole of `string` is a finite number above zero.
bool wh_string_to_positive(const char *string, double *out_number);
// "s" unless `count` is one.
const char *wh_plural(size_t count);

// Start one with `{.arena = arena}`.
typedef struct {
  wh_arena_t *arena;
  char *data;
  size_t size;
  size_t capacity;
} wh_buffer_t;

void wh_buffer_append(wh_buffer_t *buffer, wh_text_t text);
void wh_buffer_add(wh_buffer_t *buffer, const char *string);
void wh_buffer_format(wh_buffer_t *buffer, const char *format, ...) WH_PRINTF(2);
// Both are valid until the next addition.
const char *wh_buffer_string(const wh_buffer_t *buffer);
wh_text_t wh_buffer_text(const wh_buffer_t *buffer);

typedef WH_LIST(const char *) wh_strings_t;

// Appends the items of `more`; the strings themselves are shared.
void wh_strings_extend(wh_arena_t *arena, wh_strings_t *strings, wh_strings_t more);
// A list that can be changed without changing `strings`.
wh_strings_t wh_strings_copy(wh_arena_t *arena, wh_strings_t strings);
wh_strings_t wh_strings_without(wh_arena_t *arena, wh_strings_t strings, size_t position);
bool wh_strings_contain(wh_strings_t strings, const char *string);
const char *wh_strings_join(wh_arena_t *arena, wh_strings_t strings, const char *separator);
// The non-empty pieces of `string` between any of the `separators`.
wh_strings_t wh_strings_split(wh_arena_t *arena, const char *string, const char *separators);
// The item that `word` is most likely a misspelling of, or NULL if none is close.
const char *wh_strings_nearest(wh_strings_t strings, const char *word);

#define WH_STRINGS(...)                                   \
  ((wh_strings_t){.items = (const char *[]){__VA_ARGS__}, \
                  .count = sizeof((const char *[]){__VA_ARGS__}) / sizeof(const char *)})

#endif
