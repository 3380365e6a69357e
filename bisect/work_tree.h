// bisect/work_tree.h: checks commits out beside the user's repository, which is only read.
#ifndef WH_BISECT_WORK_TREE_H
#define WH_BISECT_WORK_TREE_H

#include "bisect/git.h"

// Makes `folder` hold the commit of `source`, with the submodules whose commits `source` has. Any
// other submodule is left empty. Untracked files stay, so that builds are incremental.
wh_status_t wh_work_tree_check_out(git_repository *source, const char *hash, const char *folder,
                                   wh_error_t *err);

#endif
