// reducer/passes/weights.c: replaces large constants by splats, so that tests stop copying them.
#include "ir/constant.h"
#include "reducer/passes/table.h"

void wh_pass_weights(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    for (size_t a = 0; a < op->attrs.count; a++) {
      wh_dense_t dense;
      const char *value = wh_module_resolve(module, op->attrs.items[a].value);
      if (!wh_attr_decode_dense(module->arena, value, &dense)) continue;
      if (wh_shaped_elements(&dense.type) <= WH_MOST_SMALL_ELEMENTS) continue;
      const char *splat = wh_dense_as_splat(module->arena, dense);
      if (splat && wh_choices_take(choices)) op->attrs.items[a].value = wh_intern_string(splat);
    }
  }
}
