// oracle/passes/search.h: the pass that makes a result wrong.
#ifndef WH_ORACLE_PASSES_SEARCH_H
#define WH_ORACLE_PASSES_SEARCH_H

#include "oracle/passes/pipeline.h"

// What evaluating the IR may take, unless the user gives a limit.
enum { WH_PASS_SEARCH_SECONDS = 60 };

typedef struct {
  const wh_pass_step_t *step;  // The first whose IR is wrong, if the one before it is right.
  const char *llvm_pass;       // Or else one of LLVM's, without which the run is right.
  wh_strings_t candidates;     // Or else the passes that may be at fault, in their order.
  bool may_lie_below;       // It may lie after them all: in making machine code, or in the runtime.
  const char *explanation;  // A sentence for whatever is known.
} wh_pass_blame_t;

// `pipeline` is that of a wrong result.
wh_status_t wh_pass_search(wh_pipeline_t *pipeline, double deadline, wh_pass_blame_t *out_blame,
                           wh_error_t *err);

// Gives the finding its pass, if there is one.
void wh_pass_blame_apply(const wh_pass_blame_t *blame, wh_finding_t *finding);

#endif
