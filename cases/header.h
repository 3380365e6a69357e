// cases/header.h: the `// key: value` comments that open a case file. docs/cases.md has the format.
#ifndef WH_CASES_HEADER_H
#define WH_CASES_HEADER_H

#include "base/text.h"

#define WH_HEADER_VERSION_KEY "whittle-case"

// A header that names no version is of version 1.
enum { WH_HEADER_VERSION = 1 };

typedef struct {
  const char *key;  // NULL for a comment of any other form.
  const char *value;
} wh_header_line_t;

typedef WH_LIST(wh_header_line_t) wh_header_t;

// Splits the text of a module. A RUN line that ends in a backslash goes on in the next line.
wh_status_t wh_header_read(wh_arena_t *arena, wh_text_t text, wh_header_t *out_header,
                           wh_text_t *out_body, wh_error_t *err);

// The first value of `key`, or NULL.
const char *wh_header_value(wh_header_t header, const char *key);
// Does nothing if `value` is NULL.
void wh_header_add(wh_arena_t *arena, wh_header_t *header, const char *key, const char *value);
const char *wh_header_print(wh_arena_t *arena, wh_header_t header);

#endif
