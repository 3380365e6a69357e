// cases/gate.h: what a file from someone else may make whittle or a compiler open.
//
// wh_case_open sends every module through it. cases/allow_list.h does the same for flags.
#ifndef WH_CASES_GATE_H
#define WH_CASES_GATE_H

#include "base/file.h"
#include "cases/reach.h"

typedef struct {
  wh_reach_t reach;
  // What to compile in its place, so that no diagnostic quotes another file. Every op is where it
  // was. Empty if the module will do as it is.
  wh_pieces_t defused;
} wh_screening_t;

// `module` is text or bytecode. It may link objects from `folder`, unless that is NULL.
wh_screening_t wh_gate_screen(wh_arena_t *arena, wh_text_t module, const char *folder);

// The files in which an ONNX model keeps weights, as it names them.
wh_strings_t wh_model_data_files(wh_arena_t *arena, wh_text_t model);

#endif
