// runners/device/code_map.c: reads the ELF file in a compiled module.
//
// It has no symbols. But its table of exports has a pointer to each dispatch's code and one to its
// name, in the same order, and each pointer has a relocation. The unwind tables have the sizes.
#include "runners/device/code_map.h"

#include <elf.h>
#include <string.h>
#include <unistd.h>

#define ELF_64_LITTLE ELFMAG "\x02\x01\x01"

// Nothing in a module is aligned for us. What lies outside the file reads as zeros.
static bool read_at(wh_text_t file, uint64_t offset, void *out_bytes, size_t size) {
  memset(out_bytes, 0, size);
  if (offset > file.size || size > file.size - offset) return false;
  memcpy(out_bytes, file.data + offset, size);
  return true;
}

static Elf64_Ehdr header_of(wh_text_t elf) {
  Elf64_Ehdr header = {0};
  if (wh_text_starts_with(elf, ELF_64_LITTLE)) read_at(elf, 0, &header, sizeof header);
  return header;
}

static Elf64_Phdr code_segment(wh_text_t elf) {
  Elf64_Ehdr header = header_of(elf);
  Elf64_Phdr segment;
  for (size_t i = 0; i < header.e_phnum; i++) {
    read_at(elf, header.e_phoff + i * sizeof segment, &segment, sizeof segment);
    if (segment.p_type == PT_LOAD && (segment.p_flags & PF_X)) return segment;
  }
  return (Elf64_Phdr){0};
}

uint64_t wh_code_address(wh_text_t elf, uint64_t offset) {
  Elf64_Phdr code = code_segment(elf);
  return code.p_memsz ? offset - code.p_offset + code.p_vaddr : 0;
}

static wh_text_t string_at(wh_text_t file, uint64_t offset) {
  if (offset >= file.size) return wh_text_of("");
  return (wh_text_t){file.data + offset, strnlen(file.data + offset, file.size - offset)};
}

// One that is missing, or not whole, has no size.
static Elf64_Shdr section_named(wh_text_t elf, const char *name) {
  Elf64_Ehdr header = header_of(elf);
  Elf64_Shdr names, section;
  read_at(elf, header.e_shoff + header.e_shstrndx * sizeof names, &names, sizeof names);
  for (size_t i = 0; i < header.e_shnum; i++) {
    read_at(elf, header.e_shoff + i * sizeof section, &section, sizeof section);
    if (section.sh_offset <= elf.size && section.sh_size <= elf.size - section.sh_offset &&
        wh_text_equal(string_at(elf, names.sh_offset + section.sh_name), name))
      return section;
  }
  return (Elf64_Shdr){0};
}

// Of the function at `address`, or zero.
static uint64_t size_of_function(wh_text_t elf, Elf64_Shdr frames, uint64_t address) {
  struct {
    uint32_t length;
    uint32_t parent;  // Zero for an entry that describes no function.
    int32_t start;    // From this very field.
    uint32_t size;
  } entry;
  for (uint64_t at = 0; at < frames.sh_size; at += sizeof entry.length + (uint64_t)entry.length) {
    read_at(elf, frames.sh_offset + at, &entry, sizeof entry);
    uint64_t start = frames.sh_addr + at + 2 * sizeof(uint32_t) + (uint64_t)entry.start;
    if (entry.parent && start == address) return entry.size;
  }
  return 0;
}

wh_code_map_t wh_code_map_read(wh_arena_t *arena, wh_text_t compiled, wh_strings_t names) {
  const char *start = wh_text_find(compiled, ELF_64_LITTLE), *end = compiled.data + compiled.size;
  if (!start || wh_text_find(wh_text_between(start + 1, end), ELF_64_LITTLE))
    return (wh_code_map_t){0};
  wh_text_t elf = wh_text_between(start, end);
  Elf64_Phdr code = code_segment(elf);
  Elf64_Shdr pointers = section_named(elf, ".rela.dyn"), data = section_named(elf, ".rodata");
  Elf64_Shdr frames = section_named(elf, ".eh_frame");
  uint64_t first_page = code.p_vaddr - code.p_vaddr % (uint64_t)sysconf(_SC_PAGESIZE);
  wh_code_map_t map = {0};
  wh_strings_t named = {0};
  Elf64_Rela pointer;
  for (uint64_t at = 0; at < pointers.sh_size; at += sizeof pointer) {
    read_at(elf, pointers.sh_offset + at, &pointer, sizeof pointer);
    uint64_t address = (uint64_t)pointer.r_addend;
    if (address - code.p_vaddr < code.p_memsz) {
      WH_PUSH(
          arena, map,
          (wh_kernel_code_t){NULL, address - first_page, size_of_function(elf, frames, address)});
    } else if (address - data.sh_addr < data.sh_size) {
      const char *name =
          wh_string_copy(arena, string_at(elf, address - data.sh_addr + data.sh_offset));
      if (wh_strings_contain(names, name) && !wh_strings_contain(named, name))
        WH_PUSH(arena, named, name);
    }
  }
  if (named.count != map.count) return (wh_code_map_t){0};
  for (size_t i = 0; i < map.count; i++) map.items[i].name = named.items[i];
  return map;
}
