// base/janitor.c: the process that cleans up, and the temporary folder that it guards.
#include "base/janitor.h"

#include <errno.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/statvfs.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/file.h"
#include "base/process_tree.h"

// A program that fills the disk often removes its last file before it ends.
enum { LEAST_FREE_BYTES = 1 << 20 };

typedef enum { WATCH_GROUP, FORGET_GROUP, WATCH_DRAFT, GOODBYE } order_t;

typedef struct {
  order_t order;
  pid_t group;
  char draft[PATH_MAX];  // Sent only up to its NUL.
} message_t;

// What the janitor answers as it starts.
typedef struct {
  int problem;  // An errno, or zero.
  char path[PATH_MAX];
} folder_t;

static struct {
  pid_t process;
  pid_t owner;
  int socket;
  folder_t folder;
} janitor;

// IREE links through an unquoted shell command, so its files need a plain path.
static const char *parent_folder(void) {
  const char *parent = getenv("TMPDIR");
  return parent && parent[0] == '/' && wh_path_is_plain(parent) ? parent : "/tmp";
}

// A killed process may still add a file before it goes.
static void remove_patiently(const char *path) {
  for (int attempt = 0; attempt < 50 && !wh_folder_remove(path); attempt++) usleep(10000);
}

// A job may have started just before whittle could register it, but its log gives it away.
static void clear_wreck(wh_arena_t *arena, wh_strings_t drafts) {
  const char *folder = wh_path_real(arena, janitor.folder.path);
  wh_folder_remove(janitor.folder.path);
  if (folder) wh_processes_kill_logging_in(folder);
  for (size_t i = 0; i < drafts.count; i++) remove_patiently(drafts.items[i]);
}

// The socket closes with whittle.
static void take_orders(wh_arena_t *arena) {
  WH_LIST(pid_t) groups = {0};
  wh_strings_t drafts = {0};
  message_t message = {0};
  while (message.order != GOODBYE && read(STDIN_FILENO, &message, sizeof message) > 0) {
    if (message.order == WATCH_GROUP) WH_PUSH(arena, groups, message.group);
    if (message.order == WATCH_DRAFT)
      WH_PUSH(arena, drafts, wh_string_copy(arena, wh_text_of(message.draft)));
    for (size_t i = 0; message.order == FORGET_GROUP && i < groups.count; i++) {
      if (groups.items[i] == message.group) groups.items[i] = groups.items[--groups.count];
    }
  }
  for (size_t i = 0; i < groups.count; i++) kill(-groups.items[i], SIGKILL);
  if (message.order != GOODBYE) clear_wreck(arena, drafts);
}

// The janitor makes the folder itself, so that there is no moment when nobody would remove it.
static _Noreturn void serve(int socket) {
  setsid();
  const int signals[] = {SIGINT, SIGTERM, SIGHUP};
  for (size_t i = 0; i < WH_COUNT_OF(signals); i++) signal(signals[i], SIG_IGN);
  dup2(socket, STDIN_FILENO);
  closefrom(STDIN_FILENO + 1);
  folder_t *folder = &janitor.folder;
  snprintf(folder->path, sizeof folder->path, "%s/whittle-XXXXXX", parent_folder());
  folder->problem = mkdtemp(folder->path) ? 0 : errno;
  send(STDIN_FILENO, folder, sizeof *folder, MSG_NOSIGNAL);
  if (!folder->problem) {
    take_orders(wh_arena_create());
    remove_patiently(folder->path);
  }
  _exit(0);
}

static wh_status_t await_folder(wh_error_t *err) {
  janitor.folder.problem = ECHILD;
  while (recv(janitor.socket, &janitor.folder, sizeof janitor.folder, 0) < 0 && errno == EINTR)
    continue;
  if (!janitor.folder.problem) return WH_OK;
  wh_janitor_finish();
  return wh_error_set(err, WH_SYSTEM,
                      "cannot make a temporary folder in '%s': %s; set TMPDIR to a writable "
                      "folder with a plain, absolute path",
                      parent_folder(), strerror(janitor.folder.problem));
}

wh_status_t wh_janitor_start(wh_error_t *err) {
  if (janitor.process) return WH_OK;
  int ends[2];
  bool connected = socketpair(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0, ends) == 0;
  pid_t process = connected ? fork() : -1;
  if (process < 0) return wh_error_system(err, "cannot start a process");
  if (process == 0) serve(ends[1]);
  close(ends[1]);
  janitor.process = process;
  janitor.owner = getpid();
  janitor.socket = ends[0];
  atexit(wh_janitor_finish);
  return await_folder(err);
}

static void tell(order_t order, pid_t group, const char *draft) {
  if (!janitor.process) return;
  message_t message = {order, group};
  snprintf(message.draft, sizeof message.draft, "%s", draft);
  size_t size = offsetof(message_t, draft) + strlen(message.draft) + 1;
  while (send(janitor.socket, &message, size, MSG_NOSIGNAL) < 0 && errno == EINTR) continue;
}

void wh_janitor_watch(pid_t group) {
  tell(WATCH_GROUP, group, "");
}

void wh_janitor_forget(pid_t group) {
  tell(FORGET_GROUP, group, "");
}

bool wh_path_is_scratch(const char *path) {
  return janitor.process && wh_string_starts_with(path, janitor.folder.path);
}

void wh_janitor_watch_draft(const char *path) {
  if (!wh_path_is_scratch(path)) tell(WATCH_DRAFT, 0, path);
}

void wh_janitor_disown(void) {
  janitor.process = 0;
}

void wh_janitor_finish(void) {
  if (!janitor.process || janitor.owner != getpid()) return;
  tell(GOODBYE, 0, "");
  close(janitor.socket);
  while (waitpid(janitor.process, NULL, 0) < 0 && errno == EINTR) continue;
  janitor.process = 0;
}

wh_status_t wh_scratch_blame_disk(wh_error_t *err) {
  return wh_error_set(err, WH_SYSTEM,
                      "the temporary files in '%s' do not fit: %s; make room there, or set TMPDIR",
                      parent_folder(), strerror(ENOSPC));
}

wh_status_t wh_scratch_check_room(wh_error_t *err) {
  struct statvfs disk;
  if (!janitor.process || statvfs(janitor.folder.path, &disk) != 0) return WH_OK;
  // Some file systems count neither blocks nor files, and some keep blocks for root.
  fsblkcnt_t blocks = geteuid() == 0 ? disk.f_bfree : disk.f_bavail;
  bool is_full = (disk.f_blocks && blocks * disk.f_frsize < LEAST_FREE_BYTES) ||
                 (disk.f_files && !disk.f_ffree);
  return is_full ? wh_scratch_blame_disk(err) : WH_OK;
}

static void remove_folder(void *path) {
  wh_folder_remove(path);
}

wh_status_t wh_scratch_folder(wh_arena_t *arena, const char **out_path, wh_error_t *err) {
  WH_TRY(wh_janitor_start(err));
  char *path = (char *)wh_path_join(arena, janitor.folder.path, "XXXXXX");
  if (!mkdtemp(path))
    return wh_error_system(err, "cannot make a folder in '%s'", janitor.folder.path);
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
