// base/archive.h: reads the files in a zip, a tar or a compressed file from a stranger.
//
// No name in an archive is ever used as a path, so none can lead anywhere.
#ifndef WH_BASE_ARCHIVE_H
#define WH_BASE_ARCHIVE_H

#include "base/text.h"

typedef struct {
  const char *name;  // Only for showing.
  wh_text_t content;
  const char *path;  // A scratch file that holds the content, if it was unpacked.
} wh_member_t;

typedef WH_LIST(wh_member_t) wh_members_t;

// Gives the plain files in `packed`, or `packed` itself if it is no archive. Archives within it
// stay packed. Gives WH_LIMIT if they exceed `most_bytes` together, are very many, or
// are packed as tightly as a bomb.
wh_status_t wh_archive_read(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                            wh_members_t *out_members, wh_error_t *err);

// Whether a zip's index has a name that matches `pattern`. It unpacks nothing.
bool wh_zip_has_name(wh_text_t zip, const char *pattern);

#endif
