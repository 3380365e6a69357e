// triage/read/match.c: compares messages by the classifier's rules, and crashes by their stacks.
#include "triage/read/match.h"

#include <ctype.h>
#include <string.h>

// What only some releases add to a message.
#define EPILOGUE " that (was explicitly|remained live).*|: %\\w+ = .*"
// Frames that nearly every stack has.
#define COMMON_FRAME                                                                               \
  "(?i)^(?:\\w*walk|run\\w*|operator|callback_fn|main|_start|get|\\w*(?:Pass(?:Manager|Adaptor)|"  \
  "Applicator|Driver|Legalizer|OperationConverter|(?:Conversion|Rewrite)Pattern)::\\w+|apply\\w*(" \
  "?:Conversion|Greedily))$"

enum { SHORTEST_PHRASE = 18, TOP_FRAMES = 4 };

// Its words in lower case, with a space before and after each. A report's `mhlo` is compiled as
// `stablehlo`.
static const char *plain_words_of(wh_arena_t *arena, const char *text) {
  text = wh_regex_replace(arena, wh_regex_of("\\bmhlo\\."), text, "stablehlo.");
  char *words = (char *)wh_regex_replace(arena, wh_regex_of("(?:[^\\w.]|\\.(?!\\w))++"),
                                         wh_string_format(arena, " %s ", text), " ");
  for (char *at = words; *at; at++) *at = (char)tolower((unsigned char)*at);
  return words;
}

static const char *words_of(wh_arena_t *arena, const char *message) {
  return plain_words_of(arena, wh_message_mask(arena, message));
}

// What the classifier calls it, so that two wordings of one failure are equal.
static const char *title_of(wh_arena_t *arena, const wh_rules_t *rules, const char *message) {
  wh_match_t match;
  const wh_rule_t *rule = wh_rules_match(rules, WH_RULE_CLASS, message, &match);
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
  const char *gist = words_of(arena, wh_regex_replace(arena, wh_regex_of(EPILOGUE), found, ""));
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
      "^[ \\t]*(?:frame )?#?\\d+:? .*\\b(?:mlir|llvm)::(?!sys::|raw_ostream)|\\.(?:exe|dll)!\\w",
      text);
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

// An assertion names its function. Without it, a release crashes there or just below.
static bool is_in_asserting_function(const char *assertion, const wh_finding_t *finding) {
  for (size_t i = 0; assertion && i < WH_MIN(finding->frames.count, TOP_FRAMES); i++) {
    const char *frame = finding->frames.items[i];
    if (!wh_regex_test(COMMON_FRAME, frame) && strlen(frame) >= SHORTEST_PHRASE &&
        mentions(assertion, frame))
      return true;
  }
  return false;
}

static wh_symptom_match_t match_crash(wh_arena_t *arena, const wh_symptom_t *symptom,
                                      const wh_finding_t *finding) {
  if (finding->class == WH_CLASS_VERIFIER && symptom->assertion)
    return verifies_asserted_op(arena, symptom, finding) ? WH_MATCH_PLACE : WH_MATCH_NONE;
  if (finding->class != WH_CLASS_CRASH) return WH_MATCH_NONE;
  if (is_in_asserting_function(symptom->assertion, finding)) return WH_MATCH_PLACE;
  if (!has_named_frames(symptom->text)) {
    bool is_runtimes = symptom->shows_run && !symptom->has_stack_dump;
    return symptom->errors.count || is_runtimes ? WH_MATCH_NONE : WH_MATCH_KIND;
  }
  if (is_on_stack(arena, symptom->text, finding))
    return symptom->assertion ? WH_MATCH_PLACE : WH_MATCH_EXACT;
  return symptom->assertion && finding->pass && mentions(symptom->text, finding->pass)
             ? WH_MATCH_PLACE
             : WH_MATCH_NONE;
}

// A status may be cut short where its line was wrapped.
static bool is_same_status(wh_arena_t *arena, const char *reported, const char *found) {
  const char *said = words_of(arena, reported);
  const char *whole = words_of(arena, found);
  return wh_string_equal(said, whole) ||
         (strlen(said) >= 2 * (size_t)SHORTEST_PHRASE && wh_string_starts_with(whole, said));
}

static wh_symptom_match_t match_run(wh_arena_t *arena, const wh_symptom_t *symptom,
                                    const wh_finding_t *finding) {
  if (finding->class == WH_CLASS_RUNTIME_ERROR && symptom->status &&
      is_same_status(arena, symptom->status, finding->message))
    return WH_MATCH_EXACT;
  bool is_alike = finding->class == WH_CLASS_MISMATCH
                      ? symptom->has_wrong_result
                      : finding->class == WH_CLASS_RUNTIME_CRASH && symptom->has_crash &&
                            !wh_symptom_is_compilers(symptom) && !has_named_frames(symptom->text);
  return is_alike ? WH_MATCH_KIND : WH_MATCH_NONE;
}

// A message may stand within a sentence, or be broken over lines. Its own words find it there.
static bool is_quoted(wh_arena_t *arena, const wh_symptom_t *symptom, const wh_finding_t *finding) {
  if (!wh_classes[finding->class].has_diagnostic ||
      wh_message_is_wrapper(symptom->rules, finding->message))
    return false;
  const char *op = finding->culprit.kind;
  if (strstr(finding->message, "'torch.operator'") &&
      (symptom->errors.count || !op || !mentions(symptom->text, op)))
    return false;
  const char *gist =
      plain_words_of(arena, wh_regex_replace(arena, wh_regex_of(EPILOGUE), finding->message, ""));
  wh_arena_t *own = wh_arena_create();
  bool is_there = is_telling(gist) && strstr(plain_words_of(own, symptom->text), gist);
  wh_arena_destroy(own);
  return is_there;
}

static wh_symptom_match_t match_compile(wh_arena_t *arena, const wh_symptom_t *symptom,
                                        const wh_finding_t *finding) {
  for (size_t i = 0; i < symptom->errors.count; i++) {
    const wh_reported_error_t *error = &symptom->errors.items[i];
    if (is_same_operator(error, finding) &&
        is_same_message(arena, symptom->rules, error->message, finding->message))
      return wh_message_is_wrapper(symptom->rules, error->message) ? WH_MATCH_KIND : WH_MATCH_EXACT;
  }
  if (is_quoted(arena, symptom, finding)) return WH_MATCH_EXACT;
  if (symptom->has_crash) return match_crash(arena, symptom, finding);
  return symptom->has_only_wrappers && (finding->dispatch || finding->class == WH_CLASS_CODEGEN)
             ? WH_MATCH_KIND
             : WH_MATCH_NONE;
}

wh_symptom_match_t wh_symptom_match(wh_arena_t *arena, const wh_symptom_t *symptom,
                                    const wh_finding_t *finding) {
  if (!wh_class_is_failure(finding->class)) return WH_MATCH_NONE;
  bool has_compiled = wh_class_needs_run(finding->class);
  wh_symptom_match_t match = (has_compiled ? match_run : match_compile)(arena, symptom, finding);
  bool may_be_meant = wh_symptom_is_empty(symptom) && (has_compiled || !symptom->has_results);
  return !match && may_be_meant ? WH_MATCH_UNQUOTED : match;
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
