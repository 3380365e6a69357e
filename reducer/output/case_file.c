// reducer/output/case_file.c: builds a result's header.
#include "reducer/output/case_file.h"

#include <string.h>

#include "base/regex.h"
#include "base/writer.h"
#include "cases/command.h"
#include "ir/data/array_form.h"
#include "oracle/run/device_runner.h"
#include "reducer/output/run_header.h"

// The keys that say how to replay a module. A script may rely on them.
#define REPLAY_KEYS "^(RUN|iree|iree-commit|timeout|source)$"
// The keys that are written anew, and those that describe the module as it was.
#define OUTDATED_KEYS                             \
  "^(RUN|iree|iree-commit|" WH_HEADER_VERSION_KEY \
  "|timeout|class|signature|expect|frame|"        \
  "against|slow-ratio|"                           \
  "input|function|execute|seed|sizes|parameters|expected|right|got|stock|CHECK.*)$"

enum { LONGEST_EXPECTATION = 120 };

// The start of the message, up to what differs between runs or quotes the module.
static const char *expectation(wh_arena_t *arena, const wh_finding_t *finding) {
  if (!wh_class_is_failure(finding->class) || wh_classes[finding->class].stage >= WH_STAGE_COMPARE)
    return NULL;
  const char *piece =
      wh_regex_replace(arena, wh_regex_of("(:? +[%\"]|(?<!\\w)/| in \\w+::).*|^(SIG\\w+)\\K.*"),
                       finding->message, "");
  wh_text_t text = {piece, strnlen(piece, LONGEST_EXPECTATION)};
  while (piece[text.size] && text.size && piece[text.size] != ' ') text.size--;
  return text.size ? wh_string_copy(arena, text) : NULL;
}

// A header names no path, so a local build has to be given again.
static void add_baseline(wh_arena_t *arena, const wh_speed_plan_t *plan, wh_header_t *header) {
  wh_header_add(
      arena, header, "against",
      plan->baseline ? plan->baseline->toolchain->release : wh_command_join(arena, plan->flags));
  wh_header_add(arena, header, "slow-ratio", wh_string_format(arena, "%g", plan->threshold));
}

static void add_replay(wh_arena_t *arena, const wh_task_t *task, const wh_case_content_t *content,
                       wh_strings_t flags, wh_header_t *header) {
  const wh_toolchain_t *toolchain = content->program->toolchain;
  const wh_finding_t *finding = content->finding;
  wh_header_add(arena, header, "RUN",
                wh_string_format(arena, "%s %%s%s%s", content->program->name,
                                 flags.count ? " " : "", wh_command_join(arena, flags)));
  if (toolchain) {
    wh_header_add(arena, header, "iree", toolchain->release);
    const char *commit = toolchain->commit ? toolchain->commit : "unknown";
    wh_header_add(arena, header, "iree-commit", toolchain->release ? NULL : commit);
  }
  wh_header_add(arena, header, WH_HEADER_VERSION_KEY,
                wh_string_format(arena, "%d", WH_HEADER_VERSION));
  if (finding->is_hang || task->subject.source->timeout > 0) {
    wh_header_add(arena, header, "timeout",
                  wh_string_format(arena, "%g", task->subject.limits.seconds));
  }
  wh_header_add(arena, header, "class", wh_class_name(finding->class));
  wh_header_add(arena, header, "signature", finding->signature);
  wh_header_add(arena, header, "expect", expectation(arena, finding));
  if (finding->class == WH_CLASS_SLOW) add_baseline(arena, &task->subject.run->speed, header);
}

static void replace_data_files(wh_arena_t *arena, wh_strings_t written, wh_strings_t *files) {
  for (size_t i = 0; i < files->count; i++) {
    if (!wh_strings_contain(written, files->items[i])) wh_writer_remove(files->items[i]);
  }
  *files = (wh_strings_t){0};
  for (size_t i = 0; i < written.count; i++)
    WH_PUSH(arena, *files, wh_intern_string(written.items[i]));
}

static wh_status_t write_case(wh_arena_t *arena, const wh_task_t *task, const char *path,
                              const wh_case_content_t *content, wh_error_t *err) {
  wh_header_t header = {0};
  wh_data_writer_t writer = {arena, path};
  bool is_script = content->program->kind == WH_SCRIPT;
  if (!is_script) {
    wh_strings_t flags;
    WH_TRY(wh_case_gather_data(arena, content->flags, wh_path_folder(arena, path), &flags, err));
    add_replay(arena, task, content, flags, &header);
    if (content->to_run)
      WH_TRY(
          wh_run_output_add(&writer, task, content->to_run, content->stock, flags, &header, err));
  }
  for (size_t i = 0; i < task->subject.source->header.count; i++) {
    wh_header_line_t line = task->subject.source->header.items[i];
    if (!line.key) continue;
    if (is_script ? wh_regex_test(REPLAY_KEYS, line.key)
                  : !wh_regex_test(OUTDATED_KEYS, line.key)) {
      WH_PUSH(arena, header, line);
    }
  }
  wh_pieces_t pieces = {0};
  if (!wh_text_is_bytecode(content->module.items[0])) {
    WH_PUSH(arena, pieces, wh_text_of(wh_header_print(arena, header)));
  }
  for (size_t i = 0; i < content->module.count; i++)
    WH_PUSH(arena, pieces, content->module.items[i]);
  WH_TRY(wh_writer_write_pieces(path, pieces, err));
  if (content->to_run)
    replace_data_files(content->to_run->arena, writer.written, content->data_files);
  return WH_OK;
}

wh_status_t wh_output_write(const wh_task_t *task, const char *path,
                            const wh_case_content_t *content, wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = write_case(arena, task, path, content, err);
  wh_arena_destroy(arena);
  return status;
}

const char *wh_output_free_path(wh_arena_t *arena, const wh_task_t *task, const char *suffix) {
  return wh_writer_free_path(arena, wh_output_beside(arena, task, ""), suffix);
}

const char *wh_output_beside(wh_arena_t *arena, const wh_task_t *task, const char *suffix) {
  const char *stem = wh_regex_replace(arena, wh_regex_of("\\.mlir(bc)?\\z"), task->output, "");
  return wh_string_format(arena, "%s%s", stem, suffix);
}

wh_status_t wh_output_spares_data(wh_arena_t *arena, const wh_task_t *task, wh_error_t *err) {
  if (!task->subject.run) return WH_OK;
  wh_strings_t forms = wh_strings_copy(arena, task->subject.run->exercise.inputs);
  wh_strings_extend(arena, &forms, task->subject.run->exercise.expected);
  for (size_t i = 0; i < forms.count; i++) {
    const char *path = wh_form_path(forms.items[i]);
    wh_match_t role;
    if (path &&
        wh_regex_find(wh_regex_of("\\.(input|right)\\d+\\.(npy|bin)\\z"), wh_text_of(path),
                      &role) &&
        wh_file_is_same(path, wh_output_beside(arena, task, role.groups[0].data))) {
      return wh_error_set(
          err, WH_INVALID,
          "the data of '%s' would overwrite '%s', which is an input; give another -o", task->output,
          path);
    }
  }
  return WH_OK;
}

const char *wh_output_command(wh_arena_t *arena, const wh_program_t *program, const char *path,
                              wh_strings_t flags) {
  wh_strings_t words = wh_strings_copy(arena, program->words);
  WH_PUSH(arena, words, path);
  wh_strings_extend(arena, &words, flags);
  if (program->kind != WH_SCRIPT) wh_strings_extend(arena, &words, WH_STRINGS("-o", "/dev/null"));
  return wh_command_join(arena, words);
}
