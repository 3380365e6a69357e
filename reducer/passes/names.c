// reducer/passes/names.c: gives symbols and blobs names that say nothing about the user's model.

#include "ir/edit/function.h"
#include "ir/text/resources.h"
#include "reducer/passes/table.h"

static const char *unused_symbol(const wh_module_t *module, const wh_op_t *op) {
  bool is_function = wh_op_is(op, WH_FUNCTION);
  if (is_function && !wh_symbol_is_private(op) && !wh_symbol_find(module, "main")) return "main";
  for (size_t number = 1;; number++) {
    const char *name =
        wh_string_format(module->arena, "%s_%zu", is_function ? "function" : "symbol", number);
    if (!wh_symbol_find(module, name)) return name;
  }
}

static const char *unused_blob(wh_arena_t *arena, wh_resources_t resources) {
  for (size_t number = 1;; number++) {
    const char *key = wh_intern_string(wh_string_format(arena, "blob_%zu", number));
    if (!wh_resources_find_blob(resources, wh_text_of(key)).data) return key;
  }
}

static void rename_blobs(wh_module_t *module, wh_choices_t *choices) {
  wh_arena_t *arena = module->arena;
  wh_definitions_t *definitions = wh_arena_copy(arena, module->definitions, 1, sizeof *definitions);
  wh_resources_t *resources = &definitions->resources;
  resources->items =
      wh_arena_copy(arena, resources->items, resources->count, sizeof(wh_resource_t));
  module->definitions = definitions;
  for (size_t i = 0; i < resources->count; i++) {
    wh_resource_t *blob = &resources->items[i];
    if (!wh_resource_is_blob(blob) || wh_name_is_neutral(blob->key) || !wh_choices_take(choices))
      continue;
    const char *key = unused_blob(arena, *resources);
    if (wh_module_rename(module, "dense_resource<", blob->key, key)) blob->key = key;
  }
}

void wh_pass_names(wh_candidate_t *candidate, wh_choices_t *choices) {
  wh_module_t *module = candidate->module;
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    const char *name = wh_symbol_name(op);
    // A declaration's name says which function it is.
    bool is_declaration = wh_op_is(op, WH_FUNCTION) && !wh_op_body(op);
    if (!name || is_declaration || wh_name_is_neutral(name) || !wh_choices_take(choices)) continue;
    const char *neutral = unused_symbol(module, op);
    wh_module_rename(module, "@", name, neutral);
    wh_op_set_attr(module, op, "sym_name", wh_string_format(module->arena, "\"%s\"", neutral));
  }
  rename_blobs(module, choices);
}
