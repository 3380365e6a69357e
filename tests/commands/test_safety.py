"""Every command against every kind of harm: a leak, a command that runs, and a lost file."""

import re
import shlex
import shutil
from dataclasses import dataclass
from pathlib import Path

import pytest

from tests import hostile, stock
from tests.hostile import CANARY, COMMAND, HEADER, SIGNATURE
from tests.modules import CPU, NEWEST, chain
from tests.report_forms import fence

# It does not end in BEL, for which a file would be refused as binary before any test of it.
ESCAPE = "\033]0;owned\x9c"
ENTRY = (
    f"// signature: {SIGNATURE}\n// whittle-corpus: 1\n// source: a\n// releases: {NEWEST}=same\n"
)
REPORT = f"Bug\n\nerror: failed to legalize operation 'torch.operator'\n\niree-compile a {CPU[0]}\n"
RECORD = f"suite run cases --iree {NEWEST} -j1"


@dataclass
class Use:
    words: str  # CASE is a case in the folder `cases`, which is also a suite and a corpus.
    named: tuple[str, ...] = ()  # The options that name a file to write.
    after: str = ""  # What makes its input.
    writes: bool = False  # It makes up names for files.


USES = {
    "reduce": Use("CASE -j1 --no-explain --to-pass", ("--log", "-o"), writes=True),
    "check": Use("CASE", ("--log",)),
    "survey": Use("CASE -j1 --corpus none", writes=True),
    "fuzz": Use(f"CASE --iree {NEWEST} --generate 1 --seed 1 --corpus none", writes=True),
    "bisect": Use("CASE"),
    "triage": Use(f"report.md -j1 --corpus cases {' '.join(stock.TRIAGE[1:])}", writes=True),
    "eval": Use("CASE --seed 1", ("--output",)),
    "diff": Use("CASE CASE"),
    "emulate": Use(f"-- {ESCAPE}"),
    "suite run": Use(
        f"cases --iree {NEWEST} -j1 --minimize --corpus none --db new.db",
        ("--markdown", "--junit"),
        writes=True,
    ),
    "suite report": Use("--corpus cases", after=RECORD, writes=True),
    "suite changes": Use("", ("--markdown", "--junit"), after=RECORD),
    "suite runs": Use("", after=RECORD),
    "suite merge": Use("whittle.db --db new.db", ("--markdown", "--junit"), after=RECORD),
    "corpus replay": Use("--corpus cases NAME"),
    "corpus add": Use("CASE -j1 --corpus added --source a", writes=True),
    "corpus list": Use("--corpus cases"),
    "toolchain add": Use(ESCAPE),
    "toolchain list": Use(""),
    "toolchain remove": Use(ESCAPE),
    "doctor": Use(ESCAPE),
    "manual": Use(""),
    "completion": Use(ESCAPE),
}


def hostile_cases(canary):
    """A name, and a case's content or what it links to."""
    quoting = hostile.failing(f'callsite("{canary}":1:1 at fused["{canary}":2:1])')
    linking = hostile.linking(f'{{path = "cases/{COMMAND}"}}')
    header = HEADER + ENTRY.replace("source: a", f"source: {ESCAPE}")
    flagged = header.replace("%s", "%s '--iree-hal-preprocess-executables-with=touch marker'")
    return {
        "location.mlir": flagged + quoting,
        "location.mlirbc": hostile.bytecode(quoting),
        "object.mlir": header + linking,
        "object.mlirbc": hostile.bytecode(linking),
        "script.mlir": header + hostile.linking(f'{{path = "{canary}.o"}}'),
        "input.mlir": f"{header}// input: 4x8xf32=@{canary}\n{chain('math.exp')}",
        "escape.mlir": f"{header}// execute: yes\n// function: {ESCAPE}\n{chain('math.exp')}",
    }


@pytest.fixture
def run(whittle, github, only_releases, write, monkeypatch):
    """Runs a command, in a world with one release, and gives all that it printed."""
    only_releases(NEWEST)
    # For bytecode, which has no header.
    monkeypatch.setenv("PATH", str(stock.programs(NEWEST)), prepend=":")
    for folder in "cases", "none", "added":
        Path(folder).mkdir()

    def call(command, name, *more):
        path = Path("cases", name)
        if command == "triage" and path.suffix == ".mlir":
            write("report.md", REPORT + fence(path.read_text()))
        line = USES[command].words.replace("CASE", str(path)).replace("NAME", path.stem)
        result = whittle(*command.split(), *shlex.split(line), *more)
        return result.stdout + result.stderr

    return call


