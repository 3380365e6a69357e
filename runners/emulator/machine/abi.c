// runners/emulator/machine/abi.c: follows "Initial Kernel Execution State" in LLVM's AMDGPU guide.
#include "runners/emulator/machine/abi.h"

#include <string.h>

// Bits of the descriptor's properties. Each asks for scalar registers, in this order.
enum {
  SCRATCH_BUFFER = 1,
  PACKET = 2,
  QUEUE = 4,
  ARGUMENTS = 8,
  DISPATCH_ID = 16,
  FLAT_SCRATCH = 32,
  SCRATCH_SIZE = 64
};

static uint64_t hidden_value(const wh_grid_t *grid, const char *kind) {
  unsigned axis = (unsigned)(kind[strlen(kind) - 1] - 'x') % 3;
  if (wh_string_starts_with(kind, "hidden_block_count_")) return grid->workgroups[axis];
  if (wh_string_starts_with(kind, "hidden_group_size_")) return grid->threads[axis];
  if (wh_string_equal(kind, "hidden_grid_dims")) return 3;
  if (wh_string_equal(kind, "hidden_dynamic_lds_size"))
    return grid->lds_bytes - grid->kernel->descriptor.lds_bytes;
  return 0;
}

void wh_abi_describe(const wh_grid_t *grid) {
  const wh_gpu_kernel_t *kernel = grid->kernel;
  for (const wh_kernel_argument_t *argument = kernel->arguments.items;
       argument < WH_END(kernel->arguments); argument++) {
    if (!argument->hidden) continue;
    uint64_t value = hidden_value(grid, argument->hidden);
    memcpy(grid->arguments + argument->offset, &value, WH_MIN(argument->size, sizeof value));
  }
  struct {
    uint16_t header, dimensions, threads[4];
    uint32_t grid_threads[3], scratch_bytes, lds_bytes;
    uint64_t kernel, arguments, reserved, signal;
  } packet = {.dimensions = 3,
              .scratch_bytes = (uint32_t)kernel->scratch_bytes,
              .lds_bytes = (uint32_t)grid->lds_bytes,
              .arguments = (uintptr_t)grid->arguments};
  _Static_assert(sizeof packet == WH_PACKET_BYTES, "HSA's packets have one size");
  for (size_t axis = 0; axis < 3; axis++) {
    packet.threads[axis] = (uint16_t)grid->threads[axis];
    packet.grid_threads[axis] = grid->threads[axis] * grid->workgroups[axis];
  }
  memcpy(grid->packet, &packet, sizeof packet);
}

static void set_user_registers(const wh_grid_t *grid, wh_wave_t *wave) {
  const wh_gpu_kernel_t *kernel = grid->kernel;
  const struct {
    unsigned property, count;
    uint64_t values[2];
  } parts[] = {
      {SCRATCH_BUFFER, 4, {0, (uint64_t)WH_BUFFER_IS_SCRATCH << 32}},
      {PACKET, 2, {(uintptr_t)grid->packet}},
      {QUEUE, 2},
      {ARGUMENTS, 2, {(uintptr_t)grid->arguments}},
      {DISPATCH_ID, 2},
      {FLAT_SCRATCH, 2},
      {SCRATCH_SIZE, 1, {kernel->scratch_bytes}},
  };
  uint32_t *next = wave->s;
  for (size_t i = 0; i < WH_COUNT_OF(parts); i++) {
    if (!(kernel->descriptor.properties & parts[i].property)) continue;
    memcpy(next, parts[i].values, parts[i].count * sizeof *next);
    next += parts[i].count;
  }
  size_t preloaded = (kernel->descriptor.preload & 0x7FU) * sizeof *next;
  size_t skipped = (kernel->descriptor.preload >> 7) * sizeof *next;
  if (skipped < kernel->argument_bytes)
    memcpy(next, grid->arguments + skipped, WH_MIN(preloaded, kernel->argument_bytes - skipped));
}

static void set_workgroup_id(const wh_gpu_kernel_t *kernel, wh_wave_t *wave) {
  const uint32_t *id = wave->group->id;
  uint32_t rsrc2 = kernel->descriptor.rsrc2;
  if (kernel->object->chip->architecture == WH_RDNA4) {
    wave->s[WH_TTMP + 9] = id[0];
    wave->s[WH_TTMP + 8] = wave->number << 25;
    wave->s[WH_TTMP + 7] = id[1] | id[2] << 16;
    return;
  }
  uint32_t *next = wave->s + (rsrc2 >> 1 & 31);
  for (unsigned axis = 0; axis < 3; axis++) {
    if (rsrc2 >> (7 + axis) & 1) *next++ = id[axis];
  }
  // Then come a word about the workgroup, which no compiled kernel reads, and the offset in
  // scratch.
  if (rsrc2 >> 10 & 1) next++;
  if (rsrc2 & 1) *next = 0;
}

static uint64_t first_lanes(uint32_t count) {
  return count < WH_LANES ? (UINT64_C(1) << count) - 1 : UINT64_MAX;
}

static void set_thread_ids(const wh_grid_t *grid, wh_wave_t *wave) {
  const uint32_t *sizes = grid->threads;
  uint32_t first = wave->number * grid->kernel->lanes;
  uint32_t count = WH_MIN(grid->kernel->lanes, (uint32_t)wh_grid_volume(sizes) - first);
  uint32_t x = first % sizes[0];
  uint32_t y = first / sizes[0] % sizes[1];
  uint32_t z = first / sizes[0] / sizes[1];
  for (uint32_t lane = 0; lane < count; lane++) {
    wave->v[0][lane] = x | y << 10 | z << 20;
    if (++x < sizes[0]) continue;
    x = 0;
    y = (y + 1) % sizes[1];
    z += y == 0;
  }
  wh_wave_set_pair(wave, WH_EXEC, first_lanes(count));
}

void wh_abi_start_wave(const wh_grid_t *grid, wh_wave_t *wave) {
  const wh_gpu_kernel_t *kernel = grid->kernel;
  memset(wave->v, WH_FILL_BYTE, kernel->vgprs * sizeof *wave->v);
  memset(wave->s, WH_FILL_BYTE, sizeof wave->s);
  memset(wave->scratch, WH_FILL_BYTE, kernel->scratch_bytes * kernel->lanes);
  set_user_registers(grid, wave);
  set_workgroup_id(kernel, wave);
  set_thread_ids(grid, wave);
  wave->scc = false;
  wave->all_lanes = first_lanes(kernel->lanes);
  wave->state = WH_WAVE_RUNS;
  wave->current = wave->next = wh_gpu_program_entry(grid->program);
  uint32_t rsrc1 = kernel->descriptor.rsrc1;
  wh_wave_set_mode(wave, (rsrc1 >> 12 & 0xFF) | (rsrc1 >> 26 & 1 ? WH_MODE_SATURATES : 0));
}
