// reducer/search/others.c: keeps other failures, with one file for each signature in a folder
// beside the result.
#include "reducer/search/others.h"

#include <unistd.h>

#include "base/writer.h"
#include "reducer/output/case_file.h"
#include "reducer/output/render.h"

enum { MOST_OTHERS = 10 };

static wh_other_t *find_other(wh_others_t *others, const char *signature) {
  for (size_t i = 0; i < others->list.count; i++) {
    if (wh_string_equal(others->list.items[i].signature, signature)) return &others->list.items[i];
  }
  return NULL;
}

static wh_status_t save(wh_arena_t *arena, wh_others_t *others, const wh_task_t *task,
                        const wh_candidate_t *candidate, const wh_finding_t *finding,
                        wh_error_t *err) {
  wh_rendering_t rendering;
  WH_TRY(wh_candidate_render(arena, task, candidate, &rendering, err));
  if (!rendering.pieces.count) return WH_OK;
  const char *folder = wh_output_beside(arena, task, ".others");
  for (unsigned number = 2; wh_path_is_taken(folder) && !wh_file_is_folder(folder); number++)
    folder = wh_output_beside(arena, task, wh_string_format(arena, "-%u.others", number));
  wh_key_t key = {0};
  wh_key_add_string(&key, finding->signature);
  const char *stem = wh_string_format(arena, "%s/%s-%.8s", folder, wh_class_name(finding->class),
                                      wh_key_name(arena, key));
  const char *path = wh_writer_free_path(others->arena, stem, ".mlir");
  WH_TRY(wh_folder_make(folder, err));
  wh_case_content_t content = {task->subject.program, candidate->flags, finding, rendering.pieces};
  WH_TRY(wh_output_write(task, path, &content, err));
  if (!find_other(others, finding->signature)) {
    WH_PUSH(others->arena, others->list,
            (wh_other_t){wh_intern_string(finding->signature), path,
                         .is_crash = finding->class == WH_CLASS_CRASH,
                         .pass = finding->pass ? wh_intern_string(finding->pass) : NULL});
  }
  find_other(others, finding->signature)->compute_ops = candidate->size[WH_SIZE_COMPUTE_OPS];
  return WH_OK;
}

wh_status_t wh_others_offer(wh_others_t *others, const wh_task_t *task,
                            const wh_candidate_t *candidate, const wh_finding_t *finding,
                            wh_error_t *err) {
  // A candidate's limits are tighter than the user's, so reaching one shows nothing.
  if (!wh_class_is_compilers_own(finding->class)) return WH_OK;
  if (candidate->size[WH_SIZE_COMPUTE_OPS] == 0) return WH_OK;
  const wh_other_t *known = find_other(others, finding->signature);
  if (known ? known->compute_ops <= candidate->size[WH_SIZE_COMPUTE_OPS]
            : others->list.count == MOST_OTHERS) {
    return WH_OK;
  }
  wh_arena_t *arena = wh_arena_create();
  wh_status_t status = save(arena, others, task, candidate, finding, err);
  wh_arena_destroy(arena);
  return status;
}

void wh_others_forget_crashes(wh_others_t *others, const char *pass) {
  size_t kept = 0;
  for (size_t i = 0; i < others->list.count; i++) {
    wh_other_t other = others->list.items[i];
    if (!other.is_crash || !wh_string_equal(other.pass, pass)) {
      others->list.items[kept++] = other;
      continue;
    }
    wh_writer_remove(other.path);
    // It goes only if it is empty.
    rmdir(wh_path_folder(others->arena, other.path));
  }
  others->list.count = kept;
}
