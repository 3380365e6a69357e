// reducer/output/stock.h: the commands that show a run's failure with IREE's own programs.
#ifndef WH_REDUCER_OUTPUT_STOCK_H
#define WH_REDUCER_OUTPUT_STOCK_H

#include "cases/data.h"
#include "reducer/search/candidate.h"
#include "reducer/task.h"

#define WH_STOCK_MODULE "case.vmfb"

// How the commands tell a wrong result from a right one. With nothing set, the run itself fails.
typedef struct {
  size_t result;
  const wh_array_t *expected;  // For `--expected_output`, or NULL.
  wh_strings_t flags;          // More of the runtime's.
  const char *filter;          // An awk program that reads what is printed, or NULL.
} wh_stock_test_t;

typedef struct {
  wh_entry_calls_t calls;  // With inputs of the types that the compiled module takes.
  wh_stock_test_t test;
  wh_strings_t devices;
  bool is_reversed;  // The order of the emulated GPU's waves.
  bool is_timed;
} wh_stock_t;

// A case as its header spells it.
typedef struct {
  wh_strings_t flags;
  wh_exercise_t exercise;
  wh_strings_t right;  // A form for each result, or none.
} wh_spelled_case_t;

// Words, for a shell in the case's folder.
typedef struct {
  WH_LIST(wh_strings_t) compiles;
  wh_strings_t run;
  wh_strings_t filter;  // Empty, or what the run is piped into.
} wh_stock_commands_t;

// Writes any files that only these commands need.
wh_status_t wh_stock_spell(wh_data_writer_t *writer, const wh_candidate_t *candidate,
                           const wh_spelled_case_t *spelled, const wh_stock_t *stock,
                           wh_stock_commands_t *out_commands, wh_error_t *err);

// Likewise, and adds them as `stock` lines.
wh_status_t wh_stock_add(wh_data_writer_t *writer, const wh_candidate_t *candidate,
                         const wh_spelled_case_t *spelled, const wh_stock_t *stock,
                         wh_header_t *header, wh_error_t *err);

#endif
