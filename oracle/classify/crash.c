// oracle/classify/crash.c: signs crashes, assertions, sanitizer reports and hangs.
#include "oracle/classify/crash.h"

#include <signal.h>
#include <string.h>

#include "base/encoding.h"
#include "oracle/classify/log.h"
#include "runners/compile/stack.h"

enum { SIGNED_FRAMES = 3, KEPT_FRAMES = 12, DEEP_STACK = 200 };

// glibc's wording, and then musl's and macOS's.
#define ASSERTION                                                                                 \
  "^.*?:\\d+: (.*): Assertion [`'\"](.*)['\"] failed|^Assertion failed: \\(?(.*?)\\)?, function " \
  "(\\S+),"
#define SANITIZER_REPORT "ERROR: (\\w+Sanitizer: [\\w-]+)|: (runtime error: .*)"
#define FATAL_MESSAGE "^LLVM ERROR: (.*)|^(.*)\\nUNREACHABLE executed|^  what\\(\\): +(.*)"

const char *wh_signal_name(wh_arena_t *arena, int signal) {
  const char *name = sigabbrev_np(signal);
  return name ? wh_string_format(arena, "SIG%s", name)
              : wh_string_format(arena, "signal %d", signal);
}

bool wh_classify_kill(wh_arena_t *arena, wh_job_result_t result, wh_finding_t *out_finding) {
  if (!wh_job_was_killed(result)) return false;
  int signal = wh_job_signal(result);
  const char *hint = signal == SIGKILL || signal == SIGTERM ? ", perhaps for lack of memory" : "";
  *out_finding = wh_finding_of_machine(
      arena, "killed from outside",
      result.state == WH_JOB_STALLED
          ? "it stalled: it was suspended, or the machine was too busy to run it"
          : wh_string_format(arena, "something else ended it with %s%s",
                             wh_signal_name(arena, signal), hint));
  return true;
}

static wh_strings_t telling_frames(wh_arena_t *arena, const wh_evidence_t *evidence,
                                   wh_matcher_t *matcher) {
  wh_strings_t all = wh_stack_read(arena, evidence->program, evidence->log);
  wh_strings_t frames = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (wh_matcher_find(matcher, WH_RULE_FRAME, all.items[i], NULL)) continue;
    WH_PUSH(arena, frames, all.items[i]);
  }
  return frames;
}

// The class of the innermost frame that matches `pattern`, or NULL.
static const char *innermost_class(wh_arena_t *arena, wh_strings_t frames, const char *pattern) {
  for (size_t i = 0; i < frames.count; i++) {
    wh_match_t match;
    if (!wh_regex_find(wh_regex_of(pattern), wh_text_of(frames.items[i]), &match)) continue;
    const char *name = wh_string_copy(arena, match.groups[1]);
    if (!wh_pass_is_wrapper(name)) return name;
  }
  return NULL;
}

// Where a runaway recursion dies is chance, so it is signed by the first name in its cycle.
static const char *recursing_frame(wh_strings_t frames) {
  const char *first = NULL;
  for (size_t i = frames.count / 2; frames.count > DEEP_STACK && i < frames.count; i++) {
    size_t repeats = 0;
    for (size_t j = 0; j < frames.count; j++)
      repeats += wh_string_equal(frames.items[i], frames.items[j]);
    if (repeats >= 5 && (!first || strcmp(frames.items[i], first) < 0)) first = frames.items[i];
  }
  return first;
}

// Top frames are often generic accessors, so the pattern or pass that called them is added.
static const char *describe_stack(wh_arena_t *arena, wh_strings_t frames, const char *pass) {
  const char *recursing = recursing_frame(frames);
  if (recursing) return wh_string_format(arena, " in a recursion through %s", recursing);
  if (frames.count == 0) return "";
  wh_strings_t top = {frames.items, WH_MIN(frames.count, SIGNED_FRAMES)};
  const char *joined = wh_strings_join(arena, top, " < ");
  const char *owner = innermost_class(
      arena, frames,
      "^(?!\\w*(?:Conversion|Rewrite)Pattern|PatternApplicator)(\\w+)::matchAndRewrite$");
  if (!owner) owner = pass;
  if (!owner || strstr(joined, owner)) return wh_string_format(arena, " in %s", joined);
  return wh_string_format(arena, " in %s under %s", joined, owner);
}

static const char *first_group(wh_arena_t *arena, const wh_match_t *match) {
  size_t group = 1;
  while (!match->groups[group].data) group++;
  return wh_message_clean(arena, match->groups[group]);
}

