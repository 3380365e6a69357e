// runners/emulator/loader/elf.c: segments, symbols, relocations and notes, each checked against the
// file.
#include "runners/emulator/loader/elf.h"

#include <elf.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

enum { LARGEST_IMAGE = 1 << 28, LARGEST_FILE = 1 << 30, IMAGE_ALIGNMENT = 256 };
enum { METADATA_NOTE = 32, RELOCATE_ABSOLUTE = 3, RELOCATE_RELATIVE = 13 };

typedef struct {
  wh_arena_t *arena;
  wh_text_t file;
  Elf64_Ehdr header;
  wh_elf_t *elf;
  wh_error_t *err;
} loader_t;

static bool holds(uint64_t whole, uint64_t offset, uint64_t size) {
  return offset <= whole && size <= whole - offset;
}

static wh_status_t damaged(const loader_t *loader, const char *what) {
  return wh_error_set(loader->err, WH_INVALID, "%s is damaged", what);
}

static wh_status_t slice(const loader_t *loader, uint64_t offset, uint64_t size, const char *what,
                         wh_text_t *out_text) {
  *out_text = wh_text_of("");
  if (!holds(loader->file.size, offset, size)) return damaged(loader, what);
  *out_text = (wh_text_t){loader->file.data + offset, size};
  return WH_OK;
}

// Copies, since nothing in the file need be aligned.
static bool read_entry(wh_text_t table, size_t index, size_t size, void *out_entry) {
  if (index >= table.size / size) return false;
  memcpy(out_entry, table.data + index * size, size);
  return true;
}

static wh_status_t read_notes(const loader_t *loader, const Elf64_Phdr *segment) {
  wh_text_t rest;
  WH_TRY(slice(loader, segment->p_offset, segment->p_filesz, "a note", &rest));
  for (Elf64_Nhdr note; read_entry(rest, 0, sizeof note, &note);) {
    uint64_t start = sizeof note + ((uint64_t)note.n_namesz + 3) / 4 * 4;
    if (!holds(rest.size, start, note.n_descsz)) return damaged(loader, "a note");
    if (note.n_type == METADATA_NOTE)
      loader->elf->metadata = (wh_text_t){rest.data + start, note.n_descsz};
    size_t size = WH_MIN(rest.size, (start + note.n_descsz + 3) / 4 * 4);
    rest = (wh_text_t){rest.data + size, rest.size - size};
  }
  return WH_OK;
}

static wh_status_t load_segments(const loader_t *loader) {
  wh_elf_t *elf = loader->elf;
  wh_text_t table;
  Elf64_Phdr segment;
  WH_TRY(slice(loader, loader->header.e_phoff, loader->header.e_phnum * sizeof segment,
               "the table of segments", &table));
  for (size_t i = 0; read_entry(table, i, sizeof segment, &segment); i++) {
    if (segment.p_type == PT_NOTE) WH_TRY(read_notes(loader, &segment));
    if (segment.p_type != PT_LOAD) continue;
    if (!holds(LARGEST_IMAGE, segment.p_vaddr, segment.p_memsz) ||
        segment.p_filesz > segment.p_memsz)
      return damaged(loader, "a segment");
    elf->image_size = WH_MAX(elf->image_size, segment.p_vaddr + segment.p_memsz);
  }
  // The slack also covers a load that the compiler has widened past the last constant.
  uint8_t *memory = WH_NEW(loader->arena, uint8_t, elf->image_size + 2 * (size_t)IMAGE_ALIGNMENT);
  elf->image = memory + -(uintptr_t)memory % IMAGE_ALIGNMENT;
  for (size_t i = 0; read_entry(table, i, sizeof segment, &segment); i++) {
    if (segment.p_type != PT_LOAD) continue;
    wh_text_t content;
    WH_TRY(slice(loader, segment.p_offset, segment.p_filesz, "a segment", &content));
    memcpy(elf->image + segment.p_vaddr, content.data, content.size);
  }
  return WH_OK;
}

static wh_status_t read_section(const loader_t *loader, size_t index, Elf64_Shdr *out_section,
                                wh_text_t *out_content) {
  *out_section = (Elf64_Shdr){0};
  wh_text_t table;
  WH_TRY(slice(loader, loader->header.e_shoff, loader->header.e_shnum * sizeof *out_section,
               "the table of sections", &table));
  if (!read_entry(table, index, sizeof *out_section, out_section))
    return damaged(loader, "a link between sections");
  return slice(loader, out_section->sh_offset,
               out_section->sh_type == SHT_NOBITS ? 0 : out_section->sh_size, "a section",
               out_content);
}

