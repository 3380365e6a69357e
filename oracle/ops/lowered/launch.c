// oracle/ops/lowered/launch.c: finds a dispatch's function, its grid and its arguments.
#include "oracle/ops/lowered/launch.h"

#include <stdlib.h>

#include "base/regex.h"
#include "ir/edit/function.h"
#include "oracle/eval/threads.h"
#include "oracle/ops/program/control.h"

enum { USUAL_SUBGROUP_SIZE = 64 };

// Releases differ in which of these has the grid, and it moves as the passes run.
typedef struct {
  const wh_op_t *export;
  const wh_op_t *config;  // May be NULL.
  const wh_op_t *function;
  wh_launch_t launch;
  bool threads_meet;
} kernel_t;

const wh_launch_t *wh_launch_of(wh_call_t *call) {
  if (!call->launch) wh_unsupported(call, "its use outside a dispatch");
  return call->launch;
}

size_t wh_launch_subgroup_size(wh_call_t *call) {
  return call->launch ? (size_t)call->launch->subgroup_size : USUAL_SUBGROUP_SIZE;
}

static const wh_op_t *find_inside(const wh_call_t *call, const wh_op_t *op, const char *ending) {
  for (size_t i = op->index + 1; i < op->end; i++) {
    if (wh_string_ends_with(call->module->ops.items[i]->name, ending))
      return call->module->ops.items[i];
  }
  return NULL;
}

static kernel_t find_kernel(wh_call_t *call) {
  wh_strings_t references = wh_attr_items(call, "entry_points");
  WH_REQUIRE(call, references.count, "has no entry point");
  kernel_t kernel = {wh_symbol_resolve(call, references.items[0])};
  const wh_op_t *holder = wh_op_parent(kernel.export);
  WH_REQUIRE(call, holder, "has an entry point outside any executable");
  wh_strings_t names = wh_symbol_references(call->arena, kernel.export);
  WH_PUSH(call->arena, names, wh_symbol_name(kernel.export));
  for (size_t i = holder->index; i < holder->end; i++) {
    const wh_op_t *op = call->module->ops.items[i];
    if (wh_op_is(op, WH_FUNCTION) && wh_op_body(op) &&
        wh_strings_contain(names, wh_symbol_name(op)))
      kernel.function = op;
    if (wh_string_equal(op->name, "iree_codegen.dispatch_config") &&
        wh_strings_contain(wh_symbol_references(call->arena, op), wh_symbol_name(kernel.export)))
      kernel.config = op;
  }
  if (!kernel.function) wh_unsupported(call, "an executable with no source");
  return kernel;
}

// Gives false if the kernel has no such setting.
static bool read_setting(wh_call_t *call, const kernel_t *kernel, const char *name, int64_t *out,
                         size_t count) {
  const char *text = wh_op_attr(kernel->export, name);
  if (!text && kernel->config) text = wh_op_attr(kernel->config, name);
  const char *info = wh_op_attr(kernel->function, "translation_info");
  wh_match_t match;
  if (!text && info &&
      wh_regex_find(wh_regex_of(wh_string_format(call->arena, "%s = (\\d+|\\[.*?\\])", name)),
                    wh_text_of(wh_module_resolve(call->module, info)), &match))
    text = wh_intern(match.groups[1]);
  if (!text) return false;
  wh_ints_t ints = wh_ints_of(call, wh_tensor_of_attr(call, text));
  for (size_t i = 0; i < count && i < ints.count; i++) out[i] = ints.items[i];
  return true;
}

static bool count_by_region(wh_call_t *call, const wh_op_t *op, wh_data_t workload, int64_t *out) {
  const wh_block_t *body = op ? wh_op_body(op) : NULL;
  if (!body || find_inside(call, op, "_from_slice")) return false;
  wh_data_t arguments = {0};
  if (body->arguments.count > workload.count) WH_PUSH(call->arena, arguments, wh_datum_none(call));
  for (size_t i = 0; i < workload.count; i++) WH_PUSH(call->arena, arguments, workload.items[i]);
  wh_data_t counts = wh_run_region(call, op->regions.items[0], arguments);
  for (size_t i = 0; i < WH_GRID_RANK; i++) out[i] = wh_data_int(call, counts, i);
  return true;
}

