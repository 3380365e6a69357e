"""Adding to, listing and replaying a corpus."""

import json

from tests import stock

OLD, NEW = "20240828.999", "3.14.0"
CASE = stock.ROOT / "tests" / "cases" / "onnx-shape-rank0.mlir"


def corpus(whittle, *words, code=0):
    return json.loads(whittle("corpus", *words, "--json", code=code).stdout)


def test_whittle_comes_with_its_corpus(whittle):
    cases = corpus(whittle, "list")["cases"]
    assert len(cases) >= 25
    for case in cases:
        assert case["source"] and case["releases"][case["iree"]] == "same"


def test_an_installed_whittle_finds_its_corpus(tmp_path):
    assert stock.run("cmake", "--install", stock.WHITTLE.parent, "--prefix", "p").returncode == 0
    listed = json.loads(stock.run("p/bin/whittle", "corpus", "list", "--json").stdout)
    assert listed["cases"][0]["path"].startswith(str(tmp_path / "p" / "share"))


def test_add_and_replay(whittle, only_releases, tmp_path):
    only_releases(OLD, NEW)
    added = corpus(whittle, "add", CASE, "--corpus", "c", "--name", "shape")
    assert added["releases"] == {OLD: "same", NEW: "pass"}
    entry = stock.Case.load(tmp_path / "c" / "shape.mlir")
    assert entry.header["source"] == stock.Case.load(CASE).header["source"]
    assert entry.compile().returncode == 1 and entry.compile(NEW).returncode == 0
    again = corpus(whittle, "add", CASE, "--corpus", "c", "--name", "shape", code=2)
    assert "exists" in again["error"]

    def states(*words, code=0):
        replayed = corpus(whittle, "replay", "--corpus", "c", *words, code=code)
        return [case["state"] for case in replayed["cases"]]

    assert states() == ["failing"]
    assert states("--iree", NEW) == ["fixed"]
    assert states("--all") == ["failing", "fixed"]
    text = entry.path.read_text()
    entry.path.write_text(text.replace("// signature: ", "// signature: once "))
    assert states(code=1) == ["changed"]
    entry.path.write_text(text.replace("whittle-corpus: 1", "whittle-corpus: 2"))
    assert "version '2'" in corpus(whittle, "list", "--corpus", "c", code=2)["error"]


def test_what_compiles_is_not_added(whittle, tmp_path):
    assert corpus(whittle, "add", CASE, "--corpus", "c", "--iree", NEW, code=1)["class"] == "pass"
    assert not (tmp_path / "c").exists()


def test_a_wrong_result_is_replayed_by_running_it(whittle):
    for release, state in ((NEW, "failing"), ("3.1.0", "not-yet")):
        replayed = corpus(whittle, "replay", "onnx-pow-negative-base", "--iree", release)
        assert replayed["cases"][0]["state"] == state
