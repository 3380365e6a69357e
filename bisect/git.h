// bisect/git.h: libgit2's objects in an arena, and its errors as whittle's.
#ifndef WH_BISECT_GIT_H
#define WH_BISECT_GIT_H

#include <git2.h>

#include "bisect/timeline.h"

// Returns early if a libgit2 call fails.
#define WH_GIT(call, err) WH_TRY(wh_git_status(call, err))
wh_status_t wh_git_status(int code, wh_error_t *err);

// All of these live as long as `arena`.
wh_status_t wh_git_open(wh_arena_t *arena, const char *path, git_repository **out_repository,
                        wh_error_t *err);
// Whether it was cloned with `--filter`.
bool wh_git_is_partial(git_repository *repository);
void wh_git_keep_repository(wh_arena_t *arena, git_repository *repository);
// `revision` is anything that `git rev-parse` takes.
wh_status_t wh_git_commit(wh_arena_t *arena, git_repository *repository, const char *revision,
                          git_commit **out_commit, wh_error_t *err);
// The commit that a build was made from, by its hash or else by the release's tag.
wh_status_t wh_git_commit_of(wh_arena_t *arena, git_repository *repository, const wh_point_t *build,
                             git_commit **out_commit, wh_error_t *err);
wh_status_t wh_git_tree(wh_arena_t *arena, const git_commit *commit, git_tree **out_tree,
                        wh_error_t *err);
const char *wh_git_hash(wh_arena_t *arena, const git_oid *id);

#endif
