// runners/symbols.h: names the functions at addresses, from an ELF file's symbol table.
#ifndef WH_RUNNERS_SYMBOLS_H
#define WH_RUNNERS_SYMBOLS_H

#include "base/text.h"

// `addresses` are from a process that had loaded `path`, and the first is in LLVM's function that
// prints stacks, which tells where it was loaded. Sets the entries of `names` that it can find,
// to demangled names.
void wh_symbols_name(const char *path, const uint64_t *addresses, size_t count, const char **names);

#endif
