// base/encoding.c: byte-order marks, UTF-16 and stray bytes.
#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/regex.h"

static wh_status_t to_utf8(wh_arena_t *arena, wh_text_t content, wh_text_t *out_text,
                           wh_error_t *err) {
  *out_text = content;
  if (wh_text_starts_with(content, "\xef\xbb\xbf")) {
    *out_text = (wh_text_t){content.data + 3, content.size - 3};
  }
  if (!wh_text_starts_with(content, "\xff\xfe") && !wh_text_starts_with(content, "\xfe\xff")) {
    return WH_OK;
  }
  iconv_t converter = iconv_open("UTF-8", "UTF-16");
  if ((intptr_t)converter == -1) return wh_error_system(err, "cannot read UTF-16");
  size_t room = content.size * 2;
  char *start = WH_NEW(arena, char, room);
  char *end = start;
  size_t result = iconv(converter, (char **)&content.data, &content.size, &end, &room);
  iconv_close(converter);
  *out_text = wh_text_between(start, end);
  return result == (size_t)-1 ? wh_error_set(err, WH_INVALID, "its UTF-16 is damaged") : WH_OK;
}

wh_status_t wh_text_decode(wh_arena_t *arena, wh_text_t content, wh_text_t *out_text,
                           wh_error_t *err) {
  WH_TRY(to_utf8(arena, content, out_text, err));
  // Bytecode has a "\r" for its version, but also NULs.
  if (wh_text_find(*out_text, "\n") || !wh_text_find(*out_text, "\r") ||
      memchr(out_text->data, '\0', out_text->size))
    return WH_OK;
  char *copy = wh_arena_copy(arena, out_text->data, out_text->size, 1);
  for (size_t i = 0; i < out_text->size; i++) {
    if (copy[i] == '\r') copy[i] = '\n';
  }
  out_text->data = copy;
  return WH_OK;
}

const char *wh_string_printable(wh_arena_t *arena, wh_text_t text) {
  const wh_regex_t *printable_run = wh_regex_of(
      "(?:[ -~]|(?!\\xc2[\\x80-\\x9f])[\\xc2-\\xdf][\\x80-\\xbf]|"
      "(?!\\xe0[\\x80-\\x9f]|\\xed[\\xa0-\\xbf])[\\xe0-\\xef][\\x80-\\xbf]{2}|"
      "(?!\\xf0[\\x80-\\x8f]|\\xf4[\\x90-\\xbf])[\\xf0-\\xf4][\\x80-\\xbf]{3})++");
  wh_buffer_t printable = {.arena = arena};
  for (wh_match_t run; wh_regex_next(printable_run, &text, &run);) {
    if (printable.size) wh_buffer_add(&printable, " ");
    wh_buffer_append(&printable, run.groups[0]);
  }
  return wh_buffer_string(&printable);
}
