// ir/text/parse.c: a recursive-descent parser for the generic form.
//
//   %a, %b:2 = "name"(operands)[successors] <{properties}> ({regions}) {attributes}
//       : (types) -> types loc(location)
#include "ir/text/parse.h"

#include <ctype.h>
#include <string.h>

#include "base/key.h"
#include "ir/text/nesting.h"
#include "ir/text/reader.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"

enum { LONGEST_INLINE_LITERAL = 1024 };

// `%name` or `%name:count`, standing for `count` of an op's results.
typedef struct {
  wh_text_t name;
  size_t count;
  wh_value_t **values;
} binding_t;

typedef WH_LIST(binding_t) bindings_t;

// A use that came before its definition.
typedef struct forward_use {
  struct forward_use *next;
  wh_text_t name;
  size_t position;
  wh_value_t placeholder;
  wh_reader_t where;
} forward_use_t;

typedef struct {
  wh_reader_t reader;
  wh_arena_t *temporary;
  wh_module_t *module;
  wh_definitions_t *definitions;
  wh_map_t visible;          // Name to binding_t.
  WH_LIST(wh_text_t) scope;  // The keys of `visible`, innermost last.
  wh_map_t awaited;          // Name to a chain of forward_use_t.
  WH_LIST(forward_use_t *) forward_uses;
  wh_map_t *labels;  // Of the region being read: name to wh_block_t.
  unsigned depth;
} parser_t;

static const char *intern_attribute(parser_t *parser, wh_text_t text) {
  if (text.size <= LONGEST_INLINE_LITERAL) return wh_intern(text);
  wh_arena_t *arena = parser->module->arena;
  wh_buffer_t shortened = {.arena = parser->temporary};
  const char *end = text.data + text.size;
  const char *done = text.data;
  for (const char *quote; (quote = wh_scan_find(done, end, "\""));) {
    wh_text_t literal = wh_text_between(quote, wh_scan_string(quote, end));
    wh_buffer_append(&shortened, wh_text_between(done, quote));
    done = quote + literal.size;
    if (literal.size > LONGEST_INLINE_LITERAL) {
      wh_key_t key = {0};
      wh_key_add(&key, literal);
      wh_text_t stand_in =
          wh_text_of(wh_string_format(arena, "%c%s", WH_LITERAL_MARK, wh_key_name(arena, key)));
      wh_map_put(&parser->definitions->literals, stand_in,
                 wh_arena_copy(arena, &literal, 1, sizeof literal));
      literal = stand_in;
    }
    wh_buffer_append(&shortened, literal);
  }
  wh_buffer_append(&shortened, wh_text_between(done, end));
  return wh_intern(wh_buffer_text(&shortened));
}

static const char *parse_attribute(parser_t *parser, const char *stops) {
  wh_reader_t *reader = &parser->reader;
  wh_reader_peek(reader);
  wh_text_t text;
  const char *stop = wh_scan_until(reader->at, reader->end, stops);
  return wh_reader_take(reader, stop, "an attribute", &text) ? intern_attribute(parser, text)
                                                             : NULL;
}

// Skips `name<...>`, or a function type such as `(a) -> (b)`.
static const char *scan_type(const char *at, const char *end) {
  while (at < end && *at == '(') {
    at = wh_scan_brackets(at, end);
    if (!at) return NULL;
    const char *arrow = wh_scan_space(at, end);
    if (!wh_text_starts_with(wh_text_between(arrow, end), "->")) return at;
    at = wh_scan_space(arrow + 2, end);
  }
  at = wh_scan_name(at < end && *at == '!' ? at + 1 : at, end);
  return at < end && *at == '<' ? wh_scan_brackets(at, end) : at;
}

static const char *parse_type(parser_t *parser) {
  wh_reader_t *reader = &parser->reader;
  wh_reader_peek(reader);
  wh_text_t text;
  if (!wh_reader_take(reader, scan_type(reader->at, reader->end), "a type", &text)) return NULL;
  return wh_module_resolve(parser->module, wh_intern(text));
}

