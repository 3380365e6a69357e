// base/draft.h: a file that is whole and on the disk before a rename gives it its name.
#ifndef WH_BASE_DRAFT_H
#define WH_BASE_DRAFT_H

#include "base/file.h"

// It gets the mode of `target`, if that exists. On failure, errno says why.
bool wh_file_draft(const char *draft, const char *target, wh_pieces_t pieces);

// Puts the renames in a folder on the disk, where its file system can.
void wh_folder_sync(const char *folder);

#endif
