// oracle/ops/aliases.c: PyTorch's other names for its ops, which an export may leave in a module.
#include "oracle/ops/aliases.h"

#include "base/regex.h"

const wh_aten_alias_t wh_aten_aliases[] = {
    {"torch.aten.arccos", "torch.aten.acos"},
    {"torch.aten.arccosh", "torch.aten.acosh"},
    {"torch.aten.arcsin", "torch.aten.asin"},
    {"torch.aten.arcsinh", "torch.aten.asinh"},
    {"torch.aten.arctan", "torch.aten.atan"},
    {"torch.aten.arctan2", "torch.aten.atan2"},
    {"torch.aten.arctanh", "torch.aten.atanh"},

    {"torch.aten.clip", "torch.aten.clamp"},
    {"torch.aten.divide", "torch.aten.div"},
    {"torch.aten.multiply", "torch.aten.mul"},
    {"torch.aten.negative", "torch.aten.neg"},
    {"torch.aten.subtract", "torch.aten.sub"},

    {"torch.aten.greater", "torch.aten.gt"},
    {"torch.aten.greater_equal", "torch.aten.ge"},
    {"torch.aten.less", "torch.aten.lt"},
    {"torch.aten.less_equal", "torch.aten.le"},
    {"torch.aten.not_equal", "torch.aten.ne"},

    {"torch.aten.special_digamma", "torch.aten.digamma"},
    {"torch.aten.special_erf", "torch.aten.erf"},
    {"torch.aten.special_erfc", "torch.aten.erfc"},
    {"torch.aten.special_erfinv", "torch.aten.erfinv"},
    {"torch.aten.special_exp2", "torch.aten.exp2"},
    {"torch.aten.special_expit", "torch.aten.sigmoid"},
    {"torch.aten.special_gammaln", "torch.aten.lgamma"},
    {"torch.aten.special_log1p", "torch.aten.log1p"},
    {"torch.aten.special_logit", "torch.aten.logit"},
    {"torch.aten.special_logsumexp", "torch.aten.logsumexp"},
    {"torch.aten.special_psi", "torch.aten.digamma"},
    {"torch.aten.special_log_softmax", "torch.aten.log_softmax.int"},
    {"torch.aten.special_softmax", "torch.aten.softmax.int"},

    {"torch.aten.concat", "torch.aten.cat"},
    {"torch.aten.concatenate", "torch.aten.cat"},
    {"torch.aten.moveaxis", "torch.aten.movedim"},
    {"torch.aten.row_stack", "torch.aten.vstack"},
    {"torch.aten.swapaxes", "torch.aten.transpose.int"},
    {"torch.aten.swapdims", "torch.aten.transpose.int"},
    {"torch.aten.view_as", "torch.aten.reshape_as"},

    {"torch.aten.det", "torch.aten.linalg_det"},
    {"torch.aten.ger", "torch.aten.outer"},
    {"torch.aten.linalg_matmul", "torch.aten.matmul"},

    {"torch.aten.alpha_dropout", "torch.aten.dropout"},
    {"torch.aten.feature_alpha_dropout", "torch.aten.dropout"},
    {"torch.aten.feature_dropout", "torch.aten.dropout"},
    {0},
};

const char *wh_aten_out_of_place(wh_arena_t *arena, const char *name) {
  const wh_regex_t *method = wh_regex_of("^(torch\\.aten\\.\\w*[^_])_(\\.\\w+|)$");
  const wh_regex_t *augmented = wh_regex_of("^(torch\\.aten\\.__)i(\\w+__\\.\\w+)$");
  wh_match_t match;
  bool is_in_place = wh_regex_find(method, wh_text_of(name), &match) ||
                     wh_regex_find(augmented, wh_text_of(name), &match);
  return is_in_place ? wh_match_expand(arena, &match, "$1$2") : NULL;
}
