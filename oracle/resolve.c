// oracle/resolve.c: resolves subjects. What the user asks for comes first, then the case's header,
// then the defaults.
#include "oracle/resolve.h"

#include "base/encoding.h"
#include "base/event.h"
#include "base/regex.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/renamings.h"
#include "runners/toolchain/targets.h"

static wh_strings_t flags_of_file(wh_arena_t *arena, bool is_quiet, const char *pipeline,
                                  wh_subject_t *subject) {
  wh_case_t source = *subject->source;
  bool is_for_compiler = wh_string_equal(source.program, WH_COMPILER_NAME);
  if (source.program && is_for_compiler != wh_subject_is_compile(subject)) {
    if (!is_quiet)
      wh_event_note("the header's flags are for %s, so they are not used",
                    wh_string_printable(arena, wh_text_of(source.program)));
    source.flags = (wh_strings_t){0};
  }
  if (pipeline) source.flags = wh_strings_copy(arena, WH_STRINGS(pipeline));
  wh_filtered_flags_t filtered = wh_case_filter_flags(arena, &source, source.is_trusted);
  for (size_t i = 0; i < filtered.dropped.count && !is_quiet; i++) {
    wh_event_note("dropped the file's %s, which could load code or touch files; --trust keeps it",
                  wh_string_printable(arena, wh_text_of(filtered.dropped.items[i])));
  }
  subject->dropped_flag = filtered.missed;
  return filtered.kept;
}

// A crash reproducer's pipeline becomes a flag, where it can be reduced like any other.
static const char *pipeline_to_run(wh_arena_t *arena, const wh_case_t *source, wh_strings_t flags) {
  bool is_wanted = !source->is_model && (!flags.count || wh_flags_value(flags, "run-reproducer"));
  return is_wanted ? wh_case_reproducer_flag(arena, source) : NULL;
}

// Without the host's side iree-compile fails on it, for a reason that is no bug.
static wh_status_t check_is_compilable(const wh_case_t *source, wh_strings_t flags,
                                       wh_error_t *err) {
  const wh_regex_t *device =
      wh_regex_of("\\b(hal\\.(executable\\.variant|interface\\.)|llvm\\.func|spirv\\.module)");
  const wh_regex_t *host =
      wh_regex_of("\\b((util|vm)\\.func|hal\\.(executable\\.source|dispatch\\.extern))");
  if (!source->is_dump || wh_flags_value(flags, "compile-mode") ||
      wh_flags_value(flags, "compile-from") || !wh_regex_find(device, source->body, NULL) ||
      wh_regex_find(host, source->body, NULL))
    return WH_OK;
  return wh_error_set(err, WH_INVALID,
                      "%s: this IR dump is one executable from the middle of a compile, and no "
                      "input for iree-compile; give that input or a log of "
                      "--mlir-print-ir-before-all, or run a pass on the dump with --tool iree-opt",
                      source->name);
}

static wh_status_t complete_command(wh_arena_t *arena, const wh_overrides_t *overrides,
                                    wh_subject_t *subject, wh_error_t *err) {
  const wh_case_t *source = subject->source;
  wh_strings_t typed = overrides->flags;
  const char *pipeline = pipeline_to_run(arena, source, typed.count ? typed : source->flags);
  if (!subject->program_name) subject->program_name = source->program;
  if (!subject->program_name) subject->program_name = pipeline ? WH_OPT_NAME : WH_COMPILER_NAME;
  if (pipeline || !typed.count) {
    subject->flags = flags_of_file(arena, overrides->is_quiet, pipeline, subject);
    wh_strings_extend(arena, &subject->flags, wh_flags_without(arena, typed, "^run-reproducer$"));
  }
  if (!wh_subject_is_compile(subject)) return WH_OK;
  subject->has_default_flags = !subject->flags.count;
  if (subject->has_default_flags) subject->flags = wh_flags_default(arena);
  return check_is_compilable(source, subject->flags, err);
}

