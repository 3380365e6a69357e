// ir/module.h: MLIR's generic form as a graph that can be edited.
//
// Names, types, attributes and locations are interned text, so `==` compares them. Edits are
// collected and then applied together by wh_module_commit, so a walk over `ops` is never disturbed.
#ifndef WH_IR_MODULE_H
#define WH_IR_MODULE_H

#include "base/map.h"
#include "ir/traits.h"

typedef struct wh_value wh_value_t;
typedef struct wh_op wh_op_t;
typedef struct wh_block wh_block_t;
typedef struct wh_region wh_region_t;

typedef WH_LIST(wh_value_t *) wh_values_t;
typedef WH_LIST(wh_op_t *) wh_ops_t;
typedef WH_LIST(wh_block_t *) wh_blocks_t;

struct wh_value {
  const char *type;
  const char *location;     // An argument's: the text inside `loc(...)`, or NULL.
  wh_op_t *producer;        // NULL for a block's argument.
  wh_block_t *owner;        // NULL for an op's result.
  wh_value_t *replacement;  // Set it to redirect every use at the next commit.
  size_t index;             // In the module's `values`.
  wh_ops_t users;           // One entry for each use.
};

typedef struct {
  const char *name;   // Quoted if it needs to be. NULL for properties that are no dictionary.
  const char *value;  // Empty for a unit attribute.
  bool is_property;
} wh_attr_t;

struct wh_op {
  const char *name;
  wh_traits_t traits;
  wh_values_t operands;
  wh_values_t results;
  wh_blocks_t successors;
  WH_LIST(wh_attr_t) attrs;
  WH_LIST(wh_region_t *) regions;
  const char *location;  // The text inside `loc(...)`, or NULL.
  unsigned line;         // Where it stands in the text that it was last read from or printed to.
  unsigned column;
  wh_block_t *block;
  bool is_erased;  // Set it to remove the op, with its regions, at the next commit.
  size_t index;    // In the module's `ops`.
  size_t end;      // One past the index of the last op nested in it.
};

struct wh_block {
  wh_values_t arguments;
  wh_ops_t ops;
  wh_region_t *region;  // NULL for the module's `top`.
};

struct wh_region {
  wh_blocks_t blocks;
  wh_op_t *op;
};

// `#name = value` or `!name = value`.
typedef struct {
  const char *name;  // With its sign.
  const char *value;
  size_t index;
} wh_alias_t;

// An entry of the `{-# ... #-}` trailer: `section: { group: { key: value } }`.
typedef struct {
  const char *section;
  const char *group;
  const char *key;
  wh_text_t value;
} wh_resource_t;

typedef WH_LIST(wh_resource_t) wh_resources_t;

// What a module's attributes refer to. Clones share it, so weights are never copied.
typedef struct {
  WH_LIST(wh_alias_t *) aliases;
  wh_map_t alias_by_name;
  wh_resources_t resources;
  wh_map_t literals;  // Long string literals, as `wh_text_t *`, by their stand-in.
} wh_definitions_t;

// In an attribute, a long string literal is replaced by this byte and a hash of its content.
enum { WH_LITERAL_MARK = '\x01', WH_LITERAL_STAND_IN_SIZE = 33 };

typedef struct {
  wh_arena_t *arena;
  wh_block_t *top;
  const wh_definitions_t *definitions;
  wh_ops_t ops;        // Every op in the order of the text, as of the last commit.
  wh_values_t values;  // Likewise.
} wh_module_t;

// Applies replacements and erasures, then numbers ops and values and lists each value's users.
void wh_module_commit(wh_module_t *module);
// Copies a committed module, keeping every index. `module`'s definitions must outlive the copy.
wh_module_t *wh_module_clone(wh_arena_t *arena, const wh_module_t *module);
// What `text` stands for if it is an alias, or else `text`.
const char *wh_module_resolve(const wh_module_t *module, const char *text);
size_t wh_module_count_compute_ops(const wh_module_t *module);

// Makes an op that is in no block yet.
wh_op_t *wh_op_create(wh_module_t *module, const char *name);
wh_value_t *wh_op_add_result(wh_module_t *module, wh_op_t *op, const char *type);
// Puts `op`, which must be new or taken from an erased op's region, just before `anchor`.
void wh_op_insert_before(wh_module_t *module, wh_op_t *op, const wh_op_t *anchor);
// Also keeps the op's segment sizes in step.
void wh_op_remove_operand(wh_module_t *module, wh_op_t *op, size_t position);

// NULL for an op at the top.
wh_op_t *wh_op_parent(const wh_op_t *op);
// The nearest op around `op` that has one of `traits`, or NULL.
wh_op_t *wh_op_enclosing(const wh_op_t *op, wh_traits_t traits);
// The first block of the op's first region, or NULL.
wh_block_t *wh_op_body(const wh_op_t *op);
bool wh_op_is(const wh_op_t *op, wh_traits_t any_of);
// The first op nested in `op` whose name the regex finds, or NULL.
const wh_op_t *wh_op_find_nested(const wh_module_t *module, const wh_op_t *op, const char *pattern);
// Every op is one but modules, functions, terminators, constants, list constructors, and the ops
// of a hidden body.
bool wh_op_is_compute(const wh_op_t *op);
// What a user calls the op: its name, or for a `torch.operator` the name that it carries.
const char *wh_op_kind(const wh_op_t *op);
// Its kind, and its line if it has one.
const char *wh_op_describe(wh_arena_t *arena, const wh_op_t *op);

// The value of a property or attribute, or NULL.
const char *wh_op_attr(const wh_op_t *op, const char *name);
// The content of a string attribute, or NULL.
const char *wh_op_string_attr(const wh_op_t *op, const char *name);
// A new name goes among the attributes, from where MLIR moves it if it is a property.
void wh_op_set_attr(wh_module_t *module, wh_op_t *op, const char *name, const char *value);
void wh_op_remove_attr(wh_op_t *op, const char *name);

wh_value_t *wh_block_add_argument(wh_module_t *module, wh_block_t *block, const char *type);
// The block's last op if that is a known terminator, or NULL.
wh_op_t *wh_block_terminator(const wh_block_t *block);
wh_block_t *wh_value_block(const wh_value_t *value);

#endif
