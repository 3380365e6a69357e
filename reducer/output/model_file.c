// reducer/output/model_file.c: has a framework rebuild a case file, and imports that again to see
// the failure.
#include "reducer/output/model_file.h"

#include <string.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/writer.h"
#include "cases/command.h"
#include "oracle/probe.h"
#include "oracle/resolve.h"
#include "reducer/output/case_file.h"
#include "reducer/output/graph.h"

// MLIR under such a name would mislead every program that opens it.
#define OTHER_FORMATS                                          \
  "(?i)\\.(" WH_MODEL_EXTENSIONS                               \
  "|py|pt|pth|tflite|pb|ipynb|gguf|safetensors|irpa|vmfb|zip|" \
  "tar|t?gz|xz|bz2|zst|7z)\\z"

typedef struct {
  wh_arena_t *arena;
  const wh_task_t *task;
  wh_model_file_t *file;
  wh_case_t reduced;
  wh_subject_t subject;
  const char *refusal;  // Why it cannot be written, or NULL.
} writer_t;

static const wh_framework_t *framework_of_output(const char *path) {
  for (size_t i = 0; i < WH_FRAMEWORK_COUNT; i++) {
    const char *extension = wh_frameworks[i].written_extension;
    if (extension && wh_string_ends_with(path, extension)) return &wh_frameworks[i];
  }
  return NULL;
}

static wh_status_t plan(wh_arena_t *arena, const wh_subject_t *subject, const char *path,
                        wh_model_file_t *file, wh_error_t *err) {
  const wh_framework_t *framework = framework_of_output(path);
  if (!framework) {
    if (!wh_regex_test(OTHER_FORMATS, path)) return WH_OK;
    return wh_error_set(err, WH_INVALID, "a result can only be a .mlir, .onnx or .py file");
  }
  if (subject->program->kind != WH_IREE_COMPILE) {
    return wh_error_set(err, WH_INVALID,
                        "only iree-compile can confirm a model, so name a .mlir file");
  }
  const wh_framework_t *own = wh_framework_of_module(subject->text);
  if (own != framework) {
    return wh_error_set(err, WH_INVALID, "%s is not made of %s, so name a .mlir%s%s file",
                        subject->name, framework->dialect, own ? " or " : "",
                        own ? own->written_extension : "");
  }
  *file = (wh_model_file_t){path, {framework}};
  WH_TRY(wh_importer_prepare(arena, subject->program->toolchain, &file->importer, err));
  if (file->importer.problem)
    return wh_error_set(err, WH_UNAVAILABLE, "%s", file->importer.problem);
  if (!file->importer.program) return WH_OK;
  return wh_error_set(err, WH_UNAVAILABLE,
                      "that needs IREE's Python bindings, so give --iree a release, a virtual "
                      "environment or a build tree");
}

wh_status_t wh_model_file_plan(wh_arena_t *arena, const wh_subject_t *subject, const char *path,
                               wh_model_file_t *out_file, wh_error_t *err) {
  *out_file = (wh_model_file_t){0};
  wh_status_t status = plan(arena, subject, path, out_file, err);
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "cannot write '%s'", path);
}

static bool is_script(const wh_model_file_t *file) {
  const wh_framework_t *framework = file->importer.framework;
  return !wh_string_equal(framework->written_extension + 1, framework->extension);
}

static const char *with_extension(wh_arena_t *arena, const char *path, const char *extension) {
  return wh_string_format(arena, "%.*s.%s", (int)(strrchr(path, '.') - path), path, extension);
}

