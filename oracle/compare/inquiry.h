// oracle/compare/inquiry.h: one run of a module or of a cut of it, and what it is held against.
#ifndef WH_ORACLE_COMPARE_INQUIRY_H
#define WH_ORACLE_COMPARE_INQUIRY_H

#include "oracle/compare/compare.h"
#include "oracle/run/device_runner.h"
#include "oracle/run/reference.h"

typedef struct {
  wh_device_runner_t device_runner;
  const char *compiled;
  wh_reference_t reference;  // On the module that was compiled.
  wh_entry_calls_t calls;
  wh_arrays_t got;
  wh_results_t right;
  bool is_proven;  // `right` has worst-case bounds, and `got` is outside of them.
} wh_inquiry_t;

// Sets `right` to the worst-case bounds for the inquiry's calls. It is empty if there are none.
wh_status_t wh_inquiry_bound(wh_arena_t *arena, wh_inquiry_t *inquiry, wh_error_t *err);
// Runs it, compiling first if need be, and holds it to those bounds. `got` is empty if it has none,
// or does not compile or run.
wh_status_t wh_inquiry_run(wh_arena_t *arena, wh_inquiry_t *inquiry, wh_error_t *err);

// Runs it on inputs whose sums are exact, or nearly so: a few ones among zeros. A long sum in a
// half type can be almost anything on ordinary numbers, but on these it must be right. `got` is
// empty if no such inputs make the bounds of every result tight.
wh_status_t wh_inquiry_sharpen(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                               wh_inquiry_t *out_sharpened, wh_error_t *err);

// Whether a fault that is proven goes away once the NaNs and infinities among the inputs do.
wh_status_t wh_inquiry_needs_non_finite(wh_arena_t *arena, const wh_inquiry_t *inquiry,
                                        bool *out_needs, wh_error_t *err);

#endif