static bool parse_types(parser_t *parser, wh_strings_t *types) {
  wh_reader_t *reader = &parser->reader;
  bool is_list = wh_reader_accept(reader, "(");
  if (is_list && wh_reader_accept(reader, ")")) return true;
  do {
    const char *type = parse_type(parser);
    if (!type) return false;
    WH_PUSH(parser->temporary, *types, type);
  } while (is_list && wh_reader_accept(reader, ","));
  return !is_list || wh_reader_expect(reader, ")");
}

static bool parse_location(parser_t *parser, const char **out_location) {
  if (!wh_reader_accept(&parser->reader, "loc(")) return true;
  *out_location = parse_attribute(parser, "");
  return *out_location && wh_reader_expect(&parser->reader, ")");
}

static bool parse_name(parser_t *parser, const char *sign, wh_text_t *out_name) {
  wh_reader_t *reader = &parser->reader;
  return wh_reader_expect(reader, sign) &&
         wh_reader_take(reader, wh_scan_name(reader->at, reader->end), "a name", out_name);
}

static bool parse_count(wh_reader_t *reader, size_t *out_count) {
  if (!isdigit((unsigned char)wh_reader_peek(reader))) {
    return wh_reader_fail(reader, "expected a number");
  }
  for (*out_count = 0; reader->at < reader->end && isdigit((unsigned char)*reader->at);) {
    *out_count = *out_count * 10 + (size_t)(*reader->at++ - '0');
    if (*out_count > INT32_MAX) return wh_reader_fail(reader, "the number is too large");
  }
  return true;
}

static bool define(parser_t *parser, binding_t binding) {
  if (wh_map_get(&parser->visible, binding.name)) {
    return wh_reader_fail(&parser->reader, "%%%.*s is defined twice", (int)binding.name.size,
                          binding.name.data);
  }
  wh_map_put(&parser->visible, binding.name,
             wh_arena_copy(parser->temporary, &binding, 1, sizeof binding));
  WH_PUSH(parser->temporary, parser->scope, binding.name);
  forward_use_t *use = wh_map_get(&parser->awaited, binding.name);
  if (use) wh_map_put(&parser->awaited, binding.name, NULL);
  for (; use; use = use->next) {
    if (use->position < binding.count) use->placeholder.replacement = binding.values[use->position];
  }
  return true;
}

static wh_value_t *parse_use(parser_t *parser) {
  wh_reader_peek(&parser->reader);
  wh_reader_t where = parser->reader;
  wh_text_t name;
  size_t position = 0;
  if (!parse_name(parser, "%", &name)) return NULL;
  if (wh_reader_accept(&parser->reader, "#") && !parse_count(&parser->reader, &position)) {
    return NULL;
  }
  const binding_t *binding = wh_map_get(&parser->visible, name);
  if (binding && position < binding->count) return binding->values[position];

  forward_use_t *use = WH_NEW(parser->temporary, forward_use_t, 1);
  *use = (forward_use_t){.next = wh_map_get(&parser->awaited, name),
                         .name = name,
                         .position = position,
                         .where = where};
  wh_map_put(&parser->awaited, name, use);
  WH_PUSH(parser->temporary, parser->forward_uses, use);
  return &use->placeholder;
}

static bool parse_bindings(parser_t *parser, bindings_t *bindings) {
  wh_reader_t *reader = &parser->reader;
  if (wh_reader_peek(reader) != '%') return true;
  do {
    binding_t binding = {.count = 1};
    if (!parse_name(parser, "%", &binding.name)) return false;
    if (wh_reader_accept(reader, ":") && !parse_count(reader, &binding.count)) return false;
    WH_PUSH(parser->temporary, *bindings, binding);
  } while (wh_reader_accept(reader, ","));
  return wh_reader_expect(reader, "=");
}

