// oracle/ops/program/rules.c: shape rules for ops that hand values on unchanged.
#include "oracle/ops/program/rules.h"

static void tie(wh_site_t *site, const wh_value_t *a, const wh_value_t *b) {
  wh_dims_equal(site, wh_site_value(site, a), wh_site_value(site, b));
}

// Dynamic sizes that come as operands would not follow a change.
static bool is_static(const wh_site_t *site, wh_values_t values) {
  for (size_t i = 0; i < values.count; i++) {
    wh_dims_t dims = wh_site_value(site, values.items[i]);
    for (wh_dim_t dim = dims.first; dim < dims.first + dims.rank; dim++) {
      if (wh_dim_size(site, dim) == WH_DYNAMIC) return false;
    }
  }
  return true;
}

void wh_rule_pass_on(wh_site_t *site) {
  const wh_op_t *op = site->op;
  if (!wh_site_require(
          site, op->operands.count == op->results.count ||
                    (op->operands.count > op->results.count && is_static(site, op->results))))
    return;
  for (size_t i = 0; i < op->results.count; i++)
    tie(site, op->operands.items[i], op->results.items[i]);
}

// Whether the last of `values` have the very types of the op's results.
static bool ends_like_results(const wh_op_t *op, wh_values_t values) {
  if (values.count < op->results.count) return false;
  for (size_t back = 1; back <= op->results.count; back++) {
    if (values.items[values.count - back]->type !=
        op->results.items[op->results.count - back]->type)
      return false;
  }
  return true;
}

static void tie_to_results(wh_site_t *site, const wh_op_t *op, wh_values_t values) {
  for (size_t back = 1; back <= op->results.count; back++)
    tie(site, values.items[values.count - back], op->results.items[op->results.count - back]);
}

// Whether the op's rule ties its results to its regions. A loop's condition yields no results.
static bool is_plain(const wh_site_t *site, const wh_op_t *op) {
  const wh_op_row_t *row = wh_op_row(op);
  bool is_loop = row && row->shape_rule == wh_rule_loop;
  if (!is_loop && !(row && row->shape_rule == wh_rule_regions)) return false;
  if (!is_static(site, op->results) || (is_loop && !ends_like_results(op, op->operands)))
    return false;
  for (size_t i = 0; i < op->regions.count; i++) {
    wh_blocks_t blocks = op->regions.items[i]->blocks;
    if (!blocks.count) continue;
    const wh_op_t *yield = wh_block_terminator(blocks.items[0]);
    wh_values_t arguments = blocks.items[0]->arguments;
    if (blocks.count > 1 || !yield ||
        (is_loop ? !ends_like_results(op, arguments) : arguments.count != 0))
      return false;
    bool is_condition = is_loop && i + 1 < op->regions.count && yield->operands.count == 1;
    if (!is_condition && !ends_like_results(op, yield->operands)) return false;
  }
  return true;
}

void wh_rule_regions(wh_site_t *site) {
  const wh_op_t *op = site->op;
  if (!wh_site_require(site, is_plain(site, op))) return;
  for (size_t i = 0; i < op->regions.count; i++) {
    wh_blocks_t blocks = op->regions.items[i]->blocks;
    const wh_op_t *yield = blocks.count ? wh_block_terminator(blocks.items[0]) : NULL;
    if (yield && ends_like_results(op, yield->operands)) tie_to_results(site, op, yield->operands);
  }
}

void wh_rule_loop(wh_site_t *site) {
  const wh_op_t *op = site->op;
  wh_rule_regions(site);
  if (site->is_refused) return;
  tie_to_results(site, op, op->operands);
  for (size_t i = 0; i < op->regions.count; i++) {
    wh_blocks_t blocks = op->regions.items[i]->blocks;
    if (blocks.count) tie_to_results(site, op, blocks.items[0]->arguments);
  }
}

void wh_rule_yield(wh_site_t *site) {
  const wh_op_t *parent = wh_op_parent(site->op);
  if (parent && is_plain(site, parent) && ends_like_results(parent, site->op->operands))
    tie_to_results(site, parent, site->op->operands);
}
