// reducer/resume.c: a journal is named by all that its answers depend on.
#include "reducer/resume.h"

#include <stdio.h>

#include "base/console.h"
#include "reducer/output.h"

static wh_key_t key_of_answers(const wh_task_t *task) {
  wh_key_t key = wh_subject_key(&task->subject);
  wh_key_add_goal(&key, &task->goal);
  wh_key_add_string(&key, task->printer.program ? task->printer.program->stamp : NULL);
  return key;
}

// Later versions must keep this key, by which they know this one's journals.
static wh_journal_label_t label_of(wh_arena_t *arena, const wh_task_t *task) {
  wh_key_t key = {0};
  wh_key_add(&key, task->subject.text);
  wh_key_add_strings(&key, task->subject.flags);
  wh_key_add_string(&key, wh_path_absolute(arena, task->output));
  return (wh_journal_label_t){
      wh_key_name(arena, key),
      wh_string_format(arena, "whittle " WH_VERSION " (rules %d)", WH_RULES_VERSION)};
}

static void set_aside(wh_arena_t *arena, const wh_task_t *task, const char *path,
                      const char *maker) {
  rename(path, wh_string_format(arena, "%s.stale", path));
  wh_console_note("an earlier run was by %s, whose answers may no longer hold; starting anew",
                  maker);
  const char *kept = wh_output_beside(
      arena, task, task->syntax == WH_BYTECODE ? ".earlier.mlirbc" : ".earlier.mlir");
  if (!wh_file_exists(kept) && rename(task->output, kept) == 0)
    wh_console_note("its best result is now in %s", kept);
}

static void set_aside_other_versions(wh_arena_t *arena, const wh_task_t *task, const char *folder,
                                     wh_journal_label_t own) {
  wh_strings_t paths = wh_folder_glob(arena, folder, "*");
  for (size_t i = 0; i < paths.count; i++) {
    if (wh_string_ends_with(paths.items[i], ".stale")) continue;
    wh_journal_label_t label = wh_journal_read_label(arena, paths.items[i]);
    if (wh_string_equal(label.task, own.task) && label.maker &&
        !wh_string_equal(label.maker, own.maker)) {
      set_aside(arena, task, paths.items[i], label.maker);
    }
  }
}

wh_journal_t *wh_resume(wh_arena_t *arena, const wh_task_t *task) {
  wh_journal_label_t label = label_of(arena, task);
  const char *folder = NULL;
  wh_error_t problem;
  if (wh_folder_cache(arena, "journals", &folder, &problem) != WH_OK) {
    wh_console_note("going on without a journal: %s", problem.message);
    return wh_journal_open(arena, NULL, label);
  }
  const char *path = wh_path_join(arena, folder, wh_key_name(arena, key_of_answers(task)));
  if (task->is_fresh) {
    remove(path);
  } else if (!wh_file_exists(path)) {
    set_aside_other_versions(arena, task, folder, label);
  }
  wh_journal_t *journal = wh_journal_open(arena, path, label);
  if (wh_journal_count(journal)) {
    wh_console_note("resuming an earlier run, with its %zu answers; --fresh starts anew",
                    wh_journal_count(journal));
  }
  return journal;
}
