// suite/run/kit.c: opens each of a suite's toolchains once, and digests it.
#include "suite/run/kit.h"

#include "base/cache.h"
#include "base/event.h"
#include "base/file.h"

const char *wh_file_digest(wh_arena_t *arena, const char *path) {
  wh_arena_t *reading = wh_arena_create();
  wh_key_t key = {0};
  wh_text_t content;
  wh_error_t ignored;
  if (wh_file_is_regular(path) && wh_file_read(reading, path, &content, &ignored) == WH_OK)
    wh_key_add(&key, content);
  wh_arena_destroy(reading);
  return wh_key_name(arena, key);
}

// The library has hundreds of megabytes, so its digest is kept under its stamp.
static const char *remembered_digest(wh_arena_t *arena, const char *path) {
  const wh_cache_table_t table = {"digests", 1};
  wh_key_t key = {0};
  wh_key_add_string(&key, wh_file_stamp(arena, path));
  wh_text_t kept;
  if (wh_cache_get(arena, table, key, &kept)) return wh_string_copy(arena, kept);
  const char *digest = wh_file_digest(arena, path);
  wh_cache_put(arena, table, key, wh_text_of(digest));
  return digest;
}

static const char *content_of(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  wh_key_t key = {0};
  wh_key_add_string(&key, toolchain->commit);
  wh_key_add_string(&key, wh_file_digest(arena, toolchain->compiler));
  if (toolchain->runtime) wh_key_add_string(&key, wh_file_digest(arena, toolchain->runtime));
  if (toolchain->library) wh_key_add_string(&key, remembered_digest(arena, toolchain->library));
  return wh_key_name(arena, key);
}

wh_status_t wh_kit_open(wh_suite_t *suite, const char *choice, wh_kit_t **out_kit,
                        wh_error_t *err) {
  wh_arena_t *arena = suite->arena;
  const char *name = wh_intern_string(choice ? choice : "");
  *out_kit = wh_map_get(&suite->kits, wh_text_of(name));
  if (*out_kit) return WH_OK;
  const char *origin = NULL;
  choice = choice ? name : wh_toolchain_default(arena, &origin);
  const wh_toolchain_t *toolchain = NULL;
  WH_TRY(wh_toolchain_open(arena, choice, &toolchain, err));
  if (wh_string_equal(choice, WH_LATEST_RELEASE)) choice = toolchain->release;
  if (origin) wh_event_note("using IREE %s (%s)", toolchain->name, origin);
  *out_kit = WH_NEW(arena, wh_kit_t, 1);
  **out_kit =
      (wh_kit_t){choice, wh_program_of_compiler(arena, toolchain), content_of(arena, toolchain)};
  wh_map_put(&suite->kits, wh_text_of(name), *out_kit);
  return WH_OK;
}

wh_kit_t *wh_kit_find(const wh_suite_t *suite, const char *choice) {
  return wh_map_get(&suite->kits, wh_text_of(choice));
}

wh_importer_t *wh_kit_importer(wh_kit_t *kit, const wh_framework_t *framework) {
  wh_importer_t *importer = &kit->importers[framework - wh_frameworks];
  importer->framework = framework;
  return importer;
}

wh_status_t wh_kit_prepare_importer(wh_suite_t *suite, wh_kit_t *kit, wh_error_t *err) {
  for (size_t i = 0; i < WH_FRAMEWORK_COUNT; i++) {
    wh_importer_t *importer = &kit->importers[i];
    if (!importer->framework || importer->problem) continue;
    WH_TRY(wh_importer_prepare(suite->arena, kit->compiler->toolchain, importer, err));
    if (importer->problem) wh_event_note("%s", importer->problem);
  }
  return WH_OK;
}
