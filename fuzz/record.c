// fuzz/record.c: makes a run, results and causes of a ledger's findings.
#include "fuzz/record.h"

#include "cases/command.h"
#include "cases/confine.h"
#include "runners/toolchain/targets.h"
#include "suite/db/record.h"
#include "suite/db/sql.h"

enum { LARGEST_STORED_FILE = 16 << 20 };

// Empty if someone has removed the file. The dashboard publishes it, so a link may not lead out.
static wh_text_t read_own(wh_arena_t *arena, const wh_campaign_t *campaign, const char *path) {
  wh_text_t text = {0};
  wh_error_t ignored;
  bool is_read = wh_path_confine(arena, campaign->folder, path) && wh_file_is_regular(path) &&
                 wh_file_read(arena, path, &text, &ignored) == WH_OK;
  return is_read && text.size <= LARGEST_STORED_FILE ? text : (wh_text_t){0};
}

static const char *content_of(wh_arena_t *arena, const wh_campaign_t *campaign, const char *path) {
  wh_text_t text = path ? read_own(arena, campaign, path) : (wh_text_t){0};
  return text.size ? wh_string_copy(arena, text) : NULL;
}

static const char *command_for(wh_arena_t *arena, const wh_campaign_t *campaign, const char *path) {
  wh_strings_t words = WH_STRINGS("whittle", "check", path, "--iree", campaign->toolchain);
  if (campaign->compiler->toolchain->release) words.count -= 2;
  return wh_command_join(arena, words);
}

// A cause has the same name in every campaign, so the history can follow it.
static const char *case_name_of(wh_arena_t *arena, const json_t *finding) {
  wh_key_t key = {0};
  wh_key_add_string(&key, wh_json_get_string(arena, finding, "cause"));
  return wh_string_format(arena, "%s-%.8s", wh_found_kinds[wh_found_kind(finding)].name,
                          wh_key_name(arena, key));
}

static wh_status_t add_cause(wh_arena_t *arena, const wh_campaign_t *campaign,
                             const json_t *finding, wh_db_t *db, wh_error_t *err) {
  const char *output = wh_campaign_path(arena, campaign, finding, "output");
  wh_cause_t cause = {
      wh_json_get_string(arena, finding, "cause"),
      case_name_of(arena, finding),
      content_of(arena, campaign, output),
      command_for(arena, campaign, WH_REPRODUCER_NAME),
      wh_json_get_string(arena, finding, "last_good"),
      wh_json_get_string(arena, finding, "first_bad"),
      wh_json_get_string(arena, finding, "fixed_in"),
      content_of(arena, campaign, wh_campaign_path(arena, campaign, finding, "issue")),
      wh_json_get_string(arena, finding, "known_bug"),
      wh_json_get_string(arena, finding, "known_source")};
  wh_strings_t paths = wh_data_files_of(arena, output);
  wh_cause_files_t files = {0};
  for (size_t i = 0; i < paths.count; i++) {
    wh_cause_file_t file = {wh_path_name(paths.items[i]),
                            read_own(arena, campaign, paths.items[i])};
    if (file.content.size) WH_PUSH(arena, files, file);
  }
  return wh_db_add_cause(db, &cause, files, err);
}

static wh_status_t add_result(wh_arena_t *arena, const wh_campaign_t *campaign,
                              const json_t *finding, wh_db_t *db, int64_t run, wh_error_t *err) {
  wh_class_t class = WH_CLASS_COMPILE_ERROR;
  wh_class_find(wh_json_get_string(arena, finding, "class"), &class);
  wh_verdict_row_t row = {
      {.outcome = WH_CASE_FAILED,
       .stage = wh_classes[class].stage,
       .class = wh_class_name(class),
       .signature = wh_json_get_string(arena, finding, "signature"),
       .cause = wh_json_get_string(arena, finding, "cause"),
       .message = wh_json_get_string(arena, finding, "message"),
       .op = wh_json_get_string(arena, json_object_get(finding, "culprit"), "op")}};
  WH_TRY(wh_db_add_verdict(db, NULL, WH_VERSION, &row, err));
  // Finding bugs is what a campaign is for, so none may fail a nightly suite that shares its
  // history.
  wh_suite_result_t result = {case_name_of(arena, finding), &row.verdict, row.verdict.class, true};
  return wh_db_add_result(
      db, run, &result,
      command_for(arena, campaign, wh_campaign_path(arena, campaign, finding, "output")), err);
}

static wh_status_t add_run(wh_arena_t *arena, const wh_campaign_t *campaign, wh_found_t found,
                           wh_suite_run_t *run, wh_db_t *db, wh_error_t *err) {
  wh_key_t plan = {campaign->seed, campaign->shard};
  wh_key_add_strings(&plan, WH_STRINGS(run->config, run->iree, run->label));
  wh_key_add_number(&plan, (double)found.count);
  WH_TRY(wh_db_begin_run(db, plan, run, err));
  for (size_t i = 0; i < found.count; i++)
    WH_TRY(add_result(arena, campaign, found.items[i], db, run->id, err));
  return wh_db_finish_run(db, run->id, err);
}

wh_status_t wh_campaign_record(wh_arena_t *arena, const wh_campaign_t *campaign, const char *config,
                               const char *label, wh_db_t *db, wh_error_t *err) {
  const wh_toolchain_t *toolchain = campaign->compiler->toolchain;
  wh_found_t found = wh_ledger_findings(arena, campaign->ledger);
  for (size_t i = 0; i < found.count; i++)
    WH_TRY(add_cause(arena, campaign, found.items[i], db, err));
  wh_strings_t titles = {0};
  for (size_t i = 0; i < campaign->targets.count; i++) {
    const char *title = wh_target_find(campaign->targets.items[i])->title;
    if (!wh_strings_contain(titles, title)) WH_PUSH(arena, titles, title);
  }
  wh_suite_run_t run = {0,
                        "fuzz",
                        config,
                        wh_strings_join(arena, titles, " and "),
                        toolchain->name,
                        toolchain->commit,
                        toolchain->date,
                        WH_VARIOUS,
                        label,
                        found.count};
  WH_TRY(wh_sql_begin(db, err));
  return wh_sql_end(db, add_run(arena, campaign, found, &run, db, err), err);
}
