// oracle/diagnosis.c: reads the phase from the compiler's dumps, and compiles again for a culprit.
#include "oracle/diagnosis.h"

#include "base/file.h"
#include "base/janitor.h"
#include "ir/location.h"
#include "ir/text/print.h"
#include "oracle/classify/culprit.h"
#include "oracle/compile.h"
#include "oracle/flag_check.h"
#include "runners/toolchain/flags.h"

wh_status_t wh_diagnosis_watch_phases(wh_arena_t *arena, wh_subject_t *subject,
                                      const char **out_phase_folder, wh_error_t *err) {
  *out_phase_folder = NULL;
  const char *name = "dump-compilation-phases-to";
  if (subject->program->kind != WH_IREE_COMPILE || subject->may_embed ||
      wh_flags_value(subject->flags, name) ||
      !wh_toolchain_has_flag(subject->program->toolchain, name))
    return WH_OK;
  WH_TRY(wh_scratch_folder(arena, out_phase_folder, err));
  // Those of whittle's own come first: beside a flag that writes IR, fewer would be added.
  subject->flags = wh_compile_flags(arena, subject, (wh_compile_mode_t){0});
  WH_PUSH(arena, subject->flags, wh_string_format(arena, "--%s=%s", name, *out_phase_folder));
  return WH_OK;
}

// The phase after the last that was finished.
static const char *failing_phase(wh_arena_t *arena, const wh_subject_t *subject,
                                 const char *folder) {
  const char *mode = wh_flags_value(subject->flags, "compile-mode");
  if (!folder || (mode && !wh_string_equal(mode, "std"))) return NULL;
  wh_strings_t phases = subject->program->toolchain->phases;
  const char *from = wh_flags_value(subject->flags, "compile-from");
  size_t next = 0;
  for (size_t i = 0; i + 1 < phases.count; i++) {
    const char *pattern = wh_string_format(arena, "*.%s.mlir", phases.items[i]);
    bool is_done = wh_folder_glob(arena, folder, pattern).count;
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

wh_status_t wh_subject_strip_locations(wh_arena_t *arena, wh_module_t *module,
                                       wh_subject_t *subject, wh_error_t *err) {
  wh_text_t text = subject->text;
  subject->text = (wh_text_t){0};
  if (!wh_text_is_bytecode(text))
    return wh_scratch_file(arena, "input.mlir", wh_text_blank_locations(arena, text),
                           &subject->path, err);
  WH_TRY(wh_scratch_file(arena, "input.mlir", wh_text_of(""), &subject->path, err));
  wh_printed_t printed = wh_module_print(arena, module);
  return wh_file_write_pieces(subject->path, wh_printed_pieces(arena, &printed), err);
}

// Executables are linked before they are translated to LLVM IR, and lose their places then.
static wh_status_t locate_untranslated(wh_arena_t *arena, wh_subject_t subject,
                                       wh_verdict_t *verdict, wh_error_t *err) {
  wh_finding_t *finding = verdict->findings.items;
  const char *kind = wh_untranslated_kind(arena, finding->message);
  if (!kind || finding->culprit.kind || !verdict->module || !wh_subject_is_compile(&subject))
    return WH_OK;
  subject.flags = wh_flags_without(arena, subject.flags, "^mlir-print");
  wh_strings_extend(arena, &subject.flags,
                    WH_STRINGS("--mlir-print-debuginfo", "--mlir-print-local-scope"));
  subject.may_embed = false;
  wh_verdict_t unlinked = *verdict;
  WH_TRY(wh_compile(arena, &subject, (wh_compile_mode_t){"executable-targets", .is_plain = true},
                    &unlinked, err));
  if (wh_verdict_class(&unlinked) != WH_CLASS_PASS) return WH_OK;
  wh_text_t ir;
  WH_TRY(wh_file_read(arena, unlinked.output, &ir, err));
  finding->culprit = wh_culprit_of_executable(arena, verdict->module, ir, kind);
  return WH_OK;
}

// Compiles again where the first log cannot name the culprit. The first run still decides the
// class.
static wh_status_t locate(wh_arena_t *arena, wh_subject_t subject, wh_verdict_t *verdict,
                          wh_error_t *err) {
  bool is_bytecode = wh_text_is_bytecode(subject.text);
  bool has_locations = verdict->module && (is_bytecode || wh_text_has_locations(subject.text));
  wh_compile_mode_t mode = {.wants_dump = needs_dump(verdict->findings)};
  if (has_locations) WH_TRY(wh_subject_strip_locations(arena, verdict->module, &subject, err));
  wh_verdict_t second = *verdict;
  if (has_locations || mode.wants_dump) WH_TRY(wh_compile(arena, &subject, mode, &second, err));
  if (wh_verdict_class(&second) == wh_verdict_class(verdict)) verdict->findings = second.findings;
  WH_TRY(locate_untranslated(arena, subject, verdict, err));
  for (size_t i = 0; is_bytecode && i < verdict->findings.count; i++)
    verdict->findings.items[i].culprit.line = 0;
  return WH_OK;
}

wh_status_t wh_diagnose(wh_arena_t *arena, const wh_subject_t *subject, const char *phase_folder,
                        wh_verdict_t *verdict, wh_error_t *err) {
  // Printing the broken IR of a failed pass can itself crash.
  if (wh_verdict_class(verdict) == WH_CLASS_CRASH && wh_text_find(verdict->log, "IR Dump After"))
    WH_TRY(wh_compile(arena, subject, (wh_compile_mode_t){.is_plain = true}, verdict, err));
  if (!wh_class_is_failure(wh_verdict_class(verdict))) return WH_OK;
  verdict->phase = failing_phase(arena, subject, phase_folder);
  if (wh_classes[wh_verdict_class(verdict)].has_diagnostic)
    WH_TRY(locate(arena, *subject, verdict, err));
  return wh_flags_check(arena, subject, verdict, err);
}
