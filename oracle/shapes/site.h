// oracle/shapes/site.h: how a shape rule describes one op.
//
// A dimension that the rule does not speak of keeps its size and its axis. Asking for something
// that is not there refuses the site, which does the same for all of them, so rules need few
// checks.
//
// oracle/ops/arguments.h says what a place is. Here an operand must be a constant, and NULL is a
// place that no op has.
#ifndef WH_ORACLE_SHAPES_SITE_H
#define WH_ORACLE_SHAPES_SITE_H

#include "oracle/ops/op.h"
#include "oracle/shapes/system.h"

struct wh_site {
  wh_system_t *system;
  wh_arena_t *arena;
  wh_op_t *op;
  const wh_op_row_t *row;
  bool is_refused;
};

// Refuses the site unless `condition` holds, and returns whether it still stands.
bool wh_site_require(wh_site_t *site, bool condition);

// An operand or result that is missing or has no shape has rank zero.
wh_dims_t wh_site_operand(const wh_site_t *site, size_t position);
wh_dims_t wh_site_result(const wh_site_t *site, size_t position);
wh_dims_t wh_site_value(const wh_site_t *site, const wh_value_t *value);
// A negative axis counts from the end.
wh_dim_t wh_dim_at(wh_site_t *site, wh_dims_t dims, int64_t axis);
// A dimension of no value, such as a loop's, or a factor of another.
wh_dim_t wh_dim_hidden(wh_site_t *site, int64_t size);
// The size in its type.
int64_t wh_dim_size(const wh_site_t *site, wh_dim_t dim);

void wh_dim_free(wh_site_t *site, wh_dim_t dim);
void wh_dim_keep_axis(wh_site_t *site, wh_dim_t dim);
void wh_dim_freeze(wh_site_t *site, wh_dim_t dim);
// One axis, of one size.
void wh_dim_equal(wh_site_t *site, wh_dim_t a, wh_dim_t b);
// One axis, and of one size unless `narrow` is of size one.
void wh_dim_broadcast(wh_site_t *site, wh_dim_t narrow, wh_dim_t wide);
// The formula's dimensions keep their axes.
void wh_dim_derive(wh_site_t *site, wh_formula_t formula);
// result = a * b.
void wh_dim_multiply(wh_site_t *site, wh_dim_t result, wh_dim_t a, wh_dim_t b);

void wh_dims_free(wh_site_t *site, wh_dims_t dims);
void wh_dims_keep_axes(wh_site_t *site, wh_dims_t dims);
void wh_dims_equal(wh_site_t *site, wh_dims_t a, wh_dims_t b);
// `narrow` is `wide` without the dimensions in `lacking`.
void wh_dims_equal_but(wh_site_t *site, wh_dims_t wide, wh_indices_t lacking, wh_dims_t narrow);
// Aligned at their ends, as in NumPy.
void wh_dims_broadcast(wh_site_t *site, wh_dims_t narrow, wh_dims_t wide);

// The place of the row's argument with that role, or NULL.
const char *wh_site_place(const wh_site_t *site, wh_role_t role);
// The first of the places that the op has, as the op spells it, or NULL.
const char *wh_site_find(const wh_site_t *site, const char *places);
// The operand that one place names, or NULL.
wh_value_t **wh_place_operand(const wh_op_t *op, const char *place);
// What a list was constructed from. Empty for any other value.
wh_values_t wh_list_items(const wh_value_t *value);
// False if the attribute or operand is missing, or is none.
bool wh_site_has(const wh_site_t *site, const char *place);
// Refuses the site unless the place holds constant integers.
wh_ints_t wh_site_ints(wh_site_t *site, const char *place);
// Likewise, but empty if the place is not there.
wh_ints_t wh_site_optional_ints(wh_site_t *site, const char *place);
// The content of a string attribute, or NULL.
const char *wh_site_string(const wh_site_t *site, const char *place);
// The first of the integers, or `absent`.
int64_t wh_site_int(wh_site_t *site, const char *place, int64_t absent);

// The items of an attribute that is a list, with aliases resolved. Empty if it is not there.
wh_strings_t wh_op_attr_items(const wh_module_t *module, const wh_op_t *op, const char *name);
// The place has an item for each of `dims`: its size, or else a number below one that stays.
void wh_site_spell_sizes(wh_site_t *site, const char *place, wh_dims_t dims);
// The place has an item for each of `dims`, which goes when its axis goes.
void wh_site_spell_each(wh_site_t *site, const char *place, wh_dims_t dims);
// The place names axes of `dims`. Gives their dimensions, in its order.
wh_indices_t wh_site_spell_axes(wh_site_t *site, const char *place, wh_dims_t dims);
// The place names one axis, which stays. Where it is missing that is `absent`, and every axis
// stays.
wh_dim_t wh_site_spell_axis(wh_site_t *site, const char *place, wh_dims_t dims, int64_t absent);
// Has `rewrite` called with each change.
void wh_site_follow(wh_site_t *site,
                    void (*rewrite)(const wh_shape_change_t *, wh_op_t *, wh_dims_t),
                    wh_dims_t dims);

// Rules that several families use.

// Every shaped operand broadcasts to the first result, which the other results equal. The row
// may say that only the first few do.
void wh_rule_broadcast(wh_site_t *site);
// The first result has the first operand's shape.
void wh_rule_like_first(wh_site_t *site);
// Likewise, and it keeps every axis.
void wh_rule_same_axes(wh_site_t *site);
// The first operand keeps its axes, and may have any sizes.
void wh_rule_any_sizes(wh_site_t *site);
// `letters` names the axes of operands and results by letters, as in "*mk,*kn,?n->*mn". `*` is any
// number of broadcast axes, `.` an axis that stays as it is, and `?` lets an operand be missing or
// lack its first axes. Of several forms joined by `|`, the first whose ranks fit is taken.
void wh_site_tie_letters(wh_site_t *site, const char *letters);
// With the row's letters.
void wh_rule_letters(wh_site_t *site);

#endif
