// base/event.c: formats events, and hands them to the listener.
#include "base/event.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

static void ignore(wh_event_t event) {
  (void)event;
}

static void (*current_listener)(wh_event_t event) = ignore;

void wh_events_listen(void (*listener)(wh_event_t event)) {
  current_listener = listener;
}

static void emit(wh_event_kind_t kind, const char *format, va_list arguments) {
  char *text = NULL;
  if (vasprintf(&text, format, arguments) < 0) return;
  current_listener((wh_event_t){kind, text});
  free(text);
}

void wh_event_note(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  emit(WH_EVENT_NOTE, format, arguments);
  va_end(arguments);
}

void wh_event_step(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  emit(WH_EVENT_STEP, format, arguments);
  va_end(arguments);
}

void wh_event_tally(const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  emit(WH_EVENT_TALLY, format, arguments);
  va_end(arguments);
}

void wh_event_tick(void) {
  current_listener((wh_event_t){WH_EVENT_TICK});
}

void wh_event_done(void) {
  current_listener((wh_event_t){WH_EVENT_DONE});
}
