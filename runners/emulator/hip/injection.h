// runners/emulator/hip/injection.h: makes the library play a real driver, with the failures that a
// test asks for.
//
// WH_EMULATOR_FAULTS has rules with `;` between them. Each is CALL=ACTION, or CALL@TEXT=ACTION to
// act only once a code object that holds TEXT has been given. An ACTION is one of:
//
//   NUMBER         return that error
//   abort:MESSAGE  print the message and abort, as ROCm does on a fault
//   hang           never return
#ifndef WH_RUNNERS_EMULATOR_HIP_INJECTION_H
#define WH_RUNNERS_EMULATOR_HIP_INJECTION_H

#include "base/text.h"

// Whether the variable is set, even if it has no rule.
bool wh_injection_is_on(void);
// Call it with each code object, before its call is looked up.
void wh_injection_see(wh_text_t code_object);

#endif
