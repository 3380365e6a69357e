// oracle/ops/program/rules.h: shape rules for ops that hand values on unchanged.
#ifndef WH_ORACLE_OPS_PROGRAM_RULES_H
#define WH_ORACLE_OPS_PROGRAM_RULES_H

#include "oracle/shapes/site.h"

// Each result has the shape of the operand in its position.
void wh_rule_pass_on(wh_site_t *site);
// For a branch: the results are what each region yields.
void wh_rule_regions(wh_site_t *site);
// For a loop: the results are also its last operands, and each region's last arguments.
void wh_rule_loop(wh_site_t *site);
// For the terminator of either.
void wh_rule_yield(wh_site_t *site);

#endif
