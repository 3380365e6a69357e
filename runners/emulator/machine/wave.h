// runners/emulator/machine/wave.h: the state of a wave and its workgroup, as instructions see it.
#ifndef WH_RUNNERS_EMULATOR_MACHINE_WAVE_H
#define WH_RUNNERS_EMULATOR_MACHINE_WAVE_H

#include <setjmp.h>
#include <stdalign.h>

#include "runners/emulator/loader/code_object.h"
#include "runners/emulator/report.h"

// Compiles a function a second time for AVX2 and FMA. The loader picks the one that suits.
#if defined(__x86_64__) && __GNUC__ >= 12 && !defined(__SANITIZE_ADDRESS__)
#define WH_VECTORIZED __attribute__((target_clones("arch=x86-64-v3", "default")))
#else
#define WH_VECTORIZED
#endif
// For what such a function calls: only inlined code gets those instructions.
#define WH_INLINE static inline __attribute__((always_inline))

// A wave of 32 lanes has 64 too, whose upper half is never active.
enum { WH_LANES = 64, WH_VGPR_COUNT = 512, WH_SGPR_COUNT = 128, WH_WIDEST_OPERAND = 32 };
// The scalar registers that have names.
enum { WH_FLAT_SCRATCH = 102, WH_VCC = 106, WH_TTMP = 108, WH_M0 = 124, WH_EXEC = 126 };
// Bits of the MODE register.
enum {
  WH_MODE_ROUNDING = 0xF,
  WH_MODE_F32_DENORMALS = 4,
  WH_MODE_OTHER_DENORMALS = 6,
  WH_MODE_SATURATES = 1 << 23,
  WH_MODE_INDEXES = 1 << 27
};

typedef uint32_t wh_vgpr_t[WH_LANES];
typedef struct wh_wave wh_wave_t;
typedef struct wh_instruction wh_instruction_t;

struct wh_instruction {
  void (*run)(wh_wave_t *wave, const void *detail);
  const void *detail;              // What its family has decoded.
  const wh_instruction_t *target;  // Of a branch.
  size_t address;                  // In the image.
  size_t size;
  const char *text;
};

typedef struct {
  const wh_gpu_kernel_t *kernel;
  const struct wh_gpu_program *program;
  uint32_t id[3];
  uint8_t *lds;
  size_t lds_bytes;
  uint8_t *lds_marks;                     // For races.c. NULL if it is not watching.
  struct wh_thread_footprint *footprint;  // NULL unless other threads are running workgroups too.
  wh_gpu_report_t report;                 // The first hazard, or what stopped it.
  jmp_buf stop;
} wh_workgroup_t;

typedef enum { WH_WAVE_RUNS, WH_WAVE_WAITS, WH_WAVE_ENDED } wh_wave_state_t;

struct wh_wave {
  // The slack keeps an operand that starts at the last register inside the array.
  alignas(64) wh_vgpr_t v[WH_VGPR_COUNT + WH_WIDEST_OPERAND];
  uint32_t s[WH_SGPR_COUNT + WH_WIDEST_OPERAND];
  bool scc;
  uint32_t mode;
  uint64_t all_lanes;
  wh_wave_state_t state;
  const wh_instruction_t *current;
  const wh_instruction_t *next;
  unsigned number;
  uint8_t *scratch;  // Each lane's, one after another.
  wh_workgroup_t *group;
};

WH_INLINE uint64_t wh_wave_pair(const wh_wave_t *wave, unsigned index) {
  return wave->s[index] | (uint64_t)wave->s[index + 1] << 32;
}

WH_INLINE uint64_t wh_wave_exec(const wh_wave_t *wave) {
  return wh_wave_pair(wave, WH_EXEC) & wave->all_lanes;
}

WH_INLINE void wh_wave_set_pair(wh_wave_t *wave, unsigned index, uint64_t value) {
  wave->s[index] = (uint32_t)value;
  wave->s[index + 1] = (uint32_t)(value >> 32);
}

WH_INLINE unsigned wh_first_lane(uint64_t lanes) {
  return (unsigned)__builtin_ctzll(lanes);
}

#define WH_EACH_LANE(lane, lanes)                                                        \
  for (uint64_t left_ = (lanes), lane = 0; left_ && (lane = wh_first_lane(left_), true); \
       left_ &= left_ - 1)

// These name the kernel and the current instruction. A hazard lets the wave go on.
void wh_wave_warn(wh_wave_t *wave, const char *title, const char *format, ...) WH_PRINTF(3);
_Noreturn void wh_wave_stop(wh_wave_t *wave, wh_gpu_report_kind_t kind, const char *title,
                            const char *format, ...) WH_PRINTF(4);

// Stops the wave if it asks for a way of rounding that the emulator lacks.
void wh_wave_set_mode(wh_wave_t *wave, uint32_t mode);

#endif
