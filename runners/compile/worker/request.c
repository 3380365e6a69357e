// runners/compile/worker/request.c: serves a worker's request as iree-compile's `main` would,
// through the embedding API.
#include "runners/compile/worker/request.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { PIPELINE_STANDARD = 0, PIPELINE_HAL_EXECUTABLE = 1 };

static bool equal(const char *a, const char *b) {
  return strcmp(a, b) == 0;
}

static int report(const wh_api_t *api, void *error, int exit_code) {
  if (!error) return EXIT_SUCCESS;
  fprintf(stderr, "%s\n", api->ireeCompilerErrorGetMessage(error));
  return exit_code;
}

static int compile(const wh_api_t *api, void *invocation, const char *const *fields) {
  const char *from = fields[WH_FIELD_FROM];
  const char *to = fields[WH_FIELD_TO];
  if (*from) api->ireeCompilerInvocationSetCompileFromPhase(invocation, from);
  if (*to) api->ireeCompilerInvocationSetCompileToPhase(invocation, to);
  bool is_executable = equal(fields[WH_FIELD_MODE], "hal-executable");
  int pipeline = is_executable ? PIPELINE_HAL_EXECUTABLE : PIPELINE_STANDARD;
  if (!api->ireeCompilerInvocationPipeline(invocation, pipeline)) return WH_WORKER_FAILED;
  if (*to && !equal(to, "end")) return EXIT_SUCCESS;

  // Some failures first show when the result is serialized.
  void *output = NULL;
  const char *path = fields[WH_FIELD_OUTPUT];
  void *error = *path ? api->ireeCompilerOutputOpenFile(path, &output)
                      : api->ireeCompilerOutputOpenMembuffer(&output);
  if (error) return report(api, error, WH_WORKER_BROKEN);
  error = is_executable ? api->ireeCompilerInvocationOutputHALExecutable(invocation, output)
                        : api->ireeCompilerInvocationOutputVMBytecode(invocation, output);
  api->ireeCompilerOutputKeep(output);
  api->ireeCompilerOutputDestroy(output);
  return report(api, error, WH_WORKER_FAILED);
}

static void write_text(wh_mlir_string_t text, void *file) {
  fwrite(text.data, 1, text.size, file);
}

// Prints through MLIR's C API, since IREE's own call drops resource blobs in most releases.
static int print(const wh_api_t *api, void *invocation, const char *const *fields) {
  const char *pipeline = fields[WH_FIELD_PIPELINE];
  if (*pipeline && !api->ireeCompilerInvocationRunPassPipeline(invocation, pipeline)) {
    return WH_WORKER_FAILED;
  }
  FILE *file = fopen(fields[WH_FIELD_OUTPUT], "w");
  if (!file) {
    perror(fields[WH_FIELD_OUTPUT]);
    return WH_WORKER_BROKEN;
  }
  void *module = api->ireeCompilerInvocationExportStealModule(invocation);
  void *flags = api->mlirOpPrintingFlagsCreate();
  if (equal(fields[WH_FIELD_ACTION], "generic")) {
    api->mlirOpPrintingFlagsPrintGenericOpForm(flags);
    api->mlirOpPrintingFlagsEnableDebugInfo(flags, true, false);
  }
  if (equal(fields[WH_FIELD_ACTION], "bytecode")) {
    api->mlirOperationWriteBytecode(module, write_text, file);
  } else {
    api->mlirOperationPrintWithFlags(module, flags, write_text, file);
  }
  bool failed = ferror(file);
  if (fclose(file) == 0 && !failed) return EXIT_SUCCESS;
  perror(fields[WH_FIELD_OUTPUT]);
  return WH_WORKER_BROKEN;
}

int wh_request_serve(const wh_api_t *api, void *session, const char *const *fields) {
  int log = open(fields[WH_FIELD_LOG], O_WRONLY | O_CREAT | O_APPEND, 0666);
  if (log < 0 || dup2(log, STDOUT_FILENO) < 0 || dup2(log, STDERR_FILENO) < 0) {
    return WH_WORKER_BROKEN;
  }
  setenv("TMPDIR", fields[WH_FIELD_TMPDIR], 1);

  void *invocation = api->ireeCompilerInvocationCreate(session);
  api->ireeCompilerInvocationEnableConsoleDiagnostics(invocation);
  api->ireeCompilerInvocationSetVerifyIR(invocation, !equal(fields[WH_FIELD_VERIFY], "false"));
  void *source = NULL;
  void *error = api->ireeCompilerSourceOpenFile(session, fields[WH_FIELD_INPUT], &source);
  if (error) return report(api, error, WH_WORKER_BROKEN);
  if (!api->ireeCompilerInvocationParseSource(invocation, source)) return WH_WORKER_REJECTED;
  return equal(fields[WH_FIELD_ACTION], "compile") ? compile(api, invocation, fields)
                                                   : print(api, invocation, fields);
}
