// oracle/eval/stop.c: the ways in which an evaluation ends early.
#include <stdarg.h>
#include <stdio.h>

#include "base/encoding.h"
#include "oracle/eval/machine.h"

enum { LONGEST_PHRASE = 500 };

void wh_machine_stop(wh_call_t *call, wh_status_t status) {
  wh_machine_t *machine = call->machine;
  machine->status = status;
  for (; call; call = call->caller) wh_arena_destroy(call->arena);
  longjmp(*machine->escape, 1);
}

static void note(wh_call_t *call, wh_eval_outcome_t outcome, wh_reason_t reason, const wh_op_t *op,
                 const char *why) {
  wh_machine_t *machine = call->machine;
  const char *message =
      wh_string_format(call->arena, "%s %s", wh_op_describe(call->arena, op), why);
  machine->evaluation->outcome = outcome;
  machine->evaluation->reason = reason;
  machine->evaluation->op = op;
  machine->evaluation->message = wh_string_printable(machine->arena, wh_text_of(message));
}

static _Noreturn void stop(wh_call_t *call, wh_eval_outcome_t outcome, wh_reason_t reason,
                           const char *why) {
  note(call, outcome, reason, call->op, why);
  wh_machine_stop(call, WH_OK);
}

void wh_machine_note_undefined(wh_call_t *call, wh_doubt_t doubt, const char *consequence) {
  wh_undefined_origin_t origin = call->machine->origins.items[(size_t)-doubt - 1];
  note(call, WH_IS_UNDEFINED, origin.reason, origin.op,
       wh_string_format(call->arena, "%s, and %s", origin.why, consequence));
}

#define FORMAT_PHRASE(why, format)                \
  char why[LONGEST_PHRASE];                       \
  va_list arguments;                              \
  va_start(arguments, format);                    \
  vsnprintf(why, sizeof(why), format, arguments); \
  va_end(arguments)

void wh_unsupported(wh_call_t *call, const char *format, ...) {
  FORMAT_PHRASE(what, format);
  stop(call, WH_IS_UNSUPPORTED, WH_REASON_OTHER,
       wh_string_format(call->arena, "is not supported: %s", what));
}

void wh_reject(wh_call_t *call, const char *format, ...) {
  FORMAT_PHRASE(why, format);
  stop(call, WH_IS_REJECTED, WH_REASON_OTHER, why);
}

void wh_trap(wh_call_t *call, const char *format, ...) {
  FORMAT_PHRASE(why, format);
  stop(call, WH_IS_UNDEFINED, WH_REASON_OTHER, why);
}

void wh_reject_for(wh_call_t *call, wh_reason_t reason, const char *format, ...) {
  FORMAT_PHRASE(why, format);
  stop(call, WH_IS_REJECTED, reason, why);
}

void wh_trap_for(wh_call_t *call, wh_reason_t reason, const char *format, ...) {
  FORMAT_PHRASE(why, format);
  stop(call, WH_IS_UNDEFINED, reason, why);
}
