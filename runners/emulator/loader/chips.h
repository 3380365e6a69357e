// runners/emulator/loader/chips.h: the GPUs that can be emulated, and how they differ.
#ifndef WH_RUNNERS_EMULATOR_LOADER_CHIPS_H
#define WH_RUNNERS_EMULATOR_LOADER_CHIPS_H

#include "ir/data/element.h"

typedef enum { WH_CDNA2, WH_CDNA3, WH_CDNA4, WH_RDNA3, WH_RDNA4 } wh_architecture_t;

typedef struct {
  const char *name;
  unsigned machine;  // The low byte of the ELF header's flags.
  wh_architecture_t architecture;
  size_t lds_bytes;  // The most shared memory for one workgroup.
  // What the instructions call fp8 and bf8. NULL if it has none.
  const wh_element_t *fp8;
  const wh_element_t *bf8;
  const char *decodes_as;  // For one that LLVM has dropped. Otherwise NULL.
} wh_chip_t;

// NULL if there is none.
const wh_chip_t *wh_chip_find(unsigned machine);
// All their names, for a message.
const char *wh_chips_list(wh_arena_t *arena);

static inline bool wh_chip_is_rdna(const wh_chip_t *chip) {
  return chip->architecture == WH_RDNA3 || chip->architecture == WH_RDNA4;
}

#endif
