// runners/emulator/hip/streams.c: streams, events and host functions.
#include "runners/emulator/hip/api.h"

// An emulated time would only mislead.
static hipError_t give_no_time(float *out_milliseconds) {
  *out_milliseconds = 0;
  return hipSuccess;
}

WH_HIP_CALL(hipStreamCreateWithFlags, (void **out_stream), wh_hip_give_handle(out_stream))
WH_HIP_NO_OP(hipStreamDestroy)
WH_HIP_NO_OP(hipStreamSynchronize)
WH_HIP_NO_OP(hipStreamWaitEvent)

WH_HIP_CALL(hipEventCreate, (void **out_event), wh_hip_give_handle(out_event))
WH_HIP_CALL(hipEventCreateWithFlags, (void **out_event), wh_hip_give_handle(out_event))
WH_HIP_CALL(hipEventElapsedTime, (float *out_milliseconds), give_no_time(out_milliseconds))
WH_HIP_NO_OP(hipEventDestroy)
WH_HIP_NO_OP(hipEventQuery)
WH_HIP_NO_OP(hipEventRecord)
WH_HIP_NO_OP(hipEventSynchronize)

// The function may wait for another of IREE's threads, so it runs without the lock.
WH_HIP_EXPORT hipError_t hipLaunchHostFunc(void *stream, void (*function)(void *), void *context) {
  (void)stream;
  function(context);
  return hipSuccess;
}
