// runners/emulator/isa/program.c: an array of instructions for each function, which ends in a trap.
#include "runners/emulator/isa/program.h"

#include "runners/emulator/isa/disassembler.h"
#include "runners/emulator/isa/opcodes.h"

typedef struct {
  size_t start;
  size_t end;
  WH_LIST(wh_instruction_t) instructions;
} function_t;

struct wh_gpu_program {
  WH_LIST(function_t) functions;  // The kernel is the first.
};

// The function's symbol bounds it. Beyond lies padding or data, which could pass for anything.
void wh_run_off_the_end(wh_wave_t *wave, const void *detail) {
  (void)detail;
  wh_wave_stop(wave, WH_GPU_FAULT, "a kernel that runs off its end",
               "a kernel that runs off its end: wave %u meets no s_endpgm", wave->number);
}

static void run_unsupported(wh_wave_t *wave, const void *what) {
  wh_wave_stop(wave, WH_GPU_UNSUPPORTED, what, "the emulator does not have %s", (const char *)what);
}

// Instructions that do nothing are left out, so this gives the next one that is not.
static const wh_instruction_t *find(const function_t *function, size_t address) {
  size_t low = 0;
  size_t high = function->instructions.count - 1;
  if (address < function->start) low = high;
  while (low < high) {
    size_t middle = (low + high) / 2;
    if (function->instructions.items[middle].address < address)
      low = middle + 1;
    else
      high = middle;
  }
  return &function->instructions.items[low];
}

static uint32_t word_at(const wh_gpu_kernel_t *kernel, size_t address) {
  uint32_t word = 0;
  memcpy(&word, kernel->object->elf.image + address, sizeof word);
  return word;
}

static function_t decode_function(wh_arena_t *arena, const wh_gpu_kernel_t *kernel,
                                  wh_disassembler_t *disassembler, size_t start, size_t end) {
  function_t function = {start, end};
  wh_indices_t branches = {0};
  wh_instruction_t last = {wh_run_off_the_end, .address = end, .text = "the end of the code"};
  for (size_t address = start, size = 0; address + 4 <= end; address += size) {
    wh_decoder_t decoder = {arena, kernel, word_at(kernel, address)};
    const char *text = NULL;
    size = wh_disassemble(
        arena, disassembler,
        (wh_text_t){(const char *)kernel->object->elf.image + address, end - address}, &text);
    // Where the next instruction starts is then unknown too.
    if (!size) {
      last = (wh_instruction_t){run_unsupported, "an instruction that its disassembler cannot read",
                                .address = address,
                                .text = wh_string_format(arena, ".long %#010x", decoder.word)};
      break;
    }
    wh_opcode_decode(&decoder, text);
    if (decoder.gap) {
      decoder.run = run_unsupported;
      decoder.detail =
          wh_string_format(arena, "%s%s%s", decoder.name, *decoder.gap ? " " : "", decoder.gap);
    }
    if (decoder.is_branch) WH_PUSH(arena, branches, function.instructions.count);
    if (decoder.run)
      WH_PUSH(arena, function.instructions,
              (wh_instruction_t){decoder.run, decoder.detail, NULL, address, size, text});
  }
  WH_PUSH(arena, function.instructions, last);
  for (size_t i = 0; i < branches.count; i++) {
    wh_instruction_t *branch = &function.instructions.items[branches.items[i]];
    branch->target = find(
        &function, branch->address + 4 + 4 * (size_t)(int16_t)word_at(kernel, branch->address));
  }
  return function;
}

static bool is_kernel(const wh_code_object_t *object, const char *name) {
  for (size_t i = 0; i < object->kernels.count; i++) {
    if (wh_string_equal(object->kernels.items[i].name, name)) return true;
  }
  return false;
}

const wh_gpu_program_t *wh_gpu_program_decode(wh_arena_t *arena, const wh_gpu_kernel_t *kernel) {
  wh_arena_t *scratch = wh_arena_create();
  wh_disassembler_t *disassembler = wh_disassembler_create(scratch, kernel);
  wh_gpu_program_t *program = disassembler ? WH_NEW(arena, wh_gpu_program_t, 1) : NULL;
  const wh_elf_t *elf = &kernel->object->elf;
  if (program)
    WH_PUSH(arena, program->functions,
            decode_function(arena, kernel, disassembler, kernel->start, kernel->end));
  for (const wh_elf_symbol_t *symbol = elf->symbols.items; program && symbol < WH_END(elf->symbols);
       symbol++) {
    if (symbol->is_function && !is_kernel(kernel->object, symbol->name) &&
        !wh_gpu_program_at(program, symbol->start))
      WH_PUSH(arena, program->functions,
              decode_function(arena, kernel, disassembler, symbol->start,
                              symbol->start + symbol->size));
  }
  wh_arena_destroy(scratch);
  return program;
}

const wh_instruction_t *wh_gpu_program_entry(const wh_gpu_program_t *program) {
  return program->functions.items[0].instructions.items;
}

const wh_instruction_t *wh_gpu_program_at(const wh_gpu_program_t *program, size_t address) {
  for (const function_t *function = program->functions.items; function < WH_END(program->functions);
       function++) {
    if (address >= function->start && address < function->end) return find(function, address);
  }
  return NULL;
}
