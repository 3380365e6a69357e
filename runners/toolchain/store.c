// runners/toolchain/store.c: fetches, lists and removes releases.
#include "runners/toolchain/store.h"

#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "runners/sandbox/guest.h"
#include "runners/toolchain/pip.h"
#include "runners/toolchain/releases.h"

#define COMPILER_IN_RELEASE "iree/compiler/_mlir_libs/iree-compile"

typedef struct {
  const char *folder;
  const char *draft;       // Where it is built, and where it goes to be deleted.
  const char *all_drafts;  // A pattern for those of any process.
  const char *lock;
} paths_t;

static wh_status_t find_paths(wh_arena_t *arena, const char *version, paths_t *out_paths,
                              wh_error_t *err) {
  *out_paths = (paths_t){"", "", "", ""};
  if (!wh_version_is_valid(version)) {
    return wh_error_set(err, WH_INVALID, "'%s' is not a version of IREE, such as %s", version,
                        wh_release_newest()->version);
  }
  const char *root = NULL;
  WH_TRY(wh_folder_cache(arena, "toolchains", &root, err));
  *out_paths = (paths_t){wh_path_join(arena, root, version),
                         wh_string_format(arena, "%s/.%s.draft.%d", root, version, getpid()),
                         wh_string_format(arena, ".%s.draft*", version),
                         wh_string_format(arena, "%s/.%s.lock", root, version)};
  return WH_OK;
}

static bool holds_compiler(wh_arena_t *arena, const char *folder) {
  return wh_file_is_program(wh_path_join(arena, folder, COMPILER_IN_RELEASE)) &&
         !wh_pip_find_damage(arena, folder);
}

// Once the lock is held, any draft is one that its maker could not remove.
static wh_status_t take_lock(wh_arena_t *arena, const char *version, const paths_t *paths,
                             wh_error_t *err) {
  const char *rival =
      wh_string_format(arena, "another whittle that is at work on IREE %s", version);
  wh_status_t status = wh_file_lock(arena, paths->lock, rival, err);
  if (status != WH_OK)
    return wh_error_wrap(err, status, "cannot change the cache, which WHITTLE_CACHE can move");
  wh_strings_t drafts =
      wh_folder_glob(arena, wh_path_folder(arena, paths->folder), paths->all_drafts);
  for (size_t i = 0; i < drafts.count; i++) wh_folder_remove(drafts.items[i]);
  return WH_OK;
}

bool wh_store_has(wh_arena_t *arena, const char *version) {
  paths_t paths;
  wh_error_t ignored;
  return find_paths(arena, version, &paths, &ignored) == WH_OK &&
         holds_compiler(arena, paths.folder);
}

wh_strings_t wh_store_list(wh_arena_t *arena) {
  wh_strings_t versions = {0};
  for (size_t i = 0; i < wh_release_count; i++) {
    const char *version = wh_releases[i].version;
    if (wh_store_has(arena, version)) WH_PUSH(arena, versions, version);
  }
  const char *root = NULL;
  wh_error_t ignored;
  if (wh_folder_cache(arena, "toolchains", &root, &ignored) != WH_OK) return versions;
  wh_strings_t folders = wh_folder_glob(arena, root, "*");
  for (size_t i = 0; i < folders.count; i++) {
    const char *version = wh_path_name(folders.items[i]);
    if (!wh_release_find(version) && wh_store_has(arena, version)) {
      WH_PUSH(arena, versions, version);
    }
  }
  return versions;
}

// Sorts, by strverscmp, in the order of IREE's history, which the numbers alone do not follow.
static const char *place_in_history(wh_arena_t *arena, const char *version, const char *date) {
  const wh_release_t *release = version ? wh_release_find(version) : NULL;
  const char *own = release ? release->date : version ? wh_version_date(arena, version) : NULL;
  if (own || date) return own ? own : date;
  return version ? wh_string_format(arena, "later %s", version) : NULL;
}

