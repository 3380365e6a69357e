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
                                  wh_decomposition_t *out_made, wh_error_t *err) {
  *out_made = (wh_decomposition_t){0};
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
  wh_text_t text;
  WH_TRY(wh_file_read(arena, made.output, &text, err));
  wh_printer_t printer = wh_subject_printer(subject);
  wh_status_t status =
      wh_syntax_read(arena, &printer, "the decomposed module", text, &out_made->module, err);
  if (status == WH_INVALID) return WH_OK;
  WH_TRY(status);
  wh_entry_t entry;
  WH_TRY(wh_entry_find(arena, out_made->module, NULL, &entry, err));
  wh_op_set_attr(out_made->module, out_made->module->ops.items[entry.function->index], "sym_name",
                 wh_op_attr(call.entry.function, "sym_name"));
  out_made->python_name =
      wh_match_expand(arena, &op, op.groups[2].data ? "torch.ops.$1.$2" : "torch.ops.$1.default");
  return WH_OK;
}
