// oracle/verdict.h: the one function that takes a module and a program to a verdict.
#ifndef WH_ORACLE_VERDICT_H
#define WH_ORACLE_VERDICT_H

#include "base/key.h"
#include "oracle/classify/classify.h"
#include "runners/syntax.h"

// What is to be judged.
typedef struct {
  const char *name;  // For messages.
  const char *path;  // Absolute.
  wh_text_t text;    // The file's content.
  const wh_program_t *program;
  wh_strings_t flags;
  wh_limits_t limits;
  const wh_rules_t *rules;
} wh_subject_t;

typedef struct {
  wh_findings_t findings;
  const char *phase;  // Where iree-compile failed, or NULL.
  double seconds;     // Of the one compile that decided.
  wh_text_t log;
  wh_module_t *module;  // What the culprits' indices refer to. NULL if it could not be read.
} wh_verdict_t;

// Runs the program as the user would, in a process of its own, on the untouched file.
wh_status_t wh_verdict_reach(wh_arena_t *arena, const wh_subject_t *subject,
                             wh_verdict_t *out_verdict, wh_error_t *err);

// Replaces the verdict's findings by one that says why whittle cannot tell.
void wh_verdict_withhold(wh_arena_t *arena, wh_verdict_t *verdict, wh_class_t class,
                         const char *message);

wh_printer_t wh_subject_printer(const wh_subject_t *subject);

// The key for anything stored about a subject. It changes with all that can change the verdict.
wh_key_t wh_subject_key(const wh_subject_t *subject);

#endif
