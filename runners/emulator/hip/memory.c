// runners/emulator/hip/memory.c: allocating, copying and filling.
#include <string.h>

#include "runners/emulator/hip/api.h"
#include "runners/emulator/machine/allocations.h"

static hipError_t allocate(void **out_memory, size_t size) {
  *out_memory = size ? wh_allocation_create(size) : NULL;
  return *out_memory || !size ? hipSuccess : hipErrorOutOfMemory;
}

static hipError_t release(const void *memory) {
  return !memory || wh_allocation_remove(memory) ? hipSuccess : hipErrorInvalidValue;
}

static hipError_t adopt(void *memory, size_t size) {
  wh_allocation_add(memory, size);
  return hipSuccess;
}

// The host's own memory is in no allocation, and cannot be checked.
static bool overruns(const void *start, size_t size) {
  const wh_allocation_t *allocation = wh_allocation_before((uintptr_t)start);
  size_t offset = allocation ? (uintptr_t)start - (uintptr_t)allocation->start : 0;
  return !start || (allocation && offset < allocation->size && size > allocation->size - offset);
}

hipError_t wh_hip_copy(void *to, const void *from, size_t size) {
  if (!size) return hipSuccess;
  if (overruns(to, size) || overruns(from, size)) return hipErrorInvalidValue;
  memmove(to, from, size);
  return hipSuccess;
}

hipError_t wh_hip_fill(void *to, uint32_t value, size_t unit, size_t count) {
  if (!count) return hipSuccess;
  if (unit > sizeof value || overruns(to, unit * count)) return hipErrorInvalidValue;
  memcpy(to, &value, unit);
  for (size_t done = unit; done < unit * count; done *= 2)
    memcpy((char *)to + done, to, WH_MIN(done, unit * count - done));
  return hipSuccess;
}

static hipError_t give_pointer(void **out_pointer, void *pointer) {
  *out_pointer = pointer;
  return hipSuccess;
}

WH_HIP_CALL(hipMalloc, (void **out_memory, size_t size), allocate(out_memory, size))
WH_HIP_CALL(hipMallocAsync, (void **out_memory, size_t size), allocate(out_memory, size))
WH_HIP_CALL(hipMallocFromPoolAsync, (void **out_memory, size_t size), allocate(out_memory, size))
WH_HIP_CALL(hipMallocManaged, (void **out_memory, size_t size), allocate(out_memory, size))
WH_HIP_CALL(hipHostMalloc, (void **out_memory, size_t size), allocate(out_memory, size))
WH_HIP_CALL(hipFree, (void *memory), release(memory))
WH_HIP_CALL(hipFreeAsync, (void *memory), release(memory))
WH_HIP_CALL(hipHostFree, (void *memory), release(memory))
WH_HIP_CALL(hipHostRegister, (void *memory, size_t size), adopt(memory, size))
WH_HIP_CALL(hipHostUnregister, (void *memory), release(memory))
WH_HIP_CALL(hipHostGetDevicePointer, (void **out_pointer, void *memory),
            give_pointer(out_pointer, memory))
WH_HIP_NO_OP(hipMemPrefetchAsync)

WH_HIP_CALL(hipMemPoolCreate, (void **out_pool), wh_hip_give_handle(out_pool))
WH_HIP_NO_OP(hipMemPoolDestroy)
WH_HIP_NO_OP(hipMemPoolGetAttribute)
WH_HIP_NO_OP(hipMemPoolSetAttribute)
WH_HIP_NO_OP(hipMemPoolTrimTo)

WH_HIP_CALL(hipMemcpy, (void *to, const void *from, size_t size), wh_hip_copy(to, from, size))
WH_HIP_CALL(hipMemcpyAsync, (void *to, const void *from, size_t size), wh_hip_copy(to, from, size))
WH_HIP_CALL(hipMemcpyHtoDAsync, (void *to, const void *from, size_t size),
            wh_hip_copy(to, from, size))
WH_HIP_CALL(hipMemset, (void *to, uint32_t value, size_t count), wh_hip_fill(to, value, 1, count))
WH_HIP_CALL(hipMemsetAsync, (void *to, uint32_t value, size_t count),
            wh_hip_fill(to, value, 1, count))
WH_HIP_CALL(hipMemsetD8Async, (void *to, uint8_t value, size_t count),
            wh_hip_fill(to, value, 1, count))
WH_HIP_CALL(hipMemsetD16Async, (void *to, uint16_t value, size_t count),
            wh_hip_fill(to, value, 2, count))
WH_HIP_CALL(hipMemsetD32Async, (void *to, uint32_t value, size_t count),
            wh_hip_fill(to, value, 4, count))
