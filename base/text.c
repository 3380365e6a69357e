// base/text.c: small operations on text.
#include "base/text.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

wh_text_t wh_text_of(const char *string) {
  return (wh_text_t){string, strlen(string)};
}

wh_text_t wh_text_between(const char *start, const char *end) {
  return (wh_text_t){start, (size_t)(end - start)};
}

wh_text_t wh_text_trim(wh_text_t text) {
  while (text.size && isspace((unsigned char)text.data[0])) {
    text.data++;
    text.size--;
  }
  while (text.size && isspace((unsigned char)text.data[text.size - 1])) text.size--;
  return text;
}

bool wh_text_equal(wh_text_t text, const char *string) {
  return text.size == strlen(string) && wh_text_starts_with(text, string);
}

bool wh_text_starts_with(wh_text_t text, const char *prefix) {
  size_t size = strlen(prefix);
  return size == 0 || (text.size >= size && memcmp(text.data, prefix, size) == 0);
}

const char *wh_text_find(wh_text_t text, const char *needle) {
  return text.size ? memmem(text.data, text.size, needle, strlen(needle)) : NULL;
}

bool wh_text_next_line(wh_text_t *rest, wh_text_t *out_line) {
  if (rest->size == 0) return false;
  const char *end = rest->data + rest->size;
  const char *newline = memchr(rest->data, '\n', rest->size);
  *out_line = wh_text_between(rest->data, newline ? newline : end);
  if (out_line->size && out_line->data[out_line->size - 1] == '\r') out_line->size--;
  *rest = wh_text_between(newline ? newline + 1 : end, end);
  return true;
}

wh_text_t wh_text_last_line(wh_text_t text) {
  wh_text_t last = {""};
  for (wh_text_t line; wh_text_next_line(&text, &line);) {
    if (wh_text_trim(line).size) last = wh_text_trim(line);
  }
  return last;
}

const char *wh_string_copy(wh_arena_t *arena, wh_text_t text) {
  char *copy = WH_NEW(arena, char, text.size + 1);
  if (text.size) memcpy(copy, text.data, text.size);
  return copy;
}

static void reserve(wh_buffer_t *buffer, size_t extra) {
  if (buffer->data && buffer->size + extra < buffer->capacity) return;
  buffer->capacity = WH_MAX(buffer->capacity * 2, buffer->size + extra + 32);
  char *larger = WH_NEW(buffer->arena, char, buffer->capacity);
  if (buffer->data) memcpy(larger, buffer->data, buffer->size);
  buffer->data = larger;
}

__attribute__((format(printf, 2, 0))) static void add_formatted(wh_buffer_t *buffer,
                                                                const char *format,
                                                                va_list arguments) {
  va_list measured;
  va_copy(measured, arguments);
  int size = vsnprintf(NULL, 0, format, measured);
  va_end(measured);
  if (size <= 0) return;
  reserve(buffer, (size_t)size);
  vsnprintf(buffer->data + buffer->size, (size_t)size + 1, format, arguments);
  buffer->size += (size_t)size;
}

const char *wh_string_format(wh_arena_t *arena, const char *format, ...) {
  wh_buffer_t buffer = {.arena = arena};
  va_list arguments;
  va_start(arguments, format);
  add_formatted(&buffer, format, arguments);
  va_end(arguments);
  return wh_buffer_string(&buffer);
}

const char *wh_string_replace(wh_arena_t *arena, const char *string, const char *old,
                              const char *replacement) {
  wh_buffer_t buffer = {.arena = arena};
  for (const char *hit; (hit = strstr(string, old)); string = hit + strlen(old)) {
    wh_buffer_append(&buffer, wh_text_between(string, hit));
    wh_buffer_add(&buffer, replacement);
  }
  wh_buffer_add(&buffer, string);
  return wh_buffer_string(&buffer);
}

const char *wh_string_shorten(wh_arena_t *arena, wh_text_t text, size_t limit) {
  if (text.size <= limit) return wh_string_copy(arena, text);
  size_t kept = limit - 3;
  while (kept && (text.data[kept] & 0xC0) == 0x80) kept--;
  return wh_string_format(arena, "%.*s...", (int)kept, text.data);
}

bool wh_string_equal(const char *a, const char *b) {
  return a == b || (a && b && strcmp(a, b) == 0);
}

