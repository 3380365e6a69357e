// runners/emulator/isa/program.h: a kernel's instructions, decoded once, with the functions it may
// call.
#ifndef WH_RUNNERS_EMULATOR_ISA_PROGRAM_H
#define WH_RUNNERS_EMULATOR_ISA_PROGRAM_H

#include "runners/emulator/machine/wave.h"

typedef struct wh_gpu_program wh_gpu_program_t;

// What is unsupported only stops a wave that reaches it. NULL if the chip cannot be disassembled.
const wh_gpu_program_t *wh_gpu_program_decode(wh_arena_t *arena, const wh_gpu_kernel_t *kernel);

const wh_instruction_t *wh_gpu_program_entry(const wh_gpu_program_t *program);
// For an address in the image. NULL if it is in no function.
const wh_instruction_t *wh_gpu_program_at(const wh_gpu_program_t *program, size_t address);

// What stands after a function's last instruction.
_Noreturn void wh_run_off_the_end(wh_wave_t *wave, const void *detail);

#endif
