// base/markdown.h: puts a stranger's text safely into Markdown.
#ifndef WH_BASE_MARKDOWN_H
#define WH_BASE_MARKDOWN_H

#include "base/text.h"

// A code span on one line, shortened if it is long. Nothing in it is markup or a mention.
const char *wh_markdown_code(wh_arena_t *arena, const char *text);
// A fenced block that nothing in `text` can close. Ends in a newline.
const char *wh_markdown_block(wh_arena_t *arena, const char *language, wh_text_t text);

// A section of items, which are Markdown already. Does nothing if there are none. Where they get
// too long for one of GitHub's comments, `rest` takes the place of the others.
void wh_markdown_list(wh_buffer_t *page, const char *heading, wh_strings_t items, const char *rest);

#endif
