// triage/read/markdown.h: takes a post apart, and puts a stranger's text safely into Markdown.
#ifndef WH_TRIAGE_READ_MARKDOWN_H
#define WH_TRIAGE_READ_MARKDOWN_H

#include "base/text.h"

typedef struct {
  const char *text;  // As it was typed, without fences and quote marks.
  bool is_code;      // It was fenced. Plain text has code that is not.
  size_t post;
  wh_strings_t repairs;  // What was done to `text`, in Markdown.
  const char *original;  // Before those.
} wh_passage_t;

typedef WH_LIST(wh_passage_t) wh_passages_t;

// Appends each fenced block, and each stretch of text between them.
void wh_markdown_split(wh_arena_t *arena, const char *text, size_t post, wh_passages_t *passages);

// A code span on one line, shortened if it is long. Nothing in it is markup or a mention.
const char *wh_markdown_code(wh_arena_t *arena, const char *text);
// A fenced block that nothing in `text` can close. Ends in a newline.
const char *wh_markdown_block(wh_arena_t *arena, const char *language, wh_text_t text);

#endif
