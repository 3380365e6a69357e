// ir/text/parse.h: reads MLIR's generic form.
#ifndef WH_IR_TEXT_PARSE_H
#define WH_IR_TEXT_PARSE_H

#include "ir/module.h"

// `name` is for messages. `resources` are added to those in the text. The module refers to the
// weights in `text` and `resources`, which must outlive it and its clones.
wh_status_t wh_module_parse(wh_arena_t *arena, const char *name, wh_text_t text,
                            wh_resources_t resources, wh_module_t **out_module, wh_error_t *err);

#endif
