// base/draft.c: drafts of files. It never writes through a link, and never shows more than the file
// before did.
#include "base/draft.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

// Only root may give a file away, and some file systems have no modes.
static void inherit(int descriptor, const struct stat *earlier) {
  if (fchown(descriptor, earlier->st_uid, earlier->st_gid) != 0)
    (void)!fchown(descriptor, (uid_t)-1, earlier->st_gid);
  fchmod(descriptor, earlier->st_mode & ACCESSPERMS);
}

bool wh_file_draft(const char *draft, const char *target, wh_pieces_t pieces) {
  struct stat earlier;
  bool replaces = stat(target, &earlier) == 0;
  unlink(draft);
  int descriptor = open(draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? 0600 : 0666);
  if (descriptor < 0) return false;
  if (replaces) inherit(descriptor, &earlier);
  FILE *file = fdopen(descriptor, "w");
  if (!file) {
    close(descriptor);
    return false;
  }
  // EINVAL says that this file system cannot sync.
  bool is_written = wh_pieces_put(pieces, file) && fflush(file) == 0 &&
                    (fsync(descriptor) == 0 || errno == EINVAL);
  return fclose(file) == 0 && is_written;
}

void wh_folder_sync(const char *folder) {
  int descriptor = open(folder, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  fsync(descriptor);
  close(descriptor);
}
