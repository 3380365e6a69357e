// runners/emulator/machine/abi.h: what a driver and the hardware set up before a kernel's first
// instruction.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_ABI_H
#define WH_RUNNERS_EMULATOR_MACHINE_ABI_H

#include "runners/emulator/machine/grid.h"

enum { WH_PACKET_BYTES = 64 };
// In the last word of a buffer's descriptor. It gives each lane memory of its own.
enum { WH_BUFFER_IS_SCRATCH = 1 << 23 };

// Fills in the packet, and the arguments that the caller does not give.
void wh_abi_describe(const wh_grid_t *grid);
// For a wave whose number and workgroup are set.
void wh_abi_start_wave(const wh_grid_t *grid, wh_wave_t *wave);

#endif
