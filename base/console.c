// base/console.c: keeps one status line below the notes.
#include "base/console.h"

#include <stdarg.h>
#include <stdbool.h>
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
  int columns_on_screen;
} status;

static bool is_terminal(FILE *stream) {
  return isatty(fileno(stream)) && !wh_string_equal(getenv("TERM"), "dumb");
}

const char *wh_console_style(FILE *stream, wh_style_t style) {
  static const char *const codes[] = {
      [WH_STYLE_PLAIN] = "\033[0m",  [WH_STYLE_STRONG] = "\033[1m",
      [WH_STYLE_FAINT] = "\033[2m",  [WH_STYLE_GOOD] = "\033[1;32m",
      [WH_STYLE_BAD] = "\033[1;31m", [WH_STYLE_DOUBTFUL] = "\033[1;33m"};
  const char *refusal = getenv("NO_COLOR");
  return (refusal && *refusal) || !is_terminal(stream) ? "" : codes[style];
}

// With spaces, so that under NO_COLOR no escape code is written at all.
static void erase_status(void) {
  if (status.columns_on_screen > 0) fprintf(stderr, "\r%*s\r", status.columns_on_screen, "");
  status.columns_on_screen = 0;
}

void wh_console_error(const char *message) {
  erase_status();
  fprintf(stderr, "%swhittle:%s %s\n", wh_console_style(stderr, WH_STYLE_BAD),
          wh_console_style(stderr, WH_STYLE_PLAIN), message);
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
  if (!is_terminal(stderr) || ioctl(STDERR_FILENO, TIOCGWINSZ, &window) != 0) return;
  // A line that wraps cannot be erased.
  int columns = (window.ws_col > 20 ? window.ws_col : 80) - 1;
  char line[sizeof status.text + 32];
  int length = snprintf(line, sizeof line, "%6.1f s  %s", now - status.first_set, status.text);
  status.columns_on_screen = WH_MIN(columns, WH_MAX(length, status.columns_on_screen));
  fprintf(stderr, "\r%-*.*s", status.columns_on_screen, columns, line);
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