// For a shell in the model's folder, where the files that the header names are too.
static const char *command_of(const writer_t *writer) {
  wh_arena_t *arena = writer->arena;
  const wh_toolchain_t *toolchain = writer->subject.program->toolchain;
  const char *name = wh_path_name(writer->file->path), *before = "";
  if (name[0] == '-') name = wh_path_join(arena, ".", name);
  if (is_script(writer->file)) {
    before = wh_string_format(arena, "%s && ", wh_command_join(arena, WH_STRINGS("python", name)));
    name = with_extension(arena, name, "exported.pt2");
  }
  wh_strings_t words = wh_strings_copy(
      arena, WH_STRINGS("whittle", "check", name, "--iree",
                        toolchain->release ? toolchain->release : toolchain->compiler));
  const wh_run_plan_t *run = writer->subject.run;
  if (run) WH_PUSH(arena, words, "--run");
  for (size_t i = 0; run && i < run->devices.count; i++)
    wh_strings_extend(arena, &words, WH_STRINGS("--device", run->devices.items[i]));
  wh_header_t header = writer->reduced.header;
  for (size_t i = 0; i < header.count; i++) {
    const char *key = header.items[i].key;
    if (key && wh_regex_test("\\A(input|expected|seed|sizes|timeout)\\z", key))
      WH_PUSH(arena, words, wh_string_format(arena, "--%s=%s", key, header.items[i].value));
  }
  WH_PUSH(arena, words, "--");
  wh_strings_extend(arena, &words, writer->reduced.flags);
  return wh_string_format(arena, "%s%s", before, wh_command_join(arena, words));
}

// The case's header has the flags and the inputs, and the task has what a header cannot say.
static wh_status_t open_case(writer_t *writer, const char *path, wh_error_t *err) {
  const wh_subject_t *original = &writer->task->subject;
  wh_overrides_t overrides = {
      .limits = original->limits, .rules = original->rules, .is_quiet = true};
  if (original->run) overrides.run = *original->run;
  overrides.run.exercise = (wh_exercise_t){0};
  WH_TRY(wh_case_load_own(writer->arena, path, &writer->reduced, err));
  WH_TRY(wh_subject_resolve(writer->arena, &writer->reduced, &overrides, &writer->subject, err));
  wh_subject_put_on(writer->arena, original->program, &writer->subject);
  return WH_OK;
}

static wh_status_t describe(writer_t *writer, wh_strings_t notes, const char **out_path,
                            wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  const wh_subject_t *subject = &writer->subject;
  wh_module_t *module = NULL;
  WH_TRY(wh_syntax_read(arena, &writer->task->printer, subject->name, subject->text, &module, err));
  wh_entry_calls_t calls;
  const wh_exercise_t *exercise = subject->run ? &subject->run->exercise : &(wh_exercise_t){0};
  WH_TRY(wh_exercise_calls(arena, exercise, module, false, &calls, err));
  if (calls.count != 1)
    return wh_error_set(err, WH_INVALID, "it takes several calls, and a model has one function");
  return wh_graph_write(arena, module, calls.items, notes, subject->limits.bytes, out_path, err);
}

static wh_status_t confirm(writer_t *writer, const char *made, const wh_finding_t *failure,
                           wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  wh_subject_t subject = writer->subject;
  wh_case_t model;
  made = with_extension(arena, made, writer->file->importer.framework->extension);
  WH_TRY(wh_case_open(arena, made, (wh_case_choice_t){.is_trusted = true}, &model, err));
  wh_subject_take_text(&subject, &model);
  subject.name = writer->file->path;
  subject.importer = &writer->file->importer;
  if (subject.run) {
    wh_run_plan_t *run = wh_arena_copy(arena, subject.run, 1, sizeof *run);
    run->exercise.functions = (wh_strings_t){0};
    subject.run = run;
  }
  wh_goal_t goal =
      writer->task->goal.kind == WH_GOAL_MATCH ? writer->task->goal : wh_goal_of(failure);
  const wh_finding_t *found = NULL;
  for (size_t i = 0; i < writer->task->repeats; i++) {
    wh_verdict_t verdict;
    WH_TRY(wh_probe(arena, &subject, NULL, &verdict, err));
    if (wh_goal_judge(&goal, &verdict, &found) == WH_SAME) return WH_OK;
  }
  writer->refusal =
      !found || found->class == WH_CLASS_PASS
          ? "it passes once it is imported again"
          : wh_string_format(arena, "once it is imported again, it gives '%s'",
                             wh_class_is_failure(found->class) ? found->signature : found->message);
  return WH_OK;
}

