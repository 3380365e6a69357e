"""The frameworks' own files, in and out, and the Python package in an environment of its own."""

import json
import os
import shutil
import textwrap
import zipfile
from pathlib import Path

import pytest

from tests import stock
from tests.commands.test_files import field, save
from tests.long.test_install import UNOPTIMISED, repository, succeed
from tests.long.test_suite import FRAMEWORKS

NEWEST = "3.14.0"
PYTHON = FRAMEWORKS / "bin/python"
SEGMENTER = stock.SHARED / "faults/models/segmenter.onnx"
pytestmark = pytest.mark.skipif(not PYTHON.exists(), reason="'ci/full frameworks' installs them")

MAKE_EXPORTS = """
import dataclasses, torch

@dataclasses.dataclass
class Answer:
    scores: torch.Tensor

torch.export.register_dataclass(Answer, serialized_type_name="mine.Answer")

class Sound(torch.nn.Module):
    def __init__(self):
        super().__init__()
        self.register_buffer("shift", torch.tensor([10.0, 20.0]), persistent=False)

    def forward(self, x, times):
        return Answer((x * times).relu_() + self.shift)

@torch.library.custom_op("mine::twice", mutates_args=())
def twice(x: torch.Tensor) -> torch.Tensor:
    return x * 2

twice.register_fake(torch.empty_like)

class Custom(torch.nn.Module):
    def forward(self, x):
        return twice(x)

torch.export.save(torch.export.export(Sound(), (torch.ones(2), 3)), "sound.pt2")
torch.export.save(torch.export.export(Custom(), (torch.ones(2),)), "custom.pt2")
torch.save({"w": torch.ones(2)}, "checkpoint.pt2")
"""
MAKE_BRANCHES = """
import onnx
onnx.save(onnx.parser.parse_model('''
<ir_version: 9, opset_import: ["" : 19]>
main (bool c, float[1,1,4,4] x) => (float[1,1,2,2] y) {
  y = If(c) <
    then_branch = a () => (float[1,1,2,2] p) {
      s = Constant<value = int64[4] {1, 1, 2, 2}>()
      p = Resize<mode = "cubic", antialias = 1>(x, , , s)
    },
    else_branch = b () => (float[1,1,2,2] q) {
      q = MaxPool<kernel_shape = [2, 2], strides = [2, 2]>(x)
    }>
}'''), "branches.onnx")
"""
CHANNELS_LAST = """!data = !torch.vtensor<[2,2,2,2],f32>
func.func @main(%x: !data) -> !data {
  %channels_last = torch.constant.int 2
  %y = torch.aten.clone %x, %channels_last : !data, !torch.int -> !data
  %z = torch.operator "torch.aten.erfc"(%y) : (!data) -> !data
  return %z : !data
}
"""
FIVE_LINES = """\
import torch, whittle
class Model(torch.nn.Module):
    def forward(self, x): return torch.diff(x.tanh() + 1).relu()
result = whittle.reduce(Model(), (torch.rand(3, 8),), output="small.py", iree="3.14.0")
print(result["signature"], result["output"])
"""


@pytest.fixture(autouse=True)
def frameworks(monkeypatch):
    monkeypatch.setenv("WHITTLE_PYTHON", str(PYTHON))


def python(source, program=PYTHON, **options):
    """PyTorch leaves a folder in TMPDIR, where tests look for what whittle leaves."""
    Path("own").mkdir(exist_ok=True)
    Path("own/script.py").write_text(textwrap.dedent(source))
    environment = options.pop("env", os.environ) | {"TMPDIR": str(Path("own").absolute())}
    return succeed(program, "own/script.py", env=environment, **options).stdout


@pytest.fixture(scope="module")
def exports(tmp_path_factory):
    folder = tmp_path_factory.mktemp("exports")
    succeed(PYTHON, "-c", MAKE_EXPORTS, cwd=folder)
    return folder


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    """It sees the frameworks' PyTorch, which is too large to install again."""
    prefix = tmp_path_factory.mktemp("python") / "my env"
    succeed(PYTHON, "-m", "venv", "--system-site-packages", "--without-pip", prefix)
    with repository() as source:
        setting = f"--config-settings=cmake.build-type={UNOPTIMISED}"
        succeed(prefix / "bin/python", "-m", "pip", "install", source, setting)
    return prefix / "bin/python"


