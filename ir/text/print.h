// ir/text/print.h: writes MLIR's generic form.
#ifndef WH_IR_TEXT_PRINT_H
#define WH_IR_TEXT_PRINT_H

#include "base/file.h"
#include "ir/module.h"

// A module's text. Weights are referred to, not copied, until it is written.
typedef struct {
  wh_text_t outline;         // The text without weights. Equal outlines mean equal modules.
  wh_pieces_t body;          // The text without the trailer.
  wh_resources_t resources;  // Those that the body needs.
  size_t bytes;              // Of the body and the resources.
} wh_printed_t;

// Prints a committed module with only the aliases and blobs that it uses, and sets each op's
// `line` and `column` to its place in that text. A reproducer's pipeline is left out: it belongs
// to the command.
wh_printed_t wh_module_print(wh_arena_t *arena, wh_module_t *module);

// The body and the trailer.
wh_pieces_t wh_printed_pieces(wh_arena_t *arena, const wh_printed_t *printed);

#endif
