// cases/case.c: from a file as people have it to a module in plain MLIR, and its header.
#include "cases/case.h"

#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "base/encoding.h"
#include "base/janitor.h"
#include "base/regex.h"
#include "base/writer.h"
#include "cases/command.h"
#include "cases/confine.h"
#include "cases/gate.h"
#include "cases/unpack.h"
#include "ir/location.h"
#include "ir/text/nesting.h"
#include "ir/text/resources.h"
#include "ir/text/scan.h"
#include "runners/compile/syntax.h"
#include "runners/toolchain/releases.h"

#define LFS_POINTER "\\Aversion https://git-lfs"
#define TRUST "; if you trust the file, give --trust"

enum { SNIFFED_BYTES = 4096 };

static bool opens_with(wh_text_t content, const char *pattern) {
  content.size = WH_MIN(content.size, SNIFFED_BYTES);
  return wh_regex_find(wh_regex_of(pattern), content, NULL);
}

// A log may be in colour, so an escape does not count.
static bool is_binary(wh_text_t content) {
  return opens_with(content,
                    "\\A(?!\\xff\\xfe|\\xfe\\xff)(?s).*?[\\x00-\\x08\\x0e-\\x1a\\x1c-\\x1f]");
}

static wh_status_t refuse_format(wh_text_t content, wh_error_t *err) {
  const char *cure =
      "whittle reads those, ONNX models, the exports of PyTorch and JAX, and one of them "
      "compressed or in an archive";
  if (opens_with(content, "\\A(?:(?:[ -~\\s]\\x00){8}|(?:\\x00[ -~\\s]){8})"))
    cure = "it looks like UTF-16 with no byte-order mark, so save it as UTF-8";
  return wh_error_set(err, WH_INVALID, "it is neither MLIR text nor MLIR bytecode; %s", cure);
}

static wh_status_t check_is_module(wh_text_t text, wh_error_t *err) {
  const char *end = text.data + text.size;
  wh_text_t code = wh_text_between(wh_scan_space(text.data, end), end);
  if (code.size == 0) {
    return wh_error_set(err, WH_INVALID, "it is empty%s",
                        wh_text_trim(text).size ? " but for comments" : "");
  }
  if (opens_with(code, LFS_POINTER))
    return wh_error_set(err, WH_INVALID, "it only points into Git LFS; run 'git lfs pull'");
  return opens_with(code, "\\A[\\w\"%#!{]") ? wh_text_check_nesting(text, err)
                                            : refuse_format(text, err);
}

static wh_status_t read_settings(wh_arena_t *arena, wh_case_t *loaded, wh_error_t *err) {
  const char *run = wh_header_value(loaded->header, "RUN");
  wh_strings_t words = {0};
  if (run && wh_command_split(arena, run, &words, err) != WH_OK) {
    return wh_error_wrap(err, WH_INVALID, "its RUN line");
  }
  wh_command_line_t command = wh_command_read(arena, words);
  loaded->program = command.program;
  loaded->flags = command.flags;
  loaded->commit = wh_header_value(loaded->header, "iree-commit");
  loaded->release = wh_header_value(loaded->header, "iree");
  if (loaded->release && !wh_version_is_valid(loaded->release)) {
    return wh_error_set(err, WH_INVALID, "its header's 'iree' must be a release, not '%s'",
                        wh_string_printable(arena, wh_text_of(loaded->release)));
  }
  const char *timeout = wh_header_value(loaded->header, "timeout");
  loaded->timeout = 0;
  if (timeout && !wh_string_to_positive(timeout, &loaded->timeout)) {
    return wh_error_set(err, WH_INVALID,
                        "its header's 'timeout' must be seconds, as in 2.5, not '%s'",
                        wh_string_printable(arena, wh_text_of(timeout)));
  }
  return WH_OK;
}

