// triage/read/symptom.c: finds the diagnostics, stacks and statuses in a report. Each pattern is
// the form in which some program prints one.
#include "triage/read/symptom.h"

#include "base/markdown.h"

// It opens its line or a code span, or follows a place or a program's name.
#define ERROR_LINE                                                          \
  "(?:(?:^[ \\t]*|`|\\S: |\\] )error ?:|^[ \\t]*LLVM ERROR:)(?: +| *\\n *)" \
  "(?:loc\\(.*?\\): |\\S+:\\d+:\\d+: )?(?:\\S* ?in function .*?\\): )?([^`\\n].*)"
// What Python, a build tool or the runtime says is not the compiler's error.
#define FOREIGN_ERROR                                              \
  "(?i)^(?:command|subprocess|process|recipe|build stopped|Error " \
  "invoking|seg\\w* ?fault|see below|\\W*$)|\\.(?:c|cc|h):\\d+: [A-Z_]+;"
// MLIR starts an op's own diagnostic so. Titles have it without the `error:`.
#define OP_ERROR "(?:^[ \\t]*|`|: |\\] )('\\w+\\.[\\w.]+' op [^`\\n]*)"
#define STACK_DUMP \
  "^[ \\t]*Stack dump(?::| without)|and include the crash backtrace|^UNREACHABLE executed"
// What shells, Python and sanitizers print about a program that died.
#define DEATH                                                                         \
  "^[ \\t]*(?:.*(?:\\d|zsh:) +)?[Ss]egmentation fault(?:: 11|  .*)?[ \\t]*$|"         \
  "\\w +\\(core dumped\\)|^Error code: -\\d|<Signals\\.SIG(?:SEGV|ABRT|ILL|FPE|BUS)|" \
  "Program received signal SIG|ERROR: AddressSanitizer|Fatal Python error: "
#define ASSERTION "^.*(?:Assertion (?:['\"].*['\"] failed|(?:\\w+ )?`.*')|Assertion failed: ).*"
// One of the runtime's errors, up to the first of its annotations.
#define STATUS                                                                            \
  "\\b(ABORTED|ALREADY_EXISTS|CANCELLED|DATA_LOSS|DEADLINE_EXCEEDED|FAILED_PRECONDITION|" \
  "INCOMPATIBLE|INTERNAL|INVALID_ARGUMENT|NOT_FOUND|OUT_OF_RANGE|PERMISSION_DENIED|"      \
  "RESOURCE_EXHAUSTED|UNAVAILABLE|UNIMPLEMENTED|UNKNOWN);\\s+"                            \
  "([^;\\n`]*(?:\\n[^;\\n`]+(?=;))?)"
// What IREE's programs, NumPy and PyTorch print.
#define WRONG_RESULT                                                                       \
  "\\[FAILED\\] result|Expected (?:near )?equality of these values|Mismatched elements: |" \
  "Not equal to tolerance rtol|Tensor-likes are not close"
#define RUN \
  "iree-(?:(?:run|check|benchmark)-module|run-mlir)(?:\\.exe)?[ \\\\\\n]+(?:\\S+ +)?--?[a-z]"
#define RESULTS "^[ \\t]*(?:EXEC @\\S|result\\[\\d+\\]: )"
#define TIMING "iree-benchmark-module(?:\\.exe)?[ \\\\\\n]+--?[a-z]|^BM_\\S+ +[\\d.]+ [mun]?s "

enum { MOST_ERRORS = 16, LONGEST_MESSAGE = 1000 };

bool wh_message_is_wrapper(const wh_rules_t *rules, const char *message) {
  const wh_rule_t *rule = wh_rules_match(rules, WH_RULE_CLASS, message, NULL);
  return rule && rule->kind != WH_RULE_CLASS;
}

// `text` starts with the message, and goes on with the lines under it.
static const char *quoted_op(wh_arena_t *arena, wh_text_t text) {
  wh_match_t match;
  text.size = WH_MIN(text.size, 4 * (size_t)LONGEST_MESSAGE);
  bool is_found =
      wh_regex_find(
          wh_regex_of("\\A.*?(?:\\n.*?){0,3}?(?:torch\\.operator \"|name = \")([\\w.]+)\""), text,
          &match) ||
      wh_regex_find(
          wh_regex_of("\\A.*'torch\\.operator'.*?\\b((?:onnx|torch\\.aten)\\.[\\w.]*\\w)"), text,
          &match);
  return is_found ? wh_string_copy(arena, match.groups[1]) : NULL;
}

static void add_error(wh_arena_t *arena, wh_symptom_t *symptom, wh_text_t message,
                      const char *end) {
  wh_reported_error_t error = {
      wh_string_copy(
          arena, wh_text_trim((wh_text_t){message.data, WH_MIN(message.size, LONGEST_MESSAGE)})),
      quoted_op(arena, wh_text_between(message.data, end))};
  if (symptom->errors.count == MOST_ERRORS || wh_regex_test(FOREIGN_ERROR, error.message)) return;
  for (size_t i = 0; i < symptom->errors.count; i++) {
    wh_reported_error_t *known = &symptom->errors.items[i];
    if (!wh_string_equal(known->message, error.message) ||
        (known->op && error.op && !wh_string_equal(known->op, error.op)))
      continue;
    if (error.op) known->op = error.op;
    return;
  }
  WH_PUSH(arena, symptom->errors, error);
}

