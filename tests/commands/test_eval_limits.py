"""Modules that would take the evaluator, and so whittle, past its stack, its time or its memory."""

import json
import resource
from pathlib import Path

import pytest

from tests import stock


def function(name, body, gives=""):
    """In generic form, which needs no toolchain. It returns %out, if it gives anything."""
    ending = f'"func.return"({"%out" if gives else ""}) : ({gives}) -> ()'
    return f""""func.func"() <{{function_type = () -> ({gives}), sym_name = "{name}"}}> ({{
{body}
{ending}
}}) : () -> ()
"""


def call(name):
    return f'"func.call"() <{{callee = @{name}}}> : () -> ()'


def constant(name, value, kind):
    return f'%{name} = "arith.constant"() <{{value = {value} : {kind}}}> : () -> {kind}\n'


def calls(depth, each=1):
    names = ["main", *(f"f{i}" for i in range(depth))]
    bodies = ["\n".join([call(name)] * each) for name in names[1:]]
    return "".join(map(function, names, [*bodies, ""]))


def loop(rounds, body, kind, first):
    """Takes %in to %next in each round."""
    bounds = "".join(constant(name, n, "index") for name, n in dict(a=0, b=rounds, c=1).items())
    return f"""{bounds}%first = {first} : () -> {kind}
%last = "scf.for"(%a, %b, %c, %first) ({{
^bb0(%i: index, %in: {kind}):
  %next = {body} -> {kind}
  "scf.yield"(%next) : ({kind}) -> ()
}}) : (index, index, index, {kind}) -> {kind}
"""


LIST = "!torch.list<any>"


def nested_lists(rounds, copies):
    operands, kinds = ", ".join(["%in"] * copies), ", ".join([LIST] * copies)
    construct = '"torch.prim.ListConstruct"'
    return loop(rounds, f"{construct}({operands}) : ({kinds})", LIST, f"{construct}()")


def giving_last(body):
    return function("main", body.replace("%last", "%out"), LIST)


def splat(shape):
    return function("main", constant("out", "dense<1.0>", f"tensor<{shape}>"), f"tensor<{shape}>")


def empty_of_size(*sizes):
    kind = f"tensor<{'?x' * len(sizes)}f32>"
    body = "".join(constant(f"n{i}", size, "index") for i, size in enumerate(sizes))
    names, kinds = ", ".join(f"%n{i}" for i in range(len(sizes))), ", ".join(["index"] * len(sizes))
    return function("main", f'{body}%out = "tensor.empty"({names}) : ({kinds}) -> {kind}', kind)


def product(size, element, value):
    kind = f"tensor<{size}x{size}x{element}>"
    body = f'%out = "stablehlo.dot"(%x, %x) : ({kind}, {kind}) -> {kind}'
    return function("main", constant("x", f"dense<{value}>", kind) + body, kind)


ENDLESS = """"func.func"() <{function_type = () -> (), sym_name = "main"}> ({
  "cf.br"()[^again] : () -> ()
^again:
  "cf.br"()[^again] : () -> ()
}) : () -> ()
"""
WEIGHT = """"util.global"() <{sym_name = "w", type = tensor<9999999x999999xf32>,
  initial_value = #flow.parameter.named<"model"::"w"> : tensor<9999999x999999xf32>}> : () -> ()
"""
TAKING = """"func.func"() <{{function_type = ({0}, {0}) -> (), sym_name = "main"}}> ({{
^bb0(%x: {0}, %y: {0}):
  "func.return"() : () -> ()
}}) : () -> ()
"""
BRIEFLY = ["--timeout=0.1"]
LITTLE = ["--memory=8"]