static bool parse_operands(parser_t *parser, wh_op_t *op) {
  if (!wh_reader_expect(&parser->reader, "(")) return false;
  if (wh_reader_accept(&parser->reader, ")")) return true;
  do {
    wh_value_t *operand = parse_use(parser);
    if (!operand) return false;
    WH_PUSH(parser->module->arena, op->operands, operand);
  } while (wh_reader_accept(&parser->reader, ","));
  return wh_reader_expect(&parser->reader, ")");
}

// A block has no region until its label is defined.
static wh_block_t *parse_label(parser_t *parser) {
  wh_text_t name;
  if (!parse_name(parser, "^", &name)) return NULL;
  wh_block_t *block = wh_map_get(parser->labels, name);
  if (!block) {
    block = WH_NEW(parser->module->arena, wh_block_t, 1);
    wh_map_put(parser->labels, name, block);
  }
  return block;
}

static bool parse_successors(parser_t *parser, wh_op_t *op) {
  if (!wh_reader_accept(&parser->reader, "[")) return true;
  if (!parser->labels) return wh_reader_fail(&parser->reader, "a top-level op cannot branch");
  do {
    wh_block_t *successor = parse_label(parser);
    if (!successor) return false;
    WH_PUSH(parser->module->arena, op->successors, successor);
  } while (wh_reader_accept(&parser->reader, ","));
  op->traits |= WH_TERMINATOR;
  return wh_reader_expect(&parser->reader, "]");
}

// Reads what follows the opening brace.
static bool parse_dictionary(parser_t *parser, wh_op_t *op, bool is_property) {
  wh_reader_t *reader = &parser->reader;
  if (wh_reader_accept(reader, "}")) return true;
  do {
    wh_attr_t attr = {wh_reader_key(reader), wh_intern_string(""), is_property};
    if (!attr.name) return false;
    if (wh_reader_accept(reader, "=")) attr.value = parse_attribute(parser, ",");
    if (!attr.value) return false;
    WH_PUSH(parser->module->arena, op->attrs, attr);
  } while (wh_reader_accept(reader, ","));
  return wh_reader_expect(reader, "}");
}

static bool parse_properties(parser_t *parser, wh_op_t *op) {
  wh_reader_t *reader = &parser->reader;
  if (!wh_reader_accept(reader, "<")) return true;
  if (wh_reader_accept(reader, "{")) {
    if (!parse_dictionary(parser, op, true)) return false;
  } else {
    wh_attr_t whole = {NULL, parse_attribute(parser, ""), true};
    if (!whole.value) return false;
    WH_PUSH(parser->module->arena, op->attrs, whole);
  }
  return wh_reader_expect(reader, ">");
}

static bool parse_block_arguments(parser_t *parser, wh_block_t *block) {
  wh_reader_t *reader = &parser->reader;
  if (!wh_reader_accept(reader, "(") || wh_reader_accept(reader, ")")) return true;
  do {
    binding_t binding = {.count = 1, .values = WH_NEW(parser->temporary, wh_value_t *, 1)};
    if (!parse_name(parser, "%", &binding.name) || !wh_reader_expect(reader, ":")) return false;
    const char *type = parse_type(parser);
    if (!type) return false;
    binding.values[0] = wh_block_add_argument(parser->module, block, type);
    if (!parse_location(parser, &binding.values[0]->location)) return false;
    if (!define(parser, binding)) return false;
  } while (wh_reader_accept(reader, ","));
  return wh_reader_expect(reader, ")");
}

static bool parse_op(parser_t *parser, wh_block_t *block);

static bool parse_block(parser_t *parser, wh_region_t *region) {
  wh_reader_t *reader = &parser->reader;
  bool has_label = wh_reader_peek(reader) == '^';
  wh_block_t *block =
      has_label ? parse_label(parser) : WH_NEW(parser->module->arena, wh_block_t, 1);
  if (!block) return false;
  if (block->region) return wh_reader_fail(reader, "this block is defined twice");
  block->region = region;
  WH_PUSH(parser->module->arena, region->blocks, block);
  if (has_label && !(parse_block_arguments(parser, block) && wh_reader_expect(reader, ":"))) {
    return false;
  }
  for (char next; (next = wh_reader_peek(reader)) != '^' && next != '}';) {
    if (!parse_op(parser, block)) return false;
  }
  return true;
}

