// oracle/ops/elementwise/functions.h: the functions of numbers that other families use too.
#ifndef WH_ORACLE_OPS_ELEMENTWISE_FUNCTIONS_H
#define WH_ORACLE_OPS_ELEMENTWISE_FUNCTIONS_H

#include "oracle/eval/arithmetic.h"

// These prefer a number to NaN.
extern const wh_function_t wh_fn_max_number, wh_fn_min_number;
extern const wh_function_t wh_fn_conjugate;

#endif
