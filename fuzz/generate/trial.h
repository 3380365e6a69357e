// fuzz/generate/trial.h: has the evaluator accept a proposed op, and say what it gives.
#ifndef WH_FUZZ_GENERATE_TRIAL_H
#define WH_FUZZ_GENERATE_TRIAL_H

#include "fuzz/generate/step.h"

// False if the op breaks its own rules, or a result is undefined, on a knife edge, not finite,
// empty or large.
// Otherwise gives its lines, and its results with their types.
bool wh_step_try(const wh_step_t *step, const char **out_lines, wh_graph_values_t *out_results);

#endif
