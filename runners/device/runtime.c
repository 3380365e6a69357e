// runners/device/runtime.c: calls iree-run-module. It puts all that a run needs in one folder, and
// reads its results from there.
#include "runners/device/runtime.h"

#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "ir/data/array_form.h"
#include "ir/data/dense.h"
#include "ir/data/gguf.h"
#include "ir/data/parameters.h"
#include "ir/data/safetensors.h"
#include "ir/text/scan.h"
#include "runners/device/devices.h"
#include "runners/device/driver.h"
#include "runners/device/results.h"
#include "runners/device/tracer.h"

// The runtime refuses a whole `.gguf` file for one tensor of a later type, such as bf16.
enum { LAST_GGML_TYPE_OF_RUNTIME = 15 };

typedef struct {
  wh_arena_t *arena;
  const wh_runtime_t *runtime;
  const char *folder;
  wh_strings_t flags;  // With paths inside `folder`.
} stage_t;

wh_runtime_t wh_runtime_make(const wh_program_t *compiler, wh_strings_t devices, wh_strings_t via,
                             wh_limits_t limits) {
  return (wh_runtime_t){compiler, devices, wh_devices_principal(devices), via, limits};
}

static wh_status_t launch(wh_arena_t *arena, const wh_runtime_t *runtime, wh_command_t command,
                          wh_strings_t more_flags, wh_execution_t *execution, wh_error_t *err) {
  command.words = wh_strings_copy(arena, command.words);
  wh_strings_extend(arena, &command.words, more_flags);
  WH_TRY(wh_runtime_launch(arena, runtime, &command, execution, err));
  bool has_crashed_here = execution->result.state == WH_JOB_SIGNALLED &&
                          !wh_job_was_killed(execution->result) && !runtime->via.count &&
                          wh_device_kind(runtime->device) == WH_DEVICE_PROCESSOR;
  return has_crashed_here
             ? wh_tracer_find_crash(arena, &command, runtime->limits, &execution->crash_site, err)
             : WH_OK;
}

static const char *find_odd_port(wh_ports_t ports) {
  for (size_t i = 0; i < ports.count; i++) {
    const wh_element_t *element = ports.items[i].element;
    if (element ? element->bits > 1 && element->bits % 8
                : !wh_string_equal(ports.items[i].type, "!hal.buffer_view"))
      return ports.items[i].type;
  }
  return NULL;
}

const char *wh_runtime_obstacle(wh_arena_t *arena, wh_entry_calls_t calls) {
  for (size_t i = 0; i < calls.count; i++) {
    const wh_entry_t *entry = &calls.items[i].entry;
    const char *type = find_odd_port(entry->arguments);
    if (!type) type = find_odd_port(entry->results);
    if (type)
      return wh_string_format(
          arena, "@%s passes a %s, which whittle cannot hand to or take from iree-run-module",
          entry->name, type);
  }
  return NULL;
}

const char *wh_runtime_spell_type(wh_arena_t *arena, const wh_array_t *array) {
  wh_array_t signless = *array;
  if (array->element->kind == WH_INTEGER)
    signless.element = wh_element_of_integer(array->element->bits, false);
  return wh_form_spell_type(arena, &signless);
}

static wh_status_t add_link(stage_t *stage, const char *flag, const char *path, const char *name,
                            wh_error_t *err) {
  const char *link = wh_path_join(stage->arena, stage->folder, name);
  if (symlink(wh_path_absolute(stage->arena, path), link) != 0)
    return wh_error_system(err, "cannot create '%s'", link);
  WH_PUSH(stage->arena, stage->flags, wh_string_format(stage->arena, "%s%s", flag, name));
  return WH_OK;
}

// Copies the weights that the module names into a format that has no types.
static wh_status_t repack(wh_arena_t *arena, const wh_module_t *module, wh_gguf_tensors_t tensors,
                          const char **out_path, wh_error_t *err) {
  wh_named_parameters_t named = wh_module_parameters(arena, module);
  wh_map_t wanted = {arena};
  for (size_t i = 0; i < named.count; i++)
    wh_map_put(&wanted, wh_text_of(named.items[i].key), &named.items[i]);
  wh_safetensors_t file = wh_safetensors_start(arena);
  for (const wh_gguf_tensor_t *tensor = tensors.items; tensor < WH_END(tensors); tensor++) {
    const wh_named_parameter_t *parameter = wh_map_get(&wanted, tensor->name);
    if (parameter) wh_safetensors_add(&file, parameter->key, tensor->bytes);
  }
  WH_TRY(wh_scratch_file(arena, "weights", wh_text_of(""), out_path, err));
  return wh_file_write_pieces(*out_path, wh_safetensors_print(&file), err);
}

