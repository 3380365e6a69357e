// base/archive.c: reads archives. It drives libarchive, and keeps each member in a scratch file of
// its own naming.
#include "base/archive.h"

#include <archive.h>
#include <archive_entry.h>
#include <locale.h>
#include <stdio.h>

#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"

enum { MOST_ENTRIES = 1000 };
// Past that size, what has come out may be at most so many times what has gone in.
enum { TIGHTEST_RATIO = 200, FREELY_UNPACKED_BYTES = 128 << 20 };

typedef struct {
  wh_arena_t *arena;
  struct archive *archive;
  const char *folder;
  size_t bytes;
  size_t most_bytes;
} unpacker_t;

static void release(void *archive) {
  archive_read_free(archive);
}

static wh_status_t complain(const unpacker_t *unpacker, wh_error_t *err) {
  const char *reason = archive_error_string(unpacker->archive);
  return wh_error_set(err, WH_INVALID, "it cannot be unpacked: %s",
                      reason ? reason : "it is damaged");
}

static wh_status_t copy_data(unpacker_t *unpacker, FILE *file, wh_error_t *err) {
  char block[1 << 16];
  la_ssize_t size = 0;
  while ((size = archive_read_data(unpacker->archive, block, sizeof block)) > 0) {
    unpacker->bytes += (size_t)size;
    if (unpacker->bytes > unpacker->most_bytes)
      return wh_error_set(err, WH_LIMIT, "it unpacks to more than %g MB",
                          (double)unpacker->most_bytes / (1 << 20));
    if (unpacker->bytes > FREELY_UNPACKED_BYTES &&
        unpacker->bytes / TIGHTEST_RATIO > (size_t)archive_filter_bytes(unpacker->archive, -1))
      return wh_error_set(
          err, WH_LIMIT,
          "it unpacks to more than %d MB and %d times its size, as a compression bomb does",
          FREELY_UNPACKED_BYTES >> 20, TIGHTEST_RATIO);
    if (fwrite(block, 1, (size_t)size, file) != (size_t)size)
      return wh_error_system(err, "cannot unpack it");
  }
  return size == 0 ? WH_OK : complain(unpacker, err);
}

static wh_status_t read_content(unpacker_t *unpacker, size_t number, wh_member_t *member,
                                wh_error_t *err) {
  const char *path = wh_string_format(unpacker->arena, "%s/%zu", unpacker->folder, number);
  FILE *file = fopen(path, "we");
  if (!file) return wh_error_system(err, "cannot unpack it");
  wh_status_t status = copy_data(unpacker, file, err);
  if (fclose(file) != 0 && status == WH_OK) status = wh_error_system(err, "cannot unpack it");
  member->path = path;
  return status == WH_OK ? wh_file_read(unpacker->arena, path, &member->content, err) : status;
}

// Not `_all`: for some filters libarchive would run a program.
static struct archive *open_reader(wh_arena_t *arena) {
  struct archive *archive = archive_read_new();
  wh_arena_defer(arena, release, archive);
  archive_read_support_filter_gzip(archive);
  archive_read_support_filter_bzip2(archive);
  archive_read_support_filter_xz(archive);
  archive_read_support_filter_zstd(archive);
  archive_read_support_format_zip(archive);
  archive_read_support_format_tar(archive);
  archive_read_support_format_7zip(archive);
  archive_read_support_format_empty(archive);
  archive_read_support_format_raw(archive);
  return archive;
}

static wh_status_t read_members(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                                wh_members_t *out_members, wh_error_t *err) {
  *out_members = (wh_members_t){0};
  unpacker_t unpacker = {arena, open_reader(arena), .most_bytes = most_bytes};
  WH_TRY(wh_scratch_folder(arena, &unpacker.folder, err));
  if (archive_read_open_memory(unpacker.archive, packed.content.data, packed.content.size) !=
      ARCHIVE_OK)
    return complain(&unpacker, err);
  for (size_t number = 0; number <= MOST_ENTRIES; number++) {
    struct archive_entry *entry = NULL;
    int result = archive_read_next_header(unpacker.archive, &entry);
    if (result == ARCHIVE_EOF) return WH_OK;
    if (result < ARCHIVE_WARN) return complain(&unpacker, err);
    bool is_raw = archive_format(unpacker.archive) == ARCHIVE_FORMAT_RAW;
    if (is_raw && archive_filter_code(unpacker.archive, 0) == ARCHIVE_FILTER_NONE) {
      WH_PUSH(arena, *out_members, packed);
      return WH_OK;
    }
    // Even an entry that is not kept is read, since skipping one inflates it without a limit.
    const char *name = archive_entry_pathname(entry);
    wh_member_t member = {
        is_raw || !name
            ? wh_regex_replace(arena, wh_regex_of("\\.(gz|bz2|xz|zst)\\z"), packed.name, "")
            : wh_string_copy(arena, wh_text_of(name))};
    WH_TRY(read_content(&unpacker, number, &member, err));
    if (archive_entry_filetype(entry) == AE_IFREG && member.content.size)
      WH_PUSH(arena, *out_members, member);
  }
  return wh_error_set(err, WH_LIMIT, "it holds more than %d files", MOST_ENTRIES);
}

wh_status_t wh_archive_read(wh_arena_t *arena, wh_member_t packed, size_t most_bytes,
                            wh_members_t *out_members, wh_error_t *err) {
  // libarchive gives names in the locale's encoding, and none at all if that lacks their letters.
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t before = uselocale(utf8);
  wh_status_t status = read_members(arena, packed, most_bytes, out_members, err);
  uselocale(before);
  if (utf8) freelocale(utf8);
  return status;
}

bool wh_zip_has_name(wh_text_t zip, const char *pattern) {
  locale_t utf8 = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
  locale_t before = uselocale(utf8);
  struct archive *archive = archive_read_new();
  archive_read_support_format_zip_seekable(archive);
  bool is_open = archive_read_open_memory(archive, zip.data, zip.size) == ARCHIVE_OK;
  bool is_found = false;
  for (struct archive_entry *entry = NULL; is_open && !is_found;) {
    int result = archive_read_next_header(archive, &entry);
    if (result == ARCHIVE_EOF || result < ARCHIVE_WARN) break;
    const char *name = archive_entry_pathname(entry);
    is_found = name && wh_regex_test(pattern, name);
  }
  archive_read_free(archive);
  uselocale(before);
  if (utf8) freelocale(utf8);
  return is_found;
}
