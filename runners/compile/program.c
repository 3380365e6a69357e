// runners/compile/program.c: runs a program as a subprocess, or hands the run to a worker.
#include "runners/compile/program.h"

#include "base/file.h"
#include "base/janitor.h"
#include "runners/compile/workers.h"
#include "runners/toolchain/flags.h"

// These belong to iree-compile's `main`, and not to the library.
#define FLAGS_OF_MAIN "^(compile-(mode|from|to)|output-format|verify|emit-mlir-bytecode)$"

const wh_program_t *wh_program_of_compiler(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  wh_program_t *program = WH_NEW(arena, wh_program_t, 1);
  *program = (wh_program_t){.kind = WH_IREE_COMPILE,
                            .name = WH_COMPILER_NAME,
                            .stamp = toolchain->stamp,
                            .toolchain = toolchain,
                            .workers = wh_workers_create(arena, toolchain)};
  WH_PUSH(arena, program->words, toolchain->compiler);
  return program;
}

wh_status_t wh_program_of_opt(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                              const wh_program_t **out_program, wh_error_t *err) {
  wh_program_t *program = WH_NEW(arena, wh_program_t, 1);
  *program = (wh_program_t){
      .kind = WH_OPT_TOOL, .name = WH_OPT_NAME, .stamp = toolchain->stamp, .toolchain = toolchain};
  if (toolchain->opt) {
    WH_PUSH(arena, program->words, toolchain->opt);
  } else if (toolchain->library) {
    wh_strings_extend(arena, &program->words,
                      WH_STRINGS(wh_worker_path(arena), "opt", toolchain->library));
  } else {
    return wh_error_set(err, WH_UNAVAILABLE, "there is no iree-opt or libIREECompiler.so for %s",
                        toolchain->compiler);
  }
  *out_program = program;
  return WH_OK;
}

bool wh_program_is_irees(const char *name) {
  return wh_string_equal(name, WH_COMPILER_NAME) || wh_string_equal(name, WH_OPT_NAME);
}

wh_status_t wh_program_of_toolchain(wh_arena_t *arena, const wh_toolchain_t *toolchain,
                                    const char *name, const wh_program_t **out_program,
                                    wh_error_t *err) {
  if (wh_string_equal(name, WH_OPT_NAME))
    return wh_program_of_opt(arena, toolchain, out_program, err);
  *out_program = wh_program_of_compiler(arena, toolchain);
  return WH_OK;
}

// `path` is NULL if `name` was not found.
static wh_status_t place_program(wh_arena_t *arena, const char *name, const char *path,
                                 wh_program_t *program, wh_error_t *err) {
  if (!path && wh_file_exists(name))
    return wh_error_set(err, WH_INVALID, "'%s' is not executable; try chmod +x", name);
  if (!path) return wh_error_set(err, WH_UNAVAILABLE, "there is no program called '%s'", name);
  program->name = wh_path_name(name);
  program->stamp = wh_file_stamp(arena, path);
  WH_PUSH(arena, program->words, path);
  return WH_OK;
}

wh_status_t wh_program_find_tool(wh_arena_t *arena, const char *name,
                                 const wh_program_t **out_program, wh_error_t *err) {
  wh_program_t tool = {.kind = WH_OPT_TOOL};
  WH_TRY(place_program(arena, name, wh_path_of_program(arena, name), &tool, err));
  *out_program = wh_arena_copy(arena, &tool, 1, sizeof tool);
  return WH_OK;
}

wh_status_t wh_program_find_script(wh_arena_t *arena, const char *name, wh_strings_t arguments,
                                   bool is_inverted, const wh_program_t **out_program,
                                   wh_error_t *err) {
  wh_program_t script = {.kind = WH_SCRIPT, .is_inverted = is_inverted};
  const char *path =
      wh_file_is_program(name) ? wh_path_absolute(arena, name) : wh_path_of_program(arena, name);
  WH_TRY(place_program(arena, name, path, &script, err));
  wh_strings_extend(arena, &script.words, arguments);
  script.stamp = wh_string_format(arena, "%s\n%d\n%s", script.stamp, is_inverted,
                                  wh_strings_join(arena, arguments, "\n"));
  *out_program = wh_arena_copy(arena, &script, 1, sizeof script);
  return WH_OK;
}

bool wh_program_lasts(const wh_program_t *program) {
  return program->toolchain && !program->toolchain->is_wrapper;
}

const char *wh_program_origin(const wh_program_t *program) {
  return program->toolchain ? program->toolchain->name : program->words.items[0];
}