// The function itself works the counts out, from its constants.
static bool count_by_hint(wh_call_t *call, const wh_op_t *function, int64_t *out) {
  const wh_op_t *hint = find_inside(call, function, ".workgroup_count_hint");
  const wh_block_t *body = wh_op_body(function);
  const char *sizes = hint ? wh_op_attr(hint, "static_sizes") : NULL;
  if (!sizes || body->arguments.count) return false;
  bool *is_needed = WH_NEW(call->arena, bool, call->module->ops.count);
  is_needed[hint->index] = true;
  for (size_t i = hint->index; i > function->index; i--) {
    wh_values_t operands = call->module->ops.items[i]->operands;
    for (size_t j = 0; is_needed[i] && j < operands.count; j++) {
      if (!operands.items[j]->producer) return false;
      is_needed[operands.items[j]->producer->index] = true;
    }
  }
  wh_ops_t ops = {0};
  for (size_t i = function->index; i < hint->index; i++) {
    if (is_needed[i] && call->module->ops.items[i]->block != body) return false;
    if (is_needed[i]) WH_PUSH(call->arena, ops, call->module->ops.items[i]);
  }
  wh_tensors_t dynamic = wh_run_some_lanes(call, body, (wh_data_t){0}, ops, hint->operands);
  wh_ints_t counts = wh_ints_of(call, wh_tensor_of_attr(call, sizes));
  for (size_t i = 0, next = 0; i < counts.count && i < WH_GRID_RANK; i++) {
    bool is_dynamic = counts.items[i] == INT64_MIN && next < dynamic.count;
    out[i] = is_dynamic ? wh_int_of(call, dynamic.items[next++]) : counts.items[i];
  }
  return true;
}

// A field of a C struct.
typedef struct {
  unsigned bits;
  int64_t value;
} field_t;

static int64_t store_struct(wh_call_t *call, const field_t *fields, size_t count) {
  int64_t address = wh_memory_allocate(call, (int64_t)(count * sizeof(int64_t))), next = address;
  for (size_t i = 0; i < count; i++) {
    int64_t size = fields[i].bits / 8;
    next = (next + size - 1) / size * size;
    wh_tensor_t *field = wh_integer(call, fields[i].value);
    wh_memory_store(call, next, wh_cast(call, field, wh_element_of_integer(fields[i].bits, true)),
                    0);
    next += size;
  }
  return address;
}

// For CPUs: an environment, iree_hal_executable_dispatch_state_v0_t and its workgroup_state.
static wh_data_t library_arguments(wh_call_t *call, const wh_launch_t *launch) {
  field_t *bindings = WH_NEW(call->arena, field_t, launch->bindings.count);
  field_t *constants = WH_NEW(call->arena, field_t, launch->constants.count);
  for (size_t i = 0; i < launch->bindings.count; i++)
    bindings[i] = (field_t){64, launch->bindings.items[i]};
  for (size_t i = 0; i < launch->constants.count; i++)
    constants[i] = (field_t){32, wh_data_int(call, launch->constants, i)};
  const int64_t *size = launch->workgroup_size, *count = launch->workgroup_count;
  const int64_t *id = launch->workgroup;
  // clang-format off
  field_t dispatch[] = {
      {32, size[0]}, {32, size[1]}, {16, size[2]}, {16, (int64_t)launch->constants.count},
      {32, count[0]}, {32, count[1]}, {16, count[2]}, {8, 1}, {8, (int64_t)launch->bindings.count},
      {64, store_struct(call, constants, launch->constants.count)},
      {64, store_struct(call, bindings, launch->bindings.count)}};
  // clang-format on
  field_t workgroup[] = {{32, id[0]}, {32, id[1]}, {16, id[2]}, {16, 0}, {32, 0}};
  int64_t addresses[] = {0, store_struct(call, dispatch, WH_COUNT_OF(dispatch)),
                         store_struct(call, workgroup, WH_COUNT_OF(workgroup))};
  wh_data_t arguments = {0};
  for (size_t i = 0; i < WH_COUNT_OF(addresses); i++)
    WH_PUSH(call->arena, arguments, wh_datum_of(call, wh_integer(call, addresses[i])));
  return arguments;
}

