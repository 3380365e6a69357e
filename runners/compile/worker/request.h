// runners/compile/worker/request.h: does what one request asks, in a forked process.
#ifndef WH_RUNNERS_COMPILE_WORKER_REQUEST_H
#define WH_RUNNERS_COMPILE_WORKER_REQUEST_H

#include "runners/compile/worker/api.h"
#include "runners/compile/worker/protocol.h"

// Returns the exit code. Frees nothing, since the process ends next.
int wh_request_serve(const wh_api_t *api, void *session, const char *const *fields);

#endif
