// reducer/passes/attributes.c: removes attributes that cannot change what a module computes.
//
// Any other stays. Without its opset, say, every ONNX op "fails to legalize", which would pass for
// the user's failure.
#include "base/regex.h"
#include "reducer/passes/table.h"

#define ALL(number) "^\\[(" number " : si64(, )?)+\\]$"

// Patterns for the op's kind, the attribute's name and its value.
static const struct {
  const char *kind;
  const char *name;
  const char *value;
} removable[] = {
    {"", "^torch\\.(onnx_meta\\.producer_\\w+|debug_module_name|assume_strict_symbolic_shapes)$",
     ""},
    {"", "^(iree\\.reflection|(mhlo|jax|tf|tfl|tf_saved_model)\\.[\\w.]+|doc|library_call)$", ""},
    {"", "^(arg_attrs|res_attrs|lowering_config|compilation_info|translation_info)$", ""},
    {"", "^(fastmath|overflowFlags)$", "^(?!.*<none>)"},
    {"^builtin\\.module$", "^sym_name$", ""},
    {"^onnx\\.(Conv|ConvTranspose|MaxPool|AveragePool)$", "^torch\\.onnx\\.(dilations|strides)$",
     ALL("1")},
    {"^onnx\\.(Conv|ConvTranspose|MaxPool|AveragePool)$", "^torch\\.onnx\\.pads$", ALL("0")},
    {"^onnx\\.Conv", "^torch\\.onnx\\.group$", "^1 :"},
    {"^onnx\\.", "^torch\\.onnx\\.auto_pad$", "^\"NOTSET\"$"},
    {"^onnx\\.", "^torch\\.onnx\\.(allowzero|ceil_mode|transA|transB|noop_with_empty_axes)$",
     "^0 :"},
};

static bool is_removable(const wh_op_t *op, const wh_attr_t *attr, bool has_onnx) {
  if (!attr->name) return false;
  if (!has_onnx && wh_string_starts_with(attr->name, "torch.onnx_meta.")) return true;
  for (size_t i = 0; i < WH_COUNT_OF(removable); i++) {
    if (wh_regex_test(removable[i].name, attr->name) &&
        wh_regex_test(removable[i].kind, wh_op_kind(op)) &&
        wh_regex_test(removable[i].value, attr->value)) {
      return true;
    }
  }
  return false;
}

void wh_pass_attributes(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  bool has_onnx = false;
  for (size_t i = 0; i < module->ops.count; i++) {
    has_onnx |= wh_string_starts_with(wh_op_kind(module->ops.items[i]), "onnx.");
  }
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    for (size_t a = op->attrs.count; a-- > 0;) {
      const wh_attr_t *attr = &op->attrs.items[a];
      if (is_removable(op, attr, has_onnx) && wh_choices_take(choices))
        wh_op_remove_attr(op, attr->name);
    }
  }
}
