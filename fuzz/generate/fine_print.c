// fuzz/generate/fine_print.c: tables of the ops that are exceptions, as patterns.
#include "fuzz/generate/fine_print.h"

#include "base/regex.h"

// Each matches the start of a step's description. An aten op comes with all its overloads.
#define ATEN(names) "\\Atorch\\.aten\\.(?:" names ")\\b(?:\\.\\w+)?"
#define ONNX(names) "\\Aonnx\\.(?:" names ")\\b"
#define OF_ANY " of [^,]+"
#define OF_INTEGERS " of u?i\\d+"

static const char *const barred[] = {
    // They give numbers, and no tensor.
    ATEN("(Bool|Float|Int|len)\\.Tensor|\\w+Implicit|_local_scalar_dense|_assert\\w+|dim|item|"
         "is_floating_point|(sym_)?(numel|size)"),
    // They depend on how an operand is stored, or need one that is quantized, complex or f64.
    ATEN("resize|dequantize|view(_copy)?\\.dtype|view_as_(complex|real)|complex|polar|fft_\\w+|"
         "float_power"),
    // They take what another op has given, or give factors that are not unique.
    ATEN("_(log_)?softmax_backward_data|max_unpool3d|_linalg_det"),
    // Its kernel leaves the type of its mask to the module.
    ATEN("native_dropout"),
    // ONNX has none of these in the opset that is generated.
    ONNX("BitCast|CumProd|Expm1|Log1p|LogCumSumExp|GeGLU|SwiGLU"),
    ONNX("DFT"),
    "\\Astablehlo\\.(dynamic_reshape|fft|batch_norm_grad)\\b",
};

static const char *const forbidden[] = {
    ATEN("\\w+_backward|conv\\w+|_convolution") OF_INTEGERS,
    ATEN("_(log_)?softmax") ".*#2=1",
    ATEN("conv\\dd\\.padding") ".*#3=[^#]*[23].*same",
    ATEN("index_(select|add|copy|fill)") OF_ANY ", rank \\d, #1=-?\\d, rank [^1]",
    ATEN("linalg_norm|meshgrid") OF_ANY ", rank [2-9]",
    ATEN("masked_fill\\.Tensor") ".*rank [^0]\\z",
    ATEN("pow\\.Tensor_Scalar") OF_INTEGERS ".*#1=-",
    ATEN("renorm") OF_ANY ", rank [01]",
    ATEN("renorm") ".*#[13]=(-|0(,|\\z))",
    ATEN("slice_scatter") OF_ANY ", rank (\\d), rank (?!\\1)",
    ATEN("all|any") " of ui8",
    ATEN("bincount") " of (?!i64, rank 1, #2)",
    ATEN("clamp|clip") OF_ANY ", rank \\d\\z",
    ATEN("(elu|leaky_relu)_backward") ".*#[34]=1",
    ATEN("frobenius_norm") ".*#1=([^#,]+, ){3}",
    ATEN("gelu_backward") OF_ANY ", rank (\\d), rank (?!\\1)",
    ATEN("group_norm") OF_ANY ", rank 1",
    ATEN("linalg_(vector_)?norm") ".*#4=",
    ATEN("pad") ".*#2=(?!constant).*#3=",
    ATEN("scaled_dot_product_attention") OF_ANY "(, rank \\d){4}.*#5=1",
    ATEN("pad") OF_ANY "(?!, rank 3, #1=\\d, \\d, #|, rank 4, #1=(\\d, ){4}#),.*#2=(?!constant)",
    ATEN("scaled_dot_product_attention") OF_ANY "(, rank \\d){3}, rank [01]",
    ATEN("softshrink") ".*#1=-",
    ATEN("tensor\\.(bool|float)") ".*#3=1",
    ONNX("BitShift") " of i",
    ONNX("Compress|Unique") " of bf16",
    ONNX("MeanVarianceNormalization") " of (?!f32)",
    ONNX("Celu") " of (?!f32)",
    ONNX("Cast|CastLike") ".*(round_mode|saturate)=",
    ONNX("CenterCropPad") "(?!.*axes=)",
    ONNX("DepthToSpace|SpaceToDepth|LRN|MeanVarianceNormalization") OF_ANY ", rank [^4]",
    ONNX("Gemm") OF_ANY "(?!, rank 2, rank 2)(?=,)",
    ONNX("InstanceNormalization|GroupNormalization") OF_ANY ", rank [12]",
    ONNX("LRN") ".*(size=2|=-)",
    ONNX("MeanVarianceNormalization") "(?!.*axes=)",
    ONNX("Col2Im") OF_ANY ", rank [^3]",
    ONNX("ReduceProd|Gemm") OF_INTEGERS,
    ONNX("Split") ".*(#1=(?!\\d+, \\d+(?!\\d|, \\d))|num_outputs=[^2])",
    // ONNX's own tools disagree on what these are padded to.
    ONNX("ConvTranspose") ".*auto_pad=SAME",
    "\\Aonnx\\..*auto_pad=SAME.*dilations=[^a-z]*2",
    ONNX("Mod") " of b?f(?!.*fmod=1)",
    ONNX("NegativeLogLikelihoodLoss|SoftmaxCrossEntropyLoss") OF_ANY
    "(?!, rank (2, rank 1|3, rank 2))(?=,)",
    ONNX("NegativeLogLikelihoodLoss|SoftmaxCrossEntropyLoss") OF_ANY "(, rank \\d){2}, rank [^1]",
    // Neither says what a power of integers gives once it overflows.
    "\\A(onnx\\.Pow|stablehlo\\.power|chlo\\.broadcast_power)" OF_INTEGERS,
    ONNX("SpaceToDepth") ".*mode=",
    ONNX("Split") "((?=.*#1=).*num_outputs=|(?!.*(#1|num_outputs)=))",
    ONNX("TopK") ".*sorted=0",
    ATEN("topk") ".*#4=0",
};

