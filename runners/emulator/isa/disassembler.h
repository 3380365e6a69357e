// runners/emulator/isa/disassembler.h: machine code to text, by LLVM.
#ifndef WH_RUNNERS_EMULATOR_ISA_DISASSEMBLER_H
#define WH_RUNNERS_EMULATOR_ISA_DISASSEMBLER_H

#include "runners/emulator/loader/code_object.h"

typedef struct wh_disassembler wh_disassembler_t;

// It lives as long as `arena`. NULL if this LLVM does not know the kernel's chip.
wh_disassembler_t *wh_disassembler_create(wh_arena_t *arena, const wh_gpu_kernel_t *kernel);
// Gives the size of the instruction that `code` starts with, or zero if it is none that LLVM knows.
size_t wh_disassemble(wh_arena_t *arena, wh_disassembler_t *disassembler, wh_text_t code,
                      const char **out_text);

#endif
