// oracle/verdict.c: compiles, reads the module meanwhile, and classifies.
#include "oracle/verdict.h"

#include "base/encoding.h"
#include "base/janitor.h"
#include "ir/location.h"
#include "ir/text/vhlo.h"
#include "oracle/classify/flag_check.h"
#include "oracle/run/head_start.h"
#include "oracle/run/run_verdict.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"

typedef struct {
  wh_arena_t *arena;
  const wh_subject_t *subject;
  wh_verdict_t *verdict;
  const char *path;
  const char *phase_folder;  // Where the compiler leaves a file after each phase, or NULL.
} judge_t;

bool wh_verdict_is_emulated(const wh_verdict_t *verdict) {
  return verdict->has_run && wh_device_kind(verdict->device) == WH_DEVICE_EMULATED;
}

void wh_verdict_withhold(wh_arena_t *arena, wh_verdict_t *verdict, wh_class_t class,
                         const char *message) {
  message = wh_string_printable(arena, wh_text_of(message));
  verdict->findings = (wh_findings_t){0};
  verdict->phase = NULL;
  verdict->record = NULL;
  WH_PUSH(arena, verdict->findings, wh_finding_make(arena, class, NULL, message));
}

static wh_status_t start(const judge_t *judge, wh_strings_t flags, wh_run_t *out_run,
                         wh_error_t *err) {
  wh_request_t request = {.input = judge->path, .flags = flags, .limits = judge->subject->limits};
  request.limits.wants_stack = true;
  request.may_embed = judge->subject->may_embed;
  request.needs_output = judge->subject->run != NULL;
  return wh_program_start(judge->arena, judge->subject->program, &request, out_run, err);
}

static wh_status_t start_first(judge_t *judge, wh_run_t *out_run, wh_error_t *err) {
  const wh_subject_t *subject = judge->subject;
  wh_strings_t flags = wh_classify_flags(judge->arena, subject->program, subject->flags, false);
  const char *name = "dump-compilation-phases-to";
  if (subject->program->kind == WH_IREE_COMPILE && !subject->may_embed &&
      !wh_flags_value(flags, name) && wh_toolchain_has_flag(subject->program->toolchain, name)) {
    WH_TRY(wh_scratch_folder(judge->arena, &judge->phase_folder, err));
    WH_PUSH(judge->arena, flags,
            wh_string_format(judge->arena, "--%s=%s", name, judge->phase_folder));
  }
  return start(judge, flags, out_run, err);
}

static wh_status_t finish(const judge_t *judge, const wh_run_t *run, wh_error_t *err) {
  const wh_subject_t *subject = judge->subject;
  WH_TRY(wh_job_wait(run->job, err));
  WH_TRY(wh_file_check_holds(subject->path, subject->text, err));
  wh_evidence_t evidence = {subject->program, subject->rules, subject->limits,
                            wh_job_result(run->job), .module = judge->verdict->module};
  WH_TRY(wh_file_read(judge->arena, run->log, &evidence.log, err));
  judge->verdict->findings = wh_classify(judge->arena, &evidence);
  judge->verdict->seconds = evidence.result.seconds;
  judge->verdict->log = evidence.log;
  return WH_OK;
}

static wh_status_t run_again(const judge_t *judge, wh_strings_t flags, wh_error_t *err) {
  wh_run_t run;
  WH_TRY(start(judge, flags, &run, err));
  return finish(judge, &run, err);
}

// The phase after the last that was finished.
static const char *failing_phase(const judge_t *judge) {
  const char *mode = wh_flags_value(judge->subject->flags, "compile-mode");
  if (!judge->phase_folder || (mode && !wh_string_equal(mode, "std"))) return NULL;
  wh_strings_t phases = judge->subject->program->toolchain->phases;
  const char *from = wh_flags_value(judge->subject->flags, "compile-from");
  size_t next = 0;
  for (size_t i = 0; i + 1 < phases.count; i++) {
    const char *pattern = wh_string_format(judge->arena, "*.%s.mlir", phases.items[i]);
    bool is_done = wh_folder_glob(judge->arena, judge->phase_folder, pattern).count;
    if (is_done || wh_string_equal(from, phases.items[i])) next = i + 1;
  }
  return phases.count ? phases.items[next] : NULL;
}

