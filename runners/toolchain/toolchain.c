// runners/toolchain/toolchain.c: finds a toolchain's files.
#include "runners/toolchain/toolchain.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/file.h"
#include "base/janitor.h"
#include "runners/installation.h"
#include "runners/toolchain/facts.h"
#include "runners/toolchain/index.h"
#include "runners/toolchain/releases.h"
#include "runners/toolchain/store.h"

#define ELF_MAGIC "\177ELF"
#define IN_WHEEL "iree/compiler/_mlir_libs/iree-compile"
#define IN_ENVIRONMENT "lib*/python*/*-packages/" IN_WHEEL

enum { HEAD_BYTES = 1 << 20 };

// The first match of any of `patterns` below `folder`, or NULL.
static const char *find_below(wh_arena_t *arena, const char *folder, wh_strings_t patterns) {
  for (size_t i = 0; i < patterns.count; i++) {
    wh_strings_t found = wh_folder_glob(arena, folder, patterns.items[i]);
    if (found.count && !wh_file_is_folder(found.items[0])) {
      return wh_path_real(arena, found.items[0]);
    }
  }
  return NULL;
}

// Whether the file starts with `magic`, and has `needle` in its first `limit` bytes.
static bool has_content(const char *path, const char *magic, const char *needle, size_t limit) {
  wh_arena_t *arena = wh_arena_create();
  wh_text_t content;
  wh_error_t ignored;
  wh_file_read(arena, path, &content, &ignored);
  content.size = WH_MIN(content.size, limit);
  bool is_found = wh_text_starts_with(content, magic) && wh_text_find(content, needle);
  wh_arena_destroy(arena);
  return is_found;
}

// The compiler that pip installed together with the scripts in `folder`, or NULL.
static const char *installed_beside(wh_arena_t *arena, const char *folder) {
  return find_below(arena, folder, WH_STRINGS("../" IN_ENVIRONMENT, "../" IN_WHEEL));
}

// pip installs a Python script that only starts the real program.
static const char *behind_launcher(wh_arena_t *arena, const char *path) {
  if (!has_content(path, "#!", "from iree.compiler.tools", HEAD_BYTES)) return path;
  // pipx and uv put a link to it on PATH.
  const char *real = installed_beside(arena, wh_path_folder(arena, wh_path_real(arena, path)));
  return real ? real : path;
}

static wh_status_t find_compiler(wh_arena_t *arena, const char *place, const char **out_path,
                                 wh_error_t *err) {
  const char *path = wh_path_of_program(arena, place);
  if (wh_file_is_folder(place)) {
    path = find_below(arena, place,
                      WH_STRINGS(IN_WHEEL, (IN_ENVIRONMENT), "tools/iree-compile",
                                 "bin/iree-compile", "iree-compile"));
    if (!path) {
      return wh_error_set(err, WH_UNAVAILABLE,
                          "there is no iree-compile in '%s', in its tools/ or bin/, or in a Python "
                          "package below it",
                          place);
    }
  } else if (wh_file_is_program(place)) {
    path = wh_path_absolute(arena, place);
  } else if (!path) {
    return wh_error_set(err, WH_UNAVAILABLE,
                        "'%s' is not a release (such as %s), a folder or a program", place,
                        wh_release_newest()->version);
  }
  *out_path = behind_launcher(arena, path);
  return WH_OK;
}

bool wh_toolchain_is_at(wh_arena_t *arena, const char *place) {
  const char *compiler = NULL;
  wh_error_t ignored;
  return wh_file_exists(place) && find_compiler(arena, place, &compiler, &ignored) == WH_OK;
}

// A wrapper script or a static build may stand beside a library that it does not use.
static const char *find_library(wh_arena_t *arena, const char *compiler) {
  if (!has_content(compiler, ELF_MAGIC, "libIREECompiler.so", HEAD_BYTES)) return NULL;
  return find_below(arena, wh_path_folder(arena, wh_path_real(arena, compiler)),
                    WH_STRINGS("libIREECompiler.so*", "../lib*/libIREECompiler.so*"));
}

