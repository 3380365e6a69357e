// base/process_tree.c: reads the memory and activity of a process tree from /proc.
#include "base/process_tree.h"

#include <limits.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/regex.h"

typedef struct {
  pid_t process;
  pid_t thread;
} thread_t;

typedef WH_LIST(thread_t) threads_t;

// Empty once the thread is gone.
static const char *read_proc(wh_arena_t *arena, thread_t thread, const char *name) {
  const char *path =
      wh_string_format(arena, "/proc/%d/task/%d/%s", thread.process, thread.thread, name);
  wh_text_t text;
  wh_error_t ignored;
  wh_file_read(arena, path, &text, &ignored);
  return wh_string_copy(arena, text);
}

static void list_threads(wh_arena_t *arena, pid_t process, threads_t *threads) {
  wh_strings_t tasks =
      wh_folder_glob(arena, wh_string_format(arena, "/proc/%d/task", process), "*");
  for (size_t i = 0; i < tasks.count; i++) {
    thread_t thread = {process, (pid_t)strtol(wh_path_name(tasks.items[i]), NULL, 10)};
    WH_PUSH(arena, *threads, thread);
    wh_strings_t children = wh_strings_split(arena, read_proc(arena, thread, "children"), " ");
    for (size_t j = 0; j < children.count; j++) {
      list_threads(arena, (pid_t)strtol(children.items[j], NULL, 10), threads);
    }
  }
}

size_t wh_process_tree_memory(pid_t root) {
  wh_arena_t *arena = wh_arena_create();
  threads_t threads = {0};
  list_threads(arena, root, &threads);
  size_t pages = 0;
  for (size_t i = 0; i < threads.count; i++) {
    if (threads.items[i].thread != threads.items[i].process) continue;
    // The fields are pages in all, resident, and resident from files.
    wh_strings_t fields = wh_strings_split(arena, read_proc(arena, threads.items[i], "statm"), " ");
    if (fields.count < 3) continue;
    pages += strtoull(fields.items[1], NULL, 10) - strtoull(fields.items[2], NULL, 10);
  }
  wh_arena_destroy(arena);
  return pages * (size_t)sysconf(_SC_PAGESIZE);
}

// The fields of a `stat` file from the state on. The name before them may hold anything.
static wh_strings_t fields_of(wh_arena_t *arena, const char *stat) {
  const char *after_name = strrchr(stat, ')');
  return wh_strings_split(arena, after_name ? after_name + 1 : "", " ");
}

static char state_of(wh_arena_t *arena, thread_t thread) {
  wh_strings_t fields = fields_of(arena, read_proc(arena, thread, "stat"));
  if (!fields.count) return 'X';
  return fields.items[0][0];
}

static bool is_running(wh_arena_t *arena, thread_t thread) {
  return state_of(arena, thread) == 'R';
}

static double seconds_on_core(wh_arena_t *arena, pid_t process) {
  enum { FIRST_TIME = 11, LAST_TIME = 14 };  // utime, stime, cutime and cstime.
  wh_text_t stat;
  wh_error_t ignored;
  wh_file_read(arena, wh_string_format(arena, "/proc/%d/stat", process), &stat, &ignored);
  wh_strings_t fields = fields_of(arena, wh_string_copy(arena, stat));
  double ticks = 0;
  for (size_t i = FIRST_TIME; i <= LAST_TIME && i < fields.count; i++)
    ticks += strtod(fields.items[i], NULL);
  return ticks / (double)sysconf(_SC_CLK_TCK);
}

wh_activity_t wh_process_tree_activity(pid_t root) {
  wh_arena_t *arena = wh_arena_create();
  threads_t threads = {0};
  list_threads(arena, root, &threads);
  wh_activity_t activity = {0};
  for (const thread_t *thread = threads.items; thread < WH_END(threads); thread++) {
    char state = state_of(arena, *thread);
    activity.wants_to_run |= state == 'R' || state == 'D';
    activity.is_suspended |= state == 'T';
    if (thread->thread == thread->process)
      activity.seconds += seconds_on_core(arena, thread->process);
  }
  wh_arena_destroy(arena);
  return activity;
}

// For a stopped thread, whose `syscall` file ends with its program counter.
static bool is_inside_libc(wh_arena_t *arena, thread_t thread) {
  const char *last_field = strrchr(read_proc(arena, thread, "syscall"), ' ');
  if (!last_field) return false;
  unsigned long long counter = strtoull(last_field, NULL, 16);
  wh_text_t maps = wh_text_of(read_proc(arena, thread, "maps"));
  const wh_regex_t *libc = wh_regex_of("^(\\w+)-(\\w+) r-x.*/libc[.-]");
  for (wh_match_t range; wh_regex_next(libc, &maps, &range);) {
    if (counter >= strtoull(range.groups[1].data, NULL, 16) &&
        counter < strtoull(range.groups[2].data, NULL, 16)) {
      return true;
    }
  }
  return false;
}

// LLVM's signal handler allocates, so it deadlocks if it interrupts malloc.
static void stop_outside_libc(wh_arena_t *arena, thread_t thread) {
  for (int attempt = 0; attempt < 20; attempt++) {
    kill(thread.process, SIGCONT);
    usleep(300);
    kill(thread.process, SIGSTOP);
    for (int wait = 0; wait < 200 && is_running(arena, thread); wait++) usleep(500);
    if (!is_inside_libc(arena, thread)) return;
  }
}

void wh_process_tree_abort(pid_t root) {
  wh_arena_t *arena = wh_arena_create();
  threads_t threads = {0};
  list_threads(arena, root, &threads);
  thread_t busy = {root, root};
  for (size_t i = threads.count; i-- > 0;) {
    if (!is_running(arena, threads.items[i])) continue;
    busy = threads.items[i];
    stop_outside_libc(arena, busy);
    break;
  }
  tgkill(busy.process, busy.thread, SIGABRT);
  kill(busy.process, SIGCONT);
  wh_arena_destroy(arena);
}

void wh_processes_kill_logging_in(const char *folder) {
  wh_arena_t *arena = wh_arena_create();
  const char *prefix = wh_path_join(arena, folder, "");
  wh_strings_t processes = wh_folder_glob(arena, "/proc", "[0-9]*");
  for (size_t i = 0; i < processes.count; i++) {
    char log[PATH_MAX] = "";
    if (readlink(wh_path_join(arena, processes.items[i], "fd/2"), log, sizeof log - 1) < 0 ||
        !wh_string_starts_with(log, prefix)) {
      continue;
    }
    pid_t process = (pid_t)strtol(wh_path_name(processes.items[i]), NULL, 10);
    // As a group, 1 would mean every process.
    if (process > 1 && kill(-process, SIGKILL) != 0) kill(process, SIGKILL);
  }
  wh_arena_destroy(arena);
}
