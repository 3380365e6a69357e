// oracle/eval/stop.c: the ways in which an evaluation ends early.
#include <stdarg.h>
#include <stdio.h>

#include "base/encoding.h"
#include "oracle/eval/machine.h"

enum { LONGEST_REASON = 500 };

void wh_machine_stop(wh_call_t *call, wh_status_t status) {
  wh_machine_t *machine = call->machine;
  machine->status = status;
  for (; call; call = call->caller) wh_arena_destroy(call->arena);
  longjmp(machine->escape, 1);
}

static void note(wh_call_t *call, wh_eval_outcome_t outcome, const wh_op_t *op,
                 const char *reason) {
  wh_machine_t *machine = call->machine;
  const char *message =
      wh_string_format(call->arena, "%s %s", wh_op_describe(call->arena, op), reason);
  machine->evaluation->outcome = outcome;
  machine->evaluation->op = op;
  machine->evaluation->message = wh_string_printable(machine->arena, wh_text_of(message));
}

static _Noreturn void stop_at(wh_call_t *call, wh_eval_outcome_t outcome, const wh_op_t *op,
                              const char *reason) {
  note(call, outcome, op, reason);
  wh_machine_stop(call, WH_OK);
}

void wh_machine_note_undefined(wh_call_t *call, wh_doubt_t doubt, const char *consequence) {
  wh_cause_t cause = call->machine->causes.items[(size_t)-doubt - 1];
  note(call, WH_IS_UNDEFINED, cause.op,
       wh_string_format(call->arena, "%s, and %s", cause.reason, consequence));
}

#define FORMAT_REASON(reason, format)                   \
  char reason[LONGEST_REASON];                          \
  va_list arguments;                                    \
  va_start(arguments, format);                          \
  vsnprintf(reason, sizeof(reason), format, arguments); \
  va_end(arguments)

void wh_unsupported(wh_call_t *call, const char *format, ...) {
  FORMAT_REASON(what, format);
  stop_at(call, WH_IS_UNSUPPORTED, call->op,
          wh_string_format(call->arena, "is not supported: %s", what));
}

void wh_reject(wh_call_t *call, const char *format, ...) {
  FORMAT_REASON(reason, format);
  stop_at(call, WH_IS_REJECTED, call->op, reason);
}

void wh_trap(wh_call_t *call, const char *format, ...) {
  FORMAT_REASON(reason, format);
  stop_at(call, WH_IS_UNDEFINED, call->op, reason);
}
