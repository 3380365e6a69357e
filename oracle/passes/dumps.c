// oracle/passes/dumps.c: splits a log into dumps, and reads their headers.
#include "oracle/passes/dumps.h"

#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "ir/edit/function.h"

#define OPENING "// -----// IR Dump "
// Releases word the pass's flag in two ways.
#define HEADER                                                                         \
  "\\A" OPENING                                                                        \
  "(Before|After) (?:.*?::)*([^ :]*).*?(?| \\(([\\w-]+)\\)()|: ([\\w-]+)(\\{.*\\}|)) " \
  "\\('([\\w.]+)' operation(?:: @(.*))?\\) //----- //\\z"

// The module ends with the first closing bracket in the first column, and then its weights.
static wh_text_t take_module(wh_text_t rest) {
  const char *closing = wh_text_find(rest, "\n}"), *end = rest.data + rest.size;
  const char *after = closing ? memchr(closing + 1, '\n', (size_t)(end - closing - 1)) : NULL;
  if (!after) return rest;
  wh_text_t more = wh_text_trim(wh_text_between(after, end));
  const char *trailer_end = wh_text_starts_with(more, "{-#") ? wh_text_find(more, "#-}") : NULL;
  return wh_text_between(rest.data, trailer_end ? trailer_end + strlen("#-}") : after + 1);
}

wh_dumps_t wh_dumps_read(wh_arena_t *arena, wh_text_t log) {
  wh_dumps_t dumps = {0};
  for (const char *start; (start = wh_text_find(log, OPENING));) {
    log = wh_text_between(start, log.data + log.size);
    wh_text_t line;
    wh_match_t match;
    if (!wh_text_next_line(&log, &line) || !wh_regex_find(wh_regex_of(HEADER), line, &match))
      continue;
    const char *next = wh_text_find(log, OPENING);
    wh_dump_t dump = {wh_text_equal(match.groups[1], "Before"),
                      wh_string_printable(arena, match.groups[2]),
                      wh_string_copy(arena, match.groups[3]),
                      wh_string_printable(arena, match.groups[4]),
                      wh_string_copy(arena, match.groups[5]),
                      match.groups[6].data ? wh_string_copy(arena, match.groups[6]) : NULL,
                      take_module(next ? wh_text_between(log.data, next) : log)};
    WH_PUSH(arena, dumps, dump);
  }
  return dumps;
}

// The last op of that name is the innermost, where modules nest.
const char *wh_dump_pipeline(wh_arena_t *arena, const wh_dump_t *dump, const wh_module_t *module) {
  const wh_op_t *found = NULL;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    if (wh_string_equal(dump->anchor, op->name) &&
        (!dump->symbol || wh_string_equal(dump->symbol, wh_symbol_name(op))))
      found = op;
  }
  const char *pipeline = wh_string_format(arena, "%s%s", dump->argument, dump->options);
  for (const wh_op_t *op = found; op; op = wh_op_parent(op))
    pipeline = wh_string_format(arena, "%s(%s)", op->name, pipeline);
  return found ? wh_string_format(arena, "--pass-pipeline=%s", pipeline) : NULL;
}
