// runners/emulator/hip/api.h: the part of HIP's C interface that IREE's runtimes load.
//
// Everything happens before its call returns, so streams and events have nothing to wait for.
#ifndef WH_RUNNERS_EMULATOR_HIP_API_H
#define WH_RUNNERS_EMULATOR_HIP_API_H

#include "base/arena.h"

typedef enum {
  hipSuccess = 0,
  hipErrorInvalidValue = 1,
  hipErrorOutOfMemory = 2,
  hipErrorInvalidConfiguration = 9,
  hipErrorNoDevice = 100,
  hipErrorInvalidImage = 200,
  hipErrorNoBinaryForGpu = 209,
  hipErrorNotFound = 500,
  hipErrorIllegalAddress = 700,
  hipErrorLaunchOutOfResources = 701,
  hipErrorLaunchFailure = 719,
  hipErrorNotSupported = 801,
} hipError_t;

typedef struct {
  uint32_t sizes[3];
} dim3;

void wh_hip_lock(void);
// Gives `status` back.
hipError_t wh_hip_unlock(hipError_t status);
// What a test wants this call to return. See injection.h.
hipError_t wh_hip_injected(const char *call);

#define WH_HIP_EXPORT __attribute__((visibility("default")))

// Defines a call whose result is that of the expression. IREE has threads, so it holds a lock.
#define WH_HIP_CALL(name, parameters, ...)                     \
  WH_HIP_EXPORT hipError_t name parameters {                   \
    wh_hip_lock();                                             \
    hipError_t injected = wh_hip_injected(#name);              \
    return wh_hip_unlock(injected ? injected : (__VA_ARGS__)); \
  }
// For one that does nothing, whatever its parameters are.
#define WH_HIP_NO_OP(name) WH_HIP_CALL(name, (void), hipSuccess)

// A handle for something that has no state.
hipError_t wh_hip_give_handle(void **out_handle);

// What graphs replay.
hipError_t wh_hip_copy(void *to, const void *from, size_t size);
hipError_t wh_hip_fill(void *to, uint32_t value, size_t unit, size_t count);

typedef struct wh_hip_launch wh_hip_launch_t;
// Copies the arguments, which are given either as `pointers` or in `extra`. It lives in `arena`.
hipError_t wh_hip_launch_prepare(wh_arena_t *arena, void *function, dim3 workgroups, dim3 threads,
                                 unsigned lds_bytes, void **pointers, void **extra,
                                 const wh_hip_launch_t **out_launch);
hipError_t wh_hip_launch(const wh_hip_launch_t *launch);

#endif
