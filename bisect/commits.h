// bisect/commits.h: the commits between two builds, and which of them look guilty.
#ifndef WH_BISECT_COMMITS_H
#define WH_BISECT_COMMITS_H

#include "bisect/clues.h"
#include "bisect/git.h"

typedef struct {
  const char *hash;
  const char *subject;
  unsigned score;
  wh_strings_t reasons;
  size_t position;  // Newest first.
} wh_ranked_commit_t;

typedef struct {
  const char *path;
  const char *from;
  const char *to;
} wh_submodule_move_t;

typedef WH_LIST(wh_submodule_move_t) wh_submodule_moves_t;

typedef struct {
  git_commit *older;
  git_commit *newer;
  WH_LIST(wh_ranked_commit_t) commits;  // All of them, the likeliest first.
  wh_submodule_moves_t submodules;
} wh_range_t;

// Fills in the rest of a range that has its two ends.
wh_status_t wh_range_survey(wh_arena_t *arena, const wh_clues_t *clues, wh_range_t *range,
                            wh_error_t *err);

// The commits after `older` up to `newer`, newest first.
wh_status_t wh_range_walk(wh_arena_t *arena, const wh_range_t *range, bool follows_first_parents,
                          wh_strings_t *out_hashes, wh_error_t *err);

#endif
