// reducer/output/run_header.h: the header lines of a case that has to be run.
#ifndef WH_REDUCER_OUTPUT_RUN_HEADER_H
#define WH_REDUCER_OUTPUT_RUN_HEADER_H

#include "reducer/output/stock.h"

// Adds the candidate's calls, its right answers, and the stock commands unless those are NULL.
wh_status_t wh_run_output_add(wh_data_writer_t *writer, const wh_task_t *task,
                              const wh_candidate_t *candidate, const wh_stock_t *stock,
                              wh_strings_t flags, wh_header_t *header, wh_error_t *err);

#endif
