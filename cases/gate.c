// cases/gate.c: the gate for strangers' modules. It takes the columns out of locations, in text and
// in bytecode.
//
// A diagnostic quotes the line that its location names, from any file. MLIR takes column 0 for an
// unknown place, and then opens nothing. The file and line stay, for people to read.
#include "cases/gate.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "base/map.h"
#include "base/regex.h"
#include "ir/location.h"
#include "ir/text/bytecode.h"
#include "ir/text/resources.h"

typedef struct {
  wh_text_t old;
  wh_text_t new;
} edit_t;

typedef WH_LIST(edit_t) edits_t;

static void replace(wh_arena_t *arena, edits_t *edits, wh_text_t old, wh_text_t new) {
  if (memcmp(old.data, new.data, old.size) != 0) WH_PUSH(arena, *edits, (edit_t){old, new});
}

static const char *zero_digits(wh_arena_t *arena, const char *at, const char *end,
                               int (*is_digit)(int), edits_t *edits) {
  const char *digits = at;
  while (at < end && is_digit((unsigned char)*at)) at++;
  size_t size = (size_t)(at - digits);
  replace(arena, edits, (wh_text_t){digits, size},
          (wh_text_t){memset(WH_NEW(arena, char, size), '0', size), size});
  return at;
}

// Gives the number's end. After a zero, old or new, an `x` starts hexadecimal digits.
static const char *zero_number(wh_arena_t *arena, const char *at, const char *end, edits_t *edits) {
  at = zero_digits(arena, at, end, isdigit, edits);
  return at < end && *at == 'x' ? zero_digits(arena, at + 1, end, isxdigit, edits) : at;
}

// How much of `"file":line:column` has been seen.
enum { FILE_NAME = 1, FIRST_COLON = 2, LINE = 4, SECOND_COLON = 8 };

static unsigned advance(unsigned seen, unsigned char next) {
  if (next == '"') return FILE_NAME;
  if (next == ':') return (seen & (FILE_NAME | LINE)) << 1;
  if (isxdigit(next) || next == 'x')
    return seen & LINE || (seen & FIRST_COLON && isdigit(next)) ? LINE : 0;
  // MLIR takes a NUL for a space.
  return isspace(next) || next == '\0' ? seen : 0;
}

// Any quote may end a file's name, and any `//` may open a comment. Following every reading at
// once leaves no text that MLIR could read in another way.
static void zero_columns(wh_arena_t *arena, wh_text_t text, edits_t *edits) {
  const char *end = text.data + text.size;
  unsigned seen = 0, before_comment = 0;
  for (const char *at = text.data; at < end;) {
    if (!seen && !before_comment && !(at = memchr(at, '"', (size_t)(end - at)))) return;
    if (seen & SECOND_COLON && isdigit((unsigned char)*at)) {
      at = zero_number(arena, at, end, edits);
      seen = seen & (FIRST_COLON | LINE) ? LINE : 0;
      continue;
    }
    if (*at == '/' && at + 1 < end && at[1] == '/') before_comment |= seen;
    seen = advance(seen, (unsigned char)*at);
    if (*at == '\n' || *at == '\r') {
      seen |= before_comment;
      before_comment = 0;
    }
    at++;
  }
}

static int by_place(const void *a, const void *b) {
  const char *first = ((const edit_t *)a)->old.data, *second = ((const edit_t *)b)->old.data;
  return (first > second) - (first < second);
}

static wh_pieces_t apply(wh_arena_t *arena, wh_text_t module, edits_t edits) {
  wh_pieces_t pieces = {0};
  if (!edits.count) return pieces;
  qsort(edits.items, edits.count, sizeof *edits.items, by_place);
  const char *copied = module.data;
  for (const edit_t *edit = edits.items; edit < WH_END(edits); edit++) {
    if (edit->old.data < copied) continue;
    WH_PUSH(arena, pieces, wh_text_between(copied, edit->old.data));
    WH_PUSH(arena, pieces, edit->new);
    copied = edit->old.data + edit->old.size;
  }
  WH_PUSH(arena, pieces, wh_text_between(copied, module.data + module.size));
  return pieces;
}

