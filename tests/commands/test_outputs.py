"""What whittle does about the files that are already where it would write."""

import json
import os
import shutil
import signal
import stat
from pathlib import Path

import pytest

from tests import faults, hostile, planted, stock
from tests.modules import CPU, NEWEST, chain, generic_chain
from tests.report_forms import fence
from tests.suites import fails, query

SCRIPTED = ["reduce", "m.mlir", "--test", "t.sh", "-j", "1"]


@pytest.fixture
def scripted(write):
    write("m.mlir", generic_chain(8))
    write("t.sh", '#!/bin/sh\ngrep -q test.op5 "$1"\n')


def test_a_default_name_is_whittles_until_it_is_edited(whittle, scripted, monkeypatch, tmp_path):
    whittle(*SCRIPTED, code=0)
    whittle(*SCRIPTED, code=0)
    result = Path("m.reduced.mlir")
    edited = result.read_text() + "// mine\n"
    result.write_text(edited)
    assert "name the output with -o" in whittle(*SCRIPTED, code=2).stderr
    assert result.read_text() == edited
    whittle(*SCRIPTED, "-o", result, code=0)
    assert "// mine" not in result.read_text()
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "another"))
    whittle(*SCRIPTED, code=2)


def test_only_the_users_own_link_is_followed(whittle, scripted):
    Path("m.reduced.mlir").symlink_to("elsewhere")
    whittle(*SCRIPTED, code=2)
    assert not Path("elsewhere").exists()
    Path("elsewhere").touch()
    whittle(*SCRIPTED, "-o", "m.reduced.mlir", code=0)
    assert Path("m.reduced.mlir").is_symlink() and "test.op5" in Path("elsewhere").read_text()


def test_no_two_files_of_a_command_are_one(whittle, scripted):
    assert "never changes" in whittle(*SCRIPTED, "-o", "t.sh", code=2).stderr
    for words in ["-o", "a", "--log", "./a"], ["--log", "m.reduced.mlir"]:
        assert "two of the command's outputs" in whittle(*SCRIPTED, *words, code=2).stderr
    with open("m.mlir") as piped:
        assert "never changes" in whittle("check", "-", "--log", "m.mlir", stdin=piped).stderr


def test_a_file_that_a_header_names_is_an_input(whittle, write):
    data = write("x.bin", "\0" * 128)
    write("m.mlir", f"{hostile.HEADER}// input: 4x8xf32=@x.bin\n{chain('math.exp')}")
    assert "never changes" in whittle("eval", "m.mlir", "--output", "@x.bin", code=2).stderr
    assert data.read_text() == "\0" * 128


def test_a_rerun_that_gets_less_far_keeps_the_result(whittle, scripted):
    whittle(*SCRIPTED, code=0)
    finished = Path("m.reduced.mlir").read_text()
    assert json.loads(whittle(*SCRIPTED, "--time-limit", "1e-6", "--json").stdout)["kept_earlier"]
    assert Path("m.reduced.mlir").read_text() == finished
    for _ in faults.sweep("spawn", faults.SIGNALS, 4, *SCRIPTED, "--fresh"):
        assert Path("m.reduced.mlir").read_text() == finished
    # Another request gets its own answer, however far that is.
    whittle(*SCRIPTED, "--time-limit", "1e-6", "--keep", "test.op1", code=0)
    assert "test.op1" in Path("m.reduced.mlir").read_text()


def test_side_files_go_round_the_users_own(reduce, check, write, tmp_path):
    edit = 'def edit(text): return text.replace("math.exp", "math.absf")'
    compiler = planted.toolchain(tmp_path / "faulty", edit)
    mine = [write(f"out.{role}0.npy", "mine") for role in ("input", "right")]
    write("m.mlir", chain("math.exp", shape="300xf32"))
    words = ["m.mlir", "--run", "--iree", compiler, "--passes=names", "--no-explain", "--", *CPU]
    assert reduce(*words)["case"].header["input"] == "@out-2.input0.npy"
    assert [path.read_text() for path in mine] == ["mine", "mine"]
    assert check("out.mlir", "--iree", compiler)["class"] == "mismatch"


@pytest.mark.slow
def test_other_failures_go_round_an_edited_one(reduce, write):
    write("m.mlir", chain("math.log10", "math.trunc"))
    words = ["m.mlir", "--iree", NEWEST, "--passes", "focus,ops", "--no-explain"]
    words += ["--same-as", "codegen: undefined symbol log10f"]
    write("out.others", "mine")
    [first] = reduce(*words)["others"]
    Path(first["output"]).write_text("edited")
    [second] = reduce(*words)["others"]
    assert Path(first["output"]).read_text() == "edited" and Path("out.others").is_file()
    assert "math.trunc" in Path(second["output"]).read_text()


def test_modes_are_kept(suite, whittle, write):
    suite.add("a")
    config = write("c.json", '{config_name: "c", expected_compile_failures: ["a.mlir"]}')
    summary = write("summary.md", "")
    suite.run("--config", config)
    whittle("suite", "report", code=0)
    modes = {config: 0o600, summary: 0o664, Path("site/index.html"): 0o640}
    for path, mode in modes.items():
        path.chmod(mode)
    suite.run("--config", config, "--update-config", "--markdown", summary)
    whittle("suite", "report", code=0)
    assert "a.mlir" not in config.read_text() and summary.read_text()
    assert {path: stat.S_IMODE(path.stat().st_mode) for path in modes} == modes


