// triage/read/thread.c: reads a thread from text or JSON.
#include "triage/read/thread.h"

#include <string.h>

#include "base/encoding.h"
#include "base/file.h"
#include "base/regex.h"

enum { LARGEST_REPORT = 8 << 20, MOST_LINES = 1000000 };
enum { LONGEST_TITLE = 400, BYTES_FOR_A_STRAY_NUL = 1000 };

// In a thread saved as text, a post starts with its author in brackets, or as `gh` prints it.
#define POST_START "^\\[[A-Za-z][\\w-]{2,38}\\]\\n\\n|^author:\\t.*\\nassociation:\\t"

// JSON may have been saved with a fence around it, or under a comment.
#define ISSUE_JSON "\\A\\s*(?:(?:(?:```\\w*|//.*)\\s+)++(?=(?s:.*?)\"body\"))?(\\{\\s*[\"}](?s:.*))"

// Gives how many there were.
static size_t blank_nuls(wh_arena_t *arena, wh_text_t *text) {
  char *copy = wh_arena_copy(arena, text->data, text->size, 1);
  size_t count = 0;
  for (char *at = copy; (at = memchr(at, '\0', text->size - (size_t)(at - copy))); count++)
    *at = ' ';
  text->data = copy;
  return count;
}

static const char *body_of(wh_arena_t *arena, const json_t *post) {
  const json_t *body = json_object_get(post, "body");
  wh_text_t text = {json_string_value(body), json_string_length(body)};
  blank_nuls(arena, &text);
  return wh_string_copy(arena, text);
}

bool wh_comment_is_marked(const char *body) {
  return body && wh_regex_test(WH_COMMENT_MARK "\\s*\\z", body);
}

static const char *with_plain_newlines(wh_arena_t *arena, const char *text) {
  return wh_regex_replace(arena, wh_regex_of("\\r+\\n?"), text, "\n");
}

static wh_status_t refuse_size(wh_error_t *err) {
  return wh_error_set(err, WH_LIMIT,
                      "it has more than %d MB of text or %d lines; put its module and its log in "
                      "files of their own, and give a .zip of those and the report",
                      LARGEST_REPORT >> 20, MOST_LINES);
}

static wh_status_t check_size(const wh_thread_t *thread, wh_error_t *err) {
  size_t bytes = 0;
  size_t lines = 0;
  for (size_t i = 0; i < thread->posts.count; i++) {
    wh_text_t rest = wh_text_of(thread->posts.items[i]);
    bytes += rest.size;
    for (wh_text_t line; wh_text_next_line(&rest, &line);) lines++;
  }
  return bytes <= LARGEST_REPORT && lines <= MOST_LINES ? WH_OK : refuse_size(err);
}

static const char *either_key(wh_arena_t *arena, const json_t *json, const char *first,
                              const char *second) {
  const char *value = wh_json_get_string(arena, json, first);
  return value ? value : wh_json_get_string(arena, json, second);
}

wh_status_t wh_thread_of_issue(wh_arena_t *arena, const json_t *issue, wh_thread_t *out_thread,
                               wh_error_t *err) {
  const char *title = wh_json_get_string(arena, issue, "title");
  const char *date = either_key(arena, issue, "createdAt", "created_at");
  *out_thread =
      (wh_thread_t){wh_string_shorten(arena, wh_text_of(title ? title : ""), LONGEST_TITLE),
                    either_key(arena, issue, "html_url", "url")};
  if (!json_object_get(issue, "body")) {
    return wh_error_set(
        err, WH_INVALID,
        "its JSON has no 'body'; try gh issue view N --json title,body,comments,createdAt,url");
  }
  if (date && wh_regex_test("\\A\\d{4}-\\d\\d-\\d\\d", date))
    out_thread->date = wh_string_format(arena, "%.10s", date);
  const json_t *comments = json_object_get(issue, "comments");
  for (size_t i = 0; i <= json_array_size(comments); i++) {
    const char *body = body_of(arena, i ? json_array_get(comments, i - 1) : issue);
    if (i == 0 || !wh_comment_is_marked(body))
      WH_PUSH(arena, out_thread->posts, with_plain_newlines(arena, body));
  }
  return check_size(out_thread, err);
}

static wh_status_t read_json(wh_arena_t *arena, wh_text_t text, wh_thread_t *out_thread,
                             wh_error_t *err) {
  json_error_t problem;
  const json_t *json = wh_json_keep(
      arena, json_loadb(text.data, text.size, JSON_ALLOW_NUL | JSON_DISABLE_EOF_CHECK, &problem));
  if (!json)
    return wh_error_set(err, WH_INVALID, "line %d of its JSON: %s%s", problem.line,
                        wh_string_printable(arena, wh_text_of(problem.text)),
                        json_error_code(&problem) == json_error_premature_end_of_input
                            ? "; it may be cut short, so save it again"
                            : "");
  const json_t *issue = json_object_get(json, "issue");
  return wh_thread_of_issue(arena, issue ? issue : json, out_thread, err);
}

