// bisect/clues.h: what a commit that made or fixed a failure is likely to say or touch.
#ifndef WH_BISECT_CLUES_H
#define WH_BISECT_CLUES_H

#include "oracle/verdict.h"

// Text to look for in a commit's message, paths and lines.
typedef struct {
  const char *text;
  const char *reason;
  unsigned weight;
} wh_clue_t;

typedef struct {
  WH_LIST(wh_clue_t) texts;
  wh_strings_t phrases;    // For its subject: one word or two, each as wh_words_spell gives it.
  const char *submodules;  // Matches the paths of those that the failure could be in.
} wh_clues_t;

// `finding` is one of the verdict's.
wh_clues_t wh_clues_of(wh_arena_t *arena, const wh_verdict_t *verdict, const wh_finding_t *finding);

// The stems of the words that say something, in lower case, with a space around each.
const char *wh_words_spell(wh_arena_t *arena, const char *text);

// Whether a change to this file can alter what IREE does.
bool wh_path_is_product(const char *path);

#endif
