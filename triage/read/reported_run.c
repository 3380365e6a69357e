// triage/read/reported_run.c: fits a report's run to a module. A path in a report only ever picks
// one of its attachments, by name.
#include "triage/read/reported_run.h"

#include <string.h>

#include "base/janitor.h"
#include "base/markdown.h"
#include "cases/data.h"
#include "oracle/inputs/draw.h"
#include "oracle/run/gaps.h"
#include "runners/toolchain/flags.h"

// Without a command, flags may stand in the prose, or a case file may have been pasted.
#define MENTIONED_INPUT                                                                            \
  "(?|--input=\"([^\"\\n]+)\"|--input='([^'\\n]+)'|[\"'`]--input=([^\"'`\\n]+)|--input=([^\\s`]+)" \
  "|^// input: (.+))"

enum { MOST_NOTES = 4 };

typedef struct {
  const char *function;  // May be NULL.
  wh_strings_t inputs;
} request_t;

typedef struct {
  wh_arena_t *arena;
  wh_arena_t *scratch;  // For arrays, which may be large.
  const wh_report_t *report;
  wh_reported_run_t *run;
  wh_run_plan_t *plan;
  wh_entry_call_t call;  // An input that is to be drawn has no element.
} fitter_t;

static request_t read_command(wh_arena_t *arena, const wh_pasted_command_t *command) {
  request_t request = {0};
  wh_strings_t flags = wh_pasted_flags(arena, command, &(wh_flag_help_t){0});
  for (size_t i = 0; i < flags.count; i++) {
    const char *flag = flags.items[i];
    if (wh_regex_test("^(entry_)?function$", wh_flag_name(flag)))
      request.function = wh_flag_value(flag);
    if (wh_regex_test("^(function_)?input$", wh_flag_name(flag)))
      WH_PUSH(arena, request.inputs, wh_flag_value(flag));
  }
  return request;
}

static wh_strings_t loose_inputs(wh_arena_t *arena, const wh_report_t *report) {
  wh_strings_t forms = {0};
  wh_text_t rest = wh_text_of(report->symptom.text);
  for (wh_match_t match; wh_regex_next(wh_regex_of(MENTIONED_INPUT), &rest, &match);)
    WH_PUSH(arena, forms, wh_string_copy(arena, match.groups[1]));
  if (forms.count) return forms;
  for (size_t i = 0; i < report->data_files.count; i++) {
    const char *name = wh_path_name(report->data_files.items[i].name);
    if (wh_regex_test("(?i)(input|\\barg).*\\.npy\\z", name))
      WH_PUSH(arena, forms, wh_string_format(arena, "@%s", name));
  }
  return forms;
}

// The first command that has inputs and could be for this module, or else the first.
static request_t choose_request(wh_arena_t *arena, const wh_report_t *report,
                                wh_strings_t functions) {
  request_t first = {0};
  for (size_t i = 0; i < report->runs.count; i++) {
    request_t request = read_command(arena, &report->runs.items[i]);
    if (request.inputs.count &&
        (!request.function || wh_strings_contain(functions, request.function)))
      return request;
    if (i == 0) first = request;
  }
  if (!first.inputs.count) first.inputs = loose_inputs(arena, report);
  return first;
}

static const char *choose_function(const fitter_t *fitter, const char *named,
                                   wh_strings_t functions) {
  wh_arena_t *arena = fitter->arena;
  if (wh_strings_contain(functions, named)) return named;
  const char *name = wh_strings_contain(functions, "main")
                         ? "main"
                         : wh_string_copy(arena, wh_text_of(functions.items[0]));
  if (named || functions.count > 1)
    WH_PUSH(arena, fitter->run->repairs,
            wh_string_format(arena, "Called %s, since the %s %s.", wh_markdown_code(arena, name),
                             named ? "module has no" : "report names",
                             named ? wh_markdown_code(arena, named) : "no function"));
  return name;
}

// Gives NULL for a form whose file is not attached.
static wh_status_t attach_file(const fitter_t *fitter, const char **form, wh_error_t *err) {
  const char *at = strchr(*form, '@');
  if (!at) return WH_OK;
  const char *type = wh_string_copy(fitter->arena, wh_text_between(*form, at + 1));
  const char *name = wh_regex_replace(fitter->arena, wh_regex_of(".*[/\\\\]"), at + 1, "");
  *form = NULL;
  for (size_t i = 0; i < fitter->report->data_files.count; i++) {
    wh_member_t file = fitter->report->data_files.items[i];
    if (!wh_string_equal(wh_path_name(file.name), name)) continue;
    const char *path = NULL;
    WH_TRY(wh_scratch_file(fitter->arena,
                           wh_string_ends_with(name, ".npy") ? "input.npy" : "input.bin",
                           file.content, &path, err));
    *form = wh_string_format(fitter->arena, "%s%s", type, path);
    break;
  }
  return WH_OK;
}

static void note_dropped(const fitter_t *fitter, size_t position, const char *form,
                         const char *reason) {
  wh_arena_t *arena = fitter->arena;
  if (fitter->run->repairs.count < MOST_NOTES)
    WH_PUSH(arena, fitter->run->repairs,
            wh_string_format(
                arena, "Dropped input %zu, %s, since %s.", position,
                wh_markdown_code(arena, wh_string_shorten(arena, wh_text_of(form), 60)), reason));
}

