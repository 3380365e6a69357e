"""Exports PyTorch's OpInfo samples, with its answers, into the folder that is its argument."""

import gc
import itertools
import logging
import multiprocessing
import os
import random
import re
import signal
import sys
import traceback
import warnings
from pathlib import Path

import numpy
import torch
from torch.testing._comparison import default_tolerances
from torch.testing._internal import common_device_type, common_methods_invocations
from torch.testing._internal.opinfo import core as opinfo
from torch.utils import _pytree as pytree

from tests.conformance import case, torch_import

SAMPLES = 6  # An op's first, and five from all over its list.
CANDIDATES = 150  # Some ops have thousands of samples, which are slow to make.
SECONDS_FOR_AN_OP = 600
UFUNCS = (opinfo.UnaryUfuncInfo, opinfo.BinaryUfuncInfo, opinfo.ReductionOpInfo)
ALSO_DIFFER_FOR_INTEGERS = re.compile(
    r"cum(sum|prod)|clamp|where|max|min|aminmax|b?mm|matmul|addcmul|arange|linspace|full(_like)?"
    r"|to|trace|sort|masked_fill|scatter_reduce|nn\.functional\.(avg_pool2d|threshold)"
)
SEEDED_BUT_OFTEN_FIXED = re.compile(r"dropout|attention|rrelu")


class Unusable(Exception):
    """The sample has no one right answer, or cannot be stored."""


class NothingNew(Exception):
    """The sample has no op but those that the suite has already."""


class Call(torch.nn.Module):
    """An op as a function of a sample's tensors. Its other arguments are fixed."""

    def __init__(self, info, sample):
        super().__init__()
        leaves, tree = pytree.tree_flatten(((sample.input, *sample.args), sample.kwargs))

        def call(tensors):
            given = [next(tensors) if torch.is_tensor(leaf) else leaf for leaf in leaves]
            arguments, keywords = pytree.tree_unflatten(given, tree)
            return info.op(*arguments, **keywords)

        self.call = call
        self.fresh_inputs = lambda: [
            leaf.detach().clone(memory_format=torch.contiguous_format)
            for leaf in leaves
            if torch.is_tensor(leaf)
        ]

    def forward(self, *tensors):
        return tuple(pytree.tree_leaves(self.call(iter(tensors))))


def answer(call, program, inputs):
    """An input that the op changes is a result of the exported function, before the others."""
    state = torch.get_rng_state()
    outputs = call(*inputs)
    if not torch.equal(state, torch.get_rng_state()):
        raise Unusable("random")
    signature = program.graph_signature
    by_name = dict(zip(signature.user_inputs, inputs, strict=True))
    return [*(by_name[name] for name in signature.user_inputs_to_mutate.values()), *outputs]


def float64_answer(call, program, outputs):
    """Where PyTorch's float32 answer is itself beyond the tolerance, this one is right too."""
    inputs = [x.double() if x.dtype == torch.float32 else x for x in call.fresh_inputs()]
    try:
        wide = answer(call, program, inputs)
        return [x.to(y.dtype).reshape(y.shape) for x, y in zip(wide, outputs, strict=True)]
    except (RuntimeError, ValueError):
        return outputs


def require_one_answer(program, outputs):
    for node in program.graph.nodes:
        name = str(node.target)
        seeded = torch.Tag.nondeterministic_seeded in getattr(node.target, "tags", ())
        if "empty" in name or (seeded and not SEEDED_BUT_OFTEN_FIXED.search(name)):
            raise Unusable(name)
    declared = [node.meta["val"] for node in program.graph.output_node().args[0]]
    for fake, real in zip(declared, outputs, strict=True):
        sizes = zip(fake.shape, real.shape, strict=True)
        if fake.dtype != real.dtype or any(isinstance(a, int) and a != b for a, b in sizes):
            raise Unusable("PyTorch declares one type and computes another")


def tolerances(info, dtype):
    """The loosest of PyTorch's default and the OpInfo's overrides for the CPU."""
    rtol, atol = default_tolerances(dtype)
    for entry in info.decorators:
        if getattr(entry, "device_type", None) not in (None, "cpu"):
            continue
        for each in getattr(entry, "decorators", [entry]):
            if isinstance(each, common_device_type.toleranceOverride) and dtype in each.d:
                rtol, atol = max(rtol, each.d[dtype].rtol), max(atol, each.d[dtype].atol)
            if isinstance(each, common_device_type.precisionOverride) and dtype in each.d:
                atol = max(atol, each.d[dtype])
    return (rtol, atol) if dtype.is_floating_point or dtype.is_complex else (0, 0)


