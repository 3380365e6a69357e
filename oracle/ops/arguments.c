// oracle/ops/arguments.c: finds an op's arguments, for kernels and shape rules alike.
#include "oracle/ops/arguments.h"

#include <stdlib.h>
#include <string.h>

const wh_op_argument_t *wh_arguments_find(const wh_op_argument_t *arguments, wh_role_t role) {
  for (const wh_op_argument_t *each = arguments; each && each->place; each++) {
    if (each->role == role) return each;
  }
  return NULL;
}

const char *wh_arguments_place(const wh_op_argument_t *arguments, wh_role_t role) {
  const wh_op_argument_t *argument = wh_arguments_find(arguments, role);
  return argument ? argument->place : NULL;
}

size_t wh_arguments_position(const wh_op_argument_t *arguments, wh_role_t role) {
  const char *place = wh_arguments_place(arguments, role);
  return place ? wh_place_position(wh_text_of(place)) : SIZE_MAX;
}

int64_t wh_role_least(wh_role_t role) {
  switch (role) {
    case WH_ROLE_COUNT:
    case WH_ROLE_OUTPUT_PADDING: return 0;
    case WH_ROLE_WINDOW:
    case WH_ROLE_STRIDES:
    case WH_ROLE_DILATIONS:
    case WH_ROLE_GROUPS:
    case WH_ROLE_GROUP_SIZE: return 1;
    default: return INT64_MIN;
  }
}

bool wh_alternatives_next(const char **rest, wh_text_t *out_alternative) {
  if (!*rest) return false;
  size_t size = strcspn(*rest, "|");
  *out_alternative = (wh_text_t){*rest, size};
  *rest = (*rest)[size] ? *rest + size + 1 : NULL;
  return true;
}

size_t wh_place_position(wh_text_t place) {
  return wh_text_starts_with(place, "#") ? strtoul(place.data + 1, NULL, 10) : SIZE_MAX;
}

const wh_attr_t *wh_place_attr(const wh_op_t *op, wh_text_t place) {
  static const char onnx[] = "torch.onnx.";
  for (size_t i = 0; i < op->attrs.count; i++) {
    const wh_attr_t *attr = &op->attrs.items[i];
    if (!attr->name) continue;
    if (wh_text_equal(place, attr->name) || (wh_string_starts_with(attr->name, onnx) &&
                                             wh_text_equal(place, attr->name + strlen(onnx))))
      return attr;
  }
  return NULL;
}
