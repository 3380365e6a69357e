// oracle/probe.c: takes a subject through the stages, and withholds what cannot be trusted.
#include "oracle/probe.h"

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "ir/text/vhlo.h"
#include "oracle/diagnosis.h"
#include "oracle/dumped_dispatch.h"
#include "oracle/flag_check.h"
#include "oracle/inputs/elided.h"
#include "oracle/origin.h"
#include "oracle/run/head_start.h"
#include "oracle/speed/speed.h"
#include "runners/toolchain/flags.h"

// A larger module gains little from a worker's quick start, and loses the compiler's threads.
enum { LARGEST_EMBEDDED_MODULE = 1 << 16 };

static wh_finding_t classify_import(wh_arena_t *arena, const wh_import_t *imported) {
  if (imported->output) return wh_finding_make(arena, WH_CLASS_PASS, NULL, "it is imported");
  const char *explanation = wh_import_explain(arena, imported);
  if (imported->blames_machine || wh_regex_test(WH_MACHINE_TROUBLE, imported->message))
    return wh_finding_of_machine(arena, NULL, explanation);
  return wh_finding_make(arena, WH_CLASS_IMPORT_ERROR, wh_message_mask(arena, imported->message),
                         explanation);
}

wh_status_t wh_probe_import(wh_arena_t *arena, wh_subject_t *subject, wh_verdict_t *out_verdict,
                            wh_error_t *err) {
  wh_importer_t own = {subject->source->framework};
  wh_importer_t *importer = subject->importer ? subject->importer : &own;
  WH_TRY(wh_importer_prepare(arena, subject->program->toolchain, importer, err));
  if (importer->problem) return wh_error_set(err, WH_UNAVAILABLE, "%s", importer->problem);
  wh_event_step("importing %s", subject->name);
  wh_limits_t limits = {wh_seconds_to_read(subject->limits), subject->limits.bytes};
  wh_import_t imported;
  WH_TRY(wh_importer_run(arena, importer, subject->path, limits, &imported, err));
  *out_verdict = (wh_verdict_t){.log = imported.log};
  wh_verdict_conclude(arena, out_verdict, classify_import(arena, &imported));
  if (!imported.output) return WH_OK;
  wh_case_t *module = wh_arena_copy(arena, subject->source, 1, sizeof *module);
  WH_TRY(wh_case_take_import(arena, module, imported.output, err));
  wh_subject_take_text(subject, module);
  return WH_OK;
}

static bool is_whole_compile(const wh_subject_t *subject) {
  return subject->program->kind == WH_IREE_COMPILE &&
         !wh_flags_value(subject->flags, "compile-to") &&
         !wh_flags_value(subject->flags, "compile-mode");
}

static void refuse_text(wh_arena_t *arena, wh_verdict_t *verdict, const char *parse_error) {
  wh_verdict_withhold(arena, verdict, WH_CLASS_REJECTED, parse_error);
  verdict->findings.items[0].is_unreadable = true;
}

// `parse_error` is NULL unless the toolchain refused to read the module strictly.
static wh_status_t run_compiled(wh_arena_t *arena, const wh_subject_t *subject,
                                const char *parse_error, const wh_head_start_t *head_start,
                                wh_verdict_t *verdict, wh_error_t *err) {
  bool is_whole = is_whole_compile(subject) || subject->program->kind == WH_OPT_TOOL;
  if (is_whole && subject->run->native_code) {
    wh_verdict_withhold(arena, verdict, WH_CLASS_REJECTED,
                        wh_string_format(arena,
                                         "it compiles, but a run would execute the machine code of "
                                         "its %s; if you trust the file, give --trust",
                                         subject->run->native_code));
  } else if (is_whole && verdict->module) {
    wh_module_respell_vhlo(verdict->module);
    return wh_verdict_run(arena, subject, head_start, verdict, err);
  } else if (parse_error) {
    refuse_text(arena, verdict, parse_error);
  } else {
    wh_verdict_withhold(arena, verdict, WH_CLASS_UNSUPPORTED,
                        is_whole
                            ? "it compiles, but this toolchain has no iree-opt to read it with"
                            : "this command makes nothing that can be run; --no-run only compiles");
  }
  return WH_OK;
}

