// fuzz/cause.h: how grave a failure is, and which failures one fix is likely to cure.
#ifndef WH_FUZZ_CAUSE_H
#define WH_FUZZ_CAUSE_H

#include "ir/module.h"
#include "oracle/classify/finding.h"
#include "oracle/subject.h"

// The gravest first.
typedef enum {
  WH_FOUND_WRONG_RESULT,
  WH_FOUND_CRASH,
  WH_FOUND_FAILURE,
  WH_FOUND_MISSING_LOWERING,
  WH_FOUND_KIND_COUNT,
} wh_found_kind_t;

typedef struct {
  const char *name;  // For JSON.
  const char *one;   // For people.
  const char *many;
} wh_found_kind_row_t;

extern const wh_found_kind_row_t wh_found_kinds[WH_FOUND_KIND_COUNT];

wh_found_kind_t wh_found_kind_of(const wh_finding_t *failure);

// One name for an op's overloads and ranks, as "torch.aten.avg_pool" for "torch.aten.avg_pool2d".
const char *wh_op_family(wh_arena_t *arena, const char *kind);

typedef enum {
  WH_ARISES_LATER,
  WH_ARISES_IN_FRONT_END,
  WH_ARISES_LATER_ON_NAN,  // Or on an infinity.
} wh_arising_t;

// A failure of the front end names the op that was being lowered, but one in a dispatch may name
// any op there. `module` is the reduced one. With NULL, the cause is NULL too if it would take that
// module to tell.
const char *wh_cause_of(wh_arena_t *arena, const wh_finding_t *failure, wh_arising_t arising,
                        wh_strings_t flags, const wh_module_t *module);

// A front end rewrites many ops into one before it goes wrong on that. This cause of a failure in
// the front end names the ops that its pass was given. It is NULL if they cannot be told.
wh_status_t wh_lowered_cause_of(wh_arena_t *arena, const wh_finding_t *failure,
                                const wh_subject_t *reduced, const char **out_cause,
                                wh_error_t *err);

#endif
