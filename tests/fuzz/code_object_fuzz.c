// tests/fuzz/code_object_fuzz.c: the emulator's loader, and its reader of assembly text.
#include <string.h>

#include "runners/emulator/isa/opcodes.h"
#include "tests/fuzz/fuzzer.h"

// What a launch relies on.
static void check_kernel(const wh_gpu_kernel_t *kernel) {
  REQUIRE(kernel->start <= kernel->end && kernel->end <= kernel->object->elf.image_size);
  REQUIRE(kernel->vgprs <= WH_VGPR_COUNT && kernel->first_accumulator < WH_VGPR_COUNT);
  for (size_t i = 0; i < kernel->arguments.count; i++)
    REQUIRE(kernel->arguments.items[i].offset + kernel->arguments.items[i].size <=
            kernel->argument_bytes);
}

// The first byte chooses the chip.
static void decode_lines(wh_arena_t *arena, wh_text_t rest) {
  wh_code_object_t object = {.chip = rest.size ? wh_chip_find((uint8_t)*rest.data) : NULL};
  if (!object.chip) return;
  wh_gpu_kernel_t kernel = {"test", &object, .lanes = wh_chip_is_rdna(object.chip) ? 32 : 64,
                            .first_accumulator = 256};
  for (wh_text_t line; wh_text_next_line(&rest, &line);) {
    wh_decoder_t decoder = {arena, &kernel};
    wh_opcode_decode(&decoder, wh_string_copy(arena, line));
    REQUIRE(decoder.gap || !decoder.run || decoder.detail);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t file = {(const char *)bytes, size};
  const wh_code_object_t *object = NULL;
  wh_error_t err = {""};
  if (wh_code_object_load(arena, file, &object, &err) == WH_OK) {
    for (size_t i = 0; i < object->kernels.count; i++) check_kernel(&object->kernels.items[i]);
  } else {
    REQUIRE(*err.message);
    decode_lines(arena, file);
  }
  wh_arena_destroy(arena);
  return 0;
}
