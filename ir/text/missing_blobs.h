// ir/text/missing_blobs.h: the `dense_resource` attributes of a module's text that name no blob.
#ifndef WH_IR_TEXT_MISSING_BLOBS_H
#define WH_IR_TEXT_MISSING_BLOBS_H

#include "ir/data/array.h"
#include "ir/module.h"

#define WH_RESOURCE_OPENING "dense_resource<"

typedef struct {
  wh_text_t attribute;  // Up to its type.
  const char *key;
  wh_array_t array;  // Only its element and shape.
  size_t line;
} wh_missing_blob_t;

typedef WH_LIST(wh_missing_blob_t) wh_missing_blobs_t;

// `body` may be in any syntax. One whose type has no known size or element is left out.
wh_missing_blobs_t wh_missing_blobs(wh_arena_t *arena, wh_text_t body, wh_resources_t resources);

#endif
