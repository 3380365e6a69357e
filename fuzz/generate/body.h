// fuzz/generate/body.h: the scalar ops in the body of a loop nest.
#ifndef WH_FUZZ_GENERATE_BODY_H
#define WH_FUZZ_GENERATE_BODY_H

#include "fuzz/generate/builder.h"

// Each writes its ops, and gives the name of its result.

// One of the table's ops of `arith` and `math`, on `x` and, if it takes more, `other`.
const char *wh_body_apply(wh_builder_t *builder, const wh_element_t *element, const char *x,
                          const char *other);
// Whether `x` comes before `y`, in some order.
const char *wh_body_compare(wh_builder_t *builder, const wh_element_t *element, const char *x,
                            const char *y);
const char *wh_body_convert(wh_builder_t *builder, const char *x, const wh_element_t *from,
                            const wh_element_t *to, bool is_unsigned);

#endif
