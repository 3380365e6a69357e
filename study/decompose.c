// study/decompose.c: has PyTorch rebuild a module, decompose one op and import it again.
#include "study/decompose.h"

#include "base/event.h"
#include "base/file.h"
#include "base/regex.h"
#include "reducer/output/graph.h"

// The groups are the op and, unless it is the default one, its overload.
#define PYTORCH_OP "\\Atorch\\.((?:aten|prims)\\.\\w+)(?:\\.(\\w+))?\\z"

wh_status_t wh_decomposition_make(wh_arena_t *arena, const wh_subject_t *subject,
                                  wh_module_t *module, const char *op_kind,
                                  const wh_case_t **out_case, const char **out_python_name,
                                  wh_error_t *err) {
  *out_case = NULL;
  *out_python_name = NULL;
  const wh_toolchain_t *toolchain = subject->program->toolchain;
  wh_match_t op;
  wh_entry_call_t call = {0};
  if (!toolchain || !wh_regex_find(wh_regex_of(PYTORCH_OP), wh_text_of(op_kind), &op) ||
      wh_entry_find(arena, module, NULL, &call.entry, err) != WH_OK)
    return WH_OK;
  wh_importer_t importer = {&wh_frameworks[WH_PYTORCH]};
  WH_TRY(wh_importer_prepare(arena, toolchain, &importer, err));
  if (importer.problem) return WH_OK;

  wh_event_step("decomposing %s in PyTorch", op_kind);
  const char *graph = NULL;
  WH_TRY(
      wh_graph_write(arena, module, &call, (wh_strings_t){0}, subject->limits.bytes, &graph, err));
  wh_limits_t limits = {wh_seconds_to_read(subject->limits), subject->limits.bytes};
  wh_import_t made;
  WH_TRY(wh_importer_call(arena, &importer, "decompose.py", WH_STRINGS(graph, op_kind),
                          "decomposed.mlir", limits, &made, err));
  if (!made.output) return WH_OK;
  wh_case_t *decomposed = WH_NEW(arena, wh_case_t, 1);
  *decomposed = (wh_case_t){.name = "the decomposed module",
                            .folder = wh_path_folder(arena, made.output),
                            .framework = importer.framework};
  WH_TRY(wh_case_take_import(arena, decomposed, made.output, err));
  *out_case = decomposed;
  *out_python_name =
      wh_match_expand(arena, &op, op.groups[2].data ? "torch.ops.$1.$2" : "torch.ops.$1.default");
  return WH_OK;
}
