// fuzz/generate/mutate.h: variants of a known bug, or of a piece of the user's model.
#ifndef WH_FUZZ_GENERATE_MUTATE_H
#define WH_FUZZ_GENERATE_MUTATE_H

#include "fuzz/generate/program.h"

// A few neighbouring ops of `parent`, with other sizes, types or ops. It has no inputs. False if
// this attempt changed nothing, or left too much.
bool wh_mutant_generate(wh_arena_t *arena, const wh_swarm_t *swarm, const wh_module_t *parent,
                        const char *parent_name, wh_fuzz_program_t *out_program);

#endif
