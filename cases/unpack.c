// cases/unpack.c: unpacks a module from an archive. It chooses a member by its name, and gives it
// the files that came with it.
#include "cases/unpack.h"

#include <stdio.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "runners/compile/frameworks.h"

// What macOS adds to an archive.
#define LITTER "(\\A|/)(\\._[^/]*|\\.DS_Store)\\z"
#define MODULE "(?i)\\.(mlir|mlirbc|" WH_MODEL_EXTENSIONS ")\\z"
#define LEADS_OUT "\\A/|(\\A|/)\\.\\.(/|\\z)"

enum { LONGEST_LIST = 600 };

static const char *list_names(wh_arena_t *arena, wh_members_t members) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < members.count; i++) WH_PUSH(arena, names, members.items[i].name);
  const char *list = wh_string_printable(arena, wh_text_of(wh_strings_join(arena, names, ", ")));
  return wh_string_shorten(arena, wh_text_of(list), LONGEST_LIST);
}

static wh_members_t candidates_among(wh_arena_t *arena, wh_members_t members, const char *choice) {
  wh_members_t found = {0};
  for (wh_member_t *member = members.items; member < WH_END(members); member++) {
    if (wh_string_equal(member->name, choice)) return (wh_members_t){member, 1};
    if (choice ? wh_string_ends_with(member->name, wh_string_format(arena, "/%s", choice))
               : members.count == 1 || wh_regex_test(MODULE, member->name))
      WH_PUSH(arena, found, *member);
  }
  return found;
}

static wh_status_t choose(wh_arena_t *arena, wh_members_t members, const char *choice,
                          wh_member_t *out_module, wh_error_t *err) {
  if (members.count == 0) return wh_error_set(err, WH_INVALID, "it is empty once unpacked");
  wh_members_t found = candidates_among(arena, members, choice);
  if (found.count == 1) {
    *out_module = found.items[0];
    return WH_OK;
  }
  if (found.count) {
    return wh_error_set(err, WH_INVALID, "it holds %zu modules; choose one with --member NAME: %s",
                        found.count, list_names(arena, found));
  }
  return wh_error_set(err, WH_INVALID, "it holds no %s; choose one of these with --member NAME: %s",
                      choice ? choice : ".mlir or .mlirbc file and no model",
                      list_names(arena, members));
}

// Only plain files are made, so no name can lead through a link. One that cannot be made is missed
// by the header that names it.
static wh_status_t lay_out(wh_arena_t *arena, wh_members_t members, wh_member_t *module,
                           const char **out_folder, wh_error_t *err) {
  const char *root = NULL;
  WH_TRY(wh_scratch_folder(arena, &root, err));
  *out_folder = root;
  for (wh_member_t *member = members.items; member < WH_END(members); member++) {
    const char *path = wh_path_join(arena, root, member->name);
    if (wh_regex_test(LEADS_OUT, member->name) || wh_file_exists(path)) continue;
    const char *folder = wh_path_folder(arena, path);
    if (wh_folder_make(folder, err) != WH_OK || rename(member->path, path) != 0) continue;
    if (member->path != module->path) continue;
    module->path = path;
    *out_folder = folder;
  }
  return WH_OK;
}

wh_status_t wh_unpack_module(wh_arena_t *arena, wh_member_t packed, const char *choice,
                             size_t most_bytes, wh_member_t *out_module, const char **out_folder,
                             wh_error_t *err) {
  *out_folder = NULL;
  wh_members_t all;
  wh_status_t status = wh_archive_read(arena, packed, most_bytes, &all, err);
  if (status == WH_LIMIT) {
    return wh_error_set(err, status, "%s; if you trust it, unpack it yourself",
                        wh_string_copy(arena, wh_text_of(err->message)));
  }
  WH_TRY(status);
  wh_members_t members = {0};
  for (size_t i = 0; i < all.count; i++) {
    if (!wh_regex_test(LITTER, all.items[i].name)) WH_PUSH(arena, members, all.items[i]);
  }
  WH_TRY(choose(arena, members, choice, out_module, err));
  return members.count > 1 ? lay_out(arena, members, out_module, out_folder, err) : WH_OK;
}
