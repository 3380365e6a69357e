// runners/emulator/isa/opcodes.c: finds the family of an instruction.
#include "runners/emulator/isa/opcodes.h"

#include <stdlib.h>

#include "runners/emulator/isa/memory/memory.h"
#include "runners/emulator/isa/vector/encodings.h"

// NOLINTNEXTLINE(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names.
extern const wh_opcode_t *__start_wh_opcodes[], *__stop_wh_opcodes[];

// Every operation completes at once, and there is no cache, so these have nothing to do.
static const char *const idle_prefixes[] = {
    "s_nop",
    "s_wait",
    "v_nop",
    "ds_nop",
    "s_delay_alu",
    "s_clause",
    "s_setprio",
    "s_sleep",
    "s_version",
    "s_set_inst_prefetch_distance",
    "s_prefetch_",
    "s_dcache_",
    "s_icache_inv",
    "s_gl1_inv",
    "buffer_wb",
    "buffer_inv",
    "buffer_gl0_inv",
    "buffer_gl1_inv",
    "global_inv",
    "global_wb",
    "s_sendmsg sendmsg(MSG_DEALLOC_VGPRS)",
    // A wave counts as having arrived once it waits.
    "s_barrier_signal -1",
};

// Families whose names are made of a prefix and a row of another table.
static const struct {
  const char *prefix;
  void (*decode)(wh_decoder_t *decoder, const char *rest);
} prefixed[] = {
    {"v_pk_", wh_packed_decode},
    {"v_dual_", wh_dual_decode},
    {"v_cmpx_", wh_compare_to_exec_decode},
    {"ds_", wh_lds_decode},
    {"buffer_", wh_buffer_decode},
    {"global_", wh_global_decode},
    {"flat_", wh_flat_decode},
    {"scratch_", wh_scratch_decode},
    {"s_load_", wh_scalar_load_decode},
    {"s_buffer_load_", wh_scalar_buffer_load_decode},
};

static int compare_names(const void *left, const void *right) {
  return strcmp((*(const wh_opcode_t *const *)left)->name,
                (*(const wh_opcode_t *const *)right)->name);
}

const wh_opcode_t *wh_opcode_find(const char *name) {
  static size_t count;
  if (!count) {
    count = ((uintptr_t)__stop_wh_opcodes - (uintptr_t)__start_wh_opcodes) / sizeof(wh_opcode_t *);
    qsort(__start_wh_opcodes, count, sizeof(wh_opcode_t *), compare_names);
  }
  const wh_opcode_t *key = &(wh_opcode_t){name};
  const wh_opcode_t *const *found =
      bsearch(&key, __start_wh_opcodes, count, sizeof key, compare_names);
  return !found ? NULL : (*found)->decode ? *found : wh_opcode_find((*found)->row);
}

void wh_opcode_decode(wh_decoder_t *decoder, const char *text) {
  for (size_t i = 0; i < WH_COUNT_OF(idle_prefixes); i++) {
    if (*text == *idle_prefixes[i] && wh_string_starts_with(text, idle_prefixes[i])) return;
  }
  wh_decoder_split(decoder, text);
  const wh_opcode_t *opcode = wh_opcode_find(decoder->name);
  if (opcode) opcode->decode(decoder, opcode->row);
  for (size_t i = 0; !opcode && i < WH_COUNT_OF(prefixed); i++) {
    if (!wh_string_starts_with(decoder->name, prefixed[i].prefix)) continue;
    prefixed[i].decode(decoder, decoder->name + strlen(prefixed[i].prefix));
    break;
  }
  if (!decoder->run) wh_decoder_refuse(decoder, "");
}
