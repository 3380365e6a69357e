// triage/github.c: requests, pages and rate limits, as GitHub's REST documentation has them.
#include "triage/github.h"

#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "base/clock.h"
#include "base/encoding.h"
#include "base/event.h"
#include "base/http.h"
#include "base/job.h"
#include "base/regex.h"

enum { MOST_PAGES = 30, MOST_RETRIES = 3, LARGEST_ANSWER = 32 << 20 };
enum {
  HTTP_REDIRECT = 300,
  HTTP_UNAUTHORIZED = 401,
  HTTP_FORBIDDEN = 403,
  HTTP_NOT_FOUND = 404,
  HTTP_TOO_MANY = 429,
  HTTP_SERVER_ERROR = 500
};
static const double ANSWER_SECONDS = 60;
static const double SECONDARY_LIMIT_SECONDS = 60;
static const double LONGEST_WAIT_SECONDS = 300;

typedef struct {
  const char *url;
  const char *method;  // NULL for GET.
  const char *body;
  wh_http_response_t response;
  json_t *json;
} call_t;

static const char *address(wh_arena_t *arena, const char *variable, const char *usual) {
  const char *value = getenv(variable);
  return wh_regex_replace(arena, wh_regex_of("/+\\z"), value && *value ? value : usual, "");
}

wh_github_t wh_github_from_environment(wh_arena_t *arena) {
  wh_github_t github = {address(arena, "GITHUB_SERVER_URL", "https://github.com")};
  bool is_public = wh_string_equal(github.server, "https://github.com");
  github.api = address(
      arena, "GITHUB_API_URL",
      is_public ? "https://api.github.com" : wh_string_format(arena, "%s/api/v3", github.server));
  // The first comes first, as for `gh`.
  const char *const variables[] = {"GH_TOKEN", "GITHUB_TOKEN"};
  for (size_t i = 0; i < WH_COUNT_OF(variables); i++) {
    char *value = getenv(variables[i]);
    if (!value) continue;
    if (*value && !github.token)
      github.token = wh_string_printable(arena, wh_text_trim(wh_text_of(value)));
    // unsetenv alone would leave it in /proc/PID/environ.
    memset(value, 0, strlen(value));
    unsetenv(variables[i]);
  }
  return github;
}

wh_status_t wh_github_issue_path(wh_arena_t *arena, const wh_github_t *github, const char *url,
                                 const char **out_path, wh_error_t *err) {
  wh_match_t match;
  const char *origin =
      wh_url_origin(arena, wh_string_replace(arena, url, "://www.github.com/", "://github.com/"));
  if (!origin || !wh_string_equal(origin, wh_url_origin(arena, github->server))) {
    return wh_error_set(err, WH_INVALID,
                        "'%s' is not on %s; GITHUB_SERVER_URL names another server",
                        wh_string_printable(arena, wh_text_of(url)), github->server);
  }
  if (!wh_regex_find(
          wh_regex_of(
              "\\A\\w+://[^/]+/([\\w-]+/(?!\\.+/)[\\w.-]+)/(?:issues|pull)/(\\d+)(?:[/?#].*)?\\z"),
          wh_text_of(url), &match)) {
    return wh_error_set(
        err, WH_INVALID,
        "'%s' is not the address of an issue, such as %s/iree-org/iree/issues/19181",
        wh_string_printable(arena, wh_text_of(url)), github->server);
  }
  *out_path = wh_match_expand(arena, &match, "/repos/$1/issues/$2");
  return WH_OK;
}

