// study/guilty_pass.c: traces the pipeline, searches it, and writes the IR before the pass.
#include "study/guilty_pass.h"

#include "base/clock.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cases/data.h"
#include "oracle/probe.h"

static wh_status_t write_case(wh_arena_t *arena, const char *path, wh_guilty_pass_t *guilty,
                              wh_error_t *err) {
  const wh_pass_change_t *change = &guilty->change;
  wh_exercise_t exercise = {0};
  WH_TRY(wh_calls_spell(&(wh_data_writer_t){arena, path}, guilty->pipeline.inquiry.calls, &exercise,
                        err));
  wh_header_t header = {0};
  wh_header_add(arena, &header, "RUN",
                wh_string_format(arena, "%s %%s %s", change->opt->name,
                                 wh_command_join(arena, change->flags)));
  wh_header_add(arena, &header, "iree",
                change->opt->toolchain ? change->opt->toolchain->release : NULL);
  wh_header_add(arena, &header, "class", wh_class_name(WH_CLASS_MISMATCH));
  wh_header_add(arena, &header, "execute", exercise.inputs.count ? NULL : "yes");
  for (size_t i = 0; i < exercise.functions.count; i++)
    wh_header_add(arena, &header, "function", exercise.functions.items[i]);
  for (size_t i = 0; i < exercise.inputs.count; i++)
    wh_header_add(arena, &header, "input", exercise.inputs.items[i]);
  wh_text_t pieces[] = {wh_text_of(wh_header_print(arena, header)), change->before};
  WH_TRY(wh_writer_write_pieces(path, (wh_pieces_t){pieces, WH_COUNT_OF(pieces)}, err));

  wh_strings_t words = wh_strings_copy(arena, change->opt->words);
  WH_PUSH(arena, words, path);
  wh_strings_extend(arena, &words, change->flags);
  guilty->path = path;
  guilty->command = wh_command_join(arena, words);
  return WH_OK;
}

wh_status_t wh_guilty_pass_find(wh_arena_t *arena, const wh_verdict_t *verdict, const char *output,
                                double seconds, wh_guilty_pass_t *out_guilty, wh_error_t *err) {
  *out_guilty = (wh_guilty_pass_t){0};
  WH_TRY(wh_pipeline_trace(arena, verdict, &out_guilty->pipeline, err));
  double deadline = wh_clock_now() + (seconds > 0 ? seconds : WH_PASS_SEARCH_SECONDS);
  WH_TRY(wh_pass_search(&out_guilty->pipeline, deadline, &out_guilty->blame, err));
  const wh_pass_step_t *step = out_guilty->blame.step;
  if (!step) return WH_OK;
  WH_TRY(wh_pass_change_find(&out_guilty->pipeline, step, &out_guilty->change, err));
  if (output)
    WH_TRY(wh_pass_change_repeat(&out_guilty->pipeline, step, deadline, &out_guilty->change, err));
  return out_guilty->change.opt ? write_case(arena, output, out_guilty, err) : WH_OK;
}

wh_status_t wh_guilty_pass_of_case(wh_arena_t *arena, const wh_subject_t *subject,
                                   const char *output, double seconds, wh_finding_t *finding,
                                   wh_guilty_pass_t *out_guilty, wh_error_t *err) {
  *out_guilty = (wh_guilty_pass_t){0};
  wh_verdict_t verdict;
  WH_TRY(wh_probe(arena, subject, NULL, &verdict, err));
  if (wh_verdict_class(&verdict) != WH_CLASS_MISMATCH) return WH_OK;
  WH_TRY(wh_guilty_pass_find(arena, &verdict, output, seconds, out_guilty, err));
  wh_pass_blame_apply(&out_guilty->blame, finding);
  return WH_OK;
}
