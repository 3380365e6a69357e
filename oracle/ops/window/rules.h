// oracle/ops/window/rules.h: shape rules for ops that slide a window.
#ifndef WH_ORACLE_OPS_WINDOW_RULES_H
#define WH_ORACLE_OPS_WINDOW_RULES_H

#include "oracle/shapes/site.h"

// For linalg's named convolutions and poolings. The row's letters are the layouts of the input, the
// filter and the result, as in "n01c,01co,n01o": a digit for each spatial axis, and a letter for
// each other. Equal letters are equal sizes. `i` and `j` are reserved.
void wh_rule_linalg_window(wh_site_t *site);
void wh_rule_onnx_window(wh_site_t *site);
void wh_rule_aten_convolution(wh_site_t *site);
void wh_rule_aten_pool(wh_site_t *site);
void wh_rule_stablehlo_convolution(wh_site_t *site);
void wh_rule_stablehlo_window(wh_site_t *site);

// These free only the axes along which the op does nothing.

void wh_rule_batch(wh_site_t *site);
// The batch and the channels after it.
void wh_rule_channels(wh_site_t *site);
// For an op whose name gives the number of spatial axes, which come last.
void wh_rule_planes(wh_site_t *site);
// An op that names no axes transforms its last ones, as StableHLO's does.
void wh_rule_transform(wh_site_t *site);
void wh_rule_affine_grid(wh_site_t *site);
void wh_rule_aten_upsample_backward(wh_site_t *site);
void wh_rule_butterflies(wh_site_t *site);
void wh_rule_onnx_crop(wh_site_t *site);
void wh_rule_onnx_dft(wh_site_t *site);
void wh_rule_onnx_resize(wh_site_t *site);

#endif
