// triage/read/symptom.h: the failure that a report quotes, in the words of the program that failed.
//
// What the reporter says about it is no part of it.
#ifndef WH_TRIAGE_READ_SYMPTOM_H
#define WH_TRIAGE_READ_SYMPTOM_H

#include "oracle/classify/rules.h"
#include "triage/read/passages.h"

typedef struct {
  const char *message;
  const char *op;  // That of the source line under it, or the name that it carries. May be NULL.
} wh_reported_error_t;

typedef struct {
  WH_LIST(wh_reported_error_t) errors;  // Without those that only wrap another, if there is one.
  bool has_only_wrappers;
  bool has_crash;         // A crash may follow an error.
  bool has_stack_dump;    // LLVM prints it, so it is the compiler that crashed.
  const char *assertion;  // The line, or NULL.
  const char *status;     // The runtime's error, or NULL.
  bool has_wrong_result;  // A program has compared results, and found that they differ.

  bool shows_run;    // The post has a command that runs the compiled module.
  bool has_results;  // It has what a run printed, so its module did compile.
  bool is_timed;     // It has a benchmark's command or results.
  const char *text;  // Of the post, without its modules.
  const wh_rules_t *rules;
} wh_symptom_t;

// Reads the first post that quotes a failure, since a later one may be about another bug.
wh_symptom_t wh_symptom_read(wh_arena_t *arena, const wh_rules_t *rules, wh_passages_t passages);

// Whether the report quotes no failure.
bool wh_symptom_is_empty(const wh_symptom_t *symptom);
// Whether only the compiler can have printed what it quotes.
bool wh_symptom_is_compilers(const wh_symptom_t *symptom);
// The first error or else the status, or NULL.
const char *wh_symptom_message(const wh_symptom_t *symptom);
// A Markdown phrase for it, such as "the reported crash".
const char *wh_symptom_describe(wh_arena_t *arena, const wh_symptom_t *symptom);

// Whether the message only says that something inside has failed.
bool wh_message_is_wrapper(const wh_rules_t *rules, const char *message);

#endif
