// suite/config/config.c: reads a config, finds the cases that it names, and brings it up to date.
#include "suite/config/config.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "base/map.h"
#include "base/regex.h"
#include "base/writer.h"
#include "cases/command.h"
#include "runners/toolchain/flags.h"
#include "suite/config/json5.h"

// That is room for some 80,000 names.
enum { LARGEST_CONFIG = 4 << 20, LONGEST_NOTE = 200 };

static const char *const list_keys[WH_UNLISTED] = {
    "skip_compile_tests", "expected_compile_failures", "skip_run_tests", "expected_run_failures"};

#define OUTCOMES_KEY "tests_and_expected_outcomes"

static const struct {
  const char *name;
  wh_config_list_t list;
} outcomes[] = {
    {"pass", WH_UNLISTED},
    {"skip", WH_SKIP_COMPILE},
    {"fail-import", WH_EXPECT_COMPILE_FAILURE},
    {"fail-compile", WH_EXPECT_COMPILE_FAILURE},
    {"fail-run", WH_EXPECT_RUN_FAILURE},
};

typedef struct {
  wh_arena_t *arena;
  const char *path;
  wh_text_t text;
  json_t *json;
} file_t;

static const char *place_of(const file_t *file, const char *key, size_t position) {
  return wh_string_format(file->arena, "%s:%zu", file->path,
                          wh_json5_line(file->arena, file->text, key, position));
}

static wh_status_t decode(wh_arena_t *arena, wh_text_t content, wh_text_t *out_text,
                          wh_error_t *err) {
  if (content.size > LARGEST_CONFIG)
    return wh_error_set(err, WH_LIMIT, "a config may have %d MB; is this one?",
                        LARGEST_CONFIG >> 20);
  WH_TRY(wh_text_decode(arena, content, out_text, err));
  if (!wh_text_trim(*out_text).size)
    return wh_error_set(err, WH_INVALID, "it is empty; the smallest config is {}");
  if (memchr(out_text->data, '\0', out_text->size))
    return wh_error_set(err, WH_INVALID, "it is not text; save the config as UTF-8");
  return WH_OK;
}

static wh_status_t parse_file(wh_arena_t *arena, const char *path, wh_text_t content,
                              file_t *out_file, wh_error_t *err) {
  *out_file = (file_t){arena, path};
  wh_status_t status = decode(arena, content, &out_file->text, err);
  if (status != WH_OK) return wh_error_wrap(err, status, "%s:1", path);
  if (wh_json5_parse(arena, out_file->text, &out_file->json, err) != WH_OK)
    return wh_error_set(err, WH_INVALID, "%s:%s", path,
                        wh_string_printable(arena, wh_text_of(err->message)));
  if (json_is_object(out_file->json)) return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s:1: a config is an object, in braces", path);
}

static wh_status_t read_list(const file_t *file, const char *key, wh_strings_t *out_strings,
                             wh_error_t *err) {
  const json_t *list = json_object_get(file->json, key);
  if (list && !json_is_array(list))
    return wh_error_set(err, WH_INVALID, "%s: '%s' must be a list of strings",
                        place_of(file, key, SIZE_MAX), key);
  for (size_t i = 0; i < json_array_size(list); i++) {
    if (!json_is_string(json_array_get(list, i)))
      return wh_error_set(err, WH_INVALID, "%s: '%s' must hold only strings",
                          place_of(file, key, i), key);
  }
  *out_strings = wh_json_get_strings(file->arena, file->json, key);
  return WH_OK;
}

// IREE joins the items for a shell, so one may hold several words.
static wh_status_t read_flags(const file_t *file, const char *key, wh_strings_t *out_flags,
                              wh_error_t *err) {
  wh_strings_t items = {0}, words = {0};
  WH_TRY(read_list(file, key, &items, err));
  for (size_t i = 0; i < items.count; i++) {
    wh_strings_t more = {0};
    if (wh_command_split(file->arena, items.items[i], &more, err) != WH_OK)
      return wh_error_wrap(err, WH_INVALID, "%s", place_of(file, key, i));
    wh_strings_extend(file->arena, &words, more);
  }
  *out_flags = wh_command_read(file->arena, words).flags;
  return WH_OK;
}

