"""Small modules that several tests use."""

from tests import stock

CASES = stock.ROOT / "tests" / "cases"
CPU = ["--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=generic"]
NEWEST = "3.14.0"


def chain(*ops, shape="4x8xf32"):
    """Applies unary ops, one after another. Op number N is on line N + 1."""
    lines = [f"  %{i + 1} = {op} %{i} : tensor<{shape}>\n" for i, op in enumerate(ops)]
    return (
        f"func.func @model(%0: tensor<{shape}>) -> tensor<{shape}> {{\n{''.join(lines)}"
        f"  return %{len(ops)} : tensor<{shape}>\n}}\n"
    )


def generic_chain(count):
    lines = [f'  %{i + 1} = "test.op{i}"(%{i}) : (f32) -> f32\n' for i in range(count)]
    return (
        '"builtin.module"() ({\n'
        '"func.func"() <{function_type = (f32) -> f32, sym_name = "f"}> ({\n^bb0(%0: f32):\n'
        f'{"".join(lines)}  "func.return"(%{count}) : (f32) -> ()\n'
        "}) : () -> ()\n}) : () -> ()\n"
    )


GOOD = chain("math.absf", "math.exp")
# On every release, a generic CPU has no log10f to link with.
UNLINKABLE = chain("math.absf", "math.exp", "math.log10", "math.sqrt", "math.tanh")
