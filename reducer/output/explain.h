// reducer/output/explain.h: finds the nearest variants of a result that compile.
#ifndef WH_REDUCER_OUTPUT_EXPLAIN_H
#define WH_REDUCER_OUTPUT_EXPLAIN_H

#include "reducer/search/tester.h"

// Gives a sentence for each variant of the tester's best candidate that passes a whole compile.
wh_status_t wh_explain(wh_arena_t *arena, wh_trials_t *trials, const wh_tester_t *tester,
                       wh_strings_t *out_sentences, wh_error_t *err);

#endif
