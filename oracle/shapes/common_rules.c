// oracle/shapes/common_rules.c: the shape rules that several families use.
#include <string.h>

#include "oracle/shapes/site.h"

void wh_rule_broadcast(wh_site_t *site) {
  const wh_op_t *op = site->op;
  // An op on buffers has its result among its operands, last.
  wh_dims_t result =
      op->results.count ? wh_site_result(site, 0) : wh_site_operand(site, op->operands.count - 1);
  size_t count = op->operands.count;
  if (site->row->broadcast_operands) count = site->row->broadcast_operands;
  wh_dims_free(site, result);
  for (size_t i = 0; i < count; i++) wh_dims_broadcast(site, wh_site_operand(site, i), result);
  for (size_t i = 1; i < op->results.count; i++)
    wh_dims_equal(site, wh_site_result(site, i), result);
}

void wh_rule_like_first(wh_site_t *site) {
  wh_dims_equal(site, wh_site_operand(site, 0), wh_site_result(site, 0));
}

void wh_rule_same_axes(wh_site_t *site) {
  wh_rule_like_first(site);
  wh_dims_keep_axes(site, wh_site_result(site, 0));
}

void wh_rule_any_sizes(wh_site_t *site) {
  wh_dims_keep_axes(site, wh_site_operand(site, 0));
}

// A broadcast axis is labelled by its distance from the letters, which is below every letter.
typedef struct {
  int label;
  wh_dim_t dim;
} labelled_t;

typedef WH_LIST(labelled_t) labels_t;

static bool label_value(wh_site_t *site, const char *form, wh_dims_t dims, labels_t *labels) {
  bool is_optional = *form == '?';
  form += is_optional;
  bool has_batch = *form == '*';
  form += has_batch;
  size_t letters = strlen(form);
  if (dims.rank < letters ? !is_optional : dims.rank > letters && !has_batch) return false;
  for (size_t back = 1; back <= dims.rank; back++) {
    int label = back <= letters ? form[letters - back] : (int)(back - letters);
    if (label != '.')
      WH_PUSH(site->arena, *labels, (labelled_t){label, dims.first + dims.rank - back});
  }
  return true;
}

static bool label_op(wh_site_t *site, const char *form, labels_t *labels) {
  wh_strings_t sides = wh_strings_split(site->arena, form, "->");
  for (size_t side = 0; side < sides.count; side++) {
    wh_strings_t values = wh_strings_split(site->arena, sides.items[side], ",");
    for (size_t i = 0; i < values.count; i++) {
      wh_dims_t dims = side == 0 ? wh_site_operand(site, i) : wh_site_result(site, i);
      if (!label_value(site, values.items[i], dims, labels)) return false;
    }
  }
  return true;
}

static void tie_labels(wh_site_t *site, labels_t labels) {
  for (size_t i = 0; i < labels.count; i++) {
    wh_dim_t widest = 0;
    for (size_t j = 0; j < labels.count; j++) {
      bool is_wider = !widest || wh_dim_size(site, labels.items[j].dim) != 1;
      if (labels.items[j].label == labels.items[i].label && is_wider) widest = labels.items[j].dim;
    }
    wh_dim_broadcast(site, labels.items[i].dim, widest);
    if (labels.items[i].label > WH_MAX_RANK) wh_dim_keep_axis(site, widest);
  }
}

void wh_site_tie_letters(wh_site_t *site, const char *letters) {
  wh_strings_t forms = wh_strings_split(site->arena, letters, "|");
  for (size_t i = 0; i < forms.count; i++) {
    labels_t labels = {0};
    if (!label_op(site, forms.items[i], &labels)) continue;
    tie_labels(site, labels);
    return;
  }
  wh_site_require(site, false);
}

void wh_rule_letters(wh_site_t *site) {
  wh_site_tie_letters(site, site->row->letters);
}
