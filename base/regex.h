// base/regex.h: PCRE2 patterns that live in an arena.
#ifndef WH_BASE_REGEX_H
#define WH_BASE_REGEX_H

#include "base/text.h"

typedef struct wh_regex wh_regex_t;

// groups[0] is the whole match. A group that took no part has NULL data.
typedef struct {
  wh_text_t groups[10];
} wh_match_t;

// `^` and `$` match at every line.
wh_status_t wh_regex_compile(wh_arena_t *arena, const char *pattern, const wh_regex_t **out_regex,
                             wh_error_t *err);
// Likewise, for a pattern that may never finish. Only wh_regex_find_within holds it to a budget.
wh_status_t wh_regex_compile_metered(wh_arena_t *arena, const char *pattern,
                                     const wh_regex_t **out_regex, wh_error_t *err);
// For patterns written in whittle's source: each is compiled once, and must be valid.
const wh_regex_t *wh_regex_of(const char *pattern);

// Searches `subject`. `out_match` may be NULL.
bool wh_regex_find(const wh_regex_t *regex, wh_text_t subject, wh_match_t *out_match);
// Takes the steps that it makes from `*steps`. That is left at zero if it has to give up.
bool wh_regex_find_within(const wh_regex_t *regex, wh_text_t subject, size_t *steps,
                          wh_match_t *out_match);
// Like wh_regex_find, but then moves `rest` past the match, which must not be empty.
bool wh_regex_next(const wh_regex_t *regex, wh_text_t *rest, wh_match_t *out_match);
// Whether a pattern written in whittle's source occurs in `subject`.
bool wh_regex_test(const char *pattern, const char *subject);

// `form` with $0 to $9 replaced by the groups.
const char *wh_match_expand(wh_arena_t *arena, const wh_match_t *match, const char *form);
// Replaces every match by `form`, expanded.
const char *wh_regex_replace(wh_arena_t *arena, const wh_regex_t *regex, const char *subject,
                             const char *form);

#endif
