"""What whittle keeps in its cache, and damage to each kind."""

import os
import re
import shutil
import signal
from pathlib import Path

import pytest

from tests import stand_ins, stock
from tests.modules import GOOD, NEWEST, generic_chain

FORMATS = stock.ROOT / "tests" / "formats"
NEEDS = "grep -q '\"test.op1\"' m.mlir && grep -q '\"test.op6\"' m.mlir"
REDUCE = ["m.mlir", "--test", "t.sh", "-j1", "--passes", "ops"]
BISECT = ["m.mlir", "--good", "2.9.0", "--bad", "3.0.0"]


def damages(data):
    """Cut, zeroed, and changed in ways that still parse."""
    middle = len(data) // 2
    yield from (b"", data[:middle], data[:-3], bytes(len(data)), data[:middle] + bytes(middle))
    yield data.replace(b"true", b"false").replace(b"widget", b"gadget").replace(b"9", b"8")


def only_entry(shelf):
    [path] = [path for path in Path("cache", shelf).iterdir() if path.stat().st_size]
    return path


@pytest.fixture
def journal(write, whittle, local_index, tmp_path):
    """Of a reduction that was interrupted as it confirmed its result."""
    write("m.mlir", generic_chain(8))
    write(
        "t.sh",
        f"""#!/bin/sh
echo >> {tmp_path}/runs
{NEEDS} || exit 1
test $(grep -c test.op m.mlir) = 2 && echo >> {tmp_path}/smallest || exit 0
test $(wc -l < {tmp_path}/smallest) != 4 || {{ kill -INT $PPID; sleep 600; }}
""",
    )
    whittle("reduce", "-o", "out.mlir", *REDUCE, code=-signal.SIGINT)
    return only_entry("journals")


def test_damaged_journal(journal, reduce):
    whole = journal.read_bytes()
    lines = whole.splitlines(keepends=True)
    without_verdicts = b"".join(line for line in lines if b'"class"' not in line)
    for data in [*damages(whole), without_verdicts]:
        journal.write_bytes(data)
        result = reduce(*REDUCE)
        assert result["ops_after"] == 2 and not result["flaky"], data
        assert "does not repeat" not in result["notes"]
    journal.write_bytes(whole.replace(b"false", b"true", 1))
    notes = reduce(*REDUCE)["notes"]
    assert "1 damaged line" in notes and f"its {len(lines) - 1} answers" in notes


def test_an_abandoned_journal_goes(journal, reduce):
    old, recent = (Path(shutil.copy(journal, journal.with_name(name))) for name in "ab")
    os.utime(old, (0, 0))
    assert "resuming" in reduce(*REDUCE)["notes"]
    assert list(journal.parent.iterdir()) == [recent]


def test_a_script_whose_answers_have_changed(journal, whittle, write):
    """Its own file has not: it is what `grep` does that has."""
    whole = journal.read_bytes()
    grep = write(
        "bin/grep", f'#!/bin/sh\ntest "$1" = -q && exit 1\nexec {shutil.which("grep")} "$@"\n'
    )
    path = {"PATH": f"{grep.parent}:{os.environ['PATH']}"}
    said = whittle("reduce", "-o", "out.mlir", *REDUCE, code=1, env=os.environ | path).stderr
    assert "starting anew" in said and "nothing to reduce" in said

    journal.write_bytes(whole)
    write(grep, f'#!/bin/sh\nexec {shutil.which("grep")} "$1" "$(echo "$2" | tr 6 5)" "$3"\n')
    whittle("reduce", "-o", "out.mlir", *REDUCE, code=0, env=os.environ | path)
    assert re.findall(r"test.op(\d)", Path("out.mlir").read_text()) == ["1", "5"]


@pytest.fixture
def releases(write, local_index, monkeypatch):
    write("m.mlir", GOOD)
    for version, mark in {"2.9.0": ".", "3.0.0": "X"}.items():
        write(f"cache/toolchains/{version}/{stand_ins.COMPILER}", stand_ins.compiler(mark))
    pip = write("bin/pip3", "#!/bin/sh\necho 'Available versions: 3.99.0, 3.0.0'\n")
    monkeypatch.setenv("PATH", str(pip.parent), prepend=":")


def failing_verdict():
    [path] = [path for path in Path("cache/verdicts").iterdir() if "widget" in path.read_text()]
    return path


def test_damaged_verdict(releases, bisect):
    right = bisect(*BISECT)
    path = failing_verdict()
    for data in damages(path.read_bytes()):
        path.write_bytes(data)
        result = bisect(*BISECT)
        assert result["probes"] == right["probes"] and result["compiles"] == 1


def test_index(releases, bisect):
    def count_releases():
        return len(bisect("m.mlir", "--good", "2.9.0", "--iree", "3.0.0")["row"])

    right = count_releases()
    path = only_entry("index")
    for data in damages(path.read_bytes()):
        path.write_bytes(data)
        assert count_releases() == right and "3.99.0" in path.read_text()


@pytest.fixture
def real_copy(tmp_path):
    """Links to the files of a real release, which a test may replace."""
    real = stock.programs(NEWEST)
    copy = tmp_path / "copy"
    copy.mkdir()
    shutil.copy(real / "iree-compile", copy)
    (copy / "libIREECompiler.so").symlink_to(real / "libIREECompiler.so")
    return copy


def test_facts(real_copy, local_index, whittle, write):
    def notes():
        # A file that does not parse keeps the compile short.
        words = [
            write("m.mlir", GOOD[:-3]),
            "--iree",
            real_copy,
            "--",
            "--iree-rocm-target-chip=gfx942",
        ]
        return whittle("check", *words, code=125).stderr

    assert "is --iree-rocm-target=gfx942" in notes()
    path = only_entry("facts")
    whole = path.read_bytes()
    path.write_bytes(whole.replace(b"flag iree-rocm-target\n", b"flag iree-rocm-tar?et\n"))
    assert "is --iree-rocm-target=gfx942" in notes() and path.read_bytes() == whole


def test_cut_library_is_no_crash(real_copy, local_index, whittle, write):
    library = real_copy / "libIREECompiler.so"
    with library.open("rb") as whole:
        start = whole.read(1 << 16)
    library.unlink()
    library.write_bytes(start)
    said = whittle("check", write("m.mlir", GOOD), "--iree", real_copy, code=125).stderr
    assert "anew" in said or "does not start" in said


@pytest.fixture
def store(local_index):
    shutil.copytree(FORMATS / "toolchains-1", "cache/toolchains")
    return Path("cache/toolchains/3.99.0")


def test_store_sample(store, check, write):
    assert check(write("m.mlir", GOOD), "--iree", "3.99.0", code=0)["iree"] == "3.99.0"


def test_damaged_release_is_fetched_again(store, whittle, write, local_index, monkeypatch):
    offline = write("bin/pip3", "#!/bin/sh\nexit 1\n")
    monkeypatch.setenv("PATH", str(offline.parent), prepend=":")
    words = ["check", write("m.mlir", GOOD), "--iree", "3.99.0"]
    linker = store / Path(stand_ins.COMPILER).with_name("iree-lld")
    for damage in (lambda: os.truncate(linker, 3), linker.unlink):
        damage()
        said = whittle(*words, code=125).stderr
        assert "is damaged" in said and "iree-lld" in said and store.exists()
    write("cache/toolchains/.3.99.0.draft.1/left-by-a-power-cut", "")
    offline.unlink()
    stand_ins.make_wheel(local_index, "3.99.0")
    assert "is damaged" in whittle(*words, code=0).stderr
    assert not list(store.parent.glob(".*draft*"))
