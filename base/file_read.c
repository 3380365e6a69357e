// base/file_read.c: reads or maps a file, and notices when another program rewrites it.
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"

enum { SMALLEST_MAPPED_BYTES = 1 << 20, MOST_PIPED_IN_MEMORY = 1 << 24, BLOCK_BYTES = 1 << 16 };

typedef struct mapping {
  struct mapping *next;
  wh_text_t text;
  const char *path;
  struct stat about;  // When it was mapped.
  volatile sig_atomic_t is_cut;
} mapping_t;

static mapping_t *mappings;

static mapping_t *mapping_at(const char *address) {
  for (mapping_t *mapping = mappings; mapping; mapping = mapping->next) {
    if ((uintptr_t)address - (uintptr_t)mapping->text.data < mapping->text.size) return mapping;
  }
  return NULL;
}

// A page past the file's new end gives SIGBUS. With zeros in the file's place, the code that met
// it goes on to the next check. Any other SIGBUS comes again on return, and ends whittle.
static void replace_with_zeros(int number, siginfo_t *fault, void *context) {
  (void)context;
  mapping_t *mapping = fault->si_code > 0 ? mapping_at(fault->si_addr) : NULL;
  if (mapping && mmap((void *)mapping->text.data, mapping->text.size, PROT_READ,
                      MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED, -1, 0) != MAP_FAILED) {
    mapping->is_cut = true;
  } else {
    signal(number, SIG_DFL);
    raise(number);
  }
}

static void unmap(void *resource) {
  mapping_t *mapping = resource;
  mapping_t **link = &mappings;
  while (*link != mapping) link = &(*link)->next;
  *link = mapping->next;
  munmap((void *)mapping->text.data, mapping->text.size);
}

static bool map(wh_arena_t *arena, const char *path, int descriptor, const struct stat *about,
                wh_text_t *out_text) {
  void *data = mmap(NULL, (size_t)about->st_size, PROT_READ, MAP_PRIVATE, descriptor, 0);
  if (data == MAP_FAILED) return false;
  sigaction(SIGBUS, &(struct sigaction){.sa_sigaction = replace_with_zeros, .sa_flags = SA_SIGINFO},
            NULL);
  *out_text = (wh_text_t){data, (size_t)about->st_size};
  mapping_t *mapping = WH_NEW(arena, mapping_t, 1);
  *mapping = (mapping_t){mappings, *out_text, wh_string_copy(arena, wh_text_of(path)), *about};
  mappings = mapping;
  wh_arena_defer(arena, unmap, mapping);
  return true;
}

// A pipe may have more than the memory holds, or no end. `start` has been read from it already.
static wh_status_t spool(wh_arena_t *arena, const char *path, int descriptor, wh_text_t start,
                         wh_text_t *out_text, wh_error_t *err) {
  const char *copy = NULL;
  WH_TRY(wh_scratch_file(arena, "piped", start, &copy, err));
  int file = open(copy, O_RDWR | O_APPEND | O_CLOEXEC);
  char block[BLOCK_BYTES];
  ssize_t size = 0;
  struct stat about;
  bool is_sound = file >= 0;
  while (is_sound && (size = read(descriptor, block, sizeof block)) > 0) {
    errno = EFBIG;
    is_sound = (size_t)lseek(file, 0, SEEK_END) <= WH_LARGEST_FILE &&
               wh_text_put((wh_text_t){block, (size_t)size}, file);
  }
  is_sound =
      is_sound && size == 0 && fstat(file, &about) == 0 && map(arena, copy, file, &about, out_text);
  wh_status_t status =
      is_sound ? WH_OK : wh_error_system(err, "cannot copy '%s' to '%s'", path, copy);
  if (file >= 0) close(file);
  return status;
}

static wh_status_t read_descriptor(wh_arena_t *arena, const char *path, int descriptor,
                                   wh_text_t *out_text, wh_error_t *err) {
  struct stat about;
  if (descriptor < 0 || fstat(descriptor, &about) != 0)
    return wh_error_system(err, "cannot read '%s'", path);
  if (S_ISREG(about.st_mode) && about.st_size >= SMALLEST_MAPPED_BYTES) {
    return map(arena, path, descriptor, &about, out_text)
               ? WH_OK
               : wh_error_system(err, "cannot read '%s'", path);
  }
  wh_buffer_t buffer = {.arena = arena};
  char block[BLOCK_BYTES];
  ssize_t size = 0;
  while ((size = read(descriptor, block, sizeof block)) > 0) {
    wh_buffer_append(&buffer, (wh_text_t){block, (size_t)size});
    if (buffer.size > MOST_PIPED_IN_MEMORY)
      return spool(arena, path, descriptor, wh_buffer_text(&buffer), out_text, err);
  }
  *out_text = wh_buffer_text(&buffer);
  return size == 0 ? WH_OK : wh_error_system(err, "cannot read '%s'", path);
}

wh_status_t wh_file_read(wh_arena_t *arena, const char *path, wh_text_t *out_text,
                         wh_error_t *err) {
  *out_text = wh_text_of("");
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  wh_status_t status = read_descriptor(arena, path, descriptor, out_text, err);
  if (descriptor >= 0) close(descriptor);
  return status;
}

static bool is_file_of(const mapping_t *mapping, const char *path, struct stat *out_about) {
  return stat(path, out_about) == 0 && out_about->st_dev == mapping->about.st_dev &&
         out_about->st_ino == mapping->about.st_ino;
}

// A file that is removed, or that another is renamed over, keeps its content.
static bool has_changed(const mapping_t *mapping) {
  struct stat now;
  if (mapping->is_cut) return true;
  if (!is_file_of(mapping, mapping->path, &now)) return false;
  return now.st_size != mapping->about.st_size ||
         now.st_mtim.tv_sec != mapping->about.st_mtim.tv_sec ||
         now.st_mtim.tv_nsec != mapping->about.st_mtim.tv_nsec;
}

static wh_status_t refuse_change(const char *path, wh_error_t *err) {
  return wh_error_set(err, WH_SYSTEM,
                      "'%s' changed while whittle was using it; repeat the command once nothing "
                      "writes to that file",
                      path);
}

wh_status_t wh_files_check_texts(wh_error_t *err) {
  int problem = errno;
  for (const mapping_t *mapping = mappings; mapping; mapping = mapping->next) {
    if (has_changed(mapping)) return refuse_change(mapping->path, err);
  }
  errno = problem;
  return WH_OK;
}

wh_status_t wh_file_check_holds(const char *path, wh_text_t text, wh_error_t *err) {
  WH_TRY(wh_files_check_texts(err));
  const mapping_t *mapping = mapping_at(text.data);
  if (mapping && is_file_of(mapping, path, &(struct stat){0})) return WH_OK;
  wh_arena_t *arena = wh_arena_create();
  wh_text_t now;
  bool is_same = wh_file_read(arena, path, &now, err) == WH_OK && now.size == text.size &&
                 (text.size == 0 || memcmp(now.data, text.data, text.size) == 0);
  wh_arena_destroy(arena);
  return is_same ? WH_OK : refuse_change(path, err);
}