static bool has_all_successors(const wh_region_t *region) {
  for (size_t b = 0; b < region->blocks.count; b++) {
    wh_ops_t ops = region->blocks.items[b]->ops;
    for (size_t i = 0; i < ops.count; i++) {
      for (size_t s = 0; s < ops.items[i]->successors.count; s++) {
        if (!ops.items[i]->successors.items[s]->region) return false;
      }
    }
  }
  return true;
}

static bool parse_region(parser_t *parser, wh_region_t *region) {
  wh_reader_t *reader = &parser->reader;
  if (!wh_reader_expect(reader, "{")) return false;
  if (++parser->depth > WH_MAX_NESTING) {
    return wh_reader_fail(reader, "regions nest more than %d deep", WH_MAX_NESTING);
  }
  size_t outer_names = parser->scope.count;
  wh_map_t *outer_labels = parser->labels;
  parser->labels = WH_NEW(parser->temporary, wh_map_t, 1);
  parser->labels->arena = parser->temporary;
  while (!wh_reader_accept(reader, "}")) {
    if (!parse_block(parser, region)) return false;
  }
  while (parser->scope.count > outer_names) {
    wh_map_put(&parser->visible, parser->scope.items[--parser->scope.count], NULL);
  }
  parser->labels = outer_labels;
  parser->depth--;
  return has_all_successors(region) ||
         wh_reader_fail(reader, "this region branches to a block that it does not define");
}

static bool parse_regions(parser_t *parser, wh_op_t *op) {
  if (!wh_reader_accept(&parser->reader, "(")) return true;
  do {
    wh_region_t *region = WH_NEW(parser->module->arena, wh_region_t, 1);
    region->op = op;
    WH_PUSH(parser->module->arena, op->regions, region);
    if (!parse_region(parser, region)) return false;
  } while (wh_reader_accept(&parser->reader, ","));
  return wh_reader_expect(&parser->reader, ")");
}

static bool parse_signature(parser_t *parser, wh_op_t *op) {
  wh_reader_t *reader = &parser->reader;
  wh_strings_t operand_types = {0};
  wh_strings_t result_types = {0};
  if (!wh_reader_expect(reader, ":") || !parse_types(parser, &operand_types) ||
      !wh_reader_expect(reader, "->") || !parse_types(parser, &result_types)) {
    return false;
  }
  if (operand_types.count != op->operands.count) {
    return wh_reader_fail(reader, "'%s' has %zu operands but %zu types for them", op->name,
                          op->operands.count, operand_types.count);
  }
  for (size_t i = 0; i < result_types.count; i++) {
    wh_op_add_result(parser->module, op, result_types.items[i]);
  }
  return true;
}

static bool bind_results(parser_t *parser, const wh_op_t *op, bindings_t bindings) {
  size_t named = 0;
  for (size_t i = 0; i < bindings.count; i++) named += bindings.items[i].count;
  if (bindings.count && (named != op->results.count || named == 0)) {
    return wh_reader_fail(&parser->reader, "'%s' has %zu results but %zu names for them", op->name,
                          op->results.count, named);
  }
  for (size_t i = 0, first = 0; i < bindings.count; first += bindings.items[i++].count) {
    bindings.items[i].values = op->results.items + first;
    if (!define(parser, bindings.items[i])) return false;
  }
  return true;
}

