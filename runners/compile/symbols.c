// runners/compile/symbols.c: reads function names from an ELF file's `.symtab`.
#include "runners/compile/symbols.h"

#include <dlfcn.h>
#include <elf.h>
#include <stdalign.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/map.h"

#define STACK_PRINTER "_ZN4llvm3sys15PrintStackTraceERNS_11raw_ostreamEi"

enum { PAGE_BYTES = 4096 };

struct wh_symbols {
  const Elf64_Sym *symbols;
  size_t count;
  wh_text_t names;
  const Elf64_Sym *stack_printer;  // NULL if the table is of no use.
  wh_map_t name_by_offset;         // A reduction meets the same frames many times.
};

static bool is_inside(wh_text_t file, uint64_t offset, uint64_t size) {
  return offset <= file.size && size <= file.size - offset;
}

static void find_sections(wh_text_t file, wh_symbols_t *table) {
  const Elf64_Ehdr *header = (const void *)file.data;
  if (file.size < sizeof *header || !wh_text_starts_with(file, ELFMAG "\x02") ||
      !is_inside(file, header->e_shoff, header->e_shnum * sizeof(Elf64_Shdr)) ||
      header->e_shoff % alignof(Elf64_Shdr)) {
    return;
  }
  const Elf64_Shdr *sections = (const void *)(file.data + header->e_shoff);
  for (size_t i = 0; i < header->e_shnum; i++) {
    const Elf64_Shdr *symbols = &sections[i];
    if (symbols->sh_type != SHT_SYMTAB || symbols->sh_link >= header->e_shnum) continue;
    const Elf64_Shdr *names = &sections[symbols->sh_link];
    if (!is_inside(file, symbols->sh_offset, symbols->sh_size) ||
        !is_inside(file, names->sh_offset, names->sh_size) ||
        symbols->sh_offset % alignof(Elf64_Sym)) {
      continue;
    }
    table->symbols = (const void *)(file.data + symbols->sh_offset);
    table->count = symbols->sh_size / sizeof(Elf64_Sym);
    table->names = (wh_text_t){file.data + names->sh_offset, names->sh_size};
  }
}

static wh_text_t name_of(const wh_symbols_t *table, const Elf64_Sym *symbol) {
  if (symbol->st_name >= table->names.size) return wh_text_of("");
  const char *name = table->names.data + symbol->st_name;
  return (wh_text_t){name, strnlen(name, table->names.size - symbol->st_name)};
}

wh_symbols_t *wh_symbols_read(wh_arena_t *arena, wh_text_t file) {
  wh_symbols_t *table = WH_NEW(arena, wh_symbols_t, 1);
  table->name_by_offset.arena = arena;
  find_sections(file, table);
  for (size_t i = 0; i < table->count && !table->stack_printer; i++) {
    const Elf64_Sym *symbol = &table->symbols[i];
    if (symbol->st_size && wh_text_equal(name_of(table, symbol), STACK_PRINTER)) {
      table->stack_printer = symbol;
    }
  }
  return table;
}

wh_symbols_t *wh_symbols_of_file(const char *path) {
  static wh_map_t tables;
  if (!tables.arena) tables.arena = wh_arena_create();
  wh_symbols_t *table = wh_map_get(&tables, wh_text_of(path));
  if (table) return table;
  wh_text_t file;
  wh_error_t ignored;
  wh_file_read(tables.arena, path, &file, &ignored);
  table = wh_symbols_read(tables.arena, file);
  wh_map_put(&tables, wh_text_of(wh_intern_string(path)), table);
  return table;
}

// Every machine that runs MLIR has the C++ runtime, so whittle borrows its demangler.
static const char *demangle(wh_arena_t *arena, wh_text_t symbol) {
  static char *(*demangler)(const char *, char *, size_t *, int *);
  if (!demangler) {
    void *runtime = dlopen("libstdc++.so.6", RTLD_LAZY);
    void *function = runtime ? dlsym(runtime, "__cxa_demangle") : NULL;
    memcpy(&demangler, &function, sizeof function);
  }
  const char *name = wh_string_copy(arena, symbol);
  char *demangled = demangler ? demangler(name, NULL, NULL, NULL) : NULL;
  if (demangled) name = wh_string_copy(arena, wh_text_of(demangled));
  free(demangled);
  return name;
}

const char *wh_symbols_name_at(wh_symbols_t *table, uint64_t offset) {
  wh_arena_t *arena = table->name_by_offset.arena;
  wh_text_t key = {(const char *)&offset, sizeof offset};
  const char *name = wh_map_get(&table->name_by_offset, key);
  if (name) return name;
  name = "";
  for (size_t i = 0; i < table->count && !*name; i++) {
    const Elf64_Sym *symbol = &table->symbols[i];
    if (offset - symbol->st_value < symbol->st_size && ELF64_ST_TYPE(symbol->st_info) == STT_FUNC) {
      name = demangle(arena, name_of(table, symbol));
    }
  }
  key.data = wh_arena_copy(arena, &offset, 1, sizeof offset);
  wh_map_put(&table->name_by_offset, key, name);
  return name;
}

void wh_symbols_name(wh_symbols_t *table, const uint64_t *addresses, size_t count,
                     const char **names) {
  if (!table->stack_printer || count == 0) return;
  // Files load at the start of a page, and the printer is smaller than one.
  uint64_t base = (addresses[0] - table->stack_printer->st_value) & ~(uint64_t)(PAGE_BYTES - 1);
  for (size_t i = 0; i < count; i++) {
    // A return address may lie just past the function that made the call.
    const char *name =
        addresses[i] > base ? wh_symbols_name_at(table, addresses[i] - base - 1) : "";
    if (*name) names[i] = name;
  }
}