bool wh_string_starts_with(const char *string, const char *prefix) {
  return strncmp(string, prefix, strlen(prefix)) == 0;
}

bool wh_string_ends_with(const char *string, const char *suffix) {
  size_t size = strlen(string);
  return size >= strlen(suffix) && strcmp(string + size - strlen(suffix), suffix) == 0;
}

bool wh_string_to_positive(const char *string, double *out_number) {
  char *end = NULL;
  *out_number = strtod(string, &end);
  return *end == '\0' && isfinite(*out_number) && *out_number > 0;
}

const char *wh_plural(size_t count) {
  return count == 1 ? "" : "s";
}

void wh_buffer_append(wh_buffer_t *buffer, wh_text_t text) {
  if (text.size == 0) return;
  reserve(buffer, text.size);
  memcpy(buffer->data + buffer->size, text.data, text.size);
  buffer->size += text.size;
  buffer->data[buffer->size] = '\0';
}

void wh_buffer_add(wh_buffer_t *buffer, const char *string) {
  wh_buffer_append(buffer, wh_text_of(string));
}

void wh_buffer_format(wh_buffer_t *buffer, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  add_formatted(buffer, format, arguments);
  va_end(arguments);
}

const char *wh_buffer_string(const wh_buffer_t *buffer) {
  return buffer->size ? buffer->data : "";
}

wh_text_t wh_buffer_text(const wh_buffer_t *buffer) {
  return (wh_text_t){wh_buffer_string(buffer), buffer->size};
}

void wh_strings_extend(wh_arena_t *arena, wh_strings_t *strings, wh_strings_t more) {
  for (size_t i = 0; i < more.count; i++) WH_PUSH(arena, *strings, more.items[i]);
}

wh_strings_t wh_strings_copy(wh_arena_t *arena, wh_strings_t strings) {
  wh_strings_t copy = {0};
  wh_strings_extend(arena, &copy, strings);
  return copy;
}

wh_strings_t wh_strings_without(wh_arena_t *arena, wh_strings_t strings, size_t position) {
  wh_strings_t kept = {0};
  for (size_t i = 0; i < strings.count; i++) {
    if (i != position) WH_PUSH(arena, kept, strings.items[i]);
  }
  return kept;
}

bool wh_strings_contain(wh_strings_t strings, const char *string) {
  for (size_t i = 0; i < strings.count; i++) {
    if (wh_string_equal(strings.items[i], string)) return true;
  }
  return false;
}

const char *wh_strings_join(wh_arena_t *arena, wh_strings_t strings, const char *separator) {
  wh_buffer_t buffer = {.arena = arena};
  for (size_t i = 0; i < strings.count; i++) {
    if (i) wh_buffer_add(&buffer, separator);
    wh_buffer_add(&buffer, strings.items[i]);
  }
  return wh_buffer_string(&buffer);
}

wh_strings_t wh_strings_split(wh_arena_t *arena, const char *string, const char *separators) {
  wh_strings_t pieces = {0};
  while (*(string += strspn(string, separators))) {
    size_t size = strcspn(string, separators);
    WH_PUSH(arena, pieces, wh_string_copy(arena, (wh_text_t){string, size}));
    string += size;
  }
  return pieces;
}

// Levenshtein's distance, or SIZE_MAX for a `b` too long to be a word.
static size_t edit_distance(const char *a, const char *b) {
  size_t row[128];
  size_t width = strlen(b);
  if (width >= WH_COUNT_OF(row)) return SIZE_MAX;
  for (size_t j = 0; j <= width; j++) row[j] = j;
  for (; *a; a++) {
    size_t diagonal = row[0]++;
    for (size_t j = 1; j <= width; j++) {
      size_t substituted = diagonal + (*a != b[j - 1]);
      diagonal = row[j];
      row[j] = WH_MIN(substituted, WH_MIN(row[j], row[j - 1]) + 1);
    }
  }
  return row[width];
}

const char *wh_strings_nearest(wh_strings_t strings, const char *word) {
  const char *nearest = NULL;
  size_t least = 3 + strlen(word) / 16;
  for (size_t i = 0; i < strings.count; i++) {
    size_t distance = edit_distance(strings.items[i], word);
    if (distance >= least) continue;
    least = distance;
    nearest = strings.items[i];
  }
  return nearest;
}
