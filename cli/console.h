// cli/console.h: shows events on standard error, guards the terminal, and colours text.
#ifndef WH_CLI_CONSOLE_H
#define WH_CLI_CONSOLE_H

#include <stdio.h>

#include "base/event.h"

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

// The listener for base/event.h. A note gets a line, "whittle: TEXT". A step goes on the status
// line, which only a terminal shows.
void wh_console_show(wh_event_t event);
// For the error that ends whittle.
void wh_console_error(const char *message);
// Removes the status line. Call it before writing to standard output.
void wh_console_clear(void);

#endif
