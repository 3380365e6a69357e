// corpus/add.c: works in a scratch folder, so that the corpus gets a whole entry or nothing.
#include "corpus/add.h"

#include "base/batch.h"
#include "base/janitor.h"
#include "bisect/bisection.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "corpus/replay.h"
#include "reducer/reduce.h"

static wh_status_t find_row(wh_arena_t *arena, const wh_task_t *task, const wh_case_t *reduced,
                            wh_row_t *out_row, wh_error_t *err) {
  wh_prober_t prober;
  WH_TRY(
      wh_prober_of_case(arena, reduced, task->subject.limits, task->subject.rules, &prober, err));
  wh_bisection_t bisection;
  WH_TRY(wh_bisect(&prober, (wh_bounds_t){reduced->release, .tries_all = true}, &bisection, err));
  *out_row = wh_row_of_timeline(arena, bisection.timeline);
  if (wh_row_outcome(*out_row, reduced->release) == WH_SAME) return WH_OK;
  return wh_error_set(
      err, WH_INVALID,
      "the reduced case does not fail again from its header alone, as an entry must");
}

wh_status_t wh_corpus_check_place(wh_arena_t *arena, const char *path, wh_error_t *err) {
  if (wh_file_exists(path))
    return wh_error_set(err, WH_INVALID, "'%s' exists; remove it, or give another --name", path);
  wh_status_t status = wh_batch_plan(arena, wh_path_folder(arena, path), &(wh_batch_t){0}, err);
  return status == WH_OK ? WH_OK
                         : wh_error_advise(err, status, "name another folder with --corpus");
}

static wh_status_t add_copy(wh_batch_t *batch, const char *path, const char *name,
                            wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(batch->arena, path, &content, err));
  return wh_batch_add(batch, name, content, err);
}

// A file that a flag reads gets a name that is free, since another entry may have one like it.
static wh_status_t add_flag_file(wh_batch_t *batch, const char *flag, wh_case_t *reduced,
                                 wh_error_t *err) {
  wh_arena_t *arena = batch->arena;
  const char *own = wh_flag_path(flag);
  const char *path = wh_case_find_file(arena, reduced, own);
  if (!path || !wh_file_is_regular(path)) return WH_OK;
  const char *name = own;
  for (unsigned number = 2;
       wh_file_exists(wh_path_join(arena, batch->folder, name)) || wh_batch_has(batch, name);
       number++)
    name = wh_string_format(arena, "%u-%s", number, own);
  const char *renamed = wh_string_format(arena, "%.*s%s", (int)(own - flag), flag, name);
  for (size_t i = 0; i < reduced->header.count; i++) {
    wh_header_line_t *line = &reduced->header.items[i];
    line->value = wh_string_replace(arena, line->value, wh_command_join(arena, WH_STRINGS(flag)),
                                    wh_command_join(arena, WH_STRINGS(renamed)));
  }
  return add_copy(batch, path, name, err);
}

static wh_status_t write_entry(wh_arena_t *arena, wh_case_t *reduced, const char *source,
                               wh_row_t row, const char *path, wh_error_t *err) {
  wh_batch_t batch;
  WH_TRY(wh_batch_open(arena, wh_path_folder(arena, path), &batch, err));
  // Another whittle may have been quicker.
  WH_TRY(wh_corpus_check_place(arena, path, err));
  // These are named after the entry, so none is another entry's.
  wh_strings_t data = wh_data_files_of(arena, reduced->path);
  for (size_t i = 0; i < data.count; i++)
    WH_TRY(add_copy(&batch, data.items[i], wh_path_name(data.items[i]), err));
  for (size_t i = 0; i < reduced->flags.count; i++) {
    if (wh_flag_safety(reduced->flags.items[i]) == WH_FLAG_READS_DATA)
      WH_TRY(add_flag_file(&batch, reduced->flags.items[i], reduced, err));
  }
  WH_TRY(wh_batch_add(&batch, wh_path_name(path), wh_bug_print(arena, reduced, source, row), err));
  return wh_batch_commit(&batch, WH_BATCH_EXTENDS, err);
}

wh_status_t wh_corpus_add(wh_arena_t *arena, wh_task_t task, const char *source, const char *path,
                          const wh_bug_t **out_bug, wh_verdict_t *out_verdict, wh_error_t *err) {
  *out_bug = NULL;
  const wh_toolchain_t *toolchain = task.subject.program->toolchain;
  if (!toolchain || !toolchain->release) {
    return wh_error_set(
        err, WH_INVALID,
        "anyone must be able to replay an entry, so name a release that has the bug with --iree");
  }
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  task.output = wh_path_join(arena, folder, wh_path_name(path));
  wh_reduction_t reduction;
  WH_TRY(wh_reduce(arena, &task, &reduction, err));
  *out_verdict = reduction.baseline.verdict;
  if (reduction.ending == WH_ENDED_INTERRUPTED)
    return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (reduction.ending == WH_ENDED_UNREPEATABLE)
    wh_verdict_withhold(arena, out_verdict, WH_CLASS_INCONCLUSIVE, "it failed once, but not again");
  if (reduction.ending < WH_ENDED_DONE) return WH_OK;

  wh_case_t reduced;
  wh_row_t row;
  WH_TRY(wh_case_load(arena, task.output, &reduced, err));
  WH_TRY(find_row(arena, &task, &reduced, &row, err));
  wh_arena_t *own = wh_arena_create();
  wh_status_t status = write_entry(own, &reduced, source, row, path, err);
  wh_arena_destroy(own);
  if (status != WH_OK) return wh_error_wrap(err, status, "nothing was added");
  return wh_bug_load(arena, path, out_bug, err);
}
