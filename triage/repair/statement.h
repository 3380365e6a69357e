// triage/repair/statement.h: the operands, results and types of one op in custom or generic syntax.
//
// Without the function around it no parser will say, so this goes by the forms that dialects share.
#ifndef WH_TRIAGE_REPAIR_STATEMENT_H
#define WH_TRIAGE_REPAIR_STATEMENT_H

#include "base/text.h"

typedef struct {
  const char *name;  // With its `%`.
  const char *type;  // NULL if the text does not tell.
} wh_named_value_t;

typedef WH_LIST(wh_named_value_t) wh_named_values_t;

typedef struct {
  const char *text;
  const char *op;  // For a `torch.operator`, the name that it carries.
  wh_named_values_t operands;
  wh_named_values_t results;
} wh_statement_t;

wh_statement_t wh_statement_read(wh_arena_t *arena, const char *text);

#endif
