// oracle/eval/apply.c: a function of each element, and how far its operands' doubts can move it.
#include <math.h>

#include "oracle/eval/machine.h"
#include "oracle/eval/movement.h"
#include "oracle/eval/rounding.h"
#include "oracle/eval/walk.h"

typedef struct {
  wh_call_t *call;
  const wh_function_t *function;
  const wh_element_t *element;  // What it computes in.
  const wh_tensor_t *a;
  const wh_tensor_t *b;  // The same as `a`, for a function of one number.
  bool is_unary;
  double least_normal;  // Zero unless rounding is tracked.
  wh_tensor_t *result;
} application_t;

wh_shape_t wh_broadcast_shapes(wh_call_t *call, wh_shape_t a, wh_shape_t b) {
  wh_shape_t wide = a.rank >= b.rank ? a : b;
  const wh_shape_t *narrow = a.rank >= b.rank ? &b : &a;
  for (size_t axis = 0; axis < narrow->rank; axis++) {
    int64_t *size = &wide.dims[wide.rank - narrow->rank + axis];
    if (*size == 1) *size = narrow->dims[axis];
    WH_REQUIRE(call, narrow->dims[axis] == *size || narrow->dims[axis] == 1,
               "cannot broadcast %s with %s", wh_shape_spell(call->arena, a, NULL),
               wh_shape_spell(call->arena, b, NULL));
  }
  return wide;
}

static wh_walk_t walk_over(wh_shape_t shape, wh_tensors_t tensors) {
  wh_layout_t layouts[WH_MOST_WALKED];
  for (size_t i = 0; i < tensors.count; i++)
    layouts[i] = wh_layout_broadcast(wh_layout_row_major(tensors.items[i]->shape), shape);
  return wh_walk_start(layouts, tensors.count);
}

static double real_value(const wh_function_t *function, double a, double b) {
  return function->reals ? function->reals(a, b) : function->real(a);
}

static int64_t int_value(const application_t *application, wh_int_args_t *args) {
  int64_t value = application->function->ints(args);
  const wh_element_t *element = application->result->element;
  return element->bits == 1 ? value != 0 : wh_int_wrap(element, value);
}

// The commonest functions get loops of their own, which the compiler vectorises.
#define RUN_REALS(expression)                                                                 \
  do {                                                                                        \
    if (a_step == 1 && b_step == 1) {                                                         \
      for (int64_t i = 0; i < length; i++) out[i] = expression(a[i], b[i]);                   \
    } else if (a_step == 1 && b_step == 0) {                                                  \
      for (int64_t i = 0; i < length; i++) out[i] = expression(a[i], b[0]);                   \
    } else {                                                                                  \
      for (int64_t i = 0; i < length; i++) out[i] = expression(a[i * a_step], b[i * b_step]); \
    }                                                                                         \
  } while (0)
#define SUM(x, y) ((x) + (y))
#define DIFFERENCE(x, y) ((x) - (y))
#define PRODUCT(x, y) ((x) * (y))
#define QUOTIENT(x, y) ((x) / (y))
#define ANY_FUNCTION(x, y) real_value(function, x, y)

static void run_reals(const application_t *application, const wh_walk_t *walk) {
  const wh_function_t *function = application->function;
  const double *a = application->a->reals + walk->starts[0];
  const double *b = application->b->reals + walk->starts[1];
  int64_t a_step = walk->steps[0];
  int64_t b_step = walk->steps[1];
  int64_t length = walk->length;
  if (function->gives == WH_GIVES_BOOL) {
    int64_t *out = application->result->ints + walk->done;
    for (int64_t i = 0; i < length; i++)
      out[i] = real_value(function, a[i * a_step], b[i * b_step]) != 0;
    return;
  }
  double *restrict out = application->result->reals + walk->done;
  if (function == &wh_fn_add) {
    RUN_REALS(SUM);
  } else if (function == &wh_fn_sub) {
    RUN_REALS(DIFFERENCE);
  } else if (function == &wh_fn_mul) {
    RUN_REALS(PRODUCT);
  } else if (function == &wh_fn_div) {
    RUN_REALS(QUOTIENT);
  } else {
    RUN_REALS(ANY_FUNCTION);
  }
}

