// fuzz/export.c: writes the programs of one batch after another.
#include "fuzz/export.h"

#include "base/event.h"
#include "base/writer.h"
#include "cases/command.h"
#include "fuzz/entrants.h"
#include "ir/data/array_form.h"

static wh_status_t write_case(wh_arena_t *arena, const wh_entrant_t *entrant, const char *path,
                              wh_error_t *err) {
  const wh_subject_t *subject = &entrant->subject;
  const wh_draw_t *draw = entrant->draws.items;
  wh_header_t header = {0};
  wh_header_add(arena, &header, "RUN",
                wh_string_format(arena, "%s %%s %s", subject->program_name,
                                 wh_command_join(arena, subject->flags)));
  wh_header_add(arena, &header, "iree", subject->program->toolchain->release);
  wh_header_add_inputs(arena, &header, draw->calls);
  for (size_t i = 0; i < draw->evaluation.answers.count; i++)
    wh_header_add(arena, &header, "right",
                  wh_form_spell(arena, &draw->evaluation.answers.items[i].array, INT64_MAX));
  wh_text_t pieces[] = {wh_text_of(wh_header_print(arena, header)), subject->text};
  return wh_writer_write_pieces(path, (wh_pieces_t){pieces, WH_COUNT_OF(pieces)}, err);
}

static wh_status_t export_batch(wh_arena_t *arena, const wh_campaign_t *campaign, size_t count,
                                size_t *written, wh_error_t *err) {
  wh_variation_t variation;
  wh_entrants_t entrants;
  json_t *report = wh_json_keep(arena, wh_batch_report_create());
  WH_TRY(wh_variation_choose(arena, campaign, wh_ledger_total(campaign->ledger, WH_TOTAL_BATCHES),
                             &variation, err));
  WH_TRY(wh_entrants_make(arena, campaign, &variation, report, &entrants, err));
  for (size_t i = 0; i < entrants.count && *written < count; i++) {
    const char *path = wh_string_format(arena, "%s/%s-%zu.mlir", campaign->folder,
                                        wh_source_names[variation.source], ++*written);
    WH_TRY(write_case(arena, entrants.items[i], path, err));
    wh_batch_report_features(report,
                             wh_program_features(arena, &entrants.items[i]->program, SIZE_MAX),
                             WH_FEATURE_PASSED, (wh_strings_t){0});
  }
  wh_batch_report_count(report, WH_TOTAL_BATCHES);
  wh_ledger_add_report(campaign->ledger, report);
  return WH_OK;
}

wh_status_t wh_campaign_export(const wh_campaign_t *campaign, size_t count, wh_error_t *err) {
  for (size_t written = 0, fruitless = 0; written < count;) {
    size_t before = written;
    wh_event_tally("%zu of %zu programs", written, count);
    wh_arena_t *arena = wh_arena_create();
    wh_status_t status = export_batch(arena, campaign, count, &written, err);
    wh_arena_destroy(arena);
    WH_TRY(status);
    fruitless = written > before ? 0 : fruitless + 1;
    if (fruitless == WH_MOST_FRUITLESS_BATCHES)
      return wh_error_set(err, WH_UNAVAILABLE, "the last %zu batches gave no program", fruitless);
  }
  wh_event_done();
  return WH_OK;
}