static bool is_absent_or(const char *value, const char *allowed) {
  return !value || wh_string_equal(value, allowed);
}

static bool can_embed(const wh_program_t *program, wh_strings_t flags) {
  const char *mode = wh_flags_value(flags, "compile-mode");
  return program->workers && (is_absent_or(mode, "std") || is_absent_or(mode, "hal-executable")) &&
         is_absent_or(wh_flags_value(flags, "output-format"), "vm-bytecode") &&
         !wh_flags_value(flags, "split-input-file") &&
         !wh_flags_value(flags, "dump-compilation-phases-to");
}

wh_status_t wh_program_warm_up(const wh_program_t *program, wh_strings_t flags, wh_error_t *err) {
  if (!can_embed(program, flags)) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status =
      wh_workers_warm_up(program->workers, wh_flags_without(arena, flags, FLAGS_OF_MAIN), err);
  wh_arena_destroy(arena);
  return status;
}

// Leaves the run without a job if there is no worker for it.
static wh_status_t start_embedded(wh_arena_t *arena, const wh_program_t *program,
                                  const wh_request_t *request, const char *folder, wh_run_t *run,
                                  wh_error_t *err) {
  wh_strings_t flags = request->flags;
  const char *verify = wh_flags_value(flags, "verify");
  const char *fields[WH_FIELD_COUNT] = {
      [WH_FIELD_ACTION] = "compile",
      [WH_FIELD_INPUT] = request->input,
      [WH_FIELD_OUTPUT] = request->needs_output ? run->output : NULL,
      [WH_FIELD_LOG] = run->log,
      [WH_FIELD_TMPDIR] = folder,
      [WH_FIELD_MODE] = wh_flags_value(flags, "compile-mode"),
      [WH_FIELD_FROM] = wh_flags_value(flags, "compile-from"),
      [WH_FIELD_TO] =
          request->stop_after ? request->stop_after : wh_flags_value(flags, "compile-to"),
      [WH_FIELD_VERIFY] = wh_string_equal(verify, "0") ? "false" : verify,
  };
  return wh_workers_start(arena, program->workers, wh_flags_without(arena, flags, FLAGS_OF_MAIN),
                          fields, request->limits, &run->job, err);
}

static wh_status_t start_process(wh_arena_t *arena, const wh_program_t *program,
                                 const wh_request_t *request, const char *folder, wh_run_t *run,
                                 wh_error_t *err) {
  wh_command_t command = {.words = wh_strings_copy(arena, program->words), .log = run->log};
  wh_strings_t flags = request->flags;
  if (request->stop_after) {
    flags = wh_flags_without(arena, flags, "^compile-to$");
    WH_PUSH(arena, flags, wh_string_format(arena, "--compile-to=%s", request->stop_after));
  }
  if (program->kind == WH_SCRIPT) {
    WH_PUSH(arena, command.words, request->input);
    command.folder = wh_path_folder(arena, request->input);
  } else {
    wh_strings_extend(arena, &command.words, WH_STRINGS(request->input, "-o", run->output));
    wh_strings_extend(arena, &command.words, flags);
    command.environment = wh_toolchain_environment(arena, program->toolchain);
  }
  // A compiler that is killed while it links leaves its files behind.
  WH_PUSH(arena, command.environment, wh_string_format(arena, "TMPDIR=%s", folder));
  return wh_job_start(arena, &command, request->limits, &run->job, err);
}

wh_status_t wh_program_start(wh_arena_t *arena, const wh_program_t *program,
                             const wh_request_t *request, wh_run_t *out_run, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  *out_run = (wh_run_t){.input = request->input,
                        .log = wh_path_join(arena, folder, "log"),
                        .output = wh_path_join(arena, folder, "output")};
  if (request->may_embed && can_embed(program, request->flags)) {
    WH_TRY(start_embedded(arena, program, request, folder, out_run, err));
    out_run->is_embedded = out_run->job != NULL;
  }
  return out_run->job ? WH_OK : start_process(arena, program, request, folder, out_run, err);
}

wh_status_t wh_program_run(wh_arena_t *arena, const wh_program_t *program,
                           const wh_request_t *request, wh_run_t *out_run, wh_error_t *err) {
  for (bool is_second = false;; is_second = true) {
    WH_TRY(wh_program_start(arena, program, request, out_run, err));
    WH_TRY(wh_job_wait(out_run->job, err));
    wh_job_result_t result = wh_job_result(out_run->job);
    if (result.blames_disk) return wh_scratch_blame_disk(err);
    if (is_second || !wh_job_was_killed(result)) return WH_OK;
  }
}
