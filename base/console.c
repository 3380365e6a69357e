// base/console.c: keeps one status line below the notes.
#include "base/console.h"

#include <stdarg.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "base/text.h"

static const double REDRAW_SECONDS = 0.08;

static struct {
  char text[256];
  double first_set;
  double last_drawn;
  bool is_on_screen;
} status;

static void erase_status(void) {
  if (status.is_on_screen) fputs("\r\033[K", stderr);
  status.is_on_screen = false;
}

void wh_console_note(const char *format, ...) {
  erase_status();
  va_list arguments;
  va_start(arguments, format);
  fputs("whittle: ", stderr);
  vfprintf(stderr, format, arguments);
  fputc('\n', stderr);
  va_end(arguments);
}

void wh_console_progress(const char *format, ...) {
  if (status.first_set == 0) status.first_set = wh_clock_now();
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(status.text, sizeof status.text, format, arguments);
  va_end(arguments);
  wh_console_tick();
}

void wh_console_tick(void) {
  double now = wh_clock_now();
  if (!status.text[0] || now - status.last_drawn < REDRAW_SECONDS) return;
  status.last_drawn = now;
  struct winsize window;
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) return;
  if (wh_string_equal(getenv("TERM"), "dumb")) return;
  // A line that wraps cannot be erased.
  int room = (window.ws_col > 20 ? window.ws_col : 80) - 11;
  fprintf(stderr, "\r\033[K%6.1f s  %.*s", now - status.first_set, room, status.text);
  status.is_on_screen = true;
}

void wh_console_clear(void) {
  erase_status();
  status.text[0] = '\0';
}

double wh_clock_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}
