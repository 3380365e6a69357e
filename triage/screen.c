// triage/screen.c: goes by names alone, so that no spacing or comment can hide one.
#include "triage/screen.h"

#include <ctype.h>
#include <stdlib.h>

#include "base/regex.h"
#include "ir/location.h"
#include "ir/resources.h"

// MLIR ends a comment at "\r" too.
#define COMMENT "//[^\\r\\n]*+"
#define GAP "(?:\\s++|" COMMENT ")*+"
// The first group is harmless if it is true, and the second unless it is a string.
#define MAY_REACH_OUT                                                                            \
  "\\bexecutable\\.object\\b|\\b(?:static_library_output|link_static|apply_registered_pass)\\b|" \
  "\\b(link_embedded)\\b|(?<![\\w.])((?:\\w+_)?(?:path|file|dir))\\b"

// A gap may be longer than a pattern can match, and each of its comments may end in a name. So
// this goes by hand, and `known` is the last gap, which need not be crossed again.
static const char *skip_gap(const char *at, const char *end, wh_text_t *known) {
  const char *start = at;
  for (bool is_comment = false; at < end; at++) {
    bool ends_line = *at == '\n' || *at == '\r';
    bool opens_comment = *at == '/' && at + 1 < end && at[1] == '/';
    if ((ends_line || opens_comment) && at >= known->data && at < known->data + known->size)
      return known->data + known->size;
    is_comment = (is_comment || opens_comment) && !ends_line;
    if (!is_comment && !isspace((unsigned char)*at)) break;
  }
  if (at > known->data + known->size) *known = wh_text_between(start, at);
  return at;
}

// Whether `rest`, which follows a key, gives it a value that starts with `value`.
static bool is_set_to(wh_text_t rest, const char *value, wh_text_t known_gaps[2]) {
  const char *end = rest.data + rest.size;
  const char *at = skip_gap(rest.data + wh_text_starts_with(rest, "\""), end, &known_gaps[0]);
  return at < end && *at == '=' &&
         wh_text_starts_with(wh_text_between(skip_gap(at + 1, end, &known_gaps[1]), end), value);
}

// A key may be a string, and a string may spell any letter as `\70`.
static wh_text_t without_escapes(wh_arena_t *arena, wh_text_t text) {
  if (!wh_text_find(text, "\\")) return text;
  wh_buffer_t plain = {.arena = arena};
  const char *copied = text.data;
  for (wh_match_t escape;
       wh_regex_next(wh_regex_of("\\\\([4-7][[:xdigit:]]|2[Ee])"), &text, &escape);
       copied = text.data) {
    char letter = (char)strtol(wh_string_copy(arena, escape.groups[1]), NULL, 16);
    wh_buffer_append(&plain, wh_text_between(copied, escape.groups[0].data));
    wh_buffer_append(&plain, (wh_text_t){&letter, 1});
  }
  wh_buffer_append(&plain, text);
  return wh_buffer_text(&plain);
}

const char *wh_screen_find_reach(wh_arena_t *arena, wh_text_t text) {
  wh_resources_t resources;
  wh_resources_split(arena, text, &text, &resources);
  text = without_escapes(arena, text);
  wh_text_t gaps[2] = {{text.data}, {text.data}};
  for (wh_match_t name; wh_regex_next(wh_regex_of(MAY_REACH_OUT), &text, &name);) {
    bool is_harmless = (name.groups[1].data && is_set_to(text, "true", gaps)) ||
                       (name.groups[2].data && !is_set_to(text, "\"", gaps));
    if (!is_harmless) return wh_string_copy(arena, name.groups[0]);
  }
  return NULL;
}

wh_text_t wh_screen_locations(wh_arena_t *arena, wh_text_t text) {
  wh_text_t body;
  wh_resources_t resources;
  wh_resources_split(arena, text, &body, &resources);
  if (!wh_text_find(body, "loc")) return text;
  // What blanking leaves, in aliases and attributes, is a string, a colon and a line number.
  const wh_regex_t *file_name = wh_regex_of(
      COMMENT "(*SKIP)(*F)|\"(?:[^\"\\\\\\n]++|\\\\.)*+(*SKIP)\"(*SKIP)(?=" GAP ":" GAP "\\d)");
  wh_buffer_t screened = {.arena = arena};
  wh_buffer_add(
      &screened,
      wh_regex_replace(arena, file_name,
                       wh_string_copy(arena, wh_text_blank_locations(arena, body)), "\"\""));
  wh_buffer_append(&screened, wh_text_between(body.data + body.size, text.data + text.size));
  return wh_buffer_text(&screened);
}
