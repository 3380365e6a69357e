// runners/compile/syntax.h: has real MLIR parse, verify and print a module.
#ifndef WH_RUNNERS_COMPILE_SYNTAX_H
#define WH_RUNNERS_COMPILE_SYNTAX_H

#include "ir/text/print.h"
#include "runners/compile/program.h"

// Matches the names of the flags that change how an opt tool reads its input.
#define WH_FLAGS_THAT_PARSE \
  "(allow-unregistered-dialect|load-dialect-plugin|irdl-file|no-implicit-module)$"

typedef enum { WH_GENERIC, WH_CUSTOM, WH_BYTECODE } wh_syntax_t;

// What parses and prints for a program.
typedef struct {
  const wh_program_t *program;
  wh_strings_t flags;  // The program's. Those that affect parsing are passed on.
  wh_limits_t limits;
} wh_printer_t;

bool wh_text_is_bytecode(wh_text_t text);

// These give WH_INVALID, with MLIR's diagnostic as the message, if the module does not parse or
// verify, and WH_UNAVAILABLE if the program has nothing to print with.

// Reads a module in any syntax. Ops have their places in `text`, and no locations; those of
// bytecode have no place. `name` is for messages. The module refers to the weights in `text`.
wh_status_t wh_syntax_read(wh_arena_t *arena, const wh_printer_t *printer, const char *name,
                           wh_text_t text, wh_module_t **out_module, wh_error_t *err);

// Likewise, but ops have their own locations, and no places.
wh_status_t wh_syntax_read_located(wh_arena_t *arena, const wh_printer_t *printer, wh_text_t text,
                                   wh_module_t **out_module, wh_error_t *err);

// The whole file for a module, in custom syntax or bytecode. Its first piece is the body.
wh_status_t wh_syntax_print(wh_arena_t *arena, const wh_printer_t *printer,
                            const wh_printed_t *printed, wh_syntax_t syntax,
                            wh_pieces_t *out_pieces, wh_error_t *err);

// Gives the module that `pipeline` makes of `printed`, whose weights it shares.
wh_status_t wh_syntax_transform(wh_arena_t *arena, const wh_printer_t *printer,
                                const wh_printed_t *printed, const char *pipeline,
                                wh_module_t **out_module, wh_error_t *err);

// Reads what wh_syntax_print made of `printed`, whose weights the module shares.
wh_status_t wh_syntax_read_back(wh_arena_t *arena, const wh_printer_t *printer,
                                const wh_printed_t *printed, wh_text_t body,
                                wh_module_t **out_module, wh_error_t *err);

#endif
