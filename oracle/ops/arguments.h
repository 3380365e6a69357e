// oracle/ops/arguments.h: an op's operands and attributes: where each is, and what it may hold.
#ifndef WH_ORACLE_OPS_ARGUMENTS_H
#define WH_ORACLE_OPS_ARGUMENTS_H

#include "ir/module.h"

// What an argument means to its op, whatever its dialect calls it. This settles its legal values.
typedef enum {
  // Any values, in the op's one element type. For PyTorch, in any that promotes to it.
  WH_ROLE_DATA,
  WH_ROLE_FILTER,
  WH_ROLE_SLICES,       // What a scatter writes, or where a gather puts what it reads.
  WH_ROLE_DESTINATION,  // The `outs` of a linalg op.
  WH_ROLE_VALUE,        // What the op fills with, or stands for.
  WH_ROLE_LEAST,
  WH_ROLE_GREATEST,

  // Tensors with an element type of their own.
  WH_ROLE_OTHER_DATA,
  WH_ROLE_BIAS,       // In the type that the op sums in.
  WH_ROLE_CONDITION,  // Booleans.
  WH_ROLE_MASK,       // Of attention: booleans, or numbers to add.
  WH_ROLE_INDICES,    // Integers, within the axes that they index.
  WH_ROLE_SCALE,      // Of quantization, so above zero.
  WH_ROLE_ZERO_POINT,
  WH_ROLE_FILTER_SCALE,
  WH_ROLE_FILTER_ZERO_POINT,

  // Integers that speak of a shape.
  WH_ROLE_AXES,  // One, or several distinct ones.
  WH_ROLE_PERMUTATION,
  WH_ROLE_SIZES,
  WH_ROLE_OFFSETS,  // Positions or distances along an axis.
  WH_ROLE_COUNT,
  WH_ROLE_WINDOW,  // Its size along each axis.
  WH_ROLE_STRIDES,
  WH_ROLE_DILATIONS,
  WH_ROLE_PADDING,
  WH_ROLE_OUTPUT_PADDING,
  WH_ROLE_GROUPS,
  WH_ROLE_GROUP_SIZE,
  WH_ROLE_DIVISOR,

  // True or false, or any of the argument's `choices`.
  WH_ROLE_OPTION,
  WH_ROLE_KEEPS_AXES,
  WH_ROLE_IS_TRANSPOSED,
  WH_ROLE_CEIL_MODE,
  WH_ROLE_AUTO_PAD,
  WH_ROLE_COUNTS_PADDING,
  WH_ROLE_IS_CAUSAL,
  WH_ROLE_SHARES_HEADS,
  WH_ROLE_IS_TRAINING,
  WH_ROLE_REDUCTION,  // Of a loss. PyTorch numbers none, mean and sum from zero.

  WH_ROLE_COEFFICIENT,  // A number in the op's formula.
  WH_ROLE_EPSILON,      // A small positive one.
  WH_ROLE_DROPOUT,      // A probability.
  WH_ROLE_ELEMENT_TYPE,
  WH_ROLE_EQUATION,
  WH_ROLE_MESSAGE,
  WH_ROLE_HINT,  // A device, a layout or a licence to optimize. It may always be left out.
} wh_role_t;

// The dialect decides the spelling: integers are a list in torch, and a tensor in ONNX.
typedef enum {
  WH_KIND_UNSTATED,
  WH_KIND_TENSOR,   // Or a scalar, where the dialect takes either.
  WH_KIND_TENSORS,  // A list in torch, and elsewhere all the operands from here on.
  WH_KIND_NUMBER,   // An integer or a float.
  WH_KIND_INT,
  WH_KIND_INTS,
  WH_KIND_FLOAT,
  WH_KIND_FLOATS,
  WH_KIND_BOOL,
  WH_KIND_STRING,  // Or a case of an enumeration.
  WH_KIND_TYPE,
} wh_argument_kind_t;

