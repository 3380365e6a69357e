// fuzz/generate/dialect.h: the front ends' dialects: their ops, their types and their habits.
#ifndef WH_FUZZ_GENERATE_DIALECT_H
#define WH_FUZZ_GENERATE_DIALECT_H

#include "fuzz/generate/program.h"

typedef enum {
  WH_IN_TORCH,
  WH_IN_ONNX,
  WH_IN_STABLEHLO,
  WH_IN_TOSA,
  WH_DIALECT_COUNT
} wh_dialect_id_t;

typedef struct {
  wh_dialect_id_t id;
  const char *ops;  // Matches the names of its ops.
  wh_elements_t elements;
  bool has_torch_types;  // It then counts axes from either end too, and may have dynamic sizes.
  const char *function_attributes;
} wh_dialect_t;

extern const wh_dialect_t wh_dialects[WH_DIALECT_COUNT];

// Those that can be generated.
wh_op_rows_t wh_dialect_rows(wh_arena_t *arena, const wh_dialect_t *dialect);

// `shape` may be dynamic. NULL leaves the shape or the element type open.
const char *wh_dialect_type(wh_arena_t *arena, const wh_dialect_t *dialect, const wh_shape_t *shape,
                            const wh_element_t *element);
// As in `dense<[1, 2]> : tensor<2xsi64>`.
const char *wh_dialect_dense(wh_arena_t *arena, const wh_dialect_t *dialect,
                             const wh_array_t *array);
// The number by which PyTorch or ONNX knows the type.
int64_t wh_dialect_type_code(const wh_dialect_t *dialect, const wh_element_t *element);

#endif
