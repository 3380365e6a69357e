// fuzz/ledger.c: reads, updates and writes a campaign's memory.
#include "fuzz/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "base/encoding.h"
#include "base/regex.h"
#include "base/writer.h"

#define VERSION_KEY "whittle_campaign"
// What whittle calls a finding's files. A ledger may name no others.
#define OWN_PATH "\\A(\\w[\\w-]*/)+\\w[\\w.-]*\\z"

enum { VERSION = 1, SIGHTINGS_FACTOR = 4 };

const char *const wh_total_names[WH_TOTAL_COUNT] = {"batches",  "programs", "invalid", "undefined",
                                                    "compiled", "run",      "cleared", "lost"};

static size_t count_in(const json_t *object, const char *key) {
  return (size_t)WH_MAX(json_integer_value(json_object_get(object, key)), 0);
}

static void add_to(json_t *object, const char *key, size_t more) {
  wh_json_set_count(object, key, count_in(object, key) + more);
}

static const char *string_in(const json_t *object, const char *key) {
  return json_string_value(json_object_get(object, key));
}

static json_t *section(json_t *parent, const char *name) {
  if (!json_is_object(json_object_get(parent, name)))
    json_object_set_new(parent, name, json_object());
  return json_object_get(parent, name);
}

static bool is_whole_finding(const json_t *finding) {
  const char *output = string_in(finding, "output"), *issue = string_in(finding, "issue");
  return string_in(finding, "cause") && string_in(finding, "class") &&
         string_in(finding, "signature") && string_in(finding, "message") && output &&
         wh_regex_test(OWN_PATH, output) && (!issue || wh_regex_test(OWN_PATH, issue));
}

static bool is_sound(const wh_ledger_t *ledger) {
  const char *key = NULL;
  json_t *each = NULL;
  json_object_foreach(ledger->findings, key, each) {
    if (!is_whole_finding(each)) return false;
  }
  json_object_foreach(ledger->suspects, key, each) {
    const json_t *pending = json_object_get(each, "pending");
    if (!json_is_object(each) || (pending && !string_in(pending, "text"))) return false;
  }
  return true;
}

static wh_ledger_t *ledger_of(wh_arena_t *arena, json_t *root) {
  wh_ledger_t ledger = {NULL, wh_json_keep(arena, root)};
  ledger.totals = section(root, "totals");
  ledger.coverage = section(root, "coverage");
  ledger.suspects = section(root, "suspects");
  ledger.findings = section(root, "findings");
  return wh_arena_copy(arena, &ledger, 1, sizeof ledger);
}

wh_ledger_t *wh_ledger_create(wh_arena_t *arena) {
  return ledger_of(arena, json_pack("{s:i}", VERSION_KEY, VERSION));
}

wh_status_t wh_ledger_open(wh_arena_t *arena, const char *folder, wh_ledger_t **out_ledger,
                           wh_error_t *err) {
  const char *path = wh_path_join(arena, folder, WH_LEDGER_NAME);
  bool is_there = wh_path_is_taken(path);
  wh_text_t text = {0};
  if (is_there) WH_TRY(wh_file_read(arena, path, &text, err));
  wh_ledger_t *ledger = *out_ledger =
      is_there ? ledger_of(arena, json_loadb(text.data, text.size, 0, NULL))
               : wh_ledger_create(arena);
  ledger->path = path;
  size_t version = count_in(ledger->root, VERSION_KEY);
  if (version != VERSION || !is_sound(ledger))
    return wh_error_set(
        err, WH_INVALID, "'%s' is %s; name another folder with -o", path,
        version > VERSION ? "from a newer whittle" : "damaged, or no campaign of whittle's");
  // It says itself that it is whittle's, even in a copy from another machine.
  return is_there ? wh_writer_allow(path, err) : WH_OK;
}

const char *wh_ledger_setting(const wh_ledger_t *ledger, const char *setting) {
  return string_in(json_object_get(ledger->root, "settings"), setting);
}

