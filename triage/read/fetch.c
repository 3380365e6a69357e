// triage/read/fetch.c: fetches a report's links. It picks the links that may lead to IR, inputs or
// a log, and finds their raw content.
#include "triage/read/fetch.h"

#include <string.h>

#include "base/clock.h"
#include "base/event.h"
#include "base/file.h"
#include "base/http.h"
#include "base/markdown.h"
#include "base/regex.h"
#include "triage/read/versions.h"

#define IREE_REPOSITORY "iree-org/iree"
#define LINK "https?://[^\\s<>\"'`()\\[\\]|\\\\]*[^\\s<>\"'`()\\[\\]|\\\\.,;:!?*]"
#define TEST_IN_REPOSITORY                                                                 \
  "(?<![\\w/.-])(?:\\.{1,2}/|iree/)*((?:tests|compiler|samples|runtime|tools)/(?:[\\w-]+/" \
  ")+[\\w-]+\\.mlir)\\b"
#define GIST                                                                             \
  "\\A(?:https://gist\\.github\\.com|\\w+://[^/]+/gist)/(?:[\\w-]+/)?([0-9a-f]{5,})(?:/" \
  "[0-9a-f]{40})?/?(?:[?#].*)?\\z"
#define ATTACHMENT "/files/\\d+/"
#define USEFUL                     \
  ATTACHMENT                       \
  "|gist\\.github|pastebin\\.com/" \
  "|\\.(mlir(bc)?|txt|log|npy|bin|onnx|zip|7z|tar|t?gz|xz|bz2|zst)([?#].*)?\\z"
#define NOT_MLIR "(?i)\\.(tflite|pb|pt2?|safetensors|irpa)([?#].*)?\\z"
#define OF_NO_USE                                             \
  "(?i)\\.(png|jpe?g|gif|svg|mp4|pdf|vmfb|whl)([?#].*)?\\z|/" \
  "(CMakeLists|requirements[\\w-]*)\\.txt"

enum { MOST_LINKS = 8, MOST_GIST_FILES = 8, HTTP_OK = 200, HTTP_NOT_FOUND = 404 };
static const double DOWNLOAD_SECONDS = 120;

// Where GitHub keeps attachments, gists and raw files.
static const char *const public_origins[] = {
    "https://gist.github.com", "https://*.githubusercontent.com", "https://pastebin.com",
    "https://github-production-repository-file-5c1aeb.s3.amazonaws.com",
    "https://github-production-user-asset-6210df.s3.amazonaws.com"};

typedef struct {
  wh_arena_t *arena;
  const wh_github_t *github;
  const wh_fetch_policy_t *policy;
  wh_thread_t *thread;
  wh_strings_t origins;
  wh_strings_t seen;
  size_t post;
  bool cannot_keep;  // The fault is this machine's, and not the link's.
} fetcher_t;

static wh_status_t keep(fetcher_t *fetcher, const char *name, wh_text_t content, wh_error_t *err) {
  wh_status_t status = wh_thread_attach(fetcher->arena, (wh_member_t){name, content}, fetcher->post,
                                        fetcher->policy->folder, fetcher->thread, err);
  fetcher->cannot_keep = status != WH_OK;
  return status;
}

static wh_status_t download(fetcher_t *fetcher, const char *url, const char *name,
                            wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  wh_http_request_t request = {
      url, .origins = fetcher->origins, fetcher->policy->most_bytes,
      WH_MIN(DOWNLOAD_SECONDS, fetcher->policy->deadline - wh_clock_now())};
  wh_http_response_t response;
  wh_status_t status = wh_http_send(arena, &request, &response, err);
  if (status == WH_OK && response.code != HTTP_OK)
    status = wh_error_set(err, WH_UNAVAILABLE, "the server answers %ld%s", response.code,
                          response.code == HTTP_NOT_FOUND && wh_regex_test(ATTACHMENT, url)
                              ? ". GitHub gives the attachments of a private repository only to a "
                                "browser, so please paste the text instead"
                              : "");
  if (status == WH_OK) status = keep(fetcher, name, response.body, err);
  wh_arena_destroy(arena);
  return status;
}

