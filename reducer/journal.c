// reducer/journal.c: an append-only file of answers.
#include "reducer/journal.h"

#include <errno.h>
#include <stdio.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/file.h"

#define FIRST_LINE "{\"whittle-journal\": 1}"

struct wh_journal {
  wh_arena_t *arena;
  json_t *answers;  // By the key's name.
  const char *path;
  FILE *file;
};

static void close_file(void *resource) {
  wh_journal_t *journal = resource;
  if (journal->file) fclose(journal->file);
  journal->file = NULL;
}

// False if the file is missing or of another version.
static bool read_file(wh_journal_t *journal) {
  wh_text_t text;
  wh_text_t line;
  wh_error_t ignored;
  wh_file_read(journal->arena, journal->path, &text, &ignored);
  if (!wh_text_next_line(&text, &line) || !wh_text_equal(line, FIRST_LINE)) return false;
  while (wh_text_next_line(&text, &line)) {
    json_t *entry = json_loadb(line.data, line.size, 0, NULL);
    const char *name = json_string_value(json_array_get(entry, 0));
    if (name) json_object_set(journal->answers, name, json_array_get(entry, 1));
    json_decref(entry);
  }
  return true;
}

wh_journal_t *wh_journal_open(wh_arena_t *arena, const char *path) {
  wh_journal_t *journal = WH_NEW(arena, wh_journal_t, 1);
  *journal = (wh_journal_t){arena, wh_json_keep(arena, json_object()), path};
  if (!path) return journal;
  journal->file = fopen(path, "ae");
  wh_arena_defer(arena, close_file, journal);
  // The same command may be running twice.
  if (!journal->file ||
      (flock(fileno(journal->file), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK)) {
    close_file(journal);
    journal->path = NULL;
  } else if (read_file(journal)) {
    fputs("\n", journal->file);  // A kill may have left the last line unfinished.
  } else if (ftruncate(fileno(journal->file), 0) == 0) {
    fputs(FIRST_LINE "\n", journal->file);
  }
  return journal;
}

const json_t *wh_journal_get(const wh_journal_t *journal, wh_key_t key) {
  return json_object_get(journal->answers, wh_key_name(journal->arena, key));
}

void wh_journal_put(wh_journal_t *journal, wh_key_t key, json_t *answer) {
  const char *name = wh_key_name(journal->arena, key);
  if (journal->file) {
    fprintf(journal->file, "[\"%s\", ", name);
    json_dumpf(answer, journal->file, JSON_ENCODE_ANY);
    fputs("]\n", journal->file);
    fflush(journal->file);
  }
  json_object_set_new(journal->answers, name, answer);
}

size_t wh_journal_count(const wh_journal_t *journal) {
  return json_object_size(journal->answers);
}

void wh_journal_delete_file(wh_journal_t *journal) {
  close_file(journal);
  if (journal->path) remove(journal->path);
}
