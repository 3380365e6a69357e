// ir/constant.c: reads and makes constants.
#include "ir/constant.h"

#include <stdlib.h>
#include <string.h>

#include "ir/data/dense.h"
#include "ir/text/resources.h"

wh_attr_t *wh_constant_attr(const wh_op_t *op) {
  if (!wh_op_is(op, WH_CONSTANT) || op->results.count != 1) return NULL;
  wh_strings_t names = WH_STRINGS("value", "values", "torch.onnx.value");
  for (size_t i = 0; i < op->attrs.count; i++) {
    if (wh_strings_contain(names, op->attrs.items[i].name)) return &op->attrs.items[i];
  }
  return NULL;
}

bool wh_constant_dense(const wh_module_t *module, const wh_op_t *op, wh_dense_t *out_dense) {
  const wh_attr_t *attr = wh_constant_attr(op);
  return attr &&
         wh_attr_decode_dense(module->arena, wh_module_resolve(module, attr->value), out_dense);
}

// A blob is "0x", four bytes of alignment, and the elements, little-endian. Gives the digits of
// those elements, or NULL data unless they are few and each of whole bytes.
static wh_text_t small_blob_digits(const wh_module_t *module, const wh_dense_t *dense) {
  size_t width = wh_type_bits(dense->type.element) / 8;
  double count = wh_shaped_elements(&dense->type);
  if (!dense->is_resource || width == 0 || count > WH_MOST_SMALL_ELEMENTS) return (wh_text_t){0};
  wh_text_t blob =
      wh_resources_find_blob(module->definitions->resources, wh_text_of(dense->content));
  const size_t head = strlen("\"0x08000000");
  size_t digits = (size_t)count * width * 2;
  return blob.size == head + digits + 1 ? (wh_text_t){blob.data + head, digits} : (wh_text_t){0};
}

const char *wh_dense_in_place(const wh_module_t *module, wh_dense_t dense) {
  wh_text_t digits = small_blob_digits(module, &dense);
  if (!digits.size) return NULL;
  dense.is_resource = false;
  dense.content = wh_string_format(module->arena, "\"0x%.*s\"", (int)digits.size, digits.data);
  return wh_attr_encode_dense(module->arena, &dense);
}

// The literal for one in an element type, or NULL.
static const char *spell_one(const char *element) {
  if (wh_type_is_float(element)) return "1.000000e+00";
  if (wh_string_equal(element, "i1")) return "true";
  return wh_type_is_integer(element) ? "1" : NULL;
}

const char *wh_dense_as_splat(wh_arena_t *arena, wh_dense_t dense) {
  dense.is_resource = false;
  dense.content = spell_one(dense.type.element);
  return dense.is_splat || !dense.content ? NULL : wh_attr_encode_dense(arena, &dense);
}

static bool read_blob_ints(const wh_module_t *module, const wh_dense_t *dense, wh_ints_t *ints) {
  wh_text_t blob = small_blob_digits(module, dense);
  size_t width = wh_type_bits(dense->type.element) / 8;
  if (!blob.data || !wh_type_is_integer(dense->type.element) || width == 0 || width > 8)
    return false;
  for (const char *digits = blob.data; digits < blob.data + blob.size; digits += 2 * width) {
    uint64_t bits = 0;
    for (size_t byte = 0; byte < width; byte++) {
      bits |= strtoull((char[]){digits[2 * byte], digits[2 * byte + 1], 0}, NULL, 16) << (8 * byte);
    }
    uint64_t sign = dense->type.element[0] == 'u' ? 0 : UINT64_C(1) << (8 * width - 1);
    WH_PUSH(module->arena, *ints, (int64_t)((bits ^ sign) - sign));
  }
  return true;
}

bool wh_constant_read_ints(const wh_module_t *module, const wh_value_t *value,
                           wh_ints_t *out_ints) {
  *out_ints = (wh_ints_t){0};
  const wh_op_t *op = value->producer;
  if (!op) return false;
  if (wh_op_is(op, WH_LIST_CONSTRUCTOR)) {
    for (size_t i = 0; i < op->operands.count; i++) {
      const wh_value_t *item = op->operands.items[i];
      wh_ints_t one;
      if (!item->producer || !wh_op_is(item->producer, WH_CONSTANT) ||
          !wh_constant_read_ints(module, item, &one) || one.count != 1) {
        return false;
      }
      WH_PUSH(module->arena, *out_ints, one.items[0]);
    }
    return true;
  }
  wh_dense_t dense;
  if (wh_constant_dense(module, op, &dense) && dense.is_resource) {
    return read_blob_ints(module, &dense, out_ints);
  }
  const wh_attr_t *attr = wh_constant_attr(op);
  return attr && wh_attr_read_ints(module->arena, wh_module_resolve(module, attr->value), out_ints);
}