// Without a token the API allows an address few requests, and hosted runners share addresses. The
// gist's raw URL has no such limit, but gives only its first file.
static wh_status_t fetch_gist(fetcher_t *fetcher, const char *url, const char *id,
                              wh_error_t *err) {
  wh_arena_t *arena = fetcher->arena;
  json_t *gist = NULL;
  wh_github_t github = {fetcher->github->server, fetcher->github->api, .is_impatient = true,
                        fetcher->github->deadline};
  wh_status_t status =
      wh_github_get(arena, &github, wh_string_format(arena, "/gists/%s", id), &gist, err);
  if (status == WH_INTERRUPTED) return status;
  if (status != WH_OK)
    return download(
        fetcher,
        wh_string_format(arena, "%.*s/raw", (int)(strstr(url, id) + strlen(id) - url), url), id,
        err);
  json_t *files = json_object_get(gist, "files");
  void *at = json_object_iter(files);
  for (size_t count = 0; at && count < MOST_GIST_FILES;
       count++, at = json_object_iter_next(files, at)) {
    const json_t *file = json_object_iter_value(at);
    const char *content = wh_json_get_string(arena, file, "content");
    const char *raw = wh_json_get_string(arena, file, "raw_url");
    // The API gives only the first megabyte of a file.
    if (content && !json_is_true(json_object_get(file, "truncated"))) {
      WH_TRY(keep(fetcher, json_object_iter_key(at), wh_text_of(content), err));
    } else if (raw) {
      WH_TRY(download(fetcher, raw, json_object_iter_key(at), err));
    }
  }
  return WH_OK;
}

static wh_status_t fetch_link(fetcher_t *fetcher, const char *url, wh_error_t *err) {
  wh_arena_t *arena = fetcher->arena;
  if (wh_regex_test(NOT_MLIR, url)) return wh_error_set(err, WH_UNAVAILABLE, "it is not MLIR");
  if (!fetcher->policy->may_fetch)
    return wh_error_set(err, WH_UNAVAILABLE, "whittle was run without --fetch");
  if (fetcher->seen.count > MOST_LINKS)
    return wh_error_set(err, WH_LIMIT, "only the first %d links are followed", MOST_LINKS);
  if (wh_clock_now() >= fetcher->policy->deadline)
    return wh_error_set(err, WH_LIMIT, "the time ran out");
  wh_event_step("fetching a link");
  wh_match_t gist;
  if (wh_regex_find(wh_regex_of(GIST), wh_text_of(url), &gist))
    return fetch_gist(fetcher, url, wh_string_copy(arena, gist.groups[1]), err);
  const char *name = wh_path_name(wh_regex_replace(arena, wh_regex_of("[?#].*"), url, ""));
  url = wh_regex_replace(arena, wh_regex_of("\\A(\\w+://[^/]+/[^/]+/[^/]+)/blob/"), url, "$1/raw/");
  url = wh_regex_replace(arena, wh_regex_of("\\A(\\w+://pastebin\\.com)/(\\w+)\\z"), url,
                         "$1/raw/$2");
  return download(fetcher, url, name, err);
}

static wh_status_t follow(fetcher_t *fetcher, const char *url, const char *shown, wh_error_t *err) {
  wh_arena_t *arena = fetcher->arena;
  if (wh_strings_contain(fetcher->seen, url) || fetcher->seen.count >= 2 * (size_t)MOST_LINKS)
    return WH_OK;
  WH_PUSH(arena, fetcher->seen, url);
  wh_status_t status = fetch_link(fetcher, url, err);
  if (status == WH_OK || status == WH_INTERRUPTED || fetcher->cannot_keep) return status;
  // A server's words and a host's name are a stranger's text too.
  const char *reason = wh_regex_test("\\A[\\w ,.-]+\\z", err->message)
                           ? err->message
                           : wh_markdown_code(arena, err->message);
  WH_PUSH(arena, fetcher->thread->unread,
          wh_string_format(arena, "%s was not read: %s.", wh_markdown_code(arena, shown), reason));
  if (fetcher->policy->may_fetch)
    wh_event_note("%s", fetcher->thread->unread.items[fetcher->thread->unread.count - 1]);
  return WH_OK;
}

