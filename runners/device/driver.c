// runners/device/driver.c: writes the module that makes several calls, in the `vm` dialect, which
// every release reads.
#include "runners/device/driver.h"

#include "base/janitor.h"
#include "ir/edit/function.h"

static const double MOST_SECONDS = 60;

wh_ports_t wh_calls_outputs(wh_arena_t *arena, wh_entry_calls_t calls) {
  wh_ports_t ports = {0};
  for (size_t c = 0; c < calls.count; c++) {
    const wh_entry_t *entry = &calls.items[c].entry;
    for (size_t i = 0; i < entry->results.count; i++)
      WH_PUSH(arena, ports, entry->results.items[i]);
    for (size_t i = 0; i < entry->arguments.count; i++) {
      if (entry->arguments.items[i].is_mutable) WH_PUSH(arena, ports, entry->arguments.items[i]);
    }
  }
  return ports;
}

bool wh_calls_need_driver(wh_entry_calls_t calls) {
  wh_ports_t arguments = calls.items[0].entry.arguments;
  for (size_t i = 0; i < arguments.count; i++) {
    if (arguments.items[i].is_mutable) return true;
  }
  return calls.count > 1;
}

static const char *type_of(const wh_port_t *port) {
  if (!port->is_number) return "!vm.ref<!hal.buffer_view>";
  return port->element->kind != WH_INTEGER ? "f32" : port->element->bits > 32 ? "i64" : "i32";
}

// SSA names with their types.
typedef struct {
  wh_strings_t names;
  wh_strings_t types;
  wh_strings_t pairs;
} values_t;

static void add_value(wh_arena_t *arena, values_t *values, const char *name,
                      const wh_port_t *port) {
  WH_PUSH(arena, values->names, name);
  WH_PUSH(arena, values->types, type_of(port));
  WH_PUSH(arena, values->pairs, wh_string_format(arena, "%s: %s", name, type_of(port)));
}

typedef struct {
  wh_arena_t *arena;
  const char *module_name;
  wh_strings_t imported;
  wh_buffer_t imports;
  wh_buffer_t body;
  values_t inputs;
  values_t outputs;
} writer_t;

static void add_call(writer_t *writer, const wh_entry_t *entry, size_t number) {
  wh_arena_t *arena = writer->arena;
  values_t arguments = {0};
  values_t results = {0};
  for (size_t i = 0; i < entry->results.count; i++) {
    const char *name = wh_string_format(arena, "%%result%zu_%zu", number, i);
    add_value(arena, &results, name, &entry->results.items[i]);
    add_value(arena, &writer->outputs, name, &entry->results.items[i]);
  }
  for (size_t i = 0; i < entry->arguments.count; i++) {
    const wh_port_t *port = &entry->arguments.items[i];
    const char *name = wh_string_format(arena, "%%input%zu_%zu", number, i);
    add_value(arena, &arguments, name, port);
    add_value(arena, &writer->inputs, name, port);
    if (port->is_mutable) add_value(arena, &writer->outputs, name, port);
  }
  const char *callee = wh_string_format(arena, "@\"%s.%s\"", writer->module_name, entry->name);
  const char *result_types = wh_strings_join(arena, results.types, ", ");
  if (!wh_strings_contain(writer->imported, callee)) {
    WH_PUSH(arena, writer->imported, callee);
    wh_buffer_format(&writer->imports, "  vm.import private %s(%s) -> (%s)\n", callee,
                     wh_strings_join(arena, arguments.pairs, ", "), result_types);
  }
  wh_buffer_format(&writer->body, "    %s%svm.call %s(%s) : (%s) -> (%s)\n",
                   wh_strings_join(arena, results.names, ", "), results.names.count ? " = " : "",
                   callee, wh_strings_join(arena, arguments.names, ", "),
                   wh_strings_join(arena, arguments.types, ", "), result_types);
}

const char *wh_driver_print(wh_arena_t *arena, const wh_module_t *module, wh_entry_calls_t calls) {
  const wh_region_t *region = wh_module_body(module)->region;
  const char *name = region ? wh_symbol_name(region->op) : NULL;
  writer_t writer = {arena, name ? name : "module", .imports = {arena}, .body = {arena}};
  for (size_t i = 0; i < calls.count; i++) add_call(&writer, &calls.items[i].entry, i);
  const char *types = wh_strings_join(arena, writer.outputs.types, ", ");
  return wh_string_format(
      arena,
      "vm.module @whittle_driver {\n%s  vm.export @" WH_DRIVER_FUNCTION
      "\n  vm.func @" WH_DRIVER_FUNCTION "(%s) -> (%s) {\n%s    vm.return %s%s%s\n  }\n}\n",
      wh_buffer_string(&writer.imports), wh_strings_join(arena, writer.inputs.pairs, ", "), types,
      wh_buffer_string(&writer.body), wh_strings_join(arena, writer.outputs.names, ", "),
      *types ? " : " : "", types);
}

wh_status_t wh_driver_compile(wh_arena_t *arena, const wh_program_t *compiler,
                              const wh_module_t *module, wh_entry_calls_t calls,
                              const char **out_path, wh_error_t *err) {
  wh_request_t request = {.flags = WH_STRINGS("--compile-mode=vm"), .limits = {MOST_SECONDS}};
  WH_TRY(wh_scratch_file(arena, "driver.mlir", wh_text_of(wh_driver_print(arena, module, calls)),
                         &request.input, err));
  wh_run_t run;
  WH_TRY(wh_program_run(arena, compiler, &request, &run, err));
  *out_path = run.output;
  if (wh_job_succeeded(wh_job_result(run.job))) return WH_OK;
  return wh_error_set(err, WH_UNAVAILABLE,
                      "IREE %s does not compile the module that makes these calls",
                      compiler->toolchain->name);
}
