// triage/admission.c: decodes, screens and writes modules, and mends them until a release reads
// them.
#include "triage/admission.h"

#include <string.h>

#include "base/janitor.h"
#include "base/markdown.h"
#include "cases/gate.h"
#include "ir/location.h"
#include "oracle/dumped_dispatch.h"

enum { MOST_MENDS = 16 };

// The rest of triage reads and quotes text, so bytecode is printed first.
static wh_status_t decode(const wh_admission_t *admission, wh_variant_t *variant, wh_error_t *err) {
  wh_arena_t *arena = admission->bench->arena;
  wh_strings_t releases = admission->releases;
  // A failure to read it quotes the files that its locations name, so no message is passed on.
  for (size_t i = 0; i < releases.count && wh_text_is_bytecode(variant->text); i++) {
    wh_arena_t *own = wh_arena_create();
    wh_compile_t compile = {releases.items[i]};
    wh_subject_t subject = {0};
    wh_module_t *module = NULL;
    wh_pieces_t pieces = {0};
    wh_status_t status = wh_bench_open(own, admission->bench, &compile, &subject, err);
    wh_printer_t printer = {subject.program, .limits = admission->bench->limits};
    if (status == WH_OK)
      status = wh_syntax_read(own, &printer, "input", variant->text, &module, err);
    wh_printed_t printed = status == WH_OK ? wh_module_print(own, module) : (wh_printed_t){0};
    if (status == WH_OK) status = wh_syntax_print(own, &printer, &printed, WH_CUSTOM, &pieces, err);
    if (status == WH_OK) variant->text = wh_pieces_join(arena, pieces);
    if (status == WH_OK)
      WH_PUSH(arena, variant->repairs,
              wh_string_format(arena, "Printed the bytecode as text with IREE %s.",
                               wh_path_name(releases.items[i])));
    wh_arena_destroy(own);
    if (status == WH_INTERRUPTED || status == WH_SYSTEM) return status;
  }
  return WH_OK;
}

// Gives why it must not be compiled, or NULL. A paste often lacks the aliases of its locations.
static const char *screen(wh_arena_t *arena, wh_variant_t *variant) {
  wh_text_t text = variant->text;
  if (wh_text_has_locations(text)) text = wh_text_blank_locations(arena, text);
  wh_screening_t screening = wh_gate_screen(arena, text, NULL);
  if (screening.reach.in_compiler) {
    return wh_string_format(
        arena, "A module was not compiled, because its %s could make the compiler touch files.",
        wh_markdown_code(arena, screening.reach.in_compiler));
  }
  variant->text = screening.defused.count ? wh_pieces_join(arena, screening.defused) : text;
  return NULL;
}

wh_status_t wh_admit(wh_admission_t *admission, wh_variant_t *variant, wh_error_t *err) {
  wh_arena_t *arena = admission->bench->arena;
  WH_TRY(decode(admission, variant, err));
  const char *refusal = wh_text_is_bytecode(variant->text)
                            ? "No release reads the attached bytecode."
                            : screen(arena, variant);
  if (refusal && !wh_strings_contain(admission->refusals, refusal))
    WH_PUSH(arena, admission->refusals, refusal);
  if (refusal) return WH_OK;
  return wh_scratch_file(arena, "input.mlir", variant->text, &variant->path, err);
}

static wh_status_t admit_once(wh_admission_t *admission, wh_variant_t **variant, wh_error_t *err) {
  wh_text_t text = (*variant)->text;
  for (size_t i = 0; i < admission->mended.count; i++) {
    wh_variant_t *known = admission->mended.items[i];
    if (known->listing != (*variant)->listing || known->text.size != text.size ||
        memcmp(known->text.data, text.data, text.size) != 0)
      continue;
    *variant = known;
    return WH_OK;
  }
  WH_PUSH(admission->bench->arena, admission->mended, *variant);
  return wh_admit(admission, *variant, err);
}

// Gives NULL if the release reads it.
static wh_status_t complain(wh_bench_t *bench, wh_compile_t compile, const wh_variant_t *variant,
                            const char **out_complaint, wh_error_t *err) {
  compile.path = variant->path;
  compile.text = variant->text;
  wh_arena_t *own = wh_arena_create();
  wh_subject_t subject;
  const wh_module_t *module = NULL;
  wh_status_t status = wh_bench_read(own, bench, &compile, &subject, &module, err);
  *out_complaint = module ? NULL : wh_string_copy(bench->arena, wh_text_of(err->message));
  wh_arena_destroy(own);
  return status;
}

wh_status_t wh_admit_mended(wh_admission_t *admission, const wh_variant_t *variant,
                            const wh_compile_t *refused, const wh_variant_t **out_mended,
                            wh_error_t *err) {
  wh_arena_t *arena = admission->bench->arena;
  *out_mended = NULL;
  wh_strings_t complaints = {0};
  const char *complaint = refused->verdict.findings.items[0].message;
  while (complaint && complaints.count < MOST_MENDS && !wh_strings_contain(complaints, complaint)) {
    WH_PUSH(arena, complaints, complaint);
    wh_variant_t *mended = wh_variant_mend(arena, variant, complaint);
    if (mended) WH_TRY(admit_once(admission, &mended, err));
    if (!mended || !mended->path) break;
    *out_mended = variant = mended;
    WH_TRY(complain(admission->bench, *refused, variant, &complaint, err));
  }
  return WH_OK;
}

wh_status_t wh_admit_lifted(wh_admission_t *admission, const wh_variant_t *variant,
                            wh_compile_t compile, const wh_variant_t **out_lifted,
                            wh_strings_t *out_flags, wh_error_t *err) {
  wh_arena_t *arena = admission->bench->arena, *own = wh_arena_create();
  *out_lifted = NULL;
  compile.run = &(wh_run_plan_t){0};
  wh_subject_t subject;
  wh_status_t status = wh_bench_open(own, admission->bench, &compile, &subject, err);
  if (status == WH_OK) status = wh_subject_lift_dispatch(own, &subject, err);
  wh_variant_t *lifted = NULL;
  if (status == WH_OK && subject.text.data != variant->text.data) {
    lifted = wh_arena_copy(arena, variant, 1, sizeof *lifted);
    lifted->text = wh_text_of(wh_string_copy(arena, subject.text));
    lifted->path = NULL;
    lifted->repairs = wh_strings_copy(arena, variant->repairs);
    WH_PUSH(arena, lifted->repairs, "Made a function of the dispatch's body, so as to run it.");
    *out_flags = (wh_strings_t){0};
    for (size_t i = 0; i < subject.flags.count; i++)
      WH_PUSH(arena, *out_flags, wh_intern_string(subject.flags.items[i]));
  }
  wh_arena_destroy(own);
  if (!lifted) return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
  WH_TRY(admit_once(admission, &lifted, err));
  if (lifted->path) *out_lifted = lifted;
  return WH_OK;
}
