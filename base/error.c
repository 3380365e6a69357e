// base/error.c: formats error messages.
#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append_cause(wh_error_t *err, const char *cause) {
  size_t used = strlen(err->message);
  size_t room = sizeof err->message - used;
  if (room > 3) snprintf(err->message + used, room, ": %.*s", (int)(room - 3), cause);
}

wh_status_t wh_error_set(wh_error_t *err, wh_status_t status, const char *format, ...) {
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(err->message, sizeof err->message, format, arguments);
  va_end(arguments);
  return status;
}

wh_status_t wh_error_wrap(wh_error_t *err, wh_status_t status, const char *format, ...) {
  wh_error_t cause = *err;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(err->message, sizeof err->message, format, arguments);
  va_end(arguments);
  append_cause(err, cause.message);
  return status;
}

wh_status_t wh_error_system(wh_error_t *err, const char *format, ...) {
  int code = errno;
  va_list arguments;
  va_start(arguments, format);
  vsnprintf(err->message, sizeof err->message, format, arguments);
  va_end(arguments);
  append_cause(err, strerror(code));
  return code == EINTR ? WH_INTERRUPTED : WH_SYSTEM;
}

wh_status_t wh_error_advise(wh_error_t *err, wh_status_t status, const char *advice) {
  size_t size = strlen(err->message);
  snprintf(err->message + size, sizeof err->message - size, "; %s", advice);
  return status;
}
