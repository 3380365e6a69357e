// fuzz/generate/fine_print.h: what the ops' specifications demand, beyond what the op table says.
//
// The evaluator is lenient, since a module that it meets is valid already, and states its results'
// types. A generator has to know both. tests/long/test_fuzz.py holds this to the frameworks.
#ifndef WH_FUZZ_GENERATE_FINE_PRINT_H
#define WH_FUZZ_GENERATE_FINE_PRINT_H

#include "fuzz/generate/step.h"

// Whether the op is never generated.
bool wh_fine_print_bars(const wh_op_row_t *row);
// Whether a proposal is invalid, or asks for more than the evaluator can vouch for.
bool wh_fine_print_forbids(const wh_step_t *step);

// Whether a size of its first result depends on its operands' values.
bool wh_fine_print_sizes_by_values(const wh_op_row_t *row);
// A list counts as one.
size_t wh_fine_print_count_results(const wh_op_row_t *row);
// Of the first result, if neither the data nor the kernel shows it. Otherwise NULL.
const wh_element_t *wh_fine_print_result(const wh_step_t *step);

#endif
