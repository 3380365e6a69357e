// oracle/ops/structured/rules.c: shape rules for ops whose loops reach each operand through a map.
#include "oracle/ops/structured/rules.h"

#include "base/regex.h"

// An op gives a result for each of its last operands.
static void tie_results(wh_site_t *site) {
  const wh_op_t *op = site->op;
  if (!wh_site_require(site, op->results.count <= op->operands.count)) return;
  for (size_t i = 0; i < op->results.count; i++) {
    wh_dims_equal(site, wh_site_result(site, i),
                  wh_site_operand(site, op->operands.count - op->results.count + i));
  }
}

// Gives the loops. Those in an expression, such as a window's, stay as they are.
static wh_dims_t tie_maps(wh_site_t *site) {
  wh_strings_t maps = wh_op_attr_items(site->system->module, site->op, "indexing_maps");
  wh_dims_t loops = {site->system->nodes.count};
  wh_site_require(site, maps.count == site->op->operands.count);
  for (size_t m = 0; !site->is_refused && m < maps.count; m++) {
    size_t count = 0;
    wh_ints_t results;
    uint32_t mixed = 0;
    wh_dims_t operand = wh_site_operand(site, m);
    if (!wh_site_require(site,
                         wh_attr_read_map(site->arena, maps.items[m], &count, &results, &mixed) &&
                             results.count == operand.rank))
      break;
    for (; loops.rank < count; loops.rank++) wh_dim_hidden(site, WH_DYNAMIC);
    for (size_t i = 0; i < results.count; i++) {
      if (results.items[i] >= 0)
        wh_dim_equal(site, operand.first + i, loops.first + (size_t)results.items[i]);
    }
    for (size_t i = 0; i < count; i++) {
      if (mixed >> i & 1) wh_dim_freeze(site, loops.first + i);
    }
  }
  tie_results(site);
  return loops;
}

// MLIR prints loops as d0, d1 and so on.
static const char *map_without(wh_arena_t *arena, const char *map, size_t removed, size_t count) {
  const char *pattern = wh_string_format(arena, "\\bd%zu, |(, )?\\bd%zu\\b", removed, removed);
  map = wh_regex_replace(arena, wh_regex_of(pattern), map, "");
  for (size_t later = removed + 1; later < count; later++) {
    pattern = wh_string_format(arena, "\\bd%zu\\b", later);
    map = wh_regex_replace(arena, wh_regex_of(pattern), map,
                           wh_string_format(arena, "d%zu", later - 1));
  }
  return map;
}

static void remove_loops(const wh_shape_change_t *change, wh_op_t *op, wh_dims_t loops) {
  wh_module_t *module = change->system->module;
  wh_arena_t *arena = module->arena;
  for (size_t loop = loops.rank; loop-- > 0;) {
    if (!wh_shape_change_removes(change, loops.first + loop)) continue;
    wh_strings_t maps = wh_op_attr_items(module, op, "indexing_maps");
    for (size_t i = 0; i < maps.count; i++)
      maps.items[i] = map_without(arena, maps.items[i], loop, loops.rank);
    wh_strings_t kinds =
        wh_strings_without(arena, wh_op_attr_items(module, op, "iterator_types"), loop);
    wh_op_set_attr(module, op, "indexing_maps",
                   wh_string_format(arena, "[%s]", wh_strings_join(arena, maps, ", ")));
    wh_op_set_attr(module, op, "iterator_types",
                   wh_string_format(arena, "[%s]", wh_strings_join(arena, kinds, ", ")));
  }
}

void wh_rule_generic(wh_site_t *site) {
  const wh_op_t *op = site->op;
  wh_dims_t loops = tie_maps(site);
  // A configuration has an entry for each loop, and a body may number the loops or index with them.
  bool counts_loops = wh_site_has(site, "lowering_config") || wh_site_has(site, "compilation_info");
  for (size_t i = op->index + 1; i < op->end; i++) {
    const wh_op_t *inner = site->system->module->ops.items[i];
    counts_loops |= wh_string_equal(inner->name, "linalg.index");
    wh_site_require(
        site, !inner->operands.count || !wh_site_value(site, inner->operands.items[0]).is_shaped);
  }
  if (counts_loops) wh_dims_keep_axes(site, loops);
  wh_site_follow(site, remove_loops, loops);
}

void wh_rule_fixed_loops(wh_site_t *site) {
  if (wh_site_has(site, "indexing_maps") || !site->row->letters) {
    wh_dims_keep_axes(site, tie_maps(site));
    return;
  }
  wh_rule_letters(site);
  tie_results(site);
}
