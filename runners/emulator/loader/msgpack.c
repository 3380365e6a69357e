// runners/emulator/loader/msgpack.c: reads the types that a code object's metadata uses.
#include "runners/emulator/loader/msgpack.h"

typedef enum { DAMAGED, NUMBER, OTHER_SCALAR, STRING, ARRAY, MAP } kind_t;

typedef struct {
  kind_t kind;
  uint64_t number;  // Or the length of a string, an array or a map.
} head_t;

static const struct {
  uint8_t first;
  uint8_t last;
  kind_t kind;
  // Of the number that follows. Each further tag of the row doubles it. With none, the number is
  // the tag's place in the row.
  unsigned bytes;
} tags[] = {
    {0x00, 0x7F, NUMBER},       {0x80, 0x8F, MAP},
    {0x90, 0x9F, ARRAY},        {0xA0, 0xBF, STRING},
    {0xC0, 0xC0, OTHER_SCALAR}, {0xC2, 0xC3, NUMBER},
    {0xC4, 0xC6, STRING, 1},    {0xCA, 0xCB, OTHER_SCALAR, 4},
    {0xCC, 0xCF, NUMBER, 1},    {0xD0, 0xD3, OTHER_SCALAR, 1},
    {0xD9, 0xDB, STRING, 1},    {0xDC, 0xDD, ARRAY, 2},
    {0xDE, 0xDF, MAP, 2},       {0xE0, 0xFF, OTHER_SCALAR},
};

static void advance(wh_text_t *rest, size_t size) {
  *rest = (wh_text_t){rest->data + size, rest->size - size};
}

static head_t take_head(wh_text_t *rest) {
  for (size_t i = 0; rest->size && i < WH_COUNT_OF(tags); i++) {
    uint8_t tag = (uint8_t)rest->data[0];
    if (tag < tags[i].first || tag > tags[i].last) continue;
    unsigned place = tag - tags[i].first;
    size_t bytes = tags[i].bytes ? tags[i].bytes << place : 0;
    if (bytes >= rest->size) break;
    head_t head = {tags[i].kind, bytes ? 0 : place};
    for (size_t b = 1; b <= bytes; b++) head.number = head.number << 8 | (uint8_t)rest->data[b];
    advance(rest, 1 + bytes);
    if (head.kind == STRING && head.number > rest->size) break;
    return head;
  }
  return (head_t){DAMAGED};
}

// It counts the values that are still to come, so deep nesting takes no stack.
static bool skip(wh_text_t *rest) {
  for (uint64_t pending = 1; pending; pending--) {
    head_t head = take_head(rest);
    if (head.kind == DAMAGED) return false;
    if (head.kind == STRING) advance(rest, head.number);
    if (head.kind == ARRAY) pending += head.number;
    if (head.kind == MAP) pending += 2 * head.number;
  }
  return true;
}

bool wh_msgpack_is_valid(wh_text_t value) {
  return skip(&value);
}

wh_text_t wh_msgpack_string(wh_text_t value) {
  head_t head = take_head(&value);
  return head.kind == STRING ? (wh_text_t){value.data, head.number} : wh_text_of("");
}

uint64_t wh_msgpack_number(wh_text_t value) {
  head_t head = take_head(&value);
  return head.kind == NUMBER ? head.number : 0;
}

wh_msgpack_items_t wh_msgpack_items(wh_text_t array) {
  head_t head = take_head(&array);
  return (wh_msgpack_items_t){array, head.kind == ARRAY ? head.number : 0};
}

bool wh_msgpack_next(wh_msgpack_items_t *items, wh_text_t *out_item) {
  if (!items->count) return false;
  items->count--;
  *out_item = items->rest;
  return skip(&items->rest);
}

wh_text_t wh_msgpack_member(wh_text_t map, const char *key) {
  head_t head = take_head(&map);
  wh_msgpack_items_t items = {map, head.kind == MAP ? 2 * head.number : 0};
  for (wh_text_t name, value; wh_msgpack_next(&items, &name) && wh_msgpack_next(&items, &value);) {
    if (wh_text_equal(wh_msgpack_string(name), key)) return value;
  }
  return wh_text_of("");
}