// Without `error:`, a message is known by its form, or by one of the classifier's rules.
static void read_bare_errors(wh_arena_t *arena, wh_text_t text, wh_symptom_t *symptom) {
  for (wh_text_t line; wh_text_next_line(&text, &line);) {
    if (!line.size) continue;
    line.size = WH_MIN(line.size, LONGEST_MESSAGE);
    const char *end = line.data + line.size;
    const char *string = wh_string_copy(arena, line);
    wh_match_t match;
    const wh_rule_t *rule = wh_rules_match(symptom->rules, WH_RULE_CLASS, string, &match);
    bool is_known = rule && rule->kind == WH_RULE_CLASS && rule->title &&
                    wh_classes[rule->class].has_diagnostic;
    const char *known = is_known ? line.data + (match.groups[0].data - string) : NULL;
    if (wh_regex_find(wh_regex_of(OP_ERROR), line, &match)) {
      add_error(arena, symptom, match.groups[1], end);
    } else if (known) {
      add_error(arena, symptom, wh_text_between(known, end), end);
    }
  }
}

static void drop_wrappers(wh_symptom_t *symptom) {
  size_t kept = 0;
  for (size_t i = 0; i < symptom->errors.count; i++) {
    if (!wh_message_is_wrapper(symptom->rules, symptom->errors.items[i].message))
      symptom->errors.items[kept++] = symptom->errors.items[i];
  }
  symptom->has_only_wrappers = symptom->errors.count && !kept;
  if (kept) symptom->errors.count = kept;
}

static void read_errors(wh_arena_t *arena, const char *text, wh_symptom_t *symptom) {
  wh_text_t rest = wh_text_of(text);
  const char *end = rest.data + rest.size;
  for (wh_match_t match; wh_regex_next(wh_regex_of(ERROR_LINE), &rest, &match);) {
    wh_text_t message = match.groups[1];
    const char *span_end = match.groups[0].data[0] == '`' ? wh_text_find(message, "`") : NULL;
    add_error(arena, symptom, span_end ? wh_text_between(message.data, span_end) : message, end);
  }
  drop_wrappers(symptom);
  bool has_other = symptom->has_crash || symptom->status || symptom->has_wrong_result;
  if (has_other || (symptom->errors.count && !symptom->has_only_wrappers)) return;
  read_bare_errors(arena, wh_text_of(text), symptom);
  drop_wrappers(symptom);
}

static wh_symptom_t read_post(wh_arena_t *arena, const wh_rules_t *rules, const char *text) {
  wh_symptom_t symptom = {.has_stack_dump = wh_regex_test(STACK_DUMP, text),
                          .has_wrong_result = wh_regex_test(WRONG_RESULT, text),
                          .shows_run = wh_regex_test(RUN, text),
                          .has_results = wh_regex_test(RESULTS, text),
                          .is_timed = wh_regex_test(TIMING, text),
                          .text = text,
                          .rules = rules};
  wh_match_t match;
  if (wh_regex_find(wh_regex_of(ASSERTION), wh_text_of(text), &match))
    symptom.assertion = wh_string_copy(arena, match.groups[0]);
  symptom.has_crash = symptom.assertion || symptom.has_stack_dump || wh_regex_test(DEATH, text);
  if (wh_regex_find(wh_regex_of(STATUS), wh_text_of(text), &match)) {
    match.groups[2] = wh_text_trim(match.groups[2]);
    symptom.status =
        wh_regex_replace(arena, wh_regex_of("\\s+"), wh_match_expand(arena, &match, "$1; $2"), " ");
  }
  read_errors(arena, wh_regex_replace(arena, wh_regex_of(STATUS ".*"), text, ""), &symptom);
  return symptom;
}

wh_symptom_t wh_symptom_read(wh_arena_t *arena, const wh_rules_t *rules, wh_passages_t passages) {
  wh_symptom_t first = {.text = "", .rules = rules};
  for (size_t i = 0; i < passages.count;) {
    wh_buffer_t text = {.arena = arena};
    size_t post = passages.items[i].post;
    bool is_first = i == 0;
    for (; i < passages.count && passages.items[i].post == post; i++)
      wh_buffer_format(&text, "%s\n", passages.items[i].text);

    wh_symptom_t symptom = read_post(arena, rules, wh_buffer_string(&text));
    if (is_first) first = symptom;
    // The reporter's module compiled, so such a remark is about another.
    bool is_aside = !is_first && first.shows_run && wh_symptom_is_compilers(&symptom);
    if (!wh_symptom_is_empty(&symptom) && !is_aside) return symptom;
  }
  return first;
}

bool wh_symptom_is_empty(const wh_symptom_t *symptom) {
  return !wh_symptom_message(symptom) && !symptom->has_crash && !symptom->has_wrong_result;
}

bool wh_symptom_is_compilers(const wh_symptom_t *symptom) {
  bool has_its_words = symptom->errors.count || symptom->has_stack_dump ||
                       (symptom->assertion && !symptom->shows_run);
  return has_its_words && !symptom->status && !symptom->has_wrong_result;
}

const char *wh_symptom_message(const wh_symptom_t *symptom) {
  return symptom->errors.count ? symptom->errors.items[0].message : symptom->status;
}

const char *wh_symptom_describe(wh_arena_t *arena, const wh_symptom_t *symptom) {
  const char *message = wh_symptom_message(symptom);
  if (message) return wh_markdown_code(arena, message);
  return symptom->has_crash          ? "the reported crash"
         : symptom->has_wrong_result ? "a wrong result"
                                     : "a failure";
}
