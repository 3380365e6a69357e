// fuzz/generate/graph.h: short chains of a front end's ops, made from the op table.
#ifndef WH_FUZZ_GENERATE_GRAPH_H
#define WH_FUZZ_GENERATE_GRAPH_H

#include "fuzz/generate/dialect.h"

// Starts with `first`, and may go on with those of `others` that have never failed. Every op's
// results are returned, so the first that is wrong names the op. False if no proposal for `first`
// was valid.
bool wh_graph_generate(wh_arena_t *arena, const wh_swarm_t *swarm, const wh_dialect_t *dialect,
                       const wh_op_row_t *first, wh_op_rows_t others, const char *name,
                       wh_fuzz_program_t *out_program);

#endif
