// triage/read/passages.h: takes a post apart into prose and code.
#ifndef WH_TRIAGE_READ_PASSAGES_H
#define WH_TRIAGE_READ_PASSAGES_H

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
void wh_passages_split(wh_arena_t *arena, const char *text, size_t post, wh_passages_t *passages);

#endif
