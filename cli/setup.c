// cli/setup.c: what the user typed comes first, then the header, then the defaults.
#include "cli/setup.h"

#include <string.h>

#include "base/console.h"
#include "base/encoding.h"
#include "base/writer.h"
#include "cases/command.h"
#include "runners/device/devices.h"
#include "runners/toolchain/flags.h"

wh_status_t wh_setup_name_toolchain(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, const char **out_choice, wh_error_t *err) {
  const char *choice = options->iree;
  if (!choice && setup->source.release) {
    choice = setup->source.release;
    setup->origin = "from the header";
  }
  if (!choice && setup->source.commit) {
    return wh_error_set(err, WH_UNAVAILABLE,
                        "%s was made with a local build of IREE (commit %s); name one with --iree",
                        setup->source.name,
                        wh_string_printable(arena, wh_text_of(setup->source.commit)));
  }
  *out_choice = choice ? choice : wh_toolchain_default(arena, &setup->origin);
  return WH_OK;
}

wh_status_t wh_setup_open_toolchain(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, const wh_toolchain_t **out_toolchain,
                                    wh_error_t *err) {
  const char *choice = NULL;
  WH_TRY(wh_setup_name_toolchain(arena, options, setup, &choice, err));
  return wh_toolchain_open(arena, choice, out_toolchain, err);
}

static wh_status_t open_program(wh_arena_t *arena, const wh_options_t *options, const char *name,
                                wh_setup_t *setup, wh_error_t *err) {
  const wh_program_t **program = &setup->subject.program;
  bool is_opt = wh_string_equal(name, "iree-opt");
  if (!is_opt && !wh_string_equal(name, "iree-compile")) {
    if (options->tool) return wh_program_find(arena, WH_OPT_TOOL, name, program, err);
    return wh_error_set(
        err, WH_INVALID,
        "the command is for '%s', which whittle runs only if you name it with --tool",
        wh_string_printable(arena, wh_text_of(name)));
  }
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_setup_open_toolchain(arena, options, setup, &toolchain, err));
  if (is_opt) return wh_program_of_opt(arena, toolchain, program, err);
  *program = wh_program_of_compiler(arena, toolchain);
  return WH_OK;
}

wh_status_t wh_setup_read_command(wh_arena_t *arena, wh_strings_t words,
                                  wh_command_line_t *out_command, wh_error_t *err) {
  // A pasted command may have come in quotes, whole.
  if (words.count == 1 && wh_regex_test("\\A[^={(]*\\s|\\s--\\w", words.items[0])) {
    WH_TRY(wh_command_split(arena, words.items[0], &words, err));
  }
  *out_command = wh_command_read(arena, words);
  return WH_OK;
}

static wh_strings_t flags_of_file(wh_arena_t *arena, const wh_options_t *options,
                                  const char *pipeline, wh_setup_t *setup) {
  wh_case_t source = setup->source;
  bool is_for_compiler = wh_string_equal(source.program, "iree-compile");
  if (source.program && is_for_compiler != wh_string_equal(setup->program_name, "iree-compile")) {
    if (!setup->is_quiet)
      wh_console_note("the header's flags are for %s, so they are not used",
                      wh_string_printable(arena, wh_text_of(source.program)));
    source.flags = (wh_strings_t){0};
  }
  if (pipeline) source.flags = wh_strings_copy(arena, WH_STRINGS(pipeline));
  wh_filtered_flags_t filtered = wh_case_filter_flags(arena, &source, options->is_trusted);
  for (size_t i = 0; i < filtered.dropped.count && !setup->is_quiet; i++) {
    wh_console_note("dropped the file's %s, which could load code or touch files; --trust keeps it",
                    wh_string_printable(arena, wh_text_of(filtered.dropped.items[i])));
  }
  if (filtered.missed) {
    setup->doubt = wh_string_format(
        arena, "it compiles, but without the file's %s; --trust keeps that flag", filtered.missed);
    setup->doubt_class = WH_CLASS_REJECTED;
  }
  return filtered.kept;
}

// A crash reproducer's pipeline becomes a flag, where it can be reduced like any other.
static const char *pipeline_to_run(wh_arena_t *arena, const wh_case_t *source, wh_strings_t flags) {
  bool is_wanted = flags.count == 0 || wh_flags_value(flags, "run-reproducer");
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
                      "input for iree-compile; give that "
                      "input or a log of --mlir-print-ir-before-all, or run a pass on the dump "
                      "with --tool iree-opt",
                      source->name);
}