// How long to wait before asking again. Negative if that would not help.
static double seconds_to_wait(const call_t *call, int retries) {
  const wh_http_response_t *response = &call->response;
  // A comment whose answer was lost may have been made all the same.
  if (response->code >= HTTP_SERVER_ERROR)
    return wh_string_equal(call->method, "POST") ? -1 : 1 << retries;
  if (response->code != HTTP_FORBIDDEN && response->code != HTTP_TOO_MANY) return -1;
  const char *after = wh_http_header(response, "retry-after");
  const char *reset = wh_http_header(response, "x-ratelimit-reset");
  if (after) return WH_MAX(strtod(after, NULL), 1);
  if (reset && wh_string_equal(wh_http_header(response, "x-ratelimit-remaining"), "0"))
    return WH_MAX(strtod(reset, NULL) - (double)time(NULL), 0) + 1;
  bool is_limit = response->code == HTTP_TOO_MANY || wh_text_find(response->body, "rate limit");
  return is_limit ? SECONDARY_LIMIT_SECONDS * (1 << retries) : -1;
}

static wh_status_t explain(wh_arena_t *arena, const wh_github_t *github, const call_t *call,
                           double wait, wh_error_t *err) {
  long code = call->response.code;
  const char *message = wh_json_get_string(arena, call->json, "message");
  const char *hint = "";
  if (code == HTTP_UNAUTHORIZED) hint = "; check GH_TOKEN and GITHUB_TOKEN";
  if (code == HTTP_NOT_FOUND && !github->token) hint = "; a private repository needs GITHUB_TOKEN";
  if (code < HTTP_SERVER_ERROR && wait > 0)
    hint = wh_string_format(arena, "; the rate limit ends in %.0f s%s", wait,
                            github->token ? "" : ", and is higher with GITHUB_TOKEN");
  return wh_error_set(err, WH_INVALID, "GitHub answers %ld for %s%s%s%s", code, call->url,
                      message ? ": " : "",
                      wh_string_printable(arena, wh_text_of(message ? message : "")), hint);
}

static double at_most(const wh_github_t *github, double seconds) {
  return github->deadline > 0 ? WH_MIN(seconds, github->deadline - wh_clock_now()) : seconds;
}

static wh_status_t send_call(wh_arena_t *arena, const wh_github_t *github, call_t *call,
                             wh_error_t *err) {
  wh_http_request_t request = {call->url, call->method, call->body,
                               .origins = WH_STRINGS(wh_url_origin(arena, github->api)),
                               LARGEST_ANSWER};
  if (!request.origins.items[0])
    return wh_error_set(err, WH_INVALID, "GITHUB_API_URL is not an address");
  wh_strings_extend(
      arena, &request.headers,
      WH_STRINGS("Accept: application/vnd.github+json", "X-GitHub-Api-Version: 2022-11-28"));
  if (call->body) WH_PUSH(arena, request.headers, "Content-Type: application/json");
  if (github->token)
    WH_PUSH(arena, request.headers,
            wh_string_format(arena, "Authorization: Bearer %s", github->token));
  for (int retries = 0;; retries++) {
    request.seconds = at_most(github, ANSWER_SECONDS);
    wh_status_t status = wh_http_send(arena, &request, &call->response, err);
    if (status != WH_OK) return wh_error_wrap(err, status, "%s", call->url);
    call->json = wh_json_keep(arena, json_loadb(call->response.body.data, call->response.body.size,
                                                JSON_ALLOW_NUL, NULL));
    if (call->response.code < HTTP_REDIRECT)
      return call->json ? WH_OK
                        : wh_error_set(err, WH_INVALID, "%s does not answer in JSON", call->url);
    double wait = seconds_to_wait(call, retries);
    if (!(wait >= 0 && wait <= at_most(github, LONGEST_WAIT_SECONDS)) || github->is_impatient ||
        retries == MOST_RETRIES)
      return explain(arena, github, call, wait, err);
    wh_event_note("GitHub answers %ld; asking again in %.0f s", call->response.code, wait);
    size_t none = 0;
    WH_TRY(wh_job_wait_any(NULL, 0, wh_clock_now() + wait, &none, err));
  }
}

wh_status_t wh_github_get(wh_arena_t *arena, const wh_github_t *github, const char *path,
                          json_t **out_json, wh_error_t *err) {
  call_t call = {wh_string_format(arena, "%s%s", github->api, path)};
  WH_TRY(send_call(arena, github, &call, err));
  *out_json = call.json;
  return WH_OK;
}