// Gives the case a path in a scratch folder. Results are named after it, so it keeps the user's
// stem.
static wh_status_t choose_scratch_path(wh_arena_t *arena, wh_case_t *loaded, wh_error_t *err) {
  const wh_regex_t *extensions = wh_regex_of("(?<=.)(\\.(mlir|mlirbc|" WH_MODEL_EXTENSIONS
                                             "|log|txt|tar|tgz|gz|bz2|xz|zst|zip|7z))+\\z");
  const char *stem = wh_file_is_regular(loaded->name)
                         ? wh_regex_replace(arena, extensions, wh_path_name(loaded->name), "")
                         : "input";
  const char *extension = wh_text_is_bytecode(loaded->text) ? "mlirbc" : "mlir";
  const char *folder = NULL;
  WH_TRY(wh_scratch_folder(arena, &folder, err));
  loaded->path = wh_string_format(arena, "%s/%s.%s", folder, stem,
                                  loaded->is_model ? loaded->framework->extension : extension);
  return WH_OK;
}

// `path` is a scratch file that holds the case's text.
static wh_status_t adopt_file(wh_arena_t *arena, wh_case_t *loaded, const char *path,
                              wh_error_t *err) {
  WH_TRY(choose_scratch_path(arena, loaded, err));
  return rename(path, loaded->path) == 0 ? WH_OK : wh_error_system(err, "cannot move '%s'", path);
}

static wh_status_t admit_model(wh_arena_t *arena, const wh_case_t *loaded, wh_error_t *err) {
  if (loaded->framework != &wh_frameworks[WH_ONNX]) return WH_OK;
  wh_strings_t names = wh_model_data_files(arena, loaded->text);
  for (size_t i = 0; i < names.count; i++) {
    const char *name = names.items[i];
    bool exists = wh_file_exists(name[0] == '/' ? name : wh_path_join(arena, loaded->folder, name));
    if (exists && !wh_case_find_file(arena, loaded, name))
      return wh_error_set(err, WH_INVALID, "its weights, '%s', lie outside its folder" TRUST, name);
  }
  return WH_OK;
}

// Every text that the case takes on goes through here.
static wh_status_t admit(wh_arena_t *arena, wh_case_t *loaded, wh_error_t *err) {
  if (loaded->is_trusted) return WH_OK;
  if (loaded->is_model) return admit_model(arena, loaded, err);
  wh_screening_t screening = wh_gate_screen(arena, loaded->text, loaded->folder);
  if (screening.reach.in_compiler) {
    return wh_error_set(err, WH_INVALID,
                        "its %s could make the compiler run code or open files outside the "
                        "case's folder" TRUST,
                        screening.reach.in_compiler);
  }
  loaded->native_code = screening.reach.native_code;
  if (!screening.defused.count) return WH_OK;
  size_t header_size = loaded->text.size - loaded->body.size;
  WH_TRY(choose_scratch_path(arena, loaded, err));
  WH_TRY(wh_file_write_pieces(loaded->path, screening.defused, err));
  WH_TRY(wh_file_read(arena, loaded->path, &loaded->text, err));
  loaded->body = (wh_text_t){loaded->text.data + header_size, loaded->text.size - header_size};
  return WH_OK;
}

// Blank lines stand for what came before, so that a place in the part is its place in the file.
static wh_status_t take_part(wh_arena_t *arena, wh_case_t *loaded, wh_part_t part,
                             wh_error_t *err) {
  WH_TRY(check_is_module(part.text, err));
  char *blank_lines = memset(WH_NEW(arena, char, part.line), '\n', part.line);
  wh_text_t pieces[] = {{blank_lines, part.line - 1}, part.text, wh_text_of("\n")};
  WH_TRY(choose_scratch_path(arena, loaded, err));
  WH_TRY(wh_file_write_pieces(loaded->path, (wh_pieces_t){pieces, WH_COUNT_OF(pieces)}, err));
  WH_TRY(wh_file_read(arena, loaded->path, &loaded->text, err));
  loaded->excerpt = wh_part_describe(arena, part);
  loaded->splits = (wh_parts_t){0};
  wh_header_t own;
  WH_TRY(wh_header_read(arena, loaded->text, &own, &loaded->body, err));
  if (wh_header_value(own, "RUN")) loaded->header = own;
  return read_settings(arena, loaded, err);
}

