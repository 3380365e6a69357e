// oracle/flag_check.c: checks flags on a trivial module that every target should take.
#include "oracle/flag_check.h"

#include "base/encoding.h"
#include "base/janitor.h"
#include "oracle/compile.h"
#include "oracle/goal.h"
#include "runners/toolchain/flags.h"

// Flags that depend on what the module holds.
#define FLAGS_FOR_ONE_MODULE                                                                       \
  "^(compile-|split-input-file|iree-input-type|iree-preprocessing-|iree-hal-substitute|iree-flow-" \
  "(break|trace)|.*(transform-dialect|tuning-spec|parameter|dump))"

static const double TRIVIAL_SECONDS = 120;

static const char trivial_module[] =
    "func.func @main(%a: tensor<4xf32>, %b: tensor<4xf32>) -> tensor<4xf32> {\n"
    "  %sum = arith.addf %a, %b : tensor<4xf32>\n"
    "  return %sum : tensor<4xf32>\n"
    "}\n";

static wh_status_t compile_trivial(wh_arena_t *arena, const wh_subject_t *subject,
                                   wh_strings_t flags, wh_verdict_t *out_verdict, wh_error_t *err) {
  wh_subject_t trivial = {.program = subject->program,
                          .flags = flags,
                          .limits = {.seconds = TRIVIAL_SECONDS},
                          .rules = subject->rules};
  *out_verdict = (wh_verdict_t){0};
  WH_TRY(wh_scratch_file(arena, "probe.mlir", wh_text_of(trivial_module), &trivial.path, err));
  return wh_compile(arena, &trivial, (wh_compile_mode_t){.is_plain = true}, out_verdict, err);
}

// An empty file records that the flags work. NULL if that cannot be remembered.
static const char *path_of_record(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_strings_t flags) {
  if (!wh_program_lasts(subject->program)) return NULL;
  wh_key_t key = {0};
  wh_key_add_string(&key, trivial_module);
  wh_key_add_string(&key, subject->program->stamp);
  wh_key_add_strings(&key, flags);
  const char *folder = NULL;
  wh_error_t ignored;
  if (wh_folder_cache(arena, "facts", &folder, &ignored) != WH_OK) return NULL;
  return wh_path_join(arena, folder, wh_key_name(arena, key));
}

static bool names_backend(wh_strings_t flags) {
  return wh_flags_value(flags, "iree-hal-target-backends") ||
         wh_flags_value(flags, "iree-hal-target-device");
}

// The flags whose removal makes that module pass or, since a chip cannot be left out, the target's.
static wh_status_t find_suspects(wh_arena_t *arena, const wh_subject_t *subject, wh_strings_t flags,
                                 wh_strings_t *out_suspects, wh_error_t *err) {
  wh_strings_t targets = {0};
  *out_suspects = (wh_strings_t){0};
  for (size_t i = 0; i < flags.count; i++) {
    wh_verdict_t without;
    WH_TRY(compile_trivial(arena, subject, wh_strings_without(arena, flags, i), &without, err));
    if (wh_verdict_class(&without) == WH_CLASS_PASS) WH_PUSH(arena, *out_suspects, flags.items[i]);
    if (wh_flag_is_target(flags.items[i])) WH_PUSH(arena, targets, flags.items[i]);
  }
  if (out_suspects->count == 0) *out_suspects = targets.count ? targets : flags;
  return WH_OK;
}

static wh_status_t reject(wh_arena_t *arena, const wh_subject_t *subject, wh_strings_t flags,
                          const char *reason, wh_verdict_t *verdict, wh_error_t *err) {
  const char *message =
      "the flags name no target; add --iree-hal-target-backends=llvm-cpu or another";
  if (names_backend(flags)) {
    wh_strings_t suspects;
    WH_TRY(find_suspects(arena, subject, flags, &suspects, err));
    message = wh_string_format(arena, "check %s: with these flags even one addition fails (%s)",
                               wh_strings_join(arena, suspects, " "),
                               wh_string_shorten(arena, wh_text_of(reason), 200));
  }
  wh_verdict_withhold(arena, verdict, WH_CLASS_REJECTED, message);
  return WH_OK;
}

wh_status_t wh_flags_check(wh_arena_t *arena, const wh_subject_t *subject, wh_verdict_t *verdict,
                           wh_error_t *err) {
  if (subject->program->kind != WH_IREE_COMPILE) return WH_OK;
  wh_strings_t flags = wh_flags_without(arena, subject->flags, FLAGS_FOR_ONE_MODULE);
  const char *record = path_of_record(arena, subject, flags);
  if (record && wh_file_exists(record)) return WH_OK;
  wh_verdict_t trivial;
  WH_TRY(compile_trivial(arena, subject, flags, &trivial, err));
  const wh_finding_t *failure = trivial.findings.items;
  if (failure->class == WH_CLASS_PASS) {
    wh_error_t ignored;
    if (record) wh_file_write(record, wh_text_of(""), &ignored);
    return WH_OK;
  }
  // A failure in the front end needs no target, and a module may name its own.
  wh_goal_t alike = {WH_GOAL_ALIKE, .failure = failure};
  if (!names_backend(flags) && wh_goal_judge(&alike, verdict, NULL) != WH_SAME) return WH_OK;
  // A signal is a bug whatever the flags. LLVM's refusals, as of an unknown CPU, abort with a
  // message.
  if (failure->is_bare_signal) return WH_OK;
  // A compiler that fails on everything is not failing because of the flags.
  wh_verdict_t plain;
  WH_TRY(compile_trivial(arena, subject, wh_flags_default(arena), &plain, err));
  if (wh_findings_find(plain.findings, failure->signature)) return WH_OK;
  return reject(arena, subject, flags, failure->message, verdict, err);
}

wh_status_t wh_trivial_module_compile(wh_arena_t *arena, const wh_subject_t *subject,
                                      const char **out_compiled, wh_error_t *err) {
  wh_strings_t flags = wh_flags_without(arena, subject->flags, FLAGS_FOR_ONE_MODULE);
  wh_verdict_t verdict;
  WH_TRY(compile_trivial(arena, subject, flags, &verdict, err));
  *out_compiled = wh_verdict_class(&verdict) == WH_CLASS_PASS ? verdict.output : NULL;
  return WH_OK;
}

const char *wh_flag_complaint(wh_arena_t *arena, const wh_finding_t *finding, wh_text_t log) {
  const char *message = wh_regex_replace(arena, wh_regex_of(" +Try: '.*"), finding->message, "");
  wh_match_t hint;
  if (!wh_regex_find(wh_regex_of("Did you mean '.*'\\?"), log, &hint)) return message;
  return wh_string_format(arena, "%s %s", message, wh_string_printable(arena, hint.groups[0]));
}

wh_status_t wh_host_cpu_name(wh_arena_t *arena, const wh_subject_t *subject, const char **out_name,
                             wh_error_t *err) {
  *out_name = NULL;
  wh_verdict_t verdict;
  WH_TRY(compile_trivial(
      arena, subject,
      WH_STRINGS("--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=host",
                 "--compile-to=executable-sources"),
      &verdict, err));
  wh_text_t module;
  wh_match_t match;
  if (wh_file_read(arena, verdict.output, &module, err) == WH_OK &&
      wh_regex_find(wh_regex_of("\\bcpu = \"(?!host)([\\w-]+)\""), module, &match)) {
    *out_name = wh_string_copy(arena, match.groups[1]);
  }
  return WH_OK;
}
