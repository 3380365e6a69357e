// ir/text/scan.c: the lexical rules that all dialects share.
#include "ir/text/scan.h"

#include <ctype.h>
#include <string.h>

static bool is_one_of(char character, const char *set) {
  return character != '\0' && strchr(set, character) != NULL;
}

static bool has_pair(const char *at, const char *end, const char *pair) {
  return end - at >= 2 && at[0] == pair[0] && at[1] == pair[1];
}

static const char *end_of_line(const char *at, const char *end) {
  const char *newline = memchr(at, '\n', (size_t)(end - at));
  return newline ? newline : end;
}

const char *wh_scan_space(const char *at, const char *end) {
  for (;;) {
    while (at < end && isspace((unsigned char)*at)) at++;
    if (!has_pair(at, end, "//")) return at;
    at = end_of_line(at, end);
  }
}

const char *wh_scan_name(const char *at, const char *end) {
  while (at < end && (isalnum((unsigned char)*at) || is_one_of(*at, "_$.-"))) {
    if (has_pair(at, end, "->")) break;
    at++;
  }
  return at;
}

// Weights are strings of many megabytes, so this goes by memchr, not byte by byte.
const char *wh_scan_string(const char *at, const char *end) {
  for (const char *from = at + 1;;) {
    const char *quote = memchr(from, '"', (size_t)(end - from));
    if (!quote) return NULL;
    const char *escapes = quote;
    while (escapes[-1] == '\\') escapes--;
    from = quote + 1;
    if ((quote - escapes) % 2 == 0) return from;
  }
}

// Steps over a string, a comment, an arrow, a comparison or one other byte, and counts brackets.
static const char *step(const char *at, const char *end, long *depth) {
  switch (*at) {
    case '"': return wh_scan_string(at, end);
    case '/': return has_pair(at, end, "//") ? end_of_line(at, end) : at + 1;
    case '-': return has_pair(at, end, "->") ? at + 2 : at + 1;
    case '<':
    case '>':
      // The comparisons of an affine_set are not brackets.
      if (end - at >= 2 && at[1] == '=') return at + 2;
      *depth += *at == '<' ? 1 : -1;
      return at + 1;
    case '(':
    case '[':
    case '{': ++*depth; return at + 1;
    case ')':
    case ']':
    case '}': --*depth; return at + 1;
    default: return at + 1;
  }
}

const char *wh_scan_brackets(const char *at, const char *end) {
  long depth = 0;
  while (at && at < end) {
    at = step(at, end, &depth);
    if (depth <= 0) return at;
  }
  return NULL;
}

const char *wh_scan_until(const char *at, const char *end, const char *stops) {
  long depth = 0;
  while (at && at < end) {
    if (depth == 0 && (is_one_of(*at, stops) || has_pair(at, end, "//"))) return at;
    const char *next = step(at, end, &depth);
    if (depth < 0) return at;
    at = next;
  }
  return depth == 0 ? at : NULL;
}

const char *wh_scan_find(const char *at, const char *end, const char *token) {
  long depth = 0;
  while (at && at < end) {
    if (*at == *token && wh_text_starts_with(wh_text_between(at, end), token)) return at;
    at = step(at, end, &depth);
  }
  return NULL;
}

size_t wh_scan_count_lines(const char *at, const char *end) {
  size_t count = 0;
  for (; (at = end_of_line(at, end)) < end; at++) count++;
  return count;
}

wh_strings_t wh_scan_items(wh_arena_t *arena, const char *text) {
  wh_strings_t items = {0};
  const char *end = text + strlen(text);
  for (const char *at = text; at < end && (at == text || *at == ',');) {
    const char *start = at + 1;
    at = wh_scan_until(start, end, ",");
    if (!at) break;
    wh_text_t item = wh_text_trim(wh_text_between(start, at));
    if (item.size) WH_PUSH(arena, items, wh_string_copy(arena, item));
  }
  return items;
}
