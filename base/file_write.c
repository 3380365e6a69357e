// base/file_write.c: writes a file whole or not at all.
#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"

wh_text_t wh_pieces_join(wh_arena_t *arena, wh_pieces_t pieces) {
  wh_buffer_t whole = {.arena = arena};
  for (size_t i = 0; i < pieces.count; i++) wh_buffer_append(&whole, pieces.items[i]);
  return wh_buffer_text(&whole);
}

bool wh_pieces_put(wh_pieces_t pieces, FILE *stream) {
  for (const wh_text_t *piece = pieces.items; piece < WH_END(pieces); piece++) {
    if (piece->size && fwrite(piece->data, 1, piece->size, stream) != piece->size) return false;
  }
  return true;
}

bool wh_text_put(wh_text_t text, int descriptor) {
  while (text.size > 0) {
    ssize_t written = write(descriptor, text.data, text.size);
    if (written < 0 && errno != EINTR) return false;
    if (written > 0) text.data += written, text.size -= (size_t)written;
  }
  return true;
}

static bool write_in_place(const char *path, wh_pieces_t pieces) {
  FILE *file = fopen(path, "we");
  if (!file) return false;
  bool written = wh_pieces_put(pieces, file);
  return fclose(file) == 0 && written;
}

wh_status_t wh_file_write_pieces(const char *path, wh_pieces_t pieces, wh_error_t *err) {
  struct stat about;
  // Renaming over a device or a pipe would replace it.
  if (stat(path, &about) == 0 && !S_ISREG(about.st_mode)) {
    return write_in_place(path, pieces) ? WH_OK : wh_error_system(err, "cannot write '%s'", path);
  }
  char real[PATH_MAX];
  const char *target = realpath(path, real) ? real : path;
  char draft[PATH_MAX + 32];
  snprintf(draft, sizeof draft, "%s.%d.part", target, getpid());
  wh_janitor_watch_draft(draft);
  bool is_written = write_in_place(draft, pieces);
  wh_status_t status = wh_files_check_texts(err);
  if (status == WH_OK && !(is_written && rename(draft, target) == 0))
    status = wh_error_system(err, "cannot write '%s'", path);
  if (status != WH_OK) unlink(draft);
  return status;
}

wh_status_t wh_file_write(const char *path, wh_text_t text, wh_error_t *err) {
  return wh_file_write_pieces(path, (wh_pieces_t){.items = &text, .count = 1}, err);
}
