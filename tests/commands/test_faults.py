"""Full disks, read-only folders, killed children and signals. Damage is in test_stores.py."""

import json
import signal
import subprocess
from pathlib import Path

import pytest

from tests import faults, stand_ins, stock
from tests.modules import CPU, GOOD, NEWEST, chain, generic_chain

NEEDS = "grep -q '\"test.op1\"' m.mlir && grep -q '\"test.op6\"' m.mlir"
SIGNATURE = "compile-error: the planted widget cannot be tiled"
FULL = "No space left on device"
READ_ONLY = "Read-only file system"
CHECK = ["check", "m.mlir", "--iree", "3.0.0"]
BISECT = ["bisect", "m.mlir", "--iree", "3.0.0", "--good", "2.9.0", "--bad", "3.0.0"]
REDUCE = ["reduce", "chain/m.mlir", "--test", "t.sh", "-o", "out/m.mlir", "-j1", "--passes", "ops"]
ADD = ["toolchain", "add", "3.99.0"]
COMMANDS = {"check": CHECK, "bisect": BISECT, "reduce": REDUCE, "add": ADD}
CODES = {"check": 1, "bisect": 0, "reduce": 0, "add": 0}

# Far quicker than the real one.
PIP = f"""#!/bin/sh
test "$1" = index && echo 'Available versions: 3.0.0' && exit
while test "$1" != --target; do shift; done
file=$2/{stand_ins.COMPILER}
mkdir -p "${{file%/*}}" && head -n 1 "$0" > "$file" && chmod +x "$file" &&
  head -c 9000 /dev/zero | tr '\\0' '#' >> "$file"
"""


def release(version):
    return f"cache/toolchains/{version}/{stand_ins.COMPILER}"


@pytest.fixture
def world(write, local_index, tmp_path, monkeypatch):
    """Stand-ins for all four commands. Checks that no input changes and nothing is left behind."""
    inputs = {"m.mlir": GOOD, "chain/m.mlir": generic_chain(8)}
    for name, text in inputs.items():
        write(name, text)
    write("t.sh", f"#!/bin/sh\necho >> {tmp_path}/runs\n{NEEDS}\n")
    write(release("3.0.0"), stand_ins.compiler("X", tmp_path / "runs"))
    write(release("2.9.0"), stand_ins.compiler(".", tmp_path / "runs"))
    monkeypatch.setenv("PATH", str(write("bin/pip3", PIP).parent), prepend=":")
    Path("out").mkdir()
    yield
    assert {name: Path(name).read_text() for name in inputs} == inputs
    wait_for_janitor(tmp_path)


def drafts(folder):
    return [*folder.glob("**/*.part"), *folder.glob("**/.*.draft*")]


def wait_for_janitor(tmp_path):
    faults.wait_until(lambda: not faults.processes_in(tmp_path / "tmp"))
    assert not list((tmp_path / "tmp").iterdir()) and not drafts(tmp_path)


def take_runs():
    runs = Path("runs")
    count = len(runs.read_text()) if runs.exists() else 0
    runs.unlink(missing_ok=True)
    return count


def assert_right(name, result, view=Path):
    assert result.returncode == CODES[name], result.stderr
    if name == "check":
        assert SIGNATURE in result.stdout
    elif name == "bisect":
        assert "first bad in 3.0.0" in result.stdout
    elif name == "reduce":
        assert view("out/m.mlir").read_text().count("test.op") == 2
    else:
        assert view(release("3.99.0")).stat().st_size == 9010


@pytest.mark.parametrize("name", COMMANDS)
def test_unusable_temporary_folder(world, disks, whittle, tmp_path, name):
    disks.read_only("tmp")
    said = disks.whittle(*COMMANDS[name], code=2).stderr
    assert READ_ONLY in said and "TMPDIR" in said
    disks.small("tmp")
    for spare_pages in (0, 3, 40):
        disks.fill("tmp", spare_pages)
        said = disks.whittle(*COMMANDS[name], code=2).stderr
        assert FULL in said and str(tmp_path / "tmp") in said and disks.files("tmp") == []
    assert_right(name, whittle(*COMMANDS[name]))


def test_making_room_needs_none(world, disks):
    disks.read_only("tmp")
    disks.small("cache")
    disks.fill("cache")
    disks.whittle("toolchain", "remove", "3.0.0", code=0)
    assert not disks.inside(release("3.0.0")).exists()


