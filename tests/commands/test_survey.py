"""`whittle survey`, and the origin of a culprit."""

import json
from pathlib import Path

import pytest

from tests import planted, stock
from tests.modules import CPU, GOOD, NEWEST, chain

ON_CPU = ["--iree", NEWEST, "--", *CPU]
ROW = "!torch.vtensor<[4,8],f32>"


def torch_chain(*ops, locations=()):
    """Unary torch ops. A name without a dialect is an op that no release can lower."""
    lines = []
    for i, op in enumerate(ops):
        text = f"{op} %{i} : {ROW} -> {ROW}"
        if "." not in op:
            text = f'torch.operator "torch.aten.{op}"(%{i}) : ({ROW}) -> {ROW}'
        lines.append(f"  %{i + 1} = {text} {locations[i] if locations else ''}\n")
    body = f"{''.join(lines)}  return %{len(ops)} : {ROW}\n"
    return f"func.func @main(%0: {ROW}) -> {ROW} {{\n{body}}}\n"


@pytest.fixture
def survey(whittle, only_releases, write):
    only_releases(NEWEST)

    def call(module, *words, code=1):
        path = write("model.mlir", module)
        result = whittle("survey", path, "--json", "-o", "found", *words, code=code)
        return json.loads(result.stdout)

    return call


def culprits(result):
    return {each["culprit"]["op"]: each["count"] for each in result["findings"]}


def test_each_blocker_is_listed_with_its_count_and_its_case(survey, check):
    module = torch_chain("first", "torch.aten.tanh", "second", "first", "torch.aten.neg")
    result = survey(module, *ON_CPU)
    assert result["complete"]
    assert culprits(result) == {"torch.aten.first": 2, "torch.aten.second": 1}
    for each in result["findings"]:
        case = stock.Case.load(Path(each["output"]))
        assert stock.compute_ops(case.path, NEWEST) == [each["culprit"]["op"]]
        assert case.compile().returncode
        assert check(case.path)["signature"] == each["signature"]
        assert (each["workaround"], each["ending"]) == (None, "done")
    rest = stock.Case.load(Path(result["rest"]["output"]))
    assert stock.compute_ops(rest.path, NEWEST) == ["torch.aten.tanh", "torch.aten.neg"]
    assert rest.compile().returncode == 0


@pytest.mark.slow
def test_a_failure_that_names_no_op_is_cut_out_too(survey):
    result = survey(chain("math.absf", "math.log10", "math.sqrt", "math.log10"), *ON_CPU)
    assert result["complete"] and culprits(result) == {"math.log10": 2}
    assert result["findings"][0]["culprit"]["line"] in (3, 5)


def test_a_clean_model_has_no_blocker_and_gets_no_folder(survey):
    result = survey(GOOD, "--run", *ON_CPU, code=0)
    assert result["findings"] == [] and result["complete"] and result["rest"]["ran"]
    assert not Path("found").exists()


@pytest.mark.slow
def test_two_wrong_results_are_both_listed(survey, tmp_path):
    fault = planted.scaling(r"torch\.aten\.(?:tanh|sigmoid) ", 1.1)
    compiler = planted.toolchain(tmp_path / "faulty", fault)
    module = torch_chain("torch.aten.tanh", "torch.aten.neg", "torch.aten.sigmoid")
    result = survey(module, "--run", "--iree", compiler, "--", *CPU)
    assert result["complete"] and result["rest"]["ran"]
    assert culprits(result) == {"torch.aten.tanh": 1, "torch.aten.sigmoid": 1}
    assert {each["class"] for each in result["findings"]} == {"mismatch"}
    assert {each["workaround"] for each in result["findings"]} == {f"use IREE {NEWEST}"}


@pytest.mark.slow
def test_a_flag_that_cures_it_is_the_workaround(survey, write, tmp_path):
    real = stock.programs(NEWEST) / "iree-compile"
    write(
        "picky/iree-compile",
        f'#!/bin/sh\n"{real}" "$@" || exit\n'
        'case "$*" in *--iree-opt-data-tiling=false*) exit;; esac\n'
        'for word; do case $word in *.mlir) if grep -q math.tanh "$word"; then\n'
        'echo "error: tiling went wrong" >&2; exit 1; fi;; esac; done\n',
    )
    (tmp_path / "picky/iree-opt").symlink_to(real.with_name("iree-opt"))
    (tmp_path / "picky/iree-run-module").symlink_to(planted.runtime_of(NEWEST))
    (tmp_path / "cache/toolchains" / NEWEST).unlink()
    result = survey(chain("math.absf", "math.tanh"), "--iree", "picky", "--", *CPU)
    [finding] = result["findings"]
    assert finding["workaround"] == "add --iree-opt-data-tiling=false"
    assert finding["workaround_kind"] == "flag"


