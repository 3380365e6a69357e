// tests/fuzz/module_fuzz.c: the generic form, and all that is decoded from it on demand.
#include <stdlib.h>
#include <string.h>

#include "ir/constant.h"
#include "ir/data/dense.h"
#include "ir/data/parameters.h"
#include "ir/edit/function.h"
#include "ir/entry.h"
#include "ir/location.h"
#include "ir/text/missing_blobs.h"
#include "ir/text/nesting.h"
#include "ir/text/parse.h"
#include "ir/text/resources.h"
#include "ir/text/vhlo.h"
#include "tests/fuzz/fuzzer.h"
#include "tests/fuzz/printing.h"

enum { MOST_SPELLED = 1000 };

static void decode_type(wh_arena_t *arena, const wh_module_t *module, const char *type) {
  wh_shaped_t shaped;
  if (wh_type_decode(type, &shaped)) wh_type_encode(&shaped);
  wh_port_t port = wh_port_of_type(module, type);
  wh_port_spell(arena, &port);
  wh_constant_can_make_ones(type);
}

static void decode_attribute(wh_arena_t *arena, const wh_module_t *module, const char *attr) {
  wh_array_t array;
  wh_error_t err;
  if (wh_attr_read_array(arena, module, attr, &array, &err) == WH_OK &&
      wh_shape_count(array.shape) <= MOST_SPELLED)
    wh_array_spell_dense(arena, &array);
  wh_ints_t ints;
  if (wh_attr_read_ints(arena, attr, &ints)) wh_attr_with_ints(arena, attr, ints);
  wh_attr_read_map(arena, attr, &(size_t){0}, &ints, &(uint32_t){0});
  wh_dense_t dense;
  if (!wh_attr_decode_dense(arena, attr, &dense)) return;
  wh_dense_in_place(module, dense);
  wh_dense_as_splat(arena, dense);
}

static void decode(wh_arena_t *arena, wh_module_t *module) {
  for (size_t i = 0; i < module->values.count; i++) {
    decode_type(arena, module, module->values.items[i]->type);
    wh_constant_read_ints(module, module->values.items[i], &(wh_ints_t){0});
  }
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t a = 0; a < op->attrs.count; a++)
      decode_attribute(arena, module, wh_module_resolve(module, op->attrs.items[a].value));
  }
  wh_symbol_users(module);
  wh_module_parameters(arena, module);
  wh_entry_find(arena, module, NULL, &(wh_entry_t){0}, &(wh_error_t){""});
  wh_module_place_ops(module);
}

// What is printed can be read again, as the same ops, and a clone prints the same.
static void read_again(wh_arena_t *arena, wh_module_t *module) {
  wh_text_t text = print(arena, module);
  wh_text_t of_clone = print(arena, wh_module_clone(arena, module));
  REQUIRE(text.size == of_clone.size && memcmp(text.data, of_clone.data, text.size) == 0);
  wh_module_t *again = NULL;
  wh_error_t err;
  REQUIRE(wh_module_parse(arena, "", text, (wh_resources_t){0}, &again, &err) == WH_OK);
  REQUIRE(again->ops.count == module->ops.count && again->values.count == module->values.count);
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i], *twin = again->ops.items[i];
    REQUIRE(op->name == twin->name && op->attrs.count == twin->attrs.count);
    REQUIRE(op->operands.count == twin->operands.count);
    for (size_t j = 0; j < op->operands.count; j++)
      REQUIRE(op->operands.items[j]->index == twin->operands.items[j]->index);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text = {(const char *)bytes, size};
  wh_error_t err;
  wh_text_check_nesting(text, &err);
  wh_text_t body;
  wh_resources_t resources;
  wh_resources_split(arena, text, &body, &resources);
  wh_missing_blobs_t missing = wh_missing_blobs(arena, body, resources);
  for (const wh_missing_blob_t *blob = missing.items; blob < WH_END(missing); blob++)
    REQUIRE(blob->attribute.data + blob->attribute.size < body.data + body.size);
  REQUIRE(wh_text_blank_locations(arena, text).size == size);
  wh_module_t *module = NULL;
  if (wh_module_parse(arena, "", text, (wh_resources_t){0}, &module, &err) == WH_OK) {
    decode(arena, module);
    read_again(arena, module);
    wh_module_respell_vhlo(module);
    decode(arena, module);
  }
  wh_arena_destroy(arena);
  return 0;
}
