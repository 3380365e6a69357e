// triage/screen.c: goes by names alone, so that no spacing or comment can hide one.
#include "triage/screen.h"

#include <stdlib.h>

#include "base/regex.h"
#include "ir/location.h"
#include "ir/resources.h"

#define GAP "(?:\\s|//.*)*+"
#define REACHES_OUT                                                                                \
  "\\bexecutable\\.object\\b|\\b(?:static_library_output|link_static|apply_registered_pass)\\b|"   \
  "\\blink_embedded\\b(?!\"?" GAP "=" GAP "true)|(?<![\\w.])(?:\\w+_)?(?:path|file|dir)(?=\"?" GAP \
  "=" GAP "\")"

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
  wh_match_t match;
  return wh_regex_find(wh_regex_of(REACHES_OUT), without_escapes(arena, text), &match)
             ? wh_string_copy(arena, match.groups[0])
             : NULL;
}

wh_text_t wh_screen_locations(wh_arena_t *arena, wh_text_t text) {
  wh_text_t body;
  wh_resources_t resources;
  wh_resources_split(arena, text, &body, &resources);
  if (!wh_text_find(body, "loc")) return text;
  // What blanking leaves, in aliases and attributes, is a string, a colon and a line number.
  const wh_regex_t *file_name =
      wh_regex_of("//.*(*SKIP)(*F)|\"(?:[^\"\\\\\\n]++|\\\\.)*+\"(*SKIP)(?=" GAP ":" GAP "\\d)");
  wh_buffer_t screened = {.arena = arena};
  wh_buffer_add(
      &screened,
      wh_regex_replace(arena, file_name,
                       wh_string_copy(arena, wh_text_blank_locations(arena, body)), "\"\""));
  wh_buffer_append(&screened, wh_text_between(body.data + body.size, text.data + text.size));
  return wh_buffer_text(&screened);
}
