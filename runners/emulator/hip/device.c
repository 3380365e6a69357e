// runners/emulator/hip/device.c: the one device, its context, and the names of errors.
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#include "runners/emulator/hip/api.h"
#include "runners/emulator/hip/injection.h"
#include "runners/emulator/protocol.h"

// A host function that a call runs may make calls of its own.
static pthread_mutex_t lock = PTHREAD_RECURSIVE_MUTEX_INITIALIZER_NP;

void wh_hip_lock(void) {
  pthread_mutex_lock(&lock);
}

hipError_t wh_hip_unlock(hipError_t status) {
  pthread_mutex_unlock(&lock);
  return status;
}

hipError_t wh_hip_give_handle(void **out_handle) {
  static char handle;
  *out_handle = &handle;
  return hipSuccess;
}

static hipError_t give_number(int *out_number, int number) {
  *out_number = number;
  return hipSuccess;
}

static hipError_t give_name(char *out_name, size_t size) {
  snprintf(out_name, size, "%s",
           wh_injection_is_on() ? "A stand-in for an AMD GPU" : WH_EMULATOR_NAME);
  return hipSuccess;
}

// The device takes code for any chip, so a limit is the highest of them. A launch checks its own.
static int attribute_value(int attribute) {
  enum {
    CONCURRENT_MANAGED_ACCESS = 9,
    BLOCK_X = 26,
    BLOCK_Y,
    BLOCK_Z,
    GRID_X,
    GRID_Y,
    GRID_Z,
    THREADS = 56,
    COMPUTE_UNITS = 63,
    LDS_BYTES = 74,
    WAVE_SIZE = 87,
    MEMORY_POOLS = 88
  };
  switch (attribute) {
    case CONCURRENT_MANAGED_ACCESS:
    case COMPUTE_UNITS:
    case MEMORY_POOLS: return 1;
    case BLOCK_X:
    case BLOCK_Y:
    case BLOCK_Z:
    case THREADS: return 1024;
    case GRID_X:
    case GRID_Y:
    case GRID_Z: return INT32_MAX;
    case LDS_BYTES: return 160 * 1024;
    case WAVE_SIZE: return 64;
    default: return 0;
  }
}

// Every version of the structure starts with the name, and is at least this large.
static hipError_t give_properties(char *out_properties) {
  memset(out_properties, 0, 792);
  return give_name(out_properties, 256);
}

static hipError_t give_uuid(char *out_uuid) {
  memset(out_uuid, 'e', 16);
  return hipSuccess;
}

WH_HIP_NO_OP(hipInit)
WH_HIP_CALL(hipGetDeviceCount, (int *out_count), give_number(out_count, 1))
WH_HIP_CALL(hipDeviceGet, (int *out_device, int ordinal),
            ordinal ? hipErrorInvalidValue : give_number(out_device, 0))
WH_HIP_CALL(hipDeviceGetName, (char *out_name, int size), give_name(out_name, (size_t)size))
WH_HIP_CALL(hipDeviceGetUuid, (char *out_uuid), give_uuid(out_uuid))
WH_HIP_CALL(hipDeviceGetAttribute, (int *out_value, int attribute),
            give_number(out_value, attribute_value(attribute)))
WH_HIP_CALL(hipGetDeviceProperties, (char *out_properties), give_properties(out_properties))
WH_HIP_CALL(hipGetDevicePropertiesR0600, (char *out_properties), give_properties(out_properties))
WH_HIP_CALL(hipDeviceCanAccessPeer, (int *out_can), give_number(out_can, 1))
WH_HIP_NO_OP(hipDeviceEnablePeerAccess)
WH_HIP_NO_OP(hipSetDevice)

WH_HIP_CALL(hipDevicePrimaryCtxRetain, (void **out_context), wh_hip_give_handle(out_context))
WH_HIP_CALL(hipCtxGetCurrent, (void **out_context), wh_hip_give_handle(out_context))
WH_HIP_CALL(hipCtxPopCurrent, (void **out_context),
            out_context ? wh_hip_give_handle(out_context) : hipSuccess)
WH_HIP_NO_OP(hipCtxPushCurrent)
WH_HIP_NO_OP(hipCtxSetCurrent)
WH_HIP_NO_OP(hipDevicePrimaryCtxRelease)
WH_HIP_NO_OP(hipGetLastError)

static const struct {
  hipError_t error;
  const char *name;
  const char *description;
} errors[] = {
    {hipSuccess, "hipSuccess", "no error"},
    {hipErrorInvalidValue, "hipErrorInvalidValue", "invalid argument"},
    {hipErrorOutOfMemory, "hipErrorOutOfMemory", "out of memory"},
    {hipErrorInvalidConfiguration, "hipErrorInvalidConfiguration",
     "invalid configuration argument"},
    {hipErrorNoDevice, "hipErrorNoDevice", "no device is detected"},
    {hipErrorInvalidImage, "hipErrorInvalidImage", "device kernel image is invalid"},
    {hipErrorNoBinaryForGpu, "hipErrorNoBinaryForGpu",
     "no kernel image is available for the device"},
    {hipErrorNotFound, "hipErrorNotFound", "named symbol not found"},
    {hipErrorIllegalAddress, "hipErrorIllegalAddress", "an illegal memory access was encountered"},
    {hipErrorLaunchOutOfResources, "hipErrorLaunchOutOfResources",
     "too many resources requested for launch"},
    {hipErrorLaunchFailure, "hipErrorLaunchFailure", "unspecified launch failure"},
    {hipErrorNotSupported, "hipErrorNotSupported", "operation not supported"},
    {.name = "hipErrorUnknown", "unknown error"},
};

static size_t row_of(hipError_t error) {
  size_t row = 0;
  while (row + 1 < WH_COUNT_OF(errors) && errors[row].error != error) row++;
  return row;
}

WH_HIP_EXPORT const char *hipGetErrorName(hipError_t error) {
  return errors[row_of(error)].name;
}

WH_HIP_EXPORT const char *hipGetErrorString(hipError_t error) {
  return errors[row_of(error)].description;
}