static bool parse_op(parser_t *parser, wh_block_t *block) {
  wh_reader_t *reader = &parser->reader;
  bindings_t bindings = {0};
  if (!parse_bindings(parser, &bindings)) return false;
  if (wh_reader_peek(reader) != '"')
    return wh_reader_fail(reader, "expected an op in generic form");
  unsigned line = 0;
  unsigned column = 0;
  wh_reader_position(reader, &line, &column);
  wh_text_t quoted;
  if (!wh_reader_take(reader, wh_scan_string(reader->at, reader->end), "an op's name", &quoted)) {
    return false;
  }
  wh_op_t *op =
      wh_op_create(parser->module, wh_intern((wh_text_t){quoted.data + 1, quoted.size - 2}));
  op->line = line;
  op->column = column;
  op->block = block;
  WH_PUSH(parser->module->arena, block->ops, op);

  bool parsed = parse_operands(parser, op) && parse_successors(parser, op) &&
                parse_properties(parser, op) && parse_regions(parser, op) &&
                (!wh_reader_accept(reader, "{") || parse_dictionary(parser, op, false)) &&
                parse_signature(parser, op) && parse_location(parser, &op->location);
  if (wh_op_is(op, WH_CARRIES_NAME)) op->traits |= wh_traits_of(wh_op_kind(op));
  return parsed && bind_results(parser, op, bindings);
}

static bool parse_alias(parser_t *parser) {
  wh_reader_t *reader = &parser->reader;
  wh_text_t name;
  if (!wh_reader_take(reader, wh_scan_name(reader->at + 1, reader->end), "a name", &name) ||
      !wh_reader_expect(reader, "=")) {
    return false;
  }
  const char *value = parse_attribute(parser, "\n");
  if (!value) return false;
  // A type's alias is printed as what it stands for.
  const char *end = value + strlen(value);
  if (name.data[0] == '!' && scan_type(value, end) != end)
    return wh_reader_fail(reader, "%.*s is no type", (int)name.size, name.data);
  wh_definitions_t *definitions = parser->definitions;
  wh_alias_t *alias = WH_NEW(parser->module->arena, wh_alias_t, 1);
  *alias = (wh_alias_t){wh_intern(name), wh_module_resolve(parser->module, value),
                        definitions->aliases.count};
  WH_PUSH(parser->module->arena, definitions->aliases, alias);
  wh_map_put(&definitions->alias_by_name, wh_text_of(alias->name), alias);
  return true;
}

static bool parse_file(parser_t *parser) {
  wh_reader_t *reader = &parser->reader;
  for (char next; (next = wh_reader_peek(reader)) || reader->at < reader->end;) {
    bool parsed = false;
    if (next == '#' || next == '!') {
      parsed = parse_alias(parser);
    } else if (next == '{') {
      parsed = wh_resources_read(parser->module->arena, reader, &parser->definitions->resources);
    } else {
      parsed = parse_op(parser, parser->module->top);
    }
    if (!parsed) return false;
  }
  for (size_t i = 0; i < parser->forward_uses.count; i++) {
    forward_use_t *use = parser->forward_uses.items[i];
    if (use->placeholder.replacement) continue;
    return wh_reader_fail(&use->where, "%%%.*s is not defined", (int)use->name.size,
                          use->name.data);
  }
  return true;
}

wh_status_t wh_module_parse(wh_arena_t *arena, const char *name, wh_text_t text,
                            wh_resources_t resources, wh_module_t **out_module, wh_error_t *err) {
  wh_definitions_t *definitions = WH_NEW(arena, wh_definitions_t, 1);
  definitions->alias_by_name.arena = definitions->literals.arena = arena;
  for (size_t i = 0; i < resources.count; i++) {
    WH_PUSH(arena, definitions->resources, resources.items[i]);
  }
  wh_module_t *module = WH_NEW(arena, wh_module_t, 1);
  *module = (wh_module_t){
      .arena = arena, .top = WH_NEW(arena, wh_block_t, 1), .definitions = definitions};

  wh_arena_t *temporary = wh_arena_create();
  parser_t parser = {.reader = wh_reader_open(name, text, err),
                     .temporary = temporary,
                     .module = module,
                     .definitions = definitions,
                     .visible = {.arena = temporary},
                     .awaited = {.arena = temporary}};
  bool parsed = parse_file(&parser);
  if (parsed) wh_module_commit(module);
  wh_arena_destroy(temporary);
  *out_module = parsed ? module : NULL;
  return parsed ? WH_OK : WH_INVALID;
}
