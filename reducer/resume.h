// reducer/resume.h: finds the journal that an earlier run of the same task left.
#ifndef WH_REDUCER_RESUME_H
#define WH_REDUCER_RESUME_H

#include "reducer/journal.h"
#include "reducer/task.h"

// Says if it resumes.
wh_journal_t *wh_resume(wh_arena_t *arena, const wh_task_t *task);

#endif