static const struct {
  const char *ops;
  size_t count;
} results[] = {
    {ATEN("\\w+_with_indices|adaptive_max_pool\\dd|(max|min|(nan)?median)\\.dim|"
          "aminmax|"
          "sort|topk|kthvalue|cum(max|min)|(std|var)_mean|linalg_slogdet|log_sigmoid_forward|_"
          "unique|"
          "_scaled_dot_product_flash\\w+"),
     2},
    {ATEN("_unique2|unique_(dim|consecutive)|native_layer_norm|_native_batch_norm\\w+"), 3},
    {ONNX("TopK|Split"), 2},
    {ONNX("DynamicQuantizeLinear") "|\\Astablehlo\\.batch_norm_training", 3},
    {ONNX("Unique"), 4},
};

static const struct {
  const char *steps;
  wh_elements_t element;
} result_types[] = {
    {ATEN("logical_\\w+"), WH_OF_BOOL},
    {ATEN("_cast_Float"), WH_OF_F32},
    {ATEN("_cast_Long"), WH_OF_I64},
    {"\\Atosa\\.mul" OF_INTEGERS, WH_OF_I32},
    {"\\Astablehlo\\.get_dimension_size", WH_OF_I32},
    {ATEN("(cum)?(sum|prod)|trace") OF_INTEGERS, WH_OF_I64},
    {ATEN("(true_)?div(ide)?\\.(Scalar|Tensor)|ldexp|deg2rad|rad2deg|(special_)?logsumexp")
         OF_INTEGERS,
     WH_OF_F32},
    {ATEN("div(ide)?\\.\\w+_mode") OF_INTEGERS "(?!.*(trunc|floor))", WH_OF_F32},
};

static bool matches_any(const char *const *patterns, size_t count, const char *text) {
  for (size_t i = 0; i < count; i++) {
    if (wh_regex_test(patterns[i], text)) return true;
  }
  return false;
}

static const char *describe(const wh_step_t *step) {
  return wh_string_format(step->arena, "%s of %s, %s", step->row->name, step->element->name,
                          wh_strings_join(step->arena, step->description, ", "));
}

bool wh_fine_print_bars(const wh_op_row_t *row) {
  return matches_any(barred, WH_COUNT_OF(barred), row->name);
}

bool wh_fine_print_forbids(const wh_step_t *step) {
  return matches_any(forbidden, WH_COUNT_OF(forbidden), describe(step));
}

bool wh_fine_print_sizes_by_values(const wh_op_row_t *row) {
  return wh_regex_test(ATEN("argwhere|nonzero\\w*|masked_select|bincount|_?unique\\w*") "|" ONNX(
                           "Compress|NonZero|Unique"),
                       row->name);
}

size_t wh_fine_print_count_results(const wh_op_row_t *row) {
  for (size_t i = 0; i < WH_COUNT_OF(results); i++) {
    if (wh_regex_test(results[i].ops, row->name)) return results[i].count;
  }
  return 1;
}

const wh_element_t *wh_fine_print_result(const wh_step_t *step) {
  const char *description = describe(step);
  for (size_t i = 0; i < WH_COUNT_OF(result_types); i++) {
    if (wh_regex_test(result_types[i].steps, description))
      return wh_elements_pick(step->swarm->dice, result_types[i].element);
  }
  return NULL;
}
