// base/machine.h: how much of the machine this process may use.
#ifndef WH_BASE_MACHINE_H
#define WH_BASE_MACHINE_H

#include <stddef.h>

// Infinite where there is none.
typedef struct {
  double cores;
  double bytes;
} wh_group_limits_t;

// Of the control groups below `root` that the file `membership` lists, as /proc/self/cgroup does.
wh_group_limits_t wh_group_limits_read(const char *root, const char *membership);

// Both honour the limits of a container, a Slurm task or a systemd unit.
size_t wh_machine_cores(void);
size_t wh_machine_bytes(void);
// The model and features of its processor.
const char *wh_machine_processor(void);

#endif
