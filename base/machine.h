// base/machine.h: how much of the machine this process may use.
#ifndef WH_BASE_MACHINE_H
#define WH_BASE_MACHINE_H

#include <stddef.h>

// Both honour a container's limits.
size_t wh_machine_cores(void);
size_t wh_machine_bytes(void);
// The model and features of its processor.
const char *wh_machine_processor(void);

#endif
