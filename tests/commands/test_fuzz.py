"""Generated programs and short campaigns. tests/long has faults, and the frameworks."""

import json
import re
from pathlib import Path

import pytest

from tests import stock
from tests.modules import NEWEST
from tests.suites import query

# The front end crashes on the least of some bytes, whatever their number.
MODEL = """
!bytes = !torch.vtensor<[64,64],si8>
func.func @main(%x: !bytes) -> !torch.vtensor<[],si8> {
  %0 = torch.aten.min %x : !bytes -> !torch.vtensor<[],si8>
  return %0 : !torch.vtensor<[],si8>
}
"""


@pytest.fixture
def fuzz(whittle, tmp_path):
    (tmp_path / "none").mkdir()

    def call(*words, code):
        corpus = () if "--corpus" in words else ("--corpus", "none")
        words = "--json", "--iree", NEWEST, "-j1", *corpus, *words
        return json.loads(whittle("fuzz", *words, code=code).stdout)

    return call


def contents(folder):
    return {path.name: path.read_text() for path in Path(folder).glob("*.mlir")}


@pytest.mark.parametrize("source", ["torch", "onnx", "stablehlo", "tosa", "linalg"])
def test_programs_verify_and_are_defined(fuzz, write, source):
    count = 12 if source == "linalg" else 40
    result = fuzz("--generate", count, "--from", source, "--seed", 1, "-o", "out", code=0)
    programs = list(contents("out").values())
    assert len(programs) == count and all("// right: " in text for text in programs)
    assert result["invalid"] <= result["programs"] // 100
    assert result["undefined"] <= result["programs"] // 20
    joined = write("all.mlir", "// -----\n".join(programs))
    verified = stock.run(*stock.opt_command(NEWEST), joined, "--split-input-file")
    assert verified.returncode == 0, verified.stderr
    assert len(set(re.findall(rf"\b{source}\.[\w.]+", verified.stdout))) >= 5


def test_a_seed_gives_the_same_programs_and_a_shard_its_own(fuzz):
    def generate(*words):
        return contents(fuzz("--generate", 1, "--from", "linalg", *words, code=0)["folder"])

    first = generate("--seed", 7, "-o", "a")
    assert first == generate("--seed", 7, "-o", "b")
    assert first != generate("--seed", 8, "-o", "c")
    assert first != generate("--seed", 7, "-o", "d", "--shard", "2/2")


def test_a_campaign_finds_replays_records_and_goes_on(fuzz, check, whittle, write):
    write("model.mlir", MODEL)
    words = "model.mlir", "--from", "models", "--target", "vmvx", "-o", "found"
    result = fuzz(*words, "--seed", 1, "--batches", 1, code=1)
    [finding] = result["findings"]
    assert "ConvertReductionOp" in finding["signature"] and finding["kind"] == "crash"
    assert stock.compute_ops(Path(finding["output"]), NEWEST) == ["torch.aten.min"]
    assert stock.Case.load(Path(finding["output"])).compile().returncode < 0
    assert check(finding["output"])["signature"] == finding["signature"]
    issue = Path(finding["issue"]).read_text()
    assert "torch.aten.min" in issue and f"error: {finding['last_error']}\nSIGSEGV" in issue
    assert query("whittle.db", "SELECT cause FROM causes") == [(finding["cause"],)]
    whittle("suite", "report", "-o", "site", code=0)
    assert any(
        "createInitElementForReduceOp" in page.read_text() for page in Path("site").rglob("*.html")
    )

    later = fuzz(*words, "--batches", 2, code=1)
    [same] = later["findings"]
    assert later["seed"] == "1" and later["programs"] > result["programs"]
    assert same["output"] == finding["output"] and same["count"] > finding["count"]
    assert "seed was '1'" in fuzz(*words, "--seed", 2, code=2)["error"]
    assert "list of flags" in fuzz(*words, "--", "--iree-opt-level=O3", code=2)["error"]


def test_a_campaign_that_had_no_time_cannot_tell(fuzz):
    assert fuzz("--target", "cpu", "--time-limit", 0.001, code=125)["findings"] == []


@pytest.mark.parametrize(
    "words, code, complaint",
    [
        ("--from jax", 2, "--from takes some of torch"),
        ("--from models", 2, "nothing there to mutate"),
        ("--target tpu", 2, "there is no target"),
        ("--seed x", 2, "a seed is a whole number"),
        ("--shard 3/2", 2, "--shard takes I/N"),
        ("--target rocm:gfx94", 125, "not even a trivial module"),
    ],
)
def test_bad_options(fuzz, words, code, complaint):
    assert complaint in fuzz(*words.split(), code=code)["error"]
    assert not Path("whittle-fuzz").exists()


ESCAPING = dict.fromkeys(["cause", "class", "signature", "message"], "x") | {"output": "../a/b"}


@pytest.mark.parametrize(
    "text",
    [
        "mine",
        '{"whittle_campaign": 2}',
        json.dumps({"whittle_campaign": 1, "findings": {"x": ESCAPING}}),
    ],
)
def test_a_file_that_is_no_sound_campaign_is_left_alone(fuzz, write, text):
    path = write("found/campaign.json", text)
    assert "another folder" in fuzz("-o", "found", "--target", "vmvx", code=2)["error"]
    assert path.read_text() == text


def test_someone_elses_campaign_runs_no_command(fuzz, write):
    flags = ["--iree-hal-target-backends=vmvx", "--iree-hal-preprocess-executables-with=touch x"]
    suspects = {"key": {"pending": {"text": MODEL, "flags": flags, "kind": "crash"}}}
    ledger = {"whittle_campaign": 1, "totals": {"batches": 1}, "suspects": suspects}
    write("found/campaign.json", json.dumps(ledger))
    assert fuzz("-o", "found", "--target", "vmvx", "--batches", 1, code=125)["lost"] == 1
    assert not Path("x").exists()


def one_op(op, operand, result):
    return f"""func.func @main(%x: {operand}) -> {result} {{
  %0 = {op}
  return %0 : {result}
}}
"""


def test_ops_that_fail_in_the_same_code_are_one_finding(fuzz, write):
    square, batch = "!torch.vtensor<[2,2],si8>", "!torch.vtensor<[2,2,2,2],f32>"
    dets = "!torch.vtensor<[2,2],f32>"
    programs = [
        one_op(f"torch.aten.mm %x, %x : {square}, {square} -> {square}", square, square),
        one_op(f"torch.aten.matmul %x, %x : {square}, {square} -> {square}", square, square),
        one_op(f"torch.aten.linalg_det %x : {batch} -> {dets}", batch, dets),
        one_op(f'torch.operator "onnx.Det"(%x) : ({batch}) -> {dets}', batch, dets).replace(
            " {\n", " attributes {torch.onnx_meta.opset_version = 21 : si64} {\n"
        ),
    ]
    flags = ["--iree-hal-target-backends=vmvx"]
    suspects = {
        str(i): {"count": 1, "pending": {"text": text, "flags": flags, "kind": "failure"}}
        for i, text in enumerate(programs)
    }
    ledger = {"whittle_campaign": 1, "totals": {"batches": 1}, "suspects": suspects}
    write("found/campaign.json", json.dumps(ledger))
    found = fuzz("-o", "found", "--target", "vmvx", "--batches", 1, code=1)["findings"]
    assert [(each["class"], each["count"]) for each in found] == [("crash", 2), ("verifier", 2)]
