// oracle/ops/indexing/rules.h: shape rules that several kinds of indexing share.
#ifndef WH_ORACLE_OPS_INDEXING_RULES_H
#define WH_ORACLE_OPS_INDEXING_RULES_H

#include "oracle/shapes/site.h"

// Speaks of a dimension that the operand at `indices` indexes.
void wh_dim_indexed(wh_site_t *site, wh_dim_t indexed, size_t indices);
// Keeps both axes. They change together if they are of one size, and otherwise not at all.
void wh_dim_follow(wh_site_t *site, wh_dim_t a, wh_dim_t b);
// Likewise for `count` dimensions, from an axis of each on.
void wh_dims_follow(wh_site_t *site, wh_dims_t a, size_t in_a, wh_dims_t b, size_t in_b,
                    size_t count);

// The op's axis, of the first operand, stays as it is. The others pass to every result. If it
// names none, the axis is the last.
void wh_rule_other_axes(wh_site_t *site);
// The data decides the size of each result, so the first operand may change if they are dynamic.
// It refuses an op that is given an axis, or a size for its result.
void wh_rule_sized_by_data(wh_site_t *site);

#endif