def export_sample(info, sample, name, suite, known_ops):
    """With `known_ops`, decomposes the sample and keeps it only if that gives another op."""
    call = Call(info, sample)
    if info.name == "byte" and (sample.input < 0).any():
        raise Unusable("C++ leaves a negative float as an unsigned integer undefined")
    decomposed = known_ops is not None
    program = torch_import.export(call, call.fresh_inputs(), decomposed)
    outputs = answer(call, program, call.fresh_inputs())
    require_one_answer(program, outputs)
    module = torch_import.to_mlir(program)
    generic = module.get_asm(print_generic_op_form=True)
    ops = case.op_names(generic)
    if decomposed and not aten_ops(ops) - known_ops:
        raise NothingNew
    if '"torch.operator"' in generic or not aten_ops(ops):
        raise Unusable("an op that IREE does not know, or no op")

    tensors = {f"input_{i}.npy": x for i, x in enumerate(call.fresh_inputs())}
    described = case.Case(name, ops, [f"@{file}" for file in tensors])
    for i, wide in enumerate(float64_answer(call, program, outputs)):
        result = case.Result(f"output_{i}.npy", *tolerances(info, wide.dtype))
        tensors[result.file] = outputs[i]
        if not torch.equal(wide, outputs[i]):
            result.float64_file = f"output_{i}.float64.npy"
            tensors[result.float64_file] = wide
        described.results.append(result)
    arrays = {file: x.numpy(force=True).copy(order="C") for file, x in tensors.items()}
    (suite / name).mkdir()
    for file, array in arrays.items():
        numpy.save(suite / name / file, array)
    case.save(described, suite, module.get_asm(), generic)


def aten_ops(names):
    return {name for name in names if name.startswith("torch.aten.")}


def sample_counts(info):
    supported = info.supported_dtypes("cpu")
    if torch.float32 not in supported:
        counts = {torch.int64: SAMPLES, torch.bool: 2}
    elif isinstance(info, UFUNCS) or ALSO_DIFFER_FOR_INTEGERS.fullmatch(info.name):
        counts = {torch.float32: SAMPLES, torch.int64: 2, torch.bool: 1}
    else:
        counts = {torch.float32: SAMPLES}
    return {dtype: count for dtype, count in counts.items() if dtype in supported}


def numbered_samples(info, dtype):
    """The first is often the only call of the plainest overload. Its neighbours are all alike."""
    torch.manual_seed(0)
    samples = list(enumerate(itertools.islice(info.sample_inputs("cpu", dtype), CANDIDATES)))
    random.Random(f"{info.full_name} {dtype}").shuffle(samples)
    return sorted(samples, key=lambda numbered: numbered[0] != 0)


def export_op(info, suite, known_ops=None):
    decomposed = known_ops is not None
    for dtype, count in ({torch.float32: SAMPLES} if decomposed else sample_counts(info)).items():
        kept = failed = 0
        for number, sample in numbered_samples(info, dtype):
            kind = str(dtype).removeprefix("torch.") + ("-decomposed" if decomposed else "")
            name = f"{info.full_name}-{kind}-{number}"
            try:
                export_sample(info, sample, name, suite, known_ops)
                kept += 1
            except NothingNew:
                break
            except Exception as error:  # Exporting fails in as many ways as there are ops.
                print(f"left out {name}: {error!r:.150}", flush=True)
                failed += 1
            if kept == count or failed >= (SAMPLES if kept else 3):
                break
        if not kept:
            return


def export_each(infos, suite, known_ops=None):
    """A sample can crash PyTorch or the importer. Then another worker goes on with the next op."""
    taken = multiprocessing.Value("i")

    def take():
        with taken.get_lock():
            taken.value += 1
            return taken.value - 1

    def start_worker():
        if os.fork():
            return
        while (index := take()) < len(infos):
            signal.alarm(SECONDS_FOR_AN_OP)
            try:
                export_op(infos[index], suite, known_ops)
            except Exception:
                traceback.print_exc()
        os._exit(0)

    workers = len(os.sched_getaffinity(0))
    for _ in range(workers):
        start_worker()
    while workers:
        if status := os.wait()[1]:
            print(f"a worker died with wait status {status}", flush=True)
            start_worker()
        else:
            workers -= 1


def decomposable(infos, cases):
    table = {f"torch.{op}".removesuffix(".default") for op in torch.export.default_decompositions()}
    names = {each.name.split("-")[0] for each in cases if table.intersection(each.ops)}
    return [x for x in infos if x.full_name in names and torch.float32 in sample_counts(x)]


def main(suite):
    torch.set_num_threads(1)
    warnings.simplefilter("ignore")
    logging.disable(logging.CRITICAL)
    # This wrapper restores the generator's state, which would hide that an op is random.
    common_methods_invocations.wrapper_set_seed = lambda op, *args, **kwargs: op(*args, **kwargs)
    gc.freeze()
    infos = common_methods_invocations.op_db
    export_each(infos, suite)
    cases = case.load_all(suite)
    export_each(decomposable(infos, cases), suite, {op for each in cases for op in each.ops})


if __name__ == "__main__":
    main(Path(sys.argv[1]))
