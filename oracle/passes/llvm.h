// oracle/passes/llvm.h: the pass of LLVM's that makes a result wrong.
#ifndef WH_ORACLE_PASSES_LLVM_H
#define WH_ORACLE_PASSES_LLVM_H

#include "oracle/passes/pipeline.h"

// Gives NULL if the run is wrong without LLVM's optimizations too, or if that cannot be told.
wh_status_t wh_llvm_pass_search(const wh_pipeline_t *pipeline, double deadline,
                                const char **out_pass, wh_error_t *err);

#endif