static wh_finding_t sign_assertion(wh_arena_t *arena, const wh_match_t *match) {
  bool is_glibc = match->groups[1].data;
  const char *condition = wh_message_clean(arena, match->groups[is_glibc ? 2 : 3]);
  const char *function = wh_string_printable(arena, match->groups[is_glibc ? 1 : 4]);
  function = wh_regex_replace(arena, wh_regex_of(" \\[(with )?\\w+ = .*"), function, "");
  const char *title = wh_string_format(arena, "assertion `%s` in %s",
                                       wh_string_shorten(arena, wh_text_of(condition), 160),
                                       wh_function_short_name(arena, function));
  return wh_finding_make(arena, WH_CLASS_CRASH, title,
                         wh_string_format(arena, "Assertion `%s' failed", condition));
}

static wh_finding_t sign_fatal_error(wh_arena_t *arena, wh_matcher_t *matcher,
                                     const char *message) {
  wh_match_t match;
  const wh_rule_t *rule = wh_matcher_find(matcher, WH_RULE_CLASS, message, &match);
  bool is_no_crash =
      rule && (rule->class == WH_CLASS_OUT_OF_MEMORY || rule->class == WH_CLASS_REJECTED);
  const char *title = is_no_crash && rule->title ? wh_rule_title(arena, rule, &match)
                                                 : wh_message_mask(arena, message);
  return wh_finding_make(arena, is_no_crash ? rule->class : WH_CLASS_CRASH, title, message);
}

static wh_finding_t sign_limit(wh_arena_t *arena, const wh_evidence_t *evidence, const char *pass) {
  const char *title = pass ? wh_string_format(arena, "in %s", pass) : NULL;
  if (evidence->result.state == WH_JOB_TIMED_OUT) {
    const char *message = wh_string_format(arena, "timeout after %g s", evidence->limits.seconds);
    wh_finding_t hang = wh_finding_make(arena, WH_CLASS_TIMEOUT, title, message);
    hang.is_hang = true;
    return hang;
  }
  const char *message =
      wh_string_format(arena, "out of memory at %zu MB", evidence->limits.bytes >> 20);
  return wh_finding_make(arena, WH_CLASS_OUT_OF_MEMORY, title, message);
}

static wh_finding_t sign_death(wh_arena_t *arena, const wh_evidence_t *evidence,
                               wh_matcher_t *matcher, int signal, const char *stack) {
  wh_match_t match;
  if (wh_regex_find(wh_regex_of(ASSERTION), evidence->log, &match)) {
    return sign_assertion(arena, &match);
  }
  if (wh_regex_find(wh_regex_of(SANITIZER_REPORT), evidence->log, &match)) {
    const char *report = first_group(arena, &match);
    const char *title = wh_string_format(arena, "%s%s", wh_message_mask(arena, report), stack);
    return wh_finding_make(arena, WH_CLASS_CRASH, title, report);
  }
  if (signal == SIGABRT && wh_regex_find(wh_regex_of(FATAL_MESSAGE), evidence->log, &match)) {
    return sign_fatal_error(arena, matcher, first_group(arena, &match));
  }
  wh_finding_t killed;
  if (wh_classify_kill(arena, evidence->result, &killed)) return killed;
  const char *title = wh_string_format(arena, "%s%s", wh_signal_name(arena, signal), stack);
  wh_finding_t crash = wh_finding_make(arena, WH_CLASS_CRASH, title, title);
  crash.is_bare_signal = true;
  wh_log_t log = wh_log_read(arena, evidence->log);
  if (log.errors.count) crash.last_error = log.errors.items[log.errors.count - 1].message;
  return crash;
}

bool wh_classify_crash(wh_arena_t *arena, const wh_evidence_t *evidence, wh_matcher_t *matcher,
                       wh_finding_t *out_finding) {
  wh_job_state_t state = evidence->result.state;
  if (state == WH_JOB_STALLED) return wh_classify_kill(arena, evidence->result, out_finding);
  int signal = wh_job_signal(evidence->result);
  bool hit_limit = state == WH_JOB_TIMED_OUT || state == WH_JOB_OUT_OF_MEMORY;
  bool has_report = wh_text_find(evidence->log, "Sanitizer") &&
                    wh_regex_find(wh_regex_of(SANITIZER_REPORT), evidence->log, NULL);
  if (!hit_limit && !signal && !has_report) return false;

  wh_strings_t frames = telling_frames(arena, evidence, matcher);
  const char *pass = innermost_class(arena, frames, "^(\\w+)::runOnOperation$");
  *out_finding =
      hit_limit ? sign_limit(arena, evidence, pass)
                : sign_death(arena, evidence, matcher, signal, describe_stack(arena, frames, pass));
  out_finding->pass = pass;
  out_finding->frames = (wh_strings_t){frames.items, WH_MIN(frames.count, KEPT_FRAMES)};
  return true;
}
