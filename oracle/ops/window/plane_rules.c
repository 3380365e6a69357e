// oracle/ops/window/plane_rules.c: shape rules that free the axes along which an op does nothing.
#include "oracle/ops/window/rules.h"
#include "oracle/ops/window/window.h"

// Ties `axes` of the first operand to those of every operand and result of its rank.
static void pass_through(wh_site_t *site, wh_axes_t axes, size_t operands) {
  wh_dims_t input = wh_site_operand(site, 0);
  for (size_t i = 1; i < operands + site->op->results.count; i++) {
    wh_dims_t other = i < operands ? wh_site_operand(site, i) : wh_site_result(site, i - operands);
    if (i < operands && !other.rank) continue;
    if (!wh_site_require(site, other.rank == input.rank)) return;
    for (size_t axis = 0; axis < input.rank; axis++) {
      if (!(axes & WH_AXIS(axis))) continue;
      wh_dim_equal(site, input.first + axis, other.first + axis);
      wh_dim_keep_axis(site, input.first + axis);
    }
  }
}

// Those that `place` names, or `absent`.
static wh_axes_t named_axes(wh_site_t *site, const char *place, int64_t absent) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_ints_t named = wh_site_has(site, place) ? wh_site_ints(site, place) : (wh_ints_t){&absent, 1};
  wh_axes_t axes = 0;
  for (size_t i = 0; i < named.count; i++) {
    wh_dim_t dim = wh_dim_at(site, input, named.items[i]);
    if (dim) axes |= WH_AXIS(dim - input.first);
  }
  return axes;
}

void wh_rule_batch(wh_site_t *site) {
  wh_dim_t batch = wh_dim_at(site, wh_site_operand(site, 0), 0);
  wh_dim_equal(site, batch, wh_dim_at(site, wh_site_result(site, 0), 0));
  wh_dim_keep_axis(site, batch);
}

void wh_rule_channels(wh_site_t *site) {
  pass_through(site, WH_AXES(0, 2), 1);
}

void wh_rule_planes(wh_site_t *site) {
  size_t rank = wh_site_operand(site, 0).rank;
  size_t spatial = wh_rank_in_name(site->op);
  if (wh_site_require(site, rank >= spatial))
    pass_through(site, WH_AXES(0, rank - spatial), site->op->operands.count);
}

void wh_rule_transform(wh_site_t *site) {
  size_t rank = wh_site_operand(site, 0).rank;
  const char *axes = wh_site_place(site, WH_ROLE_AXES);
  size_t count = axes ? 0 : wh_site_ints(site, "fft_length").count;
  if (!wh_site_require(site, count <= rank)) return;
  pass_through(site, axes ? ~named_axes(site, axes, -1) : WH_AXES(0, rank - count), 1);
}

// Without an axis, it is 1 or -2 by the opset.
void wh_rule_onnx_dft(wh_site_t *site) {
  wh_axes_t kept = named_axes(site, "axis", 1) | named_axes(site, "#2", -2);
  size_t rank = wh_site_operand(site, 0).rank;
  if (!site->is_refused) pass_through(site, WH_AXES(0, rank - 1) & ~kept, 1);
}

void wh_rule_onnx_crop(wh_site_t *site) {
  if (wh_site_has(site, "axes")) pass_through(site, ~named_axes(site, "axes", 0), 1);
}

// An axis whose size stays has a scale of about one, which holds for any smaller size too.
void wh_rule_onnx_resize(wh_site_t *site) {
  wh_dims_t input = wh_site_operand(site, 0);
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, input.rank == result.rank)) return;
  wh_axes_t same = 0;
  for (size_t i = 0; i < WH_MIN(input.rank, 2); i++) {
    int64_t size = wh_dim_size(site, input.first + i);
    if (size == wh_dim_size(site, result.first + i) && (size != WH_DYNAMIC || i == 0))
      same |= WH_AXIS(i);
  }
  if (wh_site_has(site, "#3")) {
    if (wh_site_has(site, "axes"))
      same &= ~named_axes(site, "axes", 0);
    else if (wh_site_require(site, !wh_site_has(site, "keep_aspect_ratio_policy")))
      wh_site_spell_sizes(site, "#3", result);
    wh_dims_keep_axes(site, result);
    for (size_t i = 0; i < result.rank; i++) {
      if (!(same & WH_AXIS(i))) wh_dim_freeze(site, result.first + i);
    }
  }
  pass_through(site, same, 1);
}

void wh_rule_affine_grid(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  if (!wh_site_require(site, result.rank > 2)) return;
  // The sizes are those of an image: the batch, the channels, and the result's spatial axes.
  wh_ints_t sizes = wh_site_ints(site, "#1");
  if (!wh_site_require(site, sizes.count == result.rank)) return;
  wh_dims_t image = {wh_dim_hidden(site, sizes.items[0]), sizes.count};
  for (size_t i = 1; i < sizes.count; i++) wh_dim_hidden(site, sizes.items[i]);
  wh_site_spell_sizes(site, "#1", image);
  wh_dims_keep_axes(site, image);
  wh_rule_batch(site);
  wh_dim_equal(site, image.first, result.first);
  for (size_t i = 2; i < image.rank; i++) wh_dim_equal(site, image.first + i, result.first + i - 1);
}

void wh_rule_aten_upsample_backward(wh_site_t *site) {
  wh_dims_t result = wh_site_result(site, 0);
  wh_rule_planes(site);
  wh_site_spell_sizes(site, "#2", result);
  wh_dim_freeze(site, wh_dim_at(site, result, -2));
  wh_dim_freeze(site, wh_dim_at(site, result, -1));
}

void wh_rule_butterflies(wh_site_t *site) {
  wh_dims_t real = wh_site_operand(site, site->op->operands.count - 2);
  wh_dims_equal(site, real, wh_site_operand(site, site->op->operands.count - 1));
  for (size_t i = 0; i < site->op->results.count; i++)
    wh_dims_equal(site, real, wh_site_result(site, i));
  wh_dim_freeze(site, wh_dim_at(site, real, -1));
}
