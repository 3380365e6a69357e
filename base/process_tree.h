// base/process_tree.h: what /proc says about a process and its descendants.
#ifndef WH_BASE_PROCESS_TREE_H
#define WH_BASE_PROCESS_TREE_H

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

// Resident bytes of the whole tree, without the files that it has mapped.
size_t wh_process_tree_memory(pid_t root);

typedef struct {
  double seconds;     // On a core, over all threads and the children that have ended.
  bool wants_to_run;  // A thread runs, or waits for a core or a disk.
  bool is_suspended;  // One has been stopped by a signal.
} wh_activity_t;

wh_activity_t wh_process_tree_activity(pid_t root);

// Sends SIGABRT to the thread that is doing the work, so that an LLVM tool prints where it is.
void wh_process_tree_abort(pid_t root);

// Kills each process whose standard error is a file below the real path `folder`, and its group.
void wh_processes_kill_logging_in(const char *folder);

#endif
