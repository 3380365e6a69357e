// suite/run/series.c: names series, so that no two configs share a history.
#include "suite/run/series.h"

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"

// The file of the series' last run, or NULL if there is none or it is not known.
static const char *file_of_series(wh_suite_runs_t runs, const char *suite, const char *config) {
  wh_suite_run_t series = {.suite = suite, .config = config};
  for (size_t i = runs.count; i-- > 0;) {
    if (wh_suite_runs_share_series(&runs.items[i], &series)) return runs.items[i].config_file;
  }
  return NULL;
}

static bool has_config_called(wh_config_runs_t config_runs, const char *name) {
  for (size_t i = 0; i < config_runs.count; i++) {
    if (wh_string_equal(config_runs.items[i].config->name, name)) return true;
  }
  return false;
}

static const char *name_for(const wh_suite_t *suite, wh_suite_runs_t runs, wh_config_runs_t earlier,
                            const wh_config_t *config) {
  if (!config->path) return config->name;
  const char *file = wh_path_name(config->path), *stem = wh_config_stem(suite->arena, config->path);
  const char *owner = file_of_series(runs, suite->name, config->name);
  if (wh_string_equal(file_of_series(runs, suite->name, stem), file)) return stem;
  if (owner ? wh_string_equal(owner, file) : !has_config_called(earlier, config->name))
    return config->name;
  wh_event_note(
      "another config is called '%s', so %s starts the series '%s'; --name chooses another",
      config->name, config->path, stem);
  return stem;
}

wh_status_t wh_series_name(const wh_suite_t *suite, wh_db_t *db, const char *name,
                           wh_config_runs_t config_runs, wh_error_t *err) {
  wh_suite_runs_t runs;
  WH_TRY(wh_db_runs(suite->arena, db, &runs, err));
  for (size_t i = 0; i < config_runs.count; i++) {
    wh_config_runs_t earlier = {config_runs.items, i};
    wh_config_t *config =
        wh_arena_copy(suite->arena, config_runs.items[i].config, 1, sizeof *config);
    config->name = name ? wh_string_printable(suite->arena, wh_text_of(name))
                        : name_for(suite, runs, earlier, config);
    if (has_config_called(earlier, config->name))
      return wh_error_set(err, WH_INVALID,
                          "two configs are called '%s', so their histories would mix",
                          config->name);
    config_runs.items[i].config = config;
  }
  return WH_OK;
}
