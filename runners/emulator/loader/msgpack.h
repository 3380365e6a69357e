// runners/emulator/loader/msgpack.h: finds values in MessagePack, without building a tree.
//
// A value is the text from its first byte on. Anything missing, damaged or of another type reads as
// empty or zero.
#ifndef WH_RUNNERS_EMULATOR_LOADER_MSGPACK_H
#define WH_RUNNERS_EMULATOR_LOADER_MSGPACK_H

#include "base/text.h"

// Whether the value is whole.
bool wh_msgpack_is_valid(wh_text_t value);

wh_text_t wh_msgpack_member(wh_text_t map, const char *key);
wh_text_t wh_msgpack_string(wh_text_t value);
// Of an unsigned integer or a boolean.
uint64_t wh_msgpack_number(wh_text_t value);

typedef struct {
  wh_text_t rest;
  uint64_t count;
} wh_msgpack_items_t;

wh_msgpack_items_t wh_msgpack_items(wh_text_t array);
bool wh_msgpack_next(wh_msgpack_items_t *items, wh_text_t *out_item);

#endif
