// runners/compile/symbols.h: names the functions at addresses, from an ELF file's symbol table.
#ifndef WH_RUNNERS_COMPILE_SYMBOLS_H
#define WH_RUNNERS_COMPILE_SYMBOLS_H

#include "base/text.h"

typedef struct wh_symbols wh_symbols_t;

// Empty if `file` is stripped, damaged or no ELF file. Refers to `file`, which must be aligned.
wh_symbols_t *wh_symbols_read(wh_arena_t *arena, wh_text_t file);
// Read once, and kept as long as the process.
wh_symbols_t *wh_symbols_of_file(const char *path);

// `addresses` are from a process that had loaded the file, and the first is in LLVM's function that
// prints stacks, which tells where it was loaded. Sets the entries of `names` that it can find,
// to demangled names.
void wh_symbols_name(wh_symbols_t *table, const uint64_t *addresses, size_t count,
                     const char **names);

// The function at an address of the file's own, or the empty string.
const char *wh_symbols_name_at(wh_symbols_t *table, uint64_t offset);

#endif
