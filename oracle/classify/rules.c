// oracle/classify/rules.c: loads and matches rules.
#include "oracle/classify/rules.h"

#include "base/encoding.h"
#include "base/file.h"

#define FIRST_LINE "whittle-rules 1"

typedef struct {
  wh_rule_t rule;
  const wh_regex_t *regex;  // NULL for a built-in rule, which is compiled when first needed.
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
  return wh_class_find(word, &rule->class) && rule->class != WH_CLASS_PASS;
}

static wh_status_t read_rule(wh_arena_t *arena, wh_text_t line, wh_rules_t *rules,
                             wh_error_t *err) {
  wh_match_t match;
  if (!wh_regex_find(wh_regex_of("^(\\S+)\\s+(.+?)(?:\\s+=>\\s+(.+))?$"), line, &match)) {
    return wh_error_set(err, WH_INVALID, "expected 'CLASS PATTERN' or 'CLASS PATTERN => TITLE'");
  }
  entry_t entry = {{.pattern = wh_string_copy(arena, match.groups[2])}};
  if (match.groups[3].data) entry.rule.title = wh_string_printable(arena, match.groups[3]);
  const char *kind = wh_string_printable(arena, match.groups[1]);
  if (!read_kind(kind, &entry.rule)) {
    return wh_error_set(err, WH_INVALID,
                        "'%s' is not a class of failure, nor wrapper, ignore, frame or alias",
                        kind);
  }
  if (entry.rule.kind == WH_RULE_TITLE && !entry.rule.title) {
    return wh_error_set(err, WH_INVALID, "expected 'alias PATTERN => SIGNATURE'");
  }
  WH_TRY(wh_regex_compile(arena, entry.rule.pattern, &entry.regex, err));
  WH_PUSH(arena, rules->entries, entry);
  return WH_OK;
}

static wh_status_t read_file(wh_arena_t *arena, const char *path, wh_rules_t *rules,
                             wh_error_t *err) {
  wh_text_t text;
  WH_TRY(wh_file_read(arena, path, &text, err));
  if (wh_text_decode(arena, text, &text, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "%s", path);
  }
  bool has_version = false;
  wh_text_t line;
  for (unsigned number = 1; wh_text_next_line(&text, &line); number++) {
    line = wh_text_trim(line);
    if (line.size == 0 || line.data[0] == '#') continue;
    if (has_version && read_rule(arena, line, rules, err) != WH_OK) {
      return wh_error_wrap(err, WH_INVALID, "%s:%u", path, number);
    }
    if (!has_version && !wh_text_equal(line, FIRST_LINE)) break;
    has_version = true;
  }
  if (has_version) return WH_OK;
  return wh_error_set(err, WH_INVALID, "%s: a rule file starts with '" FIRST_LINE "'", path);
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

const wh_rule_t *wh_rules_match(const wh_rules_t *rules, wh_rule_kind_t kind, const char *text,
                                wh_match_t *out_match) {
  for (size_t i = 0; i < rules->entries.count; i++) {
    const entry_t *entry = &rules->entries.items[i];
    bool is_for_messages = entry->rule.kind <= WH_RULE_IGNORE;
    if (kind == WH_RULE_CLASS ? !is_for_messages : entry->rule.kind != kind) continue;
    const wh_regex_t *regex = entry->regex ? entry->regex : wh_regex_of(entry->rule.pattern);
    if (wh_regex_find(regex, wh_text_of(text), out_match)) return &entry->rule;
  }
  return NULL;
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
