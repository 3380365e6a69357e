// cases/unpack.h: finds the module in an archive or a compressed file.
#ifndef WH_CASES_UNPACK_H
#define WH_CASES_UNPACK_H

#include "base/archive.h"

// Gives the member whose name ends in `choice` or, if that is NULL, the only module. Other files
// are laid out around it in a scratch folder, as `out_folder`, which is NULL if there are none.
wh_status_t wh_unpack_module(wh_arena_t *arena, wh_member_t packed, const char *choice,
                             size_t most_bytes, wh_member_t *out_module, const char **out_folder,
                             wh_error_t *err);

#endif