static wh_status_t take_input(fitter_t *fitter, size_t position, const char *reported,
                              wh_error_t *err) {
  wh_arena_t *arena = fitter->arena;
  const wh_entry_t *entry = &fitter->call.entry;
  if (position >= entry->arguments.count) {
    note_dropped(fitter, position, reported, "the function has no argument for it");
    return WH_OK;
  }
  const char *form = reported;
  WH_TRY(attach_file(fitter, &form, err));
  wh_array_t array = {0};
  wh_error_t ignored;
  if (!form) {
    note_dropped(fitter, position, reported, "whittle does not have that file");
  } else if (wh_entry_read_input(fitter->scratch, entry, position, form, &array, &ignored) !=
             WH_OK) {
    array = (wh_array_t){0};
    note_dropped(
        fitter, position, reported,
        wh_string_format(
            arena, "it is no %s",
            wh_markdown_code(arena, wh_port_spell(arena, &entry->arguments.items[position]))));
  } else if (fitter->run->given++ == position) {
    WH_PUSH(arena, fitter->plan->exercise.inputs, form);
  }
  WH_PUSH(fitter->scratch, fitter->call.inputs, array);
  return WH_OK;
}

// A plan can leave out only the last inputs, so those in between are drawn here.
static wh_status_t fill_gaps(const fitter_t *fitter, const wh_subject_t *subject,
                             const wh_module_t *module, wh_error_t *err) {
  wh_arena_t *scratch = fitter->scratch;
  wh_exercise_t *exercise = &fitter->plan->exercise;
  wh_weights_t *weights = WH_NEW(scratch, wh_weights_t, 1);
  WH_TRY(wh_weights_open(scratch, (wh_strings_t){0}, weights, err));
  WH_TRY(wh_parameters_draw(scratch, module, 0, subject->limits.bytes, weights, &(size_t){0}, err));
  wh_reference_t reference = wh_reference_of(subject, module, weights);
  wh_entry_call_t call = fitter->call;
  wh_draw_t drawn;
  wh_gaps_allow(scratch, (wh_gap_policy_t){subject}, &reference);
  wh_status_t status = wh_inputs_draw(scratch, module, &reference, (wh_entry_calls_t){&call, 1}, 0,
                                      wh_exercise_seed(exercise), &drawn, err);
  if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
  if (status != WH_OK || drawn.evaluation.outcome != WH_EVALUATED) {
    fitter->run->given = exercise->inputs.count;
    WH_PUSH(fitter->arena, fitter->run->repairs,
            "Dropped the later inputs too, since whittle found no values to go with them.");
    return WH_OK;
  }
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(fitter->arena, &folder, err));
  wh_data_writer_t writer = {fitter->arena, wh_path_join(fitter->arena, folder, "drawn"),
                             .is_absolute = true};
  wh_exercise_t whole = {0};
  WH_TRY(wh_calls_spell(&writer, drawn.calls, &whole, err));
  exercise->inputs = whole.inputs;
  return WH_OK;
}

static wh_status_t fit(fitter_t *fitter, const wh_subject_t *subject, const wh_module_t *module,
                       wh_error_t *err) {
  wh_arena_t *arena = fitter->arena;
  wh_reported_run_t *run = fitter->run;
  wh_strings_t functions = wh_entry_names(fitter->scratch, module);
  if (!functions.count) {
    WH_PUSH(arena, run->repairs, "Did not run the module, since it has no public function.");
    return WH_OK;
  }
  request_t request = choose_request(arena, fitter->report, functions);
  const char *function = choose_function(fitter, request.function, functions);
  WH_PUSH(arena, fitter->plan->exercise.functions, function);
  WH_TRY(wh_entry_find(fitter->scratch, module, function, &fitter->call.entry, err));
  run->plan = fitter->plan;
  run->arguments = fitter->call.entry.arguments.count;
  for (size_t i = 0; i < request.inputs.count; i++)
    WH_TRY(take_input(fitter, i, request.inputs.items[i], err));
  if (run->given > fitter->plan->exercise.inputs.count)
    WH_TRY(fill_gaps(fitter, subject, module, err));
  if (run->given < run->arguments)
    WH_PUSH(arena, run->repairs,
            run->given ? "Generated the inputs that were missing." : "Generated the inputs.");
  if (wh_module_parameters(fitter->scratch, module).count)
    WH_PUSH(arena, run->repairs, "Generated the weights that the module loads from a file.");
  return WH_OK;
}

wh_status_t wh_reported_run_fit(wh_arena_t *arena, const wh_report_t *report,
                                const wh_subject_t *subject, const wh_module_t *module,
                                wh_reported_run_t *out_run, wh_error_t *err) {
  *out_run = (wh_reported_run_t){0};
  fitter_t fitter = {arena, wh_arena_create(), report, out_run, WH_NEW(arena, wh_run_plan_t, 1)};
  wh_status_t status = fit(&fitter, subject, module, err);
  wh_arena_destroy(fitter.scratch);
  return status;
}
