// runners/emulator/loader/code_object.h: the kernels of a code object, and what each needs to
// start.
#ifndef WH_RUNNERS_EMULATOR_LOADER_CODE_OBJECT_H
#define WH_RUNNERS_EMULATOR_LOADER_CODE_OBJECT_H

#include "runners/emulator/loader/chips.h"
#include "runners/emulator/loader/elf.h"

// The kernel descriptor, as LLVM's AMDGPU guide lays it out.
typedef struct {
  uint32_t lds_bytes;
  uint32_t scratch_bytes;  // For each lane.
  uint32_t argument_bytes;
  uint32_t reserved0;
  int64_t entry;  // From the descriptor.
  uint32_t reserved1[5];
  uint32_t rsrc3;
  uint32_t rsrc1;
  uint32_t rsrc2;
  uint16_t properties;
  uint16_t preload;
  uint32_t reserved2;
} wh_descriptor_t;

typedef struct {
  size_t offset;
  size_t size;
  const char *hidden;  // The kind of one that the driver supplies, or NULL.
} wh_kernel_argument_t;

typedef struct wh_code_object wh_code_object_t;

typedef struct {
  const char *name;
  const wh_code_object_t *object;
  wh_descriptor_t descriptor;
  WH_LIST(wh_kernel_argument_t) arguments;
  size_t argument_bytes;
  size_t most_threads;
  size_t start;  // Of its code in the image, past what only old firmware runs.
  size_t end;
  unsigned lanes;
  unsigned vgprs;              // With the accumulation registers.
  unsigned first_accumulator;  // Which of them is a0.
  size_t scratch_bytes;        // For each lane.
} wh_gpu_kernel_t;

struct wh_code_object {
  wh_elf_t elf;
  const wh_chip_t *chip;
  WH_LIST(wh_gpu_kernel_t) kernels;
};

// `file` must outlive it. Returns WH_INVALID for one that no driver would load, and WH_UNAVAILABLE
// for a chip that cannot be emulated.
wh_status_t wh_code_object_load(wh_arena_t *arena, wh_text_t file,
                                const wh_code_object_t **out_object, wh_error_t *err);

#endif