// A static build is known by an option that MLIR registers, and a runtime by one of its own.
static bool is_wrapper(const wh_toolchain_t *toolchain) {
  bool is_compiler = toolchain->library ||
                     has_content(toolchain->compiler, ELF_MAGIC, "mlir-print-op-generic", SIZE_MAX);
  return !is_compiler || (toolchain->runtime &&
                          !has_content(toolchain->runtime, ELF_MAGIC, "expected_output", SIZE_MAX));
}

// IREE links through an unquoted shell command, which fails if the linker's path has a space.
static wh_status_t choose_linker(wh_arena_t *arena, wh_toolchain_t *toolchain, wh_error_t *err) {
  const char *variable = "IREE_LLVM_EMBEDDED_LINKER_PATH";
  const char *linker = find_below(
      arena, wh_path_folder(arena, toolchain->compiler),
      WH_STRINGS("iree-lld", "../lib*/iree-lld", "../bin/iree-lld", "../tools/iree-lld"));
  if (linker && !wh_path_is_plain(linker)) {
    const char *folder = NULL;
    WH_TRY(wh_scratch_folder(arena, &folder, err));
    const char *link = wh_path_join(arena, folder, "iree-lld");
    if (symlink(linker, link) != 0) return wh_error_system(err, "cannot create '%s'", link);
    linker = link;
  }
  // Without a linker of its own, a toolchain relies on the user's setting.
  if (linker) {
    WH_PUSH(arena, toolchain->environment, wh_string_format(arena, "%s=%s", variable, linker));
  }
  return WH_OK;
}

// A wheel's programs look for the library only beside themselves, so in a tree that was rearranged
// or moved they need to be told.
static void expose_library(wh_arena_t *arena, wh_toolchain_t *toolchain) {
  const char *folder = wh_path_folder(arena, toolchain->library);
  if (wh_string_equal(folder, wh_path_folder(arena, toolchain->compiler))) return;
  const char *rest = getenv("LD_LIBRARY_PATH");
  WH_PUSH(arena, toolchain->environment,
          wh_string_format(arena, "LD_LIBRARY_PATH=%s%s%s", folder, rest && *rest ? ":" : "",
                           rest ? rest : ""));
}

// A wrapper around a release's compiler may come alone. The release then reads modules and runs
// them for it. It is not downloaded for its runtime alone.
static wh_status_t borrow_from_release(wh_arena_t *arena, const char *version,
                                       wh_toolchain_t *toolchain, wh_error_t *err) {
  bool can_print = toolchain->opt || toolchain->library;
  if (can_print && (toolchain->runtime || !wh_store_has(arena, version))) return WH_OK;
  const wh_toolchain_t *lender = NULL;
  wh_status_t status = wh_toolchain_open(arena, version, &lender, err);
  if (status != WH_OK) return status == WH_UNAVAILABLE ? WH_OK : status;
  if (!can_print) toolchain->opt = lender->opt;
  if (!toolchain->runtime) toolchain->runtime = lender->runtime;
  return WH_OK;
}

// The compiler of whittle's Python environment if it is that release, with a runtime. Else NULL.
static const char *installed_release(wh_arena_t *arena, const char *version) {
  const char *compiler = installed_beside(arena, wh_own_folder(arena));
  if (!compiler) return NULL;
  const char *folder = wh_path_folder(arena, compiler);
  // The package has had two names. Where both are installed, either may have written the files.
  wh_strings_t records = wh_folder_glob(arena, folder, "../../../iree*_compiler-*.dist-info");
  bool is_release =
      records.count == 1 &&
      wh_string_ends_with(records.items[0], wh_string_format(arena, "-%s.dist-info", version));
  const wh_release_t *release = wh_release_find(version);
  const char *runtime = wh_string_format(arena, "../../../iree*_runtime-%s.dist-info",
                                         release && release->runtime ? release->runtime : version);
  return is_release && wh_folder_glob(arena, folder, runtime).count ? compiler : NULL;
}

