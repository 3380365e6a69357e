// runners/emulator/loader/elf.h: an AMDGPU ELF file, laid out in memory as a driver would.
#ifndef WH_RUNNERS_EMULATOR_LOADER_ELF_H
#define WH_RUNNERS_EMULATOR_LOADER_ELF_H

#include "base/text.h"

typedef struct {
  const char *name;
  size_t start;  // In the image, which holds all of it.
  size_t size;
  bool is_function;
} wh_elf_symbol_t;

typedef struct {
  unsigned machine;  // The chip's number.
  uint8_t *image;    // Relocated for this address.
  size_t image_size;
  WH_LIST(wh_elf_symbol_t) symbols;
  wh_text_t metadata;  // MessagePack, inside the file.
} wh_elf_t;

// Reads untrusted bytes. Returns WH_INVALID if they are damaged, or need a symbol from elsewhere.
wh_status_t wh_elf_load(wh_arena_t *arena, wh_text_t file, wh_elf_t *out_elf, wh_error_t *err);
// HIP passes a file with no length. This copies what its header says it has, as far as that is
// readable.
wh_text_t wh_elf_copy(wh_arena_t *arena, const void *start);

// NULL if there is none.
const wh_elf_symbol_t *wh_elf_find(const wh_elf_t *elf, const char *name);

#endif
