// oracle/classify/finding.c: makes findings, and spells their signatures.
#include "oracle/classify/finding.h"

#include "base/encoding.h"
#include "base/regex.h"

enum { LONGEST_TITLE = 140 };

static const struct {
  const char *pattern;
  const char *replacement;
} masks[] = {
    {":? +(%[\\w#:]+(, %\\w+)* = |\"\\w+\\.[\\w.]+\"\\().*",
     ""},  // An op printed after the message.
    {"(<(?:->|[^<>]|(?1))*+(?:>|$))", "<...>"},
    {"#[a-z_][\\w.]*(<\\.\\.\\.>)?", "#attribute"},
    {"(?<![\\w.])\\.{0,2}/[\\w./-]+", "PATH"},
    {"[\\w$.]*_dispatch_\\d+[\\w$]*", "DISPATCH"},
    {"@(\"[^\"]*\"|[\\w$.]+)", "@NAME"},
    {"%[\\w#]+", "%VALUE"},
    {"(?<![\\w.])-?(0x[0-9a-fA-F]+|\\d+(x\\d+)*(\\.\\d+)?(e[-+]?\\d+)?)\\b", "N"},
    {"[N?](, ?[N?])+", "N"},
    {"\\s+", " "},
    {"[ .:]+$", ""},
};

const char *wh_message_clean(wh_arena_t *arena, wh_text_t text) {
  return wh_string_printable(arena, (wh_text_t){text.data, WH_MIN(text.size, WH_LONGEST_MESSAGE)});
}

const char *wh_message_mask(wh_arena_t *arena, const char *message) {
  for (size_t i = 0; i < WH_COUNT_OF(masks); i++) {
    message = wh_regex_replace(arena, wh_regex_of(masks[i].pattern), message, masks[i].replacement);
  }
  return wh_string_shorten(arena, wh_text_of(message), LONGEST_TITLE);
}

wh_finding_t wh_finding_make(wh_arena_t *arena, wh_class_t class, const char *title,
                             const char *message) {
  const char *name = wh_class_name(class);
  return (wh_finding_t){.class = class,
                        .message = message,
                        .signature = title ? wh_string_format(arena, "%s: %s", name, title) : name};
}

wh_finding_t wh_finding_of_machine(wh_arena_t *arena, const char *title, const char *message) {
  wh_finding_t finding = wh_finding_make(arena, WH_CLASS_REJECTED, title, message);
  finding.is_machines_fault = true;
  return finding;
}

bool wh_finding_blames_machine(const wh_finding_t *finding) {
  return finding->is_machines_fault || (finding->class == WH_CLASS_REJECTED &&
                                        wh_regex_test(WH_MACHINE_TROUBLE, finding->message));
}

bool wh_finding_has_signature(const wh_finding_t *finding, const char *signature) {
  return signature && (wh_string_equal(finding->signature, signature) ||
                       wh_string_equal(finding->former_signature, signature));
}

const wh_finding_t *wh_findings_find(wh_findings_t findings, const char *signature) {
  const wh_finding_t *former = NULL;
  for (size_t i = 0; i < findings.count; i++) {
    if (wh_string_equal(findings.items[i].signature, signature)) return &findings.items[i];
    if (!former && wh_finding_has_signature(&findings.items[i], signature))
      former = &findings.items[i];
  }
  return former;
}
