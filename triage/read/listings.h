// triage/read/listings.h: finds the IR in a passage, which may be a log, a script or prose.
#ifndef WH_TRIAGE_READ_LISTINGS_H
#define WH_TRIAGE_READ_LISTINGS_H

#include "triage/read/passages.h"

// The likeliest to be what the reporter compiled come first.
typedef enum {
  WH_LISTING_MODULE,
  WH_LISTING_DUMP,        // A module that the compiler printed on its way.
  WH_LISTING_BLAMED_OP,   // The source line under an error.
  WH_LISTING_FRAGMENT,    // Ops with no function around them.
  WH_LISTING_CURRENT_OP,  // An op as it was when the compiler gave up.
} wh_listing_kind_t;

typedef struct {
  wh_listing_kind_t kind;
  wh_text_t text;  // A module may be bytecode.
  size_t post;
  const char *file;      // The attachment that held it, or NULL.
  wh_strings_t repairs;  // In Markdown.
} wh_listing_t;

typedef WH_LIST(wh_listing_t) wh_listings_t;

// Appends what the passage holds, and gives its text without the modules.
const char *wh_listings_find(wh_arena_t *arena, const wh_passage_t *passage,
                             wh_listings_t *listings);

// Whether the text, past any comments, starts as a module does.
bool wh_text_starts_module(wh_text_t text);
// Where the op or alias that starts `text` ends: at the end of a line, with its brackets closed.
// If they do not close, `out_open` says how many are open where it breaks off.
const char *wh_text_end_of_item(wh_text_t text, long *out_open);

#endif
