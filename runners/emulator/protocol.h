// runners/emulator/protocol.h: how whittle configures the emulated GPU, and hears back from it.
//
// The emulator is a library in another process, so the settings are environment variables.
#ifndef WH_RUNNERS_EMULATOR_PROTOCOL_H
#define WH_RUNNERS_EMULATOR_PROTOCOL_H

#define WH_EMULATOR_LIBRARY "libamdhip64.so"
// What the device calls itself.
#define WH_EMULATOR_NAME "whittle's emulated GPU"

// How many threads may run workgroups. The default is one.
#define WH_EMULATOR_THREADS "WHITTLE_EMULATOR_THREADS"
// If it is 1, workgroups and their waves run from the last to the first.
#define WH_EMULATOR_REVERSE "WHITTLE_EMULATOR_REVERSE"
// If it is 0, shared memory is not watched for races.
#define WH_EMULATOR_RACES "WHITTLE_EMULATOR_RACES"
// Makes it play a real driver that fails. See hip/injection.h.
#define WH_EMULATOR_FAULTS "WHITTLE_EMULATOR_FAULTS"
// A file that gets a line for each report: its kind's letter, a tab, a title, a tab and a message.
#define WH_EMULATOR_REPORTS "WHITTLE_EMULATOR_REPORTS"

// Every byte that nothing has written. As an f32 it is -4.316e8.
enum { WH_FILL_BYTE = 0xCD };

typedef enum {
  WH_GPU_HAZARD = 'H',       // The kernel is faulty, but hardware would go on, and so does the run.
  WH_GPU_FAULT = 'F',        // The kernel is faulty, and the run ends.
  WH_GPU_UNSUPPORTED = 'U',  // The emulator cannot go on. That says nothing about the kernel.
} wh_gpu_report_kind_t;

#endif