static wh_status_t get_comments(wh_arena_t *arena, const wh_github_t *github, const char *issue,
                                json_t **out_comments, wh_error_t *err) {
  *out_comments = wh_json_keep(arena, json_array());
  call_t call = {wh_string_format(arena, "%s%s/comments?per_page=100", github->api, issue)};
  for (int page = 0; page < MOST_PAGES; page++) {
    WH_TRY(send_call(arena, github, &call, err));
    json_array_extend(*out_comments, call.json);
    const char *links = wh_http_header(&call.response, "link");
    wh_match_t next;
    if (!links ||
        !wh_regex_find(wh_regex_of("<([^<>]*)>; *rel=\"next\""), wh_text_of(links), &next))
      return WH_OK;
    call.url = wh_string_copy(arena, next.groups[1]);
    // The token goes with each page.
    if (!wh_string_equal(wh_url_origin(arena, call.url), wh_url_origin(arena, github->api)))
      return wh_error_set(err, WH_INVALID, "the next page of comments is on another host");
  }
  return wh_error_set(err, WH_LIMIT, "the issue has more than %d pages of comments", MOST_PAGES);
}

wh_status_t wh_github_read_issue(wh_arena_t *arena, const wh_github_t *github, const char *issue,
                                 wh_thread_t *out_thread, wh_error_t *err) {
  json_t *json = NULL;
  json_t *comments = NULL;
  WH_TRY(wh_github_get(arena, github, issue, &json, err));
  WH_TRY(get_comments(arena, github, issue, &comments, err));
  json_object_set(json, "comments", comments);
  return wh_thread_of_issue(arena, json, out_thread, err);
}

// Anyone can write the mark, so the author counts too. An app's token, as that of Actions is, has
// no user, and its comments are a bot's.
static bool is_own(wh_arena_t *arena, const json_t *comment, const char *login) {
  const json_t *user = json_object_get(comment, "user");
  const char *author = wh_json_get_string(arena, user, "login");
  bool is_by_bot = wh_string_equal(wh_json_get_string(arena, user, "type"), "Bot") ||
                   (author && wh_string_ends_with(author, "[bot]"));
  return wh_comment_is_marked(wh_json_get_string(arena, comment, "body")) &&
         (login ? wh_string_equal(author, login) : is_by_bot);
}

wh_status_t wh_github_post(wh_arena_t *arena, const wh_github_t *github, const char *issue,
                           const char *comment, const char **out_url, wh_error_t *err) {
  json_t *user = NULL;
  json_t *comments = NULL;
  if (wh_github_get(arena, github, "/user", &user, err) == WH_INTERRUPTED) return WH_INTERRUPTED;
  WH_TRY(get_comments(arena, github, issue, &comments, err));
  char *body =
      json_dumps(wh_json_keep(arena, json_pack("{s:o}", "body", wh_json_string(comment))), 0);
  wh_arena_defer(arena, free, body);
  call_t call = {wh_string_format(arena, "%s%s/comments", github->api, issue), "POST", body};
  for (size_t i = 0; i < json_array_size(comments) && !call.json; i++) {
    json_t *old = json_array_get(comments, i);
    if (!is_own(arena, old, wh_json_get_string(arena, user, "login"))) continue;
    call.url = wh_string_format(arena, "%s%.*s/comments/%" JSON_INTEGER_FORMAT, github->api,
                                (int)(strrchr(issue, '/') - issue), issue,
                                json_integer_value(json_object_get(old, "id")));
    call.method = "PATCH";
    call.json = old;
  }
  if (!wh_string_equal(wh_json_get_string(arena, call.json, "body"), comment))
    WH_TRY(send_call(arena, github, &call, err));
  *out_url = wh_json_get_string(arena, call.json, "html_url");
  return WH_OK;
}
