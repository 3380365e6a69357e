// base/console.h: notes and live progress on standard error, and colour.
#ifndef WH_BASE_CONSOLE_H
#define WH_BASE_CONSOLE_H

#include <stdio.h>

#include "base/error.h"

typedef enum {
  WH_STYLE_PLAIN,
  WH_STYLE_STRONG,
  WH_STYLE_FAINT,
  WH_STYLE_GOOD,
  WH_STYLE_BAD,
  WH_STYLE_DOUBTFUL,
} wh_style_t;

// From now on, `stdout` and `stderr` spell each control character but a newline or a tab as JSON
// does, whoever prints it. Only the functions below can then steer a terminal.
void wh_console_guard(void);

// Switches `stdout` or `stderr` to `style`, if it is a terminal and NO_COLOR is not set.
void wh_console_style(FILE *stream, wh_style_t style);

// Prints "whittle: MESSAGE" on a line of its own.
void wh_console_note(const char *format, ...) WH_PRINTF(1);
// Likewise, for the error that ends whittle.
void wh_console_error(const char *message);

// Sets the status line, which only a terminal shows.
void wh_console_progress(const char *format, ...) WH_PRINTF(1);
// Redraws the status line, so that its clock runs during a wait.
void wh_console_tick(void);
// Removes the status line. Call it before writing to standard output.
void wh_console_clear(void);

// Seconds since some fixed moment; never goes back.
double wh_clock_now(void);

#endif