static void run_ints(const application_t *application, const wh_walk_t *walk) {
  for (int64_t i = 0; i < walk->length; i++) {
    wh_int_args_t args = {application->a->ints[wh_walk_at(walk, 0, i)],
                          application->b->ints[wh_walk_at(walk, 1, i)], application->element};
    application->result->ints[walk->done + i] = int_value(application, &args);
    if (args.undefined)
      wh_doubt_add(application->call, application->result, walk->done + i,
                   wh_doubt_undefined(application->call, args.reason, args.undefined));
  }
}

// For when each step rounds: each part is one rounded product and one fused multiply-add.
static double complex fused_product(const wh_element_t *part, double complex a, double complex b) {
  return CMPLX(fma(creal(a), creal(b), -wh_real_round(part, cimag(a) * cimag(b))),
               fma(cimag(a), creal(b), wh_real_round(part, creal(a) * cimag(b))));
}

static void run_complexes(const application_t *application, const wh_walk_t *walk) {
  wh_tensor_t *result = application->result;
  bool is_fused = application->call->rounds_steps && application->function == &wh_fn_mul;
  for (int64_t i = 0, to = walk->done; i < walk->length; i++, to++) {
    double complex a = application->a->complexes[wh_walk_at(walk, 0, i)];
    double complex b = application->b->complexes[wh_walk_at(walk, 1, i)];
    double complex value = is_fused ? fused_product(result->element->part, a, b)
                                    : application->function->complexes(a, b);
    switch (result->element->kind) {
      case WH_INTEGER: result->ints[to] = value != 0; break;
      case WH_REAL: result->reals[to] = creal(value); break;
      case WH_COMPLEX: result->complexes[to] = value; break;
    }
  }
}

// An operand's element, and the points of its interval that are tried.
typedef struct {
  int64_t position;
  wh_doubt_t doubt;
} interval_t;

enum { MOST_POINTS = 5 };

// Functions turn, jump or have poles at zero, and where their operands meet.
static size_t real_points(double middle, double radius, double other, double *points) {
  size_t count = 0;
  points[count++] = middle;
  if (radius == 0) return count;
  points[count++] = isinf(radius) ? -INFINITY : middle - radius;
  points[count++] = isinf(radius) ? INFINITY : middle + radius;
  if (!(fabs(middle) > radius)) points[count++] = 0;
  if (isinf(radius) || fabs(middle - other) <= radius)
    points[count++] = isinf(radius) ? NAN : other;
  return count;
}

static double distance(double complex a, double complex b) {
  bool a_is_nan = isnan(creal(a)) || isnan(cimag(a));
  if (a == b || (a_is_nan && (isnan(creal(b)) || isnan(cimag(b))))) return 0;
  double apart = cimag(a) == cimag(b) ? fabs(creal(a) - creal(b)) : cabs(a - b);
  return isnan(apart) ? INFINITY : apart;
}

static double real_spread(const application_t *application, interval_t a, interval_t b) {
  const wh_function_t *function = application->function;
  double x = application->a->reals[a.position];
  double y = application->b->reals[b.position];
  if (isfinite(x + y + a.doubt + b.doubt)) {
    if (function == &wh_fn_add || function == &wh_fn_sub) return a.doubt + b.doubt;
    if (function == &wh_fn_mul) return fabs(x) * b.doubt + a.doubt * (fabs(y) + b.doubt);
  }
  // The reference rounds the ends too, so an interval is at least its last place wide.
  double xs[MOST_POINTS];
  double ys[MOST_POINTS];
  size_t x_count = real_points(x, a.doubt > 0 ? fmax(a.doubt, wh_real_ulp(&wh_f64, x)) : 0, y, xs);
  size_t y_count = real_points(y, b.doubt > 0 ? fmax(b.doubt, wh_real_ulp(&wh_f64, y)) : 0, x, ys);
  double value = real_value(function, x, y);
  double spread = 0;
  for (size_t i = 0; i < x_count; i++) {
    for (size_t j = i == 0; j < y_count; j++)
      spread = fmax(spread, distance(real_value(function, xs[i], ys[j]), value));
  }
  if (!function->is_periodic) return spread;
  // Such a function has a slope of one at most, but for its jumps.
  double period = application->is_unary ? 1 : fabs(y);
  return a.doubt + b.doubt < period / 2 ? fmax(spread, a.doubt) : INFINITY;
}