wh_status_t wh_subject_resolve(wh_arena_t *arena, const wh_case_t *source,
                               const wh_overrides_t *overrides, wh_subject_t *out_subject,
                               wh_error_t *err) {
  wh_limits_t limits = overrides->limits;
  if (limits.seconds <= 0) limits.seconds = source->timeout;
  *out_subject =
      (wh_subject_t){.name = source->name,
                     .program_name = overrides->tool ? overrides->tool : overrides->program,
                     .flags = overrides->flags,
                     .limits = wh_limits_complete(limits),
                     .rules = overrides->rules,
                     .generates_weights = !overrides->keeps_missing_weights};
  wh_subject_take_text(out_subject, source);
  if (overrides->running != WH_RUN_NEVER)
    WH_TRY(wh_run_plan_make(arena, source, overrides->run, overrides->running == WH_RUN_ALWAYS,
                            &out_subject->run, err));
  if (!overrides->is_whole_command) WH_TRY(complete_command(arena, overrides, out_subject, err));
  if (!out_subject->program_name) out_subject->program_name = WH_COMPILER_NAME;
  if (!overrides->tool || wh_program_is_irees(overrides->tool)) return WH_OK;
  return wh_program_find_tool(arena, overrides->tool, &out_subject->program, err);
}

wh_status_t wh_case_choose_toolchain(wh_arena_t *arena, const wh_case_t *source, const char *iree,
                                     const char **out_choice, const char **out_origin,
                                     wh_error_t *err) {
  *out_choice = iree ? iree : source->release;
  *out_origin = iree ? NULL : "from the header";
  if (*out_choice) return WH_OK;
  if (source->commit) {
    return wh_error_set(err, WH_UNAVAILABLE,
                        "%s was made with a local build of IREE (commit %s); name one with --iree",
                        source->name, wh_string_printable(arena, wh_text_of(source->commit)));
  }
  *out_choice = wh_toolchain_default(arena, out_origin);
  return WH_OK;
}

wh_strings_t wh_subject_put_on(wh_arena_t *arena, const wh_program_t *program,
                               wh_subject_t *subject) {
  wh_strings_t renamings = {0};
  subject->program = program;
  if (!program->toolchain) return renamings;
  subject->program_name = program->name;
  subject->flags = wh_flags_translate(arena, program->toolchain, subject->flags, &renamings);
  return renamings;
}

wh_status_t wh_subject_find_program(wh_arena_t *arena, const wh_subject_t *subject,
                                    const char *choice, const wh_program_t **out_program,
                                    wh_error_t *err) {
  if (!wh_program_is_irees(subject->program_name))
    return wh_program_find_tool(arena, choice, out_program, err);
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
  return wh_program_of_toolchain(arena, toolchain, subject->program_name, out_program, err);
}

wh_status_t wh_subject_open(wh_arena_t *arena, const char *choice, wh_subject_t *subject,
                            wh_strings_t *out_renamings, wh_error_t *err) {
  // A stranger's RUN line must not choose what is run.
  if (!subject->program && !wh_program_is_irees(subject->program_name)) {
    return wh_error_set(
        err, WH_INVALID,
        "the command is for '%s', which whittle runs only if you name it with --tool",
        wh_string_printable(arena, wh_text_of(subject->program_name)));
  }
  const wh_program_t *program = NULL;
  WH_TRY(wh_subject_find_program(arena, subject, choice, &program, err));
  wh_strings_t renamings = wh_subject_put_on(arena, program, subject);
  if (out_renamings) *out_renamings = renamings;
  return WH_OK;
}

wh_status_t wh_subject_retarget(wh_arena_t *arena, const char *target, wh_subject_t *subject,
                                wh_error_t *err) {
  if (!wh_subject_is_compile(subject))
    return wh_error_set(err, WH_INVALID, "only iree-compile has targets");
  WH_TRY(wh_target_flags(arena, target, subject->flags, &subject->flags, err));
  if (subject->program) wh_subject_put_on(arena, subject->program, subject);
  return WH_OK;
}
