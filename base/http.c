// base/http.c: HTTP requests. It drives libcurl, and follows redirects itself so that it can check
// each one.
#include "base/http.h"

#include <ctype.h>
#include <curl/curl.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/file.h"
#include "base/job.h"

enum { MOST_REDIRECTS = 5, MOST_HEADERS = 200, CONNECT_SECONDS = 20 };

typedef struct {
  wh_buffer_t body;
  wh_strings_t headers;
  size_t most_bytes;
  bool is_too_large;
} transfer_t;

static const char *part_of(wh_arena_t *arena, CURLU *url, CURLUPart part) {
  char *text = NULL;
  if (curl_url_get(url, part, &text, CURLU_NO_DEFAULT_PORT) != CURLUE_OK) return NULL;
  for (char *at = text; *at; at++) *at = (char)tolower((unsigned char)*at);
  wh_arena_defer(arena, curl_free, text);
  return text;
}

const char *wh_url_origin(wh_arena_t *arena, const char *url) {
  CURLU *parsed = curl_url();
  bool is_url =
      parsed && curl_url_set(parsed, CURLUPART_URL, url, CURLU_DISALLOW_USER) == CURLUE_OK;
  const char *scheme = is_url ? part_of(arena, parsed, CURLUPART_SCHEME) : NULL;
  const char *host = is_url ? part_of(arena, parsed, CURLUPART_HOST) : NULL;
  const char *port = is_url ? part_of(arena, parsed, CURLUPART_PORT) : NULL;
  curl_url_cleanup(parsed);
  if (!host || !wh_strings_contain(WH_STRINGS("http", "https"), scheme)) return NULL;
  return wh_string_format(arena, "%s://%s%s%s", scheme, host, port ? ":" : "", port ? port : "");
}

static bool is_allowed(wh_strings_t origins, const char *origin) {
  for (size_t i = 0; origin && i < origins.count; i++) {
    const char *allowed = origins.items[i];
    const char *star = strchr(allowed, '*');
    if (!star ? wh_string_equal(allowed, origin)
              : strncmp(allowed, origin, (size_t)(star - allowed)) == 0 &&
                    wh_string_ends_with(origin, star + 1))
      return true;
  }
  return false;
}

static size_t take_body(char *data, size_t size, size_t count, void *context) {
  transfer_t *transfer = context;
  transfer->is_too_large = transfer->body.size + size * count > transfer->most_bytes;
  if (transfer->is_too_large) return 0;
  wh_buffer_append(&transfer->body, (wh_text_t){data, size * count});
  return size * count;
}

static size_t take_header(char *data, size_t size, size_t count, void *context) {
  transfer_t *transfer = context;
  wh_arena_t *arena = transfer->body.arena;
  WH_PUSH(arena, transfer->headers,
          wh_string_copy(arena, wh_text_trim((wh_text_t){data, size * count})));
  return transfer->headers.count > MOST_HEADERS ? 0 : size * count;
}

static int is_interrupted(void *context, curl_off_t a, curl_off_t b, curl_off_t c, curl_off_t d) {
  (void)context, (void)a, (void)b, (void)c, (void)d;
  wh_event_tick();
  return wh_jobs_caught_signal() != 0;
}

// A libcurl that came in whittle's wheel knows only where its own distribution keeps them.
static void choose_certificates(CURL *curl) {
  const char *files[] = {getenv("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt",
                         "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/ca-bundle.pem",
                         "/etc/ssl/cert.pem"};
  for (size_t i = 0; i < WH_COUNT_OF(files); i++) {
    if (!files[i] || !wh_file_is_regular(files[i])) continue;
    curl_easy_setopt(curl, CURLOPT_CAINFO, files[i]);
    return;
  }
}

static void configure(CURL *curl, const wh_http_request_t *request, transfer_t *transfer) {
  curl_easy_setopt(curl, CURLOPT_URL, request->url);
  curl_easy_setopt(curl, CURLOPT_USERAGENT, "whittle/" WH_VERSION);
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request->method);
  if (request->body) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request->body);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT_MS, (long)WH_MAX(request->seconds * 1000, 1));
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, (long)CONNECT_SECONDS);
  curl_easy_setopt(curl, CURLOPT_MAXFILESIZE_LARGE, (curl_off_t)request->most_bytes);
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, take_body);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, transfer);
  curl_easy_setopt(curl, CURLOPT_HEADERFUNCTION, take_header);
  curl_easy_setopt(curl, CURLOPT_HEADERDATA, transfer);
  curl_easy_setopt(curl, CURLOPT_XFERINFOFUNCTION, is_interrupted);
  curl_easy_setopt(curl, CURLOPT_NOPROGRESS, 0L);
}

