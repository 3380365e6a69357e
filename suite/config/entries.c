// suite/config/entries.c: finds a suite's cases. It walks a folder, where a case is a module, a
// model, or a folder with flags.
#include "suite/config/entries.h"

#include <dirent.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "base/writer.h"
#include "cases/confine.h"
#include "runners/compile/frameworks.h"

#define IO_FLAGS "\\A((run_module_io|test_data)_flags\\.txt|run_module_io\\.json)\\z"
#define MODULE "\\.mlir(bc)?(\\.gz|\\.zip)?\\z"
#define MODEL "\\.(" WH_MODEL_EXTENSIONS ")(\\.gz|\\.zip)?\\z"
#define ARCHIVE "\\.zip\\z"

typedef struct {
  wh_arena_t *arena;
  wh_suite_entries_t *entries;
  const char *bound;  // The folder that links must stay in, or NULL.
  wh_strings_t open;  // The real paths of the folders being walked, since links can make a loop.
} walk_t;

const char *wh_suite_extension_of(const char *path) {
  wh_match_t match;
  bool is_case = wh_regex_find(wh_regex_of(MODULE "|" MODEL "|" ARCHIVE), wh_text_of(path), &match);
  return is_case ? match.groups[0].data : NULL;
}

// Escapes rather than blanks, so that two files never get one name.
static const char *safe_name(wh_arena_t *arena, const char *name) {
  if (wh_string_equal(name, wh_string_printable(arena, wh_text_of(name)))) return name;
  wh_buffer_t safe = {.arena = arena};
  for (const unsigned char *c = (const unsigned char *)name; *c; c++)
    wh_buffer_format(&safe, *c < ' ' || *c > '~' ? "\\x%02x" : "%c", *c);
  return wh_buffer_string(&safe);
}

static wh_status_t list(wh_arena_t *arena, const char *folder, wh_strings_t *out_names,
                        wh_error_t *err) {
  *out_names = (wh_strings_t){0};
  struct dirent **found = NULL;
  int count = scandir(folder, &found, NULL, alphasort);
  if (count < 0) return wh_error_system(err, "cannot list '%s'", folder);
  for (int i = 0; i < count; i++) {
    if (found[i]->d_name[0] != '.')
      WH_PUSH(arena, *out_names, wh_string_copy(arena, wh_text_of(found[i]->d_name)));
    free(found[i]);
  }
  free(found);
  return WH_OK;
}

// Its path, or NULL.
static const char *first_match(wh_arena_t *arena, const char *folder, wh_strings_t names,
                               const char *pattern) {
  for (size_t i = 0; i < names.count; i++) {
    if (wh_regex_test(pattern, names.items[i])) return wh_path_join(arena, folder, names.items[i]);
  }
  return NULL;
}

static wh_suite_entry_t entry_of_folder(wh_arena_t *arena, const char *folder, wh_strings_t names) {
  wh_suite_entry_t entry = {.io_flags = first_match(arena, folder, names, IO_FLAGS)};
  const char *const patterns[] = {("\\Amodel" MODULE), MODULE, MODEL, ARCHIVE};
  for (size_t i = 0; entry.io_flags && !entry.path && i < WH_COUNT_OF(patterns); i++)
    entry.path = first_match(arena, folder, names, patterns[i]);
  return entry;
}

// `path` may be NULL.
static bool leads_out(const walk_t *walk, const char *path) {
  return walk->bound && path && wh_file_exists(path) &&
         !wh_path_confine(walk->arena, walk->bound, path);
}

static void add_entry(walk_t *walk, wh_suite_entry_t entry) {
  if (leads_out(walk, entry.path) || leads_out(walk, entry.io_flags))
    entry.problem = "a link leads out of the suite's folder; if you trust it, give --trust";
  wh_writer_spare(entry.path);
  if (entry.io_flags) wh_writer_spare(entry.io_flags);
  WH_PUSH(walk->arena, *walk->entries, entry);
}

// `name` is NULL for the suite's own folder.
static wh_status_t visit(walk_t *walk, const char *folder, const char *name, wh_error_t *err) {
  wh_arena_t *arena = walk->arena;
  const char *real = wh_path_real(arena, folder);
  if (!real || wh_strings_contain(walk->open, real)) return WH_OK;
  wh_strings_t names;
  WH_TRY(list(arena, folder, &names, err));
  wh_suite_entry_t own = entry_of_folder(arena, folder, names);
  own.name = safe_name(arena, name ? name : wh_path_name(real));
  if (own.path) add_entry(walk, own);
  WH_PUSH(arena, walk->open, real);
  for (size_t i = 0; i < names.count; i++) {
    const char *path = wh_path_join(arena, folder, names.items[i]);
    const char *inner = name ? wh_path_join(arena, name, names.items[i]) : names.items[i];
    bool is_folder = wh_file_is_folder(path);
    if (is_folder && !leads_out(walk, path)) {
      WH_TRY(visit(walk, path, inner, err));
    } else if (is_folder || (!own.path && wh_suite_extension_of(names.items[i]))) {
      add_entry(walk, (wh_suite_entry_t){safe_name(arena, inner), path});
    }
  }
  walk->open.count--;
  return WH_OK;
}

static int by_name(const void *a, const void *b) {
  return strcmp(((const wh_suite_entry_t *)a)->name, ((const wh_suite_entry_t *)b)->name);
}

wh_status_t wh_suite_entries_find(wh_arena_t *arena, const char *folder, bool is_trusted,
                                  wh_suite_entries_t *out_entries, wh_error_t *err) {
  *out_entries = (wh_suite_entries_t){0};
  if (!wh_file_is_folder(folder))
    return wh_error_set(err, WH_INVALID, "there is no folder '%s'", folder);
  WH_TRY(visit(&(walk_t){arena, out_entries, is_trusted ? NULL : folder}, folder, NULL, err));
  if (!out_entries->count)
    return wh_error_set(err, WH_INVALID,
                        "'%s' has no .mlir, .mlirbc, .onnx, .pt2, .jax or .zip file", folder);
  qsort(out_entries->items, out_entries->count, sizeof *out_entries->items, by_name);
  for (size_t i = 1; i < out_entries->count; i++) {
    if (by_name(&out_entries->items[i - 1], &out_entries->items[i]) == 0)
      return wh_error_set(err, WH_INVALID, "two cases are called '%s'", out_entries->items[i].name);
  }
  return WH_OK;
}
