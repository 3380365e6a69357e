// runners/compile/worker/api.h: the functions of libIREECompiler.so that the worker calls.
//
// They are declared in IREE's embedding_api.h and MLIR's C API, which the wheels do not ship. All
// their handles are pointers, or structs of one pointer, which are passed alike.
#ifndef WH_RUNNERS_COMPILE_WORKER_API_H
#define WH_RUNNERS_COMPILE_WORKER_API_H

#include <stdbool.h>
#include <stddef.h>

typedef struct {
  const char *data;
  size_t size;
} wh_mlir_string_t;

typedef void (*wh_mlir_writer_t)(wh_mlir_string_t text, void *file);

// X(result, name, parameters)
#define WH_API_FUNCTIONS(X)                                                        \
  X(void, ireeCompilerGlobalInitialize, (void))                                    \
  X(void, ireeCompilerSetupGlobalCL, (int, char **, const char *, bool))           \
  X(void *, ireeCompilerSessionCreate, (void))                                     \
  X(void *, ireeCompilerSessionBorrowContext, (void *))                            \
  X(void *, ireeCompilerSourceOpenFile, (void *, const char *, void **))           \
  X(void *, ireeCompilerOutputOpenMembuffer, (void **))                            \
  X(void *, ireeCompilerOutputOpenFile, (const char *, void **))                   \
  X(void, ireeCompilerOutputKeep, (void *))                                        \
  X(void, ireeCompilerOutputDestroy, (void *))                                     \
  X(const char *, ireeCompilerErrorGetMessage, (void *))                           \
  X(void *, ireeCompilerInvocationCreate, (void *))                                \
  X(void, ireeCompilerInvocationEnableConsoleDiagnostics, (void *))                \
  X(void, ireeCompilerInvocationSetCompileFromPhase, (void *, const char *))       \
  X(void, ireeCompilerInvocationSetCompileToPhase, (void *, const char *))         \
  X(void, ireeCompilerInvocationSetVerifyIR, (void *, bool))                       \
  X(bool, ireeCompilerInvocationParseSource, (void *, void *))                     \
  X(bool, ireeCompilerInvocationPipeline, (void *, int))                           \
  X(bool, ireeCompilerInvocationRunPassPipeline, (void *, const char *))           \
  X(void *, ireeCompilerInvocationOutputVMBytecode, (void *, void *))              \
  X(void *, ireeCompilerInvocationOutputHALExecutable, (void *, void *))           \
  X(void *, ireeCompilerInvocationExportStealModule, (void *))                     \
  X(int, ireeOptRunMain, (int, char **))                                           \
  X(void, mlirContextEnableMultithreading, (void *, bool))                         \
  X(void, mlirContextLoadAllAvailableDialects, (void *))                           \
  X(void, mlirContextSetAllowUnregisteredDialects, (void *, bool))                 \
  X(void *, mlirOpPrintingFlagsCreate, (void))                                     \
  X(void, mlirOpPrintingFlagsPrintGenericOpForm, (void *))                         \
  X(void, mlirOpPrintingFlagsEnableDebugInfo, (void *, bool, bool))                \
  X(void, mlirOperationPrintWithFlags, (void *, void *, wh_mlir_writer_t, void *)) \
  X(void, mlirOperationWriteBytecode, (void *, wh_mlir_writer_t, void *))

typedef struct {
// NOLINTNEXTLINE(bugprone-macro-parentheses): the arguments are pieces of a declarator.
#define WH_API_MEMBER(result, name, parameters) result(*name) parameters;
  WH_API_FUNCTIONS(WH_API_MEMBER)
#undef WH_API_MEMBER
} wh_api_t;

// Says why on standard error if it fails.
bool wh_api_load(const char *library, wh_api_t *out_api);

#endif
