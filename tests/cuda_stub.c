// tests/cuda_stub.c: a libcuda.so that computes nothing, and fails as a test asks.
//
// IREE's messages over it are real. $CUDA_STUB_FAULT is one of:
//
//   ptx:TEXT  PTX that holds TEXT does not assemble
//   chip      no PTX suits the device
//   address   every kernel reads an illegal address, which shows when it is waited for
//   busy      there is no memory
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
  SUCCESS,
  OUT_OF_MEMORY = 2,
  NO_BINARY_FOR_GPU = 209,
  INVALID_PTX = 218,
  ILLEGAL_ADDRESS = 700
};
enum { ERROR_LOG_OPTION = 5 };

static bool has_faulted;

static bool is_asked(const char *fault) {
  const char *asked = getenv("CUDA_STUB_FAULT");
  return asked && strncmp(asked, fault, strlen(fault)) == 0;
}

static int succeed(void) {
  return SUCCESS;
}

static int give_one(int *out) {
  *out = 1;
  return SUCCESS;
}

static int give_handle(void **out) {
  *out = &has_faulted;
  return SUCCESS;
}

static int give_name(char *out) {
  memcpy(out, "a CUDA stand-in", 16);
  return SUCCESS;
}

// It is ample as a limit, and true as a feature.
static int give_attribute(int *out) {
  *out = 1 << 17;
  return SUCCESS;
}

static int name_error(int error, const char **out) {
  *out = error == OUT_OF_MEMORY       ? "CUDA_ERROR_OUT_OF_MEMORY"
         : error == NO_BINARY_FOR_GPU ? "CUDA_ERROR_NO_BINARY_FOR_GPU"
         : error == INVALID_PTX       ? "CUDA_ERROR_INVALID_PTX"
                                      : "CUDA_ERROR_ILLEGAL_ADDRESS";
  return SUCCESS;
}

static int allocate(void **out, size_t size) {
  if (is_asked("busy")) return OUT_OF_MEMORY;
  *out = calloc(1, size);
  return SUCCESS;
}

static int give_pointer(void **out, void *host) {
  *out = host;
  return SUCCESS;
}

static int load(void **out, const char *ptx, unsigned count, const int *options, char **values) {
  if (is_asked("chip")) return NO_BINARY_FOR_GPU;
  const char *asked = getenv("CUDA_STUB_FAULT");
  if (!asked || !is_asked("ptx:") || !strstr(ptx, asked + strlen("ptx:"))) return give_handle(out);
  for (unsigned i = 0; i < count; i++) {
    if (options[i] == ERROR_LOG_OPTION)
      snprintf(values[i], 100,
               "ptxas application ptx input, line 7; error : Unknown symbol 'lost'");
  }
  return INVALID_PTX;
}

static int wait_for_kernels(void) {
  return has_faulted ? ILLEGAL_ADDRESS : SUCCESS;
}

static int launch(void) {
  has_faulted = is_asked("address");
  return getenv("CUDA_LAUNCH_BLOCKING") ? wait_for_kernels() : SUCCESS;
}

static int call_back(void *stream, void (*function)(void *), void *context) {
  (void)stream;
  function(context);
  return SUCCESS;
}

typedef void function_t(void);

int cuGetProcAddress(const char *name, function_t **out) {
#define ROW(name, function) \
  { name, (function_t *)function }
  static const struct {
    const char *name;
    function_t *function;
  } calls[] = {
      ROW("cuGetProcAddress", cuGetProcAddress),
      ROW("cuDeviceGetCount", give_one),
      ROW("cuDeviceGet", give_one),
      ROW("cuDeviceGetName", give_name),
      ROW("cuDeviceGetUuid", give_name),
      ROW("cuDeviceGetAttribute", give_attribute),
      ROW("cuGetErrorName", name_error),
      ROW("cuGetErrorString", name_error),
      ROW("cuDevicePrimaryCtxRetain", give_handle),
      ROW("cuStreamCreate", give_handle),
      ROW("cuEventCreate", give_handle),
      ROW("cuMemPoolCreate", give_handle),
      ROW("cuModuleGetFunction", give_handle),
      ROW("cuGraphCreate", give_handle),
      ROW("cuGraphInstantiate", give_handle),
      ROW("cuMemAlloc", allocate),
      ROW("cuMemAllocManaged", allocate),
      ROW("cuMemHostAlloc", allocate),
      ROW("cuMemAllocFromPoolAsync", allocate),
      ROW("cuMemHostGetDevicePointer", give_pointer),
      ROW("cuModuleLoadDataEx", load),
      ROW("cuLaunchKernel", launch),
      ROW("cuGraphLaunch", launch),
      ROW("cuEventSynchronize", wait_for_kernels),
      ROW("cuEventQuery", wait_for_kernels),
      ROW("cuStreamSynchronize", wait_for_kernels),
      ROW("cuLaunchHostFunc", call_back),
  };
  *out = (function_t *)succeed;
  for (size_t i = 0; i < sizeof calls / sizeof *calls; i++) {
    if (strcmp(calls[i].name, name) == 0) *out = calls[i].function;
  }
  return SUCCESS;
}
