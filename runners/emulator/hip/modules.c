// runners/emulator/hip/modules.c: loading code objects, and launching their kernels.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "runners/emulator/hip/api.h"
#include "runners/emulator/hip/injection.h"
#include "runners/emulator/machine/abi.h"
#include "runners/emulator/machine/allocations.h"
#include "runners/emulator/machine/launch.h"

typedef struct {
  wh_arena_t *arena;
  const wh_gpu_kernel_t *kernel;
  const wh_gpu_program_t *program;  // NULL until its first launch.
  bool has_reported;
} function_t;

typedef struct {
  wh_arena_t *arena;
  const wh_code_object_t *object;
  function_t *functions;  // One for each kernel.
} module_t;

struct wh_hip_launch {
  function_t *function;
  wh_grid_t grid;
};

// A compiler may widen a load of the last arguments.
enum { ARGUMENT_SLACK = 128, MOST_SCRATCH_BYTES = 1 << 18 };

static _Noreturn void refuse(const char *title, const char *reason) {
  wh_gpu_report_t report = {WH_GPU_FAULT};
  snprintf(report.title, sizeof report.title, "%s", title);
  snprintf(report.message, sizeof report.message, "%s: %.900s", title, reason);
  wh_gpu_report_send(&report);
  abort();
}

static hipError_t load(const char *call, module_t **out_module, const void *image) {
  wh_arena_t *arena = wh_arena_create();
  module_t *module = WH_NEW(arena, module_t, 1);
  module->arena = arena;
  wh_text_t file = wh_elf_copy(arena, image);
  wh_injection_see(file);
  hipError_t injected = wh_hip_injected(call);
  if (injected) {
    wh_arena_destroy(arena);
    return injected;
  }
  wh_error_t err;
  wh_status_t status = wh_code_object_load(arena, file, &module->object, &err);
  if (status == WH_UNAVAILABLE) wh_gpu_give_up("this chip", "%s", err.message);
  if (status != WH_OK) refuse("a code object that does not load", err.message);
  module->functions = WH_NEW(arena, function_t, module->object->kernels.count);
  wh_allocation_add(module->object->elf.image, module->object->elf.image_size);
  *out_module = module;
  return hipSuccess;
}

static hipError_t unload(module_t *module) {
  wh_allocation_remove(module->object->elf.image);
  wh_arena_destroy(module->arena);
  return hipSuccess;
}

static hipError_t find_function(function_t **out_function, const module_t *module,
                                const char *name) {
  for (size_t i = 0; i < module->object->kernels.count; i++) {
    const wh_gpu_kernel_t *kernel = &module->object->kernels.items[i];
    if (!wh_string_equal(kernel->name, name)) continue;
    *out_function = &module->functions[i];
    module->functions[i].arena = module->arena;
    module->functions[i].kernel = kernel;
    return hipSuccess;
  }
  return hipErrorNotFound;
}

static hipError_t find_global(void **out_address, size_t *out_size, const module_t *module,
                              const char *name) {
  const wh_elf_symbol_t *symbol = wh_elf_find(&module->object->elf, name);
  if (!symbol) return hipErrorNotFound;
  if (out_address) *out_address = module->object->elf.image + symbol->start;
  if (out_size) *out_size = symbol->size;
  return hipSuccess;
}

static hipError_t give_attribute(int *out_value, int attribute, const wh_gpu_kernel_t *kernel) {
  // In the order of HIP's numbers for them. The third is constant memory.
  const size_t values[] = {kernel->most_threads, kernel->descriptor.lds_bytes, 0,
                           kernel->scratch_bytes, kernel->vgprs};
  *out_value = (size_t)attribute < WH_COUNT_OF(values) ? (int)values[attribute] : 0;
  return hipSuccess;
}

// `extra` is pairs of a key and a value, up to a last key.
static hipError_t copy_argument_buffer(const wh_grid_t *grid, void **extra) {
  enum { BUFFER = 1, BUFFER_SIZE, END };
  const void *buffer = NULL;
  size_t size = 0;
  for (; (uintptr_t)extra[0] != END; extra += 2) {
    if ((uintptr_t)extra[0] == BUFFER) buffer = extra[1];
    if ((uintptr_t)extra[0] == BUFFER_SIZE) size = *(const size_t *)extra[1];
  }
  return wh_hip_copy(grid->arguments, buffer, WH_MIN(size, grid->kernel->argument_bytes));
}

static hipError_t copy_arguments(const wh_grid_t *grid, void **pointers) {
  for (const wh_kernel_argument_t *argument = grid->kernel->arguments.items;
       argument < WH_END(grid->kernel->arguments); argument++) {
    if (argument->hidden) continue;
    if (!pointers || !*pointers) return hipErrorInvalidValue;
    memcpy(grid->arguments + argument->offset, *pointers++, argument->size);
  }
  return hipSuccess;
}