static wh_screening_t screen_bytecode(wh_arena_t *arena, wh_text_t module, const char *folder) {
  wh_screening_t screening = {0};
  wh_bytecode_t bytecode;
  if (!wh_bytecode_read(arena, module, &bytecode)) {
    // The compiler gets none of what could not be screened, and rejects that as cut short.
    WH_PUSH(arena, screening.defused, wh_text_of(WH_BYTECODE_MAGIC));
    return screening;
  }
  edits_t edits = {0};
  for (const wh_text_t *column = bytecode.columns.items; column < WH_END(bytecode.columns);
       column++)
    replace(arena, &edits, *column, wh_bytecode_zero(arena, column->size));
  for (size_t i = 0; i < bytecode.texts.count; i++) {
    zero_columns(arena, bytecode.texts.items[i], &edits);
    wh_reach_find(arena, bytecode.texts.items[i], folder, &screening.reach);
  }
  for (size_t i = 0; i < bytecode.strings.count; i++)
    wh_reach_find(arena, bytecode.strings.items[i], folder, &screening.reach);
  screening.defused = apply(arena, module, edits);
  return screening;
}

// whittle also hands the compiler the text with its locations blanked, where what stood on both
// sides of one comes together.
static void screen_blanked(wh_arena_t *arena, wh_text_t text, const char *folder, wh_reach_t *reach,
                           edits_t *edits) {
  wh_text_t body;
  wh_resources_split(arena, text, &body, &(wh_resources_t){0});
  if (wh_text_find(wh_text_between(body.data + body.size, text.data + text.size), "loc("))
    body = text;
  if (!wh_text_has_locations(body)) return;
  wh_arena_t *copying = wh_arena_create();
  wh_text_t blanked = wh_text_blank_locations(copying, body);
  size_t first = edits->count;
  zero_columns(arena, blanked, edits);
  for (size_t i = first; i < edits->count; i++)
    edits->items[i].old.data = text.data + (edits->items[i].old.data - blanked.data);
  wh_reach_find(arena, blanked, folder, reach);
  wh_arena_destroy(copying);
}

wh_screening_t wh_gate_screen(wh_arena_t *arena, wh_text_t module, const char *folder) {
  if (wh_text_starts_with(module, WH_BYTECODE_MAGIC)) return screen_bytecode(arena, module, folder);
  wh_screening_t screening = {0};
  edits_t edits = {0};
  zero_columns(arena, module, &edits);
  wh_reach_find(arena, module, folder, &screening.reach);
  screen_blanked(arena, module, folder, &screening.reach, &edits);
  screening.defused = apply(arena, module, edits);
  return screening;
}

// In protobuf, the key "location" is followed by the tag of its value, and that by its size.
wh_strings_t wh_model_data_files(wh_arena_t *arena, wh_text_t model) {
  const wh_regex_t *location = wh_regex_of("location\\x12([\\x80-\\xff]{0,9}[\\x00-\\x7f])");
  wh_strings_t names = {0};
  wh_map_t seen = {arena};
  for (wh_match_t match; wh_regex_next(location, &model, &match);) {
    size_t size = 0;
    for (size_t i = match.groups[1].size; i-- > 0;)
      size = size << 7 | ((unsigned char)match.groups[1].data[i] & 0x7fU);
    wh_text_t name = {model.data, WH_MIN(size, WH_MIN(model.size, (size_t)PATH_MAX))};
    if (!name.size || wh_map_get(&seen, name)) continue;
    wh_map_put(&seen, name, &seen);
    WH_PUSH(arena, names, wh_string_copy(arena, name));
  }
  return names;
}