// The runtime tells the formats apart by their extensions. `*path` may become that of a copy.
static wh_status_t choose_format(wh_arena_t *arena, const wh_module_t *module, const char **path,
                                 const char **out_extension, wh_error_t *err) {
  wh_text_t content;
  WH_TRY(wh_file_read(arena, *path, &content, err));
  *out_extension = wh_text_starts_with(content, "IRPA") ? "irpa" : "safetensors";
  if (!wh_text_starts_with(content, WH_GGUF_MAGIC)) return WH_OK;
  wh_gguf_tensors_t tensors;
  WH_TRY(wh_gguf_read(arena, content, &tensors, err));
  for (size_t i = 0; i < tensors.count; i++) {
    if (tensors.items[i].type > LAST_GGML_TYPE_OF_RUNTIME)
      return repack(arena, module, tensors, path, err);
  }
  *out_extension = "gguf";
  return WH_OK;
}

static wh_status_t add_parameters(stage_t *stage, const wh_module_t *module, wh_error_t *err) {
  wh_strings_t sources = stage->runtime->parameters;
  for (size_t i = 0; i < sources.count; i++) {
    const char *path = wh_parameters_path(sources.items[i]), *format = NULL;
    int scope = path - sources.items[i] > 1 ? (int)(path - sources.items[i]) : 0;
    WH_TRY(choose_format(stage->arena, module, &path, &format, err));
    WH_TRY(add_link(stage,
                    wh_string_format(stage->arena, "--parameters=%.*s", scope, sources.items[i]),
                    path, wh_string_format(stage->arena, "weights%zu.%s", i, format), err));
  }
  return WH_OK;
}

// IREE demotes f64 and i64 unless it is told not to, and then declares the narrower types.
static bool is_declared_narrower(wh_arena_t *arena, wh_text_t compiled, const char *function,
                                 size_t position, const wh_element_t *element,
                                 const wh_element_t **out_declared) {
  const char *declaration =
      wh_text_find(compiled, wh_string_format(arena, "sync func @%s(", function));
  if (!declaration) return false;
  const char *end = compiled.data + compiled.size;
  const char *text = wh_string_copy(
      arena, (wh_text_t){declaration, strnlen(declaration, (size_t)(end - declaration))});
  wh_strings_t arguments = wh_scan_items(arena, strchr(text, '('));
  wh_match_t match;
  if (position >= arguments.count ||
      !wh_regex_find(wh_regex_of(": (?:tensor<(?:[\\d?]+x)*)?(complex<\\w+>|\\w+)"),
                     wh_text_of(arguments.items[position]), &match))
    return false;
  *out_declared = wh_element_find(wh_intern(match.groups[1]));
  return *out_declared && (*out_declared)->kind == element->kind &&
         (*out_declared)->bits < element->bits;
}

static wh_status_t add_input(stage_t *stage, const wh_port_t *port, const wh_array_t *input,
                             wh_error_t *err) {
  wh_arena_t *arena = stage->arena;
  const char *form = wh_runtime_spell_type(arena, input);
  if (port->is_number) {
    form = input->element->kind == WH_INTEGER
               ? wh_string_format(arena, "%lld", (long long)wh_array_int(input, 0))
               : wh_string_format(arena, "%.17g", wh_array_real(input, 0));
  } else if (wh_shape_count(input->shape)) {
    const char *name = wh_string_format(arena, "input%zu.bin", stage->flags.count);
    WH_TRY(wh_array_write(arena, input, wh_path_join(arena, stage->folder, name), err));
    form = wh_string_format(arena, "%s=@%s", form, name);
  }
  WH_PUSH(arena, stage->flags, wh_string_format(arena, "--input=%s", form));
  return WH_OK;
}

wh_status_t wh_calls_demote(wh_arena_t *arena, const char *compiled, wh_entry_calls_t calls,
                            wh_entry_calls_t *out_calls, wh_error_t *err) {
  *out_calls = (wh_entry_calls_t){0};
  wh_text_t content;
  WH_TRY(wh_file_read(arena, compiled, &content, err));
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    wh_entry_call_t demoted = {call->entry};
    for (size_t i = 0; i < call->inputs.count; i++) {
      wh_array_t input = call->inputs.items[i];
      const wh_element_t *declared = NULL;
      if (is_declared_narrower(arena, content, call->entry.name, i, input.element, &declared))
        input = wh_array_convert(arena, &input, declared);
      WH_PUSH(arena, demoted.inputs, input);
    }
    WH_PUSH(arena, *out_calls, demoted);
  }
  return WH_OK;
}

