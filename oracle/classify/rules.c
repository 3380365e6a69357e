// oracle/classify/rules.c: loads and matches rules.
#include "oracle/classify/rules.h"

#include "base/encoding.h"
#include "base/event.h"
#include "base/file.h"
#include "oracle/classify/finding.h"

#define FORMAT "whittle-rules "
#define FIRST_LINE FORMAT "1"

enum { MOST_FILE_BYTES = 1 << 20, MOST_STEPS = 20 * 1000 * 1000 };

typedef struct {
  wh_rule_t rule;
  const wh_regex_t *regex;  // NULL for a built-in rule, which is compiled when first needed.
  const char *place;        // Its file and line.
} entry_t;

struct wh_rules {
  WH_LIST(entry_t) entries;
};

static bool read_kind(const char *word, wh_rule_t *rule) {
  static const char *const kinds[] = {[WH_RULE_WRAPPER] = "wrapper",
                                      [WH_RULE_IGNORE] = "ignore",
                                      [WH_RULE_FRAME] = "frame",
                                      [WH_RULE_TITLE] = "alias"};
  rule->class = WH_CLASS_COMPILE_ERROR;
  for (wh_rule_kind_t kind = 0; kind < WH_COUNT_OF(kinds); kind++) {
    if (!wh_string_equal(kinds[kind], word)) continue;
    rule->kind = kind;
    return true;
  }
  return wh_class_find(word, &rule->class) && rule->class != WH_CLASS_PASS &&
         wh_classes[rule->class].stage != WH_STAGE_IMPORT && !wh_class_needs_run(rule->class);
}

static wh_status_t read_rule(wh_arena_t *arena, wh_text_t line, const char *place,
                             wh_rules_t *rules, wh_error_t *err) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("^(\\S+)\\s+(.+?)(?:\\s+=>\\s+(.+))?$"), line, &match)) {
    return wh_error_set(err, WH_INVALID, "expected 'CLASS PATTERN' or 'CLASS PATTERN => TITLE'");
  }
  entry_t entry = {{.pattern = wh_string_copy(arena, match.groups[2])}, .place = place};
  if (match.groups[3].data) entry.rule.title = wh_string_printable(arena, match.groups[3]);
  const char *kind = wh_string_printable(arena, match.groups[1]);
  if (!read_kind(kind, &entry.rule)) {
    return wh_error_set(
        err, WH_INVALID,
        "'%s' is not a class of failed compile, nor wrapper, ignore, frame or alias", kind);
  }
  if (entry.rule.kind == WH_RULE_TITLE && !entry.rule.title) {
    return wh_error_set(err, WH_INVALID, "expected 'alias PATTERN => SIGNATURE'");
  }
  if (wh_regex_find(wh_regex_of("[\\x00-\\x08\\x0a-\\x1f]"), line, NULL))
    return wh_error_set(err, WH_INVALID, "it has a control character; write one as \\xNN");
  WH_TRY(wh_regex_compile_metered(arena, entry.rule.pattern, &entry.regex, err));
  WH_PUSH(arena, rules->entries, entry);
  return WH_OK;
}

// Takes the next line that is neither blank nor a comment.
static bool next_line(wh_text_t *rest, unsigned *number, wh_text_t *out_line) {
  while (wh_text_next_line(rest, out_line)) {
    ++*number;
    *out_line = wh_text_trim(*out_line);
    if (out_line->size && out_line->data[0] != '#') return true;
  }
  return false;
}

static wh_status_t read_version(wh_text_t *rest, unsigned *number, wh_error_t *err) {
  wh_text_t line;
  bool has_line = next_line(rest, number, &line);
  if (has_line && wh_text_equal(line, FIRST_LINE)) return WH_OK;
  if (has_line && wh_regex_find(wh_regex_of("\\A" FORMAT "[1-9]\\d*\\z"), line, NULL))
    return wh_error_set(err, WH_INVALID,
                        "it needs a newer whittle; this one reads '" FIRST_LINE "'");
  return wh_error_set(err, WH_INVALID, "a rule file starts with '" FIRST_LINE "'");
}

