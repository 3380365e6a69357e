// triage/read/report.c: makes passages of posts and attachments, and hands them to each finder.
#include "triage/read/report.h"

#include <string.h>

#include "base/encoding.h"
#include "base/markdown.h"
#include "cases/parts.h"
#include "runners/compile/frameworks.h"
#include "runners/compile/syntax.h"
#include "triage/read/models.h"
#include "triage/repair/damage.h"

// Of a longer log, the start has the input and the end the error.
enum { LONGEST_LOG = 2 << 20 };
// Of all attachments together. A file that is plainly a module needs no search.
enum { MOST_SEARCHED_BYTES = 16 << 20 };

typedef struct {
  wh_arena_t *arena;
  wh_report_t *report;
  wh_passages_t passages;  // Without their modules.
  size_t searched_bytes;
} reader_t;

static void read_passage(reader_t *reader, wh_passage_t passage, const char *file) {
  wh_listings_t *listings = &reader->report->listings;
  size_t known = listings->count;
  wh_damage_undo(reader->arena, &passage);
  passage.text = wh_listings_find(reader->arena, &passage, listings);
  for (; known < listings->count; known++) listings->items[known].file = file;
  WH_PUSH(reader->arena, reader->passages, passage);
}

static void note_unread(const reader_t *reader, const char *name, const char *reason) {
  wh_arena_t *arena = reader->arena;
  WH_PUSH(arena, reader->report->unread,
          wh_string_format(arena, "%s was not read: %s.", wh_markdown_code(arena, name), reason));
}

// GitHub takes few kinds of file, so people add `.txt`.
static bool take_data_file(const reader_t *reader, wh_member_t member) {
  member.name = wh_regex_replace(reader->arena, wh_regex_of("\\.txt\\z"), member.name, "");
  bool is_data = wh_regex_test("\\.(npy|bin)\\z", member.name);
  if (is_data) WH_PUSH(reader->arena, reader->report->data_files, member);
  return is_data;
}

static void take_whole(const reader_t *reader, wh_listing_kind_t kind, wh_member_t file,
                       size_t post) {
  WH_PUSH(reader->arena, reader->report->listings,
          (wh_listing_t){kind, file.content, post, file.name});
}

// The dump of the compiler's input may reach past the start of the log, which is all that is kept.
static void take_long_dump(const reader_t *reader, wh_member_t log, size_t post) {
  wh_parts_t parts = wh_parts_find(reader->arena, log.content);
  wh_part_t input;
  wh_error_t ignored;
  if (parts.kind == WH_PARTS_DUMPED &&
      wh_parts_choose(reader->arena, parts, NULL, &input, &ignored) == WH_OK &&
      input.text.size > LONGEST_LOG / 2)
    take_whole(reader, WH_LISTING_DUMP, (wh_member_t){log.name, input.text}, post);
}

static void read_log(reader_t *reader, wh_member_t log, size_t post) {
  wh_arena_t *arena = reader->arena;
  wh_text_t text = log.content;
  reader->searched_bytes += WH_MIN(text.size, LONGEST_LOG);
  if (reader->searched_bytes > MOST_SEARCHED_BYTES) {
    note_unread(reader, log.name,
                wh_string_format(arena, "only %d MB of attached text are searched",
                                 MOST_SEARCHED_BYTES >> 20));
    return;
  }
  if (text.size > LONGEST_LOG) take_long_dump(reader, log, post);
  const char *kept =
      text.size <= LONGEST_LOG
          ? wh_string_copy(arena, text)
          : wh_string_format(arena, "%.*s\n%.*s", LONGEST_LOG / 2, text.data, LONGEST_LOG / 2,
                             text.data + text.size - LONGEST_LOG / 2);
  read_passage(reader, (wh_passage_t){wh_string_replace(arena, kept, "\r\n", "\n"), true, post},
               log.name);
}

static bool can_search_whole(const reader_t *reader, wh_text_t text) {
  return text.size <= LONGEST_LOG && reader->searched_bytes + text.size <= MOST_SEARCHED_BYTES;
}