static bool needs_dump(wh_findings_t findings) {
  for (size_t i = 0; i < findings.count; i++) {
    if (findings.items[i].needs_dump) return true;
  }
  return false;
}

// A module with locations of its own makes the compiler blame places in other files. Gives the
// judge a copy in which every op has its place in the text.
static wh_status_t strip_locations(judge_t *judge, bool *out_has_changed, wh_error_t *err) {
  wh_text_t text = judge->subject->text;
  wh_module_t *module = judge->verdict->module;
  bool is_bytecode = wh_text_is_bytecode(text);
  *out_has_changed = module && (is_bytecode || wh_text_has_locations(text));
  if (!*out_has_changed) return WH_OK;
  if (!is_bytecode) {
    text = wh_text_blank_locations(judge->arena, text);
    return wh_scratch_file(judge->arena, "input.mlir", text, &judge->path, err);
  }
  WH_TRY(wh_scratch_file(judge->arena, "input.mlir", wh_text_of(""), &judge->path, err));
  wh_printed_t printed = wh_module_print(judge->arena, module);
  return wh_file_write_pieces(judge->path, wh_printed_pieces(judge->arena, &printed), err);
}

static bool has_diagnostic(wh_class_t class) {
  return wh_class_is_failure(class) && class < WH_CLASS_CRASH;
}

// Compiles again where the first log cannot name the culprit. The first run still decides the
// class.
static wh_status_t locate(judge_t *judge, wh_error_t *err) {
  const wh_subject_t *subject = judge->subject;
  wh_verdict_t *verdict = judge->verdict;
  wh_verdict_t first = *verdict;
  bool is_stripped = false;
  WH_TRY(strip_locations(judge, &is_stripped, err));
  bool wants_dump = needs_dump(first.findings);
  if (!is_stripped && !wants_dump) return WH_OK;
  WH_TRY(run_again(
      judge, wh_classify_flags(judge->arena, subject->program, subject->flags, wants_dump), err));
  if (verdict->findings.items[0].class == first.findings.items[0].class) {
    first.findings = verdict->findings;
  }
  for (size_t i = 0; wh_text_is_bytecode(subject->text) && i < first.findings.count; i++) {
    first.findings.items[i].culprit.line = 0;
  }
  *verdict = first;
  return WH_OK;
}

static wh_status_t examine_failure(judge_t *judge, wh_error_t *err) {
  wh_verdict_t *verdict = judge->verdict;
  // Printing the broken IR of a failed pass can itself crash.
  if (verdict->findings.items[0].class == WH_CLASS_CRASH &&
      wh_text_find(verdict->log, "IR Dump After")) {
    WH_TRY(run_again(judge, judge->subject->flags, err));
  }
  if (!wh_class_is_failure(verdict->findings.items[0].class)) return WH_OK;
  verdict->phase = failing_phase(judge);
  if (has_diagnostic(verdict->findings.items[0].class)) WH_TRY(locate(judge, err));
  return wh_flag_probe(judge->arena, judge->subject, verdict, err);
}

static bool is_whole_compile(const wh_subject_t *subject) {
  return subject->program->kind == WH_IREE_COMPILE &&
         !wh_flags_value(subject->flags, "compile-to") &&
         !wh_flags_value(subject->flags, "compile-mode");
}

// `parse_error` is empty unless the toolchain refused to read the module strictly.
static wh_status_t run_compiled(const judge_t *judge, const char *compiled, const char *parse_error,
                                wh_error_t *err) {
  const wh_subject_t *subject = judge->subject;
  bool is_whole = is_whole_compile(subject);
  if (is_whole && subject->run->native_code) {
    wh_verdict_withhold(judge->arena, judge->verdict, WH_CLASS_REJECTED,
                        wh_string_format(judge->arena,
                                         "it compiles, but a run would execute the machine code of "
                                         "its %s; if you trust the file, give --trust",
                                         subject->run->native_code));
    return WH_OK;
  }
  if (is_whole && judge->verdict->module) {
    wh_module_respell_vhlo(judge->verdict->module);
    return wh_verdict_run(judge->arena, subject, compiled, NULL, judge->verdict, err);
  }
  const char *reason = is_whole
                           ? "it compiles, but this toolchain has no iree-opt to read it with"
                           : "this command makes nothing that can be run; --no-run only compiles";
  wh_verdict_withhold(judge->arena, judge->verdict,
                      *parse_error ? WH_CLASS_REJECTED : WH_CLASS_UNSUPPORTED,
                      *parse_error ? parse_error : reason);
  return WH_OK;
}

