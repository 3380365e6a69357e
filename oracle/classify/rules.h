// oracle/classify/rules.h: the patterns that give a diagnostic its class and title.
//
// docs/check.md has the format of a user's file.
#ifndef WH_ORACLE_CLASSIFY_RULES_H
#define WH_ORACLE_CLASSIFY_RULES_H

#include "base/key.h"
#include "base/regex.h"
#include "oracle/classify/class.h"

// Raise it with any change that can alter a signature, so that stored verdicts are not reused.
enum { WH_RULES_VERSION = 4 };

typedef enum {
  WH_RULE_CLASS,    // An error of `class`. Two rules with one title are aliases.
  WH_RULE_WRAPPER,  // Only says that something inside failed; counts when nothing else does.
  WH_RULE_IGNORE,   // No failure at all.
  WH_RULE_FRAME,    // A stack frame that says nothing about the bug.
  WH_RULE_TITLE,    // Rewrites a finished signature, to make two wordings one.
} wh_rule_kind_t;

typedef struct {
  wh_rule_kind_t kind;
  wh_class_t class;
  const char *pattern;
  const char *title;  // With $1 to $9 for the groups. NULL takes the whole message.
} wh_rule_t;

typedef struct wh_rules wh_rules_t;

// The rules of the files at `paths`, in order, and then whittle's own.
wh_status_t wh_rules_load(wh_arena_t *arena, wh_strings_t paths, const wh_rules_t **out_rules,
                          wh_error_t *err);

// Matches for one log, on one budget. Start one with `{rules}`.
typedef struct {
  const wh_rules_t *rules;
  size_t steps;
  const char *runaway;  // Unless NULL, which of the user's rules spent it. None matches after that.
} wh_matcher_t;

// The first rule of `kind` that matches, or NULL. WH_RULE_CLASS also finds wrappers and ignored
// messages, since all three compete for a message. `out_match` may be NULL.
const wh_rule_t *wh_matcher_find(wh_matcher_t *matcher, wh_rule_kind_t kind, const char *text,
                                 wh_match_t *out_match);
// Likewise, for one text alone.
const wh_rule_t *wh_rules_match(const wh_rules_t *rules, wh_rule_kind_t kind, const char *text,
                                wh_match_t *out_match);

// The title of a rule that has one, with the groups filled in.
const char *wh_rule_title(wh_arena_t *arena, const wh_rule_t *rule, const wh_match_t *match);

void wh_key_add_rules(wh_key_t *key, const wh_rules_t *rules);

// Ends with a row that has no pattern.
extern const wh_rule_t wh_builtin_rules[];

#endif