static wh_version_clues_t clues_of(wh_arena_t *arena, const wh_thread_t *thread) {
  wh_passages_t passages = {0};
  WH_PUSH(arena, passages, (wh_passage_t){thread->title});
  for (size_t i = 0; i < thread->posts.count; i++)
    wh_passages_split(arena, thread->posts.items[i], i, &passages);
  return wh_versions_find(arena, passages);
}

static wh_status_t follow_post(fetcher_t *fetcher, const char *post, const char *revision,
                               wh_error_t *err) {
  wh_arena_t *arena = fetcher->arena;
  wh_match_t match;
  for (wh_text_t rest = wh_text_of(post); wh_regex_next(wh_regex_of(LINK), &rest, &match);) {
    const char *url = wh_string_copy(arena, match.groups[0]);
    bool is_wanted =
        wh_regex_test(USEFUL, url) || wh_regex_test(GIST, url) || wh_regex_test(NOT_MLIR, url);
    if (is_wanted && !wh_regex_test(OF_NO_USE, url)) WH_TRY(follow(fetcher, url, url, err));
  }
  for (wh_text_t rest = wh_text_of(post);
       wh_regex_next(wh_regex_of(TEST_IN_REPOSITORY), &rest, &match);) {
    const char *path = wh_string_copy(arena, match.groups[1]);
    WH_TRY(follow(fetcher,
                  wh_string_format(arena, "%s/" IREE_REPOSITORY "/raw/%s/%s",
                                   fetcher->github->server, revision, path),
                  path, err));
  }
  return WH_OK;
}

wh_status_t wh_fetch_links(wh_arena_t *arena, const wh_github_t *github,
                           const wh_fetch_policy_t *policy, wh_thread_t *thread, wh_error_t *err) {
  fetcher_t fetcher = {arena, github, policy, thread};
  wh_strings_t hosts = wh_strings_copy(arena, policy->hosts);
  wh_strings_extend(arena, &hosts, WH_STRINGS(github->server, github->api));
  for (size_t i = 0; i < hosts.count; i++) {
    const char *origin =
        wh_url_origin(arena, strstr(hosts.items[i], "://")
                                 ? hosts.items[i]
                                 : wh_string_format(arena, "https://%s", hosts.items[i]));
    if (!origin) return wh_error_set(err, WH_INVALID, "'%s' is not a host", hosts.items[i]);
    WH_PUSH(arena, fetcher.origins, origin);
  }
  bool is_public = wh_string_equal(github->server, "https://github.com");
  for (size_t i = 0; is_public && i < WH_COUNT_OF(public_origins); i++)
    WH_PUSH(arena, fetcher.origins, public_origins[i]);
  wh_version_clues_t clues = clues_of(arena, thread);
  const char *revision = clues.count && clues.items[0].commit ? clues.items[0].commit : "main";
  for (; fetcher.post < thread->posts.count; fetcher.post++)
    WH_TRY(follow_post(&fetcher, thread->posts.items[fetcher.post], revision, err));
  return WH_OK;
}

wh_status_t wh_fetch_commit_dates(wh_arena_t *arena, const wh_github_t *github, wh_thread_t *thread,
                                  wh_error_t *err) {
  wh_version_clues_t clues = clues_of(arena, thread);
  thread->commit_dates = wh_json_keep(arena, json_object());
  for (size_t i = 0; i < clues.count; i++) {
    const wh_version_clue_t *clue = &clues.items[i];
    if (!clue->commit || clue->release || clue->date) continue;
    json_t *commit = NULL;
    if (wh_github_get(
            arena, github,
            wh_string_format(arena, "/repos/" IREE_REPOSITORY "/commits/%s", clue->commit), &commit,
            err) == WH_INTERRUPTED)
      return WH_INTERRUPTED;
    const char *date = wh_json_get_string(
        arena, json_object_get(json_object_get(commit, "commit"), "committer"), "date");
    if (date && wh_regex_test("\\A\\d{4}-\\d\\d-\\d\\d", date))
      wh_json_set_string(thread->commit_dates, clue->commit,
                         wh_string_format(arena, "%.10s", date));
  }
  return WH_OK;
}
