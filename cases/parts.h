// cases/parts.h: the modules in one text: those between `// -----` lines, or the dumps in a log.
#ifndef WH_CASES_PARTS_H
#define WH_CASES_PARTS_H

#include "base/text.h"

typedef struct {
  wh_text_t text;
  size_t number;  // From 1. Parts with nothing but comments do not count.
  size_t line;    // Where its text starts.
  const char *title;
} wh_part_t;

typedef enum {
  WH_PARTS_JOINED,  // The whole text is also one module, as the compiler reads it.
  WH_PARTS_SPLIT,   // Each is a module of its own, as under `--split-input-file`.
  WH_PARTS_DUMPED,  // They stand in a log.
} wh_parts_kind_t;

typedef struct {
  wh_parts_kind_t kind;
  WH_LIST(wh_part_t) list;  // Empty for a text that has no separator, or a log with no IR.
} wh_parts_t;

wh_parts_t wh_parts_find(wh_arena_t *arena, wh_text_t text);

// Those that have a function called `name`, or any function if it is NULL. All, if none has.
wh_parts_t wh_parts_with_function(wh_arena_t *arena, wh_parts_t parts, const char *name);

// `choice` is a number, `last`, or a piece of one title. If it is NULL, this takes the only part,
// or the dump that is the compiler's input. Otherwise the message lists the parts.
wh_status_t wh_parts_choose(wh_arena_t *arena, wh_parts_t parts, const char *choice,
                            wh_part_t *out_part, wh_error_t *err);

// As in "part 2 (@main), at line 14".
const char *wh_part_describe(wh_arena_t *arena, wh_part_t part);

#endif
