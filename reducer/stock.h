// reducer/stock.h: the commands that show a run's failure with IREE's own programs.
#ifndef WH_REDUCER_STOCK_H
#define WH_REDUCER_STOCK_H

#include "cases/data.h"
#include "reducer/candidate.h"
#include "reducer/task.h"

// A case as its header spells it.
typedef struct {
  wh_strings_t flags;
  wh_exercise_t exercise;
  wh_strings_t right;  // A form for each result.
} wh_spelled_case_t;

// Adds the `stock` lines.
wh_status_t wh_stock_add(wh_data_writer_t *writer, const wh_task_t *task,
                         const wh_candidate_t *candidate, const wh_finding_t *finding,
                         const wh_spelled_case_t *spelled, wh_header_t *header, wh_error_t *err);

#endif
