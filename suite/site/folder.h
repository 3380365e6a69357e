// suite/site/folder.h: replaces the site in a folder, and leaves everything else there alone.
#ifndef WH_SUITE_SITE_FOLDER_H
#define WH_SUITE_SITE_FOLDER_H

#include "base/text.h"

typedef struct {
  const char *path;  // From the site's root.
  wh_text_t content;
} wh_site_file_t;

typedef WH_LIST(wh_site_file_t) wh_site_files_t;

// Whether a site may have a file of that name.
bool wh_site_path_is_allowed(const char *path);

// Puts the files in place in order, and then removes those of an earlier site that are not among
// them. Changes nothing unless all can be written, and none would replace a file of someone else's.
wh_status_t wh_site_folder_replace(const char *folder, wh_site_files_t files, wh_error_t *err);

#endif
