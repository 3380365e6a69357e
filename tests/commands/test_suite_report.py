"""`whittle suite report`, judged by its files. tests/long/test_dashboard.py uses a browser."""

import json
import re
import shlex
import urllib.parse
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from tests import stock
from tests.nights import (
    COMPILED,
    PASSED,
    SKIPPED,
    History,
    add_hostile_text,
    failed,
    surveyed,
    unknown,
)

RESIZE = failed("legalization: failed to legalize 'onnx.Resize'")
PAD = failed("mismatch: wrong values in onnx.Pad", "compare")
TOP_K = failed("runtime-crash: SIGSEGV in onnx.TopK", "run")
STRINGS = unknown("unsupported: onnx.StringSplit")
VOID = {"meta", "link", "input"}


class Page(HTMLParser):
    """Checks that tags nest, and keeps them, with the text under each id and in each row."""

    def __init__(self, path):
        super().__init__()
        self.tags, self.open, self.texts, self.rows = [], [], {}, {}
        self.feed(Path(path).read_text())
        assert not self.open

    def ids(self):
        return ["", *(attributes["id"] for _, attributes in self.open if "id" in attributes)]

    def handle_starttag(self, tag, attributes):
        self.tags.append((tag, dict(attributes)))
        if tag == "tr" and self.open[-1][0] == "tbody":
            self.rows.setdefault(self.ids()[-1], []).append([])
        if tag not in VOID:
            self.open.append(self.tags[-1])

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag
        if tag in ("td", "th", "li", "dt", "dd"):
            self.handle_data(" ")

    def handle_data(self, data):
        for key in self.ids():
            self.texts[key] = self.texts.get(key, "") + data
        if [tag for tag, _ in self.open if tag in ("tbody", "tr")] == ["tbody", "tr"]:
            self.rows[self.ids()[-1]][-1].append(data)

    def text(self, key=""):
        return " ".join(self.texts[key].split())

    def table(self, key):
        return [" ".join(" ".join(row).split()) for row in self.rows.get(key, [])]

    def urls(self):
        keys = "href", "src", "action"
        return [each[key] for _, each in self.tags for key in keys if key in each]


def data(name):
    return json.loads(Path(f"site/data/{name}.js").read_text().partition(" = ")[2].rstrip(";\n"))


def page_of(verdict):
    [name] = [cause["id"] for cause in data("causes") if cause["text"] == verdict.cause]
    return Path(f"site/causes/{name}.html")


def files():
    return {str(path.relative_to("site")) for path in Path("site").rglob("*") if path.is_file()}


def assert_links_resolve():
    for path in Path("site").rglob("*.html"):
        assert "{{" not in path.read_text()
        for url in Page(path).urls():
            parts = urllib.parse.urlsplit(url)
            assert parts.scheme == "https" or (path.parent / (parts.path or path.name)).is_file()


@pytest.fixture
def history(tmp_path):
    made = History(tmp_path / "whittle.db")
    yield made
    made.db.close()


@pytest.fixture
def report(whittle):
    def call(*words):
        whittle("suite", "report", *words, code=0)
        return Page("site/index.html")

    return call


def test_the_first_page_answers_both_questions(history, report, whittle):
    steady = {"u1": STRINGS, "u2": STRINGS, "u3": STRINGS, "u4": STRINGS, "s": SKIPPED}
    before = {"a": PASSED, "b": PASSED, "c": PAD, "d": PAD, "e": RESIZE, "gone": PASSED}
    after = {"a": TOP_K, "b": TOP_K, "c": PASSED, "d": RESIZE, "e": RESIZE, "fresh": PASSED}
    history.add_run(0, before | steady)
    history.add_run(1, after | steady)
    history.add_run(1, {"a": COMPILED, "c": RESIZE, "d": RESIZE, "e": RESIZE}, "rocm")
    page = report()
    assert "since last night? ✕ 2 cases broke, from 1 cause" in page.text("broke")
    assert f"blocks 3 cases of 5 that fail {RESIZE.cause}" in page.text("unblock")
    assert page.table("changes") == [
        f"2 {TOP_K.cause} New cause. a, b ✕ broke",
        f"1 {RESIZE.cause} d ≠ changed",
        f"1 {PAD.cause} c ✓ fixed",
    ]
    assert "1 added 1 removed" in page.text("changes")
    # A case counts once on two targets, and the commonest reason of all is not a bug.
    assert page.table("ranking") == [
        f"3 {RESIZE.cause} cpu 2 rocm 3 ≤ 2026-03-01",
        f"2 {TOP_K.cause} new cpu 2 2026-03-02",
    ]
    assert page.table("doubts") == [f"4 {STRINGS.cause} cpu 4 ≤ 2026-03-01"]
    assert "20.0% of 10 cases passed (30.0% on 2026-03-01)" in page.text()
    assert "25.0% of 4 cases compiled; none was run" in page.text()
    funnels = ["Compiled 8 ✕ 2 –", "Ran 6 ✕ 2 –", "Correct 2 – ? 4", "Compiled 1 ✕ 3 –"]
    assert page.table("main") == funnels
    assert page.text().count("failing where another target gets further") == 1
    assert "Last seen 2026-03-01" in Page(page_of(PAD)).text("facts")
    assert "Neither a pass nor a bug" in Page(page_of(STRINGS)).text()
    assert_links_resolve()
    summary = json.loads(whittle("suite", "report", "--json", code=0).stdout)
    counts = {"runs": 3, "cases": 12, "failing": 5, "causes": 2, "new": 2, "unknown": 4}
    assert summary == {"output": "site/index.html", "slow": 0, **counts}


