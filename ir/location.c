// ir/location.c: reads and removes locations.
#include "ir/location.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/text/scan.h"

enum { MOST_ALIAS_HOPS = 64 };

// The next ` loc(...)` that trails an op or an argument. One after `=` is an alias or attribute.
static wh_text_t next_location(wh_text_t text, const char *at) {
  const char *end = text.data + text.size;
  while ((at = wh_scan_find(at, end, "loc("))) {
    const char *after = wh_scan_brackets(at + strlen("loc"), end);
    if (!after) break;
    const char *before = at;
    while (before > text.data && isspace((unsigned char)before[-1])) before--;
    if (before > text.data &&
        (before < at ? before[-1] != '=' : strchr(")]}>", before[-1]) != NULL))
      return wh_text_between(at, after);
    at = after;
  }
  return (wh_text_t){0};
}

bool wh_text_has_locations(wh_text_t text) {
  return next_location(text, text.data).size != 0;
}

wh_text_t wh_text_blank_locations(wh_arena_t *arena, wh_text_t text) {
  char *copy = (char *)wh_string_copy(arena, text);
  for (wh_text_t found = {text.data, 0};
       (found = next_location(text, found.data + found.size)).size;) {
    char *blanked = copy + (found.data - text.data);
    for (size_t i = 0; i < found.size; i++) {
      if (blanked[i] != '\n') blanked[i] = ' ';
    }
  }
  return (wh_text_t){copy, text.size};
}

void wh_module_place_ops(wh_module_t *module) {
  const wh_regex_t *place_or_alias = wh_regex_of("\":(\\d+):(\\d+)|#[\\w$.]+");
  for (size_t i = 0; i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    op->line = op->column = 0;
    const char *location = op->location;
    wh_match_t match;
    for (int hops = 0; location && hops < MOST_ALIAS_HOPS; hops++) {
      if (!wh_regex_find(place_or_alias, wh_text_of(location), &match)) break;
      if (match.groups[1].data) {
        op->line = (unsigned)strtoul(match.groups[1].data, NULL, 10);
        op->column = (unsigned)strtoul(match.groups[2].data, NULL, 10);
        break;
      }
      const wh_alias_t *alias = wh_map_get(&module->definitions->alias_by_name, match.groups[0]);
      location = alias ? alias->value : NULL;
    }
  }
}

void wh_module_drop_locations(wh_module_t *module) {
  for (size_t i = 0; i < module->ops.count; i++) module->ops.items[i]->location = NULL;
  for (size_t i = 0; i < module->values.count; i++) module->values.items[i]->location = NULL;
}

wh_op_t *wh_module_op_at(const wh_module_t *module, unsigned line, unsigned column) {
  wh_op_t *first_on_line = NULL;
  for (size_t i = 0; line && i < module->ops.count; i++) {
    wh_op_t *op = module->ops.items[i];
    if (op->line != line) continue;
    if (op->column == column) return op;
    if (!first_on_line) first_on_line = op;
  }
  return first_on_line;
}
