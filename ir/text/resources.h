// ir/text/resources.h: the `{-# ... #-}` trailer, which holds weights and crash reproducers'
// pipelines.
#ifndef WH_IR_TEXT_RESOURCES_H
#define WH_IR_TEXT_RESOURCES_H

#include "base/file.h"
#include "ir/module.h"
#include "ir/text/reader.h"

// Reads the trailer that the reader stands on, adding to `resources`. Values are not copied.
bool wh_resources_read(wh_arena_t *arena, wh_reader_t *reader, wh_resources_t *resources);

// Splits a module in any syntax into its body and the trailer that ends it, so that the weights
// need not go through MLIR's parser and printer. Anything irregular is left whole in the body.
void wh_resources_split(wh_arena_t *arena, wh_text_t text, wh_text_t *out_body,
                        wh_resources_t *out_resources);

// Whether this is a blob that `dense_resource<KEY>` refers to.
bool wh_resource_is_blob(const wh_resource_t *resource);
// Whether this is a setting that a crash reproducer carries, such as its pipeline.
bool wh_resource_is_reproducer(const wh_resource_t *resource);
// A key without its quotes, which MLIR adds or drops as it prints.
wh_text_t wh_resource_bare_key(wh_text_t key);
// The value of the blob that `key` names, with NULL data if there is none.
wh_text_t wh_resources_find_blob(wh_resources_t resources, wh_text_t key);

// Adds a trailer for `resources` to `pieces`, unless there are none.
void wh_resources_print(wh_arena_t *arena, wh_resources_t resources, wh_pieces_t *pieces);

#endif