def test_only_a_complete_survey_frees_a_case(history, report, whittle):
    results = {
        "alone": surveyed(replace(PAD, origin="net.py:7")),
        "both": surveyed(RESIZE, replace(TOP_K, origin="net.py:9"), PAD),
        "cut": surveyed(RESIZE, obstacle="the time limit was reached"),
        "cut_later": surveyed(RESIZE, TOP_K, obstacle="the time limit was reached"),
        "plain": RESIZE,
    }
    history.add_run(0, dict.fromkeys(results, RESIZE))
    assert "free" not in report().text()
    assert "Free No case that whittle knows of" in Page(page_of(RESIZE)).text("fix")

    history.add_run(1, results)
    page = report()
    assert f"free 1 case of 5 that fail {PAD.cause} 3 failing cases may" in page.text("unblock")
    # The last columns are frees, moves, hidden and cannot tell.
    assert page.table("ranking") == [
        f"2 {PAD.cause} new since ≤ 2026-03-02 1 – 1 –",
        f"4 {RESIZE.cause} since ≤ 2026-03-01 – 2 – 2",
        f"2 {TOP_K.cause} only hidden since ≤ 2026-03-02 – – 2 –",
    ]
    assert Page(page_of(RESIZE)).table("cases") == [
        f"both 1 op moves on to {TOP_K.cause} cpu",
        f"cut_later 1 op moves on to {TOP_K.cause} cpu",
        "cut 1 op ? cannot tell the time limit was reached cpu",
        "plain ? cannot tell not surveyed cpu",
    ]
    assert "Origin net.py:7" in Page(page_of(PAD)).text("facts")
    hidden = Page(page_of(TOP_K))
    assert f"the command below stops:{RESIZE.cause}" in hidden.text("example")
    assert hidden.table("cases")[0] == f"both 1 op at net.py:9 still stops at {RESIZE.cause} cpu"
    assert_links_resolve()
    summary = json.loads(whittle("suite", "report", "--json", code=0).stdout)
    assert (summary["causes"], summary["hidden_causes"]) == (2, 1)

    text = " ".join(whittle("suite", "changes", code=0).stdout.split())
    assert f"2 {PAD.cause} a fix frees 1: alone hidden in 1: both, behind {RESIZE.cause}" in text
    assert f"cut_later, on to {TOP_K.cause} cannot tell for 2: cut, plain" in text


def test_a_case_is_freed_only_if_it_is_on_every_target(history, report):
    history.add_run(0, {"a": surveyed(PAD), "b": surveyed(PAD)})
    history.add_run(0, {"a": PAD, "b": surveyed(PAD, TOP_K)}, "rocm")
    assert "No single fix is known to free a case" in report().text("unblock")
    assert Page(page_of(PAD)).table("cases") == [
        f"b 1 op cpu ✓ is freed rocm moves on to {TOP_K.cause} cpu, rocm",
        "a 1 op cpu ✓ is freed rocm ? cannot tell not surveyed cpu, rocm",
    ]


def test_a_survey_stays_text_and_a_broken_one_frees_nothing(history, report):
    text = "<img src=x> {{>head}} '\""
    odd = replace(failed(f"crash: {text}"), origin=text)
    broken = replace(TOP_K, survey='{"complete": true, "blockers": [{}]}')
    results = {"a": surveyed(PAD, odd), "b": surveyed(odd, obstacle=text), "c": broken}
    history.add_run(0, results)
    assert "No single fix is known" in report().text("unblock")
    assert f"at {text} ? cannot tell {text}" in Page(page_of(odd)).table("cases")[1]
    for path in Path("site").rglob("*.html"):
        assert "img" not in [tag for tag, _ in Page(path).tags]


