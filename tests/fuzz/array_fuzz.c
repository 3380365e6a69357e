// tests/fuzz/array_fuzz.c: `.npy`, inline forms, `.irpa`, `.safetensors` and `.gguf`.
#include <math.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "ir/data/array_form.h"
#include "ir/data/gguf.h"
#include "ir/data/npy.h"
#include "ir/data/parameters.h"
#include "tests/fuzz/fuzzer.h"

enum { MOST_COMPARED = 256 };

static void require_same(const wh_array_t *a, const wh_array_t *b) {
  REQUIRE(a->element == b->element && wh_shape_equal(a->shape, b->shape));
  for (int64_t i = 0; i < wh_array_count_numbers(a); i++) {
    double x = wh_array_real(a, i), y = wh_array_real(b, i);
    REQUIRE(x == y || (isnan(x) && isnan(y)));
  }
}

// An array is the same after it has been written and read, in either way.
static void write_and_read(wh_arena_t *arena, const wh_array_t *array) {
  if (wh_shape_count(array->shape) > MOST_COMPARED) return;
  wh_array_t again;
  wh_error_t err;
  REQUIRE(wh_form_read(arena, wh_form_spell(arena, array, MOST_COMPARED), NULL, &again, &err) ==
          WH_OK);
  require_same(array, &again);
  if (!wh_npy_can_hold(array->element)) return;
  wh_pieces_t pieces = wh_npy_print(arena, array);
  wh_buffer_t file = {.arena = arena};
  for (size_t i = 0; i < pieces.count; i++) wh_buffer_append(&file, pieces.items[i]);
  wh_text_t rest = wh_buffer_text(&file);
  REQUIRE(wh_npy_read(arena, &rest, &again, &err) == WH_OK && rest.size == 0);
  require_same(array, &again);
}

static void read_parameters(wh_arena_t *arena, wh_text_t content) {
  int file = memfd_create("weights", 0);
  REQUIRE(write(file, content.data, content.size) == (ssize_t)content.size);
  wh_parameters_t parameters = {{arena}};
  wh_error_t err;
  wh_parameters_add(&parameters, wh_string_format(arena, "s=/proc/self/fd/%d", file), &err);
  close(file);
  const char *const types[] = {"2x2xf32", "16xi8", "8xi4", "3xf16", "i64"};
  for (size_t i = 0; parameters.entries.count && i < 2 * WH_COUNT_OF(types); i++) {
    wh_array_t array;
    wh_form_read_type(arena, types[i / 2], &array, &err);
    if (wh_parameters_get(&parameters, "s", i % 2 ? "a" : "b", &array, &err) == WH_OK)
      wh_form_spell(arena, &array, MOST_COMPARED);
  }
}

static void read_gguf(wh_arena_t *arena, wh_text_t content) {
  wh_gguf_tensors_t tensors;
  if (wh_gguf_read(arena, content, &tensors, &(wh_error_t){""}) != WH_OK) return;
  for (size_t i = 0; i < tensors.count; i++) {
    wh_text_t bytes = tensors.items[i].bytes;
    REQUIRE(bytes.data >= content.data && bytes.size <= content.size &&
            (size_t)(bytes.data - content.data) <= content.size - bytes.size);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t content = {(const char *)bytes, size};
  wh_array_t array;
  wh_error_t err;
  for (wh_text_t rest = content; wh_npy_read(arena, &rest, &array, &err) == WH_OK;)
    write_and_read(arena, &array);
  const char *form = wh_string_copy(arena, content);
  bool names_file = wh_text_find(content, "@");
  if (!names_file && wh_form_read(arena, form, &wh_f32, &array, &err) == WH_OK)
    write_and_read(arena, &array);
  wh_form_path(form);
  read_parameters(arena, content);
  read_gguf(arena, content);
  wh_arena_destroy(arena);
  return 0;
}
