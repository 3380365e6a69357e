// base/janitor.c: the process that cleans up, and the temporary folder that it guards.
#include "base/janitor.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"

static struct {
  pid_t process;
  pid_t owner;
  int socket;
  char folder[PATH_MAX];
} janitor;

// Each message is a group to watch, or its negative to forget. The socket closes with whittle.
static _Noreturn void serve(int socket) {
  setsid();
  dup2(socket, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  wh_arena_t *arena = wh_arena_create();
  WH_LIST(pid_t) groups = {0};
  for (pid_t message = 0; read(STDIN_FILENO, &message, sizeof message) == sizeof message;) {
    if (message > 0) WH_PUSH(arena, groups, message);
    for (size_t i = 0; i < groups.count; i++) {
      if (groups.items[i] == -message) groups.items[i] = groups.items[--groups.count];
    }
  }
  for (size_t i = 0; i < groups.count; i++) kill(-groups.items[i], SIGKILL);
  // A killed process may still add a file before it goes.
  for (int attempt = 0; attempt < 50 && !wh_folder_remove(janitor.folder); attempt++) usleep(10000);
  _exit(0);
}

wh_status_t wh_janitor_start(wh_error_t *err) {
  if (janitor.process) return WH_OK;
  // IREE links through an unquoted shell command, so its files need a plain path.
  const char *parent = getenv("TMPDIR");
  if (!parent || parent[0] != '/' || !wh_path_is_plain(parent)) parent = "/tmp";
  snprintf(janitor.folder, sizeof janitor.folder, "%s/whittle-XXXXXX", parent);
  if (!mkdtemp(janitor.folder)) {
    return wh_error_system(err, "cannot make a temporary folder in '%s'", parent);
  }
  int ends[2];
  bool connected = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
  pid_t process = connected ? fork() : -1;
  if (process < 0) {
    wh_status_t status = wh_error_system(err, "cannot start a process");
    rmdir(janitor.folder);
    return status;
  }
  if (process == 0) serve(ends[1]);
  close(ends[1]);
  janitor.process = process;
  janitor.owner = getpid();
  janitor.socket = ends[0];
  atexit(wh_janitor_finish);
  return WH_OK;
}

static void tell(pid_t message) {
  if (janitor.process) send(janitor.socket, &message, sizeof message, MSG_NOSIGNAL);
}

void wh_janitor_watch(pid_t group) {
  tell(group);
}

void wh_janitor_forget(pid_t group) {
  tell(-group);
}

void wh_janitor_disown(void) {
  janitor.process = 0;
}

void wh_janitor_finish(void) {
  if (!janitor.process || janitor.owner != getpid()) return;
  close(janitor.socket);
  while (waitpid(janitor.process, NULL, 0) < 0 && errno == EINTR) continue;
  janitor.process = 0;
}

static void remove_folder(void *path) {
  wh_folder_remove(path);
}

wh_status_t wh_scratch_folder(wh_arena_t *arena, const char **out_path, wh_error_t *err) {
  WH_TRY(wh_janitor_start(err));
  char *path = (char *)wh_path_join(arena, janitor.folder, "XXXXXX");
  if (!mkdtemp(path)) return wh_error_system(err, "cannot make a folder in '%s'", janitor.folder);
  wh_arena_defer(arena, remove_folder, path);
  *out_path = path;
  return WH_OK;
}

wh_status_t wh_scratch_file(wh_arena_t *arena, const char *name, wh_text_t text,
                            const char **out_path, wh_error_t *err) {
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  *out_path = wh_path_join(arena, folder, name);
  return wh_file_write(*out_path, text, err);
}
