"""A reproducer's `stock` commands fail where the bug is, and succeed where it is not."""

import re

import pytest

from tests import modules, planted, stock

CPU = ["--", *modules.CPU]


def binary(op, kind):
    return f"""func.func @main(%a: {kind}, %b: {kind}) -> ({kind}, {kind}) {{
      %0 = arith.{op} %a, %b : {kind}
      return %b, %0 : {kind}, {kind}
    }}"""


def run_stock(path, release, *folders):
    script = " && ".join(re.findall("^// stock: (.*)", path.read_text(), re.MULTILINE))
    assert script
    folders = (*folders, stock.programs(release), planted.runtime_of(release).parent)
    search = ":".join([*map(str, folders), "/usr/bin", "/bin"])
    return stock.run("sh", "-c", script, env={"PATH": search, "TMPDIR": str(path.parent)})


# The op, what a faulty compiler makes of it, the type, the inputs, and the release.
FAULTS = {
    "below the default threshold": ("addf", "subf", "2xf32", "1e-6 2e-6", "3e-7 1e-7", "3.14.0"),
    "below the relative one": ("addf", "subf", "2xf32", "1000 2000", "0.002 0.002", "3.14.0"),
    "beside a large element": ("addf", "subf", "2xf16", "30000 0.25", "0 0.125", "3.14.0"),
    "a NaN that is taken for anything": ("mulf", "divf", "2xf32", "0 1", "0 1", "3.1.0"),
    "bf16 with no threshold": ("addf", "subf", "2xbf16", "1.5 3", "0.3 0.7", "3.1.0"),
    "demoted inputs": ("addf", "subf", "2xf64", "1 2", "3 4", "3.1.0"),
    "integers in a file": (
        "addi",
        "subi",
        "300xi32",
        *[" ".join(map(str, range(300)))] * 2,
        "3.14.0",
    ),
    "a bare number": ("addi", "subi", "i32", "5", "7", "3.14.0"),
}


@pytest.mark.parametrize(
    "name",
    [pytest.param(name, marks=[pytest.mark.slow] * (i > 1)) for i, name in enumerate(FAULTS)],
)
def test_they_fail_for_the_bug_alone(reduce, write, tmp_path, name):
    op, wrong, kind, first, second, release = FAULTS[name]
    is_tensor = "x" in kind
    write("m.mlir", binary(op, f"tensor<{kind}>" if is_tensor else kind))
    edit = f'def edit(text): return text.replace("{op}", "{wrong}")'
    faulty = planted.toolchain(tmp_path / "faulty", edit, release=release)
    inputs = [f"--input={kind}={x}" if is_tensor else f"--input={x}" for x in (first, second)]
    result = reduce("m.mlir", *inputs, "--passes=names", "--no-explain", "--iree", faulty, *CPU)
    shown = run_stock(result["case"].path, release, faulty)
    assert shown.returncode == 1 and "[FAILED] result[1]" in shown.stdout
    assert run_stock(result["case"].path, release).returncode == 0


@pytest.mark.slow
def test_a_failed_run_is_confirmed_and_a_silent_one_is_left_out(reduce, write, tmp_path):
    write("m.mlir", binary("addf", "tensor<2xf32>"))
    words = ["m.mlir", "--run", "--passes=names", "--no-explain"]
    faulty = planted.toolchain(tmp_path / "loud", runtime="echo 'INTERNAL; it broke'; exit 1")
    result = reduce(*words, "--iree", faulty, *CPU)
    assert "it broke" in run_stock(result["case"].path, modules.NEWEST, faulty).stdout

    # It fails only where it is to write a file, which the stock commands never ask for.
    script = 'case "$*" in *--output=@*) echo "INTERNAL; it broke"; exit 1;; esac; exec $REAL "$@"'
    result = reduce(*words, "--iree", planted.toolchain(tmp_path / "shy", runtime=script), *CPU)
    assert "stock" not in result["case"].header and "no stock commands" in result["notes"]