// A function of the HAL's takes nothing, and asks for what it needs.
static wh_data_t arguments_of(wh_call_t *call, const wh_op_t *function, const wh_launch_t *launch) {
  const char *type = wh_op_attr(function, "function_type");
  if (wh_string_equal(type, "!llvm.func<i32 (ptr, ptr, ptr)>"))
    return library_arguments(call, launch);
  wh_values_t declared = wh_op_body(function)->arguments;
  if (declared.count && declared.count != launch->bindings.count + launch->constants.count)
    wh_unsupported(call, "a function of that signature");
  wh_data_t arguments = {0};
  for (size_t i = 0, binding = 0, constant = 0; i < declared.count; i++) {
    bool is_binding = declared.items[i]->type[0] == '!';
    if (is_binding ? binding == launch->bindings.count : constant == launch->constants.count)
      wh_unsupported(call, "a function of that signature");
    WH_PUSH(call->arena, arguments,
            is_binding ? wh_datum_of(call, wh_integer(call, launch->bindings.items[binding++]))
                       : launch->constants.items[constant++]);
  }
  return arguments;
}

static void run_workgroups(wh_call_t *call, void *context) {
  const kernel_t *kernel = context;
  wh_launch_t launch = kernel->launch;
  const int64_t *count = launch.workgroup_count;
  wh_shape_t grid = wh_shape_of_ints(call, WH_INTS(count[2], count[1], count[0]));
  call->launch = &launch;
  int64_t index[WH_MAX_RANK] = {0};
  for (bool is_left = wh_shape_count(grid); is_left; is_left = wh_shape_next(&grid, index)) {
    size_t scope = wh_scope_open(call);
    for (size_t i = 0; i < WH_GRID_RANK; i++) launch.workgroup[i] = index[WH_GRID_RANK - 1 - i];
    wh_run_region(call, kernel->function->regions.items[0],
                  arguments_of(call, kernel->function, &launch));
    if (kernel->threads_meet) wh_threads_meet(call, WH_WORKGROUP, NULL, NULL);
    wh_scope_close_data(call, scope, (wh_data_t){0});
  }
  call->launch = NULL;
}

void wh_launch(wh_call_t *call, wh_data_t workload, wh_ints_t bindings, wh_data_t constants) {
  kernel_t kernel = find_kernel(call);
  wh_launch_t *launch = &kernel.launch;
  *launch = (wh_launch_t){bindings, constants, {0}, {1, 1, 1}, {1, 1, 1}, USUAL_SUBGROUP_SIZE};
  int64_t *count = launch->workgroup_count, *size = launch->workgroup_size;
  bool has_size = read_setting(call, &kernel, "workgroup_size", size, WH_GRID_RANK);
  read_setting(call, &kernel, "subgroup_size", &launch->subgroup_size, 1);

  // Until it is distributed, a function does the work of all workgroups, and of all their threads.
  wh_op_traits_t traits = wh_traits_inside(call, kernel.function);
  bool is_llvm = wh_string_equal(kernel.function->name, "llvm.func");
  call->launch = launch;
  if ((traits.asks_workgroup || is_llvm) &&
      !count_by_region(call, kernel.config, workload, count) &&
      !count_by_region(call, kernel.export, workload, count) &&
      !count_by_hint(call, kernel.function, count))
    wh_unsupported(call, "a number of workgroups that is not known yet");
  if (traits.asks_thread && !has_size) wh_unsupported(call, "a workgroup of unknown size");
  kernel.threads_meet = traits.asks_thread && traits.meets_threads;
  if (traits.asks_thread) {
    wh_shape_t threads = wh_shape_of_ints(call, (wh_ints_t){size, WH_GRID_RANK});
    wh_threads_run(call,
                   &(wh_team_t){(size_t)wh_shape_count(threads), (size_t)launch->subgroup_size,
                                kernel.threads_meet, run_workgroups, &kernel});
  } else {
    run_workgroups(call, &kernel);
  }
  call->launch = NULL;
}
