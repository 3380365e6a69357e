// tests/unit/parse_test.c: the generic form's corners, and text that is not generic form.
#include "ir/text/parse.h"

#include <string.h>

#include "ir/text/print.h"
#include "tests/unit/expect.h"

static const char corners[] =
    "#set = affine_set<(d0) : (d0 - 1 >= 0)>\n"
    "!pair = tuple<i1, i1>\n"
    "\"builtin.module\"() ({\n"
    "  \"x.graph\"() ({\n"
    "    %0 = \"x.use\"(%1#1) {\"a key\" = \"} // {-# \\22\", set = #set} : (!pair) -> i1\n"
    "    %1:2 = \"x.make\"() <{to = @\"a b\"::@c}> : () -> ((i1) -> i1, !pair)\n"
    "  }, {}, {^bb0:}) : () -> ()\n"
    "  \"x.blocks\"() ({\n"
    "  ^bb0(%a: i1):  // a comment with a ( in it\n"
    "    \"x.jump\"(%a)[^bb1] {blob = dense_resource<w> : tensor<1xi8>} : (i1) -> ()\n"
    "  ^bb1(%b: i1):\n"
    "    \"x.jump\"(%b)[^bb1] <[1, 2]> : (i1) -> ()\n"
    "  }) : () -> ()\n"
    "}) : () -> ()\n"
    "{-# dialect_resources: {builtin: {w: \"0x0100000007\", unused: \"0x0100000009\"}} #-}\n";

static const char *reprint(wh_arena_t *arena, wh_text_t text, wh_error_t *err) {
  wh_module_t *module = NULL;
  if (wh_module_parse(arena, "m", text, (wh_resources_t){0}, &module, err) != WH_OK) return NULL;
  wh_printed_t printed = wh_module_print(arena, module);
  wh_pieces_t pieces = wh_printed_pieces(arena, &printed);
  wh_buffer_t whole = {.arena = arena};
  for (size_t i = 0; i < pieces.count; i++) wh_buffer_append(&whole, pieces.items[i]);
  return wh_buffer_string(&whole);
}

static void test_corners_survive(wh_arena_t *arena) {
  wh_error_t err = {""};
  const char *text = reprint(arena, wh_text_of(corners), &err);
  if (!EXPECT(text, err.message)) return;
  const char *pieces[] = {"(d0 - 1 >= 0)", "\"a key\" = \"} // {-# \\22\"",
                          "@\"a b\"::@c",  "((i1) -> i1, ",
                          "<[1, 2]>",      "0x0100000007"};
  for (size_t i = 0; i < WH_COUNT_OF(pieces); i++) EXPECT(strstr(text, pieces[i]), pieces[i]);
  EXPECT(!strstr(text, "unused"), text);
  EXPECT_STRING(reprint(arena, wh_text_of(text), &err), text);
}

static void test_errors_have_places(wh_arena_t *arena) {
  const struct {
    const char *text;
    const char *place;
  } cases[] = {
      {"func.func @f() {}", "m:1:"},
      {"\n\"x.a\"(%0) : (i1) -> ()", "m:2:"},
      {"\n\n%0 = \"x.a\"() : () -> ()", "m:3:"},
      {"\"x.a\"() ({ \"x.b\"()[^nowhere] : () -> () }) : () -> ()", "m:1:"},
      {"\"x.a\"() {k = \"open} : () -> ()", "m:1:"},
  };
  for (size_t i = 0; i < WH_COUNT_OF(cases); i++) {
    wh_error_t err = {""};
    EXPECT(!reprint(arena, wh_text_of(cases[i].text), &err), cases[i].text);
    EXPECT(wh_string_starts_with(err.message, cases[i].place), err.message);
  }
}

static void test_nesting_is_limited(wh_arena_t *arena) {
  wh_buffer_t text = {.arena = arena};
  for (size_t i = 0; i < 100000; i++) wh_buffer_add(&text, "\"x.a\"() ({");
  wh_error_t err = {""};
  EXPECT(!reprint(arena, wh_buffer_text(&text), &err) && strstr(err.message, "1000"), err.message);
}

// Each damaged text must give an error with a message, or a module, and never a bad access.
static void test_damage_is_survived(wh_arena_t *arena) {
  for (size_t at = 0; at + 1 < sizeof corners; at++) {
    char *changed = wh_arena_copy(arena, corners, sizeof corners - 1, 1);
    changed[at] = "\"(){}<>%^#,:"[at % 12];
    wh_text_t texts[] = {{wh_arena_copy(arena, corners, at, 1), at}, {changed, sizeof corners - 1}};
    for (size_t i = 0; i < WH_COUNT_OF(texts); i++) {
      wh_error_t err = {""};
      EXPECT(reprint(arena, texts[i], &err) || err.message[0], wh_string_copy(arena, texts[i]));
    }
  }
}

int main(void) {
  wh_arena_t *arena = wh_arena_create();
  test_corners_survive(arena);
  test_errors_have_places(arena);
  test_nesting_is_limited(arena);
  test_damage_is_survived(arena);
  wh_arena_destroy(arena);
  return failures != 0;
}