static double int_spread(const application_t *application, interval_t a, interval_t b) {
  const wh_element_t *result = application->result->element;
  if (a.doubt + b.doubt > 2) {
    bool is_monotone = !application->function->is_periodic && result->bits > 1;
    if (!is_monotone || a.doubt + b.doubt > 1e9) return result->bits == 1 ? 1 : INFINITY;
  }
  uint64_t x = (uint64_t)application->a->ints[a.position];
  uint64_t y = (uint64_t)application->b->ints[b.position];
  wh_int_args_t args = {(int64_t)x, (int64_t)y, application->element};
  double value = wh_int_to_real(result, int_value(application, &args));
  const double fractions[MOST_POINTS] = {0, -1, 1, -0.5, 0.5};
  double spread = 0;
  for (size_t i = 0; i < (a.doubt > 0 ? MOST_POINTS : 1); i++) {
    for (size_t j = 0; j < (b.doubt > 0 ? MOST_POINTS : 1); j++) {
      int64_t near_x = wh_int_wrap(application->element,
                                   (int64_t)(x + (uint64_t)llround(fractions[i] * a.doubt)));
      int64_t near_y = wh_int_wrap(application->element,
                                   (int64_t)(y + (uint64_t)llround(fractions[j] * b.doubt)));
      args = (wh_int_args_t){near_x, near_y, application->element};
      int64_t near = int_value(application, &args);
      spread = fmax(spread, args.undefined ? INFINITY : fabs(wh_int_to_real(result, near) - value));
    }
  }
  return spread;
}

// Four points of a circle, on a radius that makes up for the rest of it.
static double complex_spread(const application_t *application, interval_t a, interval_t b) {
  double complex x = application->a->complexes[a.position];
  double complex y = application->b->complexes[b.position];
  if (application->function->gives == WH_GIVES_BOOL)
    return !(cabs(x - y) > a.doubt + b.doubt) || !(fabs(creal(x - y)) > a.doubt + b.doubt);
  if (isinf(a.doubt + b.doubt)) return INFINITY;
  double complex (*function)(double complex, double complex) = application->function->complexes;
  double complex value = function(x, y);
  double from_a = 0;
  double from_b = 0;
  double complex direction = 1.5;
  for (int i = 0; i < 4; i++, direction *= I) {
    from_a = fmax(from_a, distance(function(x + a.doubt * direction, y), value));
    from_b = fmax(from_b, distance(function(x, y + b.doubt * direction), value));
  }
  return from_a + from_b;
}

// A subnormal operand may be read as zero.
static interval_t interval_at(const application_t *application, const wh_tensor_t *tensor,
                              int64_t position) {
  interval_t interval = {position, wh_doubt_at(tensor, position)};
  if (interval.doubt < 0 || tensor->element->kind != WH_REAL) return interval;
  double magnitude = fabs(tensor->reals[position]);
  if (magnitude < application->least_normal) interval.doubt = fmax(interval.doubt, magnitude);
  return interval;
}

