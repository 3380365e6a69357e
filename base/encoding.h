// base/encoding.h: text as editors and shells really save it.
#ifndef WH_BASE_ENCODING_H
#define WH_BASE_ENCODING_H

#include "base/text.h"

// Gives UTF-8 with no byte-order mark, and with "\n" where lines ended in "\r" alone. Other
// content comes back as it is.
wh_status_t wh_text_decode(wh_arena_t *arena, wh_text_t content, wh_text_t *out_text,
                           wh_error_t *err);

// Undoes that: `text` gets the byte-order mark, encoding and line ends of `original`.
wh_status_t wh_text_encode_like(wh_arena_t *arena, wh_text_t original, wh_text_t text,
                                wh_text_t *out_content, wh_error_t *err);

// Puts a space in the place of each byte that is no part of a UTF-8 character.
const char *wh_string_blank_stray_bytes(wh_arena_t *arena, const char *string);
// A copy that is safe to show and to put in JSON: valid UTF-8, with no control characters.
const char *wh_string_printable(wh_arena_t *arena, wh_text_t text);

#endif
