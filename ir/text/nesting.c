// ir/text/nesting.c: measures a module's nesting. It counts open brackets and chains of aliases, in
// one pass and without parsing.
#include "ir/text/nesting.h"

#include "base/map.h"
#include "ir/text/scan.h"

typedef struct {
  wh_text_t text;
  wh_map_t aliases;  // Name to the length of the longest chain that it starts, as a size_t.
  size_t *defining;  // That of the alias whose value is being read, or NULL.
  size_t brackets;
  size_t angles;  // Apart, since custom syntax also has `>` where it closes nothing.
} gauge_t;

static const char *step_over_alias(gauge_t *gauge, const char *at, const char *end) {
  wh_text_t name = wh_text_between(at, wh_scan_name(at + 1, end));
  const size_t *chain = gauge->defining ? wh_map_get(&gauge->aliases, name) : NULL;
  if (chain) *gauge->defining = WH_MAX(*gauge->defining, *chain + 1);
  at += name.size;
  if (gauge->brackets || gauge->angles) return at;
  if (wh_text_starts_with(wh_text_between(wh_scan_space(at, end), end), "=")) {
    gauge->defining = WH_NEW(gauge->aliases.arena, size_t, 1);
    wh_map_put(&gauge->aliases, name, gauge->defining);
  }
  return at;
}

// NULL at a string that does not close, which MLIR will report.
static const char *step(gauge_t *gauge, const char *at, const char *end) {
  int next = at + 1 < end ? at[1] : '\0';
  switch (*at) {
    case '"': return wh_scan_string(at, end);
    case '/': return next == '/' ? wh_scan_space(at, end) : at + 1;
    case '#':
    case '!': return step_over_alias(gauge, at, end);
    case '-':
    case '=': return at + 1 + (next == '>');
    case '<': gauge->angles += next != '='; break;
    case '>': gauge->angles -= gauge->angles > 0; break;
    case '(':
    case '[':
    case '{': gauge->brackets++; break;
    case ')':
    case ']':
    case '}': gauge->brackets -= gauge->brackets > 0; break;
    default: break;
  }
  // An alias's value ends with the first line that leaves nothing open.
  if (*at == '\n' && !gauge->brackets && !gauge->angles) gauge->defining = NULL;
  return at + 1;
}

static wh_status_t measure(gauge_t *gauge, wh_error_t *err) {
  const char *end = gauge->text.data + gauge->text.size;
  for (const char *at = gauge->text.data; at && at < end;) {
    const char *token = at;
    at = step(gauge, at, end);
    bool has_long_chain = gauge->defining && *gauge->defining > WH_MAX_NESTING;
    if (!has_long_chain && gauge->brackets + gauge->angles <= WH_MAX_NESTING) continue;
    return wh_error_set(err, WH_LIMIT,
                        "at line %zu its %s nest more than %d deep, which is whittle's limit; "
                        "MLIR would run out of stack",
                        wh_scan_count_lines(gauge->text.data, token) + 1,
                        has_long_chain ? "aliases" : "brackets", WH_MAX_NESTING);
  }
  return WH_OK;
}

wh_status_t wh_text_check_nesting(wh_text_t text, wh_error_t *err) {
  gauge_t gauge = {text, {.arena = wh_arena_create()}};
  wh_status_t status = measure(&gauge, err);
  wh_arena_destroy(gauge.aliases.arena);
  return status;
}
