// base/console.h: notes and live progress, on standard error.
#ifndef WH_BASE_CONSOLE_H
#define WH_BASE_CONSOLE_H

#include "base/error.h"

// Prints "whittle: MESSAGE" on a line of its own.
void wh_console_note(const char *format, ...) WH_PRINTF(1);

// Sets the status line, which only a terminal shows.
void wh_console_progress(const char *format, ...) WH_PRINTF(1);
// Redraws the status line, so that its clock runs during a wait.
void wh_console_tick(void);
// Removes the status line. Call it before writing to standard output.
void wh_console_clear(void);

// Seconds since some fixed moment; never goes back.
double wh_clock_now(void);

#endif