def test_compiler_that_fills_the_disk_is_not_blamed(world, disks, write, whittle):
    # It removes its file and aborts, as LLVM does, so that only its log tells.
    hog = 'grep -qs math.exp -- "$1" || exit 0\nhead -c 8M /dev/zero > $TMPDIR/o'
    write(release("2.9.0"), f"#!/bin/sh\n{hog} && exit\nrm $TMPDIR/o; kill -ABRT $$\n")
    disks.small("tmp")
    for words in (["check", "m.mlir", "--iree", "2.9.0"], BISECT):
        result = disks.whittle(*words)
        assert result.returncode in (2, 125) and FULL in result.stdout + result.stderr
    assert_right("bisect", whittle(*BISECT))


@pytest.mark.parametrize("ending", ["exit 1", "rm hog; exit 1"], ids=["stays-full", "freed"])
def test_disk_fills_during_a_reduction(world, disks, write, whittle, tmp_path, ending):
    write(
        "t.sh",
        f"""#!/bin/sh
echo >> {tmp_path}/runs
if test $(cat {tmp_path}/out/* | grep -c test.op) = 4; then
  head -c 5M /dev/zero > hog || {{ {ending}; }}
fi
{NEEDS}
""",
    )
    disks.small("tmp")
    said = disks.whittle(*REDUCE, code=2).stderr
    assert FULL in said and "the same command goes on" in said
    assert 2 < Path("out/m.mlir").read_text().count("test.op") < 8
    assert_right("reduce", whittle(*REDUCE))
    in_two_parts = take_runs()
    whittle(*REDUCE, code=0)
    assert in_two_parts == take_runs() + 1


def test_unusable_output_folder(world, disks, write):
    write("out/m.mlir", "an earlier result")
    disks.read_only("out")
    assert READ_ONLY in disks.whittle(*REDUCE, code=2).stderr
    inside = disks.small("out")
    disks.fill("out")
    assert FULL in disks.whittle(*REDUCE, code=2).stderr
    assert disks.files("out") == ["m.mlir"]
    assert (inside / "m.mlir").read_text() == "an earlier result"
    disks.resize("out")
    result = disks.whittle(*REDUCE)
    assert_right("reduce", result, disks.inside)
    assert "resuming" in result.stderr


@pytest.mark.parametrize("fault", [FULL, READ_ONLY])
def test_unusable_cache(world, disks, fault):
    if fault == FULL:
        disks.small("cache")
        disks.fill("cache")
    else:
        disks.read_only("cache")
    for name in ("check", "bisect", "reduce"):
        result = disks.whittle(*COMMANDS[name])
        assert_right(name, result)
    assert "journal" in result.stderr and fault in result.stderr
    said = disks.whittle(*ADD, code=2).stderr
    assert fault in said and "cache" in said
    assert not drafts(disks.inside("cache"))
    assert not disks.inside("cache/toolchains/3.99.0").exists()


def test_cache_fills_as_pip_unpacks(world, disks, local_index):
    Path("bin/pip3").unlink()
    stand_ins.make_wheel(local_index, "3.99.0", "#" * 9000)
    disks.small("cache")
    disks.fill("cache", 1)
    assert "make room in the cache" in disks.whittle(*ADD, code=2).stderr
    assert not [name for name in disks.files("cache") if "3.99.0/" in name or "draft" in name]


@pytest.mark.parametrize("home", [None, "/dev/null/home"])
def test_no_home(world, whittle, monkeypatch, home):
    for variable in ("WHITTLE_CACHE", "XDG_CACHE_HOME", "HOME"):
        monkeypatch.delenv(variable, raising=False)
    if home:
        monkeypatch.setenv("HOME", home)
    assert_right("check", whittle("check", "m.mlir", "--iree", release("3.0.0")))
    assert_right("reduce", whittle(*REDUCE))
    for words in (CHECK, BISECT, ADD):
        assert "WHITTLE_CACHE" in whittle(*words, code=2).stderr


@pytest.mark.parametrize("name", COMMANDS)
def test_full_standard_output(world, name):
    with open("/dev/full", "w") as full:
        result = subprocess.run(
            [stock.WHITTLE, *COMMANDS[name]], stdout=full, stderr=subprocess.PIPE, text=True
        )
    assert result.returncode == 2 and FULL in result.stderr


def test_file_size_limit(world):
    result = stock.run("prlimit", "--fsize=300", stock.WHITTLE, *REDUCE)
    assert result.returncode == 2 and "File too large" in result.stderr


