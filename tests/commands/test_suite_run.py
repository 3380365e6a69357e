"""`suite run`: what it takes, what it remembers, and what it survives."""

import json
import shlex
import shutil
import signal
import sys

import pytest

from tests import stand_ins, stock
from tests.faults import wait_until
from tests.suites import add_onnx_op, changes, column, fails, query


def test_folders_of_iree_test_suites_are_run_and_compared(whittle, tmp_path):
    add_onnx_op(tmp_path / "ops/add", "Add", [[1, 2], [10, 20]], [11, 22])
    add_onnx_op(tmp_path / "ops/nan", "Sqrt", [[4, -1]], [2, 1])
    add_onnx_op(tmp_path / "ops/lacking", "NoSuchOp", [[1]], [1])
    run = ("suite", "run", "ops", "--iree", "3.1.0", "--json")
    result = json.loads(whittle(*run, code=1).stdout)
    # IREE's own comparison takes that NaN for a match.
    assert column(result, "class") == {"add": "pass", "lacking": "legalization", "nan": "mismatch"}
    assert column(result, "stage") == {"add": None, "lacking": "compile", "nan": "compare"}
    assert column(result, "outcome")["add"] == "passed"
    assert "onnx.Sqrt" in column(result, "cause")["nan"]
    replay = shlex.split(column(result, "command")["nan"])[1:]
    assert "mismatch" in whittle(*replay, code=1).stdout

    shutil.copy(tmp_path / "ops/add/0.bin", tmp_path / "ops/add/2.bin")
    result = json.loads(whittle(*run, code=1).stdout)
    assert (result["judged"], changes(result)) == (1, {"new": ["add"]})


def test_a_target_with_no_device_is_neither_a_failure_nor_a_pass(whittle, tmp_path):
    add_onnx_op(tmp_path / "ops/neg", "Neg", [[1, 2]], [-1, -2])
    run = ("suite", "run", "ops", "--iree", "3.1.0", "--json")
    result = json.loads(whittle(*run, "--target", "vmvx,cuda", code=0).stdout)
    assert [(case["config"], case["outcome"]) for case in result["cases"]] == [
        ("vmvx", "passed"),
        ("cuda", "compiled"),
    ]
    # Whoever names the device expects it to be there.
    result = json.loads(whittle(*run, "--target", "rocm", "--device", "hip", code=1).stdout)
    assert column(result, "class") == {"neg": "no-device"}


def test_a_bad_case_costs_only_itself(suite):
    suite.publish()
    hog = f"exec {sys.executable} -c 'import time; x = b\"x\" * (400 << 20); time.sleep(60)'"
    suite.add("crash", "kill -SEGV $$")
    suite.add("hang", "exec sleep 60", header="// timeout: 0.5\n")
    suite.add("hog", hog)
    suite.add("kills-judge", "kill -KILL $PPID")
    suite.add("z-fine")
    (suite.folder / "empty.mlir").touch()
    (suite.folder / "dangling.mlir").symlink_to("nowhere")
    (suite.folder / "loop").symlink_to(".")
    assert column(suite.run("-j", "1", "--memory", "200", code=1), "class") == {
        "crash": "crash",
        "dangling": "rejected",
        "empty": "rejected",
        "hang": "timeout",
        "hog": "out-of-memory",
        "kills-judge": "inconclusive",
        "z-fine": "pass",
    }
    suite.compiled()
    suite.run("--memory", "200")
    assert suite.compiled() == ["hang", "hog", "kills-judge"]


def test_only_what_changed_is_run_again(suite, tmp_path):
    suite.publish()
    suite.add("a")
    suite.add("b")
    suite.run(code=0)
    assert suite.compiled() == ["a", "b"]

    # As after a new checkout and a new download.
    for path in [*suite.folder.iterdir(), suite.compiler]:
        path.write_text(path.read_text())
    suite.run(code=0)
    assert suite.compiled() == []

    suite.add("b", "true; true")
    suite.run()
    assert suite.compiled() == ["b"]
    for words in (["--fresh"], ["--timeout", "9"], ["--", "--iree-opt-data-tiling"]):
        suite.run(*words)
        assert suite.compiled() == ["a", "b"]
    suite.compiler.write_text(suite.compiler.read_text() + "# rebuilt\n")
    suite.run()
    assert suite.compiled() == ["a", "b"]


@pytest.mark.parametrize("how", [signal.SIGKILL, signal.SIGINT])
def test_a_killed_run_resumes(suite, tmp_path, how):
    suite.publish()
    for name in "abd":
        suite.add(name)
    suite.add("c", f"[ -e {tmp_path}/go ] || exec sleep 60")
    suite.whittle("suite", "merge", code=0)
    process = suite.start("-j", "1")
    wait_until(lambda: query("whittle.db", "SELECT count(*) FROM results") == [(2,)])
    process.send_signal(how)
    assert process.wait() == -how
    wait_until(lambda: not list((tmp_path / "tmp").iterdir()))
    assert "unfinished" in suite.whittle("suite", "runs").stdout

    suite.compiled()
    (tmp_path / "go").touch()
    assert len(suite.run(code=0)["cases"]) == 4
    assert suite.compiled() == ["c", "d"]
    assert query("whittle.db", "SELECT finished NOT NULL FROM runs") == [(1,)]


