// reducer/passes/parameters.c: writes the external weights that are left into the module.
#include "ir/data/dense.h"
#include "reducer/passes/table.h"

enum { MOST_INLINED_ELEMENTS = 1 << 24 };

static bool inline_all(wh_candidate_t *candidate, size_t index, const void *parameters) {
  (void)index;
  wh_arena_t *arena = candidate->arena;
  wh_named_parameters_t named = wh_module_parameters(arena, candidate->module);
  int64_t elements = 0;
  for (wh_named_parameter_t *each = named.items; each < WH_END(named); each++) {
    wh_error_t ignored;
    elements += WH_MIN(wh_shape_count(each->type.shape), INT32_MAX);
    if (elements > MOST_INLINED_ELEMENTS ||
        wh_parameters_get(parameters, each->scope, each->key, &each->type, &ignored) != WH_OK)
      return false;
    const char *content = wh_array_spell_dense(arena, &each->type);
    each->attr->value =
        wh_intern_string(wh_string_format(arena, "%s : %s", content, each->type_text));
  }
  return named.count;
}

wh_status_t wh_pass_parameters(wh_search_t *search, wh_error_t *err) {
  if (!search->hints.parameters) return WH_OK;
  return wh_search_first(search, inline_all, search->hints.parameters, 1, &(size_t){0}, err);
}
