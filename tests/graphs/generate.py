"""Draws a graph from a seed. Each maker here adds a step or two that take the value `x`."""

import math

import torch
import torch.nn.functional as F

from tests.graphs.graph import FLOATS, INTEGERS, Error, Graph, Unfit, require

FUNCTIONS = [
    *(torch.exp, torch.expm1, torch.sin, torch.cos, torch.tanh, torch.sigmoid, torch.erf),
    *(torch.atan, torch.sinh, torch.cosh, torch.asinh, torch.log, torch.log1p, torch.log2),
    *(torch.sqrt, torch.rsqrt, torch.reciprocal, torch.square),
    lambda x: x**3,
]
ACTIVATIONS = [
    *(F.silu, F.gelu, F.elu, F.selu, F.celu, F.mish, F.softplus, F.logsigmoid, F.leaky_relu),
    *(F.hardswish, F.hardsigmoid, F.softshrink),
    lambda x: F.gelu(x, approximate="tanh"),
]
SELECTIONS = [
    *(torch.neg, torch.abs, torch.sign, torch.floor, torch.ceil, torch.round, torch.trunc),
    *(F.relu, F.relu6, F.hardtanh),
    lambda x: x.clamp(-1, 2),
    lambda x: x.clamp_min(1),
]
COMPARISONS = [torch.lt, torch.le, torch.gt, torch.ge, torch.eq, torch.ne]
BITWISE = [torch.bitwise_and, torch.bitwise_or, torch.bitwise_xor]
LOGICAL = [torch.logical_and, torch.logical_or, torch.logical_xor]


def axis_of(g, x):
    require(x.dim())
    return g.random.randrange(x.dim())


def partner(g, x, mixed=True, positive=False):
    """An earlier value or a new one, which broadcasts to `x`."""
    earlier = [y for y in [step.result for step in g.steps] if y is not x and y.shape == x.shape]
    earlier = [y for y in earlier if mixed or y.dtype == x.dtype]
    if earlier and not positive and g.random.random() < 0.4:
        return g.random.choice(earlier)
    shape = [1 if g.random.random() < 0.2 else size for size in x.shape]
    is_other = mixed and g.random.random() < 0.25
    dtype = g.random.choice(FLOATS + INTEGERS[:2]) if is_other else x.dtype
    return g.draw(shape[g.random.choice([0, 0, 1]) :], dtype, positive)


def function(g, x):
    g.add(Error.INNER, g.random.choice(FUNCTIONS), x)


def activation(g, x):
    g.add(Error.INNER, g.random.choice(ACTIVATIONS), x)


def selection(g, x):
    g.add(Error.NONE, g.random.choice(SELECTIONS), x)


def arithmetic(g, x):
    op = g.random.choice([torch.add, torch.sub, torch.mul, torch.maximum, torch.minimum])
    g.add(Error.ROUNDING, op, x, partner(g, x))


def with_scalar(g, x):
    op = g.random.choice([torch.add, torch.rsub, torch.mul, torch.div])
    number = g.random.choice([2, 3, 0.5, -1.25, 0.1])
    g.add(Error.INNER, lambda x: op(x, number), x)


def division(g, x):
    whole = [torch.remainder, torch.fmod, lambda a, b: a.div(b, rounding_mode="floor")]
    op = torch.div if x.is_floating_point() else g.random.choice([torch.div, *whole])
    g.add(Error.INNER, op, x, partner(g, x, mixed=x.is_floating_point(), positive=True))


def bits(g, x):
    op = g.random.choice(LOGICAL if x.is_floating_point() else BITWISE + LOGICAL)
    g.add(Error.NONE, op, x, partner(g, x, mixed=False))


def comparison(g, x):
    op = g.random.choice(COMPARISONS)
    if g.random.random() < 0.4:
        number = g.random.choice([0, 1, 0.5])
        return g.add(Error.NONE, lambda x: op(x, number), x)
    return g.add(Error.NONE, op, x, partner(g, x, mixed=False))


def where(g, x):
    if g.random.random() < 0.3:
        mask = g.draw(x.shape[-1:], torch.bool)
        g.add(Error.NONE, lambda x, mask: x.masked_fill(mask, 2), x, mask)
    else:
        g.add(Error.ROUNDING, torch.where, comparison(g, x), x, partner(g, x))


