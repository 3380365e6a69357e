// base/http.h: HTTP requests that are bounded in size, time, redirects and hosts.
#ifndef WH_BASE_HTTP_H
#define WH_BASE_HTTP_H

#include "base/text.h"

typedef struct {
  const char *url;
  const char *method;    // NULL for GET.
  const char *body;      // May be NULL.
  wh_strings_t headers;  // Sent only to the origin of `url`, since they may hold a token.
  // Where it may go, at first and after each redirect. One may be `https://*.example.com`.
  wh_strings_t origins;
  size_t most_bytes;
  double seconds;  // For all redirects together.
} wh_http_request_t;

typedef struct {
  long code;
  wh_strings_t headers;
  wh_text_t body;
} wh_http_response_t;

// Any final code is a success. Gives WH_INVALID for an origin that is not allowed, WH_LIMIT at a
// limit, and WH_SYSTEM if the server cannot be reached.
wh_status_t wh_http_send(wh_arena_t *arena, const wh_http_request_t *request,
                         wh_http_response_t *out_response, wh_error_t *err);

// NULL if there is none of that name, in any case.
const char *wh_http_header(const wh_http_response_t *response, const char *name);

// `scheme://host` in lower case, with a port unless it is the usual one. NULL unless the URL is
// HTTP or HTTPS, with no user name.
const char *wh_url_origin(wh_arena_t *arena, const char *url);

#endif
