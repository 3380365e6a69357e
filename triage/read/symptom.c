// triage/read/symptom.c: reads a report's symptom. It reads errors, stacks and prose, and compares
// them by the classifier's rules.
#include "triage/read/symptom.h"

#include <ctype.h>
#include <string.h>

#include "base/markdown.h"

#define ERROR_LINE                                                                                 \
  "(?:(?<![\\w-])error ?: +|^[ \\t]*LLVM ERROR: )(?:loc\\(.*?\\): |\\S+:\\d+:\\d+: )?(?:\\S* ?in " \
  "function .*?\\): )?([^`\\n].*)"
// What Python, a build tool or the runtime says is not the compiler's error.
#define FOREIGN_ERROR                                              \
  "(?i)^(?:command|subprocess|process|recipe|build stopped|Error " \
  "invoking|seg\\w* ?fault|see below|\\W*$)|\\.(?:c|cc|h):\\d+: [A-Z_]+;"
#define DIAGNOSTIC_WORDS                                                                \
  "(?i)'\\w+\\.[\\w.]+' op .*|(?:failed to|unable to|unsupported|unresolved|undefined " \
  "symbol|exceeded|expected no|one or more operations|operand #\\d|uses \\d+ bytes) ?.*"
#define CRASH                                                                          \
  "(?i)segmentation fault|seg ?fault|SIG(?:SEGV|ABRT|ILL|FPE|BUS)\\b|Stack dump|core " \
  "dumped|crash backtrace|Error code: -\\d|exit (?:code|status):? "                    \
  "(?:-11|-6|139|134)\\b|UNREACHABLE executed"
#define ASSERTION "^.*(?:Assertion [`'\"].*failed|Assertion failed).*"
#define CRASH_IN_PROSE "(?i)(?<![\\w-])(?:crash(?:es|ed|ing)?|assert(?:s|ion)?)(?![\\w-])"
#define HANG                                                                     \
  "(?i)\\b(?:hang(?:s|ing)?|hung|stuck|infinite loop|forever|times? ?out|timed " \
  "out|(?:never|not|n't) (?:finish|terminat|complet|return|end)\\w*)\\b"
#define MEMORY "(?i)out of memory|\\bOOM\\b|bad_alloc|^Killed$"
#define COMPILE_FAILS                                                                      \
  "(?i)(?:fail\\w{0,4}|unable|not|n't|cannot) (?:to )?(?:compile|lower)|compil\\w{1,6}`? " \
  "(?:fail|error)"
// What only the compiler prints, and prose that leaves no doubt of which program died.
#define COMPILER_FAILED                                                                        \
  "(?:\\d|\\)|lld): error: |^[ \\t]*(?:error|LLVM ERROR): |Stack dump|crash backtrace|"        \
  "(?i:(?:compiler|compilation|iree-compile)`? (?:\\w+ )?(?:crash|seg ?fault|hang|hung|(?:is " \
  "|gets )stuck))"
// Frames that nearly every stack has.
#define COMMON_FRAME                                                                               \
  "(?i)^(?:\\w*walk|run\\w*|operator|callback_fn|main|_start|get|\\w*(?:Pass(?:Manager|Adaptor)|"  \
  "Applicator|Driver|Legalizer|OperationConverter|(?:Conversion|Rewrite)Pattern)::\\w+|apply\\w*(" \
  "?:Conversion|Greedily))$"

enum { MOST_ERRORS = 16, LONGEST_MESSAGE = 1000, SHORTEST_PHRASE = 18, TOP_FRAMES = 4 };

static const wh_rule_t *rule_of(const wh_rules_t *rules, const char *message,
                                wh_match_t *out_match) {
  return wh_rules_match(rules, WH_RULE_CLASS, message, out_match);
}

