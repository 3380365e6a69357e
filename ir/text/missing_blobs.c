// ir/text/missing_blobs.c: finds resources that have no blob. It reads only the attribute and its
// type, which every syntax spells alike.
#include "ir/text/missing_blobs.h"

#include <string.h>

#include "ir/text/resources.h"
#include "ir/text/scan.h"

// `at` is just after an attribute's value.
static bool read_type(wh_arena_t *arena, wh_text_t body, const char *at, wh_array_t *out_array) {
  const char *end = body.data + body.size;
  at = wh_scan_space(at, end);
  if (at == end || *at != ':') return false;
  at = wh_scan_space(at + 1, end);
  if (at < end && *at == '!') {
    const char *alias = wh_string_copy(arena, wh_text_between(at, wh_scan_name(at + 1, end)));
    at = wh_scan_find(body.data, end, wh_string_format(arena, "%s =", alias));
    if (!at) return false;
    at = wh_scan_space(at + strlen(alias) + strlen(" ="), end);
  }
  const char *opening = wh_scan_name(at, end);
  const char *after = opening < end && *opening == '<' ? wh_scan_brackets(opening, end) : NULL;
  wh_shaped_t type;
  if (!after || !wh_type_decode(wh_string_copy(arena, wh_text_between(at, after)), &type))
    return false;
  *out_array = (wh_array_t){wh_element_find(type.element), wh_shape_of_type(&type)};
  return out_array->element && wh_shape_count(out_array->shape) >= 0;
}

wh_missing_blobs_t wh_missing_blobs(wh_arena_t *arena, wh_text_t body, wh_resources_t resources) {
  wh_missing_blobs_t gaps = {0};
  const char *end = body.data + body.size;
  const char *counted = body.data;
  size_t line = 1;
  for (const char *at = body.data; (at = wh_scan_find(at, end, WH_RESOURCE_OPENING));) {
    const char *key = at + strlen(WH_RESOURCE_OPENING);
    const char *after = wh_scan_brackets(key - 1, end);
    if (!after) break;
    line += wh_scan_count_lines(counted, at);
    counted = at;
    wh_missing_blob_t gap = {wh_text_between(at, after),
                             wh_string_copy(arena, wh_text_trim(wh_text_between(key, after - 1))),
                             .line = line};
    if (!wh_resources_find_blob(resources, wh_text_of(gap.key)).data &&
        read_type(arena, body, after, &gap.array))
      WH_PUSH(arena, gaps, gap);
    at = after;
  }
  return gaps;
}