wh_status_t wh_ledger_agree(wh_ledger_t *ledger, const char *setting, const char *value,
                            wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  const json_t *now = wh_json_keep(arena, wh_json_string(value));
  const char *earlier = wh_ledger_setting(ledger, setting);
  wh_status_t status = WH_OK;
  if (!earlier) wh_json_set_string(section(ledger->root, "settings"), setting, value);
  if (earlier && !wh_string_equal(earlier, json_string_value(now)))
    status = wh_error_set(err, WH_INVALID,
                          "'%s' has a campaign whose %s was '%s'; give that to go on with it, or "
                          "name another folder with -o",
                          wh_path_folder(arena, ledger->path), setting,
                          wh_string_printable(arena, wh_text_of(earlier)));
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_ledger_save(const wh_ledger_t *ledger, wh_error_t *err) {
  char *text = json_dumps(ledger->root, JSON_COMPACT);
  if (!text)
    return wh_error_set(err, WH_SYSTEM, "there is no memory left to write '%s'", ledger->path);
  wh_status_t status = wh_writer_write(ledger->path, wh_text_of(text), err);
  free(text);
  return status;
}

size_t wh_ledger_total(const wh_ledger_t *ledger, wh_total_t total) {
  return count_in(ledger->totals, wh_total_names[total]);
}

void wh_ledger_add_total(wh_ledger_t *ledger, wh_total_t total, size_t more) {
  add_to(ledger->totals, wh_total_names[total], more);
}

json_t *wh_batch_report_create(void) {
  return json_pack("{s:[], s:[]}", "outcomes", "suspects");
}

void wh_batch_report_count(json_t *report, wh_total_t total) {
  add_to(report, wh_total_names[total], 1);
}

void wh_batch_report_features(json_t *report, wh_strings_t features, wh_feature_outcome_t outcome,
                              wh_strings_t dispatches) {
  json_array_append_new(json_object_get(report, "outcomes"),
                        json_pack("{s:o, s:i, s:o}", "features", wh_json_strings(features),
                                  "outcome", outcome, "dispatches", wh_json_strings(dispatches)));
}

void wh_batch_report_suspect(json_t *report, const wh_suspect_t *suspect) {
  json_array_append_new(
      json_object_get(report, "suspects"),
      json_pack("{s:o, s:s, s:b, s:b, s:o, s:o}", "key", wh_json_string(suspect->key), "kind",
                wh_found_kinds[suspect->kind].name, "vague", suspect->is_vague, "run",
                suspect->needs_run, "text", wh_json_string(suspect->text), "flags",
                wh_json_strings(suspect->flags)));
}

static void add_outcome(wh_arena_t *arena, wh_ledger_t *ledger, const json_t *entry) {
  wh_feature_outcome_t outcome = (wh_feature_outcome_t)count_in(entry, "outcome");
  wh_strings_t dispatches = wh_json_get_strings(arena, entry, "dispatches");
  for (size_t i = 0; i < dispatches.count; i++) {
    if (wh_coverage_has(ledger->coverage, dispatches.items[i])) continue;
    wh_coverage_add(ledger->coverage, dispatches.items[i], WH_FEATURE_PASSED);
    if (outcome == WH_FEATURE_PASSED) outcome = WH_FEATURE_LED_ON;
  }
  wh_strings_t features = wh_json_get_strings(arena, entry, "features");
  for (size_t i = 0; i < features.count; i++)
    wh_coverage_add(ledger->coverage, features.items[i], outcome);
}

const char *wh_ledger_cause_like(const wh_ledger_t *ledger, const char *lowered_cause) {
  const char *cause = NULL;
  json_t *each = NULL;
  json_object_foreach(ledger->findings, cause, each) {
    if (lowered_cause && wh_string_equal(string_in(each, "lowered_cause"), lowered_cause))
      return cause;
  }
  return NULL;
}

static json_t *finding_of(const wh_ledger_t *ledger, const json_t *holder) {
  const char *cause = wh_ledger_cause_like(ledger, string_in(holder, "lowered_cause"));
  if (!cause) cause = string_in(holder, "cause");
  return cause ? json_object_get(ledger->findings, cause) : NULL;
}

// Each examination of a key needs several times as many sightings as the one before.
static void add_sighting(wh_ledger_t *ledger, json_t *sighting) {
  json_t *suspect = section(ledger->suspects, string_in(sighting, "key"));
  json_t *finding = finding_of(ledger, suspect);
  add_to(suspect, "sightings", 1);
  bool is_open = !finding || json_is_true(json_object_get(sighting, "vague"));
  if (is_open && !json_object_get(suspect, "pending") &&
      count_in(suspect, "sightings") >= count_in(suspect, "due"))
    json_object_set(suspect, "pending", sighting);
  // The shortest program is the cheapest to reduce.
  const char *waiting = string_in(json_object_get(suspect, "pending"), "text");
  if (waiting && strlen(string_in(sighting, "text")) < strlen(waiting))
    json_object_set(suspect, "pending", sighting);
  add_to(finding && !json_object_get(suspect, "pending") ? finding : suspect, "count", 1);
}

void wh_ledger_add_report(wh_ledger_t *ledger, const json_t *report) {
  wh_arena_t *arena = wh_arena_create();
  size_t i = 0;
  json_t *each = NULL;
  for (wh_total_t total = 0; total < WH_TOTAL_COUNT; total++)
    wh_ledger_add_total(ledger, total, count_in(report, wh_total_names[total]));
  json_array_foreach(json_object_get(report, "outcomes"), i, each) add_outcome(arena, ledger, each);
  json_array_foreach(json_object_get(report, "suspects"), i, each) add_sighting(ledger, each);
  wh_arena_destroy(arena);
}

wh_found_kind_t wh_found_kind(const json_t *finding) {
  wh_found_kind_t kind = 0;
  while (kind + 1 < WH_FOUND_KIND_COUNT &&
         !wh_string_equal(wh_found_kinds[kind].name, string_in(finding, "kind")))
    kind++;
  return kind;
}

size_t wh_found_count(const json_t *finding) {
  return count_in(finding, "count");
}

wh_strings_t wh_ledger_pending(wh_arena_t *arena, const wh_ledger_t *ledger) {
  wh_strings_t keys = {0};
  const char *key = NULL;
  json_t *suspect = NULL;
  for (wh_found_kind_t kind = 0; kind < WH_FOUND_KIND_COUNT; kind++) {
    json_object_foreach(ledger->suspects, key, suspect) {
      const json_t *pending = json_object_get(suspect, "pending");
      if (pending && wh_found_kind(pending) == kind)
        WH_PUSH(arena, keys, wh_string_copy(arena, wh_text_of(key)));
    }
  }
  return keys;
}

wh_suspect_t wh_ledger_suspect(wh_arena_t *arena, const wh_ledger_t *ledger, const char *key) {
  const json_t *suspect = json_object_get(ledger->suspects, key),
               *pending = json_object_get(suspect, "pending");
  return (wh_suspect_t){key,
                        wh_found_kind(pending),
                        json_is_true(json_object_get(pending, "vague")),
                        json_is_true(json_object_get(pending, "run")),
                        wh_json_get_string(arena, pending, "text"),
                        wh_json_get_strings(arena, pending, "flags"),
                        count_in(suspect, "examinations")};
}

const json_t *wh_ledger_settle(wh_ledger_t *ledger, const char *key, const json_t *answer) {
  json_t *suspect = json_object_get(ledger->suspects, key);
  bool is_new = !finding_of(ledger, answer) && is_whole_finding(answer);
  if (is_new)
    json_object_set_new(ledger->findings, string_in(answer, "cause"), json_deep_copy(answer));
  json_t *finding = finding_of(ledger, answer);
  if (finding) {
    add_to(finding, "count", count_in(suspect, "count"));
    wh_json_set_string(suspect, "cause", string_in(finding, "cause"));
  } else if (answer) {
    wh_ledger_add_total(ledger, WH_TOTAL_CLEARED, 1);
    wh_json_set_string(suspect, "cleared_as", string_in(answer, "cleared_as"));
  }
  json_object_del(suspect, "count");
  json_object_del(suspect, "pending");
  add_to(suspect, "examinations", 1);
  wh_json_set_count(suspect, "due", SIGHTINGS_FACTOR * count_in(suspect, "sightings"));
  return is_new ? finding : NULL;
}

void wh_ledger_add_shard(wh_arena_t *arena, wh_ledger_t *ledger, const wh_ledger_t *shard,
                         const char *name) {
  for (wh_total_t total = 0; total < WH_TOTAL_COUNT; total++)
    wh_ledger_add_total(ledger, total, wh_ledger_total(shard, total));
  const char *key = NULL;
  json_t *each = NULL;
  json_object_foreach(shard->findings, key, each) {
    json_t *known = finding_of(ledger, each);
    if (known) {
      add_to(known, "count", wh_found_count(each));
      continue;
    }
    json_t *copy = json_deep_copy(each);
    wh_json_set_string(copy, "output", wh_path_join(arena, name, string_in(each, "output")));
    if (string_in(each, "issue"))
      wh_json_set_string(copy, "issue", wh_path_join(arena, name, string_in(each, "issue")));
    json_object_set_new(ledger->findings, key, copy);
  }
  json_object_update_missing(ledger->suspects, shard->suspects);
}

static int by_rank(const void *left, const void *right) {
  const json_t *a = *(const json_t *const *)left, *b = *(const json_t *const *)right;
  if (wh_found_kind(a) != wh_found_kind(b)) return wh_found_kind(a) < wh_found_kind(b) ? -1 : 1;
  if (wh_found_count(a) != wh_found_count(b)) return wh_found_count(a) > wh_found_count(b) ? -1 : 1;
  return strcmp(string_in(a, "cause"), string_in(b, "cause"));
}

wh_found_t wh_ledger_findings(wh_arena_t *arena, const wh_ledger_t *ledger) {
  wh_found_t found = {0};
  const char *cause = NULL;
  json_t *finding = NULL;
  json_object_foreach(ledger->findings, cause, finding) WH_PUSH(arena, found, finding);
  if (found.count) qsort(found.items, found.count, sizeof(json_t *), by_rank);
  return found;
}

size_t wh_ledger_count_findings(const wh_ledger_t *ledger) {
  return json_object_size(ledger->findings);
}

size_t wh_ledger_count_kind(const wh_ledger_t *ledger, wh_found_kind_t kind) {
  size_t count = 0;
  const char *cause = NULL;
  json_t *finding = NULL;
  json_object_foreach(ledger->findings, cause, finding) count += wh_found_kind(finding) == kind;
  return count;
}