def test_a_real_run_gives_a_command_that_replays_its_cause(whittle, report, write):
    case = stock.ROOT / "tests/cases/onnx-gather-no-axis.mlir"
    write("models/gather.mlir", case.read_text())
    whittle("suite", "run", "models", "--iree", "3.1.0")
    assert "failed to legalize 'onnx.Gather'" in report().text("unblock")
    [page] = Path("site/causes").iterdir()
    command = re.search(r"whittle (check .*?)Copy", Page(page).text("example"))[1]
    assert "failed to legalize 'onnx.Gather'" in whittle(*shlex.split(command), code=1).stdout
    assert_links_resolve()


def test_no_runs_and_then_one(history, report):
    assert "No runs yet" in report().text()
    assert_links_resolve()
    history.add_run(0, {})
    assert "No failure was found" in report().text("unblock")
    history.add_run(0, {"a": PASSED, "b": STRINGS}, "other")
    page = report()
    assert "Nothing to compare yet" in page.text("broke")
    assert "could not tell for 1 case" in page.text("unblock")
    assert "ranking" not in page.texts
    assert_links_resolve()


def test_unfinished_and_retired_runs_change_no_figure(history, report):
    history.add_run(0, {"a": TOP_K}, "vulkan")
    history.add_run(20, {"a": PASSED, "b": PAD})
    history.add_run(21, {"a": RESIZE}, finished=None)
    page = report()
    assert "The last finished run is shown" in page.text()
    assert "Left out: models/vulkan, last run on 2026-03-01" in page.text()
    assert page.table("ranking") == [f"1 {PAD.cause} ≤ 3.14.0"]
    history.add_run(21, {"a": COMPILED}, "rocm", finished=None)
    assert "Its figures below are partial" in report().text()


def test_the_funnel_has_an_import_stage_only_where_imports_fail(history, report):
    unreadable = replace(unknown("rejected: cannot read it"), stage=None)
    history.add_run(0, {"a": COMPILED, "b": unreadable})
    assert report().table("main") == ["Compiled 1 – ? 1"]
    history.add_run(1, {"a": COMPILED, "b": failed("import-error: bad opset", "import")})
    assert report().table("main") == ["Imported 1 ✕ 1 –", "Compiled 1 – –"]


def test_a_cause_dates_from_its_last_return(history, report):
    for iree, verdict in {"3.1.0": PAD, "3.2.0": PASSED, "3.3.0": PAD, "3.4.0": PAD}.items():
        history.add_run(0, {"a": verdict}, iree=iree)
    page = report()
    assert "since the run before? ✓ No case broke" in page.text("broke")
    assert page.table("ranking") == [f"1 {PAD.cause} 3.3.0"]
    assert data("cases-0")[0]["standings"][0]["history"] == [0, 1, "passed", 1, 0, 2]


def test_a_cause_dates_from_the_oldest_build_of_any_target(history, report):
    history.add_run(0, {"a": PAD}, "rocm", iree="3.2.0", iree_date="2025-02-10")
    history.add_run(0, {"a": PAD}, iree="3.1.0", iree_date="2025-01-08")
    history.add_run(0, {"a": PAD}, iree="3.2.0", iree_date="2025-02-10")
    [row] = report().table("ranking")
    assert row.endswith("≤ 3.1.0")


def test_suites_keep_their_cases_apart(history, report):
    history.add_run(0, {"add": PAD}, suite="onnx")
    history.add_run(0, {"add": PAD}, suite="torch")
    assert report().table("ranking") == [f"2 {PAD.cause} onnx/cpu 1 torch/cpu 1 ≤ 3.14.0"]
    assert [case["name"] for case in data("cases-0")] == ["onnx/add", "torch/add"]


def test_a_jump_stands_out_from_a_slow_night(history, report):
    def times(usual, **others):
        seconds = {f"case{i}": usual for i in range(30)} | others
        return {name: replace(PASSED, seconds=each) for name, each in seconds.items()}

    for night, big in enumerate([10, 90, 10]):
        history.add_run(night, times(1, big=big, tiny=0.05) | {"mended": RESIZE})
    history.add_run(3, times(2, big=40, tiny=0.4, mended=60))
    page = report()
    assert page.table("jumps") == ["big cpu 10.00 s 40.00 s 4.00×"]
    assert "Median case on cpu: 2.00× its usual, and a jump takes 3.00×" in page.text("jumps")

    history.add_run(3, times(4, big=4), "noisy")
    scattered = {f"case{i}": [2, 3, 4, 5, 8][i % 5] for i in range(30)}
    history.add_run(4, times(4, big=40, **scattered), "noisy")
    assert report().table("jumps")[:-1] == ["big noisy 4.00 s 40.00 s 10.00×"]