// A place is "#N" for an operand, or an attribute's name. ONNX's need no `torch.onnx.`. Of several
// places joined by `|`, as where a dialect has changed, the first that the op has is taken.
typedef struct {
  const char *place;
  wh_role_t role;
  wh_argument_kind_t kind;
  bool is_optional;  // It may be missing, or none.
  // The legal strings, joined by `|`. An integer is the position of one of them.
  const char *choices;
} wh_op_argument_t;

// A list of arguments ends with one that has no place. NULL is an empty list.
#define WH_ARGUMENTS(...) ((const wh_op_argument_t[]){__VA_ARGS__, {0}})
#define WH_HINT(its_place) \
  { its_place, WH_ROLE_HINT, .is_optional = true }

// The first argument with that role, or NULL.
const wh_op_argument_t *wh_arguments_find(const wh_op_argument_t *arguments, wh_role_t role);
// Its place, or NULL.
const char *wh_arguments_place(const wh_op_argument_t *arguments, wh_role_t role);
// Its position among the operands, or SIZE_MAX.
size_t wh_arguments_position(const wh_op_argument_t *arguments, wh_role_t role);
// The least legal integer, or INT64_MIN if that depends on the op or its shapes.
int64_t wh_role_least(wh_role_t role);

// Takes the next of several places or choices off `*rest`, which may be NULL. False at the end.
bool wh_alternatives_next(const char **rest, wh_text_t *out_alternative);
// The operand that one place names, or SIZE_MAX.
size_t wh_place_position(wh_text_t place);
// The attribute that one place names, or NULL.
const wh_attr_t *wh_place_attr(const wh_op_t *op, wh_text_t place);

// A set of element types. It says nothing of the rarer ones, such as i4 and f8E5M2.
typedef unsigned wh_elements_t;

enum {
  WH_OF_BOOL = 1 << 0,
  WH_OF_I8 = 1 << 1,  // Signed or signless, as the dialect spells it.
  WH_OF_I16 = 1 << 2,
  WH_OF_I32 = 1 << 3,
  WH_OF_I64 = 1 << 4,
  WH_OF_U8 = 1 << 5,
  WH_OF_U16 = 1 << 6,
  WH_OF_U32 = 1 << 7,
  WH_OF_U64 = 1 << 8,
  WH_OF_INDEX = 1 << 9,
  WH_OF_F16 = 1 << 10,
  WH_OF_BF16 = 1 << 11,
  WH_OF_F32 = 1 << 12,
  WH_OF_F64 = 1 << 13,
  WH_OF_COMPLEX = 1 << 14,  // Of f32 or f64.

  WH_OF_SIGNED = WH_OF_I8 | WH_OF_I16 | WH_OF_I32 | WH_OF_I64,
  WH_OF_UNSIGNED = WH_OF_U8 | WH_OF_U16 | WH_OF_U32 | WH_OF_U64,
  WH_OF_INTEGERS = WH_OF_SIGNED | WH_OF_UNSIGNED,
  WH_OF_SIGNLESS = WH_OF_BOOL | WH_OF_SIGNED | WH_OF_INDEX,
  WH_OF_FLOATS = WH_OF_F16 | WH_OF_BF16 | WH_OF_F32 | WH_OF_F64,
  WH_OF_REALS = WH_OF_INTEGERS | WH_OF_FLOATS,
  WH_OF_ALL = WH_OF_BOOL | WH_OF_REALS | WH_OF_COMPLEX,
  // Few of PyTorch's ops take the wider unsigned types, and TOSA has none, nor 64 bits.
  WH_OF_TORCH_REALS = WH_OF_SIGNED | WH_OF_U8 | WH_OF_FLOATS,
  WH_OF_TORCH_ALL = WH_OF_BOOL | WH_OF_TORCH_REALS | WH_OF_COMPLEX,
  WH_OF_TOSA_INTEGERS = WH_OF_I8 | WH_OF_I16 | WH_OF_I32,
  WH_OF_TOSA_FLOATS = WH_OF_F16 | WH_OF_BF16 | WH_OF_F32,
};

#endif