static wh_doubt_t doubt_of(const application_t *application, const wh_element_t *type, interval_t a,
                           interval_t b, int64_t to) {
  if (application->is_unary) b.doubt = 0;
  if (a.doubt < 0 || b.doubt < 0) return wh_doubt_join(a.doubt, b.doubt);
  wh_element_kind_t kind = application->element->kind;
  double spread = 0;
  if (a.doubt + b.doubt > 0)
    spread = (kind == WH_REAL      ? real_spread
              : kind == WH_INTEGER ? int_spread
                                   : complex_spread)(application, a, b);
  if (!type) return spread;
  wh_accuracy_t accuracy = application->function->accuracy;
  double argument = wh_magnitude_at(application->a, a.position);
  if (kind == WH_REAL)
    return wh_step_doubt(application->call, type, &accuracy, argument,
                         application->result->reals[to], spread);
  // A function of complex numbers is several real steps, whose error goes by the modulus.
  if (accuracy.ulps + accuracy.absolute > 0) {
    accuracy.ulps = 8 * accuracy.ulps + 4;
    accuracy.absolute += accuracy.is_exact_if_it_can ? 0 : 4;
    accuracy.is_exact_if_it_can = false;
  }
  return wh_step_doubt(application->call, type, &accuracy, argument,
                       wh_magnitude_at(application->result, to), spread);
}

static void add_doubts(const application_t *application, const wh_walk_t *walk) {
  wh_call_t *call = application->call;
  const wh_element_t *type = NULL;
  if (wh_tracks_rounding(call)) {
    bool may_accumulate =
        application->function == &wh_fn_add || application->function == &wh_fn_mul;
    type = (may_accumulate ? wh_accumulator_type : wh_working_type)(call,
                                                                    application->result->element);
  }
  for (int64_t i = 0, to = walk->done; i < walk->length; i++, to++) {
    wh_doubt_t doubt = doubt_of(
        application, type, interval_at(application, application->a, wh_walk_at(walk, 0, i)),
        interval_at(application, application->b, wh_walk_at(walk, 1, i)), to);
    // An undefined operand is the cause, and not what the function made of its stand-in.
    if (doubt < 0) wh_tensor_doubts(call, application->result)[to] = 0;
    wh_doubt_add(call, application->result, to, doubt);
  }
}

static const wh_element_t *common_element(wh_call_t *call, const wh_function_t *function,
                                          const wh_tensor_t *a, const wh_tensor_t *b) {
  WH_REQUIRE(call, a->element->kind == b->element->kind, "mixes %s with %s", a->element->name,
             b->element->name);
  const wh_element_t *element = b->element->bits > a->element->bits ? b->element : a->element;
  bool is_known = element->kind == WH_INTEGER ? function->ints != NULL
                  : element->kind == WH_REAL  ? function->real || function->reals
                                              : function->complexes != NULL;
  if (!is_known) wh_unsupported(call, "elements of type %s", element->name);
  return element;
}

wh_tensor_t *wh_apply(wh_call_t *call, const wh_function_t *function, wh_tensor_t *a,
                      wh_tensor_t *b) {
  size_t scope = wh_scope_open(call);
  application_t application = {call, function, .is_unary = !b};
  // Mixed types are computed in the wider, which does not show the other's subnormals.
  if (b && a->element != b->element) {
    a = wh_flushable(call, wh_unpack(call, a));
    b = wh_flushable(call, wh_unpack(call, b));
  }
  application.a = a = wh_unpack(call, a);
  application.b = b = b ? wh_unpack(call, b) : a;
  const wh_element_t *element = application.element = common_element(call, function, a, b);
  if (function->gives == WH_GIVES_BOOL) element = WH_BOOL;
  if (function->gives == WH_GIVES_PART && element->part) element = element->part;
  wh_tensor_t *result = application.result =
      wh_tensor_blank(call, element, wh_broadcast_shapes(call, a->shape, b->shape));
  wh_element_kind_t kind = application.element->kind;
  if (kind == WH_REAL && wh_tracks_rounding(call))
    application.least_normal = wh_real_least_normal(wh_working_type(call, application.element));
  bool has_doubts = a->doubts || b->doubts || (kind != WH_INTEGER && wh_tracks_rounding(call));
  for (wh_walk_t walk = walk_over(result->shape, WH_TENSORS(a, b)); walk.length;
       wh_walk_next(&walk)) {
    (kind == WH_REAL      ? run_reals
     : kind == WH_INTEGER ? run_ints
                          : run_complexes)(&application, &walk);
    if (has_doubts) add_doubts(&application, &walk);
  }
  wh_scope_close(call, scope, WH_TENSORS(result));
  return wh_settle(call, result);
}

