// runners/emulator/loader/chips.c: the table of chips, with the numbers of LLVM's AMDGPU guide.
#include "runners/emulator/loader/chips.h"

#define KIB ((size_t)1024)

static const wh_chip_t chips[] = {
    {"gfx90a", 0x3F, WH_CDNA2, 64 * KIB},
    {"gfx940", 0x40, WH_CDNA3, 64 * KIB, &wh_f8e4m3fnuz, &wh_f8e5m2fnuz, "gfx942"},
    {"gfx941", 0x4B, WH_CDNA3, 64 * KIB, &wh_f8e4m3fnuz, &wh_f8e5m2fnuz, "gfx942"},
    {"gfx942", 0x4C, WH_CDNA3, 64 * KIB, &wh_f8e4m3fnuz, &wh_f8e5m2fnuz},
    {"gfx950", 0x4F, WH_CDNA4, 160 * KIB, &wh_f8e4m3fn, &wh_f8e5m2},
    {"gfx1100", 0x41, WH_RDNA3, 64 * KIB},
    {"gfx1101", 0x46, WH_RDNA3, 64 * KIB},
    {"gfx1102", 0x47, WH_RDNA3, 64 * KIB},
    {"gfx1103", 0x44, WH_RDNA3, 64 * KIB},
    {"gfx1150", 0x43, WH_RDNA3, 64 * KIB},
    {"gfx1151", 0x4A, WH_RDNA3, 64 * KIB},
    {"gfx1200", 0x48, WH_RDNA4, 64 * KIB, &wh_f8e4m3fn, &wh_f8e5m2},
    {"gfx1201", 0x4E, WH_RDNA4, 64 * KIB, &wh_f8e4m3fn, &wh_f8e5m2},
};

const wh_chip_t *wh_chip_find(unsigned machine) {
  for (size_t i = 0; i < WH_COUNT_OF(chips); i++) {
    if (chips[i].machine == machine) return &chips[i];
  }
  return NULL;
}

const char *wh_chips_list(wh_arena_t *arena) {
  wh_strings_t names = {0};
  for (size_t i = 0; i < WH_COUNT_OF(chips); i++) WH_PUSH(arena, names, chips[i].name);
  return wh_strings_join(arena, names, ", ");
}
