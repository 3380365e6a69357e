"""The JSON5 configs of iree-test-suites."""

import json

import pytest

from tests import timed
from tests.suites import add_onnx_op, column, fails

CONFIG = """\
// For the nightly.
{
  config_name: 'night\\x20cpu', /* a name */
  "iree_compile_flags": [
    "--iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-\\
cpu=generic",
  ],
  "skip_compile_tests": ["cases/skipped"],
  "expected_compile_failures": [
    // Tracked upstream.
    "known",  // still broken
    "mended",  // goes with its line
    "elsewhere", /* not in this suite */
  ],
  retries: +0x1F, ratio: .5, limit: -Infinity,
}
"""


@pytest.fixture
def cases(suite):
    suite.add("known", fails("no widget"))
    suite.add("mended")
    suite.add("broken", fails("no gadget"))
    suite.add("skipped", "kill -SEGV $$")
    return suite


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_expectations_are_strict_and_can_be_updated(cases, tmp_path, newline):
    path = tmp_path / "cpu.json"
    path.write_text(CONFIG, newline=newline)
    result = cases.run("--config", path, "--update-config", code=1)
    assert column(result, "as_expected") == {
        "broken": False,
        "known": True,
        "mended": False,
        "skipped": True,
    }
    assert "skipped" not in cases.compiled()
    [run] = result["runs"]
    assert run["config"] == "night cpu"
    assert run["flags"] == "--iree-hal-target-backends=llvm-cpu --iree-llvmcpu-target-cpu=generic"
    updated = CONFIG.replace('    "mended",  // goes with its line\n', "").replace(
        "suite */\n", 'suite */\n    "broken.mlir",\n'
    )
    assert path.read_bytes().decode() == updated.replace("\n", newline)
    cases.run("--config", path, code=0)


@pytest.mark.parametrize(
    "before",
    [
        "{}",
        '{"expected_compile_failures": ["known", "mended"]}',
        '{"expected_compile_failures": ["mended"], "expected_run_failures": ["broken"]}',
    ],
)
def test_plain_json_stays_plain(cases, write, before):
    path = write("cpu.json", before)
    cases.run("--config", path, "--update-config", code=1)
    after = json.loads(path.read_text())
    names = {name.removesuffix(".mlir") for name in after["expected_compile_failures"]}
    assert names == {"broken", "known", "skipped"}
    assert not after.get("expected_run_failures")
    cases.run("--config", path, code=0)


def test_a_failure_at_another_stage_is_unexpected(suite, write):
    suite.add("a", fails("no widget"))
    suite.run("--config", write("run.json", '{expected_run_failures: ["a"]}'), code=1)


def test_a_mistyped_flag_is_no_expected_failure(whittle, write, tmp_path):
    for name in "ab":
        add_onnx_op(tmp_path / "ops" / name, "Neg", [[1]], [-1])
    text = '{iree_compile_flags: ["--iree-no-such-flag"], expected_compile_failures: ["a"]}'
    path = write("cpu.json", text)
    words = ("ops", "--iree", "3.1.0", "--config", path, "--update-config", "--json")
    result = json.loads(whittle("suite", "run", *words, code=1).stdout)
    assert column(result, "as_expected") == {"a": False, "b": False}
    assert path.read_text() == text


def test_several_configs_share_one_run(suite, write):
    suite.add("a", f'case "$*" in *vmvx*) {fails("no widget")};; esac')
    write("one.json5", "{iree_compile_flags: ['--iree-hal-target-backends=llvm-cpu']}")
    write("two.json5", "{iree_compile_flags: ['--iree-hal-target-backends=vmvx']}")
    result = suite.run("--config", "one.json5", "--config", "two.json5", code=1)
    assert [(case["config"], case["class"]) for case in result["cases"]] == [
        ("one", "pass"),
        ("two", "compile-error"),
    ]


@pytest.mark.parametrize(
    "text, line",
    [
        ("", 1),
        ("[]", 1),
        ('{\n/* two\nlines */\n"a": 1\n"b": 2}', 5),
        ('{\nconfig_name: "open\n}', 2),
        ("{\n\n/* open\n}", 3),
        ("{\nskip_run_tests: [\n,\n]}", 3),
        ('{\nskip_run_tests: [\n"a",\n7]}', 4),
        ('{\n\nskip_run_tests: "a"}', 3),
        ("{\nconfig_name: cpu}", 2),
        ("{\nconfig_name: 3}", 2),
        ("{\n\nexpected_compile_failure: []}", 3),
        ("{skip_run_tests: [],\nskip_run_tests: []}", 2),
        ('{iree_compile_flags: [\n"--a",\n"--b=\'open"]}', 3),
        ("{}\n}", 2),
        ("[" * 100000, 1),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_broken_config_names_its_line(suite, write, text, line):
    suite.add("a")
    write("bad.json", text)
    assert suite.run("--config", "bad.json", code=2)["error"].startswith(f"bad.json:{line}: ")


def test_configs_of_one_name_keep_their_own_histories(suite, write):
    suite.add("a")
    for name in "O0", "O2":
        write(f"{name}.json", '{"config_name": "cpu"}')

    def series(*words):
        return [(run["config"], run["before"]) for run in suite.run(*words, code=0)["runs"]]

    assert series("--config=O0.json") == [("cpu", None)]
    assert series("--config=O2.json") == [("O2", None)]
    assert series("--config=O2.json", "--config=O0.json") == [("O2", 2), ("cpu", 1)]
    assert series("--config=O0.json", "--name=mine") == [("mine", None)]


def test_the_outcomes_of_onnx_models(cases, write):
    outcomes = {
        "default": "skip",
        "zoo_test.py::test_models[vision/model/known.mlir]": "fail-compile",
    }
    write("cpu.json", json.dumps({"tests_and_expected_outcomes": outcomes}))
    result = cases.run("--config=cpu.json", code=0)
    assert column(result, "expected")["known"] == "compile" and cases.compiled() == ["known"]
    write("cpu.json", json.dumps({"tests_and_expected_outcomes": {"default": "fine"}}))
    assert "fail-run" in cases.run("--config=cpu.json", code=2)["error"]


def test_a_case_of_torch_ops_is_run(suite, write):
    write("cases/add/test.mlir", timed.NEGATION + "func.func @other() {\n  return\n}\n")
    write("cases/add/run_module_io.json", '{"function_name": "main", "args": []}')
    suite.words[-1] = "3.14.0"
    assert column(suite.run(code=0), "outcome") == {"add": "passed"}