static bool is_wrapper(const wh_rules_t *rules, const char *message) {
  const wh_rule_t *rule = rule_of(rules, message, NULL);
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

// Without `error:`, a message is known by the words that diagnostics start with, or by a rule.
static void read_phrases(wh_arena_t *arena, wh_text_t text, wh_symptom_t *symptom) {
  for (wh_text_t line; wh_text_next_line(&text, &line);) {
    if (!line.size) continue;
    wh_match_t match;
    line.size = WH_MIN(line.size, LONGEST_MESSAGE);
    const char *string = wh_string_copy(arena, line);
    const wh_rule_t *rule = rule_of(symptom->rules, string, NULL);
    if (wh_regex_find(wh_regex_of(DIAGNOSTIC_WORDS), line, &match) &&
        !wh_regex_find(wh_regex_of("(?i)\\A\\w+ to (compile|lower|build|run|import)"),
                       match.groups[0], NULL)) {
      add_error(arena, symptom, match.groups[0], line.data + line.size);
    } else if (rule && rule->kind == WH_RULE_CLASS && rule->title &&
               wh_classes[rule->class].has_diagnostic) {
      add_error(arena, symptom, line, line.data + line.size);
    }
  }
}

static void drop_wrappers(wh_symptom_t *symptom) {
  size_t kept = 0;
  for (size_t i = 0; i < symptom->errors.count; i++) {
    if (!is_wrapper(symptom->rules, symptom->errors.items[i].message))
      symptom->errors.items[kept++] = symptom->errors.items[i];
  }
  symptom->has_only_wrappers = symptom->errors.count && !kept;
  if (kept) symptom->errors.count = kept;
}

static void read_errors(wh_arena_t *arena, const char *text, wh_symptom_t *symptom) {
  wh_text_t rest = wh_text_of(text);
  const char *end = rest.data + rest.size;
  wh_match_t match;
  while (wh_regex_next(wh_regex_of(ERROR_LINE), &rest, &match))
    add_error(arena, symptom, match.groups[1], end);
  if (wh_regex_find(wh_regex_of(ASSERTION), wh_text_of(text), &match))
    symptom->assertion = wh_string_copy(arena, match.groups[0]);
  symptom->has_crash = symptom->assertion || wh_regex_test(CRASH, text);
  drop_wrappers(symptom);
  if ((!symptom->errors.count || symptom->has_only_wrappers) && !symptom->has_crash) {
    read_phrases(arena, wh_text_of(text), symptom);
    drop_wrappers(symptom);
  }
}

static wh_symptom_t read_post(wh_arena_t *arena, const wh_rules_t *rules, const char *text) {
  wh_symptom_t symptom = {.text = text, .rules = rules};
  read_errors(arena, wh_regex_replace(arena, wh_regex_of(WH_RUNTIME_STATUS ".*"), text, ""),
              &symptom);
  bool has_crash =
      symptom.has_crash || (!symptom.errors.count && wh_regex_test(CRASH_IN_PROSE, text));
  bool is_about_compiling = wh_regex_test(COMPILER_FAILED, text) ||
                            (wh_regex_test(COMPILE_FAILS, text) && !wh_text_mentions_run(text));
  if (!is_about_compiling)
    symptom.run = wh_run_symptom_read(arena, text, has_crash, wh_regex_test(HANG, text));
  if (!wh_run_symptom_is_empty(&symptom.run)) {
    symptom.kind = WH_SYMPTOM_AT_RUN_TIME;
    return symptom;
  }
  symptom.has_crash = has_crash;
  symptom.kind = symptom.errors.count                 ? WH_SYMPTOM_ERROR
                 : has_crash                          ? WH_SYMPTOM_CRASH
                 : wh_regex_test(MEMORY, text)        ? WH_SYMPTOM_MEMORY
                 : wh_regex_test(HANG, text)          ? WH_SYMPTOM_HANG
                 : wh_regex_test(COMPILE_FAILS, text) ? WH_SYMPTOM_VAGUE
                                                      : WH_SYMPTOM_NONE;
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
    // A module that does not compile has no results, so such a remark is about another.
    bool is_fitting = symptom.kind == WH_SYMPTOM_AT_RUN_TIME
                          ? first.kind == WH_SYMPTOM_NONE
                          : first.kind == WH_SYMPTOM_VAGUE || symptom.kind >= WH_SYMPTOM_CRASH;
    if (symptom.kind > WH_SYMPTOM_VAGUE && (is_first || is_fitting)) return symptom;
    if (is_first) first = symptom;
  }
  return first;
}

// Its words in lower case, with a space before and after each.
static const char *words_of(wh_arena_t *arena, const char *message) {
  const char *masked = wh_message_mask(arena, message);
  char *words = (char *)wh_regex_replace(arena, wh_regex_of("(?:[^\\w.]|\\.(?!\\w))+"),
                                         wh_string_format(arena, " %s ", masked), " ");
  for (char *at = words; *at; at++) *at = (char)tolower((unsigned char)*at);
  return words;
}

// What the classifier calls it, so that two wordings of one failure are equal.
static const char *title_of(wh_arena_t *arena, const wh_rules_t *rules, const char *message) {
  wh_match_t match;
  const wh_rule_t *rule = rule_of(rules, message, &match);
  return rule && rule->title ? wh_match_expand(arena, &match, rule->title) : message;
}

