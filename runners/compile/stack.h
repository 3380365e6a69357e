// runners/compile/stack.h: the stack that a dying LLVM tool or a sanitizer prints.
#ifndef WH_RUNNERS_COMPILE_STACK_H
#define WH_RUNNERS_COMPILE_STACK_H

#include "runners/compile/program.h"

// The functions on the first stack in `log`, innermost first, as `Class::function`. Frames that
// have no name are left out.
wh_strings_t wh_stack_read(wh_arena_t *arena, const wh_program_t *program, wh_text_t log);

// A demangled name without its result type, namespaces, template arguments and parameters.
const char *wh_function_short_name(wh_arena_t *arena, const char *name);

#endif
