// runners/compile/frameworks.c: the table of frameworks, and how each one's file is recognised.
#include "runners/compile/frameworks.h"

#include <string.h>

#include "base/regex.h"
#include "ir/text/bytecode.h"

enum { SNIFFED_BYTES = 4096 };

static bool opens_with(wh_text_t content, const char *pattern) {
  content.size = WH_MIN(content.size, SNIFFED_BYTES);
  return wh_regex_find(wh_regex_of(pattern), content, NULL);
}

// ONNX has no magic number, but its first field is a small version.
static bool is_onnx(wh_member_t file) {
  return opens_with(file.content, "\\A\\x08[\\x01-\\x1f][\\x12\\x1a\\x22\\x28\\x32\\x3a\\x42]") ||
         (wh_string_ends_with(file.name, ".onnx") && file.content.size &&
          !opens_with(file.content, "\\A(?:version https://git-lfs|PK|\\x1f\\x8b)"));
}

// A zip with a member that marks it. The second mark is that of PyTorch up to 2.7.
static bool is_pt2(wh_member_t file) {
  return wh_text_starts_with(file.content, "PK\3\4") &&
         (wh_string_ends_with(file.name, ".pt2") ||
          wh_zip_has_name(file.content,
                          "\\A(?:[^/]+/archive_format|serialized_exported_program\\.json)\\z"));
}

static uint32_t number_at(wh_text_t content, size_t offset) {
  uint32_t number = 0;
  if (offset + sizeof number <= content.size) memcpy(&number, content.data + offset, sizeof number);
  return number;
}

// A FlatBuffer with no identifier, around a module of StableHLO. It opens with the offset of its
// root table, and that with the way back to the table's layout.
static bool is_jax(wh_member_t file) {
  uint32_t root = number_at(file.content, 0), back = number_at(file.content, root);
  return root < SNIFFED_BYTES && back > 0 && back < root &&
         (wh_string_ends_with(file.name, ".jax") || wh_text_find(file.content, WH_BYTECODE_MAGIC));
}

const wh_framework_t wh_frameworks[] = {
    [WH_ONNX] = {"ONNX", "an ONNX model", "onnx", is_onnx, .more_modules = "onnx",
                 .importer = "iree-import-onnx", .program = "iree-import-onnx",
                 .reader = "read_onnx.py", .writer = "write_onnx.py", .written_extension = ".onnx",
                 .dialect = "ONNX's ops", .mark = "torch.onnx_meta."},
    [WH_PYTORCH] = {"PyTorch", "a PyTorch export", "pt2", is_pt2, .runs_code = true,
                    .own_module = "torch", .more_modules = "numpy ml_dtypes",
                    .importer = "FxImporter", .reader = "read_torch.py", .writer = "write_torch.py",
                    .written_extension = ".py", .dialect = "PyTorch's ops", .mark = "!torch."},
    [WH_JAX] = {"JAX", "a JAX export", "jax", is_jax, .own_module = "jax",
                .more_modules = "flatbuffers", .reader = "read_jax.py"},
};

// From the last row, since only the first would take any content under its own extension.
const wh_framework_t *wh_framework_of_file(wh_member_t file) {
  for (size_t i = WH_FRAMEWORK_COUNT; i-- > 0;) {
    if (wh_frameworks[i].owns(file)) return &wh_frameworks[i];
  }
  return NULL;
}

const wh_framework_t *wh_framework_of_module(wh_text_t module) {
  for (size_t i = 0; i < WH_FRAMEWORK_COUNT; i++) {
    if (wh_frameworks[i].mark && wh_text_find(module, wh_frameworks[i].mark))
      return &wh_frameworks[i];
  }
  return NULL;
}
