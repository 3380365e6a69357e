// oracle/origin.c: walks an op's location from its innermost call outwards.
#include "oracle/origin.h"

#include "base/encoding.h"
#include "base/regex.h"
#include "ir/location.h"
#include "oracle/classify/culprit.h"

// A place in a file, a name, or an alias. A call site spells the callee first.
#define PIECE "\"((?:[^\"\\\\]|\\\\.)*+)\"(?::(\\d+))?|#[\\w$.]+"
// Exporters give some paths whole, and some from the folder of packages.
#define FRAMEWORK "(\\A|-packages[/\\\\]+)(torch|jax|jaxlib|onnxscript|iree|torch_mlir)[/\\\\]|\\A<"

// Aliases may refer to each other many times over.
enum { MOST_PIECES = 4096, DEEPEST_ALIAS = 512, LONGEST_PART = 200 };

typedef struct {
  wh_arena_t *arena;
  const wh_module_t *module;
  size_t pieces;
  const char *name;  // The outermost.
  const char *line;  // The innermost that is the user's.
} walk_t;

static const char *clean(wh_arena_t *arena, wh_text_t text) {
  return wh_string_printable(arena, wh_text_of(wh_string_shorten(arena, text, LONGEST_PART)));
}

static void walk_location(walk_t *walk, const char *location, size_t depth) {
  wh_text_t rest = wh_text_of(location);
  wh_match_t piece;
  while (!walk->line && walk->pieces++ < MOST_PIECES &&
         wh_regex_next(wh_regex_of(PIECE), &rest, &piece)) {
    wh_text_t text = piece.groups[1], line = piece.groups[2];
    if (!text.data) {
      const wh_alias_t *alias =
          wh_map_get(&walk->module->definitions->alias_by_name, piece.groups[0]);
      if (alias && depth < DEEPEST_ALIAS) walk_location(walk, alias->value, depth + 1);
    } else if (!line.data) {
      if (!walk->name && text.size) walk->name = clean(walk->arena, text);
    } else if (wh_regex_find(wh_regex_of("\\.py\\z"), text, NULL) &&
               !wh_regex_find(wh_regex_of(FRAMEWORK), text, NULL)) {
      text.data += text.size - WH_MIN(text.size, LONGEST_PART);
      text.size = WH_MIN(text.size, LONGEST_PART);
      walk->line = wh_string_format(walk->arena, "%s:%s", clean(walk->arena, text),
                                    clean(walk->arena, line));
    }
  }
}

static const char *origin_of_op(wh_arena_t *arena, const wh_module_t *located, const wh_op_t *op) {
  walk_t walk = {arena, located};
  if (op->location) walk_location(&walk, op->location, 0);
  // In other front ends, a name is only that of a primitive or a function.
  if (!walk.name || !wh_string_starts_with(wh_op_kind(op), "onnx.")) return walk.line;
  return wh_string_format(arena, "node %s%s%s", walk.name, walk.line ? ", from " : "",
                          walk.line ? walk.line : "");
}

const char *wh_origin_of(wh_arena_t *arena, const wh_module_t *located, size_t index) {
  if (!located || index >= located->ops.count) return NULL;
  const wh_op_t *op = located->ops.items[index];
  const char *origin = origin_of_op(arena, located, op);
  return origin ? origin : origin_of_op(arena, located, wh_op_real_user(op));
}

wh_status_t wh_origins_read(wh_arena_t *arena, const wh_subject_t *subject,
                            const wh_module_t **out_located, wh_error_t *err) {
  *out_located = NULL;
  const wh_case_t *source = subject->source;
  bool is_imported = source && source->located.size && source->text.data == subject->text.data;
  wh_text_t text = is_imported ? source->located : subject->text;
  if (!wh_text_is_bytecode(text) && !wh_text_has_locations(text)) return WH_OK;
  wh_printer_t printer = wh_subject_printer(subject);
  wh_module_t *module = NULL;
  wh_status_t status = wh_syntax_read_located(arena, &printer, text, &module, err);
  if (status == WH_OK) *out_located = module;
  return status == WH_INTERRUPTED || status == WH_SYSTEM ? status : WH_OK;
}

wh_status_t wh_verdict_add_origins(wh_arena_t *arena, const wh_subject_t *subject,
                                   wh_verdict_t *verdict, wh_error_t *err) {
  bool has_culprit = false;
  for (size_t i = 0; i < verdict->findings.count; i++)
    has_culprit |= verdict->findings.items[i].culprit.kind != NULL;
  if (!has_culprit || !verdict->module) return WH_OK;
  wh_arena_t *own = wh_arena_create();
  const wh_module_t *located = NULL;
  wh_status_t status = wh_origins_read(own, subject, &located, err);
  for (wh_finding_t *each = verdict->findings.items; each < WH_END(verdict->findings); each++) {
    if (each->culprit.kind) each->origin = wh_origin_of(arena, located, each->culprit.index);
  }
  wh_losses_t losses = verdict->timing ? verdict->timing->losses : (wh_losses_t){0};
  for (wh_loss_t *loss = losses.items; loss < WH_END(losses); loss++) {
    if (loss->culprit.kind) loss->origin = wh_origin_of(arena, located, loss->culprit.index);
  }
  wh_arena_destroy(own);
  return status;
}
