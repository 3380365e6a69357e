"""A graph of PyTorch ops, which is grown a step at a time and can be run in other precisions."""

import random
from collections.abc import Callable
from dataclasses import dataclass
from enum import Enum, auto

import torch

FLOATS = [torch.float32, torch.float16, torch.bfloat16]
INTEGERS = [torch.int64, torch.int32, torch.int8, torch.uint8]
SIZES = [1, 2, 3, 3, 4, 5, 5, 7, 9, 13, 17]
MOST_ELEMENTS = 3000
LARGEST_VALUE = 5000


class Error(Enum):
    """What a correct implementation of a step may do to a float."""

    NONE = auto()  # It moves or selects elements.
    ROUNDING = auto()  # It rounds the true result.
    CAST = auto()  # Likewise, and must.
    SUM = auto()  # It sums in f32, and rounds once more.
    INNER = auto()  # It has steps of its own, so a small result may have a large one's error.


class Unfit(Exception):
    """The step does not suit its operands. Another is drawn."""


@dataclass
class Step:
    function: Callable[..., torch.Tensor]
    operands: list[torch.Tensor]
    result: torch.Tensor
    error: Error


def require(condition):
    if not condition:
        raise Unfit


class Graph:
    """A value is named by the tensor that PyTorch computes for it, in its own type."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.generator = torch.Generator().manual_seed(seed)
        self.steps = []
        self.constant_ids = set()
        self.fresh = []
        self.returns_every_step = False

    def shape(self):
        return [self.random.choice(SIZES) for _ in range(self.random.choice([1, 2, 2, 3, 3, 4, 4]))]

    def leaf(self, tensor):
        """Makes it an argument, or now and then a constant."""
        require(tensor.numel() <= MOST_ELEMENTS)
        if self.fresh and self.random.random() < 0.15:
            self.constant_ids.add(id(tensor))
        self.fresh.append(tensor)
        return tensor

    def draw(self, shape, dtype, positive=False):
        if dtype.is_floating_point:
            values = torch.randn(shape, generator=self.generator) * self.random.choice([0.5, 1, 3])
            return self.leaf((values.abs() + 0.25 if positive else values).to(dtype))
        low, high = (0, 2) if dtype == torch.bool else (-9 if dtype.is_signed else 0, 10)
        values = torch.randint(1 if positive else low, high, shape, generator=self.generator)
        return self.leaf(values.to(dtype))

    def indices(self, shape, size):
        return self.leaf(torch.randint(size, shape, generator=self.generator))

    def add(self, error, function, *operands):
        result = function(*operands)
        require(all(result is not x for x in operands) and 0 < result.numel() <= MOST_ELEMENTS)
        require(result.double().abs().max() <= LARGEST_VALUE)
        # A result that is the same everywhere would hide the steps before it.
        require(len(result.double().unique()) > 1)
        self.steps.append(Step(function, list(operands), result, error))
        return result

    def used(self, values):
        operands = {id(x) for step in self.steps for x in step.operands}
        return [x for x in values if id(x) in operands]

    def arguments(self):
        return [x for x in self.used(self.fresh) if id(x) not in self.constant_ids]

    def results(self):
        computed = [step.result for step in self.steps]
        consumed = set() if self.returns_every_step else {id(x) for x in self.used(computed)}
        return [x for x in computed if id(x) not in consumed]

    def run(self, leaves, perform):
        """`leaves` has a tensor for the id of each argument and constant."""
        values = dict(leaves)
        for step in self.steps:
            values[id(step.result)] = perform(step, [values[id(x)] for x in step.operands])
        return tuple(values[id(x)] for x in self.results())


class Exported(torch.nn.Module):
    def __init__(self, graph):
        super().__init__()

        def call(tensors):
            given = dict(zip(map(id, graph.arguments()), tensors, strict=True))
            leaves = {id(x): x for x in graph.fresh} | given
            return graph.run(leaves, lambda step, operands: step.function(*operands))

        self.call = call

    def forward(self, *tensors):
        return self.call(tensors)