static wh_status_t compile_and_run(wh_arena_t *arena, const wh_subject_t *subject,
                                   wh_verdict_t *out_verdict, wh_error_t *err) {
  *out_verdict = (wh_verdict_t){0};
  wh_subject_t watched = *subject;
  const char *phase_folder = NULL;
  wh_run_t run;
  WH_TRY(wh_diagnosis_watch_phases(arena, &watched, &phase_folder, err));
  WH_TRY(
      wh_compile_start(arena, &watched, (wh_compile_mode_t){.is_plain = phase_folder}, &run, err));

  wh_printer_t printer = wh_subject_printer(subject);
  wh_status_t reading =
      wh_syntax_read(arena, &printer, subject->name, subject->text, &out_verdict->module, err);
  if (reading == WH_INTERRUPTED || reading == WH_SYSTEM) return reading;
  const char *parse_error =
      reading == WH_INVALID ? wh_string_copy(arena, wh_text_of(err->message)) : NULL;
  wh_head_start_t *head_start = NULL;
  if (subject->run && out_verdict->module && is_whole_compile(subject) &&
      !subject->run->native_code)
    WH_TRY(wh_head_start_take(arena, subject, out_verdict->module, &head_start, err));

  WH_TRY(wh_job_wait(run.job, err));
  WH_TRY(wh_compile_classify(arena, subject, &run, out_verdict, err));
  const wh_finding_t *first = out_verdict->findings.items;
  if (first->class == WH_CLASS_PASS)
    return subject->run ? run_compiled(arena, subject, parse_error, head_start, out_verdict, err)
                        : WH_OK;
  wh_head_start_drop(head_start);
  if (first->class == WH_CLASS_REJECTED) {
    wh_verdict_withhold(arena, out_verdict, WH_CLASS_REJECTED,
                        wh_flag_complaint(arena, first, out_verdict->log));
    out_verdict->findings.items[0].is_machines_fault = first->is_machines_fault;
  } else if (parse_error) {
    refuse_text(arena, out_verdict, parse_error);
  } else {
    return wh_diagnose(arena, subject, phase_folder, out_verdict, err);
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

static wh_status_t probe_fully(wh_arena_t *arena, wh_subject_t *subject, wh_verdict_t *verdict,
                               wh_error_t *err) {
  subject->may_embed &= subject->text.size <= LARGEST_EMBEDDED_MODULE;
  if (!wh_subject_generates_weights(subject)) return compile_and_run(arena, subject, verdict, err);
  // Only a module that has been read shows what bytecode lacks.
  bool is_bytecode = wh_text_is_bytecode(subject->text);
  if (is_bytecode) WH_TRY(compile_and_run(arena, subject, verdict, err));
  wh_generated_weights_t weights;
  WH_TRY(wh_elided_generate(arena, subject, verdict->module, &weights, err));
  if (is_bytecode && !weights.count) return WH_OK;
  WH_TRY(compile_and_run(arena, subject, verdict, err));
  verdict->generated_weights = weights;
  excuse_guesses(arena, verdict);
  for (size_t i = 0; is_bytecode && i < verdict->findings.count; i++)
    verdict->findings.items[i].culprit.line = 0;
  return WH_OK;
}

static wh_status_t take_shortcut(wh_arena_t *arena, wh_subject_t *subject,
                                 const wh_shortcut_t *shortcut, wh_verdict_t *verdict,
                                 wh_error_t *err) {
  *verdict = (wh_verdict_t){.module = shortcut->module};
  if (wh_subject_generates_weights(subject))
    WH_TRY(wh_elided_generate(arena, subject, NULL, &verdict->generated_weights, err));
  WH_TRY(wh_compile(arena, subject, shortcut->mode, verdict, err));
  if (!subject->run && shortcut->mode.is_plain) verdict->plain_program = subject->program;
  if (!subject->run || wh_verdict_class(verdict) != WH_CLASS_PASS) return WH_OK;
  return wh_verdict_run_quickly(arena, subject, &shortcut->run, verdict, err);
}

// A script may change its file, so it gets a copy. It has nothing to tell but yes or no.
static wh_status_t ask_script(wh_arena_t *arena, wh_subject_t *subject, wh_verdict_t *verdict,
                              wh_error_t *err) {
  WH_TRY(wh_scratch_file(arena, wh_path_name(subject->path), subject->text, &subject->path, err));
  subject->text = (wh_text_t){0};
  return wh_compile(arena, subject, (wh_compile_mode_t){0}, verdict, err);
}

wh_status_t wh_probe(wh_arena_t *arena, const wh_subject_t *subject, const wh_shortcut_t *shortcut,
                     wh_verdict_t *out_verdict, wh_error_t *err) {
  wh_subject_t *own = wh_arena_copy(arena, subject, 1, sizeof *own);
  if (own->source && own->source->is_model) {
    WH_TRY(wh_probe_import(arena, own, out_verdict, err));
    if (wh_verdict_class(out_verdict) != WH_CLASS_PASS) return WH_OK;
  }
  if (!shortcut) WH_TRY(wh_subject_lift_dispatch(arena, own, err));
  const wh_subject_t as_given = *own;
  *out_verdict = (wh_verdict_t){0};
  WH_TRY(shortcut                          ? take_shortcut(arena, own, shortcut, out_verdict, err)
         : own->program->kind == WH_SCRIPT ? ask_script(arena, own, out_verdict, err)
                                           : probe_fully(arena, own, out_verdict, err));
  if (own->dropped_flag && wh_verdict_class(out_verdict) == WH_CLASS_PASS)
    wh_verdict_withhold(
        arena, out_verdict, WH_CLASS_REJECTED,
        wh_string_format(arena, "it compiles, but without the file's %s; --trust keeps that flag",
                         own->dropped_flag));
  if (wh_subject_is_timed(own) && wh_verdict_class(out_verdict) == WH_CLASS_PASS &&
      out_verdict->has_run)
    WH_TRY(wh_verdict_time(arena, own, out_verdict, err));
  return shortcut ? WH_OK : wh_verdict_add_origins(arena, &as_given, out_verdict, err);
}