static wh_value_t *make_constant(wh_module_t *module, const char *name, const char *value,
                                 const char *type, const wh_op_t *before) {
  wh_op_t *op = wh_op_create(module, name);
  WH_PUSH(module->arena, op->attrs,
          (wh_attr_t){wh_intern_string("value"), wh_intern_string(value), true});
  wh_op_insert_before(module, op, before);
  return wh_op_add_result(module, op, type);
}

static const char *type_with_length(wh_arena_t *arena, const char *type, size_t length) {
  if (wh_string_starts_with(type, "!tosa.shape<")) {
    return wh_string_format(arena, "!tosa.shape<%zu>", length);
  }
  wh_shaped_t shaped;
  if (!wh_type_decode(type, &shaped) || shaped.rank != 1) return type;
  shaped.dims[0] = (int64_t)length;
  return wh_type_encode(&shaped);
}

wh_value_t *wh_constant_make_ints(wh_module_t *module, const wh_value_t *model, wh_ints_t ints,
                                  const wh_op_t *before) {
  wh_arena_t *arena = module->arena;
  const wh_op_t *original = model->producer;
  wh_op_t *op = wh_op_create(module, original->name);
  op->traits = original->traits;
  for (size_t i = 0; i < original->attrs.count; i++) {
    WH_PUSH(arena, op->attrs, original->attrs.items[i]);
  }
  wh_attr_t *attr = wh_constant_attr(original);
  if (attr) {
    wh_op_set_attr(module, op, attr->name,
                   wh_attr_with_ints(arena, wh_module_resolve(module, attr->value), ints));
  }
  for (size_t i = 0; !attr && i < ints.count; i++) {
    size_t first = 0;
    while (ints.items[first] != ints.items[i]) first++;
    const char *value = wh_string_format(arena, "%lld : i64", (long long)ints.items[i]);
    wh_value_t *item =
        first < i ? op->operands.items[first]
                  : make_constant(module, "torch.constant.int", value, "!torch.int", before);
    WH_PUSH(arena, op->operands, item);
  }
  wh_op_insert_before(module, op, before);
  return wh_op_add_result(module, op, type_with_length(arena, model->type, ints.count));
}

bool wh_constant_can_make_ones(const char *type) {
  wh_shaped_t shaped;
  if (wh_type_decode(type, &shaped)) {
    if (shaped.container != WH_TENSOR && shaped.container != WH_VECTOR) return false;
    if (wh_shaped_count_dynamic(&shaped)) return false;
    type = shaped.element;
  }
  // The arith dialect has only signless integers.
  return spell_one(type) && type[0] != 's' && type[0] != 'u';
}

wh_value_t *wh_constant_make_ones(wh_module_t *module, const char *type, const wh_op_t *before) {
  if (!wh_constant_can_make_ones(type)) return NULL;
  wh_shaped_t shaped;
  const char *value = "true";
  if (wh_type_decode(type, &shaped)) {
    value = wh_string_format(module->arena, "dense<%s> : %s", spell_one(shaped.element), type);
  } else if (!wh_string_equal(type, "i1")) {
    value = wh_string_format(module->arena, "%s : %s", spell_one(type), type);
  }
  return make_constant(module, "arith.constant", value, type, before);
}

wh_value_t *wh_constant_make_tensor(wh_module_t *module, const wh_array_t *array, const char *type,
                                    const wh_op_t *before) {
  wh_shaped_t shaped;
  if (!wh_type_decode(type, &shaped)) return NULL;
  bool is_torch = shaped.container == WH_TORCH_VALUE_TENSOR;
  if (!is_torch && shaped.container != WH_TENSOR) return NULL;
  shaped.container = WH_TENSOR;
  const char *value =
      wh_string_format(module->arena, "%s : %s", wh_array_spell_dense(module->arena, array),
                       wh_type_encode(&shaped));
  return make_constant(module, is_torch ? "torch.vtensor.literal" : "arith.constant", value, type,
                       before);
}