static double complex value_at(const wh_tensor_t *tensor, int64_t position) {
  return tensor->element->part ? tensor->complexes[position] : wh_real_at(tensor, position);
}

wh_tensor_t *wh_select(wh_call_t *call, wh_tensor_t *condition, wh_tensor_t *if_true,
                       wh_tensor_t *if_false) {
  const wh_element_t *element = if_true->element;
  WH_REQUIRE(call,
             condition->element->kind == WH_INTEGER && element->kind == if_false->element->kind,
             "selects between %s and %s by %s", element->name, if_false->element->name,
             condition->element->name);
  wh_tensors_t operands =
      WH_TENSORS(wh_unpack(call, if_false), wh_unpack(call, if_true), wh_unpack(call, condition));
  condition = operands.items[2];
  wh_shape_t shape = wh_broadcast_shapes(
      call, condition->shape, wh_broadcast_shapes(call, if_true->shape, if_false->shape));
  wh_tensor_t *result = wh_tensor_blank(
      call, if_false->element->bits > element->bits ? if_false->element : element, shape);
  for (wh_walk_t walk = walk_over(shape, operands); walk.length; wh_walk_next(&walk)) {
    for (int64_t i = 0, to = walk.done; i < walk.length; i++, to++) {
      size_t chosen = condition->ints[wh_walk_at(&walk, 2, i)] != 0;
      wh_element_copy(call, result, to, operands.items[chosen], wh_walk_at(&walk, chosen, i));
      wh_doubt_t doubt = wh_doubt_at(condition, wh_walk_at(&walk, 2, i));
      if (doubt > 0) {
        const wh_tensor_t *other = operands.items[!chosen];
        int64_t at = wh_walk_at(&walk, !chosen, i);
        doubt = wh_doubt_at(other, at) < 0
                    ? INFINITY
                    : distance(value_at(other, at), value_at(result, to)) + wh_doubt_at(other, at);
      }
      wh_doubt_add(call, result, to, doubt);
    }
  }
  return result;
}

wh_tensor_t *wh_undefined_where(wh_call_t *call, wh_tensor_t *x, wh_tensor_t *condition,
                                const char *why) {
  condition = wh_unpack(call, condition);
  bool ever_holds = condition->doubts != NULL;
  for (int64_t i = 0; i < condition->count; i++) ever_holds |= condition->ints[i] != 0;
  if (!ever_holds)
    return wh_broadcast(call, x, wh_broadcast_shapes(call, x->shape, condition->shape));
  return wh_select(call, condition, wh_undefined(call, x->element, WH_SCALAR, why), x);
}

wh_tensor_t *wh_allow(wh_call_t *call, wh_tensor_t *x, double amount, wh_tensor_t *scale) {
  const wh_element_t *type = wh_working_type(call, x->element);
  if (!type || !wh_tracks_rounding(call)) return x;
  amount = wh_ulps_in(call, type, amount);
  scale = wh_unpack(call, wh_broadcast(call, scale, x->shape));
  wh_tensor_t *result = wh_tensor_copy(call, x);
  for (int64_t i = 0; i < result->count; i++) {
    double magnitude = wh_magnitude_at(scale, i);
    if (isfinite(wh_magnitude_at(result, i)) && magnitude > 0)
      wh_doubt_add(call, result, i,
                   isfinite(magnitude) ? amount * wh_real_ulp(type, magnitude) : INFINITY);
  }
  return wh_settle(call, result);
}