static wh_status_t read_text(wh_arena_t *arena, const char *choice, wh_case_t *loaded,
                             wh_error_t *err) {
  if (!is_binary(loaded->text)) WH_TRY(wh_text_decode(arena, loaded->text, &loaded->text, err));
  if (is_binary(loaded->text)) return refuse_format(loaded->text, err);
  WH_TRY(wh_header_read(arena, loaded->text, &loaded->header, &loaded->body, err));
  wh_parts_t parts = wh_parts_find(arena, loaded->text);
  loaded->is_dump =
      parts.kind == WH_PARTS_DUMPED || opens_with(loaded->text, "^// -----// IR Dump ");
  if (choice || parts.kind == WH_PARTS_DUMPED) {
    wh_part_t part;
    WH_TRY(wh_parts_choose(arena, parts, choice, &part, err));
    return take_part(arena, loaded, part, err);
  }
  if (parts.kind == WH_PARTS_SPLIT) loaded->splits = parts;
  WH_TRY(check_is_module(loaded->text, err));
  return read_settings(arena, loaded, err);
}

static bool may_be_packed(wh_member_t file) {
  return is_binary(file.content) && !wh_text_is_bytecode(file.content) &&
         !wh_framework_of_file(file);
}

// `file.path` is NULL if the content is in no file that a compiler could read.
static wh_status_t read_content(wh_arena_t *arena, wh_member_t file, wh_case_choice_t choice,
                                wh_case_t *loaded, wh_error_t *err) {
  if (file.content.size > WH_LARGEST_FILE) {
    return wh_error_set(err, WH_LIMIT,
                        "it is larger than %zu GB, which is whittle's limit; keep the weights in "
                        "a file for --parameters",
                        WH_LARGEST_FILE >> 30);
  }
  const char *own_path = file.path, *folder = NULL;
  if (may_be_packed(file)) {
    WH_TRY(wh_unpack_module(arena, file, choice.member, WH_LARGEST_FILE, &file, &folder, err));
    if (folder) loaded->folder = folder;
  } else if (choice.member) {
    return wh_error_set(err, WH_INVALID, "it is no archive, so leave out --member");
  }
  loaded->text = loaded->body = file.content;
  loaded->framework = wh_framework_of_file(file);
  loaded->is_model = loaded->framework != NULL;
  if (loaded->is_model && loaded->framework->runs_code && !choice.is_trusted &&
      !choice.may_run_code) {
    return wh_error_set(err, WH_INVALID, "it is %s, which can run code as it is loaded" TRUST,
                        loaded->framework->file);
  }
  if (!loaded->is_model && !wh_text_is_bytecode(file.content)) {
    WH_TRY(read_text(arena, choice.part, loaded, err));
  } else if (choice.part) {
    return wh_error_set(err, WH_INVALID, "only text has parts, so leave out --part");
  }
  if (loaded->excerpt) return WH_OK;
  if (!file.path || loaded->text.data != file.content.data) {
    WH_TRY(choose_scratch_path(arena, loaded, err));
    return wh_file_write(loaded->path, loaded->text, err);
  }
  loaded->path = file.path;
  // A model finds its weights beside itself.
  bool stays = file.path == own_path || (loaded->is_model && folder);
  return stays ? WH_OK : adopt_file(arena, loaded, file.path, err);
}

static wh_status_t name_error(const wh_case_t *loaded, wh_status_t status, wh_error_t *err) {
  return status == WH_OK ? WH_OK : wh_error_wrap(err, status, "%s", loaded->name);
}

// Such as /dev/zero, which has no end.
static bool is_device(const char *path) {
  struct stat about;
  return stat(path, &about) == 0 && (S_ISCHR(about.st_mode) || S_ISBLK(about.st_mode)) &&
         !wh_file_is_same(path, "/dev/stdin") && !wh_file_is_same(path, "/dev/null");
}

