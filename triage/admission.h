// triage/admission.h: makes a report's modules ready for a compiler, or refuses them.
#ifndef WH_TRIAGE_ADMISSION_H
#define WH_TRIAGE_ADMISSION_H

#include "triage/bench.h"
#include "triage/repair/variants.h"

// Start one with `{bench, releases}`.
typedef struct {
  wh_bench_t *bench;
  wh_strings_t releases;  // To read bytecode with, in this order.
  wh_strings_t refusals;  // A Markdown sentence for each module not compiled.
  wh_variants_t mended;
} wh_admission_t;

// Leaves the variant without a path if it is not to be compiled.
wh_status_t wh_admit(wh_admission_t *admission, wh_variant_t *variant, wh_error_t *err);

// For a variant that `refused` could not read. Mends it for as long as the parser's complaints have
// a cure, and gives NULL if the first has none. Equal results are one variant.
wh_status_t wh_admit_mended(wh_admission_t *admission, const wh_variant_t *variant,
                            const wh_compile_t *refused, const wh_variant_t **out_mended,
                            wh_error_t *err);

// For a variant that is one dumped dispatch: a function with its body, which can be run, and the
// flags for that. Gives NULL for any other, and if `compile`'s release cannot make one.
wh_status_t wh_admit_lifted(wh_admission_t *admission, const wh_variant_t *variant,
                            wh_compile_t compile, const wh_variant_t **out_lifted,
                            wh_strings_t *out_flags, wh_error_t *err);

#endif
