// corpus/add.c: works in a scratch folder, so that the corpus gets a whole entry or nothing.
#include "corpus/add.h"

#include "base/janitor.h"
#include "bisect/bisection.h"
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

// They are named after the entry, so none is another entry's.
static wh_status_t copy_data_files(wh_arena_t *arena, const char *reduced, const char *folder,
                                   wh_error_t *err) {
  wh_strings_t paths = wh_data_files_of(arena, reduced);
  for (size_t i = 0; i < paths.count; i++) {
    wh_text_t content;
    WH_TRY(wh_file_read(arena, paths.items[i], &content, err));
    WH_TRY(wh_file_write(wh_path_join(arena, folder, wh_path_name(paths.items[i])), content, err));
  }
  return WH_OK;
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
  wh_strings_t flags;
  WH_TRY(wh_case_load(arena, task.output, &reduced, err));
  WH_TRY(find_row(arena, &task, &reduced, &row, err));
  WH_TRY(wh_folder_make(wh_path_folder(arena, path), err));
  WH_TRY(wh_case_gather_data(arena, reduction.result->flags, wh_path_folder(arena, path), &flags,
                             err));
  WH_TRY(copy_data_files(arena, task.output, wh_path_folder(arena, path), err));
  WH_TRY(wh_bug_write(arena, &reduced, source, row, path, err));
  return wh_bug_load(arena, path, out_bug, err);
}
