// ir/text/print.c: prints ops, and finds the aliases and resources that they need.
#include "ir/text/print.h"

#include <string.h>

#include "ir/text/resources.h"
#include "ir/text/scan.h"

typedef struct {
  const wh_definitions_t *definitions;
  wh_buffer_t out;
  unsigned line;
  size_t line_start;
  bool *alias_is_used;
  wh_map_t used_blobs;
} printer_t;

static void add(printer_t *printer, const char *string) {
  wh_buffer_add(&printer->out, string);
}

static void add_number(printer_t *printer, const char *prefix, size_t number) {
  char digits[24];
  char *first = digits + sizeof digits;
  do {
    *--first = (char)('0' + number % 10);
  } while (number /= 10);
  add(printer, prefix);
  wh_buffer_append(&printer->out, wh_text_between(first, digits + sizeof digits));
}

static void new_line(printer_t *printer, size_t indent) {
  add(printer, "\n");
  printer->line++;
  printer->line_start = printer->out.size;
  // Deep nesting would otherwise take quadratic space.
  for (size_t i = 0; i < WH_MIN(indent, 32); i++) add(printer, "  ");
}

// Hand-written types and attributes may span lines.
static void add_text(printer_t *printer, const char *text) {
  add(printer, text);
  for (; (text = strchr(text, '\n')); text++) printer->line++;
}

// An op's results share the number of the first.
static void add_value(printer_t *printer, const wh_value_t *value) {
  bool is_grouped = value->producer && value->producer->results.count > 1;
  size_t first = is_grouped ? value->producer->results.items[0]->index : value->index;
  add_number(printer, "%", first);
  if (is_grouped) add_number(printer, "#", value->index - first);
}

static void add_location(printer_t *printer, const char *location) {
  if (!location) return;
  add(printer, " loc(");
  add_text(printer, location);
  add(printer, ")");
}

static void add_types(printer_t *printer, wh_values_t values, bool needs_parentheses) {
  if (needs_parentheses) add(printer, "(");
  for (size_t i = 0; i < values.count; i++) {
    if (i) add(printer, ", ");
    add_text(printer, values.items[i]->type);
  }
  if (needs_parentheses) add(printer, ")");
}

static void add_attrs(printer_t *printer, const wh_op_t *op, bool properties) {
  const char *closing = "";
  for (size_t i = 0; i < op->attrs.count; i++) {
    const wh_attr_t *attr = &op->attrs.items[i];
    if (attr->is_property != properties) continue;
    if (!attr->name) {
      add(printer, " <");
      closing = ">";
    } else {
      add(printer, *closing ? ", " : properties ? " <{" : " {");
      closing = properties ? "}>" : "}";
      add(printer, attr->name);
      if (*attr->value) add(printer, " = ");
    }
    add_text(printer, attr->value);
  }
  add(printer, closing);
}

static void add_successors(printer_t *printer, const wh_op_t *op) {
  for (size_t i = 0; i < op->successors.count; i++) {
    size_t position = 0;
    while (op->block->region->blocks.items[position] != op->successors.items[i]) position++;
    add_number(printer, i ? ", ^bb" : "[^bb", position);
  }
  if (op->successors.count) add(printer, "]");
}

static void add_label(printer_t *printer, const wh_block_t *block, size_t position) {
  add_number(printer, "^bb", position);
  for (size_t i = 0; i < block->arguments.count; i++) {
    const wh_value_t *argument = block->arguments.items[i];
    add(printer, i ? ", " : "(");
    add_value(printer, argument);
    add(printer, ": ");
    add_text(printer, argument->type);
    add_location(printer, argument->location);
  }
  add(printer, block->arguments.count ? "):" : ":");
}

static void add_op(printer_t *printer, wh_op_t *op, size_t indent);

static void add_region(printer_t *printer, const wh_region_t *region, size_t indent) {
  add(printer, "{");
  for (size_t b = 0; b < region->blocks.count; b++) {
    const wh_block_t *block = region->blocks.items[b];
    // An empty block needs its label, to differ from no block.
    if (region->blocks.count > 1 || block->arguments.count || block->ops.count == 0) {
      new_line(printer, indent);
      add_label(printer, block, b);
    }
    for (size_t i = 0; i < block->ops.count; i++) {
      new_line(printer, indent + 1);
      add_op(printer, block->ops.items[i], indent + 1);
    }
  }
  new_line(printer, indent);
  add(printer, "}");
}

static void add_op(printer_t *printer, wh_op_t *op, size_t indent) {
  if (op->results.count) {
    add_number(printer, "%", op->results.items[0]->index);
    if (op->results.count > 1) add_number(printer, ":", op->results.count);
    add(printer, " = ");
  }
  op->line = printer->line;
  op->column = (unsigned)(printer->out.size - printer->line_start) + 1;
  add(printer, "\"");
  add(printer, op->name);
  add(printer, "\"(");
  for (size_t i = 0; i < op->operands.count; i++) {
    if (i) add(printer, ", ");
    add_value(printer, op->operands.items[i]);
  }
  add(printer, ")");
  add_successors(printer, op);
  add_attrs(printer, op, true);
  for (size_t i = 0; i < op->regions.count; i++) {
    add(printer, i ? ", " : " (");
    add_region(printer, op->regions.items[i], indent);
  }
  if (op->regions.count) add(printer, ")");
  add_attrs(printer, op, false);
  add(printer, " : ");
  add_types(printer, op->operands, true);
  add(printer, " -> ");
  add_types(printer, op->results, op->results.count != 1 || op->results.items[0]->type[0] == '(');
  add_location(printer, op->location);
}

