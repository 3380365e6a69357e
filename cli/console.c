// cli/console.c: guards the standard streams, and keeps one status line below the notes.
#include "cli/console.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/file.h"
#include "base/text.h"

static const double REDRAW_SECONDS = 0.08;
static const double SECONDS_BETWEEN_TALLIES = 60;

static struct {
  char text[256];
  double first_set;
  double last_drawn;
  int columns_on_screen;
} status;

typedef struct {
  int descriptor;
  unsigned char lead;  // Of the UTF-8 character that is under way.
  int bytes_to_come;
} guard_t;

// UTF-8 spells the controls U+0080 to U+009F with the lead 0xC2, so that is held back for a byte.
// Such a byte on its own is a control too, to a terminal that reads Latin-1.
static void guard_byte(guard_t *guard, unsigned char byte, wh_buffer_t *safe) {
  bool continues = guard->bytes_to_come > 0 && byte >= 0x80 && byte < 0xc0;
  bool was_held = guard->bytes_to_come > 0 && guard->lead == 0xc2;
  bool is_control = (byte < ' ' && byte != '\n' && byte != '\t') ||
                    (byte >= 0x7f && byte < 0xa0 && (!continues || was_held));
  if (was_held && !(continues && is_control)) wh_buffer_add(safe, "\xc2");
  if (!continues) guard->lead = byte;
  guard->bytes_to_come =
      continues ? guard->bytes_to_come - 1 : (byte >= 0xc2) + (byte >= 0xe0) + (byte >= 0xf0);
  if (is_control) {
    wh_buffer_format(safe, "\\u%04x", byte);
  } else if (byte != 0xc2) {
    wh_buffer_append(safe, (wh_text_t){(const char *)&byte, 1});
  }
}

static ssize_t write_guarded(void *cookie, const char *data, size_t size) {
  guard_t *guard = cookie;
  wh_buffer_t safe = {.arena = wh_arena_create()};
  for (size_t i = 0; i < size; i++) guard_byte(guard, (unsigned char)data[i], &safe);
  bool is_written = wh_text_put((wh_text_t){safe.data, safe.size}, guard->descriptor);
  int problem = errno;
  wh_arena_destroy(safe.arena);
  errno = problem;
  return is_written ? (ssize_t)size : 0;
}

static FILE *open_guarded(guard_t *guard, int buffering) {
  FILE *stream = fopencookie(guard, "w", (cookie_io_functions_t){.write = write_guarded});
  if (!stream) abort();
  setvbuf(stream, NULL, buffering, BUFSIZ);
  return stream;
}

void wh_console_guard(void) {
  static guard_t output = {STDOUT_FILENO}, errors = {STDERR_FILENO};
  stdout = open_guarded(&output, isatty(STDOUT_FILENO) ? _IOLBF : _IOFBF);
  stderr = open_guarded(&errors, _IOLBF);
}

static int descriptor_of(const FILE *stream) {
  return stream == stdout ? STDOUT_FILENO : STDERR_FILENO;
}

static bool is_terminal(const FILE *stream) {
  return isatty(descriptor_of(stream)) && !wh_string_equal(getenv("TERM"), "dumb");
}

// Goes round the guard.
static void steer(FILE *stream, const char *code) {
  fflush(stream);
  wh_text_put(wh_text_of(code), descriptor_of(stream));
}

void wh_console_style(FILE *stream, wh_style_t style) {
  static const char *const codes[] = {
      [WH_STYLE_PLAIN] = "\033[0m",  [WH_STYLE_STRONG] = "\033[1m",
      [WH_STYLE_FAINT] = "\033[2m",  [WH_STYLE_GOOD] = "\033[1;32m",
      [WH_STYLE_BAD] = "\033[1;31m", [WH_STYLE_DOUBTFUL] = "\033[1;33m"};
  const char *refusal = getenv("NO_COLOR");
  if (!(refusal && *refusal) && is_terminal(stream)) steer(stream, codes[style]);
}

// With spaces, so that under NO_COLOR no escape code is written at all.
static void erase_status(void) {
  if (status.columns_on_screen == 0) return;
  steer(stderr, "\r");
  fprintf(stderr, "%*s", status.columns_on_screen, "");
  steer(stderr, "\r");
  status.columns_on_screen = 0;
}

void wh_console_error(const char *message) {
  erase_status();
  wh_console_style(stderr, WH_STYLE_BAD);
  fputs("whittle:", stderr);
  wh_console_style(stderr, WH_STYLE_PLAIN);
  fprintf(stderr, " %s\n", message);
}

static void print_note(const char *text) {
  erase_status();
  fprintf(stderr, "whittle: %s\n", text);
}

static void draw_status(void) {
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
  steer(stderr, "\r");
  fprintf(stderr, "%-*.*s", status.columns_on_screen, columns, line);
  fflush(stderr);
}

void wh_console_clear(void) {
  erase_status();
  status.text[0] = '\0';
}

static void set_status(const char *text) {
  if (status.first_set == 0) status.first_set = wh_clock_now();
  snprintf(status.text, sizeof status.text, "%s", text);
  draw_status();
}

// A job's log has no status line, so it gets a note now and then.
static void show_tally(const char *text) {
  static double last_noted;
  if (last_noted == 0) last_noted = wh_clock_now();
  if (isatty(STDERR_FILENO) || wh_clock_now() - last_noted <= SECONDS_BETWEEN_TALLIES) {
    set_status(text);
    return;
  }
  last_noted = wh_clock_now();
  print_note(text);
}

void wh_console_show(wh_event_t event) {
  switch (event.kind) {
    case WH_EVENT_NOTE: print_note(event.text); break;
    case WH_EVENT_STEP: set_status(event.text); break;
    case WH_EVENT_TALLY: show_tally(event.text); break;
    case WH_EVENT_TICK: draw_status(); break;
    case WH_EVENT_DONE: wh_console_clear(); break;
  }
}
