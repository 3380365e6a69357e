// oracle/ops/contraction/contraction.c: matrix products and attention.
#include "base/regex.h"
#include "oracle/ops/shapes/site.h"

static void gemm(wh_site_t *site) {
  site->detail = wh_string_format(site->arena, "%s,%s,?mn->mn",
                                  wh_site_int(site, "torch.onnx.transA", 0) ? "km" : "mk",
                                  wh_site_int(site, "torch.onnx.transB", 0) ? "nk" : "kn");
  wh_rule_letters(site);
}

static wh_indices_t dimension_numbers(wh_site_t *site, const char *key, wh_dims_t dims) {
  const char *numbers = wh_op_attr(site->op, "dot_dimension_numbers");
  const char *list = numbers ? wh_text_find(wh_text_of(numbers), key) : NULL;
  wh_match_t match;
  wh_ints_t axes = {0};
  if (list && wh_regex_find(wh_regex_of("\\[.*?\\]"), wh_text_of(list), &match)) {
    wh_site_require(
        site, wh_attr_read_ints(site->arena, wh_string_copy(site->arena, match.groups[0]), &axes));
  }
  wh_indices_t named = {0};
  for (size_t i = 0; i < axes.count; i++)
    WH_PUSH(site->arena, named, wh_dim_at(site, dims, axes.items[i]));
  return named;
}

// The result has the batch axes, then the other axes of each side that are not contracted.
static void dot_general(wh_site_t *site) {
  wh_dims_t sides[] = {wh_site_operand(site, 0), wh_site_operand(site, 1)};
  wh_dims_t result = wh_site_result(site, 0);
  wh_indices_t batch[] = {dimension_numbers(site, "lhs_batching", sides[0]),
                          dimension_numbers(site, "rhs_batching", sides[1])};
  wh_indices_t summed[] = {dimension_numbers(site, "lhs_contracting", sides[0]),
                           dimension_numbers(site, "rhs_contracting", sides[1])};
  wh_site_require(site, batch[0].count == batch[1].count && summed[0].count == summed[1].count);
  for (size_t i = 0; i < WH_MIN(summed[0].count, summed[1].count); i++)
    wh_dim_equal(site, summed[0].items[i], summed[1].items[i]);
  int64_t next = (int64_t)batch[0].count;
  for (size_t side = 0; side < WH_COUNT_OF(sides); side++) {
    for (size_t i = 0; i < batch[side].count; i++)
      wh_dim_equal(site, batch[side].items[i], wh_dim_at(site, result, (int64_t)i));
    for (wh_dim_t dim = sides[side].first; dim < sides[side].first + sides[side].rank; dim++) {
      if (!wh_indices_contain(batch[side], dim) && !wh_indices_contain(summed[side], dim)) {
        wh_dim_equal(site, dim, wh_dim_at(site, result, next++));
      }
    }
    wh_dims_keep_axes(site, sides[side]);
  }
}

#define MATMUL "*mk,*kn->*mn|*mk,k->*m|k,*kn->*n|k,k"
#define ATTENTION "bhle,bhse,bhsv,?bhls->bhlv|hle,hse,hsv,?hls->hlv"

const wh_op_row_t wh_contraction_ops[] = {
    {"onnx.Gemm", gemm, WH_TYPES_FLOATS},
    {"onnx.MatMul", wh_rule_letters, WH_TYPES_FLOATS, MATMUL},
    {"onnx.MatMulInteger", wh_rule_letters, WH_TYPES_FIXED, "*mk,*kn,?m,?n->*mn"},
    {"onnx.QLinearMatMul", wh_rule_letters, WH_TYPES_FIXED, "*mk,?m,?m,*kn,?n,?n,?m,?m->*mn"},
    {"stablehlo.dot", wh_rule_letters, WH_TYPES_ANY, "mk,kn->mn|mk,k->m|k,kn->n|k,k"},
    {"stablehlo.dot_general", dot_general, WH_TYPES_ANY},
    {"torch.aten.addmm", wh_rule_letters, WH_TYPES_FLOATS, "?mn,mk,kn->mn"},
    {"torch.aten.baddbmm", wh_rule_letters, WH_TYPES_FLOATS, "?bmn,bmk,bkn->bmn"},
    {"torch.aten.bmm", wh_rule_letters, WH_TYPES_FLOATS, "bmk,bkn->bmn"},
    {"torch.aten.dot", wh_rule_letters, WH_TYPES_FLOATS, "k,k"},
    {"torch.aten.linear", wh_rule_letters, WH_TYPES_FLOATS, "*mk,nk,?n->*mn|k,nk,?n->n"},
    {"torch.aten.matmul", wh_rule_letters, WH_TYPES_FLOATS, MATMUL},
    {"torch.aten.mm", wh_rule_letters, WH_TYPES_FLOATS, "mk,kn->mn"},
    {"torch.aten.mv", wh_rule_letters, WH_TYPES_FLOATS, "mk,k->m"},
    {"torch.aten.outer", wh_rule_letters, WH_TYPES_FLOATS, "m,n->mn"},
    {"torch.aten.scaled_dot_product_attention", wh_rule_letters, WH_TYPES_FLOATS, ATTENTION},
    {"torch.aten._scaled_dot_product_flash_attention_for_cpu", wh_rule_letters, WH_TYPES_FLOATS,
     "bhle,bhse,bhsv,?,?,?bhls->bhlv,bhl"},
    {"tosa.matmul", wh_rule_letters, WH_TYPES_FIXED, "bmk,bkn->bmn"},
    {0},
};