def test_killed_compiler_is_no_verdict(world, write, whittle):
    write(release("2.9.0"), '#!/bin/sh\ngrep -qs math.exp -- "$1" && kill -KILL $$\nexit 0\n')
    assert "SIGKILL" in whittle("check", "m.mlir", "--iree", "2.9.0", code=125).stdout
    assert "SIGKILL" in whittle(*BISECT, code=2).stderr
    write(release("2.9.0"), stand_ins.compiler("."))
    assert_right("bisect", whittle(*BISECT))


def test_killed_linker_is_no_verdict(write, check, monkeypatch):
    linker = write("lld", "#!/bin/sh\nkill -KILL $$\n")
    monkeypatch.setenv("IREE_LLVM_EMBEDDED_LINKER_PATH", str(linker))
    wrapper = write("iree-compile", f'#!/bin/sh\nexec {stock.programs(NEWEST)}/iree-compile "$@"\n')
    assert "ended it" in check(write("m.mlir", GOOD), "--iree", wrapper, code=125)["message"]


@pytest.mark.parametrize("inverted", [False, True])
def test_killed_test_is_run_again(world, write, whittle, tmp_path, inverted):
    write(
        "t.sh",
        f"""#!/bin/sh
echo >> {tmp_path}/runs
test $(($(wc -l < {tmp_path}/runs) % 3)) = 2 && kill -KILL $$
{"!" if inverted else ""} {{ {NEEDS}; }}
""",
    )
    result = whittle(*REDUCE, *["--invert"] * inverted)
    assert_right("reduce", result)
    assert not result.stderr


@pytest.fixture
def strikes():
    """How often a sweep strikes. In tests/long it does at every event."""
    return 4


@pytest.mark.slow
def test_a_killed_worker_or_compiler(write, strikes):
    module = write("m.mlir", chain("math.exp", "math.log10", "math.sqrt"))
    words = ["reduce", "--json", module, "--iree", NEWEST, "-o", "out.mlir", "--fresh"]
    words += ["--passes", "ops", "--no-explain", "-j1", "--", *CPU]
    for _, result in faults.sweep("spawn", ["kill"], strikes and strikes // 2, *words):
        answer = json.loads(result.stdout)
        if result.returncode != 0:
            assert "error" in answer or answer["class"] == "rejected", answer
            continue
        assert answer["ending"] == "done" and not answer["flaky"]
        assert answer["signature"] == "codegen: undefined symbol log10f"
        assert stock.compute_ops(Path("out.mlir"), NEWEST) == ["math.log10"]


BLOWS = {
    "signal at a spawn": ("spawn", faults.SIGNALS),
    "signal at a write": ("write", faults.SIGNALS),
    "bad spawn": ("spawn", ["kill", "fail"]),
    "bad write": ("write", ["fail"]),
}


@pytest.mark.parametrize("kind", BLOWS)
@pytest.mark.parametrize("name", COMMANDS)
def test_a_strike_at_any_moment(world, whittle, tmp_path, strikes, name, kind):
    """It gives the right answer or none, and the same command then gives the right one."""
    for blow, result in faults.sweep(*BLOWS[kind], strikes, *COMMANDS[name]):
        wait_for_janitor(tmp_path)
        stopped = [-blow] if blow in faults.SIGNALS else [2, 125] if blow else []
        if result.returncode not in stopped:
            assert_right(name, result)
        if Path("out/m.mlir").exists():
            text = Path("out/m.mlir").read_text()
            assert '"test.op1"' in text and '"test.op6"' in text and text.endswith("-> ()\n")
        if blow is None:
            whole = take_runs()
        else:
            can_resume = blow in faults.SIGNALS and [*tmp_path.glob("cache/[jv]*/*")]
            assert_right(name, whittle(*COMMANDS[name]))
            # What was under way is done again, and the script must bear out each tier's result.
            assert take_runs() <= (whole + 3 if can_resume else 2 * whole + 1)
        stock.run("rm", "-rf", "cache/verdicts", "cache/toolchains/3.99.0", "out/m.mlir")


def test_kill_ends_a_process_that_is_in_no_known_group(world, write, whittle):
    write("t.sh", '#!/bin/sh\nsetsid sh -c "kill -KILL $PPID; exec sleep 100"\n')
    whittle(*REDUCE, code=-signal.SIGKILL)


def test_result_spares_the_input(write, whittle):
    data = write("out.input0.bin", "\0" * 128)
    words = [write("m.mlir", GOOD), "--iree", NEWEST, "--input", "4x8xf32=@out.input0.bin"]
    assert "would overwrite" in whittle("reduce", *words, "-o", "out.mlir", code=2).stderr
    assert data.read_text() == "\0" * 128
