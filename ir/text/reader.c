// ir/text/reader.c: reads MLIR's tokens, and places errors.
#include "ir/text/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "base/map.h"
#include "ir/text/scan.h"

wh_reader_t wh_reader_open(const char *name, wh_text_t text, wh_error_t *err) {
  return (wh_reader_t){name, text.data, text.data + text.size, text.data, text.data, 1, err};
}

char wh_reader_peek(wh_reader_t *reader) {
  reader->at = wh_scan_space(reader->at, reader->end);
  if (reader->at == reader->end) return '\0';
  return *reader->at;
}

bool wh_reader_accept(wh_reader_t *reader, const char *token) {
  if (wh_reader_peek(reader) != *token) return false;
  if (!wh_text_starts_with(wh_text_between(reader->at, reader->end), token)) return false;
  reader->at += strlen(token);
  return true;
}

bool wh_reader_expect(wh_reader_t *reader, const char *token) {
  return wh_reader_accept(reader, token) || wh_reader_fail(reader, "expected '%s'", token);
}

bool wh_reader_take(wh_reader_t *reader, const char *stop, const char *what, wh_text_t *out_text) {
  *out_text = wh_text_of("");
  if (!stop) return wh_reader_fail(reader, "%s has a bracket or string that does not close", what);
  *out_text = wh_text_trim(wh_text_between(reader->at, stop));
  if (out_text->size == 0) return wh_reader_fail(reader, "expected %s", what);
  // It would end the text once that is interned. MLIR prints one as an escape.
  if (memchr(out_text->data, '\0', out_text->size))
    return wh_reader_fail(reader, "%s holds a NUL byte", what);
  reader->at = stop;
  return true;
}

const char *wh_reader_key(wh_reader_t *reader) {
  const char *stop = wh_reader_peek(reader) == '"' ? wh_scan_string(reader->at, reader->end)
                                                   : wh_scan_name(reader->at, reader->end);
  wh_text_t key;
  return wh_reader_take(reader, stop, "a name", &key) ? wh_intern(key) : NULL;
}

void wh_reader_position(wh_reader_t *reader, unsigned *out_line, unsigned *out_column) {
  const char *newline = NULL;
  while ((newline = memchr(reader->counted, '\n', (size_t)(reader->at - reader->counted)))) {
    reader->line++;
    reader->counted = reader->line_start = newline + 1;
  }
  reader->counted = reader->at;
  *out_line = reader->line;
  *out_column = (unsigned)(reader->at - reader->line_start) + 1;
}

bool wh_reader_fail(wh_reader_t *reader, const char *format, ...) {
  char message[256];
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(message, sizeof message, format, arguments);
  va_end(arguments);
  unsigned line = 0;
  unsigned column = 0;
  wh_reader_position(reader, &line, &column);
  wh_error_set(reader->err, WH_INVALID, "%s:%u:%u: %s", reader->name, line, column, message);
  return false;
}
