// oracle/ops/aliases.c: PyTorch's other names for its ops, which an export may leave in a module.
#include "oracle/ops/aliases.h"

#include "base/regex.h"

// clang-format off
const wh_aten_alias_t wh_aten_aliases[] = {
    {"arccos", "acos"}, {"arccosh", "acosh"}, {"arcsin", "asin"}, {"arcsinh", "asinh"},
    {"arctan", "atan"}, {"arctan2", "atan2"}, {"arctanh", "atanh"},

    {"clip", "clamp"}, {"divide", "div"}, {"multiply", "mul"}, {"negative", "neg"},
    {"subtract", "sub"},

    {"greater", "gt"}, {"greater_equal", "ge"}, {"less", "lt"}, {"less_equal", "le"},
    {"not_equal", "ne"},

    {"special_digamma", "digamma"}, {"special_erf", "erf"}, {"special_erfc", "erfc"},
    {"special_erfinv", "erfinv"}, {"special_exp2", "exp2"}, {"special_expit", "sigmoid"},
    {"special_gammaln", "lgamma"}, {"special_log1p", "log1p"}, {"special_logit", "logit"},
    {"special_logsumexp", "logsumexp"}, {"special_psi", "digamma"},
    {"special_log_softmax", "log_softmax.int"}, {"special_softmax", "softmax.int"},

    {"concat", "cat"}, {"concatenate", "cat"}, {"moveaxis", "movedim"}, {"row_stack", "vstack"},
    {"swapaxes", "transpose.int"}, {"swapdims", "transpose.int"}, {"view_as", "reshape_as"},

    {"det", "linalg_det"}, {"ger", "outer"}, {"linalg_matmul", "matmul"},

    {"alpha_dropout", "dropout"}, {"feature_alpha_dropout", "dropout"},
    {"feature_dropout", "dropout"},
    {0},
};
// clang-format on

const char *wh_aten_out_of_place(wh_arena_t *arena, const char *name) {
  const wh_regex_t *method = wh_regex_of("^(torch\\.aten\\.\\w*[^_])_(\\.\\w+|)$");
  const wh_regex_t *augmented = wh_regex_of("^(torch\\.aten\\.__)i(\\w+__\\.\\w+)$");
  wh_match_t match;
  bool is_in_place = wh_regex_find(method, wh_text_of(name), &match) ||
                     wh_regex_find(augmented, wh_text_of(name), &match);
  return is_in_place ? wh_match_expand(arena, &match, "$1$2") : NULL;
}
