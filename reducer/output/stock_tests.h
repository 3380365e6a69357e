// reducer/output/stock_tests.h: ways to tell a wrong result with iree-run-module, which no right
// one fails.
#ifndef WH_REDUCER_OUTPUT_STOCK_TESTS_H
#define WH_REDUCER_OUTPUT_STOCK_TESTS_H

#include "oracle/eval/evaluate.h"
#include "reducer/output/stock.h"

typedef struct {
  wh_stock_test_t test;
  // The same test, for the answer that IREE gives. If that fails too, it is not for the values.
  wh_stock_test_t control;
} wh_stock_proposal_t;

typedef WH_LIST(wh_stock_proposal_t) wh_stock_proposals_t;

// The plainest first. Releases compare in different ways, so only a run tells which of them fails.
// The doubts of `right` are its allowances.
wh_stock_proposals_t wh_stock_propose(wh_arena_t *arena, wh_ports_t ports, wh_results_t right,
                                      wh_arrays_t got);

#endif