static wh_status_t read_file(wh_arena_t *arena, const char *path, wh_rules_t *rules,
                             wh_error_t *err) {
  wh_text_t text;
  WH_TRY(wh_file_read(arena, path, &text, err));
  if (text.size > MOST_FILE_BYTES)
    return wh_error_set(err, WH_LIMIT, "%s: a rule file has at most %d MB", path,
                        MOST_FILE_BYTES >> 20);
  unsigned number = 0;
  if (wh_text_decode(arena, text, &text, err) != WH_OK ||
      read_version(&text, &number, err) != WH_OK)
    return wh_error_wrap(err, WH_INVALID, "%s", path);
  const char *end = text.data + text.size;
  for (wh_text_t line; next_line(&text, &number, &line);) {
    const char *place = wh_string_format(arena, "%s:%u", path, number);
    if (read_rule(arena, line, place, rules, err) != WH_OK)
      return wh_error_wrap(err, WH_INVALID, "%s", place);
    // Half a pattern is often a pattern too.
    if (line.data + line.size == end)
      wh_event_note("%s: the last rule has no line end; was the file cut short?", place);
  }
  return WH_OK;
}

wh_status_t wh_rules_load(wh_arena_t *arena, wh_strings_t paths, const wh_rules_t **out_rules,
                          wh_error_t *err) {
  wh_rules_t *rules = WH_NEW(arena, wh_rules_t, 1);
  for (size_t i = 0; i < paths.count; i++) WH_TRY(read_file(arena, paths.items[i], rules, err));
  for (const wh_rule_t *rule = wh_builtin_rules; rule->pattern; rule++) {
    WH_PUSH(arena, rules->entries, (entry_t){*rule});
  }
  *out_rules = rules;
  return WH_OK;
}

static bool matches(wh_matcher_t *matcher, const entry_t *entry, wh_text_t text,
                    wh_match_t *out_match) {
  if (!entry->regex) return wh_regex_find(wh_regex_of(entry->rule.pattern), text, out_match);
  if (matcher->runaway) return false;
  size_t left = MOST_STEPS - matcher->steps;
  bool is_found = wh_regex_find_within(entry->regex, text, &left, out_match);
  matcher->steps = MOST_STEPS - left;
  if (left == 0) matcher->runaway = entry->place;
  return is_found;
}

const wh_rule_t *wh_matcher_find(wh_matcher_t *matcher, wh_rule_kind_t kind, const char *text,
                                 wh_match_t *out_match) {
  for (size_t i = 0; i < matcher->rules->entries.count; i++) {
    const entry_t *entry = &matcher->rules->entries.items[i];
    bool is_for_messages = entry->rule.kind <= WH_RULE_IGNORE;
    if (kind == WH_RULE_CLASS ? !is_for_messages : entry->rule.kind != kind) continue;
    if (matches(matcher, entry, wh_text_of(text), out_match)) return &entry->rule;
  }
  return NULL;
}

const wh_rule_t *wh_rules_match(const wh_rules_t *rules, wh_rule_kind_t kind, const char *text,
                                wh_match_t *out_match) {
  return wh_matcher_find(&(wh_matcher_t){rules}, kind, text, out_match);
}

const char *wh_rule_title(wh_arena_t *arena, const wh_rule_t *rule, const wh_match_t *match) {
  // A group may end in the middle of a character.
  return wh_message_clean(arena, wh_text_of(wh_match_expand(arena, match, rule->title)));
}

void wh_key_add_rules(wh_key_t *key, const wh_rules_t *rules) {
  wh_key_add_number(key, WH_RULES_VERSION);
  for (size_t i = 0; i < rules->entries.count; i++) {
    const wh_rule_t *rule = &rules->entries.items[i].rule;
    wh_key_add_number(key, rule->kind * WH_CLASS_COUNT + rule->class);
    wh_key_add_string(key, rule->pattern);
    wh_key_add_string(key, rule->title);
  }
}