static wh_status_t read_symbols(const loader_t *loader, wh_text_t table, size_t names_index) {
  Elf64_Shdr section;
  wh_text_t names = {0};
  WH_TRY(read_section(loader, names_index, &section, &names));
  if (!names.size || names.data[names.size - 1]) return damaged(loader, "a table of names");
  Elf64_Sym symbol;
  for (size_t i = 1; read_entry(table, i, sizeof symbol, &symbol); i++) {
    if (symbol.st_name >= names.size) return damaged(loader, "a symbol");
    const char *name = names.data + symbol.st_name;
    unsigned type = ELF64_ST_TYPE(symbol.st_info);
    if (symbol.st_shndx == SHN_UNDEF && ELF64_ST_BIND(symbol.st_info) == STB_GLOBAL)
      return wh_error_set(loader->err, WH_INVALID, "it needs '%s', which nothing defines", name);
    if (symbol.st_shndx == SHN_UNDEF || symbol.st_shndx >= SHN_LORESERVE ||
        (type != STT_FUNC && type != STT_OBJECT))
      continue;
    if (!holds(loader->elf->image_size, symbol.st_value, symbol.st_size))
      return damaged(loader, "a symbol");
    WH_PUSH(loader->arena, loader->elf->symbols,
            (wh_elf_symbol_t){name, symbol.st_value, symbol.st_size, type == STT_FUNC});
  }
  return WH_OK;
}

static wh_status_t relocate(const loader_t *loader, wh_text_t table, size_t symbols_index) {
  Elf64_Shdr section;
  wh_text_t symbols = {0};
  WH_TRY(read_section(loader, symbols_index, &section, &symbols));
  Elf64_Rela entry;
  for (size_t i = 0; read_entry(table, i, sizeof entry, &entry); i++) {
    Elf64_Sym symbol = {0};
    uint64_t type = ELF64_R_TYPE(entry.r_info);
    bool is_known = type == RELOCATE_RELATIVE ||
                    (type == RELOCATE_ABSOLUTE &&
                     read_entry(symbols, ELF64_R_SYM(entry.r_info), sizeof symbol, &symbol));
    uint64_t address = (uintptr_t)loader->elf->image + symbol.st_value + (uint64_t)entry.r_addend;
    if (!is_known || !holds(loader->elf->image_size, entry.r_offset, sizeof address))
      return damaged(loader, "a relocation");
    memcpy(loader->elf->image + entry.r_offset, &address, sizeof address);
  }
  return WH_OK;
}

wh_status_t wh_elf_load(wh_arena_t *arena, wh_text_t file, wh_elf_t *out_elf, wh_error_t *err) {
  *out_elf = (wh_elf_t){0};
  loader_t loader = {arena, file, .elf = out_elf, .err = err};
  const Elf64_Ehdr *header = &loader.header;
  if (!read_entry(file, 0, sizeof *header, &loader.header) || !wh_text_starts_with(file, ELFMAG) ||
      header->e_ident[EI_CLASS] != ELFCLASS64 || header->e_machine != EM_AMDGPU ||
      header->e_type != ET_DYN)
    return wh_error_set(err, WH_INVALID, "it is no linked ELF file for an AMD GPU");
  out_elf->machine = header->e_flags & 0xFF;
  WH_TRY(load_segments(&loader));
  for (size_t i = 0; i < header->e_shnum; i++) {
    Elf64_Shdr section;
    wh_text_t content = {0};
    WH_TRY(read_section(&loader, i, &section, &content));
    if (section.sh_type == SHT_SYMTAB || section.sh_type == SHT_DYNSYM)
      WH_TRY(read_symbols(&loader, content, section.sh_link));
    if (section.sh_type == SHT_RELA && section.sh_flags & SHF_ALLOC)
      WH_TRY(relocate(&loader, content, section.sh_link));
  }
  return WH_OK;
}

// A system call stops at memory that is not there, where memcpy would crash.
static wh_text_t copy_readable(wh_arena_t *arena, const void *start, size_t size) {
  int file = memfd_create("code object", MFD_CLOEXEC);
  ssize_t readable = write(file, start, size);
  char *copy = WH_NEW(arena, char, (size_t)WH_MAX(readable, 1));
  if (readable > 0) readable = pread(file, copy, (size_t)readable, 0);
  close(file);
  return (wh_text_t){copy, (size_t)WH_MAX(readable, 0)};
}

wh_text_t wh_elf_copy(wh_arena_t *arena, const void *start) {
  Elf64_Ehdr header;
  wh_text_t text = copy_readable(arena, start, sizeof header);
  if (!read_entry(text, 0, sizeof header, &header) || header.e_shoff > LARGEST_FILE) return text;
  // Linkers put the table of sections last.
  return copy_readable(arena, start, header.e_shoff + header.e_shnum * sizeof(Elf64_Shdr));
}

const wh_elf_symbol_t *wh_elf_find(const wh_elf_t *elf, const char *name) {
  for (size_t i = 0; i < elf->symbols.count; i++) {
    if (wh_string_equal(elf->symbols.items[i].name, name)) return &elf->symbols.items[i];
  }
  return NULL;
}
