"""A suite's configs, flags and cases as people have them, and as they should not."""

import gzip
import json
import random
import zipfile
from pathlib import Path

import pytest

from tests.suites import MODULE, add_onnx_op, column, fails

CONFIG = """\
// Geprüft 🙂
{
  config_name: "größe",
  expected_compile_failures: [
    "alt er/größe",  // bleibt
    "mended",
  ],
}
"""
FORMS = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "mark": lambda text: text.encode("utf-8-sig"),
    "powershell": lambda text: ("\ufeff" + text.replace("\n", "\r\n")).encode("utf-16-le"),
    "big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
}
NOISE = random.Random(0).randbytes(3000)


@pytest.mark.parametrize("form", FORMS)
def test_a_config_is_read_and_updated_in_its_own_form(suite, form):
    suite.add("alt er/größe", fails("no widget"))
    suite.add("mended")
    suite.add("新 しい", fails("no gadget"))
    path = Path("my cönfig.json")
    path.write_bytes(FORMS[form](CONFIG))
    result = suite.run("--config", path, "--update-config", "--db", "dä ta/a?b#%20.db", code=1)
    assert result["runs"][0]["config"] == "größe"
    assert column(result, "as_expected") == {
        "alt er/größe": True,
        "mended": False,
        "新 しい": False,
    }
    assert path.read_bytes() == FORMS[form](CONFIG.replace("mended", "新 しい.mlir"))
    assert Path("dä ta/a?b#%20.db").exists()


@pytest.mark.parametrize(
    "content, message",
    [
        (b" \n", "is empty"),
        (NOISE, "not text"),
        (CONFIG.encode("utf-16-le"), "save the config as UTF-8"),
        (CONFIG.encode("latin-1", "ignore"), "3: this is not UTF-8"),
        (CONFIG.encode()[:-4], "ends too soon"),
        (b"{a:" + b"[" * 200_000 + b"]" * 200_000 + b"}", "may nest 2048 deep"),
        (b"/* " * 200_000, "comment is not closed"),
        (b'"\\' * 200_000, "string is not closed"),
        (b"{}" + b" " * (4 << 20), "may have 4 MB"),
        (b"{iree_run_module_flags: ['--expected_f32_threshold=0,01']}", "such as 0.001"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_is_no_config_gets_a_message(suite, content, message):
    suite.add("a")
    Path("bad.json").write_bytes(content)
    assert message in suite.run("--config", "bad.json", code=2)["error"]


def test_many_unused_keys_get_one_note(suite, write):
    suite.add("a")
    write("other.json", json.dumps({f"key{i}": i for i in range(20_000)}))
    notes = suite.whittle(*suite.words, "--config", "other.json", code=0).stderr
    assert notes.count("other.json:1: whittle does not use 'key0', 'key1'") == 1


def test_flags_in_any_form_still_give_the_answers(whittle, tmp_path, monkeypatch):
    temporary = tmp_path / "tëm p"
    temporary.mkdir()
    monkeypatch.setenv("TMPDIR", str(temporary))
    folder = tmp_path / "öp s"
    for name in "cr", "powershell":
        add_onnx_op(folder / name, "Neg", [[1.5]], [-1.5])
        (folder / name / "0.bin").rename(folder / name / "grö ße.bin")
        text = '# Not (ignored).\n  --input="1xf32=@grö ße.bin" \n\n--expected_output=1xf32=-1.25\n'
        (folder / name / "run_module_io_flags.txt").write_bytes(FORMS[name](text))
    result = json.loads(whittle("suite", "run", folder, "--iree", "3.1.0", "--json").stdout)
    assert column(result, "class") == {"cr": "mismatch", "powershell": "mismatch"}


@pytest.mark.usefixtures("comma_locale")
def test_numbers_under_a_decimal_comma(whittle, write, tmp_path):
    for name, answer in ("near", -1.25), ("far", -0.75):
        add_onnx_op(tmp_path / "ops" / name, "Neg", [[1.5]], [answer])
    write("cpu.json", "{iree_run_module_flags: ['--expected_f32_threshold=0.5'], ratio: 0.5}")
    words = "ops", "--iree", "3.1.0", "--config", "cpu.json", "--json"
    result = json.loads(whittle("suite", "run", *words, code=1).stdout)
    assert column(result, "class") == {"far": "mismatch", "near": "pass"}


def test_bad_flags_cost_their_case_only(suite):
    contents = {
        "empty": (b"", "is empty"),
        "noise": (NOISE, "txt:1: each line must be a flag"),
        "half": (b"--input=f32=1\n--expected_output=", "txt:2: --expected_output has no value"),
        "nested": (b"[" * 200_000, "txt:1: each line must be a flag"),
        "misspelt": (b"--expected_ouput=f32=1", "did you mean --expected_output?"),
        "large": (b"#" * (17 << 20), "may have 16 MB"),
    }
    for name, (content, _) in contents.items():
        suite.add(f"{name}/model")
        (suite.folder / name / "run_module_io_flags.txt").write_bytes(content)
    suite.add("fine")
    result = suite.run(code=1)
    assert column(result, "class") == dict.fromkeys(contents, "rejected") | {"fine": "pass"}
    for name, (_, message) in contents.items():
        assert message in column(result, "message")[name]


def test_a_rejected_case_has_its_reason_for_a_cause(suite):
    suite.add("flag", "echo \"iree-compile: Unknown command line argument '--x'.\" >&2; exit 1")
    (suite.folder / "one.mlir").touch()
    (suite.folder / "an other.mlir").touch()
    causes = column(suite.run(code=1), "cause")
    assert causes["one"] == causes["an other"] and causes["one"].startswith("rejected: it is empty")
    assert "'--x'" in causes["flag"]
    suite.whittle("suite", "report", code=0)
    assert "it is empty" in Path("site/index.html").read_text()


def test_packed_cases_are_found_and_bad_ones_cost_only_themselves(suite, write):
    suite.publish()
    text = f"// does: {fails('no widget')}\n{MODULE}".encode()
    suite.add("fine")
    (suite.folder / "a.mlir.gz").write_bytes(gzip.compress(text))
    with zipfile.ZipFile(suite.folder / "b.zip", "w") as archive:
        archive.writestr("b.mlir", text)
    (suite.folder / "notes.txt.gz").write_bytes(gzip.compress(b"no case"))
    (suite.folder / "half.mlir.gz").write_bytes(gzip.compress(text)[:40])
    (suite.folder / "noise.mlirbc").write_bytes(NOISE)
    (suite.folder / "nested.mlir").write_text("module {" * 200_000 + "}" * 200_000)
    config = write("cpu.json", "{expected_compile_failures: ['a', 'b']}")
    result = suite.run("--config", config, code=1)
    assert {case["name"]: (case["class"], case["as_expected"]) for case in result["cases"]} == {
        "a.mlir.gz": ("compile-error", True),
        "b.zip": ("compile-error", True),
        "fine.mlir": ("pass", True),
        "half.mlir.gz": ("rejected", False),
        "nested.mlir": ("rejected", False),
        "noise.mlirbc": ("rejected", False),
    }
    assert suite.run("--config", config)["judged"] == 0
