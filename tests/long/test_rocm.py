"""The emulated GPU on all of ../shared/rocm, on every release, and on whole models."""

import re

import pytest

from tests import gpu, llama, stock
from tests.conformance import cache

FOLDER = stock.SHARED / "rocm"
KERNELS, CASES = (sorted((FOLDER / each).glob("*.mlir")) for each in ("kernels", "cases"))
pytestmark = [
    gpu.needs_emulator,
    pytest.mark.skipif(not FOLDER.exists(), reason="there is no ../shared"),
]
COMPILE_FAILURES = {"codegen", "crash", "rejected"}


@pytest.mark.parametrize(
    "release, chip", [("3.0.0", "gfx942"), *(("3.14.0", chip) for chip in gpu.CHIPS)]
)
def test_every_kernel_that_compiles_is_right(check, release, chip):
    words = "--run", "--iree", release, f"--target=rocm:{chip}"
    verdicts = {kernel.stem: check(kernel, *words, code=None) for kernel in KERNELS}
    ran = {name: each["signature"] for name, each in verdicts.items() if each["ran"]}
    assert len(ran) >= 34
    assert {each["class"] for each in verdicts.values() if not each["ran"]} <= COMPILE_FAILURES
    # IREE lowers `maximumf` in a reduction to an instruction that skips a NaN.
    known = stock.Case.load(stock.ROOT / "minimized/rocm-maximumf-reduction-drops-nan.mlir")
    assert ran.pop("max-rows-f16") in ("pass", known.header["signature"])
    assert set(ran.values()) == {"pass"}


def test_one_kernel_runs_on_every_release(whittle, check):
    for row in stock.whittle_json("toolchain", "list")["toolchains"]:
        words = FOLDER / "kernels/softmax-f32.mlir", "--run", "--iree", row["version"]
        assert check(*words, code=0)["device"] == "hip-emulated"


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)
def test_a_miscompile_has_its_releases_and_keeps_them_when_reduced(bisect, reduce, path):
    case = stock.Case.load(path)

    def row_of(*words):
        return {each["iree"]: each["result"] for each in bisect(*words, "--all")["probes"]}

    row = row_of(path, "--run")
    for release, outcome in re.findall(r"(\S+)=(\w+)", case.header["probes"]):
        assert row[release] == {"ok": "pass", "fail": "same"}[outcome], release
    result = reduce(path, "--run")
    assert result["class"] == case.header["class"]
    # Another bug would not be fixed by the same release.
    later = list(row)[list(row).index(case.release) :]
    reduced_row = row_of("out.mlir")
    assert [reduced_row[each] for each in later] == [row[each] for each in later]


def test_resnet(check):
    folder = cache.folder("models") / "resnet18"
    words = f"--input=@{folder}/input_0.npy", "--iree", "3.14.0", "--target=rocm:gfx942"
    assert check(folder / "original.mlir", *words, code=0)["device"] == "hip-emulated"


def test_two_layers_of_a_llama(whittle, tmp_path):
    words = llama.write(tmp_path, "f16", layers=2).check("3.14.0")
    assert "hip-emulated" in whittle(words[0], "--target=rocm:gfx942", *words[1:], code=0).stdout
