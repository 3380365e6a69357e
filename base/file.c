// base/file.c: paths, folders and locks, through POSIX.
#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <ftw.h>
#include <glob.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "base/event.h"
#include "base/regex.h"

bool wh_file_exists(const char *path) {
  return access(path, F_OK) == 0;
}

bool wh_file_is_regular(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 && S_ISREG(about.st_mode);
}

bool wh_file_is_folder(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 && S_ISDIR(about.st_mode);
}

bool wh_file_is_program(const char *path) {
  return access(path, X_OK) == 0 && !wh_file_is_folder(path);
}

bool wh_file_is_same(const char *a, const char *b) {
  struct stat first;
  struct stat second;
  return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
         first.st_ino == second.st_ino;
}

const char *wh_file_stamp(wh_arena_t *arena, const char *path) {
  struct stat about;
  const char *real = wh_path_real(arena, path);
  if (!real || stat(real, &about) != 0) return path;
  return wh_string_format(arena, "%s %lld %lld.%09ld", real, (long long)about.st_size,
                          (long long)about.st_ctim.tv_sec, about.st_ctim.tv_nsec);
}

double wh_file_age(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 ? difftime(time(NULL), about.st_mtime) : INFINITY;
}

static void close_descriptor(void *resource) {
  close(*(int *)resource);
}

wh_status_t wh_file_lock(wh_arena_t *arena, const char *path, const char *waiting_for,
                         wh_error_t *err) {
  int descriptor = open(path, O_RDWR | O_CREAT | O_CLOEXEC, 0666);
  if (descriptor < 0) return wh_error_system(err, "cannot create '%s'", path);
  wh_arena_defer(arena, close_descriptor, wh_arena_copy(arena, &descriptor, 1, sizeof descriptor));
  if (flock(descriptor, LOCK_EX | LOCK_NB) == 0) return WH_OK;
  wh_event_note("waiting for %s", waiting_for);
  return flock(descriptor, LOCK_EX) == 0 ? WH_OK : wh_error_system(err, "cannot lock '%s'", path);
}

wh_status_t wh_folder_make(const char *path, wh_error_t *err) {
  char partial[PATH_MAX];
  size_t size = strlen(path);
  for (size_t i = 1; i <= size && i < sizeof partial; i++) {
    if (path[i] != '/' && path[i] != '\0') continue;
    snprintf(partial, sizeof partial, "%.*s", (int)i, path);
    if (mkdir(partial, 0777) != 0 && errno != EEXIST) break;
  }
  int problem = errno;
  if (wh_file_is_folder(path)) return WH_OK;
  errno = problem;
  return wh_error_system(err, "cannot make the folder '%s'", path);
}

static int remove_entry(const char *path, const struct stat *about, int kind, struct FTW *place) {
  (void)about, (void)kind, (void)place;
  remove(path);
  return 0;
}

bool wh_folder_remove(const char *path) {
  nftw(path, remove_entry, 16, FTW_DEPTH | FTW_PHYS);
  return !wh_file_exists(path);
}

wh_strings_t wh_folder_glob(wh_arena_t *arena, const char *folder, const char *pattern) {
  const char *escaped = wh_regex_replace(arena, wh_regex_of("[][*?\\\\]"), folder, "\\$0");
  wh_strings_t paths = {0};
  glob_t found;
  if (glob(wh_path_join(arena, escaped, pattern), 0, NULL, &found) != 0) return paths;
  for (size_t i = 0; i < found.gl_pathc; i++) {
    WH_PUSH(arena, paths, wh_string_copy(arena, wh_text_of(found.gl_pathv[i])));
  }
  globfree(&found);
  return paths;
}

wh_status_t wh_folder_cache(wh_arena_t *arena, const char *name, const char **out_path,
                            wh_error_t *err) {
  static const struct {
    const char *variable;
    const char *below;
  } places[] = {{"WHITTLE_CACHE", ""}, {"XDG_CACHE_HOME", "/whittle"}, {"HOME", "/.cache/whittle"}};
  for (size_t i = 0; i < WH_COUNT_OF(places); i++) {
    const char *root = getenv(places[i].variable);
    if (!root || !*root) continue;
    *out_path =
        wh_string_format(arena, "%s%s/%s", wh_path_absolute(arena, root), places[i].below, name);
    if (wh_folder_make(*out_path, err) == WH_OK) return WH_OK;
    return wh_error_wrap(err, WH_SYSTEM, "the cache, which WHITTLE_CACHE can move, is not usable");
  }
  return wh_error_set(err, WH_SYSTEM, "there is no folder for the cache; set WHITTLE_CACHE");
}

const char *wh_path_join(wh_arena_t *arena, const char *folder, const char *name) {
  return wh_string_format(arena, "%s%s%s", folder, wh_string_ends_with(folder, "/") ? "" : "/",
                          name);
}

const char *wh_path_folder(wh_arena_t *arena, const char *path) {
  const char *slash = strrchr(path, '/');
  if (!slash) return ".";
  return slash == path ? "/" : wh_string_copy(arena, wh_text_between(path, slash));
}

const char *wh_path_name(const char *path) {
  const char *slash = strrchr(path, '/');
  return slash ? slash + 1 : path;
}

const char *wh_path_absolute(wh_arena_t *arena, const char *path) {
  char current[PATH_MAX];
  if (path[0] == '/' || !getcwd(current, sizeof current)) return path;
  return wh_path_join(arena, current, path);
}

const char *wh_path_real(wh_arena_t *arena, const char *path) {
  char real[PATH_MAX];
  return realpath(path, real) ? wh_string_copy(arena, wh_text_of(real)) : NULL;
}

const char *wh_path_of_program(wh_arena_t *arena, const char *name) {
  if (strchr(name, '/')) return wh_file_is_program(name) ? wh_path_absolute(arena, name) : NULL;
  const char *search_path = getenv("PATH");
  wh_strings_t folders = wh_strings_split(arena, search_path ? search_path : "/usr/bin:/bin", ":");
  for (size_t i = 0; i < folders.count; i++) {
    const char *path = wh_path_join(arena, folders.items[i], name);
    if (wh_file_is_program(path)) return wh_path_absolute(arena, path);
  }
  return NULL;
}

bool wh_path_is_plain(const char *word) {
  return wh_regex_test("\\A[\\w@%+=:,./-]+\\z", word);
}
