"""Every case and model in ../shared. Without that folder, these are skipped."""

import re
import shutil
import subprocess
import tarfile

import pytest

from tests import stock
from tests.modules import NEWEST

pytestmark = pytest.mark.skipif(
    not (stock.SHARED / "cases").is_dir(), reason="there is no ../shared/cases"
)

ALIKE = {"verifier", "codegen", "compile-error"}
MOST_OPS = {"piper-crash": 30, "piper-distribution": 8}


def cases(pattern, keep=lambda case: True):
    loaded = [stock.Case.load(path) for path in sorted(stock.SHARED.glob(pattern))]
    return [pytest.param(case, id=case.path.stem) for case in loaded if keep(case)]


def is_hang(case):
    return case.header["class"] == "timeout"


def newest_good(case):
    return ([None] + re.findall(r"([\d.]+)=ok", case.header.get("probes", "")))[-1]


def assert_still_fails(case, original):
    if is_hang(original):
        with pytest.raises(subprocess.TimeoutExpired):
            case.compile()
        return
    compiled = case.compile()
    assert compiled.returncode != 0
    assert original.header["class"] == "crash" or original.header["expect"] in compiled.stderr


@pytest.mark.parametrize("case", cases("cases/compile/*.mlir"))
def test_case(check, reduce, write, case):
    if is_hang(case):
        # These are slow compiles, and a fast machine can finish one just within the header's limit.
        text = case.path.read_text().replace("// timeout: 20", "// timeout: 10")
        case = stock.Case.load(write("halved.mlir", text))
    words = [
        "--iree",
        case.release,
        "--timeout",
        case.header.get("timeout", 300),
        "--",
        *case.flags,
    ]
    verdict = check(write("m.mlir", case.body), *words)
    assert (
        verdict["class"] == case.header["class"]
        or {verdict["class"], case.header["class"]} <= ALIKE
    )
    result = reduce(case.path, "--no-explain")
    reduced = result["case"]
    assert check(reduced.path, "--same-as", verdict["signature"])
    assert_still_fails(reduced, case)
    assert len(stock.compute_ops(reduced.path, case.release)) <= len(
        stock.compute_ops(case.path, case.release)
    )
    # Whether a compile reaches its time limit is not exact, so a hang has no one smallest form.
    # Nor has a result whose search for sizes met its budget.
    if not is_hang(case) and "exact sizes take too long" not in result["notes"]:
        assert (
            reduce(reduced.path, "--no-explain", output="again.mlir")["case"].body == reduced.body
        )


@pytest.mark.parametrize(
    "case", cases("cases/compile/*.mlir", lambda case: newest_good(case) and not is_hang(case))
)
def test_good(reduce, case):
    result = reduce(case.path, "--no-explain", "--good", newest_good(case))
    assert result["case"].compile(newest_good(case)).returncode == 0


def test_results_mostly_compile_on_a_good_release_unasked(reduce):
    chosen = [
        each.values[0]
        for each in cases(
            "cases/compile/*.mlir", lambda case: newest_good(case) and not is_hang(case)
        )
    ]
    misses = [
        case.path.stem
        for case in chosen
        if reduce(case.path, "--no-explain")["case"].compile(newest_good(case)).returncode != 0
    ]
    print(f"{len(chosen) - len(misses)} of {len(chosen)} compile; not {misses}")
    assert len(misses) <= len(chosen) / 10


@pytest.mark.parametrize(
    "model", cases("models/*.mlir", lambda case: case.header["class"] != "mismatch")
)
def test_model(reduce, model):
    result = reduce(model.path, "--no-explain")
    reduced, name = result["case"], model.path.stem
    assert len(stock.compute_ops(reduced.path, model.release)) <= MOST_OPS.get(name, 1)
    assert_still_fails(reduced, model)
    assert model.header.get("frame", "") in result["signature"]
    shapes = [
        [int(size) for size in re.findall(r"\d+", dims)]
        for dims in re.findall(r"vtensor<\[(.*?)\]", reduced.body)
    ]
    if name == "sdxl-vae-safe-softmax":
        assert max(map(max, shapes)) <= 2
    if name == "whisper-rocm-anchoring":
        assert max(a * b * c for a, b, c in shapes) < 6 * 1500 * 64 / 100
        assert reduced.compile("3.1.0").returncode == 0


@pytest.mark.parametrize(
    "name, flags",
    [
        ("delinearize-zero-basis-crash", ["--canonicalize"]),
        (
            "tosa-unsigned-abs-verifier",
            ["--pass-pipeline=builtin.module(func.func(tosa-to-linalg))"],
        ),
        ("wide-int-division-legalization", ["--arith-emulate-wide-int=widest-int-supported=32"]),
    ],
)
def test_upstream_case(reduce, name, flags):
    if not shutil.which("mlir-opt-22"):
        pytest.skip("mlir-22-tools is not installed")
    result = reduce(stock.SHARED / f"cases/mlir-opt/{name}.mlir", "--tool", "mlir-opt-22")
    assert result["flags"] == flags and result["ops_after"] <= 2
    assert stock.run("mlir-opt-22", "out.mlir", *flags).returncode != 0


def print_all(tool, texts, *flags):
    """One run for all of them. The output has nothing for those that do not parse."""
    printed = stock.run(*tool, "--split-input-file", *flags, input="\n// -----\n".join(texts))
    return [
        text
        for text in re.split(r"^// -----\n", printed.stdout, flags=re.MULTILINE)
        if text.strip()
    ]


def assert_survive(tool, paths, folder):
    generic = print_all(
        tool,
        [path.read_text() for path in paths],
        "--mlir-print-op-generic",
        "--mlir-print-debuginfo",
    )
    assert len(generic) >= 0.9 * len(paths)
    copies = [folder / f"{i}.mlir" for i in range(len(generic))]
    for copy, text in zip(copies, generic, strict=True):
        copy.write_text(text)
    reprinted = stock.run(stock.WHITTLE.parent / "tests" / "reprint", *copies)
    assert reprinted.returncode == 0, reprinted.stderr
    before = print_all(tool, generic, "--mlir-print-debuginfo")
    after = print_all(tool, [copy.read_text() for copy in copies], "--mlir-print-debuginfo")
    assert len(before) == len(after) == len(generic)
    assert (
        next((pair for pair in zip(before, after, strict=True) if pair[0] != pair[1]), None) is None
    )


def test_cases_and_models_survive_reprinting(tmp_path):
    by_release = {}
    for path in [*stock.SHARED.glob("cases/*/*.mlir"), *stock.SHARED.glob("models/*.mlir")]:
        by_release.setdefault(stock.Case.load(path).header.get("iree"), []).append(path)
    for release, paths in by_release.items():
        assert_survive(stock.opt_command(release) if release else ["mlir-opt-22"], paths, tmp_path)


@pytest.mark.parametrize("suite", ["onnx-ops", "stablehlo"])
def test_suites_survive_reprinting(tmp_path, suite):
    with tarfile.open(stock.SHARED / "suites" / f"{suite}.tar.xz") as archive:
        archive.extractall("suite", filter="data")
    assert_survive(
        stock.opt_command(NEWEST), sorted((tmp_path / "suite").rglob("*.mlir")), tmp_path
    )
