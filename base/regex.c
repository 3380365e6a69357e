// base/regex.c: a thin layer over PCRE2.
#include "base/regex.h"

#define PCRE2_CODE_UNIT_WIDTH 8
#include <assert.h>
#include <ctype.h>
#include <pcre2.h>

#include "base/map.h"

enum { MOST_BACKTRACKING_KB = 64 << 10 };

struct wh_regex {
  pcre2_code *code;
  pcre2_match_data *data;
};

static void release(void *resource) {
  wh_regex_t *regex = resource;
  pcre2_match_data_free(regex->data);
  pcre2_code_free(regex->code);
}

static wh_status_t compile(wh_arena_t *arena, const char *pattern, uint32_t options,
                           const wh_regex_t **out_regex, wh_error_t *err) {
  int problem = 0;
  size_t offset = 0;
  pcre2_code *code = pcre2_compile((PCRE2_SPTR)pattern, PCRE2_ZERO_TERMINATED,
                                   PCRE2_MULTILINE | options, &problem, &offset, NULL);
  if (!code) {
    PCRE2_UCHAR reason[200];
    pcre2_get_error_message(problem, reason, sizeof reason);
    return wh_error_set(err, WH_INVALID, "pattern '%s', at character %zu: %s", pattern, offset + 1,
                        (const char *)reason);
  }
  wh_regex_t *regex = WH_NEW(arena, wh_regex_t, 1);
  *regex = (wh_regex_t){code, pcre2_match_data_create_from_pattern(code, NULL)};
  wh_arena_defer(arena, release, regex);
  *out_regex = regex;
  return WH_OK;
}

wh_status_t wh_regex_compile(wh_arena_t *arena, const char *pattern, const wh_regex_t **out_regex,
                             wh_error_t *err) {
  return compile(arena, pattern, 0, out_regex, err);
}

// PCRE2's own limit starts afresh at each position of the subject, so callouts count the steps.
wh_status_t wh_regex_compile_metered(wh_arena_t *arena, const char *pattern,
                                     const wh_regex_t **out_regex, wh_error_t *err) {
  return compile(arena, pattern, PCRE2_AUTO_CALLOUT, out_regex, err);
}

const wh_regex_t *wh_regex_of(const char *pattern) {
  static wh_map_t compiled;
  if (!compiled.arena) compiled.arena = wh_arena_create();
  const wh_regex_t *regex = wh_map_get(&compiled, wh_text_of(pattern));
  if (regex) return regex;
  wh_error_t err;
  wh_regex_compile(compiled.arena, pattern, &regex, &err);
  assert(regex);
  wh_map_put(&compiled, wh_text_of(wh_intern_string(pattern)), regex);
  return regex;
}

// Gives PCRE2's result, which is above zero for a match.
static int search(const wh_regex_t *regex, wh_text_t subject, size_t start,
                  pcre2_match_context *context, wh_match_t *out_match) {
  if (!subject.data) subject.data = "";
  int count = pcre2_match(regex->code, (PCRE2_SPTR)subject.data, subject.size, start, 0,
                          regex->data, context);
  if (count <= 0 || !out_match) return count;
  *out_match = (wh_match_t){0};
  const size_t *bounds = pcre2_get_ovector_pointer(regex->data);
  for (size_t i = 0; i < (size_t)count && i < WH_COUNT_OF(out_match->groups); i++) {
    if (bounds[2 * i] == PCRE2_UNSET) continue;
    out_match->groups[i] =
        wh_text_between(subject.data + bounds[2 * i], subject.data + bounds[2 * i + 1]);
  }
  return count;
}

static bool find_from(const wh_regex_t *regex, wh_text_t subject, size_t start,
                      wh_match_t *out_match) {
  return search(regex, subject, start, NULL, out_match) > 0;
}

static int take_step(pcre2_callout_block *callout, void *steps) {
  (void)callout;
  return --*(size_t *)steps ? 0 : PCRE2_ERROR_MATCHLIMIT;
}

bool wh_regex_find_within(const wh_regex_t *regex, wh_text_t subject, size_t *steps,
                          wh_match_t *out_match) {
  pcre2_match_context *context = *steps ? pcre2_match_context_create(NULL) : NULL;
  int result = PCRE2_ERROR_MATCHLIMIT;
  if (context) {
    pcre2_set_callout(context, take_step, steps);
    pcre2_set_heap_limit(context, MOST_BACKTRACKING_KB);
    result = search(regex, subject, 0, context, out_match);
  }
  pcre2_match_context_free(context);
  if (result < PCRE2_ERROR_NOMATCH) *steps = 0;
  return result > 0;
}

bool wh_regex_find(const wh_regex_t *regex, wh_text_t subject, wh_match_t *out_match) {
  return find_from(regex, subject, 0, out_match);
}

bool wh_regex_next(const wh_regex_t *regex, wh_text_t *rest, wh_match_t *out_match) {
  if (!find_from(regex, *rest, 0, out_match)) return false;
  wh_text_t whole = out_match->groups[0];
  *rest = wh_text_between(whole.data + whole.size, rest->data + rest->size);
  return true;
}

bool wh_regex_test(const char *pattern, const char *subject) {
  return wh_regex_find(wh_regex_of(pattern), wh_text_of(subject), NULL);
}

const char *wh_match_expand(wh_arena_t *arena, const wh_match_t *match, const char *form) {
  wh_buffer_t buffer = {.arena = arena};
  for (; *form; form++) {
    if (form[0] == '$' && isdigit((unsigned char)form[1])) {
      wh_buffer_append(&buffer, match->groups[*++form - '0']);
    } else {
      wh_buffer_append(&buffer, (wh_text_t){form, 1});
    }
  }
  return wh_buffer_string(&buffer);
}

const char *wh_regex_replace(wh_arena_t *arena, const wh_regex_t *regex, const char *subject,
                             const char *form) {
  wh_buffer_t buffer = {.arena = arena};
  wh_text_t whole = wh_text_of(subject);
  const char *done = subject;
  wh_match_t match;
  while (find_from(regex, whole, (size_t)(done - subject), &match) && match.groups[0].size) {
    wh_buffer_append(&buffer, wh_text_between(done, match.groups[0].data));
    wh_buffer_add(&buffer, wh_match_expand(arena, &match, form));
    done = match.groups[0].data + match.groups[0].size;
  }
  wh_buffer_add(&buffer, done);
  return wh_buffer_string(&buffer);
}
