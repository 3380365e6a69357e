// oracle/dumped_dispatch.c: recognises a dump, lifts it, and takes its target over.
#include "oracle/dumped_dispatch.h"

#include "base/event.h"
#include "base/file.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "ir/edit/lift.h"
#include "oracle/resolve.h"
#include "runners/toolchain/flags.h"
#include "runners/toolchain/targets.h"

static wh_status_t take_target(wh_arena_t *arena, const char *attr, wh_subject_t *subject,
                               wh_error_t *err) {
  subject->flags = wh_flags_without(arena, subject->flags, "^compile-mode$");
  wh_match_t match;
  if ((!subject->has_default_flags && wh_target_of_flags(subject->flags)) ||
      !wh_regex_find(wh_regex_of("<\"([\\w-]+)\"(?:.*?\\b(?:arch|cpu) = \"([\\w.+-]+)\")?"),
                     wh_text_of(attr), &match))
    return WH_OK;
  const char *choice = wh_match_expand(arena, &match, match.groups[2].data ? "$1:$2" : "$1");
  subject->has_default_flags = false;
  return wh_subject_retarget(arena, choice, subject, err);
}

wh_status_t wh_subject_lift_dispatch(wh_arena_t *arena, wh_subject_t *subject, wh_error_t *err) {
  if (!subject->run || !wh_subject_is_compile(subject) || !subject->source ||
      !wh_text_find(subject->text, "hal.executable.variant"))
    return WH_OK;
  wh_printer_t printer = wh_subject_printer(subject);
  wh_module_t *module = NULL;
  wh_status_t status = wh_syntax_read(arena, &printer, subject->name, subject->text, &module, err);
  // A probe will say what is wrong with it.
  if (status != WH_OK) return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
  const wh_op_t *variant = wh_module_dumped_variant(module);
  const char *target = variant ? wh_op_attr(variant, "target") : NULL;
  if (!target) return WH_OK;
  WH_TRY(take_target(arena, wh_module_resolve(module, target), subject, err));
  if (wh_module_lift(module, variant, err) != WH_OK) {
    wh_error_wrap(err, WH_INVALID, "%s cannot be run", subject->name);
    return wh_error_advise(err, WH_INVALID,
                           "try what --iree-hal-dump-executable-sources-to writes");
  }
  wh_printed_t printed = wh_module_print(arena, module);
  WH_TRY(wh_syntax_transform(arena, &printer, &printed, "canonicalize", &module, err));
  printed = wh_module_print(arena, module);
  wh_pieces_t pieces;
  WH_TRY(wh_syntax_print(arena, &printer, &printed, WH_CUSTOM, &pieces, err));
  wh_case_t *lifted = wh_arena_copy(arena, subject->source, 1, sizeof *lifted);
  WH_TRY(wh_scratch_file(arena, wh_path_name(lifted->path), wh_text_of(""), &lifted->path, err));
  WH_TRY(wh_file_write_pieces(lifted->path, pieces, err));
  WH_TRY(wh_file_read(arena, lifted->path, &lifted->text, err));
  lifted->body = lifted->text;
  wh_subject_take_text(subject, lifted);
  wh_event_note("%s: this runs the dispatch's body as a function, and lines are those of that",
                subject->name);
  return WH_OK;
}