def cast(g, x):
    dtype = g.random.choice([*FLOATS, *FLOATS, *INTEGERS, torch.bool])
    if x.is_floating_point() and dtype in INTEGERS:  # It is undefined out of range.
        require(x.abs().max() < 100 and (dtype.is_signed or x.min() >= 0))
    g.add(Error.CAST, lambda x: x.to(dtype), x)


def reduction(g, x):
    axis, keep = axis_of(g, x), g.random.random() < 0.5
    error, op = g.random.choice(
        [(Error.INNER, op) for op in (torch.sum, torch.mean, torch.prod, torch.logsumexp)]
        + [(Error.INNER, op) for op in (torch.sum, torch.var, torch.std, torch.linalg.vector_norm)]
        + [(Error.NONE, op) for op in (torch.amax, torch.amin, torch.argmax, torch.argmin)]
        + [(Error.NONE, op) for op in (torch.any, torch.all)]
    )
    error = Error.SUM if op in (torch.sum, torch.mean) else error
    g.add(error, lambda x: op(x, dim=axis, keepdim=keep), x)


def along_axis(g, x):
    axis, op = axis_of(g, x), g.random.choice([F.softmax, F.softmax, F.log_softmax, torch.cumsum])
    require(x.shape[axis] > 1)
    g.add(Error.INNER, lambda x: op(x, axis), x)


def norm(g, x):
    require(x.is_floating_point() and x.dim() > 1 and x.shape[-1] > 2)
    last, channels = x.shape[-1], x.shape[1]
    groups = g.random.choice([n for n in range(1, channels + 1) if channels % n == 0])
    size, op = g.random.choice(
        [
            (last, lambda x, a, b: F.layer_norm(x, [last], a, b)),
            (last, lambda x, a, b: F.rms_norm(x, [last], a, eps=1e-5)),
            (channels, lambda x, a, b: F.group_norm(x, groups, a, b)),
            (channels, lambda x, a, b: F.batch_norm(x, b, a)),
        ]
    )
    g.add(Error.INNER, op, x, g.draw([size], x.dtype, positive=True), g.draw([size], x.dtype))


def product(g, x):
    require(x.dim() and x.element_size() > 1)
    inner, outer = x.shape[-1], g.random.choice([1, 3, 8, 11])
    if x.is_floating_point() and g.random.random() < 0.4:
        g.add(Error.INNER, F.linear, x, g.draw([outer, inner], x.dtype), g.draw([outer], x.dtype))
    else:
        batch = g.random.choice([[], x.shape[:-2]])
        g.add(Error.INNER, torch.matmul, x, g.draw([*batch, inner, outer], x.dtype))


def attention(g, x):
    require(x.is_floating_point() and x.dim() == 4)
    shape = [*x.shape[:2], g.random.choice([3, 7]), x.shape[3]]
    keys, values = g.draw(shape, x.dtype), g.draw(shape, x.dtype)
    g.add(Error.INNER, F.scaled_dot_product_attention, x, keys, values)