wh_strings_t wh_store_list_after(wh_arena_t *arena, const char *version, const char *date) {
  const char *start = place_in_history(arena, version, date);
  wh_strings_t cached = start ? wh_store_list(arena) : (wh_strings_t){0};
  wh_strings_t later = {0};
  for (size_t i = 0; i < cached.count; i++) {
    const char *place = place_in_history(arena, cached.items[i], NULL);
    if (strverscmp(place, start) <= 0 || wh_string_equal(cached.items[i], version)) continue;
    size_t position = later.count;
    WH_PUSH(arena, later, NULL);
    for (; position > 0 &&
           strverscmp(place_in_history(arena, later.items[position - 1], NULL), place) < 0;
         position--)
      later.items[position] = later.items[position - 1];
    later.items[position] = cached.items[i];
  }
  return later;
}

static wh_status_t explain_failure(wh_arena_t *arena, const char *version, wh_error_t *err) {
  wh_strings_t cached = wh_store_list(arena);
  const char *reason = wh_string_copy(arena, wh_text_of(err->message));
  return wh_error_set(err, WH_UNAVAILABLE,
                      "cannot fetch IREE %s: %s\n"
                      "  Cached releases: %s.\n"
                      "  To use a build of your own, give --iree a build tree, a virtual "
                      "environment or the path of an iree-compile.",
                      version, reason,
                      cached.count ? wh_strings_join(arena, cached, ", ") : "none");
}

static wh_status_t download(wh_arena_t *arena, const char *version, const char *find_links,
                            const paths_t *paths, wh_error_t *err) {
  WH_TRY(take_lock(arena, version, paths, err));
  if (holds_compiler(arena, paths->folder)) return WH_OK;
  const char *damaged = wh_pip_find_damage(arena, paths->folder);
  if (damaged)
    wh_event_note("the cached IREE %s is damaged: %s is missing or has the wrong size", version,
                  damaged);
  wh_event_note("fetching IREE %s into %s", version, paths->folder);
  WH_TRY(wh_janitor_start(err));
  wh_janitor_watch_draft(paths->draft);
  wh_status_t status = wh_pip_install(arena, version, find_links, paths->draft, err);
  if (status == WH_OK && !holds_compiler(arena, paths->draft)) {
    status = wh_error_set(err, WH_UNAVAILABLE, "its package has no whole " COMPILER_IN_RELEASE);
  }
  if (status == WH_OK) {
    wh_folder_remove(paths->folder);
    if (rename(paths->draft, paths->folder) == 0) return WH_OK;
    status = wh_error_system(err, "cannot create '%s'", paths->folder);
  }
  wh_folder_remove(paths->draft);
  return status == WH_UNAVAILABLE ? explain_failure(arena, version, err) : status;
}

wh_status_t wh_store_fetch(wh_arena_t *arena, const char *version, const char *find_links,
                           const char **out_folder, wh_error_t *err) {
  paths_t paths;
  WH_TRY(find_paths(arena, version, &paths, err));
  *out_folder = paths.folder;
  if (holds_compiler(arena, paths.folder)) return WH_OK;
  if (wh_guest_is_entered()) return wh_guest_ask(arena, version, &(wh_strings_t){0}, err);
  wh_arena_t *locked = wh_arena_create();
  wh_status_t status = download(locked, version, find_links, &paths, err);
  wh_arena_destroy(locked);
  return status;
}

wh_status_t wh_store_fetch_ahead(wh_arena_t *arena, const char *version, const char *find_links,
                                 wh_job_t **out_job, wh_error_t *err) {
  *out_job = NULL;
  if (wh_guest_is_entered()) return WH_OK;
  wh_command_t command = {
      wh_strings_copy(arena, WH_STRINGS("/proc/self/exe", "toolchain", "add", version))};
  if (find_links) wh_strings_extend(arena, &command.words, WH_STRINGS("--find-links", find_links));
  return wh_job_start(arena, &command, (wh_limits_t){0}, out_job, err);
}

wh_status_t wh_store_remove(wh_arena_t *arena, const char *version, wh_error_t *err) {
  paths_t paths;
  WH_TRY(find_paths(arena, version, &paths, err));
  if (!wh_file_exists(paths.folder)) {
    return wh_error_set(err, WH_INVALID, "IREE %s is not cached; see 'whittle toolchain list'",
                        version);
  }
  WH_TRY(take_lock(arena, version, &paths, err));
  if (rename(paths.folder, paths.draft) == 0 && wh_folder_remove(paths.draft)) return WH_OK;
  return wh_error_system(err, "cannot remove '%s'", paths.folder);
}
