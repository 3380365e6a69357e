// oracle/ops/reduction/rules.h: shape rules for ops that work along axes.
//
// An op that names no axes keeps every axis.
#ifndef WH_ORACLE_OPS_REDUCTION_RULES_H
#define WH_ORACLE_OPS_REDUCTION_RULES_H

#include "oracle/shapes/site.h"

// Results lack the axes, or have them with size one. Other operands are more inputs, first values
// of the results, or scalars.
void wh_rule_reduce(wh_site_t *site);
// Operands and results have one shape, or broadcast to it as a scale and a mean do.
void wh_rule_along_axes(wh_site_t *site);

#endif
