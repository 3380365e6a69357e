"""PyTorch's opinion of a graph's results. It uses nothing of whittle's.

The answer is computed in float64. The unit of error is, for each element, the farthest from it that
PyTorch gets: in the graph's own types, or in float64 with each step's result shaken by a rounding
error. The shaking finds the cancellations and knife edges that one run passes by luck.
"""

import torch

from tests.graphs.graph import Error

SHAKEN_RUNS = 32


def widen(x):
    return x.double() if x.is_floating_point() else x


def wide_operands(step, operands):
    """A step that makes floats of integers, as a sine does, would give f32."""
    if step.result.is_floating_point() and not any(x.is_floating_point() for x in operands):
        return [x.double() for x in operands]
    return operands


def in_float64(step, operands):
    return widen(step.function(*wide_operands(step, operands)))


def size_with_peers(x):
    return x.abs() + x.nan_to_num(0, 0, 0).square().mean().sqrt()


def shaken(generator):
    def noise(size, dtype):
        signed = 2 * torch.rand(size.shape, generator=generator, dtype=torch.float64) - 1
        return signed * size * torch.finfo(dtype).eps

    def perform(step, operands):
        dtype = step.result.dtype
        if step.error in (Error.NONE, Error.CAST) or not dtype.is_floating_point:
            return in_float64(step, operands)
        if step.error == Error.INNER:
            wide = wide_operands(step, operands)
            result = step.function(
                *(x + noise(x, dtype) if x.is_floating_point() else x for x in wide)
            )
            return result + noise(size_with_peers(result), dtype)
        result = in_float64(step, operands)
        if step.error == Error.SUM:
            result = result + noise(size_with_peers(result), torch.float32)
        return result + noise(result * (result.to(dtype) != result) / 2, dtype)

    return perform


def worst_error(graph, results):
    """Gives the largest error among `results`, in those units, and says where it is."""
    leaves = {id(x): widen(x) for x in graph.fresh}
    answers = graph.run(leaves, in_float64)
    perform = shaken(torch.Generator().manual_seed(0))
    runs = [graph.results(), *(graph.run(leaves, perform) for _ in range(SHAKEN_RUNS))]
    found = []
    for i, (got, answer) in enumerate(zip(results, answers, strict=True)):
        answer = answer.double()
        unit = torch.stack([(run[i].double() - answer).abs() for run in runs]).amax(0)
        if got.is_floating_point():  # Subnormals may be flushed.
            unit += torch.finfo(got.dtype).tiny
        errors = (got.double() - answer).abs() / unit
        errors = errors.nan_to_num(torch.inf, torch.inf).where(got != answer, 0)
        errors = errors.where(unit.isfinite(), 0).flatten()
        at = errors.argmax()
        got, answer, unit = (x.flatten()[at].item() for x in (got, answer, unit))
        where = f"element {at} of result {i} is {got:.8g}, for {answer:.8g} ± {unit:.2g}"
        found.append((errors[at].item(), where))
    return max(found)
