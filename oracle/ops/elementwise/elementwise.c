// oracle/ops/elementwise/elementwise.c: shape rules for ops whose kernels are elsewhere.
#include "oracle/ops/elementwise/family.h"

// clang-format off
#define ANY(name) {name, wh_rule_broadcast, WH_TYPES_ANY}
#define FIXED(name) {name, wh_rule_broadcast, WH_TYPES_FIXED}

const wh_op_row_t wh_elementwise_ops[] = {
    FIXED("torch.aten.empty_like"), FIXED("torch.aten.full_like"), FIXED("torch.aten.ones_like"),
    FIXED("torch.aten.zeros_like"),
    
    ANY("linalg.abs"), ANY("linalg.add"), ANY("linalg.ceil"), ANY("linalg.copy"), ANY("linalg.div"),
    ANY("linalg.exp"), ANY("linalg.fill"), ANY("linalg.floor"), ANY("linalg.log"),
    ANY("linalg.map"), ANY("linalg.max"), ANY("linalg.min"), ANY("linalg.mul"), ANY("linalg.negf"),
    ANY("linalg.select"), ANY("linalg.sub"), ANY("linalg.yield"),
    ANY("stablehlo.return"), ANY("iree_linalg_ext.yield"), ANY("tensor.yield"),
    {0},
};
// clang-format on