static wh_status_t reach(wh_arena_t *arena, const wh_subject_t *subject, wh_verdict_t *out_verdict,
                         wh_error_t *err) {
  *out_verdict = (wh_verdict_t){0};
  judge_t judge = {arena, subject, out_verdict, subject->path};
  wh_run_t run;
  WH_TRY(start_first(&judge, &run, err));
  wh_printer_t printer = wh_subject_printer(subject);
  wh_status_t reading =
      wh_syntax_read(arena, &printer, subject->name, subject->text, &out_verdict->module, err);
  if (reading == WH_INTERRUPTED || reading == WH_SYSTEM) return reading;
  const char *parse_error =
      wh_string_copy(arena, wh_text_of(reading == WH_INVALID ? err->message : ""));
  if (subject->run && out_verdict->module && is_whole_compile(subject) &&
      !subject->run->native_code)
    WH_TRY(wh_head_start_take(arena, subject, out_verdict->module, &out_verdict->head_start, err));
  WH_TRY(finish(&judge, &run, err));

  const wh_finding_t *first = &out_verdict->findings.items[0];
  if (first->class != WH_CLASS_PASS) wh_head_start_drop(out_verdict->head_start);
  if (first->class == WH_CLASS_PASS)
    return subject->run ? run_compiled(&judge, run.output, parse_error, err) : WH_OK;
  if (first->class == WH_CLASS_REJECTED) {
    wh_verdict_withhold(arena, out_verdict, WH_CLASS_REJECTED,
                        wh_flag_complaint(arena, first, out_verdict->log));
    out_verdict->findings.items[0].is_machines_fault = first->is_machines_fault;
  } else if (*parse_error) {
    wh_verdict_withhold(arena, out_verdict, WH_CLASS_REJECTED, parse_error);
  } else {
    return examine_failure(&judge, err);
  }
  return WH_OK;
}

// Axes and shapes are read as the front end converts the op that takes them.
static void excuse_guesses(wh_arena_t *arena, wh_verdict_t *verdict) {
  const wh_finding_t *finding = verdict->findings.items;
  bool is_past_input = verdict->phase && !wh_string_equal(verdict->phase, "input");
  const wh_op_t *culprit = finding->culprit.kind && verdict->module
                               ? verdict->module->ops.items[finding->culprit.index]
                               : NULL;
  if (!wh_class_is_failure(finding->class) || verdict->record || (!culprit && is_past_input) ||
      !wh_elided_may_explain(&verdict->generated_weights, culprit))
    return;
  wh_verdict_withhold(
      arena, verdict, WH_CLASS_INCONCLUSIVE,
      wh_string_format(arena,
                       "%s; but the file lacks integers that may be shapes or axes, so whittle had "
                       "to guess them",
                       finding->signature));
}

wh_status_t wh_verdict_reach(wh_arena_t *arena, const wh_subject_t *subject,
                             wh_verdict_t *out_verdict, wh_error_t *err) {
  if (!wh_subject_generates_weights(subject)) return reach(arena, subject, out_verdict, err);
  // Only a module that has been read shows what bytecode lacks.
  bool is_bytecode = wh_text_is_bytecode(subject->text);
  *out_verdict = (wh_verdict_t){0};
  if (is_bytecode) WH_TRY(reach(arena, subject, out_verdict, err));
  wh_subject_t *whole = wh_arena_copy(arena, subject, 1, sizeof *subject);
  wh_generated_weights_t weights;
  WH_TRY(wh_elided_generate(arena, whole, out_verdict->module, &weights, err));
  if (is_bytecode && !weights.count) return WH_OK;
  WH_TRY(reach(arena, whole, out_verdict, err));
  out_verdict->generated_weights = weights;
  excuse_guesses(arena, out_verdict);
  for (size_t i = 0; is_bytecode && i < out_verdict->findings.count; i++)
    out_verdict->findings.items[i].culprit.line = 0;
  return WH_OK;
}
