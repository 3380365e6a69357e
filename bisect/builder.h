// bisect/builder.h: bisects commits by building them.
#ifndef WH_BISECT_BUILDER_H
#define WH_BISECT_BUILDER_H

#include "bisect/commits.h"
#include "bisect/prober.h"

typedef struct {
  wh_prober_t *prober;
  git_repository *repository;
  const char *command;    // For the shell, in the work tree.
  const char *output;     // The build tree, relative to the work tree. NULL tries the usual places.
  const char *work_tree;  // Made by the first build.
} wh_commit_builder_t;

// A point that has its verdict, and counts as tried.
wh_status_t wh_builder_try(wh_commit_builder_t *builder, const git_commit *commit,
                           wh_point_t **out_point, wh_error_t *err);

// Searches the first parents of the range. Its ends count as tried: the newer one fails and the
// older one passes or, for a fix, the other way round.
wh_status_t wh_builder_bisect(wh_commit_builder_t *builder, const wh_range_t *range, bool is_fix,
                              wh_edge_t *out_edge, wh_error_t *err);

#endif
