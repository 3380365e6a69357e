// ir/text/reader.h: a position in MLIR text, and the first error met there. For ir/'s parsers.
//
// Functions that can fail return false or NULL, after writing the error.
#ifndef WH_IR_TEXT_READER_H
#define WH_IR_TEXT_READER_H

#include "base/text.h"

typedef struct {
  const char *name;  // For messages.
  const char *at;
  const char *end;
  const char *counted;  // Lines are counted up to here, on demand.
  const char *line_start;
  unsigned line;
  wh_error_t *err;
} wh_reader_t;

wh_reader_t wh_reader_open(const char *name, wh_text_t text, wh_error_t *err);
// The next byte after white space and comments, or NUL at the end.
char wh_reader_peek(wh_reader_t *reader);
bool wh_reader_accept(wh_reader_t *reader, const char *token);
bool wh_reader_expect(wh_reader_t *reader, const char *token);
// Takes the text up to `stop`, which a wh_scan function gave. Fails if there is none.
bool wh_reader_take(wh_reader_t *reader, const char *stop, const char *what, wh_text_t *out_text);
// A bare or quoted name, interned with its quotes.
const char *wh_reader_key(wh_reader_t *reader);
void wh_reader_position(wh_reader_t *reader, unsigned *out_line, unsigned *out_column);
// Writes "NAME:LINE:COLUMN: MESSAGE" as the error.
bool wh_reader_fail(wh_reader_t *reader, const char *format, ...) WH_PRINTF(2);

#endif
