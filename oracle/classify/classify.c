// oracle/classify/classify.c: applies the rules to a log's errors.
#include "oracle/classify/classify.h"

#include <string.h>

#include "base/encoding.h"
#include "cases/allow_list.h"
#include "oracle/classify/crash.h"
#include "oracle/classify/culprit.h"
#include "runners/toolchain/flags.h"

// Follows the errors of one executable, and has the place of its dispatch.
#define END_OF_EXECUTABLE "^failed to run (translation|configuration) of source executable"

typedef struct {
  wh_arena_t *arena;
  const wh_evidence_t *evidence;
  wh_matcher_t *matcher;
  wh_log_t log;
  const wh_diagnostic_t *located_wrapper;  // The first, or NULL.
  bool is_in_codegen;
} classifier_t;

static const wh_rule_t *rule_for(const classifier_t *classifier, const wh_diagnostic_t *error,
                                 wh_match_t *out_match) {
  return wh_matcher_find(classifier->matcher, WH_RULE_CLASS, error->message, out_match);
}

static void read_wrappers(classifier_t *classifier) {
  for (size_t i = 0; i < classifier->log.errors.count; i++) {
    const wh_diagnostic_t *error = &classifier->log.errors.items[i];
    const wh_rule_t *rule = rule_for(classifier, error, NULL);
    classifier->is_in_codegen |= error->dispatch != NULL;
    if (!rule || rule->kind != WH_RULE_WRAPPER) continue;
    classifier->is_in_codegen |= rule->class == WH_CLASS_CODEGEN;
    if (error->line && !classifier->located_wrapper) classifier->located_wrapper = error;
  }
}

static wh_class_t default_class(const classifier_t *classifier, const char *message) {
  if (classifier->is_in_codegen) return WH_CLASS_CODEGEN;
  return wh_regex_test("^'\\S+' op ", message) ? WH_CLASS_VERIFIER : WH_CLASS_COMPILE_ERROR;
}

// An error with no place may still be followed by a wrapper that has its dispatch's, or name a
// dispatch that only one op can be the root of.
static wh_culprit_t guess_culprit(const classifier_t *classifier, const char *dispatch) {
  const wh_module_t *module = classifier->evidence->module;
  wh_culprit_t culprit = {0};
  wh_ops_t roots = module ? wh_dispatch_roots(classifier->arena, module, dispatch) : (wh_ops_t){0};
  if (roots.count == 1) {
    culprit =
        (wh_culprit_t){wh_op_kind(roots.items[0]), roots.items[0]->index, roots.items[0]->line};
  } else if (classifier->located_wrapper) {
    culprit = wh_culprit_of_error(module, &classifier->log, classifier->located_wrapper);
  }
  culprit.is_exact = false;
  return culprit;
}

// With threads, several passes may fail. Each then has its own dispatch.
static const wh_failed_pass_t *pass_of(const wh_log_t *log, const wh_diagnostic_t *error) {
  for (size_t i = 0; error->dispatch && i < log->passes.count; i++) {
    if (wh_string_equal(log->passes.items[i].dispatch, error->dispatch))
      return &log->passes.items[i];
  }
  return log->passes.count ? &log->passes.items[0] : NULL;
}

// Puts the op that is to blame in the place of one that says nothing.
static const char *name_real_op(const classifier_t *classifier, const char *title,
                                wh_diagnostic_t *error, wh_finding_t *finding) {
  wh_arena_t *arena = classifier->arena;
  wh_match_t match;
  const char *named = wh_regex_find(wh_regex_of("'(torch[\\w.]+)'"), wh_text_of(title), &match)
                          ? wh_string_copy(arena, match.groups[1])
                          : "";
  const char *real = NULL;
  if (wh_op_name_is_bystander(named)) {
    finding->needs_dump = true;
    real = wh_find_survivor(arena, &classifier->log, named, error);
  }
  finding->culprit = wh_culprit_of_error(classifier->evidence->module, &classifier->log, error);
  if (wh_traits_of(named) & WH_CARRIES_NAME) real = finding->culprit.kind;
  return real ? wh_string_replace(arena, title, named, real) : title;
}

// Whether an op still has its location when it fails changes from release to release. Where it has
// lost it, the root of its dispatch is to blame, as it would be otherwise.
static wh_culprit_t culprit_of_dispatch(const classifier_t *classifier, wh_diagnostic_t error,
                                        size_t position) {
  const wh_log_t *log = &classifier->log;
  for (size_t i = position + 1; error.has_lost_place && i < log->errors.count; i++) {
    const wh_diagnostic_t *wrapper = &log->errors.items[i];
    if (!wh_regex_test(END_OF_EXECUTABLE, wrapper->message)) continue;
    error.line = wrapper->line;
    error.column = wrapper->column;
    return wh_culprit_of_error(classifier->evidence->module, log, &error);
  }
  return (wh_culprit_t){0};
}

