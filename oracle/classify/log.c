// oracle/classify/log.c: finds errors and failed passes among the lines of a log.
#include "oracle/classify/log.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "oracle/classify/finding.h"

enum { MOST_ERRORS = 256 };

// Lines that start with a space quote the source, and may say anything.
#define ERROR "^(?:(?=\\S).*?:(\\d+):(\\d+): |<unknown>:0: |\\S+: |loc\\(.*\\): )?error: (.*)"
#define FATAL_ERROR \
  "^(?:LLVM ERROR: |  what\\(\\): +|\\S+: (?=Unknown command|for the -|Too many pos))(.*)"
#define CURRENT_OP ": note: see current operation: "
#define FAILED_PASS "^// -----// IR Dump After (\\S+).*? Failed(?: \\(([\\w-]+)\\)|: ([\\w-]+))?"
#define DISPATCH "[\\w$.]*_dispatch_\\d+_[\\w$]+"

bool wh_pass_is_wrapper(const char *name) {
  return wh_regex_test(
      "Translate\\w*Executable|AutoInputConversion|Adaptor|LowerExecutable|"
      "Configure\\w*Executable|FixedPointIterator|CompositeFixedPoint|Inliner",
      name);
}

static const char *find_dispatch(wh_arena_t *arena, wh_text_t line) {
  wh_match_t match;
  if (!wh_text_find(line, "_dispatch_") || !wh_regex_find(wh_regex_of(DISPATCH), line, &match)) {
    return NULL;
  }
  return wh_string_copy(arena, match.groups[0]);
}

static unsigned number_in(wh_text_t digits) {
  return digits.data ? (unsigned)strtoul(digits.data, NULL, 10) : 0;
}

static bool read_error(wh_arena_t *arena, wh_text_t line, wh_diagnostic_t *out_error) {
  wh_match_t match;
  *out_error = (wh_diagnostic_t){0};
  wh_text_t message;
  if (wh_text_find(line, "error: ") && wh_regex_find(wh_regex_of(ERROR), line, &match)) {
    *out_error = (wh_diagnostic_t){.line = number_in(match.groups[1]),
                                   .column = number_in(match.groups[2]),
                                   .has_lost_place = wh_text_starts_with(line, "<unknown>:0: ")};
    message = match.groups[3];
  } else if (wh_regex_find(wh_regex_of(FATAL_ERROR), line, &match)) {
    message = match.groups[1];
  } else {
    return false;
  }
  // LLVM puts the function and its type first.
  if (wh_regex_find(wh_regex_of("^\\S+ in function .*?\\): (.*)"), message, &match)) {
    message = match.groups[1];
  }
  // Only whittle's own flags put a location after an op.
  if (wh_regex_find(wh_regex_of("^(.*?) loc\\("), message, &match)) message = match.groups[1];
  out_error->message = wh_string_printable(arena, wh_text_trim(message));
  return true;
}

static void read_failed_pass(wh_arena_t *arena, const wh_match_t *header, wh_text_t rest,
                             wh_log_t *log) {
  const char *name = wh_string_printable(arena, header->groups[1]);
  if (wh_pass_is_wrapper(name)) return;
  wh_text_t argument = header->groups[header->groups[2].data ? 2 : 3];
  const char *end = wh_text_find(rest, "\n\n");
  wh_failed_pass_t pass = {
      .name = strrchr(name, ':') ? strrchr(name, ':') + 1 : name,
      .argument = argument.data ? wh_string_copy(arena, argument) : NULL,
      .dump = end ? wh_text_between(rest.data, end) : rest,
  };
  pass.dispatch =
      find_dispatch(arena, (wh_text_t){rest.data, WH_MIN(pass.dump.size, WH_LONGEST_MESSAGE)});
  WH_PUSH(arena, log->passes, pass);
}

// `line` is the error's own, or one of its notes.
static void read_details(wh_arena_t *arena, wh_text_t line, wh_diagnostic_t *error) {
  if (!error->dispatch) error->dispatch = find_dispatch(arena, line);
  const char *note = error->op ? NULL : wh_text_find(line, CURRENT_OP);
  if (note)
    error->op = wh_string_printable(
        arena, wh_text_between(note + strlen(CURRENT_OP), line.data + line.size));
}

wh_log_t wh_log_read(wh_arena_t *arena, wh_text_t text) {
  wh_log_t log = {0};
  bool is_in_error = false;  // Whether the line may belong to the last error.
  for (wh_text_t line; log.errors.count < MOST_ERRORS && wh_text_next_line(&text, &line);) {
    // A line above a caret is quoted, from whatever file a location names.
    if (wh_text_starts_with(line, "   ") ||
        wh_regex_find(wh_regex_of("\\A *+\\^\\r?$"), text, NULL))
      continue;
    line.size = WH_MIN(line.size, WH_LONGEST_MESSAGE);
    wh_match_t header;
    wh_diagnostic_t error;
    if (wh_text_starts_with(line, "// ") &&
        wh_regex_find(wh_regex_of(FAILED_PASS), line, &header)) {
      read_failed_pass(arena, &header, text, &log);
      is_in_error = false;
    } else if (read_error(arena, line, &error)) {
      WH_PUSH(arena, log.errors, error);
      is_in_error = true;
    }
    if (is_in_error) read_details(arena, line, &log.errors.items[log.errors.count - 1]);
  }
  return log;
}
