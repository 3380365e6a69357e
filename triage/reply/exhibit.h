// triage/reply/exhibit.h: the values that show a reduced case's failure, as a comment prints them.
#ifndef WH_TRIAGE_REPLY_EXHIBIT_H
#define WH_TRIAGE_REPLY_EXHIBIT_H

#include "reducer/reduce.h"

// Forms, which are cut short if they are long.
typedef struct {
  wh_strings_t inputs;
  wh_strings_t right;
  wh_strings_t got;  // Empty if the run fails.
} wh_exhibit_t;

// Runs the result of a reduction whose failure needs a run.
wh_status_t wh_exhibit_take(wh_arena_t *arena, const wh_task_t *task,
                            const wh_reduction_t *reduction, wh_exhibit_t *out_exhibit,
                            wh_error_t *err);

wh_strings_t wh_exhibit_inputs(wh_arena_t *arena, wh_entry_calls_t calls);

#endif