// Whether words are enough to tell one failure from others.
static bool is_telling(const char *words) {
  return strlen(words) >= SHORTEST_PHRASE && !wh_regex_test(
                                                 "^ (failed to legalize( op\\w*)?( \\w*\\.?| "
                                                 "torch.aten\\.?)?|\\S+ op( failed( to)?)?) ?$",
                                                 words);
}

static bool is_same_message(wh_arena_t *arena, const wh_rules_t *rules, const char *reported,
                            const char *found) {
  const char *title = words_of(arena, title_of(arena, rules, found));
  if (wh_string_equal(words_of(arena, title_of(arena, rules, reported)), title)) return true;
  const char *whole = words_of(arena, found);
  const char *said = words_of(arena, reported);
  // A sentence may go on after the message, or quote only what all its wordings share.
  const char *gist = words_of(
      arena,
      wh_regex_replace(arena, wh_regex_of(" that (was explicitly|remained live).*"), found, ""));
  if ((is_telling(gist) && strstr(said, gist)) || (is_telling(title) && strstr(said, title)))
    return true;
  // One that was cut short may end within a word, but not within a name that a title holds.
  if (title_of(arena, rules, reported) == reported &&
      !wh_regex_test("['\"`]\\W*\\z|\\w\\.\\w+\\W*\\z", reported))
    said = wh_regex_replace(arena, wh_regex_of(" \\z"), said, "");
  return is_telling(said) && strstr(whole, said);
}

// Every `torch.operator` fails with one message.
static bool is_same_operator(const wh_reported_error_t *error, const wh_finding_t *finding) {
  return !error->op || !finding->culprit.kind || !strstr(finding->message, "'torch.operator'") ||
         wh_string_equal(error->op, finding->culprit.kind);
}

static bool mentions(const char *text, const char *name) {
  const char *at = text;
  for (size_t size = strlen(name); size && (at = strstr(at, name)); at++) {
    bool is_whole = (at == text || !isalnum((unsigned char)at[-1])) &&
                    !isalnum((unsigned char)at[size]) && at[size] != '_';
    if (is_whole) return true;
  }
  return false;
}

static bool has_named_frames(const char *text) {
  return wh_regex_test(
      "^[ \\t]*(?:frame )?#?\\d+:? .*\\b(?:mlir|llvm)::(?!sys::)|\\.(?:exe|dll)!\\w", text);
}

// Whether the reported stack goes through the pattern that crashed or, failing that, its top
// frames.
static bool is_on_stack(wh_arena_t *arena, const char *text, const wh_finding_t *finding) {
  size_t compared = 0;
  size_t shared = 0;
  for (size_t i = 0; i < finding->frames.count; i++) {
    const char *frame = finding->frames.items[i];
    if (wh_regex_test(COMMON_FRAME, frame)) continue;
    // The report's frames have template arguments between a class and its function.
    wh_strings_t names = wh_strings_split(arena, frame, ":");
    bool is_shared = names.count && mentions(text, names.items[0]) &&
                     mentions(text, names.items[names.count - 1]);
    if (is_shared && wh_regex_test("::(matchAndRewrite|runOnOperation)$", frame)) return true;
    if (compared++ < TOP_FRAMES) shared += is_shared;
  }
  return compared && shared >= WH_MIN(compared, 2);
}

// An assertion in building an op is, without assertions, that op's failure to verify.
static bool verifies_asserted_op(wh_arena_t *arena, const wh_symptom_t *symptom,
                                 const wh_finding_t *finding) {
  wh_match_t match;
  if (finding->pass && mentions(symptom->text, finding->pass)) return true;
  if (!wh_regex_find(wh_regex_of("^'\\w+\\.([\\w.]+)' op"), wh_text_of(finding->message), &match))
    return false;
  const char *name =
      wh_regex_replace(arena, wh_regex_of("[_.]"), wh_match_expand(arena, &match, "$1Op"), "");
  return strcasestr(symptom->text, wh_string_format(arena, "::%s", name));
}

static wh_symptom_match_t match_crash(wh_arena_t *arena, const wh_symptom_t *symptom,
                                      const wh_finding_t *finding) {
  if (finding->class == WH_CLASS_VERIFIER && symptom->assertion)
    return verifies_asserted_op(arena, symptom, finding) ? WH_MATCH_PLACE : WH_MATCH_NONE;
  if (finding->class != WH_CLASS_CRASH) return WH_MATCH_NONE;
  if (!has_named_frames(symptom->text))
    return symptom->errors.count ? WH_MATCH_NONE : WH_MATCH_KIND;
  if (is_on_stack(arena, symptom->text, finding))
    return symptom->assertion ? WH_MATCH_PLACE : WH_MATCH_EXACT;
  return symptom->assertion && finding->pass && mentions(symptom->text, finding->pass)
             ? WH_MATCH_PLACE
             : WH_MATCH_NONE;
}

