// base/error.h: statuses, and a message that gathers context on its way up.
#ifndef WH_BASE_ERROR_H
#define WH_BASE_ERROR_H

#define WH_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

typedef enum {
  WH_OK,
  WH_INVALID,      // The user's arguments or files are wrong.
  WH_UNAVAILABLE,  // A toolchain or program is missing and cannot be fetched.
  WH_SYSTEM,       // The operating system refused.
  WH_LIMIT,        // A limit of size, depth or time was reached.
  WH_INTERRUPTED,  // A signal asked whittle to stop.
} wh_status_t;

typedef struct {
  char message[4096];
} wh_error_t;

// Each of these writes the message, and returns the status for the caller to return.
wh_status_t wh_error_set(wh_error_t *err, wh_status_t status, const char *format, ...) WH_PRINTF(3);
// Puts "CONTEXT: " before the message.
wh_status_t wh_error_wrap(wh_error_t *err, wh_status_t status, const char *format, ...)
    WH_PRINTF(3);
// Puts "; ADVICE" after the message.
wh_status_t wh_error_advise(wh_error_t *err, wh_status_t status, const char *advice);
// Puts ": " and errno's description after the message.
wh_status_t wh_error_system(wh_error_t *err, const char *format, ...) WH_PRINTF(2);

// Returns early on failure. Only for functions whose resources all belong to an arena.
#define WH_TRY(call)                            \
  do {                                          \
    wh_status_t try_status = (call);            \
    if (try_status != WH_OK) return try_status; \
  } while (0)

#endif
