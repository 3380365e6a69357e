// runners/compile/worker/main.c: whittle-worker, which starts the compiler once and forks for each
// request.
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "runners/compile/worker/request.h"

enum { SOCKET = STDIN_FILENO };

// For sanitized builds. LLVM frees nothing at exit, and must handle its own crashes.
// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl*): the name is AddressSanitizer's.
const char *__asan_default_options(void) {
  return "detect_leaks=0:handle_segv=0:handle_sigbus=0:handle_sigfpe=0:use_sigaltstack=0:"
         "alloc_dealloc_mismatch=0:new_delete_type_mismatch=0:allocator_may_return_null=1";
}

static void answer(pid_t process) {
  if (send(SOCKET, &process, sizeof process, MSG_NOSIGNAL) < 0 && process > 0) {
    kill(-process, SIGKILL);
  }
}

static void *create_session(const wh_api_t *api, int count, char **arguments) {
  api->ireeCompilerGlobalInitialize();
  api->ireeCompilerSetupGlobalCL(count, arguments, "whittle-worker", /*prints_stacks=*/true);
  void *session = api->ireeCompilerSessionCreate();
  void *context = api->ireeCompilerSessionBorrowContext(session);
  // Threads do not survive a fork.
  api->mlirContextEnableMultithreading(context, false);
  api->mlirContextLoadAllAvailableDialects(context);
  // Otherwise a mistyped dialect parses, and crashes the compiler later.
  api->mlirContextSetAllowUnregisteredDialects(context, false);
  return session;
}

// Forks twice, so that the process that does the work becomes whittle's child.
static pid_t start(const wh_api_t *api, void *session, const char *const *fields) {
  int ends[2];
  if (pipe2(ends, O_CLOEXEC) != 0) return -1;
  pid_t go_between = fork();
  if (go_between == 0) {
    pid_t process = fork();
    if (process == 0) {
      setpgid(0, 0);
      dup2(open("/dev/null", O_RDONLY), SOCKET);
      _exit(wh_request_serve(api, session, fields));
    }
    if (process > 0) setpgid(process, process);
    _exit(write(ends[1], &process, sizeof process) != sizeof process);
  }
  pid_t process = -1;
  int status = 0;
  if (go_between > 0 && waitpid(go_between, &status, 0) > 0 && status == 0 &&
      read(ends[0], &process, sizeof process) != sizeof process) {
    process = -1;
  }
  close(ends[0]);
  close(ends[1]);
  return process;
}

static int serve(const wh_api_t *api, int count, char **arguments) {
  void *session = create_session(api, count, arguments);
  answer(0);
  static char message[WH_REQUEST_BYTES + WH_FIELD_COUNT];
  while (recv(SOCKET, message, WH_REQUEST_BYTES, 0) > 0) {
    const char *fields[WH_FIELD_COUNT] = {message};
    for (size_t i = 1; i < WH_FIELD_COUNT; i++) {
      fields[i] = fields[i - 1] + strlen(fields[i - 1]) + 1;
    }
    answer(start(api, session, fields));
  }
  return EXIT_SUCCESS;
}

int main(int count, char **arguments) {
  bool is_opt = count >= 3 && strcmp(arguments[1], "opt") == 0;
  if (!is_opt && (count < 3 || strcmp(arguments[1], "serve") != 0)) {
    fputs("whittle-worker is started by whittle; see 'whittle --help'\n", stderr);
    return 2;
  }
  wh_api_t api;
  if (!wh_api_load(arguments[2], &api)) return WH_WORKER_BROKEN;
  arguments[2] = is_opt ? "iree-opt" : "iree-compile";
  return is_opt ? api.ireeOptRunMain(count - 2, arguments + 2)
                : serve(&api, count - 2, arguments + 2);
}
