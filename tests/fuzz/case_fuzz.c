// tests/fuzz/case_fuzz.c: encodings, headers, pasted commands, the gate, bytecode, splits and
// dumps.
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "cases/allow_list.h"
#include "cases/command.h"
#include "cases/gate.h"
#include "cases/header.h"
#include "cases/parts.h"
#include "ir/text/scan.h"
#include "runners/compile/frameworks.h"
#include "tests/fuzz/fuzzer.h"

static void read_command(wh_arena_t *arena, const char *line) {
  wh_strings_t words, again;
  wh_error_t err;
  if (wh_command_split(arena, line, &words, &err) != WH_OK) return;
  wh_strings_t flags = wh_command_read(arena, words).flags;
  for (size_t i = 0; i < flags.count; i++) {
    wh_flag_safety_t safety = wh_flag_safety(flags.items[i]);
    if (safety == WH_FLAG_READS_DATA) REQUIRE(wh_flag_path(flags.items[i]) != NULL);
    // What is allowed outright can name nothing outside the working folder.
    if (safety == WH_FLAG_ALLOWED) REQUIRE(!strpbrk(flags.items[i], "/~$`;|&\n"));
  }
  REQUIRE(wh_command_split(arena, wh_command_join(arena, words), &again, &err) == WH_OK);
  REQUIRE(again.count == words.count);
  for (size_t i = 0; i < words.count; i++) REQUIRE(wh_string_equal(words.items[i], again.items[i]));
}

static void read_header(wh_arena_t *arena, wh_text_t text) {
  wh_header_t header, again;
  wh_text_t body;
  wh_error_t err;
  if (wh_header_read(arena, text, &header, &body, &err) != WH_OK) return;
  REQUIRE(body.data + body.size == text.data + text.size);
  const char *run = wh_header_value(header, "RUN");
  if (run) read_command(arena, run);
  // No value can break out of its comment.
  wh_text_t printed = wh_text_of(wh_header_print(arena, header));
  if (wh_header_read(arena, printed, &again, &body, &err) == WH_OK) REQUIRE(body.size == 0);
}

static void read_parts(wh_arena_t *arena, wh_text_t text) {
  wh_parts_t parts = wh_parts_find(arena, text);
  const char *done = text.data;
  for (size_t i = 0; i < parts.list.count; i++) {
    wh_part_t part = parts.list.items[i];
    REQUIRE(part.text.data >= done && part.number == i + 1);
    REQUIRE(part.line == wh_scan_count_lines(text.data, part.text.data) + 1);
    done = part.text.data + part.text.size;
  }
  REQUIRE(done <= text.data + text.size);
  const char *const choices[] = {NULL, "2", "last", "@f"};
  for (size_t i = 0; i < WH_COUNT_OF(choices); i++)
    wh_parts_choose(arena, parts, choices[i], &(wh_part_t){0}, &(wh_error_t){""});
  REQUIRE(wh_parts_with_function(arena, parts, "f").list.count <= parts.list.count);
}

// What the gate lets through is as long as what it got, and needs no more defusing.
static void screen(wh_arena_t *arena, wh_text_t text) {
  wh_model_data_files(arena, text);
  wh_pieces_t defused = wh_gate_screen(arena, text, NULL).defused;
  if (defused.count < 2) return;
  wh_text_t whole = wh_pieces_join(arena, defused);
  REQUIRE(whole.size == text.size);
  REQUIRE(wh_gate_screen(arena, whole, NULL).defused.count < 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text = {(const char *)bytes, size};
  wh_error_t err;
  const char *shown = wh_string_printable(arena, text);
  REQUIRE(wh_string_equal(shown, wh_string_printable(arena, wh_text_of(shown))));
  read_command(arena, wh_string_copy(arena, text));
  screen(arena, text);
  wh_framework_of_file((wh_member_t){"", text});
  if (wh_text_decode(arena, text, &text, &err) == WH_OK) {
    read_header(arena, text);
    read_parts(arena, text);
  }
  wh_arena_destroy(arena);
  return 0;
}