def without_hints():
    return {
        name: value
        for name, value in os.environ.items()
        if name not in ("WHITTLE", "WHITTLE_PYTHON")
    }


def reduce_to(whittle, path, output, *words):
    """The command that comes with the model must show the failure."""
    result = json.loads(
        whittle("reduce", path, "-o", output, "--json", "--no-explain", *words, code=0).stdout
    )
    assert result["output"] == output and Path(result["mlir_output"]).exists()
    Path("own").mkdir(exist_ok=True)
    path = os.pathsep.join([str(stock.WHITTLE.parent), str(PYTHON.parent), os.environ["PATH"]])
    again = stock.run(
        "sh",
        "-c",
        result["model_command"],
        env=os.environ | {"PATH": path, "TMPDIR": str(Path("own").absolute())},
    )
    assert again.returncode == 1 and again.stdout.startswith(result["signature"]), again
    return result


def assert_onnx_accepts(path):
    return python(f"""
        import onnx
        onnx.checker.check_model("{path}", full_check=True)
        print(*(node.op_type for node in onnx.load("{path}").graph.node))
    """).split()


# The older release's bindings are for another Python, so whittle fetches a wheel for this one.
@pytest.mark.parametrize("release", [NEWEST, "3.11.0"])
def test_a_pt2_computes_what_its_module_does(check, exports, release):
    words = ["--iree", release, "--input=2xf32=1 -1", "--expected=2xf32=13 20"]
    assert check(exports / "sound.pt2", *words, code=0)["ran"]


def test_a_jax_export_computes_what_its_function_does(check, whittle):
    python("""
        import jax
        export = jax.export.export(jax.jit(lambda x: x @ x + 1))(jax.numpy.ones((2, 2)))
        open("exported", "wb").write(export.serialize())
    """)
    words = ["--iree", NEWEST, "--input=2x2xf32=1 2 3 4", "--expected=2x2xf32=8 11 16 23"]
    assert check("exported", *words, code=0)["ran"]
    Path("later").write_bytes(
        Path("exported")
        .read_bytes()
        .replace(b"StableHLO_v1", b"StableHLO_v9")
        .replace(b"ML\xefR\r", b"ML\xefR\x7f")
    )
    assert "the JAX that wrote it" in whittle("check", "later", "--iree", NEWEST, code=2).stderr


def test_a_pt2_that_cannot_be_loaded_gets_the_cure(whittle, exports):
    with zipfile.ZipFile(exports / "sound.pt2") as old, zipfile.ZipFile("later.pt2", "w") as new:
        for name in old.namelist():
            content = old.read(name)
            if name.endswith("models/model.json"):
                later = {"schema_version": {"major": 99, "minor": 0}, "torch_version": "9.1.0"}
                content = json.dumps(json.loads(content) | later)
            new.writestr(name, content)
    Path("cut.pt2").write_bytes((exports / "sound.pt2").read_bytes()[:-100])
    for path, cure in [
        ("later.pt2", "saved by PyTorch 9.1.0; set WHITTLE_PYTHON"),
        ("cut.pt2", "copy it again"),
        (exports / "checkpoint.pt2", "torch.export.save("),
        (exports / "custom.pt2", "torch.ops.mine.twice.default; put the library"),
    ]:
        assert cure in whittle("check", path, "--iree", NEWEST, code=2).stderr


def test_an_onnx_model_of_a_later_version_gets_the_cure(whittle):
    save("m.onnx", field(1, 30) + field(7, field(2, b"main")) + field(8, field(2, 17)))
    said = whittle("check", "m.onnx", "--iree", NEWEST, code=2).stderr
    assert "IR version 30" in said and "the newest onnx" in said


def test_a_trusted_suite_imports_a_pt2(whittle, exports):
    Path("models").mkdir()
    shutil.copy(exports / "sound.pt2", "models")
    result = whittle(
        "suite", "run", "models", "--iree", NEWEST, "--run", "--trust", "--json", code=0
    )
    assert [case["outcome"] for case in json.loads(result.stdout)["cases"]] == ["passed"]


