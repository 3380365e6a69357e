// ir/edit/function.c: edits signatures and follows symbols.
#include "ir/edit/function.h"

#include <string.h>

#include "base/regex.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"

const char *wh_symbol_name(const wh_op_t *op) {
  return wh_op_string_attr(op, "sym_name");
}

wh_strings_t wh_symbol_references(wh_arena_t *arena, const wh_op_t *op) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < op->attrs.count; i++) {
    const char *at = op->attrs.items[i].value;
    if (!strchr(at, '@')) continue;
    const char *end = at + strlen(at);
    while (at && (at = wh_scan_find(at, end, "@"))) {
      const char *start = at + 1;
      at = *start == '"' ? wh_scan_string(start, end) : wh_scan_name(start, end);
      if (at) WH_PUSH(arena, names, wh_intern(wh_resource_bare_key(wh_text_between(start, at))));
    }
  }
  return names;
}

wh_map_t wh_symbol_users(const wh_module_t *module) {
  wh_map_t users = {.arena = module->arena};
  for (size_t i = 0; i < module->ops.count;) {
    const wh_op_t *op = module->ops.items[i];
    i = op->is_erased ? op->end : i + 1;
    if (op->is_erased) continue;
    wh_strings_t names = wh_symbol_references(module->arena, op);
    for (size_t n = 0; n < names.count; n++) wh_map_put(&users, wh_text_of(names.items[n]), op);
  }
  return users;
}

wh_op_t *wh_symbol_find(const wh_module_t *module, const char *name) {
  for (size_t i = 0; i < module->ops.count; i++) {
    if (wh_string_equal(wh_symbol_name(module->ops.items[i]), name)) return module->ops.items[i];
  }
  return NULL;
}

bool wh_symbol_is_private(const wh_op_t *op) {
  return wh_string_equal(wh_op_string_attr(op, "sym_visibility"), "private");
}

bool wh_module_rename(wh_module_t *module, const char *prefix, const char *name,
                      const char *new_name) {
  wh_arena_t *arena = module->arena;
  name = wh_string_copy(arena, wh_resource_bare_key(wh_text_of(name)));
  const char *pattern =
      wh_string_format(arena, "\\Q%s\\E(\"\\Q%s\\E\"|\\Q%s\\E(?![\\w$.-]))", prefix, name, name);
  const wh_regex_t *reference = NULL;
  wh_error_t ignored;
  if (wh_regex_compile(arena, pattern, &reference, &ignored) != WH_OK) return false;
  const char *renamed = wh_string_format(arena, "%s%s", prefix, new_name);
  bool is_found = false;
  for (size_t i = 0; i < module->ops.count; i++) {
    for (size_t a = 0; a < module->ops.items[i]->attrs.count; a++) {
      wh_attr_t *attr = &module->ops.items[i]->attrs.items[a];
      if (!strstr(attr->value, name) || !wh_regex_find(reference, wh_text_of(attr->value), NULL))
        continue;
      attr->value = wh_intern_string(wh_regex_replace(arena, reference, attr->value, renamed));
      is_found = true;
    }
  }
  return is_found;
}

bool wh_function_is_open(const wh_op_t *function, const wh_map_t *symbol_users) {
  const char *name = wh_symbol_name(function);
  const char *type = wh_op_attr(function, "function_type");
  if (!wh_op_is(function, WH_FUNCTION) || !wh_op_body(function) || !name || !type) return false;
  if (type[0] != '(' || wh_map_get(symbol_users, wh_text_of(name))) return false;
  for (const wh_op_t *parent = wh_op_parent(function); parent; parent = wh_op_parent(parent)) {
    if (!wh_op_is(parent, WH_MODULE)) return false;
  }
  return true;
}

// The return that ends the function's block number `position`, or NULL.
static wh_op_t *return_of_block(const wh_op_t *function, size_t position) {
  wh_op_t *last = wh_block_terminator(function->regions.items[0]->blocks.items[position]);
  return last && wh_op_is(last, WH_RETURN) ? last : NULL;
}

static size_t count_blocks(const wh_op_t *function) {
  return function->regions.count ? function->regions.items[0]->blocks.count : 0;
}

