"""Runs the commands that the docs show, page by page, on small files of their names."""

import re
import shutil

import numpy as np
import pytest

from tests import docs, planted, report_forms, stand_ins, stock, suites

CASES = stock.ROOT / "tests/cases"
# These need a clone of IREE, a cluster, a slowdown, `gh` or a wheel, as their own tests have.
NEEDS_MORE = re.compile(r"--repo |--slurm|--speed|^git bisect|^gh |^\.venv/")
CONFIG = '{{config_name: "{}", iree_compile_flags: ["--iree-hal-target-backends={}"{}]}}'
# These may find a failure. So short a campaign may also end before it has examined any.
EXIT_CODES = {"check": [0, 1], "suite": [0, 1], "survey": [0, 1], "fuzz": [0, 1, 125]}
UPSTREAM_CRASH = stock.SHARED / "cases/mlir-opt/delinearize-zero-basis-crash.mlir"


def furnish(folder, github):
    bug = stock.Case.load(CASES / "onnx-softmax-rocm-dynamic-alloca.mlir")
    for name in ("model.mlir", "small.mlir", "answer/case.mlir"):
        (folder / name).parent.mkdir(exist_ok=True)
        shutil.copy(bug.path, folder / name)
    shutil.copy(CASES / "aten-as-strided-split.mlir", folder / "vae.mlir")
    report = report_forms.Bug.of(bug)
    (folder / "report.md").write_text(
        report_forms.template(report, report_forms.fence(report.module))
    )
    for suite in ("onnx_ops", "models"):
        suites.add_onnx_op(folder / suite / "add", "Add", [[1, 2], [3, 4]], [4, 6])
    (folder / "cpu.json").write_text(CONFIG.format("cpu", "llvm-cpu", ""))
    (folder / "rocm.json").write_text(CONFIG.format("rocm", "rocm", ', "--iree-hip-target=gfx942"'))
    (folder.parent / "iree-build").symlink_to(stock.programs("3.14.0").parents[2])
    (folder / "build").symlink_to(stock.WHITTLE.parent)
    stand_ins.make_wheel(folder / "nightlies", "3.1.0rc20241204")
    return {
        r"https://github.com/\S+/issues/\d+": github.open_issue((folder / "report.md").read_text()),
        r"https://iree.dev/pip\S+": "nightlies",
        # test_frameworks.py has real exports.
        r"model\.pt2": "vae.mlir",
        # A campaign would take ten minutes or more.
        r"^whittle fuzz( --time-limit \d+)?": "whittle fuzz --time-limit 20",
    }


def compile_for_rocm(folder):
    (folder / "negate.mlir").write_text(
        "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> {\n"
        "  %y = arith.negf %x : tensor<4xf32>\n  return %y : tensor<4xf32>\n}\n"
    )
    flags = "--iree-hal-target-backends=rocm", "--iree-rocm-target=gfx942"
    compiler = stock.programs("3.14.0") / "iree-compile"
    stock.run(compiler, folder / "negate.mlir", *flags, "-o", folder / "model.vmfb", check=True)
    np.save(folder / "x.npy", np.ones(4, np.float32))


def isolate(folder, monkeypatch):
    """The commands add known bugs and remove releases, so they get copies and links to change."""
    shutil.copytree(stock.ROOT / "minimized", folder / "bin/minimized")
    for program in ("whittle", "whittle-worker"):
        shutil.copy(stock.WHITTLE.with_name(program), folder / "bin")
    (folder / "bin/emulator").symlink_to(stock.WHITTLE.with_name("emulator"))
    (folder / "bin/iree-run-module").symlink_to(planted.runtime_of("3.14.0"))
    (folder / "cache/toolchains").mkdir(parents=True)
    for release in stock.whittle_json("toolchain", "list")["toolchains"]:
        real = stock.programs(release["version"]).parents[2]
        (folder / "cache/toolchains" / release["version"]).symlink_to(real)
    shutil.copytree(real.parents[1] / "facts", folder / "cache/facts")
    monkeypatch.setenv("WHITTLE_CACHE", str(folder / "cache"))
    monkeypatch.setenv("PATH", str(folder / "bin"), prepend=":")


def to_run(page):
    shown = [each.command for each in docs.commands_of(page) if each.output is None]
    return [command for command in shown if not NEEDS_MORE.search(command)]


@pytest.mark.parametrize(
    "page", [page for page in docs.PAGES if to_run(page)], ids=lambda p: p.name
)
def test_the_commands_of_a_page_work_in_their_order(page, tmp_path, monkeypatch, github):
    folder = tmp_path / "work"
    folder.mkdir()
    replacements = furnish(folder, github)
    isolate(tmp_path, monkeypatch)
    monkeypatch.chdir(folder)
    if page.name == "triage.md":
        # It writes that folder itself, and would not replace another's file there.
        shutil.rmtree("answer")
    if page.name == "rocm.md":
        compile_for_rocm(folder)
    if any("suite report" in command for command in to_run(page)):
        assert stock.run("whittle", "suite", "run", "models").returncode == 0
    for command in to_run(page):
        if "mlir-opt-22" in command:
            if not (shutil.which("mlir-opt-22") and UPSTREAM_CRASH.exists()):
                pytest.skip("the rest needs mlir-opt-22 and ../shared")
            shutil.copy(UPSTREAM_CRASH, command.split()[2])
        if "suite changes" in command:
            for release in re.findall(r"\d+\.\d+\.\d+", command):
                stock.run("whittle", "suite", "run", "models", "--iree", release)
        for pattern, replacement in replacements.items():
            command = re.sub(pattern, replacement, command)
        result = stock.run("bash", "-o", "pipefail", "-c", command.replace("~/", "./"))
        codes = EXIT_CODES.get(command.split()[1], [0])
        assert result.returncode in codes, command + result.stderr


def test_the_tutorial_works_from_an_empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "cache"))
    docs.assert_transcripts_hold(docs.TUTORIAL, tmp_path, monkeypatch)
    fetched = [path for path in (tmp_path / "cache/toolchains").glob("[0-9]*") if path.is_dir()]
    assert len(fetched) == 4, "the page says how many releases it downloads"
    shutil.rmtree(tmp_path / "cache")
