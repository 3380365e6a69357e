// reducer/passes/repeats.c: merges equal constants, which CSE leaves alone in ONNX.
#include "ir/constant.h"
#include "reducer/passes/table.h"

void wh_pass_repeats(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  wh_map_t first = {.arena = module->arena};
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    const wh_attr_t *attr = wh_constant_attr(op);
    if (!attr) continue;
    wh_value_t *result = op->results.items[0];
    wh_text_t key = wh_text_of(wh_string_format(module->arena, "%p %s %s %s", (void *)op->block,
                                                op->name, attr->value, result->type));
    wh_value_t *earlier = wh_map_get(&first, key);
    if (!earlier) {
      wh_map_put(&first, key, result);
    } else if (wh_choices_take(choices)) {
      result->replacement = earlier;
      op->is_erased = true;
    }
  }
}
