// oracle/eval/weights.c: decodes a module's constants and parameters, and caches their numbers.
#include "oracle/eval/weights.h"

#include "base/regex.h"
#include "ir/data/dense.h"
#include "ir/text/resources.h"

wh_status_t wh_weights_open(wh_arena_t *arena, wh_strings_t sources, wh_weights_t *out_weights,
                            wh_error_t *err) {
  *out_weights = (wh_weights_t){{arena}, {{arena}}};
  for (size_t i = 0; i < sources.count; i++)
    WH_TRY(wh_parameters_add(&out_weights->parameters, sources.items[i], err));
  return WH_OK;
}

// A blob goes by where it lies, since a cut may give its name to another.
static wh_text_t key_of(const wh_module_t *module, const char *attr) {
  wh_match_t match;
  if (!wh_string_starts_with(attr, "dense_resource") ||
      !wh_regex_find(wh_regex_of("\\Adense_resource<(.*?)> "), wh_text_of(attr), &match))
    return wh_text_of(attr);
  wh_text_t blob = wh_resources_find_blob(module->definitions->resources, match.groups[1]);
  return wh_text_of(wh_string_format(module->arena, "%s %p", attr, (const void *)blob.data));
}

wh_status_t wh_weights_decode(wh_weights_t *weights, const wh_module_t *module, const char *attr,
                              const wh_array_t **out_array, wh_error_t *err) {
  wh_text_t key = key_of(module, attr);
  *out_array = wh_map_get(&weights->array_by_attr, key);
  if (*out_array) return WH_OK;
  wh_arena_t *arena = weights->array_by_attr.arena;
  wh_array_t *array = WH_NEW(arena, wh_array_t, 1);
  WH_TRY(wh_attr_read_array(arena, module, attr, array, err));
  wh_map_put(&weights->array_by_attr, wh_text_of(wh_string_copy(arena, key)), array);
  *out_array = array;
  return WH_OK;
}

void wh_weights_preload(wh_weights_t *weights, const wh_module_t *module) {
  for (size_t i = 0; i < module->ops.count; i++) {
    const wh_op_t *op = module->ops.items[i];
    for (size_t a = 0; a < op->attrs.count; a++) {
      const char *attr = wh_module_resolve(module, op->attrs.items[a].value);
      const wh_array_t *array = NULL;
      wh_error_t ignored;
      if (wh_string_starts_with(attr, "dense"))
        wh_weights_decode(weights, module, attr, &array, &ignored);
    }
  }
}
