// ir/text/resources.c: reads and prints a module's `{-# ... #-}` trailer.
#include "ir/text/resources.h"

#include <string.h>

#include "ir/text/scan.h"

// Reads `key: value, ...` up to `closing`. Levels 0 and 1 are sections and groups.
static bool read_entries(wh_arena_t *arena, wh_reader_t *reader, wh_resource_t entry, int level,
                         wh_resources_t *resources) {
  const char *closing = level == 0 ? "#-}" : "}";
  const char **names[] = {&entry.section, &entry.group, &entry.key};
  if (wh_reader_accept(reader, closing)) return true;
  do {
    *names[level] = wh_reader_key(reader);
    if (!*names[level] || !wh_reader_expect(reader, ":")) return false;
    if (level < 2) {
      if (!wh_reader_expect(reader, "{")) return false;
      if (!read_entries(arena, reader, entry, level + 1, resources)) return false;
      continue;
    }
    wh_reader_peek(reader);
    const char *stop = wh_scan_until(reader->at, reader->end, ",");
    if (!wh_reader_take(reader, stop, "a resource", &entry.value)) return false;
    WH_PUSH(arena, *resources, entry);
  } while (wh_reader_accept(reader, ","));
  return wh_reader_expect(reader, closing);
}

bool wh_resources_read(wh_arena_t *arena, wh_reader_t *reader, wh_resources_t *resources) {
  return wh_reader_expect(reader, "{-#") &&
         read_entries(arena, reader, (wh_resource_t){0}, 0, resources);
}

void wh_resources_split(wh_arena_t *arena, wh_text_t text, wh_text_t *out_body,
                        wh_resources_t *out_resources) {
  *out_body = text;
  *out_resources = (wh_resources_t){0};
  const char *end = text.data + text.size;
  const char *start = wh_scan_find(text.data, end, "{-#");
  if (!start) return;
  wh_error_t ignored;
  wh_reader_t reader = wh_reader_open("", wh_text_between(start, end), &ignored);
  wh_resources_t resources = {0};
  if (!wh_resources_read(arena, &reader, &resources) || wh_reader_peek(&reader)) return;
  *out_body = wh_text_between(text.data, start);
  *out_resources = resources;
}

bool wh_resource_is_blob(const wh_resource_t *resource) {
  return wh_string_equal(resource->section, "dialect_resources") &&
         wh_string_equal(resource->group, "builtin");
}

bool wh_resource_is_reproducer(const wh_resource_t *resource) {
  return wh_string_equal(resource->group, "mlir_reproducer");
}

wh_text_t wh_resource_bare_key(wh_text_t key) {
  return key.size >= 2 && key.data[0] == '"' ? (wh_text_t){key.data + 1, key.size - 2} : key;
}

wh_text_t wh_resources_find_blob(wh_resources_t resources, wh_text_t key) {
  key = wh_resource_bare_key(key);
  for (size_t i = 0; i < resources.count; i++) {
    const wh_resource_t *resource = &resources.items[i];
    wh_text_t own = wh_resource_bare_key(wh_text_of(resource->key));
    if (own.size == key.size && memcmp(own.data, key.data, key.size) == 0 &&
        wh_resource_is_blob(resource)) {
      return resource->value;
    }
  }
  return (wh_text_t){0};
}

void wh_resources_print(wh_arena_t *arena, wh_resources_t resources, wh_pieces_t *pieces) {
  for (size_t i = 0; i < resources.count; i++) {
    const wh_resource_t *entry = &resources.items[i];
    bool same_section = i > 0 && entry[-1].section == entry->section;
    bool same_group = same_section && entry[-1].group == entry->group;
    wh_buffer_t lead = {.arena = arena};
    if (i > 0 && !same_group) wh_buffer_add(&lead, same_section ? "\n    }" : "\n    }\n  }");
    wh_buffer_add(&lead, i > 0 ? ",\n" : "\n{-#\n");
    if (!same_section) wh_buffer_format(&lead, "  %s: {\n", entry->section);
    if (!same_group) wh_buffer_format(&lead, "    %s: {\n", entry->group);
    wh_buffer_format(&lead, "      %s: ", entry->key);
    WH_PUSH(arena, *pieces, wh_buffer_text(&lead));
    WH_PUSH(arena, *pieces, entry->value);
  }
  if (resources.count) WH_PUSH(arena, *pieces, wh_text_of("\n    }\n  }\n#-}\n"));
}
