// oracle/ops/window/rules.h: shape rules for ops that slide a window.
#ifndef WH_ORACLE_OPS_WINDOW_RULES_H
#define WH_ORACLE_OPS_WINDOW_RULES_H

#include "oracle/ops/shapes/site.h"

// For linalg's named convolutions and poolings. `detail` has the layouts of the input, the filter
// and the result, as in "n01c,01co,n01o": a digit for each spatial axis, and a letter for each
// other. Equal letters are equal sizes. `i` and `j` are reserved.
void wh_rule_linalg_window(wh_site_t *site);
// `detail` is "pool", "transposed" or NULL.
void wh_rule_onnx_window(wh_site_t *site);
// `detail` is the place of the groups.
void wh_rule_aten_convolution(wh_site_t *site);
// `detail` is the place of `ceil_mode`.
void wh_rule_aten_pool(wh_site_t *site);
void wh_rule_stablehlo_convolution(wh_site_t *site);

#endif
