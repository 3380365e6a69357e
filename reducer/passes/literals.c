// reducer/passes/literals.c: gives constants their shortest spelling.
#include "ir/constant.h"
#include "oracle/ops/op.h"
#include "reducer/passes/table.h"

void wh_pass_literals(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t a = 0; a < op->attrs.count; a++) {
      wh_attr_t *attr = &op->attrs.items[a];
      wh_dense_t dense;
      if (!wh_attr_decode_dense(module->arena, wh_module_resolve(module, attr->value), &dense))
        continue;
      const char *in_place = wh_dense_in_place(module, dense);
      if (in_place && wh_choices_take(choices)) attr->value = wh_intern_string(in_place);
      bool is_data = attr == wh_constant_attr(op) && wh_constant_is_data(op, &dense);
      const char *splat = is_data ? wh_dense_as_splat(module->arena, dense) : NULL;
      if (splat && wh_choices_take(choices)) attr->value = wh_intern_string(splat);
    }
  }
}
