// cases/header.c: reads and prints headers.
#include "cases/header.h"

#include <stdlib.h>

#include "base/regex.h"

static void add_comment(wh_arena_t *arena, wh_header_t *header, wh_text_t comment) {
  wh_match_t match;
  bool is_keyed = wh_regex_find(wh_regex_of("^([A-Za-z][\\w-]*):(?!//)\\s*(.*)"), comment, &match);
  wh_header_line_t line = {is_keyed ? wh_string_copy(arena, match.groups[1]) : NULL,
                           wh_string_copy(arena, is_keyed ? match.groups[2] : comment)};
  wh_header_line_t *last = header->count ? &header->items[header->count - 1] : NULL;
  if (last && wh_string_equal(last->key, "RUN") && wh_string_ends_with(last->value, "\\")) {
    last->value = wh_string_format(arena, "%.*s %s", (int)wh_text_of(last->value).size - 1,
                                   last->value, line.value);
  } else {
    WH_PUSH(arena, *header, line);
  }
}

wh_status_t wh_header_read(wh_arena_t *arena, wh_text_t text, wh_header_t *out_header,
                           wh_text_t *out_body, wh_error_t *err) {
  *out_header = (wh_header_t){0};
  *out_body = text;
  for (wh_text_t line; wh_text_next_line(&text, &line); *out_body = text) {
    line = wh_text_trim(line);
    if (line.size == 0) continue;
    if (!wh_text_starts_with(line, "//")) break;
    add_comment(arena, out_header, wh_text_trim((wh_text_t){line.data + 2, line.size - 2}));
  }
  const char *version = wh_header_value(*out_header, WH_HEADER_VERSION_KEY);
  if (version &&
      (!wh_regex_test("^\\d+$", version) || strtol(version, NULL, 10) > WH_HEADER_VERSION)) {
    return wh_error_set(err, WH_INVALID,
                        "its header is of version '%s', and this whittle reads up to %d", version,
                        WH_HEADER_VERSION);
  }
  return WH_OK;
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
