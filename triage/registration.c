// triage/registration.c: spells a `torch.operator` as the op itself, and tries that on the
// releases.
#include "triage/registration.h"

#include <string.h>

#include "base/janitor.h"

// Halves the releases, going on the assumption that an op stays registered.
static wh_status_t find_oldest(wh_bench_t *bench, wh_compile_t compile,
                               wh_registration_t *registration, wh_error_t *err) {
  const char *newest = compile.release;
  wh_points_t releases = bench->releases;
  wh_indices_t open = {0};
  size_t since = 0;
  for (; releases.items[since]->name != newest; since++) WH_PUSH(bench->arena, open, since);
  size_t oldest_possible = 0;
  while (open.count) {
    size_t middle = open.count / 2;
    size_t position = open.items[middle];
    compile.release = releases.items[position]->name;
    WH_TRY(wh_bench_compile(bench, &compile, err));
    if (!compile.verdict.findings.count) {
      memmove(&open.items[middle], &open.items[middle + 1],
              (--open.count - middle) * sizeof *open.items);
    } else if (wh_compile_passes(&compile)) {
      since = position;
      open.count = middle;
    } else {
      oldest_possible = position + 1;
      open = (wh_indices_t){open.items + middle + 1, open.count - middle - 1};
    }
  }
  registration->since = releases.items[since]->name;
  registration->is_exact = since == oldest_possible && since > 0;
  return WH_OK;
}

// An importer writes `torch.operator` for an op that it does not know. The generic form of the op
// itself has the same operands and types.
wh_status_t wh_registration_find(wh_bench_t *bench, wh_compile_t compile, const char *name,
                                 wh_registration_t *registration, wh_error_t *err) {
  wh_arena_t *arena = bench->arena;
  if (registration->op || !name || !wh_string_starts_with(name, "torch.")) return WH_OK;
  const char *old = wh_string_format(arena, "torch.operator \"%s\"", name);
  if (!wh_text_find(compile.text, old)) return WH_OK;
  compile.text = wh_text_of(wh_string_replace(arena, wh_string_copy(arena, compile.text), old,
                                              wh_string_format(arena, "\"%s\"", name)));
  WH_TRY(wh_bench_newest(bench, &compile.release, err));
  WH_TRY(wh_scratch_file(arena, "input.mlir", compile.text, &compile.path, err));
  WH_TRY(wh_bench_compile(bench, &compile, err));
  if (!wh_compile_passes(&compile)) return WH_OK;
  registration->op = name;
  return find_oldest(bench, compile, registration, err);
}
