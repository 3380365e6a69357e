// cases/header.c: reads and prints headers.
#include "cases/header.h"

#include <stdlib.h>

#include "base/encoding.h"
#include "base/regex.h"

enum { MOST_LINES = 100000 };

// Takes the next comment off `rest`, without its slashes. False where the module starts.
static bool next_comment(wh_text_t *rest, wh_text_t *out_comment) {
  for (wh_text_t after = *rest, line; wh_text_next_line(&after, &line);) {
    line = wh_text_trim(line);
    if (line.size && !wh_text_starts_with(line, "//")) break;
    *rest = after;
    if (!line.size) continue;
    *out_comment = wh_text_trim((wh_text_t){line.data + 2, line.size - 2});
    return true;
  }
  return false;
}

// Takes the key off `comment`. NULL if it has none.
static const char *take_key(wh_arena_t *arena, wh_text_t *comment) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("\\A([A-Za-z][\\w-]*+):(?!//)\\s*"), *comment, &match))
    return NULL;
  *comment = wh_text_between(comment->data + match.groups[0].size, comment->data + comment->size);
  return wh_string_copy(arena, match.groups[1]);
}

static wh_header_line_t read_line(wh_arena_t *arena, wh_text_t comment, wh_text_t *rest) {
  const char *key = take_key(arena, &comment);
  wh_buffer_t value = {.arena = arena};
  for (wh_text_t next; wh_string_equal(key, "RUN") && comment.size &&
                       comment.data[comment.size - 1] == '\\' && next_comment(rest, &next);
       comment = next) {
    wh_buffer_append(&value, (wh_text_t){comment.data, comment.size - 1});
    wh_buffer_add(&value, " ");
    take_key(arena, &next);
  }
  wh_buffer_append(&value, comment);
  return (wh_header_line_t){key, wh_buffer_string(&value)};
}

static wh_status_t check_version(wh_arena_t *arena, const char *version, wh_error_t *err) {
  if (!version) return WH_OK;
  if (!wh_regex_test("\\A[1-9]\\d*\\z", version)) {
    return wh_error_set(
        err, WH_INVALID, "its header's '%s' must be a version, such as %d, not '%s'",
        WH_HEADER_VERSION_KEY, WH_HEADER_VERSION, wh_string_printable(arena, wh_text_of(version)));
  }
  if (strtol(version, NULL, 10) <= WH_HEADER_VERSION) return WH_OK;
  return wh_error_set(
      err, WH_INVALID,
      "its header is of version '%s', and this whittle reads up to %d; upgrade whittle", version,
      WH_HEADER_VERSION);
}

wh_status_t wh_header_read(wh_arena_t *arena, wh_text_t text, wh_header_t *out_header,
                           wh_text_t *out_body, wh_error_t *err) {
  *out_header = (wh_header_t){0};
  *out_body = text;
  for (wh_text_t comment; next_comment(out_body, &comment);) {
    if (out_header->count == MOST_LINES) {
      return wh_error_set(err, WH_LIMIT,
                          "it opens with more than %d lines of comments, which is whittle's limit",
                          MOST_LINES);
    }
    wh_header_line_t line = read_line(arena, comment, out_body);
    WH_PUSH(arena, *out_header, line);
  }
  return check_version(arena, wh_header_value(*out_header, WH_HEADER_VERSION_KEY), err);
}

const char *wh_header_value(wh_header_t header, const char *key) {
  for (size_t i = 0; i < header.count; i++) {
    if (wh_string_equal(header.items[i].key, key)) return header.items[i].value;
  }
  return NULL;
}

void wh_header_add(wh_arena_t *arena, wh_header_t *header, const char *key, const char *value) {
  if (value) WH_PUSH(arena, *header, (wh_header_line_t){key, value});
}

const char *wh_header_print(wh_arena_t *arena, wh_header_t header) {
  wh_buffer_t text = {.arena = arena};
  for (size_t i = 0; i < header.count; i++) {
    const wh_header_line_t *line = &header.items[i];
    const char *value = wh_regex_replace(arena, wh_regex_of("\\s*[\\r\\n]\\s*"), line->value, " ");
    wh_buffer_add(&text, "//");
    if (line->key) wh_buffer_format(&text, " %s:", line->key);
    wh_buffer_format(&text, "%s%s\n", *value ? " " : "", value);
  }
  return wh_buffer_string(&text);
}