// One note for them all, since finding a line reads the whole file.
static void note_unused(const file_t *file, const char *key, const char *verb, wh_strings_t words) {
  wh_arena_t *arena = file->arena;
  const char *all = wh_string_printable(arena, wh_text_of(wh_strings_join(arena, words, "', '")));
  wh_event_note("%s: whittle does not %s '%s'", place_of(file, key, SIZE_MAX), verb,
                wh_string_shorten(arena, wh_text_of(all), LONGEST_NOTE));
}

// IREE's own tests write some as C does, as in `0.01f`.
static bool read_threshold(const char *value, double *out_threshold) {
  char *rest = NULL;
  *out_threshold = strtod(value, &rest);
  return rest != value && isfinite(*out_threshold) && *out_threshold >= 0 &&
         (!*rest || wh_string_equal(rest, "f"));
}

static wh_status_t read_run_flags(const file_t *file, wh_config_t *config, wh_error_t *err) {
  const char *key = "iree_run_module_flags";
  wh_strings_t flags = {0}, unused = {0};
  WH_TRY(read_flags(file, key, &flags, err));
  for (size_t i = 0; i < flags.count; i++) {
    const char *name = wh_flag_name(flags.items[i]), *value = wh_flag_value(flags.items[i]);
    bool is_threshold = wh_string_equal(name, "expected_f32_threshold");
    if (wh_string_equal(name, "device") && *value) {
      WH_PUSH(file->arena, config->devices, value);
    } else if (wh_string_equal(name, "parameters") && *value) {
      WH_PUSH(file->arena, config->parameters, value);
    } else if (is_threshold && !read_threshold(value, &config->atol)) {
      return wh_error_set(err, WH_INVALID, "%s: --%s takes a number such as 0.001, not '%s'",
                          place_of(file, key, SIZE_MAX), name,
                          wh_string_printable(file->arena, wh_text_of(value)));
    } else if (!is_threshold || config->atol == 0) {
      WH_PUSH(file->arena, unused, flags.items[i]);
    }
  }
  if (unused.count) note_unused(file, key, "pass on", unused);
  return WH_OK;
}

// A key is pytest's name for a test, which ends in its model's path in brackets.
static wh_status_t read_outcomes(const file_t *file, wh_config_t *config, wh_error_t *err) {
  json_t *tests = json_object_get(file->json, OUTCOMES_KEY), *value = NULL;
  config->has_outcomes = tests;
  config->others = WH_UNLISTED;
  if (tests && !json_is_object(tests))
    return wh_error_set(err, WH_INVALID, "%s: '" OUTCOMES_KEY "' must be an object, in braces",
                        place_of(file, OUTCOMES_KEY, SIZE_MAX));
  const char *test = NULL;
  json_object_foreach(tests, test, value) {
    size_t i = 0;
    while (i < WH_COUNT_OF(outcomes) &&
           !wh_string_equal(outcomes[i].name, json_string_value(value)))
      i++;
    if (i == WH_COUNT_OF(outcomes))
      return wh_error_set(
          err, WH_INVALID,
          "%s: the outcome of '%s' must be pass, skip, fail-import, fail-compile or fail-run",
          place_of(file, OUTCOMES_KEY, SIZE_MAX),
          wh_string_printable(file->arena, wh_text_of(test)));
    if (wh_string_equal(test, "default")) {
      config->others = outcomes[i].list;
    } else {
      WH_PUSH(
          file->arena, config->lists[outcomes[i].list],
          wh_regex_replace(file->arena, wh_regex_of("\\A[^[]*::\\w+\\[(.*)\\]\\z"), test, "$1"));
    }
  }
  return WH_OK;
}

