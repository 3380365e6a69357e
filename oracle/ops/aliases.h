// oracle/ops/aliases.h: PyTorch's other names for its ops.
#ifndef WH_ORACLE_OPS_ALIASES_H
#define WH_ORACLE_OPS_ALIASES_H

#include "base/text.h"

// Each of the op's overloads takes the same operands under both names.
typedef struct {
  const char *alias;
  const char *name;
} wh_aten_alias_t;

// It ends with one that has no alias.
extern const wh_aten_alias_t wh_aten_aliases[];

// `torch.aten.add.Tensor` for `torch.aten.add_.Tensor`. NULL unless `name` is of that form.
const char *wh_aten_out_of_place(wh_arena_t *arena, const char *name);

#endif