wh_status_t wh_setup_choose_command(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err) {
  wh_command_line_t typed;
  WH_TRY(wh_setup_read_command(arena, options->flags, &typed, err));
  const char *pipeline =
      pipeline_to_run(arena, &setup->source, typed.flags.count ? typed.flags : setup->source.flags);
  const char *name = options->tool ? options->tool : typed.program;
  if (!name) name = setup->source.program;
  if (!name) name = pipeline ? "iree-opt" : "iree-compile";
  setup->program_name = name;

  wh_strings_t flags = typed.flags;
  if (pipeline || !flags.count) {
    flags = flags_of_file(arena, options, pipeline, setup);
    wh_strings_extend(arena, &flags, wh_flags_without(arena, typed.flags, "^run-reproducer$"));
  }
  bool is_compiler = wh_string_equal(name, "iree-compile");
  if (is_compiler) WH_TRY(check_is_compilable(&setup->source, flags, err));
  if (flags.count == 0 && is_compiler) {
    flags = wh_flags_default(arena);
    if (!options->targets.count && !setup->is_quiet)
      wh_console_note("no flags were given, so this compiles for a generic llvm-cpu");
  }
  setup->subject.flags = flags;
  return WH_OK;
}

// `against` is flags, a target or a toolchain.
static wh_status_t open_rival(wh_arena_t *arena, const char *against, wh_subject_t *subject,
                              wh_error_t *err) {
  if (!subject->run || subject->program->kind != WH_IREE_COMPILE)
    return wh_error_set(err, WH_INVALID, "--against needs iree-compile, and a run");
  wh_run_plan_t *plan = wh_arena_copy(arena, subject->run, 1, sizeof *plan);
  subject->run = plan;
  plan->rival = subject->program;
  plan->rival_flags = subject->flags;
  if (against[0] == '-') {
    wh_command_line_t typed;
    WH_TRY(wh_setup_read_command(arena, WH_STRINGS(against), &typed, err));
    plan->rival_flags = typed.flags;
    for (size_t i = 0; !wh_target_of_flags(typed.flags) && i < subject->flags.count; i++) {
      if (wh_flag_is_target(subject->flags.items[i]))
        WH_PUSH(arena, plan->rival_flags, subject->flags.items[i]);
    }
  } else if (wh_target_is_known(against)) {
    WH_TRY(wh_target_flags(arena, against, subject->flags, &plan->rival_flags, err));
  } else {
    const wh_toolchain_t *toolchain = NULL;
    WH_TRY(wh_toolchain_open(arena, against, &toolchain, err));
    plan->rival = wh_program_of_compiler(arena, toolchain);
  }
  plan->rival_flags =
      wh_flags_translate(arena, plan->rival->toolchain, plan->rival_flags, &(wh_strings_t){0});
  return WH_OK;
}

wh_status_t wh_setup_choose_program(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err) {
  WH_TRY(wh_setup_choose_command(arena, options, setup, err));
  WH_TRY(open_program(arena, options, setup->program_name, setup, err));
  wh_subject_t *subject = &setup->subject;
  wh_strings_t notes = {0};
  if (subject->program->toolchain)
    subject->flags = wh_flags_translate(arena, subject->program->toolchain, subject->flags, &notes);
  for (size_t i = 0; i < notes.count && !setup->is_quiet; i++)
    wh_console_note("%s", notes.items[i]);
  return options->against ? open_rival(arena, options->against, subject, err) : WH_OK;
}

wh_status_t wh_setup_choose_printer(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err) {
  setup->subject.flags = options->flags;
  return open_program(arena, options, options->tool ? options->tool : "iree-compile", setup, err);
}

wh_status_t wh_setup_choose_lowerer(wh_arena_t *arena, const wh_options_t *options,
                                    wh_setup_t *setup, wh_error_t *err) {
  wh_subject_t *subject = &setup->subject;
  const wh_toolchain_t *toolchain = subject->program ? subject->program->toolchain : NULL;
  if (!toolchain) {
    WH_TRY(wh_setup_open_toolchain(arena, options, setup, &toolchain, err));
    subject->program = wh_program_of_compiler(arena, toolchain);
  }
  wh_strings_t flags = wh_flags_default(arena);
  WH_PUSH(arena, flags, "--iree-input-demote-f64-to-f32=false");
  subject->flags = wh_flags_translate(arena, toolchain, flags, &(wh_strings_t){0});
  return WH_OK;
}

wh_status_t wh_setup_review(wh_arena_t *arena, const wh_options_t *options, const wh_setup_t *setup,
                            wh_verdict_t *verdict, wh_error_t *err) {
  if (setup->doubt && verdict->findings.items[0].class == WH_CLASS_PASS) {
    wh_verdict_withhold(arena, verdict, setup->doubt_class, setup->doubt);
  }
  return options->log ? wh_writer_write(options->log, verdict->log, err) : WH_OK;
}
