// runners/toolchain/flags.h: lists of flags, each one word: `--name` or `--name=value`.
#ifndef WH_RUNNERS_TOOLCHAIN_FLAGS_H
#define WH_RUNNERS_TOOLCHAIN_FLAGS_H

#include "base/text.h"

// Without dashes or value. Interned.
const char *wh_flag_name(const char *flag);
// What follows `=`, or the empty string.
const char *wh_flag_value(const char *flag);
// Whether it says what to compile for: the back end, device, triple, chip or CPU.
bool wh_flag_is_target(const char *flag);

// The value of the last flag called `name`, or NULL if there is none.
const char *wh_flags_value(wh_strings_t flags, const char *name);
// The flags whose names do not match `pattern`, a regular expression in whittle's source.
wh_strings_t wh_flags_without(wh_arena_t *arena, wh_strings_t flags, const char *pattern);

// A generic `llvm-cpu`.
wh_strings_t wh_flags_default(wh_arena_t *arena);

#endif
