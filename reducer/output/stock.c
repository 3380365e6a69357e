// reducer/output/stock.c: spells the commands of IREE's own programs for a case.
#include "reducer/output/stock.h"

#include "base/writer.h"
#include "cases/command.h"
#include "ir/data/parameters.h"
#include "runners/device/benchmark.h"
#include "runners/device/devices.h"
#include "runners/device/driver.h"

typedef struct {
  wh_arena_t *arena;
  wh_data_writer_t *writer;
  const wh_candidate_t *candidate;
  const wh_spelled_case_t *spelled;
  wh_stock_commands_t *commands;
} speller_t;

static void add_flag(const speller_t *speller, const char *name, const char *value) {
  WH_PUSH(speller->arena, speller->commands->run,
          wh_string_format(speller->arena, "--%s=%s", name, value));
}

static void add_module(const speller_t *speller, const char *path, wh_strings_t flags,
                       const char *compiled) {
  wh_arena_t *arena = speller->arena;
  wh_strings_t words = wh_strings_copy(arena, WH_STRINGS("iree-compile", wh_path_name(path)));
  wh_strings_extend(arena, &words, flags);
  wh_strings_extend(arena, &words, WH_STRINGS("-o", compiled));
  WH_PUSH(arena, speller->commands->compiles, words);
  add_flag(speller, "module", compiled);
}

static wh_status_t add_driver(const speller_t *speller, wh_error_t *err) {
  const wh_candidate_t *candidate = speller->candidate;
  const char *path = wh_data_path(speller->writer, "driver", "vm");
  add_module(speller, path, WH_STRINGS("--compile-mode=vm"), "driver.vmfb");
  return wh_writer_write(
      path, wh_text_of(wh_driver_print(speller->arena, candidate->module, candidate->calls)), err);
}

static wh_status_t add_inputs(const speller_t *speller, wh_entry_calls_t calls, wh_error_t *err) {
  size_t position = 0;
  for (size_t c = 0; c < calls.count; c++) {
    const wh_entry_call_t *own = &speller->candidate->calls.items[c];
    for (size_t i = 0; i < own->inputs.count; i++, position++) {
      const wh_array_t *input = &calls.items[c].inputs.items[i];
      const char *form = speller->spelled->exercise.inputs.items[position];
      if (input->element != own->inputs.items[i].element)
        WH_TRY(wh_data_spell(speller->writer,
                             wh_string_format(speller->arena, "demoted%zu", position), input,
                             own->entry.arguments.items[i].is_number, &form, err));
      add_flag(speller, "input", form);
    }
  }
  return WH_OK;
}

// The user named them from another folder, perhaps.
static void add_parameters(const speller_t *speller) {
  wh_arena_t *arena = speller->arena;
  wh_strings_t sources = speller->spelled->exercise.parameters;
  const char *folder = wh_path_folder(arena, speller->writer->case_path);
  for (size_t i = 0; i < sources.count; i++) {
    const char *path = wh_parameters_path(sources.items[i]);
    bool is_beside = wh_file_is_same(path, wh_path_join(arena, folder, wh_path_name(path)));
    add_flag(speller, "parameters",
             wh_string_format(arena, "%.*s%s", (int)(path - sources.items[i]), sources.items[i],
                              is_beside ? wh_path_name(path) : wh_path_absolute(arena, path)));
  }
}

static wh_status_t add_expected(const speller_t *speller, const wh_stock_test_t *test,
                                wh_error_t *err) {
  wh_strings_t right = speller->spelled->right;
  const char *form = NULL;
  if (test->result < right.count &&
      speller->candidate->right.items[test->result].array.element == test->expected->element) {
    form = right.items[test->result];
  } else {
    WH_TRY(wh_data_spell(speller->writer, "expected", test->expected, false, &form, err));
  }
  size_t results = wh_calls_outputs(speller->arena, speller->candidate->calls).count;
  for (size_t i = 0; i < results; i++)
    add_flag(speller, "expected_output", i == test->result ? form : "(ignored)");
  return WH_OK;
}

wh_status_t wh_stock_spell(wh_data_writer_t *writer, const wh_candidate_t *candidate,
                           const wh_spelled_case_t *spelled, const wh_stock_t *stock,
                           wh_stock_commands_t *out_commands, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  *out_commands = (wh_stock_commands_t){
      .run = wh_strings_copy(arena,
                             WH_STRINGS(stock->is_timed ? WH_BENCHMARK_NAME : "iree-run-module"))};
  speller_t speller = {arena, writer, candidate, spelled, out_commands};
  add_module(&speller, writer->case_path, spelled->flags, WH_STOCK_MODULE);
  bool has_driver = wh_calls_need_driver(candidate->calls);
  if (has_driver) WH_TRY(add_driver(&speller, err));
  wh_strings_extend(arena, &out_commands->run, wh_device_flags(arena, stock->devices));
  add_flag(&speller, "function",
           has_driver ? WH_DRIVER_FUNCTION : spelled->exercise.functions.items[0]);
  WH_TRY(add_inputs(&speller, stock->calls, err));
  add_parameters(&speller);
  const wh_stock_test_t *test = &stock->test;
  if (test->expected) WH_TRY(add_expected(&speller, test, err));
  wh_strings_extend(arena, &out_commands->run, test->flags);
  if (test->filter)
    out_commands->filter = wh_strings_copy(arena, WH_STRINGS("awk", "-F", "[][ =]+", test->filter));
  return WH_OK;
}

wh_status_t wh_stock_add(wh_data_writer_t *writer, const wh_candidate_t *candidate,
                         const wh_spelled_case_t *spelled, const wh_stock_t *stock,
                         wh_header_t *header, wh_error_t *err) {
  wh_arena_t *arena = writer->arena;
  wh_stock_commands_t commands;
  WH_TRY(wh_stock_spell(writer, candidate, spelled, stock, &commands, err));
  for (size_t i = 0; i < commands.compiles.count; i++)
    wh_header_add(arena, header, "stock", wh_command_join(arena, commands.compiles.items[i]));
  const char *run = wh_command_join(arena, commands.run);
  if (wh_device_kind(wh_devices_principal(stock->devices)) == WH_DEVICE_EMULATED)
    run = wh_string_format(arena, "whittle emulate%s -- %s", stock->is_reversed ? " --reverse" : "",
                           run);
  if (commands.filter.count)
    run = wh_string_format(arena, "%s | %s", run, wh_command_join(arena, commands.filter));
  wh_header_add(arena, header, "stock", run);
  return WH_OK;
}
