// runners/emulator/isa/memory/atomics.h: what each atomic does to a value, in any kind of memory.
#ifndef WH_RUNNERS_EMULATOR_ISA_MEMORY_ATOMICS_H
#define WH_RUNNERS_EMULATOR_ISA_MEMORY_ATOMICS_H

#include "base/text.h"

typedef struct {
  const char *name;
  const char *cdna_name;  // Outside shared memory, or NULL.
  unsigned size;
  // `other` is the second value of the few that take two.
  uint64_t (*update)(uint64_t former, uint64_t value, uint64_t other);
  bool takes_two;
} wh_atomic_t;

// NULL if there is none.
const wh_atomic_t *wh_atomic_find(const char *name);

#endif
