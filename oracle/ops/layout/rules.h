// oracle/ops/layout/rules.h: the shape rules that several layout ops share.
#ifndef WH_ORACLE_OPS_LAYOUT_RULES_H
#define WH_ORACLE_OPS_LAYOUT_RULES_H

#include "oracle/shapes/site.h"

// Each size of the first operand and the result, aligned at their ends, keeps its ratio.
void wh_rule_in_proportion(wh_site_t *site);
// The op's sizes are its result's shape.
void wh_rule_filled(wh_site_t *site);
// The axes of the first operand that the op names are cut, and stay as they are. The others pass
// through to each result.
void wh_rule_cut(wh_site_t *site);
// The work of wh_rule_cut, for any two values. `part` lacks the axes that are cut if its rank is
// lower.
void wh_dims_pass_uncut(wh_site_t *site, wh_dims_t whole, wh_dims_t part);
// The first result, which a linalg op has as its last operand too.
wh_dims_t wh_site_destination(wh_site_t *site);
// For an op that gives the size of the axis that it names.
void wh_rule_dim(wh_site_t *site);
// The op's operands, or the items of the first if that is a list.
wh_values_t wh_site_listed(const wh_site_t *site);
// Each tensor of a list broadcasts to one shape. In a grid, each is one axis of that shape.
void wh_rule_stretched_together(wh_site_t *site);
// For a `torch.prim.ListUnpack`.
void wh_rule_unpacked(wh_site_t *site);

#endif
