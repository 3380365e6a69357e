// oracle/ops/structured/rules.h: shape rules for ops whose loops reach each operand through a map.
#ifndef WH_ORACLE_OPS_STRUCTURED_RULES_H
#define WH_ORACLE_OPS_STRUCTURED_RULES_H

#include "oracle/shapes/site.h"

// For linalg.generic, which may lose loops.
void wh_rule_generic(wh_site_t *site);
// For an op that keeps its loops. Its row has letters, as for wh_rule_letters, in case it has no
// `indexing_maps`.
void wh_rule_fixed_loops(wh_site_t *site);

#endif
