// tests/fuzz/config_fuzz.c: a suite's configs and files of flags, and the editing of JSON5 lists.
#include <stdlib.h>

#include "suite/config/config.h"
#include "suite/config/io_flags.h"
#include "suite/config/json5.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_EDITED_KEYS = 4 };

// The edited text must parse to the value with that edit, and with no other. `choice` picks it.
static void edit_list(wh_arena_t *arena, wh_text_t text, const json_t *object, const char *key,
                      size_t choice) {
  const json_t *list = json_object_get(object, key);
  wh_strings_t added = WH_STRINGS("a/b.mlir", "\"é\\ // */");
  added.count = choice % 3;
  wh_indices_t dropped = {0};
  json_t *wanted = wh_json_keep(arena, json_deep_copy(object));
  json_t *left = wh_json_keep(arena, json_array());
  if (list && !json_is_array(list)) return;
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (!json_is_string(json_array_get(list, i))) return;
    if ((choice / 3 >> i % 8) & 1) {
      WH_PUSH(arena, dropped, i);
    } else {
      json_array_append(left, json_array_get(list, i));
    }
  }
  json_array_extend(left, wh_json_keep(arena, wh_json_strings(added)));
  if (list || added.count) json_object_set(wanted, key, left);

  json_t *edited = NULL;
  wh_error_t err;
  text = wh_json5_edit_list(arena, text, key, dropped, added);
  if (wh_json5_parse(arena, text, &edited, &err) != WH_OK || !json_equal(edited, wanted)) abort();
}

static void edit_lists(wh_arena_t *arena, wh_text_t text) {
  json_t *object = NULL, *value = NULL;
  wh_error_t err;
  if (wh_json5_parse(arena, text, &object, &err) != WH_OK || !json_is_object(object)) return;
  size_t choice = 0, count = 0;
  for (size_t i = 0; i < text.size; i++) choice = choice * 31 + (unsigned char)text.data[i];
  edit_list(arena, text, object, "expected_run_failures", choice);
  const char *key = NULL;
  json_object_foreach(object, key, value) {
    if (++count > MOST_EDITED_KEYS) break;
    if (!wh_json5_line(arena, text, key, SIZE_MAX)) abort();
    edit_list(arena, text, object, key, choice + count);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text = {(const char *)bytes, size};
  wh_error_t err;
  wh_config_parse(arena, "cpu.json", text, &(wh_config_t){0}, &err);
  wh_io_flags_parse(arena, "flags.txt", text, &(wh_header_t){0}, &err);
  wh_io_flags_parse(arena, "run_module_io.json", text, &(wh_header_t){0}, &err);
  edit_lists(arena, text);
  wh_arena_destroy(arena);
  return 0;
}