def test_a_rest_that_cannot_be_judged_is_no_pass(survey, whittle):
    result = survey(
        GOOD, "--run", "--device", "cuda", *ON_CPU[:3], "--iree-hal-target-backends=cuda", code=125
    )
    assert not result["complete"] and result["findings"] == []


def test_an_op_that_must_go_with_a_blocker_is_not_called_sound(survey):
    rows = "!torch.list<vtensor>"
    body = f"""  %1 = torch.operator "torch.aten.absent"(%0) : ({ROW}) -> {rows}
  %2 = torch.operator "torch.aten.hidden"(%1) : ({rows}) -> {ROW}
  return %2 : {ROW}"""
    result = survey(f"func.func @main(%0: {ROW}) -> {ROW} {{\n{body}\n}}\n", *ON_CPU)
    assert len(result["findings"]) == 2 or not result["complete"]


def test_out_of_time_the_list_is_not_called_complete(survey):
    result = survey(torch_chain("first", "second"), "--time-limit", "0.001", *ON_CPU)
    assert len(result["findings"]) == 1 and not result["complete"]
    assert "time limit" in result["rest"]["message"]
    assert result["findings"][0]["ending"] == "time-limit"


def test_out_of_time_nothing_is_said_of_workarounds_that_were_not_tried(whittle, write):
    model = write("m.mlir", torch_chain("first", "second"))
    printed = whittle("survey", model, "--time-limit", "0.001", *ON_CPU, code=1).stdout
    assert "no workaround found" not in printed
    assert "the time limit ended the search" in printed
    assert "reduced only until the time limit" in printed


@pytest.mark.slow
def test_a_later_survey_removes_only_its_own_stale_cases(survey):
    survey(torch_chain("first", "second", "third"), *ON_CPU)
    Path("found/3.mlir").write_text("mine")
    survey(torch_chain("first", "torch.aten.tanh"), *ON_CPU)
    assert sorted(path.name for path in Path("found").iterdir()) == [
        "1.mlir",
        "3.mlir",
        "rest.mlir",
    ]


@pytest.mark.parametrize(
    ("location", "origin"),
    [
        ('loc("net.py":12:0)', "net.py:12"),
        (
            'loc(callsite("torch/nn/functional.py":9:0 at callsite("a/n.py":12:0 at "b.py":3:0)))',
            "a/n.py:12",
        ),
        ('loc(fused["x"("net.py":7:0)])', "net.py:7"),
        ("loc(unknown)", None),
    ],
)
def test_the_origin_is_the_innermost_line_outside_the_framework(check, write, location, origin):
    module = torch_chain("torch.aten.tanh", "absent", locations=['loc("other.py":1:0)', location])
    assert check(write("m.mlir", module), *ON_CPU)["origin"] == origin


def test_an_op_that_llvm_cannot_translate_is_traced_to_its_dispatch(check, write):
    """The error has no place, since the executables are linked first."""
    image, weight = "!torch.vtensor<[1,2,32,64],f16>", "!torch.vtensor<[2,2,1,1],f16>"
    bias, ints = "!torch.vtensor<[2],f16>", "!torch.list<int>"
    module = f"""func.func @main(%x: {image}, %w: {weight}, %b: {bias}, %r: {ROW})
        -> ({ROW}, {image}) {{
      %t = torch.aten.tanh %r : {ROW} -> {ROW}
      %one = torch.constant.int 1
      %zero = torch.constant.int 0
      %no = torch.constant.bool false
      %ones = torch.prim.ListConstruct %one, %one : (!torch.int, !torch.int) -> {ints}
      %zeros = torch.prim.ListConstruct %zero, %zero : (!torch.int, !torch.int) -> {ints}
      %y = torch.aten.convolution %x, %w, %b, %ones, %zeros, %ones, %no, %zeros, %one
        : {image}, {weight}, {bias}, {ints}, {ints}, {ints}, !torch.bool, {ints}, !torch.int
        -> {image} loc("net.py":5:0)
      return %t, %y : {ROW}, {image}
    }}"""
    flags = ["--iree-hal-target-backends=rocm", "--iree-hip-target=gfx942"]
    verdict = check(write("m.mlir", module), "--iree", "2.9.0", "--", *flags)
    assert "LLVM Translation failed" in verdict["message"]
    assert (verdict["culprit"]["op"], verdict["origin"]) == ("torch.aten.convolution", "net.py:5")
