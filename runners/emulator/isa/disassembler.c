// runners/emulator/isa/disassembler.c: the only file that knows LLVM.
#include "runners/emulator/isa/disassembler.h"

#include <llvm-c/Disassembler.h>
#include <llvm/Config/llvm-config.h>

// llvm-c/Target.h would declare these, along with every other target's.
void LLVMInitializeAMDGPUTargetInfo(void);
void LLVMInitializeAMDGPUTargetMC(void);
void LLVMInitializeAMDGPUDisassembler(void);

enum { FIRST_LLVM_WITH_CDNA4 = 20 };

wh_disassembler_t *wh_disassembler_create(wh_arena_t *arena, const wh_gpu_kernel_t *kernel) {
  static bool is_initialized;
  if (!is_initialized) {
    LLVMInitializeAMDGPUTargetInfo();
    LLVMInitializeAMDGPUTargetMC();
    LLVMInitializeAMDGPUDisassembler();
    is_initialized = true;
  }
  const wh_chip_t *chip = kernel->object->chip;
  // LLVM ends the process for a chip that it does not know.
  if (chip->architecture == WH_CDNA4 && LLVM_VERSION_MAJOR < FIRST_LLVM_WITH_CDNA4) return NULL;
  const char *features =
      wh_chip_is_rdna(chip)
          ? wh_string_format(arena, "+real-true16,+wavefrontsize%u", kernel->lanes)
          : "";
  LLVMDisasmContextRef context = LLVMCreateDisasmCPUFeatures(
      "amdgcn-amd-amdhsa", chip->decodes_as ? chip->decodes_as : chip->name, features, NULL, 0,
      NULL, NULL);
  if (context) wh_arena_defer(arena, LLVMDisasmDispose, context);
  return context;
}

size_t wh_disassemble(wh_arena_t *arena, wh_disassembler_t *disassembler, wh_text_t code,
                      const char **out_text) {
  char text[512] = "";
  size_t size =
      LLVMDisasmInstruction(disassembler, (uint8_t *)code.data, code.size, 0, text, sizeof text);
  *out_text = wh_string_copy(arena, wh_text_trim(wh_text_of(text)));
  return size;
}
