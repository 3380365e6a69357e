// ir/traits.c: the table of known ops.
#include "ir/traits.h"

#include <fnmatch.h>

#include "base/map.h"

// An op has the traits of every row whose shell pattern matches its name.
static const struct {
  const char *pattern;
  wh_traits_t traits;
} rows[] = {
    {"@(builtin|vm|gpu|spirv).module", WH_MODULE | WH_ISOLATED},
    {"*.func", WH_FUNCTION | WH_ISOLATED},
    {"util.initializer", WH_FUNCTION | WH_ISOLATED},
    {"@(flow|stream|hal).executable?(.variant|.source|.export)", WH_ISOLATED},
    {"iree_codegen.dispatch_config", WH_ISOLATED},
    {"flow.dispatch.workgroups", WH_ISOLATED},
    {"stream.@(async|cmd).@(execute|concurrent)", WH_ISOLATED},

    {"@(func|util|llvm|vm).return", WH_TERMINATOR | WH_RETURN},
    {"*.@(return|yield|assuming_yield|terminator|condition|in_parallel|unreachable)",
     WH_TERMINATOR},
    {"@(*[_.]end|scf.reduce|torch.operator_terminator|torch.shape.calculate.yield*)",
     WH_TERMINATOR},
    {"@(cf|llvm).br", WH_TERMINATOR | WH_BRANCH},
    {"@(cf|llvm).cond_br", WH_TERMINATOR | WH_TWO_WAY_BRANCH},
    {"@(cf|llvm).switch", WH_TERMINATOR},

    {"@(arith|stablehlo|mhlo|chlo|complex|index|llvm.mlir|flow.tensor).constant", WH_CONSTANT},
    {"tosa.const?(_shape)", WH_CONSTANT},
    {"torch.constant.*", WH_CONSTANT},
    {"torch.?(v)tensor.literal", WH_CONSTANT},
    {"@(onnx.Constant|ub.poison|util.unfoldable_constant)", WH_CONSTANT},
    {"torch.prim.ListConstruct", WH_LIST_CONSTRUCTOR},

    {"@(linalg|iree_linalg_ext|tm_tensor).*", WH_PAYLOAD},
    {"linalg.!(generic|reduce|map)", WH_HIDES_BODY},
    {"linalg.generic", WH_MAPS_OPERANDS},
    {"tensor.@(generate|pad)", WH_PAYLOAD},
    {"@(stablehlo|mhlo).@(reduce*|all_reduce|map|sort|scatter|select_and_scatter)", WH_PAYLOAD},

    {"@(func|util).call", WH_CALL},
    {"@(builtin.unrealized_conversion_cast|torch_c.*|tensor.cast)", WH_CAST},
    {"torch.@(derefine|tensor_static_info_cast)", WH_CAST},
    {"torch.operator", WH_CARRIES_NAME},

    {"scf.@(for|forall|parallel|if|while|execute_region|index_switch)", WH_CONTROL_FLOW},
    {"affine.@(for|parallel|if)", WH_CONTROL_FLOW},
    {"@(stablehlo|mhlo).@(while|if|case)", WH_CONTROL_FLOW},
    {"@(torch.prim|onnx).@(If|Loop)", WH_CONTROL_FLOW},
    {"flow.dispatch.region", WH_CONTROL_FLOW},
    {"@(scf|affine).for", WH_CARRIES_VALUES},

    {"onnx.@(Random*|Bernoulli|Multinomial)", WH_RANDOM},
    {"torch.@(aten|prims).@(rand|bernoulli|multinomial|uniform|normal|poisson)*", WH_RANDOM},
    {"torch.aten.@(exponential|geometric|cauchy|log_normal)*", WH_RANDOM},
    {"@(stablehlo|mhlo).rng", WH_RANDOM},
    {"tosa.rand_*", WH_RANDOM},
    {"onnx.Dropout", WH_RANDOM_IN_TRAINING},
    {"torch.aten.@(*dropout|rrelu?(_with_noise?(_functional)))?(_)", WH_RANDOM_IN_TRAINING},

    {"check.expect_*", WH_CHECK},
    {"*global[._]store*", WH_STORES_GLOBAL},
    {"hal.@(tensor|buffer_view|fence|device?(s)).*", WH_RUNTIME_GLUE},
    {"@(hal.@(element|encoding)_type|util.null)", WH_RUNTIME_GLUE},
    {"stream.@(tensor.@(import|export|sizeof)|resource.*alloc?(a)|timepoint.*)", WH_RUNTIME_GLUE},
};

wh_traits_t wh_traits_of(const char *kind) {
  static wh_map_t known;
  if (!known.arena) known.arena = wh_arena_create();
  wh_traits_t *traits = wh_map_get(&known, wh_text_of(kind));
  if (traits) return *traits;

  traits = WH_NEW(known.arena, wh_traits_t, 1);
  for (size_t i = 0; i < WH_COUNT_OF(rows); i++) {
    if (fnmatch(rows[i].pattern, kind, FNM_EXTMATCH) == 0) *traits |= rows[i].traits;
  }
  wh_map_put(&known, wh_text_of(wh_intern_string(kind)), traits);
  return *traits;
}
