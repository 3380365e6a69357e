// runners/device/code_map.h: where the code of a program, or of a compiled module's dispatches,
// lies.
#ifndef WH_RUNNERS_DEVICE_CODE_MAP_H
#define WH_RUNNERS_DEVICE_CODE_MAP_H

#include <stdint.h>

#include "base/text.h"

// The address that the ELF file gives to the code at `offset` in it. Zero if it has no code.
uint64_t wh_code_address(wh_text_t elf, uint64_t offset);

typedef struct {
  const char *name;
  uint64_t start;  // From the first page of the module's code.
  uint64_t size;
} wh_kernel_code_t;

typedef WH_LIST(wh_kernel_code_t) wh_code_map_t;

// `compiled` is a module for `llvm-cpu`, and `names` are those of all its dispatches. Empty unless
// they are in one embedded ELF file that has their names.
wh_code_map_t wh_code_map_read(wh_arena_t *arena, wh_text_t compiled, wh_strings_t names);

#endif