def convolution(g, x):
    require(x.is_floating_point() and x.dim() in (3, 4))
    channels, window = x.shape[1], [g.random.randint(1, 3) for _ in x.shape[2:]]
    groups = g.random.choice([1, 1, channels])
    options = {name: g.random.choice([1, 1, 2]) for name in ("stride", "dilation")}
    options |= {"padding": g.random.choice([0, 1]), "groups": groups}
    outputs = groups * g.random.randint(1, 3)
    if g.random.random() < 0.2:
        op = F.conv_transpose1d if x.dim() == 3 else F.conv_transpose2d
        shape = [channels, outputs // groups, *window]
    else:
        op = F.conv1d if x.dim() == 3 else F.conv2d
        shape = [outputs, channels // groups, *window]
    weights, bias = g.draw(shape, x.dtype), g.draw([outputs], x.dtype)
    g.add(Error.INNER, lambda x, w, b: op(x, w, b, **options), x, weights, bias)


def pooling(g, x):
    require(x.is_floating_point() and x.dim() == 4)
    window = (g.random.randint(2, 3), g.random.randint(1, 2), g.random.randint(0, 1))
    ceil, counts = g.random.random() < 0.3, g.random.random() < 0.5
    error, op = g.random.choice(
        [
            (Error.NONE, lambda x: F.max_pool2d(x, *window, ceil_mode=ceil)),
            (Error.SUM, lambda x: F.avg_pool2d(x, *window, ceil, counts)),
            (Error.SUM, lambda x: F.adaptive_avg_pool2d(x, window[:2])),
        ]
    )
    g.add(error, op, x)


def layout(g, x):
    axis, other = axis_of(g, x), axis_of(g, x)
    order = g.random.sample(range(x.dim()), x.dim())
    start, step = g.random.randrange(x.shape[axis]), g.random.randint(1, 3)
    factor = math.gcd(x.numel(), g.random.choice([2, 3, 5, 6]))
    ops = [
        lambda x: x.permute(order),
        lambda x: x.transpose(axis, other),
        lambda x: x.reshape(factor, -1),
        lambda x: x.unsqueeze(axis),
        lambda x: x.expand(3, *x.shape),
        lambda x: x[(slice(None),) * axis + (slice(start, None, step),)],
        lambda x: x.select(axis, start),
        lambda x: x.flip(axis),
        lambda x: x.roll(step, axis),
        lambda x: x.repeat([2 if i == axis else 1 for i in range(x.dim())]),
        lambda x: x.tril(step - 2),
        lambda x: F.pad(x, (step, 1), value=1),
        lambda x: F.pad(x, (1, step), mode="reflect"),
    ]
    require(g.add(Error.NONE, g.random.choice(ops), x).dim() <= 5)


def concatenation(g, x):
    axis = axis_of(g, x)
    shape = [*x.shape[:axis], g.random.randint(1, 4), *x.shape[axis + 1 :]]
    g.add(Error.NONE, lambda a, b: torch.cat([b, a], axis), x, g.draw(shape, x.dtype))


def indexing(g, x):
    axis, count = axis_of(g, x), g.random.randint(1, 6)
    size, along = x.shape[axis], [*x.shape[:axis], count, *x.shape[axis + 1 :]]
    shape, op = g.random.choice(
        [
            ([count], lambda x, i: x.index_select(axis, i)),
            ([2, count], lambda x, i: x[(slice(None),) * axis + (i,)]),
            (along, lambda x, i: x.gather(axis, i)),
            (along, lambda x, i: x.scatter(axis, i, 1)),
        ]
    )
    g.add(Error.NONE, op, x, g.indices(shape, size))


def ordering(g, x):
    axis = axis_of(g, x)
    count = g.random.randint(1, x.shape[axis])
    ops = [lambda x: x.sort(axis).values, lambda x: x.topk(count, axis).values]
    g.add(Error.NONE, g.random.choice(ops), x)


# Those that few values suit have more weight.
WEIGHTS = {
    **{function: 4, activation: 4, selection: 2, arithmetic: 4, with_scalar: 2, division: 2},
    **{bits: 1, comparison: 1, where: 2, cast: 4, reduction: 4, along_axis: 3, norm: 4},
    **{product: 3, attention: 3, convolution: 6, pooling: 8, layout: 5, concatenation: 1},
    **{indexing: 2, ordering: 0.5},
}


def grow(g):
    """Adds one maker's steps, unless PyTorch or the maker refuses them."""
    before = len(g.steps)
    try:
        if not g.steps:
            g.fresh.clear()
            g.constant_ids.clear()
            x = g.draw(g.shape(), g.random.choice([*FLOATS * 4, *INTEGERS, torch.bool]))
        else:
            x = (g.steps[-1] if g.random.random() < 0.75 else g.random.choice(g.steps)).result
        [maker] = g.random.choices(list(WEIGHTS), list(WEIGHTS.values()))
        maker(g, x)
    except (Unfit, RuntimeError, IndexError, ValueError):
        del g.steps[before:]


def generate(seed):
    g = Graph(seed)
    length = g.random.randint(3, 10)
    while len(g.steps) < length:
        grow(g)
    return g