static void read_text(wh_arena_t *arena, wh_text_t content, wh_thread_t *thread) {
  const char *text = with_plain_newlines(
      arena, wh_string_blank_stray_bytes(arena, wh_string_copy(arena, content)));
  wh_match_t match = {0};
  wh_regex_find(wh_regex_of("\\A\\s*(?:#+ |title:\\s)?(.*)"), wh_text_of(text), &match);
  *thread = (wh_thread_t){wh_string_shorten(arena, match.groups[1], LONGEST_TITLE)};
  wh_text_t rest = wh_text_of(text);
  const char *start = text;
  while (wh_regex_next(wh_regex_of(POST_START), &rest, &match)) {
    wh_text_t post = wh_text_between(start, match.groups[0].data);
    wh_text_t trimmed = wh_text_trim(post);
    bool is_only_title = start == text && !wh_text_find(trimmed, "\n");
    if (is_only_title) continue;
    WH_PUSH(arena, thread->posts, wh_string_copy(arena, post));
    start = match.groups[0].data;
  }
  WH_PUSH(arena, thread->posts, start);
}

wh_status_t wh_thread_read(wh_arena_t *arena, wh_text_t content, wh_thread_t *out_thread,
                           wh_error_t *err) {
  // UTF-16 and CRLF each take at most twice the room.
  if (content.size > 4 * (size_t)LARGEST_REPORT) return refuse_size(err);
  WH_TRY(wh_text_decode(arena, content, &content, err));
  if (!wh_text_trim(content).size) return wh_error_set(err, WH_INVALID, "it is empty");
  // A log may have a NUL here and there.
  if (blank_nuls(arena, &content) > 1 + content.size / BYTES_FOR_A_STRAY_NUL)
    return wh_error_set(err, WH_INVALID,
                        "it is not text; a report is Markdown, plain text or JSON");
  wh_match_t json;
  if (wh_regex_find(wh_regex_of(ISSUE_JSON), content, &json))
    return read_json(arena, json.groups[1], out_thread, err);
  read_text(arena, content, out_thread);
  return check_size(out_thread, err);
}

wh_status_t wh_thread_attach(wh_arena_t *arena, wh_member_t file, size_t post, const char *folder,
                             wh_thread_t *thread, wh_error_t *err) {
  const char *path =
      wh_string_format(arena, "%s/attachment-%zu", folder, thread->attachments.count);
  WH_TRY(wh_file_write(path, file.content, err));
  WH_PUSH(arena, thread->attachments, (wh_attachment_t){file.name, path, post});
  return WH_OK;
}

json_t *wh_thread_to_json(const wh_thread_t *thread) {
  json_t *attachments = json_array();
  for (size_t i = 0; i < thread->attachments.count; i++) {
    const wh_attachment_t *each = &thread->attachments.items[i];
    json_array_append_new(attachments,
                          json_pack("{s:o, s:o, s:I}", "name", wh_json_string(each->name), "path",
                                    wh_json_string(each->path), "post", (json_int_t)each->post));
  }
  return json_pack("{s:o, s:o, s:o, s:o, s:o, s:o, s:O?, s:b}", "title",
                   wh_json_string(thread->title), "url", wh_json_string(thread->url), "date",
                   wh_json_string(thread->date), "posts", wh_json_strings(thread->posts),
                   "attachments", attachments, "unread", wh_json_strings(thread->unread),
                   "commit_dates", thread->commit_dates, "has_imports", thread->has_imports);
}

wh_thread_t wh_thread_from_json(wh_arena_t *arena, const json_t *json) {
  wh_thread_t thread = {.title = wh_json_get_string(arena, json, "title"),
                        .url = wh_json_get_string(arena, json, "url"),
                        .date = wh_json_get_string(arena, json, "date"),
                        .posts = wh_json_get_strings(arena, json, "posts"),
                        .unread = wh_json_get_strings(arena, json, "unread"),
                        .has_imports = json_is_true(json_object_get(json, "has_imports")),
                        .commit_dates = json_object_get(json, "commit_dates")};
  const json_t *attachments = json_object_get(json, "attachments");
  for (size_t i = 0; i < json_array_size(attachments); i++) {
    const json_t *each = json_array_get(attachments, i);
    WH_PUSH(arena, thread.attachments,
            (wh_attachment_t){wh_json_get_string(arena, each, "name"),
                              wh_json_get_string(arena, each, "path"),
                              (size_t)json_integer_value(json_object_get(each, "post"))});
  }
  return thread;
}
