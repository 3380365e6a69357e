// runners/emulator/isa/opcodes.h: the table of instructions, whose rows stand in their families'
// files.
#ifndef WH_RUNNERS_EMULATOR_ISA_OPCODES_H
#define WH_RUNNERS_EMULATOR_ISA_OPCODES_H

#include "runners/emulator/isa/decoder.h"

typedef struct {
  const char *name;
  void (*decode)(wh_decoder_t *decoder, const void *row);
  const void *row;
} wh_opcode_t;

// The linker gathers the rows into one array, so that a row can stand beside its function.
#define WH_OPCODE(name, decode, ...)                                                            \
  static const wh_opcode_t opcode_##name = {#name, decode, __VA_ARGS__};                        \
  __attribute__((used, retain, section("wh_opcodes"))) static const wh_opcode_t *entry_##name = \
      &opcode_##name

// For an instruction that another architecture has under another name.
#define WH_ALIAS(name, other) WH_OPCODE(name, NULL, #other)

// Follows aliases. NULL if there is none.
const wh_opcode_t *wh_opcode_find(const char *name);

// Leaves `run` NULL for an instruction that does nothing here, and sets `gap` for an unsupported
// one.
void wh_opcode_decode(wh_decoder_t *decoder, const char *text);

#endif
