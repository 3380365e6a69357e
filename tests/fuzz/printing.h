// tests/fuzz/printing.h: a module as one text, to be parsed again.
#ifndef WH_TESTS_FUZZ_PRINTING_H
#define WH_TESTS_FUZZ_PRINTING_H

#include "ir/text/print.h"

static inline wh_text_t print(wh_arena_t *arena, wh_module_t *module) {
  wh_printed_t printed = wh_module_print(arena, module);
  wh_pieces_t pieces = wh_printed_pieces(arena, &printed);
  wh_buffer_t text = {.arena = arena};
  for (size_t i = 0; i < pieces.count; i++) wh_buffer_append(&text, pieces.items[i]);
  return wh_buffer_text(&text);
}

#endif