def test_a_cause_has_its_reproducer_and_known_bug(history, report):
    history.add_run(0, {"a": RESIZE, "b": PAD})
    history.add_cause(
        RESIZE.cause,
        {"input0.npy": b"\x93\0data", "page.html": b"<script></script>"},
        reproducer="module {\n}\n",
        command="whittle check reproducer.mlir --iree 3.1.0",
        first_bad="3.1.0",
        known_bug="onnx-gather-no-axis",
        source="iree-org/iree#18295",
    )
    report()
    page = Page(page_of(RESIZE))
    assert "whittle check reproducer.mlir --iree 3.1.0" in page.text("reproducer")
    assert "First bad 3.1.0" in page.text("facts")
    assert "https://github.com/iree-org/iree/issues/18295" in page.urls()
    saved = Path("site/reproducers", page_of(RESIZE).stem)
    assert {path.name: path.read_bytes() for path in saved.iterdir()} == {
        "reproducer.mlir": b"module {\n}\n",
        "input0.npy": b"\x93\0data",
    }
    known = "minimized/onnx-gather-no-axis.mlir"
    assert Path("site", known).read_text() == (stock.ROOT / known).read_text()
    assert "whittle check b --iree 3.14.0" in Page(page_of(PAD)).text("example")
    assert_links_resolve()


def test_names_and_diagnostics_stay_text(history, report):
    text = add_hostile_text(history)
    history.db.execute("UPDATE verdicts SET log = log || CAST(x'ff1b' AS TEXT)")
    history.db.commit()
    assert text in report().text("unblock")
    for path in Path("site").rglob("*.html"):
        page = Page(path)
        for tag, attributes in page.tags:
            assert tag != "img" and not any(key.startswith("on") for key in attributes)
            assert tag != "script" or re.match(r"(\.\./)?assets/", attributes["src"])
        assert not [url for url in page.urls() if urllib.parse.urlsplit(url).scheme]
        assert path.parent.name != "causes" or text in page.text("example")
    assert data("cases-0")[0]["name"] == text
    assert f"cases.html#case={urllib.parse.quote(text, safe='')}" in report().urls()
    assert all(re.fullmatch(r"[\w/.-]+", name) for name in files())


def test_the_first_page_does_not_grow_and_cases_come_in_pieces(history, report):
    names = [f"case{i:04}" for i in range(2001)]
    history.add_run(0, dict.fromkeys(names, PASSED))
    history.add_run(1, {name: failed(f"crash: {i % 40} " * 999) for i, name in enumerate(names)})
    assert "2,001 cases broke, from 40 causes" in report().text("broke")
    assert Path("site/index.html").stat().st_size < 30_000
    pieces = [data(f"cases-{i}") for i in range(3)]
    assert [case["name"] for piece in pieces for case in piece] == names


def test_a_new_site_replaces_the_old_and_nothing_else(history, report, write):
    history.add_run(0, {"a": RESIZE})
    history.add_cause(RESIZE.cause, reproducer="module {}")
    report()
    mine = {"CNAME", "notes.html", "causes/mine.html"}
    for name in mine:
        write(f"site/{name}", "mine")
    outside = write("outside.html", "mine")
    with open("site/whittle-site.txt", "a") as listed:
        listed.write(f"../outside.html\n{outside}\nCNAME\n")
    stale = page_of(RESIZE)
    other = History(Path("other.db"))
    other.add_run(0, {"a": PAD})
    other.db.close()
    report("--db", "other.db")
    listed = Path("site/whittle-site.txt").read_text().splitlines()[1:]
    assert files() == {*listed, "whittle-site.txt", *mine}
    assert outside.exists() and not stale.exists() and not Path("site/reproducers").exists()


def test_refusals(history, whittle, write):
    def refusal(*words):
        return whittle("suite", "report", *words, code=2).stderr

    index = write("site/index.html", "mine")
    assert "did not write 'site/index.html'" in refusal()
    assert files() == {"index.html"} and index.read_text() == "mine"
    write("later/whittle-site.txt", "whittle-site 2\n")
    assert "not a list that this whittle wrote" in refusal("-o", "later")
    assert "takes a folder" in refusal("-o", index)
    assert "--db" in refusal("whittle.db")
    assert "no database" in refusal("--db", "missing.db")
    assert "not a database" in refusal("--db", write("text.db", "text " * 100))