def test_outputs_are_synced_before_they_get_their_names(suite, whittle, write, tmp_path):
    """A library logs each sync and each rename, by the file's real path."""
    source = r"""
        #define _GNU_SOURCE
        #include <dlfcn.h>
        #include <stdio.h>
        #include <stdlib.h>
        static int note(const char *event, const char *path) {
          char real[4096];
          FILE *log = fopen(getenv("EVENTS"), "a");
          fprintf(log, "%s %s\n", event, realpath(path, real));
          return fclose(log);
        }
        int fsync(int file) {
          char path[64];
          sprintf(path, "/proc/self/fd/%d", file);
          return note("sync", path);
        }
        int rename(const char *from, const char *to) {
          note("rename", from);
          return ((int (*)(const char *, const char *))dlsym(RTLD_NEXT, "rename"))(from, to);
        }"""
    assert not stock.run("cc", "-shared", "-fPIC", write("s.c", source), "-o", "s.so").returncode
    suite.add("a")
    write("out/c.json", '{config_name: "c", expected_compile_failures: ["a.mlir"]}')
    spying = os.environ | {"LD_PRELOAD": str(tmp_path / "s.so"), "EVENTS": str(tmp_path / "events")}
    spying["ASAN_OPTIONS"] = os.environ.get("ASAN_OPTIONS", "") + ":verify_asan_link_order=0"
    words = ["--config", "out/c.json", "--update-config", "--junit", "out/r.xml"]
    whittle(*suite.words, *words, env=spying)
    whittle("suite", "report", "-o", "out/site", env=spying, code=0)
    events = [line for line in Path("events").read_text().splitlines() if "/out/" in line]
    renames = [i for i, event in enumerate(events) if event.startswith("rename")]
    assert {"c.json", "r.xml", ".whittle-drafts"} == {
        name
        for i in renames
        for name in ("c.json", "r.xml", ".whittle-drafts")
        if name in events[i]
    }
    assert all(events[i].replace("rename", "sync", 1) in events[:i] for i in renames)


def content_of(folder):
    return {p.relative_to(folder): p.read_bytes() for p in Path(folder).rglob("*") if p.is_file()}


@pytest.fixture
def two_nights(suite, whittle):
    """Leaves the first night's site in `old`, and a history that has a second."""
    suite.add("a", fails("the widget"))
    suite.run()
    whittle("suite", "report", "-o", "old", code=0)
    suite.add("a", fails("the gadget"))
    suite.run()


def test_a_site_is_known_wherever_it_is_copied(two_nights, whittle, monkeypatch, tmp_path):
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "another"))
    shutil.copytree("old", "site")
    Path("site/index.html").write_text("edited")
    before = content_of("site")
    assert "site/index.html" in whittle("suite", "report", code=2).stderr
    assert content_of("site") == before
    whittle("suite", "report", "-o", "old", code=0)


def test_a_site_is_not_written_through_a_link(two_nights, whittle):
    Path("old/assets").rename("elsewhere")
    Path("old/assets").symlink_to("../elsewhere")
    assert "old/assets" in whittle("suite", "report", "-o", "old", code=2).stderr


def test_a_kill_among_the_renames_leaves_the_whole_new_site(two_nights):
    words = "suite", "report"
    shutil.copytree("old", "site")
    last = faults.strike("write", 0, "fail", *words).events
    new = content_of("site")
    for blow in signal.SIGKILL, "fail":
        shutil.rmtree("site")
        shutil.copytree("old", "site")
        assert faults.strike("write", last - 4, blow, *words).returncode
        assert (content_of("site") == new) == (blow == signal.SIGKILL)
    # A rename that fails stands for a power cut, which the next report mends.
    assert not stock.run(stock.WHITTLE, *words).returncode and content_of("site") == new


def test_a_cause_stores_no_stray_file_of_its_folder(whittle, only_releases, write):
    only_releases(NEWEST)
    write("cases/m.mlir", hostile.HEADER + hostile.failing())
    words = "suite", "run", "cases", "--minimize", "-j", "1"
    whittle(*words, "--db", "first.db")
    [folder] = Path("whittle-causes").iterdir()
    write(folder / "private.bin", hostile.CANARY)
    whittle(*words)
    assert query("whittle.db", "SELECT count(reproducer) FROM causes") == [(1,)]
    assert hostile.CANARY.encode() not in Path("whittle.db").read_bytes()


@pytest.mark.slow
def test_a_triage_that_gets_less_far_keeps_the_answer(triage, only_releases):
    only_releases(NEWEST)
    report = "Bug\n\nerror: failed to legalize operation 'torch.operator'\n\n"
    report += fence(hostile.failing())
    first = triage(report)
    assert first["status"] == "reproduced"
    second = triage(report, "--timeout", "0.001")
    assert "that answer stays" in second["notes"] and second["text"] == first["text"]
    assert triage(report + "\nEdited.", "--timeout", "0.001")["status"] == "not-reproduced"
    assert not Path("answer/case.mlir").exists()
