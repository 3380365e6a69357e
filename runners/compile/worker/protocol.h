// runners/compile/worker/protocol.h: what whittle and whittle-worker say to each other.
//
//   whittle-worker serve LIBRARY FLAG...   answers requests on the socket at standard input
//   whittle-worker opt LIBRARY ARG...      is `iree-opt`, for releases that lack that program
//
// Once the library is ready, the worker sends one message: a zero pid_t. Each request is then one
// message of NUL-terminated fields. The answer is the pid_t of a process that does the work, leads
// its own group, and is left for whittle to wait for.
#ifndef WH_RUNNERS_COMPILE_WORKER_PROTOCOL_H
#define WH_RUNNERS_COMPILE_WORKER_PROTOCOL_H

// An empty field asks for the default.
typedef enum {
  WH_FIELD_ACTION,  // "compile", or the syntax to print in: "generic", "custom" or "bytecode".
  WH_FIELD_INPUT,
  WH_FIELD_OUTPUT,
  WH_FIELD_LOG,
  WH_FIELD_TMPDIR,
  WH_FIELD_PIPELINE,  // Passes to run before printing.
  WH_FIELD_MODE,      // These four are values of iree-compile's own flags.
  WH_FIELD_FROM,
  WH_FIELD_TO,
  WH_FIELD_VERIFY,
  WH_FIELD_COUNT,
} wh_field_t;

enum {
  WH_REQUEST_BYTES = 32768,
  WH_WORKER_FAILED = 1,
  WH_WORKER_REJECTED = 3,  // The input does not parse or verify.
  WH_WORKER_BROKEN = 4,    // The worker could not do what was asked, through no fault of the input.
};

#endif
