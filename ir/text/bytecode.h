// ir/text/bytecode.h: finds the names and places in MLIR bytecode, and reads none of its ops.
#ifndef WH_IR_TEXT_BYTECODE_H
#define WH_IR_TEXT_BYTECODE_H

#include "base/file.h"

#define WH_BYTECODE_MAGIC "ML\xefR"

// All of it points into the bytecode.
typedef struct {
  wh_pieces_t strings;  // Names of ops, keys of dictionaries, and the like.
  wh_pieces_t texts;    // The attributes and types that it keeps as MLIR's text.
  wh_pieces_t columns;  // The number that gives each location's column.
} wh_bytecode_t;

// False if it is damaged.
bool wh_bytecode_read(wh_arena_t *arena, wh_text_t content, wh_bytecode_t *out_bytecode);

// The number zero, in `size` bytes.
wh_text_t wh_bytecode_zero(wh_arena_t *arena, size_t size);

#endif
