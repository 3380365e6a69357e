// oracle/eval/cast.c: changes of element type.
#include <math.h>

#include "oracle/eval/machine.h"
#include "oracle/eval/rounding.h"

// Whether every value of `from` is one of `to`, held in the same way.
static bool holds_all(const wh_element_t *to, const wh_element_t *from) {
  if (to->kind != from->kind) return false;
  if (to->kind == WH_INTEGER)
    return to == from || (to->bits > from->bits && (from->is_unsigned || !to->is_unsigned));
  to = wh_element_number(to);
  from = wh_element_number(from);
  return to == from ||
         (to->precision >= from->precision && to->least_exponent <= from->least_exponent &&
          to->largest >= from->largest && to->specials == WH_SPECIALS_IEEE);
}

static wh_tensor_t *relabel(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  if (x->element == element) return x;
  x = wh_tensor_share(call, wh_flushable(call, x));
  x->element = element;
  return x;
}

static bool fits(const wh_element_t *element, double whole) {
  double end = ldexp(1, (int)element->bits - !element->is_unsigned);
  return whole < end && whole >= (element->is_unsigned ? 0 : -end);
}

static void truncate_real(wh_call_t *call, double number, wh_doubt_t doubt, wh_tensor_t *result,
                          int64_t position) {
  double whole = trunc(number);
  result->ints[position] = 0;
  if (fits(result->element, whole)) {
    result->ints[position] = whole < 0 ? (int64_t)whole : (int64_t)(uint64_t)whole;
  } else if (doubt >= 0) {
    doubt =
        wh_doubt_undefined(call, WH_REASON_CAST, "casts a value that is out of its result's range");
  }
  if (doubt > 0) {
    double low = trunc(number - doubt);
    double high = trunc(number + doubt);
    doubt = fits(result->element, low) && fits(result->element, high)
                ? fmax(high - whole, whole - low)
                : INFINITY;
  }
  wh_doubt_add(call, result, position, doubt);
}

static wh_tensor_t *to_integers(wh_call_t *call, const wh_tensor_t *x,
                                const wh_element_t *element) {
  wh_tensor_t *result = wh_tensor_blank(call, element, x->shape);
  for (int64_t i = 0; i < x->count; i++) {
    wh_doubt_t doubt = wh_doubt_at(x, i);
    if (element->bits == 1) {
      double magnitude = wh_magnitude_at(x, i);
      result->ints[i] = magnitude != 0;
      wh_doubt_add(call, result, i, doubt < 0 ? doubt : doubt > 0 && !(magnitude > doubt));
    } else if (x->element->kind == WH_INTEGER) {
      result->ints[i] = wh_int_wrap(element, x->ints[i]);
      double number = wh_real_at(result, i);
      bool may_wrap =
          doubt > 0 && !(fits(element, number - doubt) && fits(element, number + doubt));
      wh_doubt_add(call, result, i, may_wrap ? INFINITY : doubt);
    } else {
      truncate_real(call, wh_real_at(x, i), doubt, result, i);
    }
  }
  return result;
}

static wh_tensor_t *to_floats(wh_call_t *call, const wh_tensor_t *x, const wh_element_t *element) {
  wh_tensor_t *result = wh_tensor_blank(call, element, x->shape);
  for (int64_t i = 0; i < x->count; i++) {
    if (element->part) {
      result->complexes[i] = x->element->part ? x->complexes[i] : wh_real_at(x, i);
    } else {
      result->reals[i] = wh_real_at(x, i);
    }
    wh_doubt_add(call, result, i, wh_doubt_at(x, i));
  }
  return result;
}

// An operand in doubt may round to any neighbour within reach. A compiler may also skip a rounding
// that the next op widens again.
static wh_doubt_t rounding_doubt(const wh_element_t *type, double number, wh_doubt_t doubt) {
  double rounded = wh_real_round(type, number);
  if (!isfinite(rounded)) return isfinite(wh_real_round(type, fabs(number) - doubt)) ? INFINITY : 0;
  double farthest = fmax(wh_real_round(type, number + doubt) - rounded,
                         rounded - wh_real_round(type, number - doubt));
  return fmax(farthest, fabs(rounded - number) + doubt);
}

wh_tensor_t *wh_cast(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  if (holds_all(element, x->element)) return relabel(call, x, element);
  x = wh_flushable(call, wh_unpack(call, x));
  if (element->kind == WH_INTEGER) return to_integers(call, x, element);
  wh_tensor_t *result = to_floats(call, x, element);
  const wh_element_t *type = wh_element_number(element);
  int64_t parts = wh_element_parts(element);
  bool is_bounded =
      wh_tracks_rounding(call) && call->machine->settings->rounding != WH_ROUNDING_PERTURBED;
  for (int64_t i = 0; i < result->count * parts; i++) {
    double number = result->reals[i];
    wh_doubt_t doubt = wh_doubt_at(result, i / parts);
    result->reals[i] = wh_real_round(type, number);
    if (is_bounded && doubt >= 0 && isfinite(doubt))
      wh_doubt_add(call, result, i / parts, fmax(rounding_doubt(type, number, doubt) - doubt, 0));
  }
  if (wh_working_type(call, type) != type) return wh_account_for_type(call, result);
  wh_allow_flush(call, result, element);
  return wh_settle(call, result);
}

wh_tensor_t *wh_promote(wh_call_t *call, wh_tensor_t *x, const wh_element_t *element) {
  if (element->kind == WH_INTEGER || holds_all(element, x->element))
    return wh_cast(call, x, element);
  x = wh_unpack(call, x);
  if (x->element->kind == element->kind && !wh_tracks_rounding(call))
    return relabel(call, x, element);
  return wh_account_for_type(call, to_floats(call, wh_flushable(call, x), element));
}

wh_tensor_t *wh_widen(wh_call_t *call, wh_tensor_t *x) {
  if (!x || x->element->kind == WH_INTEGER || wh_element_number(x->element)->bits >= 32) return x;
  return relabel(call, x, x->element->part ? wh_element_of_complex(&wh_f32) : &wh_f32);
}

static const wh_element_t *with_sign(wh_call_t *call, const wh_tensor_t *x, bool is_unsigned) {
  WH_REQUIRE(call, x->element->kind == WH_INTEGER, "takes integers, not %s", x->element->name);
  return wh_element_of_integer(x->element->bits, is_unsigned);
}

wh_tensor_t *wh_as_unsigned(wh_call_t *call, wh_tensor_t *x) {
  return wh_cast(call, x, with_sign(call, x, true));
}

wh_tensor_t *wh_as_signed(wh_call_t *call, wh_tensor_t *x) {
  if (x->element == WH_BOOL) return wh_unary(call, neg, wh_cast(call, x, WH_I64));
  return wh_cast(call, x, with_sign(call, x, false));
}