wh_status_t wh_case_open(wh_arena_t *arena, const char *path, wh_case_choice_t choice,
                         wh_case_t *out_case, wh_error_t *err) {
  bool is_piped = wh_string_equal(path, "-");
  *out_case = (wh_case_t){.name = is_piped ? "<stdin>" : path,
                          .folder = wh_path_folder(arena, path),
                          .is_trusted = choice.is_trusted};
  if (is_device(path)) return wh_error_set(err, WH_INVALID, "%s: it is a device, not a file", path);
  if (!is_piped) wh_writer_spare(path);
  wh_member_t file = {path};
  WH_TRY(wh_file_read(arena, is_piped ? "/dev/stdin" : path, &file.content, err));
  // A child has other descriptors, so a name such as /dev/stdin would mean another file to it.
  if (!is_piped && wh_file_is_regular(path) && !wh_regex_test("\\A/(dev/(stdin|fd/)|proc/)", path))
    file.path = wh_path_absolute(arena, path);
  WH_TRY(name_error(out_case, read_content(arena, file, choice, out_case, err), err));
  return name_error(out_case, admit(arena, out_case, err), err);
}

wh_status_t wh_case_take_part(wh_arena_t *arena, wh_case_t *loaded, wh_part_t part,
                              wh_error_t *err) {
  WH_TRY(name_error(loaded, take_part(arena, loaded, part, err), err));
  return name_error(loaded, admit(arena, loaded, err), err);
}

// Every op stays on its line. The weights are not copied.
static wh_status_t write_unlocated(const char *path, wh_text_t located, wh_text_t body,
                                   wh_error_t *err) {
  wh_arena_t *arena = wh_arena_create();
  const char *blanked = wh_regex_replace(arena, wh_regex_of("^#loc\\d* = loc\\(.*"),
                                         wh_text_blank_locations(arena, body).data, "");
  wh_text_t pieces[] = {wh_text_of(blanked),
                        wh_text_between(body.data + body.size, located.data + located.size)};
  wh_status_t status = wh_file_write_pieces(path, (wh_pieces_t){pieces, WH_COUNT_OF(pieces)}, err);
  wh_arena_destroy(arena);
  return status;
}

wh_status_t wh_case_take_import(wh_arena_t *arena, wh_case_t *loaded, const char *path,
                                wh_error_t *err) {
  WH_TRY(wh_file_read(arena, path, &loaded->text, err));
  loaded->is_model = false;
  wh_text_t body;
  wh_resources_split(arena, loaded->text, &body, &(wh_resources_t){0});
  if (wh_text_has_locations(body)) {
    loaded->located = loaded->text;
    WH_TRY(choose_scratch_path(arena, loaded, err));
    WH_TRY(write_unlocated(loaded->path, loaded->located, body, err));
    WH_TRY(wh_file_read(arena, loaded->path, &loaded->text, err));
  } else {
    WH_TRY(adopt_file(arena, loaded, path, err));
  }
  loaded->body = loaded->text;
  WH_TRY(name_error(loaded, check_is_module(loaded->text, err), err));
  return name_error(loaded, admit(arena, loaded, err), err);
}

static wh_status_t load(wh_arena_t *arena, const char *path, bool is_trusted, wh_case_t *out_case,
                        wh_error_t *err) {
  WH_TRY(wh_case_open(arena, path, (wh_case_choice_t){.is_trusted = is_trusted}, out_case, err));
  if (!out_case->is_model && !out_case->splits.list.count) return WH_OK;
  return wh_error_set(
      err, WH_INVALID, "%s: it must be one MLIR module, and not %s", path,
      out_case->is_model ? out_case->framework->file : "several between '// -----' lines");
}

wh_status_t wh_case_load(wh_arena_t *arena, const char *path, wh_case_t *out_case,
                         wh_error_t *err) {
  return load(arena, path, false, out_case, err);
}

wh_status_t wh_case_load_own(wh_arena_t *arena, const char *path, wh_case_t *out_case,
                             wh_error_t *err) {
  return load(arena, path, true, out_case, err);
}

const char *wh_case_find_file(wh_arena_t *arena, const wh_case_t *loaded, const char *path) {
  if (path[0] != '/') path = wh_path_join(arena, loaded->folder, path);
  const char *real =
      loaded->is_trusted ? wh_path_real(arena, path) : wh_path_confine(arena, loaded->folder, path);
  if (real) wh_writer_spare(real);
  return real;
}