// A misspelt list would silently expect nothing.
static wh_status_t check_keys(const file_t *file, wh_error_t *err) {
  wh_strings_t known = wh_strings_copy(
      file->arena,
      WH_STRINGS("config_name", "iree_compile_flags", "iree_run_module_flags", OUTCOMES_KEY));
  for (size_t i = 0; i < WH_UNLISTED; i++) WH_PUSH(file->arena, known, list_keys[i]);
  wh_strings_t unused = {0};
  const char *key = NULL;
  json_t *value = NULL;
  json_object_foreach(file->json, key, value) {
    if (wh_strings_contain(known, key)) continue;

    const char *nearest = wh_strings_nearest(known, key);
    if (nearest && !json_object_get(file->json, nearest))
      return wh_error_set(err, WH_INVALID, "%s: there is no key '%s'; did you mean '%s'?",
                          place_of(file, key, SIZE_MAX),
                          wh_string_printable(file->arena, wh_text_of(key)), nearest);
    WH_PUSH(file->arena, unused, key);
  }
  if (unused.count) note_unused(file, unused.items[0], "use", unused);
  return WH_OK;
}

const char *wh_config_stem(wh_arena_t *arena, const char *path) {
  return wh_string_printable(arena, wh_text_of(wh_regex_replace(arena, wh_regex_of("\\.json5?\\z"),
                                                                wh_path_name(path), "")));
}

wh_status_t wh_config_parse(wh_arena_t *arena, const char *path, wh_text_t content,
                            wh_config_t *out_config, wh_error_t *err) {
  file_t file;
  WH_TRY(parse_file(arena, path, content, &file, err));
  WH_TRY(check_keys(&file, err));
  const char *name = wh_json_get_string(arena, file.json, "config_name");
  if (!name && json_object_get(file.json, "config_name"))
    return wh_error_set(err, WH_INVALID, "%s: 'config_name' must be a string",
                        place_of(&file, "config_name", SIZE_MAX));
  if (!name || !*name) name = wh_config_stem(arena, path);
  *out_config = (wh_config_t){wh_string_printable(arena, wh_text_of(name)), path};
  for (size_t i = 0; i < WH_UNLISTED; i++)
    WH_TRY(read_list(&file, list_keys[i], &out_config->lists[i], err));
  WH_TRY(read_outcomes(&file, out_config, err));
  WH_TRY(read_flags(&file, "iree_compile_flags", &out_config->flags, err));
  return read_run_flags(&file, out_config, err);
}

static void add_spelling(wh_map_t *index, wh_text_t spelling, const wh_suite_entry_t *entry) {
  if (!wh_map_get(index, spelling)) wh_map_put(index, spelling, entry);
}

// From all that a list may call an entry: its name, or any end of its whole path, with or without
// an extension.
static wh_map_t index_entries(wh_arena_t *arena, const char *folder, wh_suite_entries_t entries) {
  wh_map_t index = {arena};
  for (size_t i = 0; i < entries.count; i++)
    add_spelling(&index, wh_text_of(entries.items[i].name), &entries.items[i]);
  const char *root = wh_path_real(arena, folder);
  for (size_t i = 0; root && i < entries.count; i++) {
    const char *path = wh_path_join(arena, root, entries.items[i].name);
    const char *dot = entries.items[i].io_flags ? NULL : wh_suite_extension_of(path);
    for (const char *slash = path; slash; slash = strchr(slash + 1, '/')) {
      add_spelling(&index, wh_text_of(slash + 1), &entries.items[i]);
      if (dot) add_spelling(&index, wh_text_between(slash + 1, dot), &entries.items[i]);
    }
  }
  return index;
}

const wh_config_list_t *wh_config_place(wh_arena_t *arena, const wh_config_t *config,
                                        const char *folder, wh_suite_entries_t entries) {
  wh_config_list_t *places = WH_NEW(arena, wh_config_list_t, entries.count);
  for (size_t i = 0; i < entries.count; i++)
    places[i] = config->has_outcomes ? config->others : WH_UNLISTED;
  if (!config->path) return places;
  wh_map_t index = index_entries(arena, folder, entries);
  wh_strings_t strays = {0};
  for (wh_config_list_t list = WH_UNLISTED + 1; list-- > 0;) {
    for (size_t i = 0; i < config->lists[list].count; i++) {
      const char *name = config->lists[list].items[i];
      const wh_suite_entry_t *entry = wh_map_get(&index, wh_text_of(name));
      // A model that was downloaded has lost the zoo's folders.
      if (!entry && config->has_outcomes)
        entry = wh_map_get(&index, wh_text_of(wh_path_name(name)));
      if (entry) places[entry - entries.items] = list;
      if (!entry) WH_PUSH(arena, strays, name);
    }
  }
  if (strays.count)
    wh_event_note("%s lists %zu case%s that the suite lacks, such as %s", config->path,
                  strays.count, wh_plural(strays.count),
                  wh_string_printable(arena, wh_text_of(strays.items[0])));
  return places;
}