static void read_member(reader_t *reader, wh_member_t member, size_t post) {
  if (take_data_file(reader, member)) return;
  if (wh_framework_of_file(member)) {
    if (!reader->report->thread->has_imports)
      WH_PUSH(reader->arena, reader->report->unread, wh_model_needs_trust(reader->arena, member));
    return;
  }
  wh_text_t *text = &member.content;
  wh_error_t ignored;
  if (wh_text_is_bytecode(*text)) {
    take_whole(reader, WH_LISTING_MODULE, member, post);
    return;
  }
  if (wh_text_decode(reader->arena, *text, text, &ignored) != WH_OK ||
      memchr(text->data, '\0', text->size)) {
    if (wh_regex_test("\\.(tflite|pb|pt2?|zip|gz)\\z", member.name))
      note_unread(reader, member.name, "it is not MLIR");
  } else if (!can_search_whole(reader, *text) && wh_text_starts_module(*text) &&
             !wh_text_find(*text, "IR Dump")) {
    take_whole(reader, WH_LISTING_MODULE, member, post);
  } else {
    read_log(reader, member, post);
  }
}

static wh_status_t read_attachment(reader_t *reader, const wh_attachment_t *attachment,
                                   size_t most_bytes, wh_error_t *err) {
  wh_member_t packed = {attachment->name};
  wh_members_t members;
  WH_TRY(wh_file_read(reader->arena, attachment->path, &packed.content, err));
  if (take_data_file(reader, packed)) return WH_OK;
  wh_status_t status = wh_attachment_unpack(reader->arena, packed, most_bytes, &members, err);
  if (status == WH_LIMIT || status == WH_INVALID) {
    note_unread(reader, attachment->name,
                status == WH_LIMIT ? err->message : wh_markdown_code(reader->arena, err->message));
    return WH_OK;
  }
  WH_TRY(status);
  for (size_t i = 0; i < members.count; i++)
    read_member(reader, members.items[i], attachment->post);
  return WH_OK;
}

wh_status_t wh_report_read(wh_arena_t *arena, const wh_thread_t *thread, const wh_rules_t *rules,
                           size_t most_bytes, wh_report_t *out_report, wh_error_t *err) {
  *out_report = (wh_report_t){thread, .unread = wh_strings_copy(arena, thread->unread)};
  reader_t reader = {arena, out_report};
  for (size_t post = 0; post < thread->posts.count; post++) {
    wh_passages_t passages = {0};
    // A title may hold the version, and an empty post still has one.
    if (post == 0 && !strstr(thread->posts.items[0], thread->title))
      WH_PUSH(arena, reader.passages, (wh_passage_t){thread->title, .original = thread->title});
    wh_passages_split(arena, thread->posts.items[post], post, &passages);
    for (size_t i = 0; i < passages.count; i++) read_passage(&reader, passages.items[i], NULL);
    for (size_t i = 0; i < thread->attachments.count; i++) {
      if (thread->attachments.items[i].post == post)
        WH_TRY(read_attachment(&reader, &thread->attachments.items[i], most_bytes, err));
    }
  }
  wh_buffer_t text = {.arena = arena};
  for (size_t i = 0; i < reader.passages.count; i++)
    wh_buffer_format(&text, "%s\n", reader.passages.items[i].text);
  out_report->text = wh_buffer_string(&text);
  out_report->commands = wh_commands_find(arena, reader.passages);
  out_report->runs = wh_commands_find_runs(arena, reader.passages);
  out_report->symptom = wh_symptom_read(arena, rules, reader.passages);
  out_report->versions = wh_versions_find(arena, reader.passages);
  for (size_t i = 0; i < out_report->versions.count; i++) {
    wh_version_clue_t *clue = &out_report->versions.items[i];
    if (clue->commit && !clue->date)
      clue->date = wh_json_get_string(arena, thread->commit_dates, clue->commit);
  }
  return WH_OK;
}