static const char *sign(const classifier_t *classifier, wh_class_t class, const char *title,
                        const char *kind) {
  wh_arena_t *arena = classifier->arena;
  if (kind && !strstr(title, wh_string_format(arena, "'%s'", kind)))
    title = wh_string_format(arena, "%s in %s", title, kind);
  return wh_finding_make(arena, class, title, NULL).signature;
}

// `position` is the error's in the log.
static wh_finding_t sign_error(const classifier_t *classifier, wh_diagnostic_t error,
                               size_t position) {
  wh_arena_t *arena = classifier->arena;
  wh_match_t match;
  const wh_rule_t *rule = rule_for(classifier, &error, &match);
  const char *title = rule && rule->title ? wh_rule_title(arena, rule, &match) : error.message;
  wh_finding_t finding = {.class = rule ? rule->class : default_class(classifier, error.message),
                          .message = error.message};
  title = name_real_op(classifier, wh_message_mask(arena, title), &error, &finding);
  finding.former_signature = sign(classifier, finding.class, title, finding.culprit.kind);

  wh_constant_fault_t fault =
      wh_constant_fault_of_error(arena, classifier->evidence->module, &error);
  if (fault.culprit.kind) {
    finding.culprit = fault.culprit;
    if (fault.types) title = wh_string_format(arena, "%s, for %s", title, fault.types);
  } else if (!finding.culprit.kind) {
    finding.culprit = culprit_of_dispatch(classifier, error, position);
  }
  finding.signature =
      sign(classifier, finding.class, title, fault.culprit.kind ? NULL : finding.culprit.kind);

  const wh_failed_pass_t *pass = pass_of(&classifier->log, &error);
  finding.pass = pass ? pass->name : NULL;
  finding.pass_argument = pass ? pass->argument : NULL;
  finding.dispatch = error.dispatch || !pass ? error.dispatch : pass->dispatch;
  if (!finding.culprit.kind) finding.culprit = guess_culprit(classifier, finding.dispatch);
  return finding;
}

static const char *finish_signature(const classifier_t *classifier, const char *signature) {
  // The name of an op may hold any byte.
  signature = wh_string_printable(classifier->arena, wh_text_of(signature));
  wh_match_t match;
  const wh_rule_t *alias = wh_matcher_find(classifier->matcher, WH_RULE_TITLE, signature, &match);
  return alias ? wh_rule_title(classifier->arena, alias, &match) : signature;
}

static void add_finding(const classifier_t *classifier, wh_finding_t finding,
                        wh_findings_t *findings) {
  const char *former = finding.former_signature;
  bool has_former = former && !wh_string_equal(former, finding.signature);
  finding.signature = finish_signature(classifier, finding.signature);
  finding.former_signature = has_former ? finish_signature(classifier, former) : NULL;
  const wh_finding_t *known = wh_findings_find(*findings, finding.signature);
  if (!known || !wh_string_equal(known->signature, finding.signature))
    WH_PUSH(classifier->arena, *findings, finding);
}

static void add_errors(const classifier_t *classifier, wh_rule_kind_t kind,
                       wh_findings_t *findings) {
  for (size_t i = 0; i < classifier->log.errors.count; i++) {
    const wh_diagnostic_t *error = &classifier->log.errors.items[i];
    const wh_rule_t *rule = rule_for(classifier, error, NULL);
    if ((rule ? rule->kind : WH_RULE_CLASS) != kind) continue;
    add_finding(classifier, sign_error(classifier, *error, i), findings);
    if (kind == WH_RULE_WRAPPER) return;  // The rest wrap this one.
  }
}

// For a program that fails with no line that looks like an error.
static wh_finding_t sign_silent_failure(const classifier_t *classifier) {
  wh_arena_t *arena = classifier->arena;
  const wh_failed_pass_t *pass = classifier->log.passes.count ? classifier->log.passes.items : NULL;
  wh_text_t line = {0};
  wh_text_t rest = classifier->evidence->log;
  while (!pass && !line.size && wh_text_next_line(&rest, &line)) line = wh_text_trim(line);
  wh_diagnostic_t error = {wh_message_clean(arena, line)};
  if (pass) error.message = wh_string_format(arena, "%s failed with no message", pass->name);
  if (!*error.message) {
    error.message =
        wh_string_format(arena, "exit code %d with no message", classifier->evidence->result.code);
  }
  return sign_error(classifier, error, 0);
}

static wh_finding_t blame_rule(wh_arena_t *arena, const char *place) {
  const char *message =
      wh_string_format(arena,
                       "it fails, but the pattern at %s backtracks too long on the log; "
                       "look for a repeat inside a repeat",
                       place);
  return wh_finding_make(arena, WH_CLASS_INCONCLUSIVE, NULL,
                         wh_message_clean(arena, wh_text_of(message)));
}

