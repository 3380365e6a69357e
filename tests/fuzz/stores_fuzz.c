// tests/fuzz/stores_fuzz.c: what whittle reads from its cache, and from the programs that it runs.
//
// The first byte picks the reader. One that takes two texts splits the rest at its first form feed.
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/cache.h"
#include "base/file.h"
#include "base/json.h"
#include "oracle/verdict_json.h"
#include "reducer/search/journal.h"
#include "runners/compile/symbols.h"
#include "runners/device/results.h"
#include "runners/toolchain/facts.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/pip.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/renamings.h"
#include "tests/fuzz/fuzzer.h"

static char cache[] = "/tmp/whittle-fuzz-XXXXXX";

static void remove_cache(void) {
  wh_folder_remove(cache);
}

// Renaming over a file makes some file systems wait for the disk.
static const char *put_file(wh_arena_t *arena, const char *path, wh_text_t content) {
  wh_error_t err;
  unlink(path);
  REQUIRE(wh_folder_make(wh_path_folder(arena, path), &err) == WH_OK &&
          wh_file_write(path, content, &err) == WH_OK);
  return path;
}

// Leaves the second text in `rest`.
static wh_text_t take_first(wh_text_t *rest) {
  const char *end = rest->data + rest->size;
  const char *border = wh_text_find(*rest, "\f");
  wh_text_t first = wh_text_between(rest->data, border ? border : end);
  *rest = wh_text_between(border ? border + 1 : end, end);
  return first;
}

// Whatever was in the file, an answer that is added is there the next time, and none is lost.
static void read_journal(wh_arena_t *arena, wh_text_t text) {
  const char *path = put_file(arena, wh_path_join(arena, cache, "journal"), text);
  wh_key_t key = {0};
  wh_key_add(&key, text);
  wh_arena_t *first_run = wh_arena_create();
  wh_journal_t *journal = wh_journal_open(first_run, path);
  wh_journal_put(journal, key, json_true());
  size_t count = wh_journal_count(journal);
  bool is_on_disk = wh_journal_is_on_disk(journal);
  wh_arena_destroy(first_run);
  journal = wh_journal_open(arena, path);
  REQUIRE(!is_on_disk ||
          (wh_journal_count(journal) == count && json_is_true(wh_journal_get(journal, key))));
}

// An entry comes back as it was put, and not at all once a bit of it has changed.
static void read_entry(wh_arena_t *arena, wh_text_t text) {
  wh_cache_table_t table = {"entries", 1};
  wh_key_t key = {0};
  wh_text_t read;
  wh_error_t err;
  const char *path = put_file(arena, wh_cache_path(arena, table, key), text);
  wh_cache_get(arena, table, key, &read);
  unlink(path);
  wh_cache_put(arena, table, key, text);
  REQUIRE(wh_cache_get(arena, table, key, &read) && read.size == text.size &&
          memcmp(read.data, text.data, text.size) == 0);
  REQUIRE(wh_file_read(arena, path, &read, &err) == WH_OK);
  char *changed = wh_arena_copy(arena, read.data, read.size, 1);
  changed[text.size * 7 % read.size] ^= 1;
  put_file(arena, path, (wh_text_t){changed, read.size});
  REQUIRE(!wh_cache_get(arena, table, key, &read));
}

static void read_verdict(wh_arena_t *arena, wh_text_t text) {
  wh_verdict_t verdict;
  json_t *record = wh_json_keep(arena, json_loadb(text.data, text.size, 0, NULL));
  if (!wh_verdict_from_json(arena, record, &verdict)) return;
  const wh_finding_t *finding = verdict.findings.items;
  REQUIRE(finding->signature && finding->message && finding->class < WH_CLASS_COUNT);
}

static void read_facts(wh_arena_t *arena, wh_text_t text) {
  wh_toolchain_t toolchain = {"fuzzed"};
  wh_facts_read(arena, text, &toolchain);
  wh_text_t version = take_first(&text);
  wh_facts_read(arena, wh_facts_digest(arena, version, text), &toolchain);
  wh_flags_translate(arena, &toolchain,
                     WH_STRINGS("--iree-hip-target=gfx942", "--iree-hal-target-device=local"),
                     &(wh_strings_t){0});
}

static void read_versions(wh_arena_t *arena, wh_text_t text) {
  wh_strings_t versions = {0};
  wh_error_t err;
  wh_pip_read_versions(arena, text, &versions, &err);
  const char *word = wh_string_copy(arena, text);
  if (wh_version_is_valid(word)) WH_PUSH(arena, versions, word);
  for (size_t i = 0; i < versions.count; i++) {
    // A version names a folder, and goes on pip's command line.
    const char *version = versions.items[i];
    REQUIRE(strspn(version, "0123456789.rc") == strlen(version) && !strstr(version, ".."));
    const char *date = wh_version_date(arena, version);
    REQUIRE(wh_version_package(version) && (!date || strlen(date) == strlen("YYYY-MM-DD")));
  }
}

static void read_record(wh_arena_t *arena, wh_text_t text) {
  const char *path = put_file(arena, wh_path_join(arena, cache, "a.dist-info/RECORD"), text);
  const char *damaged = wh_pip_find_damage(arena, cache);
  REQUIRE(path && (!damaged || !strstr(damaged, "..")));
}

static void read_symbols(wh_arena_t *arena, wh_text_t text) {
  text.data = wh_arena_copy(arena, text.data, text.size, 1);  // Aligned, as a file is.
  const uint64_t addresses[] = {0x7f0000001010, 0x7f0000001101, 0x7f0000001101, 0, UINT64_MAX};
  const char *names[WH_COUNT_OF(addresses)] = {0};
  wh_symbols_name(wh_symbols_read(arena, text), addresses, WH_COUNT_OF(addresses), names);
  REQUIRE(wh_string_equal(names[1], names[2]));
}

static void read_results(wh_arena_t *arena, wh_text_t text) {
  const wh_port_t ports[] = {{.element = &wh_f32, .is_number = true},
                             {.element = WH_I64, .is_number = true},
                             {.element = &wh_bf16},
                             {.element = wh_element_of_complex(&wh_f32)},
                             {.element = WH_BOOL},
                             {.element = &wh_f32},
                             {.element = NULL}};
  wh_text_t listing = take_first(&text);
  for (size_t i = 0; i < WH_COUNT_OF(ports); i++) {
    wh_array_t array;
    wh_error_t err;
    if (wh_result_read(arena, &ports[i], 0, text, listing, &array, &err) != WH_OK) continue;
    int64_t count = wh_array_count_numbers(&array);
    if (count) wh_array_bits(&array, count - 1);
  }
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
  static void (*const readers[])(wh_arena_t *, wh_text_t) = {
      read_journal,  read_entry,  read_verdict, read_facts,
      read_versions, read_record, read_symbols, read_results};
  static bool has_cache;
  if (!has_cache) {
    REQUIRE(mkdtemp(cache) && setenv("WHITTLE_CACHE", cache, 1) == 0 && atexit(remove_cache) == 0);
    has_cache = true;
  }
  if (size == 0) return 0;
  wh_arena_t *arena = wh_arena_create();
  readers[bytes[0] % WH_COUNT_OF(readers)](arena, (wh_text_t){(const char *)bytes + 1, size - 1});
  wh_arena_destroy(arena);
  return 0;
}
