// ir/traits.h: what the generic form hides about known ops.
#ifndef WH_IR_TRAITS_H
#define WH_IR_TRAITS_H

typedef unsigned wh_traits_t;

enum {
  WH_MODULE = 1 << 0,
  WH_FUNCTION = 1 << 1,
  WH_TERMINATOR = 1 << 2,
  WH_RETURN = 1 << 3,  // The terminator that gives a function's results.
  WH_CONSTANT = 1 << 4,
  WH_LIST_CONSTRUCTOR = 1 << 5,
  WH_ISOLATED = 1 << 6,  // Its regions cannot use values from outside.
  WH_PAYLOAD = 1 << 7,   // Its regions say what it does to each element, and are part of it.
  WH_CALL = 1 << 8,
  WH_CAST = 1 << 9,             // Only changes a value's type.
  WH_CARRIES_NAME = 1 << 10,    // Stands for the op in its `name` attribute.
  WH_CONTROL_FLOW = 1 << 11,    // A loop or branch whose regions hold ordinary ops.
  WH_CARRIES_VALUES = 1 << 12,  // A loop whose last operands, body arguments and results pair up.
  WH_BRANCH = 1 << 13,          // Passes all its operands to its one successor.
  WH_TWO_WAY_BRANCH = 1 << 14,  // Its operands are a condition and two segments.
  WH_HIDES_BODY = 1 << 15,      // Its name implies its region, which custom syntax leaves out.
  WH_MAPS_OPERANDS = 1 << 16,   // Each operand has an indexing map and an argument of the body.
  WH_RANDOM = 1 << 17,          // Draws numbers that no two implementations need agree on.
  WH_RANDOM_IN_TRAINING = 1 << 18,  // Likewise, unless its boolean operand is false.
  WH_CHECK = 1 << 19,               // Tests its operands, and gives nothing.
  WH_STORES_GLOBAL = 1 << 20,
  WH_RUNTIME_GLUE = 1 << 21,  // Imports, exports, allocates or waits, and computes nothing.
};

// The attribute that splits an op's operands into groups.
#define WH_OPERAND_SEGMENTS "operandSegmentSizes"

// `kind` is an op's name, or the name that a `torch.operator` carries. Unknown ops have none.
wh_traits_t wh_traits_of(const char *kind);

#endif