// A report that only shows how to run its module leaves any failure of that run to be meant.
static wh_symptom_match_t match_run(wh_arena_t *arena, const wh_symptom_t *symptom,
                                    const wh_finding_t *finding) {
  if (wh_run_symptom_has_message(arena, &symptom->run, finding)) return WH_MATCH_EXACT;
  return symptom->kind == WH_SYMPTOM_NONE || wh_run_symptom_has_kind(&symptom->run, finding)
             ? WH_MATCH_KIND
             : WH_MATCH_NONE;
}

wh_symptom_match_t wh_symptom_match(wh_arena_t *arena, const wh_symptom_t *symptom,
                                    const wh_finding_t *finding) {
  if (!wh_class_is_failure(finding->class)) return WH_MATCH_NONE;
  if (wh_class_needs_run(finding->class)) return match_run(arena, symptom, finding);
  for (size_t i = 0; i < symptom->errors.count; i++) {
    const wh_reported_error_t *error = &symptom->errors.items[i];
    if (is_same_operator(error, finding) &&
        is_same_message(arena, symptom->rules, error->message, finding->message))
      return WH_MATCH_EXACT;
  }
  if (symptom->has_crash) return match_crash(arena, symptom, finding);
  bool is_alike =
      (symptom->has_only_wrappers && (finding->dispatch || finding->class == WH_CLASS_CODEGEN)) ||
      (symptom->kind == WH_SYMPTOM_HANG && finding->class == WH_CLASS_TIMEOUT) ||
      (symptom->kind == WH_SYMPTOM_MEMORY && finding->class == WH_CLASS_OUT_OF_MEMORY) ||
      (symptom->kind == WH_SYMPTOM_VAGUE && wh_class_is_compilers_own(finding->class));
  return is_alike ? WH_MATCH_KIND : WH_MATCH_NONE;
}

bool wh_symptom_is_refusal(wh_arena_t *arena, const wh_symptom_t *symptom,
                           const wh_finding_t *finding) {
  const char *message =
      wh_regex_replace(arena, wh_regex_of("^\\S+:\\d+: |, in: .*"), finding->message, "");
  return finding->class == WH_CLASS_REJECTED &&
         wh_symptom_match(arena, symptom,
                          &(wh_finding_t){WH_CLASS_COMPILE_ERROR, .message = message}) ==
             WH_MATCH_EXACT;
}

bool wh_symptom_resembles(wh_arena_t *arena, const wh_symptom_t *symptom, const char *signature,
                          const char *text) {
  wh_match_t parts;
  if (!wh_regex_find(wh_regex_of("^[\\w-]+: (.*?)(?: in (\\w+\\.[\\w.]+))?$"),
                     wh_text_of(signature), &parts))
    return false;
  if (parts.groups[2].data && !mentions(text, wh_string_copy(arena, parts.groups[2]))) return false;
  const char *known = words_of(arena, wh_string_copy(arena, parts.groups[1]));
  for (size_t i = 0; i < symptom->errors.count; i++) {
    const wh_reported_error_t *error = &symptom->errors.items[i];
    const char *title = title_of(arena, symptom->rules, error->message);
    if (error->op) title = wh_string_replace(arena, title, "torch.operator", error->op);
    if (wh_string_equal(words_of(arena, title), known)) return true;
  }
  return false;
}

const char *wh_symptom_describe(wh_arena_t *arena, const wh_symptom_t *symptom) {
  static const char *const phrases[] = {[WH_SYMPTOM_NONE] = "a failure",
                                        [WH_SYMPTOM_VAGUE] = "a failure",
                                        [WH_SYMPTOM_HANG] = "a hang",
                                        [WH_SYMPTOM_MEMORY] = "a compile that runs out of memory",
                                        [WH_SYMPTOM_CRASH] = "the reported crash"};
  const wh_run_symptom_t *run = &symptom->run;
  if (run->status) return wh_markdown_code(arena, run->status);
  if (symptom->kind == WH_SYMPTOM_AT_RUN_TIME)
    return run->is_wrong    ? "a wrong result"
           : run->has_crash ? "a crash at run time"
           : run->has_hang  ? "a run that hangs"
                            : "a failure at run time";
  return symptom->kind == WH_SYMPTOM_ERROR
             ? wh_markdown_code(arena, symptom->errors.items[0].message)
             : phrases[symptom->kind];
}