static wh_status_t rebuild(writer_t *writer, const char *case_path, const wh_finding_t *failure,
                           wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  wh_model_file_t *file = writer->file;
  const wh_framework_t *framework = file->importer.framework;
  wh_event_step("writing %s", file->path);
  WH_TRY(open_case(writer, case_path, err));
  const char *command = command_of(writer), *graph = NULL;
  WH_TRY(describe(writer, WH_STRINGS(failure->signature, command), &graph, err));
  wh_limits_t limits = {wh_seconds_to_read(writer->subject.limits), writer->subject.limits.bytes};
  wh_import_t made;
  WH_TRY(wh_importer_call(arena, &file->importer, framework->writer, WH_STRINGS(graph),
                          wh_string_format(arena, "model%s", framework->written_extension), limits,
                          &made, err));
  writer->refusal = made.output ? NULL : wh_import_explain(arena, &made);
  if (made.output) WH_TRY(confirm(writer, made.output, failure, err));
  if (writer->refusal) return WH_OK;
  wh_text_t content;
  WH_TRY(wh_file_read(arena, made.output, &content, err));
  const char *folder = wh_path_folder(arena, file->path);
  file->case_path = case_path;
  file->command = wh_string_equal(folder, ".")
                      ? command
                      : wh_string_format(arena, "%s && %s",
                                         wh_command_join(arena, WH_STRINGS("cd", folder)), command);
  return wh_writer_write(file->path, content, err);
}

// A module that is no model at all is one more reason to refuse.
static wh_status_t try_case(writer_t *writer, const char *case_path, const wh_finding_t *failure,
                            wh_error_t *err) {
  wh_status_t status = rebuild(writer, case_path, failure, err);
  if (status != WH_INVALID) return status;
  writer->refusal = wh_string_copy(writer->arena, wh_text_of(err->message));
  return WH_OK;
}

// The coarse passes leave each op as the framework made it.
static wh_status_t try_coarse_cut(writer_t *writer, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  const char *refusal = writer->refusal;
  wh_task_t *task = wh_arena_copy(arena, writer->task, 1, sizeof *task);
  task->output = wh_output_free_path(arena, task, ".cut.mlir");
  task->wants_triggers = false;
  task->skipped_passes = wh_strings_copy(arena, task->skipped_passes);
  for (const wh_pass_t *pass = wh_passes; pass < wh_passes + wh_pass_count; pass++) {
    if (pass->tier != WH_TIER_COARSE) WH_PUSH(arena, task->skipped_passes, pass->name);
  }
  wh_event_note("the result does not suit %s: %s; trying a larger one", writer->file->path,
                refusal);
  wh_reduction_t *cut = WH_NEW(arena, wh_reduction_t, 1);
  WH_TRY(wh_reduce(arena, task, cut, err));
  if (cut->ending == WH_ENDED_DONE) WH_TRY(try_case(writer, task->output, &cut->finding, err));
  if (writer->refusal) wh_writer_remove(task->output);
  return WH_OK;
}

static bool has_fine_wins(const wh_reduction_t *reduction) {
  for (size_t i = 0; i < wh_pass_count; i++) {
    if (wh_passes[i].tier != WH_TIER_COARSE && reduction->records[i].wins) return true;
  }
  return false;
}

wh_status_t wh_model_file_write(wh_arena_t *arena, const wh_task_t *task,
                                const wh_reduction_t *reduction, wh_model_file_t *file,
                                wh_error_t *err) {
  writer_t writer = {arena, task, file};
  wh_status_t status = reduction->ending == WH_ENDED_INTERRUPTED
                           ? wh_error_set(err, WH_INTERRUPTED, "interrupted")
                           : try_case(&writer, task->output, &reduction->finding, err);
  if (status == WH_OK && writer.refusal && has_fine_wins(reduction) &&
      wh_clock_now() < task->deadline)
    status = try_coarse_cut(&writer, err);
  if (status == WH_OK && writer.refusal)
    status = wh_error_set(err, WH_INVALID, "%s", writer.refusal);
  if (status == WH_OK) return WH_OK;
  wh_error_wrap(err, status, "cannot write '%s'", file->path);
  return wh_error_advise(err, status,
                         wh_string_format(arena, "the result is in '%s', as MLIR", task->output));
}
