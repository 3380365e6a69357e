// reducer/search/journal.c: a reduction's journal, which is an append-only file of answers.
#include "reducer/search/journal.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>

#include "base/cache.h"
#include "base/event.h"
#include "base/file.h"

struct wh_journal {
  wh_arena_t *arena;
  json_t *answers;   // By the key's name.
  const char *path;  // NULL unless the file is this journal's to delete.
  FILE *file;
};

static void close_file(void *resource) {
  wh_journal_t *journal = resource;
  if (journal->file) fclose(journal->file);
  journal->file = NULL;
}

static void stop_writing(wh_journal_t *journal, const char *reason) {
  wh_event_note("cannot write the journal '%s': %s; going on without it", journal->path, reason);
  close_file(journal);
}

static void append(wh_journal_t *journal, const char *start, const char *end) {
  if (fprintf(journal->file, "%s%s\n", start, end) < 0 || fflush(journal->file) != 0)
    stop_writing(journal, strerror(errno));
}

// What follows `["KEY", ANSWER` on its line. It always has the same length.
static const char *ending_of(wh_arena_t *arena, wh_text_t start) {
  return wh_string_format(arena, ", \"%s\"]", wh_checksum(arena, start));
}

static bool is_sound(wh_arena_t *arena, wh_text_t line) {
  size_t ending = strlen(ending_of(arena, wh_text_of("")));
  if (line.size < ending) return false;
  wh_text_t start = {line.data, line.size - ending};
  return wh_text_equal((wh_text_t){line.data + start.size, ending}, ending_of(arena, start));
}

static bool read_answer(wh_journal_t *journal, wh_text_t line) {
  json_t *entry = json_loadb(line.data, line.size, 0, NULL);
  const char *name = json_string_value(json_array_get(entry, 0));
  bool is_read = name && json_object_set(journal->answers, name, json_array_get(entry, 1)) == 0;
  json_decref(entry);
  return is_read;
}

static void read_answers(wh_journal_t *journal) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t text;
  wh_error_t ignored;
  wh_file_read(arena, journal->path, &text, &ignored);
  bool is_new = text.size == 0;
  size_t damaged = 0;
  for (wh_text_t line; wh_text_next_line(&text, &line);)
    damaged += line.size && !(is_sound(arena, line) && read_answer(journal, line));
  wh_arena_destroy(arena);
  if (damaged)
    wh_event_note("skipping %zu damaged line%s of the journal", damaged, wh_plural(damaged));
  if (!is_new) append(journal, "", "");  // A kill may have left the last line unfinished.
}

wh_journal_t *wh_journal_open(wh_arena_t *arena, const char *path) {
  wh_journal_t *journal = WH_NEW(arena, wh_journal_t, 1);
  *journal = (wh_journal_t){arena, wh_json_keep(arena, json_object()), path};
  if (!path) return journal;
  wh_arena_defer(arena, close_file, journal);
  journal->file = fopen(path, "ae");
  if (!journal->file) {
    stop_writing(journal, strerror(errno));
    journal->path = NULL;
  } else if (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK) {
    close_file(journal);  // The same command is running twice.
    journal->path = NULL;
  } else {
    read_answers(journal);
  }
  return journal;
}

const json_t *wh_journal_get(const wh_journal_t *journal, wh_key_t key) {
  return json_object_get(journal->answers, wh_key_name(journal->arena, key));
}

void wh_journal_hold(wh_journal_t *journal, wh_key_t key, json_t *answer) {
  json_object_set_new(journal->answers, wh_key_name(journal->arena, key), answer);
}

void wh_journal_put(wh_journal_t *journal, wh_key_t key, json_t *answer) {
  wh_arena_t *arena = wh_arena_create();
  char *value = journal->file ? json_dumps(answer, JSON_ENCODE_ANY) : NULL;
  if (value) {
    const char *start = wh_string_format(arena, "[\"%s\", %s", wh_key_name(arena, key), value);
    append(journal, start, ending_of(arena, wh_text_of(start)));
  }
  free(value);
  wh_arena_destroy(arena);
  wh_journal_hold(journal, key, answer);
}

size_t wh_journal_count(const wh_journal_t *journal) {
  return json_object_size(journal->answers);
}

bool wh_journal_is_on_disk(const wh_journal_t *journal) {
  return journal->file != NULL;
}

void wh_journal_delete_file(wh_journal_t *journal) {
  if (journal->path) remove(journal->path);
  journal->path = NULL;
  close_file(journal);
}
