// ir/text/nesting.h: the limit on how deep a module may nest.
#ifndef WH_IR_TEXT_NESTING_H
#define WH_IR_TEXT_NESTING_H

#include "base/text.h"

enum { WH_MAX_NESTING = 1000 };

// For a module in any syntax. Gives WH_LIMIT if its brackets, or aliases that name one another,
// nest deeper than that. MLIR would overflow its stack, which is no bug of the compiler under test.
wh_status_t wh_text_check_nesting(wh_text_t text, wh_error_t *err);

#endif
