// ir/text/scan.h: steps over MLIR's tokens without understanding them.
//
// Each function looks at the bytes from `at` up to `end`, and returns where it stopped.
#ifndef WH_IR_TEXT_SCAN_H
#define WH_IR_TEXT_SCAN_H

#include "base/text.h"

// Skips white space and comments.
const char *wh_scan_space(const char *at, const char *end);
// Skips the characters of an identifier or an SSA name.
const char *wh_scan_name(const char *at, const char *end);
// Skips the string that opens at `at`. NULL if it does not close.
const char *wh_scan_string(const char *at, const char *end);
// Skips the brackets that open at `at`, and all within. NULL if they do not close.
const char *wh_scan_brackets(const char *at, const char *end);
// Skips to the first of `stops` outside strings and brackets, or to a closing bracket or the end.
// NULL if a string or bracket does not close.
const char *wh_scan_until(const char *at, const char *end, const char *stops);
// Finds `token` outside strings and comments. NULL if it is not there.
const char *wh_scan_find(const char *at, const char *end, const char *token);

// How many lines end between the two.
size_t wh_scan_count_lines(const char *at, const char *end);

// The comma-separated items inside the brackets that `text` starts with.
wh_strings_t wh_scan_items(wh_arena_t *arena, const char *text);

#endif
