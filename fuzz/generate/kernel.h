// fuzz/generate/kernel.h: programs in linalg, at sizes that reach the compiler's tiling.
#ifndef WH_FUZZ_GENERATE_KERNEL_H
#define WH_FUZZ_GENERATE_KERNEL_H

#include "fuzz/generate/program.h"

// Such a program is a chain of motifs, such as a contraction or a pad. This picks about half.
wh_indices_t wh_motifs_choose(wh_arena_t *arena, wh_dice_t *dice);

// False if none of those motifs could be made.
bool wh_kernel_generate(wh_arena_t *arena, const wh_swarm_t *swarm, wh_indices_t allowed,
                        const char *name, wh_fuzz_program_t *out_program);

#endif
