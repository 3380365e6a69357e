// oracle/classify/finding.h: one thing that a run showed, with the evidence for it.
#ifndef WH_ORACLE_CLASSIFY_FINDING_H
#define WH_ORACLE_CLASSIFY_FINDING_H

#include "base/text.h"
#include "oracle/classify/class.h"

// Matches what another program prints when it is the machine that fails, and not the module.
#define WH_MACHINE_TROUBLE                                                   \
  "No space left on device|Disk quota exceeded|IO failure on output stream|" \
  "Resource temporarily unavailable|Too many open files|Input/output error|Stale file handle"

enum { WH_LONGEST_MESSAGE = 1000 };

// An op of the module that was compiled.
typedef struct {
  const char *kind;  // NULL if there is no culprit.
  size_t index;      // In the module's `ops`.
  unsigned line;     // Zero for bytecode.
  bool is_exact;     // False if it is only known to be in the failing dispatch.
} wh_culprit_t;

// Strings other than the first two are NULL where they are unknown.
typedef struct {
  wh_class_t class;
  const char *signature;  // Equal for two runs that fail in the same way.
  const char *message;
  const char *pass;
  const char *pass_argument;
  const char *dispatch;
  // What the emulated GPU saw beside a mismatch, such as a race. It tells bugs apart, but is not in
  // the signature, which must be the same on hardware.
  const char *symptom;
  wh_culprit_t culprit;
  const char *origin;   // Of the culprit. See oracle/origin.h.
  wh_strings_t frames;  // The top of the stack.
  // The error that came before a bare signal. A pass that ignores one often dies of it.
  const char *last_error;
  bool needs_dump;  // Only the IR after the failed pass tells which op is to blame.
  // What earlier rules made of the same evidence, if that differs. Case files may still have it.
  const char *former_signature;
  bool is_machines_fault;  // See wh_finding_of_machine.
  bool may_be_transient;   // The machine may be at fault, but whittle cannot tell.
  bool is_hang;            // The compile or the run has reached the time limit.
  bool is_bare_signal;     // It is a crash with no message.
  bool is_unreadable;      // The toolchain refuses to parse or verify the module.
} wh_finding_t;

// Never empty. Several are distinct failures of one run, in the order that it printed them.
typedef WH_LIST(wh_finding_t) wh_findings_t;

// A finding with no evidence but its message. A NULL `title` leaves the class as the signature.
wh_finding_t wh_finding_make(wh_arena_t *arena, wh_class_t class, const char *title,
                             const char *message);

// For a run that the machine spoiled, as with a kill or a busy device. whittle then cannot tell.
wh_finding_t wh_finding_of_machine(wh_arena_t *arena, const char *title, const char *message);
// Whether it is one of those, or the program itself complained of the machine.
bool wh_finding_blames_machine(const wh_finding_t *finding);

// Whether it has that signature, or had it when that was stored.
bool wh_finding_has_signature(const wh_finding_t *finding, const char *signature);
// The finding that has it, or NULL.
const wh_finding_t *wh_findings_find(wh_findings_t findings, const char *signature);

// Printable, and cut off at WH_LONGEST_MESSAGE bytes.
const char *wh_message_clean(wh_arena_t *arena, wh_text_t text);
// The message with its numbers, names, paths, shapes and attributes masked.
const char *wh_message_mask(wh_arena_t *arena, const char *message);

#endif