def test_resuming_does_not_repeat_a_config_that_was_done(suite, tmp_path):
    suite.add("a", f'case "$*" in *vmvx*) mkdir {tmp_path}/once && exec sleep 60;; esac; true')
    process = suite.start("--target", "cpu,vmvx")
    wait_until((tmp_path / "once").exists)
    process.terminate()
    process.wait()
    result = suite.run("--target", "cpu,vmvx", code=0)
    assert [(run["run"], run["before"]) for run in result["runs"]] == [(1, None), (2, None)]


def test_runs_share_a_database(suite):
    for i in range(12):
        suite.add(f"case{i}")
    processes = [suite.start("--target", target) for target in ("cpu", "vmvx", "cuda")]
    assert [process.wait() for process in processes] == [0, 0, 0]
    assert query(
        "whittle.db",
        "SELECT config, count(*) FROM runs JOIN results ON id = run_id"
        " WHERE finished NOT NULL GROUP BY id ORDER BY config",
    ) == [("cpu", 12), ("cuda", 12), ("vmvx", 12)]


def test_a_header_says_what_to_expect(suite):
    suite.add("known", fails("no widget"), header="// class: compile-error\n// expect: widget\n")
    suite.run(code=0)
    suite.add("fixed", header="// class: crash\n")
    suite.add("other", fails("no gadget"), header="// class: compile-error\n// expect: widget\n")
    suite.add("unsafe", header="// RUN: iree-compile %s --iree-link-bitcode=/x.bc\n")
    result = suite.run(code=1)
    assert [name for name, ok in column(result, "as_expected").items() if ok] == ["known"]
    assert column(result, "class")["unsafe"] == "rejected"


def test_importing_is_a_stage_of_its_own(suite, write):
    write("cases/good.onnx", "// does: true\nmodule {}\n")
    write("cases/bad.onnx", "truncated")
    write("cases/later.onnx", f"// does: {fails('no widget')}\nmodule {{}}\n")
    assert set(column(suite.run(code=1), "outcome").values()) == {"unknown"}
    write(
        "tools/iree-import-onnx",
        '#!/bin/sh\ngrep -q does "$1" && test "$2" = --opset-version=17 && exec cp "$1" "$4"\n'
        'printf "Traceback\\nDecodeError: cut at byte 9\\nmore\\n"; exit 1\n',
    )
    result = suite.run(code=1)
    assert column(result, "stage") == {
        "bad.onnx": "import",
        "good.onnx": None,
        "later.onnx": "compile",
    }
    assert column(result, "signature")["bad.onnx"] == "import-error: DecodeError: cut at byte N"


@pytest.mark.slow
def test_minimize_drafts_new_causes_and_links_known_ones(whittle, write, only_releases, tmp_path):
    gather = stock.Case.load(stock.ROOT / "minimized/onnx-gather-no-axis.mlir")
    only_releases("3.1.0", "20240828.999", **{"3.14.0": stand_ins.compiler(".")})
    write("old/gather.mlir", gather.body)
    run = ("suite", "run", "--minimize", "--json", "-o", "out", "--no-run")
    result = json.loads(whittle(*run, "old", "--iree", "20240828.999", code=1).stdout)
    [cause] = result["runs"][0]["causes"]
    assert (cause["known_bug"], cause["source"]) == ("onnx-gather-no-axis", gather.header["source"])
    assert not (tmp_path / "out").exists()

    add_onnx_op(tmp_path / "new/one", "NoSuchOp", [[1, 2, 3]], [1, 2, 3])
    add_onnx_op(tmp_path / "new/two", "NoSuchOp", [[1]], [1])
    result = json.loads(whittle(*run, "new", "--iree", "3.1.0", code=1).stdout)
    [cause] = result["runs"][0]["causes"]
    assert (cause["cases"], cause["fixed_in"]) == (2, "3.14.0")
    [folder] = (tmp_path / "out").iterdir()
    whittle("check", folder / "reproducer.mlir", "--same-as", cause["cause"], code=1)
    draft = (folder / "issue.md").read_text()
    assert "blocks 2 cases" in draft and (folder / "reproducer.mlir").read_text() in draft
    assert "For 2, it is not known whether another failure lies behind it" in draft
    assert query("whittle.db", "SELECT draft FROM causes WHERE draft NOT NULL") == [(draft,)]
    assert "drafted" not in whittle(*run, "new", "--iree", "3.1.0", code=1).stderr


@pytest.mark.parametrize(
    "words, message",
    [
        (["--shard", "0/2"], "from 1/N to N/N"),
        (["--shard", "3/2"], "from 1/N to N/N"),
        (["--update-config"], "needs --config"),
        (["--target", "cpu,cpu"], "two configs"),
        (["--target", "tpu"], "no target 'tpu'"),
        (["--db", "cases/a.mlir"], "not a database"),
        (["more"], "one folder"),
    ],
)
def test_bad_usage(suite, words, message):
    suite.add("a")
    assert message in suite.run(*words, code=2)["error"]