static wh_op_t *first_return(const wh_op_t *function) {
  for (size_t i = 0; i < count_blocks(function); i++) {
    if (return_of_block(function, i)) return return_of_block(function, i);
  }
  return NULL;
}

wh_op_t *wh_function_return(const wh_op_t *function) {
  size_t returns = 0;
  for (size_t i = 0; i < count_blocks(function); i++) returns += !!return_of_block(function, i);
  return returns == 1 ? first_return(function) : NULL;
}

size_t wh_function_count_results(const wh_op_t *function) {
  const wh_op_t *exit = first_return(function);
  return exit ? exit->operands.count : 0;
}

static const char *join_types(wh_arena_t *arena, wh_values_t values) {
  wh_strings_t types = {0};
  for (size_t i = 0; i < values.count; i++) WH_PUSH(arena, types, values.items[i]->type);
  return wh_strings_join(arena, types, ", ");
}

// Rewrites a list of dictionaries, one for each argument or result, to have `count` of them.
// `is_removed`, unless NULL, says which of the old ones go.
static void update_dictionaries(wh_module_t *module, wh_op_t *function, const char *name,
                                const bool *is_removed, size_t count) {
  const char *list = wh_op_attr(function, name);
  if (!list) return;
  wh_strings_t old = wh_scan_items(module->arena, list);
  wh_strings_t kept = {0};
  bool says_something = false;
  for (size_t i = 0; kept.count < count; i++) {
    if (is_removed && is_removed[i]) continue;
    const char *dictionary = i < old.count ? old.items[i] : "{}";
    WH_PUSH(module->arena, kept, dictionary);
    says_something |= !wh_string_equal(dictionary, "{}");
  }
  const char *joined = wh_strings_join(module->arena, kept, ", ");
  wh_op_set_attr(module, function, name, wh_string_format(module->arena, "[%s]", joined));
  if (!says_something) wh_op_remove_attr(function, name);
}

void wh_function_update_type(wh_module_t *module, wh_op_t *function) {
  wh_arena_t *arena = module->arena;
  wh_values_t arguments = wh_op_body(function)->arguments;
  const wh_op_t *exit = first_return(function);
  wh_values_t results = exit ? exit->operands : (wh_values_t){0};
  bool is_bare = results.count == 1 && results.items[0]->type[0] != '(';
  const char *type =
      wh_string_format(arena, "(%s) -> %s%s%s", join_types(arena, arguments), is_bare ? "" : "(",
                       join_types(arena, results), is_bare ? "" : ")");
  if (wh_string_equal(type, wh_op_attr(function, "function_type"))) return;
  wh_op_set_attr(module, function, "function_type", type);
  update_dictionaries(module, function, "arg_attrs", NULL, arguments.count);
  update_dictionaries(module, function, "res_attrs", NULL, results.count);
  // It ties results to arguments by position, and is only a hint.
  wh_op_remove_attr(function, "tied_operands");
  // These say that it has its interface for the runtime, which IREE would then not make again.
  if (strstr(type, "!hal.")) return;
  wh_op_remove_attr(function, "iree.abi.stub");
  wh_op_remove_attr(function, "iree.abi.model");
}

static void remove_values(wh_values_t *values, const bool *is_removed) {
  size_t kept = 0;
  for (size_t i = 0; i < values->count; i++) {
    if (!is_removed[i]) values->items[kept++] = values->items[i];
  }
  values->count = kept;
}

void wh_function_remove_arguments(wh_module_t *module, wh_op_t *function, const bool *is_removed) {
  wh_values_t *arguments = &wh_op_body(function)->arguments;
  remove_values(arguments, is_removed);
  update_dictionaries(module, function, "arg_attrs", is_removed, arguments->count);
  wh_function_update_type(module, function);
}

void wh_function_remove_results(wh_module_t *module, wh_op_t *function, const bool *is_removed) {
  for (size_t i = 0; i < count_blocks(function); i++) {
    wh_op_t *exit = return_of_block(function, i);
    if (exit) remove_values(&exit->operands, is_removed);
  }
  update_dictionaries(module, function, "res_attrs", is_removed,
                      wh_function_count_results(function));
  wh_function_update_type(module, function);
}