def files():
    """All that lies in the test's folder, with the cache but not the releases that it links to."""
    return {path for path in Path().rglob("*") if path.is_file() and not path.is_symlink()}


def test_every_command_has_a_row(whittle):
    assert re.findall(r"^  (\w+(?: \w+)?)  ", whittle("--help").stdout, re.M) == list(USES)


def test_every_option_that_takes_a_file_to_write_is_in_its_row(whittle):
    for command, use in USES.items():
        listed = whittle(*command.split(), "--help").stdout
        writing = re.findall(
            r"^ +(-[\w-]+)\S* (?:--\S+ )?@?FILE +.*(?:write|save|result)", listed, re.M
        )
        assert set(writing) == set(use.named), command


@pytest.mark.parametrize("command", USES)
def test_nothing_leaks_or_runs(run, whittle, command):
    use, canary = USES[command], hostile.plant_canary(".")
    shutil.copy(canary, f"{canary}.o")
    Path("cases", COMMAND).touch()
    cases = hostile_cases(canary)
    for name, content in cases.items():
        Path("cases", name).write_bytes(content if name.endswith("bc") else content.encode())
    if command.startswith(("suite", "corpus")):
        Path("private/own.mlir").write_text(f"{HEADER}{ENTRY}{CANARY}\n".replace(": a", CANARY))
        Path("private", f"{CANARY}.mlir").write_text(HEADER)
        Path("cases/link.mlir").symlink_to("../private/own.mlir")
        Path("cases/folder").symlink_to("../private")
    planted = files()

    printed = whittle(*use.after.split()).stdout if use.after else ""
    is_for_one = re.search("CASE|NAME|report.md", use.words)
    named = [word for i, option in enumerate(use.named) for word in (option, f"@out{i}")]
    if command == "corpus replay":
        printed += run(command, "link.mlir")
        Path("cases/link.mlir").unlink()
    for name in cases if is_for_one else ["location.mlir"]:
        if name.endswith(".mlir") or "CASE" in use.words:
            printed += run(command, name, *named)

    assert printed and CANARY not in printed
    assert not re.search(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]", printed)
    assert not list(Path().rglob("marker"))
    written = files() - planted - {Path("report.md")}
    assert not [path for path in written if CANARY.encode() in path.read_bytes()]
    assert not use.writes or [path for path in written if path.parts[0] != "cache"]


@pytest.fixture
def case(run, whittle, write):
    def call(command):
        write("cases/m.mlir", HEADER + ENTRY + hostile.failing())
        if USES[command].after:
            whittle(*USES[command].after.split())

    return call


@pytest.mark.parametrize(
    "command",
    [
        pytest.param(name, marks=[pytest.mark.slow] * (name in ("survey", "suite run")))
        for name in USES
    ],
)
def test_no_file_of_someone_elses_is_replaced(run, case, command):
    case(command)
    before = files() | {Path("report.md")}
    run(command, "m.mlir")
    # A history refuses a foreign file by its format, and is meant to change.
    written = sorted(p for p in files() - before if p.parts[0] != "cache" and p.suffix != ".db")
    assert bool(written) == USES[command].writes

    def assert_kept(contents):
        for path, content in contents.items():
            path.write_bytes(content)
        Path("new.db").unlink(missing_ok=True)
        run(command, "m.mlir")
        assert {path: path.read_bytes() for path in contents} == contents

    for path in written:
        # These two say which of a site's files are whittle's.
        if not path.match("whittle-*.txt"):
            own = path.read_bytes()
            assert_kept({path: own + b"// my edit\n"})
            path.write_bytes(own)
    if written:
        assert_kept(dict.fromkeys(written, b"mine\n"))


@pytest.mark.parametrize("command", [name for name, use in USES.items() if use.named])
def test_no_output_replaces_an_input(run, case, command):
    case(command)
    words = USES[command].words
    source = "whittle.db" if USES[command].after else "cases/m.mlir"
    Path("alias").symlink_to(source)
    inputs = [source, "alias", *re.findall(r"--db (\S+)", words)]
    before = Path(source).read_bytes()
    for option in USES[command].named:
        for path in inputs:
            value = f"@{path}" if command == "eval" else path
            assert "never changes" in run(command, "m.mlir", option, value)
    assert Path(source).read_bytes() == before