static hipError_t check_sizes(const wh_grid_t *grid) {
  const wh_gpu_kernel_t *kernel = grid->kernel;
  for (size_t axis = 0; axis < 3; axis++) {
    uint64_t threads = (uint64_t)grid->threads[axis] * grid->workgroups[axis];
    if (!threads || threads > UINT32_MAX || grid->threads[axis] > kernel->most_threads)
      return hipErrorInvalidConfiguration;
  }
  if (wh_grid_volume(grid->threads) > kernel->most_threads) return hipErrorLaunchFailure;
  return grid->lds_bytes > kernel->object->chip->lds_bytes ||
                 kernel->scratch_bytes > MOST_SCRATCH_BYTES
             ? hipErrorLaunchOutOfResources
             : hipSuccess;
}

hipError_t wh_hip_launch_prepare(wh_arena_t *arena, void *function, dim3 workgroups, dim3 threads,
                                 unsigned lds_bytes, void **pointers, void **extra,
                                 const wh_hip_launch_t **out_launch) {
  wh_hip_launch_t *launch = WH_NEW(arena, wh_hip_launch_t, 1);
  *out_launch = launch;
  launch->function = function;
  const wh_gpu_kernel_t *kernel = launch->function->kernel;
  uint8_t *packet =
      WH_NEW(arena, uint8_t, WH_PACKET_BYTES + kernel->argument_bytes + (size_t)2 * ARGUMENT_SLACK);
  wh_grid_t *grid = &launch->grid;
  *grid = (wh_grid_t){kernel,
                      .lds_bytes = (size_t)kernel->descriptor.lds_bytes + lds_bytes,
                      .arguments = packet + WH_PACKET_BYTES,
                      .packet = packet,
                      .is_reversed = wh_gpu_setting(WH_EMULATOR_REVERSE, 0),
                      .watches_races = wh_gpu_setting(WH_EMULATOR_RACES, 1)};
  memcpy(grid->workgroups, workgroups.sizes, sizeof grid->workgroups);
  memcpy(grid->threads, threads.sizes, sizeof grid->threads);
  hipError_t status = check_sizes(grid);
  if (!status) status = extra ? copy_argument_buffer(grid, extra) : copy_arguments(grid, pointers);
  wh_abi_describe(grid);
  return status;
}

hipError_t wh_hip_launch(const wh_hip_launch_t *launch) {
  function_t *function = launch->function;
  const wh_gpu_kernel_t *kernel = function->kernel;
  wh_gpu_own_crashes();
  if (!function->program) function->program = wh_gpu_program_decode(function->arena, kernel);
  if (!function->program)
    wh_gpu_give_up("this chip", "whittle was built with an LLVM that does not know %s",
                   kernel->object->chip->name);
  wh_grid_t grid = launch->grid;
  grid.program = function->program;
  wh_allocation_add(grid.packet, WH_PACKET_BYTES + kernel->argument_bytes + ARGUMENT_SLACK);
  wh_gpu_report_t report = wh_grid_run(&grid, (size_t)wh_gpu_setting(WH_EMULATOR_THREADS, 1));
  wh_allocation_remove(grid.packet);
  wh_gpu_disown_crashes();
  // A kernel that runs many times has its hazard only once.
  if (report.kind && !(report.kind == WH_GPU_HAZARD && function->has_reported))
    wh_gpu_report_send(&report);
  function->has_reported |= report.kind != 0;
  return hipSuccess;
}

static hipError_t launch_now(void *function, dim3 workgroups, dim3 threads, unsigned lds_bytes,
                             void **pointers, void **extra) {
  wh_arena_t *arena = wh_arena_create();
  const wh_hip_launch_t *launch = NULL;
  hipError_t status = wh_hip_launch_prepare(arena, function, workgroups, threads, lds_bytes,
                                            pointers, extra, &launch);
  if (!status) status = wh_hip_launch(launch);
  wh_arena_destroy(arena);
  return status;
}

WH_HIP_CALL(hipModuleLoadData, (module_t * *out_module, const void *image),
            load(__func__, out_module, image))
WH_HIP_CALL(hipModuleLoadDataEx, (module_t * *out_module, const void *image),
            load(__func__, out_module, image))
WH_HIP_CALL(hipModuleUnload, (module_t * module), unload(module))
WH_HIP_CALL(hipModuleGetFunction,
            (function_t * *out_function, const module_t *module, const char *name),
            find_function(out_function, module, name))
WH_HIP_CALL(hipModuleGetGlobal,
            (void **out_address, size_t *out_size, const module_t *module, const char *name),
            find_global(out_address, out_size, module, name))
WH_HIP_CALL(hipFuncGetAttribute, (int *out_value, int attribute, const function_t *function),
            give_attribute(out_value, attribute, function->kernel))
WH_HIP_NO_OP(hipFuncSetAttribute)
WH_HIP_CALL(hipModuleLaunchKernel,
            (void *function, unsigned grid_x, unsigned grid_y, unsigned grid_z, unsigned x,
             unsigned y, unsigned z, unsigned lds_bytes, __attribute__((unused)) void *stream,
             void **pointers, void **extra),
            launch_now(function, (dim3){{grid_x, grid_y, grid_z}}, (dim3){{x, y, z}}, lds_bytes,
                       pointers, extra))
// It is for kernels that were compiled into the program, and IREE has none.
WH_HIP_CALL(hipLaunchKernel, (void), hipErrorNotSupported)