static wh_status_t find_release(wh_arena_t *arena, const char *version, const char **out_place,
                                wh_error_t *err) {
  *out_place = wh_store_has(arena, version) ? NULL : installed_release(arena, version);
  return *out_place ? WH_OK : wh_store_fetch(arena, version, NULL, out_place, err);
}

static wh_status_t find_latest(wh_arena_t *arena, const char **out_version, wh_error_t *err) {
  wh_strings_t versions;
  WH_TRY(wh_index_releases(arena, &versions, err));
  if (!versions.count) return wh_error_set(err, WH_UNAVAILABLE, "the package index lists no IREE");
  *out_version = versions.items[versions.count - 1];
  return WH_OK;
}

wh_status_t wh_toolchain_open(wh_arena_t *arena, const char *choice,
                              const wh_toolchain_t **out_toolchain, wh_error_t *err) {
  wh_toolchain_t *toolchain = WH_NEW(arena, wh_toolchain_t, 1);
  if (wh_string_equal(choice, WH_LATEST_RELEASE)) WH_TRY(find_latest(arena, &choice, err));
  const char *place = choice;
  if (wh_version_is_valid(choice)) {
    WH_TRY(find_release(arena, choice, &place, err));
    toolchain->release = choice;
  }
  WH_TRY(find_compiler(arena, place, &toolchain->compiler, err));
  toolchain->library = find_library(arena, toolchain->compiler);
  toolchain->opt =
      find_below(arena, wh_path_folder(arena, toolchain->compiler), WH_STRINGS("iree-opt"));
  toolchain->runtime =
      find_below(arena, wh_path_folder(arena, toolchain->compiler),
                 WH_STRINGS("iree-run-module", "../../_runtime_libs/iree-run-module"));
  toolchain->stamp =
      wh_string_format(arena, "%s %s %s", wh_file_stamp(arena, toolchain->compiler),
                       toolchain->library ? wh_file_stamp(arena, toolchain->library) : "",
                       toolchain->runtime ? wh_file_stamp(arena, toolchain->runtime) : "");
  // A published release never changes, whatever its files are.
  toolchain->is_wrapper = !toolchain->release && is_wrapper(toolchain);
  if (toolchain->library) expose_library(arena, toolchain);
  WH_TRY(choose_linker(arena, toolchain, err));
  WH_TRY(wh_toolchain_learn_facts(arena, toolchain, err));

  // Only a wheel is the release: a build of the same commit may have been edited.
  const wh_release_t *release = wh_release_of_commit(toolchain->commit);
  if (!toolchain->release && release && wh_string_ends_with(toolchain->compiler, IN_WHEEL)) {
    toolchain->release = release->version;
  }
  if (release && !toolchain->release)
    WH_TRY(borrow_from_release(arena, release->version, toolchain, err));
  toolchain->name = toolchain->release ? toolchain->release : toolchain->compiler;
  *out_toolchain = toolchain;
  return WH_OK;
}

const char *wh_toolchain_default(wh_arena_t *arena, const char **out_origin) {
  *out_origin = "in whittle's Python environment";
  const char *choice = installed_beside(arena, wh_own_folder(arena));
  if (choice) return choice;
  *out_origin = "on PATH";
  choice = wh_path_of_program(arena, "iree-compile");
  if (choice) return choice;
  *out_origin = "the newest release";
  return wh_release_newest()->version;
}

bool wh_toolchain_has_flag(const wh_toolchain_t *toolchain, const char *name) {
  return wh_strings_contain(toolchain->flags, name);
}

wh_strings_t wh_toolchain_environment(wh_arena_t *arena, const wh_toolchain_t *toolchain) {
  wh_strings_t environment = {0};
  // llvm-symbolizer takes half a second, and may be missing. runners/compile/stack.c names the
  // frames.
  WH_PUSH(arena, environment, "LLVM_DISABLE_SYMBOLIZATION=1");
  wh_strings_extend(arena, &environment, WH_STRINGS("GITHUB_TOKEN", "GH_TOKEN"));
  if (toolchain) wh_strings_extend(arena, &environment, toolchain->environment);
  return environment;
}
