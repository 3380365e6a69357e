// ir/attribute.c: the syntax of builtin attributes.
#include "ir/attribute.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/regex.h"
#include "ir/module.h"
#include "ir/text/scan.h"

enum { MOST_INTS = 256 };

bool wh_attr_decode_dense(wh_arena_t *arena, const char *attr, wh_dense_t *out_dense) {
  out_dense->is_resource = wh_string_starts_with(attr, "dense_resource<");
  if (!out_dense->is_resource && !wh_string_starts_with(attr, "dense<")) return false;
  const char *opening = strchr(attr, '<');
  const char *after = wh_scan_brackets(opening, attr + strlen(attr));
  if (!after || !wh_type_decode(after + strspn(after, " :"), &out_dense->type)) return false;
  out_dense->content = wh_string_copy(arena, wh_text_between(opening + 1, after - 1));
  char first = out_dense->content[0];
  out_dense->is_splat =
      !out_dense->is_resource && first && first != '[' && first != '"' && first != WH_LITERAL_MARK;
  return true;
}

const char *wh_attr_encode_dense(wh_arena_t *arena, const wh_dense_t *dense) {
  return wh_string_format(arena, "dense%s<%s> : %s", dense->is_resource ? "_resource" : "",
                          dense->content, wh_type_encode(&dense->type));
}

static bool push_int(wh_arena_t *arena, const char *item, wh_ints_t *ints) {
  bool is_true = wh_string_equal(item, "true");
  if (is_true || wh_string_equal(item, "false")) {
    WH_PUSH(arena, *ints, is_true);
    return true;
  }
  if (!wh_regex_test("\\A-?\\d+( : ([su]?i\\d+|index))?\\z", item)) return false;
  WH_PUSH(arena, *ints, strtoll(item, NULL, 10));
  return true;
}

static bool push_ints(wh_arena_t *arena, wh_strings_t items, wh_ints_t *ints) {
  for (size_t i = 0; i < items.count; i++) {
    if (!push_int(arena, items.items[i], ints)) return false;
  }
  return true;
}

bool wh_attr_read_ints(wh_arena_t *arena, const char *attr, wh_ints_t *out_ints) {
  *out_ints = (wh_ints_t){0};
  if (attr[0] == '[') return push_ints(arena, wh_scan_items(arena, attr), out_ints);
  if (wh_string_starts_with(attr, "array<i")) {
    const char *colon = strchr(attr, ':');
    return !colon || push_ints(arena, wh_scan_items(arena, colon), out_ints);
  }
  wh_dense_t dense;
  if (!wh_attr_decode_dense(arena, attr, &dense)) return push_int(arena, attr, out_ints);
  double count = wh_shaped_elements(&dense.type);
  if (dense.is_resource || !wh_type_is_integer(dense.type.element) || count > MOST_INTS ||
      wh_shaped_count_dynamic(&dense.type)) {
    return false;
  }
  if (!dense.is_splat) {
    return push_ints(arena, wh_strings_split(arena, dense.content, "[], \t\r\n"), out_ints) &&
           out_ints->count == (size_t)count;
  }
  while (out_ints->count < (size_t)count) {
    if (!push_int(arena, dense.content, out_ints)) return false;
  }
  return true;
}

static const char *join_ints(wh_arena_t *arena, wh_ints_t ints, const char *suffix) {
  wh_buffer_t text = {.arena = arena};
  for (size_t i = 0; i < ints.count; i++) {
    wh_buffer_format(&text, "%s%" PRId64 "%s", i ? ", " : "", ints.items[i], suffix);
  }
  return wh_buffer_string(&text);
}

// Nests the numbers in brackets, as `shaped` has them from `axis` on.
static const char *nest_ints(wh_arena_t *arena, const wh_shaped_t *shaped, size_t axis,
                             wh_ints_t ints) {
  if (axis == shaped->rank) return join_ints(arena, ints, "");
  wh_strings_t parts = {0};
  for (size_t i = 0, count = (size_t)shaped->dims[axis]; i < count; i++) {
    wh_ints_t part = {.items = ints.items + i * (ints.count / count), .count = ints.count / count};
    WH_PUSH(arena, parts, nest_ints(arena, shaped, axis + 1, part));
  }
  return wh_string_format(arena, "[%s]", wh_strings_join(arena, parts, ", "));
}

const char *wh_attr_with_ints(wh_arena_t *arena, const char *attr, wh_ints_t ints) {
  wh_dense_t dense;
  if (wh_attr_decode_dense(arena, attr, &dense)) {
    if (dense.type.rank == 1) dense.type.dims[0] = (int64_t)ints.count;
    dense.is_resource = false;
    dense.content = ints.count ? nest_ints(arena, &dense.type, 0, ints) : "";
    return wh_attr_encode_dense(arena, &dense);
  }
  if (wh_string_starts_with(attr, "array<")) {
    return wh_string_format(arena, "%.*s%s%s>", (int)strcspn(attr, ":>"), attr,
                            ints.count ? ": " : "", join_ints(arena, ints, ""));
  }
  wh_match_t match;
  bool is_typed = wh_regex_find(wh_regex_of(" : \\w+"), wh_text_of(attr), &match);
  const char *items =
      join_ints(arena, ints, is_typed ? wh_string_copy(arena, match.groups[0]) : "");
  return attr[0] == '[' ? wh_string_format(arena, "[%s]", items) : items;
}

bool wh_attr_read_map(wh_arena_t *arena, const char *attr, size_t *out_dimensions,
                      wh_ints_t *out_results, uint32_t *out_mixed) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("^affine_map<(\\([^)]*\\)) -> (\\(.*\\))>$"), wh_text_of(attr),
                     &match)) {
    return false;
  }
  wh_strings_t names = wh_scan_items(arena, wh_string_copy(arena, match.groups[1]));
  wh_strings_t results = wh_scan_items(arena, wh_string_copy(arena, match.groups[2]));
  if (names.count > 32) return false;
  *out_dimensions = names.count;
  *out_results = (wh_ints_t){0};
  *out_mixed = 0;
  for (size_t i = 0; i < results.count; i++) {
    int64_t position = -1;
    wh_strings_t words = wh_strings_split(arena, results.items[i], " ()+-*");
    for (size_t d = 0; d < names.count; d++) {
      if (wh_string_equal(results.items[i], names.items[d])) {
        position = (int64_t)d;
      } else if (wh_strings_contain(words, names.items[d])) {
        *out_mixed |= 1U << d;
      }
    }
    WH_PUSH(arena, *out_results, position);
  }
  return true;
}
