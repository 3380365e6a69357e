// reducer/goal.c: holds a run against a goal.
#include "reducer/goal.h"

#include "runners/compile/stack.h"

static bool matches(const wh_goal_t *goal, const char *text) {
  return wh_regex_find(goal->regex, wh_text_of(text), NULL);
}

static bool is_same_stray_crash(const wh_goal_t *goal, const wh_finding_t *finding) {
  return goal->stray_crash && finding->class == WH_CLASS_CRASH &&
         wh_string_equal(finding->pass, goal->stray_crash->pass);
}

static bool is_wanted(const wh_goal_t *goal, const wh_finding_t *finding) {
  switch (goal->kind) {
    case WH_GOAL_SLOW: return finding->class == WH_CLASS_TIMEOUT;
    case WH_GOAL_PASS: return finding->class == WH_CLASS_PASS;
    case WH_GOAL_MATCH:
      return wh_class_is_failure(finding->class) && matches(goal, finding->message);
    default:
      return wh_class_is_failure(finding->class) &&
             (!goal->text || wh_string_equal(goal->text, finding->signature) ||
              is_same_stray_crash(goal, finding));
  }
}

const wh_finding_t *wh_goal_find(const wh_goal_t *goal, wh_findings_t findings) {
  for (size_t i = 0; i < findings.count; i++) {
    if (is_wanted(goal, &findings.items[i])) return &findings.items[i];
  }
  return NULL;
}

// The user has seen names on the stack, where whittle's runs print addresses.
static bool is_printed(wh_arena_t *arena, const wh_goal_t *goal, const wh_evidence_t *evidence,
                       const char *output) {
  if (wh_regex_find(goal->regex, evidence->log, NULL)) return true;
  wh_strings_t frames = wh_stack_read(arena, evidence->program, evidence->log);
  if (frames.count && matches(goal, wh_strings_join(arena, frames, "\n"))) return true;
  wh_text_t written;
  wh_error_t ignored;
  return evidence->program->kind == WH_OPT_TOOL &&
         wh_file_read(arena, output, &written, &ignored) == WH_OK &&
         wh_regex_find(goal->regex, written, NULL);
}

static bool script_says_yes(const wh_goal_t *goal, wh_job_result_t result) {
  if (goal->kind == WH_GOAL_SCRIPT) return wh_job_succeeded(result);
  return result.state == WH_JOB_SIGNALLED || (result.state == WH_JOB_EXITED && result.code != 0);
}

bool wh_goal_is_met(wh_arena_t *arena, const wh_goal_t *goal, const wh_evidence_t *evidence,
                    const char *output, wh_finding_t *out_finding) {
  if (evidence->program->kind == WH_SCRIPT) {
    bool is_met = script_says_yes(goal, evidence->result);
    *out_finding = wh_finding_make(
        arena, is_met ? WH_CLASS_INTERESTING : WH_CLASS_PASS, NULL,
        is_met ? "the script finds it interesting" : "the script does not find it interesting");
    return is_met;
  }
  wh_findings_t findings = wh_classify(arena, evidence);
  const wh_finding_t *wanted = wh_goal_find(goal, findings);
  *out_finding = wanted ? *wanted : findings.items[0];
  if (wanted || goal->kind != WH_GOAL_MATCH) return wanted;
  return out_finding->class != WH_CLASS_REJECTED && is_printed(arena, goal, evidence, output);
}

const char *wh_goal_offending_text(const wh_goal_t *goal, wh_text_t text) {
  for (size_t i = 0; i < goal->kept.count; i++) {
    if (!wh_text_find(text, goal->kept.items[i])) return goal->kept.items[i];
  }
  for (size_t i = 0; i < goal->lacking.count; i++) {
    if (wh_text_find(text, goal->lacking.items[i])) return goal->lacking.items[i];
  }
  return NULL;
}

void wh_key_add_goal(wh_key_t *key, const wh_goal_t *goal) {
  wh_key_add_number(key, goal->kind);
  wh_key_add_string(key, goal->text);
  wh_key_add_strings(key, goal->kept);
  wh_key_add_strings(key, goal->lacking);
  for (size_t i = 0; i < goal->good.count; i++) wh_key_add_string(key, goal->good.items[i]->stamp);
}