static wh_status_t add_inputs(stage_t *stage, const char *compiled, wh_entry_calls_t calls,
                              wh_error_t *err) {
  WH_TRY(wh_calls_demote(stage->arena, compiled, calls, &calls, err));
  for (const wh_entry_call_t *call = calls.items; call < WH_END(calls); call++) {
    for (size_t i = 0; i < call->inputs.count; i++)
      WH_TRY(add_input(stage, &call->entry.arguments.items[i], &call->inputs.items[i], err));
  }
  return WH_OK;
}

static wh_status_t add_calls(stage_t *stage, const char *compiled, const wh_module_t *module,
                             wh_entry_calls_t calls, wh_error_t *err) {
  WH_TRY(add_link(stage, "--module=", compiled, "module.vmfb", err));
  const char *function = calls.items[0].entry.name;
  if (wh_calls_need_driver(calls)) {
    const char *driver = NULL;
    WH_TRY(wh_driver_compile(stage->arena, stage->runtime->compiler, module, calls, &driver, err));
    WH_TRY(add_link(stage, "--module=", driver, "driver.vmfb", err));
    function = WH_DRIVER_FUNCTION;
  }
  wh_strings_extend(stage->arena, &stage->flags,
                    wh_device_flags(stage->arena, stage->runtime->devices));
  WH_PUSH(stage->arena, stage->flags, wh_string_format(stage->arena, "--function=%s", function));
  WH_TRY(add_parameters(stage, module, err));
  return add_inputs(stage, compiled, calls, err);
}

wh_status_t wh_runtime_stage(wh_arena_t *arena, const wh_runtime_t *runtime, const char *compiled,
                             const wh_module_t *module, wh_entry_calls_t calls,
                             wh_command_t *out_command, wh_error_t *err) {
  stage_t stage = {arena, runtime};
  WH_TRY(wh_scratch_folder(arena, &stage.folder, err));
  WH_TRY(add_calls(&stage, compiled, module, calls, err));
  *out_command =
      (wh_command_t){wh_strings_copy(arena, WH_STRINGS(runtime->compiler->toolchain->runtime)),
                     .folder = stage.folder};
  wh_strings_extend(arena, &out_command->words, stage.flags);
  return WH_OK;
}

static wh_status_t read_output(wh_arena_t *arena, const char *folder, const wh_port_t *port,
                               size_t position, wh_text_t listing, wh_array_t *out_array,
                               wh_error_t *err) {
  const char *path = wh_path_join(arena, folder, wh_result_file_name(arena, port, position));
  if (!wh_file_is_regular(path)) return wh_error_set(err, WH_INVALID, "it was not written");
  wh_text_t content;
  WH_TRY(wh_file_read(arena, path, &content, err));
  return wh_result_read(arena, port, position, content, listing, out_array, err);
}

wh_status_t wh_runtime_call(wh_arena_t *arena, const wh_runtime_t *runtime, const char *compiled,
                            const wh_module_t *module, wh_entry_calls_t calls,
                            wh_execution_t *out_execution, wh_error_t *err) {
  *out_execution = (wh_execution_t){0};
  wh_command_t command;
  WH_TRY(wh_runtime_stage(arena, runtime, compiled, module, calls, &command, err));
  wh_ports_t ports = wh_calls_outputs(arena, calls);
  wh_strings_t outputs = {0};
  bool needs_listing = false;
  for (size_t i = 0; i < ports.count; i++) {
    WH_PUSH(
        arena, outputs,
        wh_string_format(arena, "--output=@%s", wh_result_file_name(arena, &ports.items[i], i)));
    needs_listing |= wh_result_needs_listing(&ports.items[i]);
  }
  WH_TRY(launch(arena, runtime, command, outputs, out_execution, err));
  if (needs_listing && wh_job_succeeded(out_execution->result))
    WH_TRY(launch(arena, runtime, command, WH_STRINGS("--output_max_element_count=0"),
                  out_execution, err));
  for (size_t i = 0;
       wh_job_succeeded(out_execution->result) && !out_execution->problem && i < ports.count; i++) {
    wh_array_t result = {0};
    wh_status_t status =
        read_output(arena, command.folder, &ports.items[i], i, out_execution->log, &result, err);
    if (status == WH_INVALID)
      out_execution->problem =
          wh_string_format(arena, "result %zu is not whole: %s", i, err->message);
    if (status != WH_INVALID) WH_TRY(status);
    WH_PUSH(arena, out_execution->results, result);
  }
  return WH_OK;
}
