// cases/case_flags.c: the flags that a case file asks for, and the data that they read.
#include <string.h>

#include "base/cache.h"
#include "base/writer.h"
#include "cases/allow_list.h"
#include "cases/case.h"
#include "cases/gate.h"
#include "ir/text/resources.h"
#include "runners/compile/syntax.h"

const char *wh_case_reproducer_flag(wh_arena_t *arena, const wh_case_t *loaded) {
  if (wh_text_is_bytecode(loaded->text)) return NULL;
  wh_text_t body;
  wh_resources_t resources;
  wh_resources_split(arena, loaded->text, &body, &resources);
  for (size_t i = 0; i < resources.count; i++) {
    const wh_resource_t *entry = &resources.items[i];
    if (wh_resource_is_reproducer(entry) && wh_string_equal(entry->key, "pipeline")) {
      const char *pipeline = wh_string_copy(arena, wh_resource_bare_key(entry->value));
      return wh_string_format(arena, "--pass-pipeline=%s",
                              wh_string_replace(arena, pipeline, "\\22", "\""));
    }
  }
  return NULL;
}

static const char *with_path(wh_arena_t *arena, const char *flag, const char *path) {
  return wh_string_format(arena, "%.*s%s", (int)(wh_flag_path(flag) - flag), flag, path);
}

// A tuning spec or a transform library is a module too, and the compiler gets it as it stands.
static bool is_safe_data(wh_arena_t *arena, const wh_case_t *loaded, const char *flag,
                         const char *path) {
  if (!wh_file_is_regular(path)) return false;
  if (wh_flag_reads_parameters(flag)) return true;
  wh_text_t content;
  if (wh_file_read(arena, path, &content, &(wh_error_t){""}) != WH_OK) return false;
  wh_screening_t screening = wh_gate_screen(arena, content, loaded->folder);
  return !screening.reach.in_compiler && !screening.defused.count;
}

// A reproducer's pipeline is judged as the flag that it stands for.
static const char *spell_out(wh_arena_t *arena, const wh_case_t *loaded, const char *flag) {
  bool asks_for_it = wh_string_equal(flag + strspn(flag, "-"), "run-reproducer");
  const char *pipeline = asks_for_it ? wh_case_reproducer_flag(arena, loaded) : NULL;
  return pipeline ? pipeline : flag;
}

wh_filtered_flags_t wh_case_filter_flags(wh_arena_t *arena, const wh_case_t *loaded,
                                         bool is_trusted) {
  wh_filtered_flags_t filtered = {0};
  for (size_t i = 0; i < loaded->flags.count; i++) {
    const char *flag = spell_out(arena, loaded, loaded->flags.items[i]);
    wh_flag_safety_t safety = wh_flag_safety(flag);
    const char *data =
        safety == WH_FLAG_READS_DATA ? wh_case_find_file(arena, loaded, wh_flag_path(flag)) : NULL;
    bool is_usable = data && (is_trusted || is_safe_data(arena, loaded, flag, data));
    const char *anchored = is_usable ? with_path(arena, flag, data) : NULL;
    if (anchored || is_trusted || safety == WH_FLAG_ALLOWED) {
      WH_PUSH(arena, filtered.kept, anchored ? anchored : flag);
      continue;
    }
    WH_PUSH(arena, filtered.dropped, flag);
    if (safety != WH_FLAG_ONLY_REPORTS && !filtered.missed) filtered.missed = flag;
  }
  return filtered;
}

// Gives the name of the copy. Never replaces a different file.
static wh_status_t copy_into(wh_arena_t *arena, const char *path, const char *folder,
                             const char **out_name, wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(arena, path, &content, err));
  *out_name = wh_path_name(path);
  for (unsigned attempt = 2;; attempt++) {
    const char *copy = wh_path_join(arena, folder, *out_name);
    if (!wh_path_is_taken(copy) && wh_writer_check(copy, err) == WH_OK)
      return wh_writer_write(copy, content, err);
    if (wh_string_equal(wh_file_checksum(arena, copy), wh_checksum(arena, content))) return WH_OK;
    *out_name = wh_string_format(arena, "%u-%s", attempt, wh_path_name(path));
  }
}

wh_status_t wh_case_gather_data(wh_arena_t *arena, wh_strings_t flags, const char *folder,
                                wh_strings_t *out_flags, wh_error_t *err) {
  *out_flags = wh_strings_copy(arena, flags);
  for (size_t i = 0; i < flags.count; i++) {
    const char *flag = flags.items[i];
    if (wh_flag_safety(flag) != WH_FLAG_READS_DATA || !wh_file_is_regular(wh_flag_path(flag)))
      continue;
    const char *name = NULL;
    WH_TRY(copy_into(arena, wh_flag_path(flag), folder, &name, err));
    out_flags->items[i] = with_path(arena, flag, name);
  }
  return WH_OK;
}