wh_config_list_t wh_config_list_for(const wh_suite_verdict_t *verdict) {
  // To iree-test-suites, a case that is only slow has passed.
  if (!verdict->stage || verdict->stage == WH_STAGE_TIME) return WH_UNLISTED;
  return verdict->stage >= WH_STAGE_RUN ? WH_EXPECT_RUN_FAILURE : WH_EXPECT_COMPILE_FAILURE;
}

// Whether a result shows that its case does not belong in `list`.
static bool refutes(const wh_suite_verdict_t *verdict, wh_config_list_t list) {
  if (verdict->is_flaky || verdict->outcome == WH_CASE_SKIPPED) return false;
  if (verdict->outcome == WH_CASE_COMPILED) return list == WH_EXPECT_COMPILE_FAILURE;
  return verdict->outcome == WH_CASE_PASSED ||
         (verdict->stage && wh_config_list_for(verdict) != list);
}

static size_t update_list(file_t *file, wh_config_list_t list, const wh_map_t *index,
                          wh_suite_results_t results) {
  wh_arena_t *arena = file->arena;
  wh_map_t by_name = {arena}, listed = {arena};
  for (size_t i = 0; i < results.count; i++)
    wh_map_put(&by_name, wh_text_of(results.items[i].name), results.items[i].verdict);
  wh_strings_t names = wh_json_get_strings(arena, file->json, list_keys[list]), added = {0};
  wh_indices_t dropped = {0};
  for (size_t i = 0; i < names.count; i++) {
    const wh_suite_entry_t *entry = wh_map_get(index, wh_text_of(names.items[i]));
    if (!entry) continue;
    const wh_suite_verdict_t *verdict = wh_map_get(&by_name, wh_text_of(entry->name));
    if (verdict && refutes(verdict, list)) WH_PUSH(arena, dropped, i);
    wh_map_put(&listed, wh_text_of(entry->name), entry);
  }
  for (const wh_suite_result_t *result = results.items; result < WH_END(results); result++) {
    if (wh_config_list_for(result->verdict) == list && !result->verdict->is_flaky &&
        !result->is_expected && !wh_map_get(&listed, wh_text_of(result->name)))
      WH_PUSH(arena, added, result->name);
  }
  file->text = wh_json5_edit_list(arena, file->text, list_keys[list], dropped, added);
  return dropped.count + added.count;
}

wh_status_t wh_config_update(wh_arena_t *arena, const char *path, const char *folder,
                             wh_suite_entries_t entries, wh_suite_results_t results,
                             size_t *out_edits, wh_error_t *err) {
  // It may have been edited during the run.
  wh_text_t content;
  file_t file;
  WH_TRY(wh_file_read(arena, path, &content, err));
  WH_TRY(parse_file(arena, path, content, &file, err));
  WH_TRY(read_list(&file, list_keys[WH_EXPECT_COMPILE_FAILURE], &(wh_strings_t){0}, err));
  WH_TRY(read_list(&file, list_keys[WH_EXPECT_RUN_FAILURE], &(wh_strings_t){0}, err));
  wh_map_t index = index_entries(arena, folder, entries);
  *out_edits = update_list(&file, WH_EXPECT_COMPILE_FAILURE, &index, results);
  *out_edits += update_list(&file, WH_EXPECT_RUN_FAILURE, &index, results);
  if (!*out_edits) return WH_OK;
  WH_TRY(wh_text_encode_like(arena, content, file.text, &content, err));
  return wh_writer_rewrite(path, content, err);
}
