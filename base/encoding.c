// base/encoding.c: converts with iconv, by the byte-order mark, and finds stray bytes.
#include "base/encoding.h"

#include <iconv.h>
#include <string.h>

#include "base/regex.h"

// One of more than a byte, as RFC 3629 allows it.
#define WIDE_CHARACTER                                                                    \
  "(?:[\\xc2-\\xdf]|(?!\\xe0[\\x80-\\x9f]|\\xed[\\xa0-\\xbf])[\\xe0-\\xef][\\x80-\\xbf]|" \
  "(?!\\xf0[\\x80-\\x8f]|\\xf4[\\x90-\\xbf])[\\xf0-\\xf4][\\x80-\\xbf]{2})[\\x80-\\xbf]"

typedef struct {
  const char *mark;
  const char *name;  // For iconv. NULL for UTF-8, which may have stray bytes and needs no copy.
} encoding_t;

static const encoding_t *encoding_of(wh_text_t content) {
  static const encoding_t encodings[] = {
      {"\xff\xfe", "UTF-16LE"}, {"\xfe\xff", "UTF-16BE"}, {"\xef\xbb\xbf"}, {""}};
  const encoding_t *encoding = encodings;
  while (!wh_text_starts_with(content, encoding->mark)) encoding++;
  return encoding;
}

static wh_status_t convert(wh_arena_t *arena, const char *from, const char *to, wh_text_t *text,
                           wh_error_t *err) {
  iconv_t converter = iconv_open(to, from);
  if ((intptr_t)converter == -1) return wh_error_system(err, "cannot convert UTF-16");
  size_t room = text->size * 2;
  char *start = WH_NEW(arena, char, room), *end = start;
  size_t result = iconv(converter, (char **)&text->data, &text->size, &end, &room);
  iconv_close(converter);
  *text = wh_text_between(start, end);
  return result == (size_t)-1 ? wh_error_set(err, WH_INVALID, "its UTF-16 is damaged") : WH_OK;
}

wh_status_t wh_text_decode(wh_arena_t *arena, wh_text_t content, wh_text_t *out_text,
                           wh_error_t *err) {
  const encoding_t *encoding = encoding_of(content);
  size_t mark = strlen(encoding->mark);
  *out_text = mark ? (wh_text_t){content.data + mark, content.size - mark} : content;
  if (encoding->name) WH_TRY(convert(arena, encoding->name, "UTF-8", out_text, err));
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

wh_status_t wh_text_encode_like(wh_arena_t *arena, wh_text_t original, wh_text_t text,
                                wh_text_t *out_content, wh_error_t *err) {
  if (wh_text_find(original, "\r") && !wh_text_find(original, "\n"))
    text = wh_text_of(wh_string_replace(arena, wh_string_copy(arena, text), "\n", "\r"));
  const encoding_t *encoding = encoding_of(original);
  if (encoding->name) WH_TRY(convert(arena, "UTF-8", encoding->name, &text, err));
  wh_buffer_t content = {.arena = arena};
  wh_buffer_add(&content, encoding->mark);
  wh_buffer_append(&content, text);
  *out_content = wh_buffer_text(&content);
  return WH_OK;
}

const char *wh_string_blank_stray_bytes(wh_arena_t *arena, const char *string) {
  return wh_regex_replace(arena, wh_regex_of(WIDE_CHARACTER "(*SKIP)(*F)|[\\x80-\\xff]"), string,
                          " ");
}

const char *wh_string_printable(wh_arena_t *arena, wh_text_t text) {
  const wh_regex_t *printable_run =
      wh_regex_of("(?:[ -~]|(?!\\xc2[\\x80-\\x9f])" WIDE_CHARACTER ")++");
  wh_buffer_t printable = {.arena = arena};
  for (wh_match_t run; wh_regex_next(printable_run, &text, &run);) {
    if (printable.size) wh_buffer_add(&printable, " ");
    wh_buffer_append(&printable, run.groups[0]);
  }
  return wh_buffer_string(&printable);
}