// Whatever else the log says then follows from that. IREE gives the linker's raw wait status: these
// are SIGKILL and SIGTERM, bare and through a shell.
static const char *find_machine_trouble(const wh_evidence_t *evidence) {
  if (evidence->result.blames_disk)
    return "No space left on device; make room for temporary files, or set TMPDIR";
  const wh_regex_t *killed = wh_regex_of("^Linking failed; .* exit code (9|15|35072|36608):");
  return wh_regex_find(killed, evidence->log, NULL) ? "something else ended it while it linked"
                                                    : NULL;
}

static wh_finding_t ask_script(wh_arena_t *arena, const wh_evidence_t *evidence) {
  wh_job_result_t result = evidence->result;
  bool has_failed =
      result.state == WH_JOB_SIGNALLED || (result.state == WH_JOB_EXITED && result.code);
  wh_finding_t finding =
      (evidence->program->is_inverted ? has_failed : wh_job_succeeded(result))
          ? wh_finding_make(arena, WH_CLASS_INTERESTING, NULL, "the script finds it interesting")
          : wh_finding_make(arena, WH_CLASS_PASS, NULL, "the script does not find it interesting");
  finding.is_machines_fault = wh_job_was_killed(result);
  return finding;
}

wh_findings_t wh_classify(wh_arena_t *arena, const wh_evidence_t *evidence) {
  wh_findings_t findings = {0};
  classifier_t classifier = {arena, evidence, &(wh_matcher_t){evidence->rules}};
  wh_finding_t crash;
  const char *trouble = find_machine_trouble(evidence);
  if (evidence->program->kind == WH_SCRIPT) {
    WH_PUSH(arena, findings, ask_script(arena, evidence));
  } else if (wh_job_succeeded(evidence->result)) {
    // A compile may print errors and still succeed.
    WH_PUSH(arena, findings, wh_finding_make(arena, WH_CLASS_PASS, NULL, "it compiles"));
  } else if (trouble) {
    WH_PUSH(arena, findings, wh_finding_of_machine(arena, NULL, trouble));
  } else if (wh_classify_crash(arena, evidence, classifier.matcher, &crash)) {
    add_finding(&classifier, crash, &findings);
  } else {
    classifier.log = wh_log_read(arena, evidence->log);
    read_wrappers(&classifier);
    add_errors(&classifier, WH_RULE_CLASS, &findings);
    if (findings.count == 0) add_errors(&classifier, WH_RULE_WRAPPER, &findings);
    if (findings.count == 0) add_finding(&classifier, sign_silent_failure(&classifier), &findings);
  }
  if (classifier.matcher->runaway) {
    findings.count = 0;
    WH_PUSH(arena, findings, blame_rule(arena, classifier.matcher->runaway));
  }
  return findings;
}

// Printing options also apply to the IR that these flags have written to a file or another program.
static bool passes_ir_on(wh_strings_t flags) {
  for (size_t i = 0; i < flags.count; i++) {
    if (wh_flag_safety(flags.items[i]) >= WH_FLAG_ONLY_REPORTS) return true;
  }
  return false;
}

wh_strings_t wh_classify_flags(wh_arena_t *arena, const wh_program_t *program, wh_strings_t flags,
                               bool wants_dump) {
  wh_strings_t wanted = wh_strings_copy(arena, WH_STRINGS("--mlir-print-ir-after-failure"));
  if (wants_dump) {
    wh_strings_extend(arena, &wanted,
                      WH_STRINGS("--mlir-print-op-generic", "--mlir-print-debuginfo",
                                 "--mlir-print-local-scope"));
  }
  bool may_abridge = !passes_ir_on(flags);
  if (may_abridge) WH_PUSH(arena, wanted, "--mlir-elide-elementsattrs-if-larger=8");
  // Every opt tool has the flags above, but older ones lack these.
  if (may_abridge && program->toolchain) {
    WH_PUSH(arena, wanted, "--mlir-elide-resource-strings-if-larger=8");
    if (!wants_dump) WH_PUSH(arena, wanted, "--mlir-print-skip-regions");
  }
  // Before custom syntax MLIR verifies on its thread pool, under a lock that the pool's other tasks
  // want, and so may deadlock. Generic form is printed unverified.
  if (!wants_dump)
    WH_PUSH(arena, wanted, may_abridge ? "--mlir-print-op-generic" : "--mlir-disable-threading");
  wh_strings_t all = wh_strings_copy(arena, flags);
  for (size_t i = 0; program->kind != WH_SCRIPT && i < wanted.count; i++) {
    const char *name = wh_flag_name(wanted.items[i]);
    bool is_known = !program->toolchain || wh_toolchain_has_flag(program->toolchain, name);
    if (is_known && !wh_flags_value(flags, name)) WH_PUSH(arena, all, wanted.items[i]);
  }
  return all;
}