// One request. Gives where it redirects to, or NULL.
static wh_status_t exchange(wh_arena_t *arena, const wh_http_request_t *request,
                            wh_http_response_t *response, const char **out_next, wh_error_t *err) {
  CURL *curl = curl_easy_init();
  if (!curl) return wh_error_set(err, WH_SYSTEM, "libcurl does not start");
  transfer_t transfer = {.body = {.arena = arena}, .most_bytes = request->most_bytes};
  struct curl_slist *headers = NULL;
  for (size_t i = 0; i < request->headers.count; i++)
    headers = curl_slist_append(headers, request->headers.items[i]);
  configure(curl, request, &transfer);
  choose_certificates(curl);
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers);
  CURLcode result = curl_easy_perform(curl);

  *response =
      (wh_http_response_t){.headers = transfer.headers, .body = wh_buffer_text(&transfer.body)};
  char *next = NULL;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &response->code);
  curl_easy_getinfo(curl, CURLINFO_REDIRECT_URL, &next);
  // Newer versions of libcurl also give the `Location` of a 201, which is no redirect.
  *out_next = next && response->code / 100 == 3 ? wh_string_copy(arena, wh_text_of(next)) : NULL;
  curl_easy_cleanup(curl);
  curl_slist_free_all(headers);

  if (result == CURLE_ABORTED_BY_CALLBACK) return wh_error_set(err, WH_INTERRUPTED, "interrupted");
  if (transfer.is_too_large || result == CURLE_FILESIZE_EXCEEDED)
    return wh_error_set(err, WH_LIMIT, "it is larger than %g MB",
                        (double)request->most_bytes / (1 << 20));
  if (result == CURLE_OPERATION_TIMEDOUT) return wh_error_set(err, WH_LIMIT, "it takes too long");
  return result == CURLE_OK ? WH_OK
                            : wh_error_set(err, WH_SYSTEM, "%s", curl_easy_strerror(result));
}

wh_status_t wh_http_send(wh_arena_t *arena, const wh_http_request_t *request,
                         wh_http_response_t *out_response, wh_error_t *err) {
  *out_response = (wh_http_response_t){0};
  wh_http_request_t hop = *request;
  const char *home = wh_url_origin(arena, request->url);
  double deadline = wh_clock_now() + request->seconds;
  for (int redirects = 0; redirects <= MOST_REDIRECTS; redirects++) {
    const char *origin = wh_url_origin(arena, hop.url);
    if (!is_allowed(request->origins, origin)) {
      return wh_error_set(err, WH_INVALID, "%s%s is not an allowed host",
                          redirects ? "it redirects, and " : "", origin ? origin : "its target");
    }
    if (!wh_string_equal(origin, home)) hop.headers = (wh_strings_t){0};
    hop.seconds = deadline - wh_clock_now();
    const char *next = NULL;
    WH_TRY(exchange(arena, &hop, out_response, &next, err));
    if (!next) return WH_OK;
    hop.url = next;
  }
  return wh_error_set(err, WH_LIMIT, "it redirects more than %d times", MOST_REDIRECTS);
}

const char *wh_http_header(const wh_http_response_t *response, const char *name) {
  size_t size = strlen(name);
  for (size_t i = response->headers.count; i-- > 0;) {
    const char *line = response->headers.items[i];
    if (strncasecmp(line, name, size) == 0 && line[size] == ':')
      return line + size + 1 + strspn(line + size + 1, " \t");
  }
  return NULL;
}