# The module, more options, and how the verdict starts and goes on.
CASES = {
    "recursion": (function("main", call("main")), [], "unsupported", "recursion"),
    "mutual-recursion": (
        function("main", call("other")) + function("other", call("main")),
        [],
        "unsupported",
        "recursion",
    ),
    "deep-calls": (calls(3000), [], "inconclusive", "more than 256 calls and regions deep"),
    "doubling-calls": (calls(100, each=2), BRIEFLY, "inconclusive", "--timeout"),
    "endless-branch": (ENDLESS, BRIEFLY, "inconclusive", "--timeout"),
    "long-loop": (
        function(
            "main",
            loop(
                2**62,
                '"arith.addi"(%in, %i) : (index, index)',
                "index",
                '"arith.constant"() <{value = 0 : index}>',
            ),
        ),
        ["--memory=1"],
        "inconclusive",
        "--memory",
    ),
    "deep-lists": (giving_last(nested_lists(300, 1)), [], "inconclusive", "more than 256 deep"),
    "doubling-lists": (giving_last(nested_lists(99, 2)), [], "inconclusive", "65536 results"),
    "long-product": (product(1000, "i64", 2**40), BRIEFLY, "inconclusive", "--timeout"),
    "huge-splat": (splat("9999999x999999xf32"), [], "inconclusive", "2^40 elements"),
    "splat-past-memory": (splat("999999x999999xf32"), [], "inconclusive", "--memory"),
    "result-that-only-fits-once": (splat("800000xf32"), LITTLE, "inconclusive", "for result 0"),
    "bytes-overflow": (empty_of_size(2**31, 2**31), [], "inconclusive", "2^40 elements"),
    "count-overflows": (empty_of_size(2**32, 2**32), [], "rejected", "impossible shape"),
    "negative-size": (empty_of_size(-5), [], "undefined", "negative size"),
    "huge-weight": (WEIGHT + function("main", ""), ["--seed=1"], "inconclusive", "--parameters"),
    "inputs-that-only-fit-alone": (
        TAKING.format("tensor<800000xf32>"),
        ["--seed=1", *LITTLE],
        "inconclusive",
        "argument 1",
    ),
}


@pytest.mark.parametrize("name", CASES)
def test_whittle_cannot_tell(whittle, write, name):
    text, options, kind, reason = CASES[name]
    words = [write("m.mlir", text), "--function=main", "--strict", "--json", *options]
    verdict = json.loads(whittle("eval", *words, code=125, timeout=120).stdout)
    assert verdict["class"] == kind and reason in verdict["message"], verdict["message"]


def with_limit(which, amount):
    return lambda: resource.setrlimit(which, (amount, amount))


def test_what_is_within_the_limits_needs_little_stack(whittle, write):
    small_stack = with_limit(resource.RLIMIT_STACK, 1 << 20)
    for text in calls(254), function("main", nested_lists(20000, 1)):
        whittle("eval", write("m.mlir", text), "--function=main", code=0, preexec_fn=small_stack)


@pytest.mark.skipif(
    Path("/proc/sys/vm/overcommit_memory").read_text().strip() == "1",
    reason="this system grants any amount of memory",
)
def test_memory_that_the_system_refuses(whittle, write, monkeypatch):
    monkeypatch.setenv("ASAN_OPTIONS", "allocator_may_return_null=1")
    # The largest tensor that whittle allows takes 8 TB.
    words = [write("m.mlir", splat(f"{2**40}xf32")), "--memory=1e11"]
    result = stock.run(stock.WHITTLE, "eval", *words)
    assert result.returncode == 125 and "the system has no more" in result.stdout


def test_products_go_on_where_openblas_would_wait_for_memory(whittle, write):
    capped = with_limit(resource.RLIMIT_AS, 300 << 20)
    if stock.run(stock.WHITTLE, "--version", preexec_fn=capped).returncode != 0:
        pytest.skip("a sanitizer cannot start in so little address space")
    path = write("m.mlir", product(64, "f32", 1.0))
    result = whittle("eval", path, code=0, preexec_fn=capped, timeout=60)
    assert result.stdout.startswith("64x64xf32=64 64 ")


def test_diff_cannot_tell_either(whittle, write):
    path = write("m.mlir", ENDLESS)
    assert "--timeout" in whittle("diff", path, path, *BRIEFLY, code=125).stdout