// Marks the aliases and blobs that `text` names. Taking one from inside a string does no harm.
static void mark_references(printer_t *printer, const char *text) {
  const char *end = text + strlen(text);
  for (const char *at = text; printer->definitions->aliases.count && (at = strpbrk(at, "#!"));) {
    wh_text_t name = wh_text_between(at, wh_scan_name(at + 1, end));
    const wh_alias_t *alias = wh_map_get(&printer->definitions->alias_by_name, name);
    if (alias) printer->alias_is_used[alias->index] = true;
    at += name.size;
  }
  for (const char *at = text; (at = strstr(at, "dense_resource<"));) {
    at += strlen("dense_resource<");
    const char *stop = wh_scan_until(at, end, "");
    if (!stop) break;
    wh_text_t key = wh_resource_bare_key(wh_text_between(at, stop));
    wh_map_put(&printer->used_blobs, key, printer);
  }
}

// An alias names only earlier ones, so one sweep from the last finds them all.
static const char *print_aliases(printer_t *printer, unsigned *out_lines) {
  const wh_definitions_t *definitions = printer->definitions;
  for (size_t i = definitions->aliases.count; i-- > 0;) {
    if (printer->alias_is_used[i]) mark_references(printer, definitions->aliases.items[i]->value);
  }
  printer_t head = {.out = {.arena = printer->out.arena}};
  for (size_t i = 0; i < definitions->aliases.count; i++) {
    if (!printer->alias_is_used[i]) continue;
    add(&head, definitions->aliases.items[i]->name);
    add(&head, " = ");
    add_text(&head, definitions->aliases.items[i]->value);
    new_line(&head, 0);
  }
  *out_lines = head.line;
  return wh_buffer_string(&head.out);
}

static wh_pieces_t restore_literals(wh_arena_t *arena, const wh_map_t *literals, wh_text_t text) {
  wh_pieces_t pieces = {0};
  const char *end = text.data + text.size;
  const char *done = text.data;
  for (const char *at = done; (at = memchr(at, WH_LITERAL_MARK, (size_t)(end - at))); at++) {
    if (end - at < WH_LITERAL_STAND_IN_SIZE) break;
    const wh_text_t *literal = wh_map_get(literals, (wh_text_t){at, WH_LITERAL_STAND_IN_SIZE});
    if (!literal) continue;
    WH_PUSH(arena, pieces, wh_text_between(done, at));
    WH_PUSH(arena, pieces, *literal);
    done = at + WH_LITERAL_STAND_IN_SIZE;
  }
  WH_PUSH(arena, pieces, wh_text_between(done, end));
  return pieces;
}

wh_printed_t wh_module_print(wh_arena_t *arena, wh_module_t *module) {
  const wh_definitions_t *definitions = module->definitions;
  printer_t printer = {.definitions = definitions,
                       .out = {.arena = arena},
                       .line = 1,
                       .alias_is_used = WH_NEW(arena, bool, definitions->aliases.count),
                       .used_blobs = {.arena = arena}};
  for (size_t i = 0; i < module->top->ops.count; i++) {
    add_op(&printer, module->top->ops.items[i], 0);
    new_line(&printer, 0);
  }
  mark_references(&printer, wh_buffer_string(&printer.out));

  wh_printed_t printed = {.outline = wh_buffer_text(&printer.out)};
  unsigned alias_lines = 0;
  const char *aliases = print_aliases(&printer, &alias_lines);
  if (alias_lines) {
    printed.outline = wh_text_of(wh_string_format(arena, "%s%s", aliases, printed.outline.data));
    for (size_t i = 0; i < module->ops.count; i++) module->ops.items[i]->line += alias_lines;
  }

  printed.body = restore_literals(arena, &definitions->literals, printed.outline);
  for (size_t i = 0; i < printed.body.count; i++) printed.bytes += printed.body.items[i].size;
  for (size_t i = 0; i < definitions->resources.count; i++) {
    const wh_resource_t *resource = &definitions->resources.items[i];
    wh_text_t key = wh_resource_bare_key(wh_text_of(resource->key));
    if (wh_resource_is_reproducer(resource)) continue;
    if (wh_resource_is_blob(resource) && !wh_map_get(&printer.used_blobs, key)) continue;
    WH_PUSH(arena, printed.resources, *resource);
    printed.bytes += key.size + resource->value.size;
  }
  return printed;
}

wh_pieces_t wh_printed_pieces(wh_arena_t *arena, const wh_printed_t *printed) {
  wh_pieces_t pieces = {0};
  for (size_t i = 0; i < printed->body.count; i++) WH_PUSH(arena, pieces, printed->body.items[i]);
  wh_resources_print(arena, printed->resources, &pieces);
  return pieces;
}
