// ir/text/bytecode.c: scans MLIR bytecode. It follows MLIR's "Bytecode Format", and the builtin
// dialect's codes for attributes.
#include "ir/text/bytecode.h"

#include <string.h>

enum { STRINGS, DIALECTS, ENTRIES, ENTRY_SIZES, SECTION_COUNT = 128 };
enum { FILE_LINE_COLUMN = 11, FILE_LINE_COLUMN_RANGE = 22 };
enum { LONGEST_NUMBER = 9 };

// Once it has failed, it gives only empty texts and zeros.
typedef struct {
  wh_text_t rest;
  bool has_failed;
} cursor_t;

static wh_text_t take_bytes(cursor_t *cursor, uint64_t size) {
  cursor->has_failed |= size > cursor->rest.size;
  if (cursor->has_failed) return wh_text_of("");
  wh_text_t taken = {cursor->rest.data, size};
  cursor->rest = (wh_text_t){taken.data + size, cursor->rest.size - size};
  return taken;
}

// The low zero bits of a number's first byte count the bytes that follow it.
static wh_text_t take_spelling(cursor_t *cursor) {
  unsigned first = cursor->rest.size ? (unsigned char)cursor->rest.data[0] : 0;
  return take_bytes(cursor, first ? (unsigned)__builtin_ctz(first) + 1 : LONGEST_NUMBER);
}

static uint64_t take_number(cursor_t *cursor) {
  wh_text_t bytes = take_spelling(cursor);
  uint64_t bits = 0;
  for (size_t i = bytes.size; i-- > (bytes.size == LONGEST_NUMBER);)
    bits = bits << 8 | (unsigned char)bytes.data[i];
  return bytes.size == LONGEST_NUMBER ? bits : bits >> bytes.size;
}

wh_text_t wh_bytecode_zero(wh_arena_t *arena, size_t size) {
  unsigned char *bytes = WH_NEW(arena, unsigned char, size);
  bytes[0] = (unsigned char)(1U << (size - 1));
  return (wh_text_t){(const char *)bytes, size};
}

// Alignment counts from `start`, which is that of the file.
static wh_text_t take_section(cursor_t *cursor, const char *start, unsigned *out_id) {
  unsigned first = (unsigned char)take_bytes(cursor, 1).data[0];
  *out_id = first % SECTION_COUNT;
  uint64_t size = take_number(cursor);
  uint64_t alignment = first < SECTION_COUNT ? 1 : take_number(cursor);
  uint64_t excess = alignment ? (uint64_t)(cursor->rest.data - start) % alignment : 0;
  take_bytes(cursor, excess ? alignment - excess : 0);
  return take_bytes(cursor, size);
}

// The sizes are listed from the last string to the first, and count a NUL.
static bool read_strings(wh_arena_t *arena, wh_text_t section, wh_pieces_t *out_strings) {
  cursor_t cursor = {section};
  uint64_t count = take_number(&cursor);
  if (count > section.size) return false;
  *out_strings = (wh_pieces_t){WH_NEW(arena, wh_text_t, count), count};
  for (size_t end = section.size; count--;) {
    uint64_t size = take_number(&cursor);
    if (size == 0 || size > end) return false;
    end -= size;
    out_strings->items[count] = (wh_text_t){section.data + end, size - 1};
  }
  return !cursor.has_failed;
}

static bool read_dialects(wh_arena_t *arena, wh_text_t section, const char *start, uint64_t version,
                          wh_pieces_t strings, wh_pieces_t *names) {
  cursor_t cursor = {section};
  for (uint64_t count = take_number(&cursor); count > 0 && !cursor.has_failed; count--) {
    uint64_t number = take_number(&cursor);
    // From version 1 on, the lowest bit says that the dialect's own version follows.
    if (version > 0 && number % 2) take_section(&cursor, start, &(unsigned){0});
    uint64_t index = version > 0 ? number / 2 : number;
    if (index >= strings.count) return false;
    WH_PUSH(arena, *names, strings.items[index]);
  }
  return !cursor.has_failed;
}

// Empty unless the builtin attribute is a location that has a column.
static wh_text_t column_of(wh_text_t attribute) {
  cursor_t cursor = {attribute};
  uint64_t code = take_number(&cursor);
  take_number(&cursor);  // The file.
  // A range says how many numbers it has.
  bool has_column =
      code == FILE_LINE_COLUMN || (code == FILE_LINE_COLUMN_RANGE && take_number(&cursor) > 1);
  take_number(&cursor);  // The line.
  return has_column ? take_spelling(&cursor) : wh_text_of("");
}

// Attributes come first, and then types. Both are listed in groups of one dialect each.
static bool read_entries(wh_arena_t *arena, const wh_text_t *sections, wh_pieces_t dialects,
                         wh_bytecode_t *bytecode) {
  cursor_t sizes = {sections[ENTRY_SIZES]}, entries = {sections[ENTRIES]};
  uint64_t attribute_count = take_number(&sizes), index = 0;
  take_number(&sizes);  // Of types.
  while (sizes.rest.size && !sizes.has_failed) {
    uint64_t dialect = take_number(&sizes);
    if (dialect >= dialects.count) return false;
    bool is_builtin = wh_text_equal(dialects.items[dialect], "builtin");
    for (uint64_t count = take_number(&sizes); count > 0 && !sizes.has_failed; count--, index++) {
      uint64_t number = take_number(&sizes);
      wh_text_t entry = take_bytes(&entries, number / 2);
      if (number % 2 == 0) {
        WH_PUSH(arena, bytecode->texts, entry);
      } else if (is_builtin && index < attribute_count && column_of(entry).size) {
        WH_PUSH(arena, bytecode->columns, column_of(entry));
      }
    }
  }
  return !sizes.has_failed && !entries.has_failed;
}

bool wh_bytecode_read(wh_arena_t *arena, wh_text_t content, wh_bytecode_t *out_bytecode) {
  *out_bytecode = (wh_bytecode_t){0};
  cursor_t cursor = {content};
  take_bytes(&cursor, strlen(WH_BYTECODE_MAGIC));
  uint64_t version = take_number(&cursor);
  take_bytes(&cursor, strnlen(cursor.rest.data, cursor.rest.size) + 1);  // Who wrote it.
  wh_text_t sections[SECTION_COUNT] = {{0}};
  while (cursor.rest.size && !cursor.has_failed) {
    unsigned id = 0;
    wh_text_t section = take_section(&cursor, content.data, &id);
    if (sections[id].data) return false;
    sections[id] = section;
  }
  for (unsigned id = 0; id <= ENTRY_SIZES; id++) cursor.has_failed |= !sections[id].data;
  wh_pieces_t dialects = {0};
  return !cursor.has_failed && read_strings(arena, sections[STRINGS], &out_bytecode->strings) &&
         read_dialects(arena, sections[DIALECTS], content.data, version, out_bytecode->strings,
                       &dialects) &&
         read_entries(arena, sections, dialects, out_bytecode);
}
