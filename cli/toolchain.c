// cli/toolchain.c: `whittle toolchain`.
#include <stdio.h>

#include "cli/commands.h"
#include "cli/report.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"

// The releases that whittle knows, and then any others that are cached.
static wh_strings_t all_versions(wh_arena_t *arena, wh_strings_t cached) {
  wh_strings_t versions = {0};
  for (size_t i = 0; i < wh_release_count; i++) WH_PUSH(arena, versions, wh_releases[i].version);
  for (size_t i = 0; i < cached.count; i++) {
    if (!wh_release_find(cached.items[i])) WH_PUSH(arena, versions, cached.items[i]);
  }
  return versions;
}

static wh_status_t list(wh_arena_t *arena, bool wants_json, wh_error_t *err) {
  wh_strings_t cached = wh_store_list(arena);
  wh_strings_t versions = all_versions(arena, cached);
  json_t *rows = wh_json_keep(arena, json_array());
  for (size_t i = 0; i < versions.count; i++) {
    const char *version = versions.items[i];
    const wh_release_t *release = wh_release_find(version);
    const char *folder = NULL;
    if (wh_strings_contain(cached, version))
      WH_TRY(wh_store_fetch(arena, version, NULL, &folder, err));
    json_array_append_new(rows, json_pack("{s:s, s:s?, s:b, s:o}", "version", version, "date",
                                          release ? release->date : NULL, "cached", folder != NULL,
                                          "path", wh_json_string(folder)));
    if (!wants_json)
      printf("%-18s%-12s%s\n", version, release ? release->date : "",
             folder ? folder : "not fetched");
  }
  if (wants_json) wh_report_json(json_pack("{s:O}", "toolchains", rows));
  return WH_OK;
}

wh_status_t wh_command_toolchain_list(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                      wh_error_t *err) {
  *out_code = WH_EXIT_YES;
  if (options->operands.count)
    return wh_error_set(err, WH_INVALID, "'toolchain list' lists them all, and takes no '%s'",
                        options->operands.items[0]);
  return list(arena, options->wants_json, err);
}

static wh_status_t change(wh_arena_t *arena, const wh_options_t *options, bool is_adding,
                          wh_error_t *err) {
  if (!options->operands.count)
    return wh_error_set(err, WH_INVALID,
                        "name a release, such as %s; 'toolchain list' has them all",
                        wh_release_newest()->version);
  for (size_t i = 0; i < options->operands.count; i++) {
    const char *version = options->operands.items[i];
    const char *folder = NULL;
    WH_TRY(is_adding ? wh_store_fetch(arena, version, options->find_links, &folder, err)
                     : wh_store_remove(arena, version, err));
    if (!options->wants_json)
      printf("IREE %s is %s%s\n", version, folder ? "in " : "removed", folder ? folder : "");
  }
  return options->wants_json ? list(arena, true, err) : WH_OK;
}

wh_status_t wh_command_toolchain_add(wh_arena_t *arena, const wh_options_t *options, int *out_code,
                                     wh_error_t *err) {
  *out_code = WH_EXIT_YES;
  return change(arena, options, true, err);
}

wh_status_t wh_command_toolchain_remove(wh_arena_t *arena, const wh_options_t *options,
                                        int *out_code, wh_error_t *err) {
  *out_code = WH_EXIT_YES;
  return change(arena, options, false, err);
}