@pytest.mark.skipif(not SEGMENTER.exists(), reason="there is no ../shared")
def test_an_exported_model_reduces_to_an_onnx_model(whittle):
    reduce_to(whittle, SEGMENTER, "small.onnx", "--iree", NEWEST)
    assert assert_onnx_accepts("small.onnx") == ["Constant", "Resize"]


def test_an_onnx_model_keeps_its_branches(whittle):
    python(MAKE_BRANCHES)
    reduce_to(whittle, "branches.onnx", "small.onnx", "--iree", NEWEST, "--passes=names")
    assert assert_onnx_accepts("small.onnx") == ["If"]


@pytest.mark.parametrize(
    ("name", "output"), [("onnx-pow-negative-base", "small.onnx"), ("aten-atan2", "small.py")]
)
def test_a_wrong_result_is_written_with_its_inputs(whittle, name, output):
    Path("my results").mkdir()
    case = stock.ROOT / f"minimized/{name}.mlir"
    result = reduce_to(whittle, case, f"my results/{output}", "--passes=ops")
    assert result["class"] == "mismatch" and "--input" in result["model_command"]


def test_a_result_that_pytorch_refuses_gives_way_to_a_larger_one(whittle, write):
    """IREE fails at any rank, and PyTorch has that layout only at rank 4."""
    words = ["-o", "small.py", "--iree", NEWEST, "--passes=ranks", "--no-explain"]
    result = whittle("reduce", write("m.mlir", CHANNELS_LAST), *words, code=0)
    assert "required rank 4" in result.stderr and "made from small.py.cut.mlir" in result.stdout
    assert "memory_format=torch.channels_last" in Path("small.py").read_text()


def test_five_lines_take_a_module_to_a_reproducer(environment):
    printed = python(FIVE_LINES, environment, env=without_hints())
    assert printed == "legalization: failed to legalize 'torch.aten.diff' small.py\n"
    script = Path("small.py").read_text()
    assert "torch.ops.aten.diff" in script and "tanh" not in script


def test_assert_correct_runs_a_module_on_its_arguments(environment):
    source = """
        import torch, whittle

        class Scale(torch.nn.Module):
            def forward(self, x, *, by):
                return x * by

        class Branch(torch.nn.Module):
            def forward(self, x):
                return x if x.sum() > 0 else -x

        x = torch.tensor([[1, 2], [3, 4]], dtype=torch.bfloat16).t()
        by = {"by": torch.tensor(2)}
        print(whittle.assert_correct(Scale(), x, kwargs=by, iree="3.14.0")["inputs"])
        try:
            whittle.check(Branch(), x)
        except whittle.Error as error:
            print(error)
    """
    printed = python(source, environment, env=without_hints())
    assert "2x2xbf16=1 3 2 4" in printed and "i64=2" in printed
    assert "PyTorch cannot export the model" in printed and "draft_export" in printed


def test_a_survey_from_python_finds_a_decomposition(environment):
    source = """
        import torch, whittle

        class Model(torch.nn.Module):
            def forward(self, x):
                steps = torch.diff(x)
                return steps, torch.histc(x, 4, 0, 1)

        for each in whittle.survey(Model(), torch.rand(8), iree="3.14.0")["findings"]:
            print(each["culprit"]["op"], each["origin"].split("/")[-1], each["workaround"])
    """
    assert python(source, environment, env=without_hints()).splitlines() == [
        "torch.aten.diff script.py:6 decompose torch.ops.aten.diff.default at export",
        "torch.aten.histc script.py:7 None",
    ]


@pytest.mark.skipif(not SEGMENTER.exists(), reason="there is no ../shared")
def test_the_origin_of_an_onnx_op_is_its_nodes_name(check):
    names = python(f"""
        import onnx
        print(*(n.name for n in onnx.load("{SEGMENTER}").graph.node if n.op_type == "Resize"))
    """).split()
    origin = check(SEGMENTER, "--iree", NEWEST, code=1)["origin"]
    assert origin.split(",")[0] in [f"node {name}" for name in names]
