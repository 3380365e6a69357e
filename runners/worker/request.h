// runners/worker/request.h: does what one request asks, in a forked process.
#ifndef WH_RUNNERS_WORKER_REQUEST_H
#define WH_RUNNERS_WORKER_REQUEST_H

#include "runners/worker/api.h"
#include "runners/worker/protocol.h"

// Returns the exit code. Frees nothing, since the process ends next.
int wh_request_serve(const wh_api_t *api, void *session, const char *const *fields);

#endif
