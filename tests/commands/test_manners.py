"""Help, suggestions, colour, the manual, completion and the doctor."""

import contextlib
import json
import os
import pty
import re
import shutil
import subprocess

import pytest

from tests import stock

ADD = """"func.func"() <{function_type = () -> i32, sym_name = "f"}> ({
  %0 = "arith.constant"() <{value = 1 : i32}> : () -> i32
  %1 = "no.such_op"(%0) : (i32) -> i32
  "func.return"(%1) : (i32) -> ()
}) : () -> ()
"""
# The commands of the contract.
PROMISED = ["check", "reduce", "bisect", "triage", "eval", "diff", "suite run", "suite report"]
PROMISED += ["toolchain list", "toolchain add", "toolchain remove", "doctor"]


def commands(whittle):
    return re.findall(r"^  (\w+(?: \w+)?)  ", whittle("--help", code=0).stdout, re.M)


def options(whittle, command):
    printed = whittle(*command.split(), "--help", code=0).stdout
    return re.findall(r"^  (?:-\w, )?(--[\w-]+)", printed, re.M)


def on_terminal(*words, **variables):
    ours, theirs = pty.openpty()
    environment = {k: v for k, v in os.environ.items() if k != "NO_COLOR"} | {"TERM": "xterm"}
    command = [stock.WHITTLE, *words]
    with subprocess.Popen(command, stdout=theirs, stderr=theirs, env=environment | variables):
        os.close(theirs)
        printed = b""
        with contextlib.suppress(OSError):
            while piece := os.read(ours, 4096):
                printed += piece
    os.close(ours)
    return printed.decode()


def test_every_help_opens_with_an_example_of_its_own_options(whittle):
    listed = commands(whittle)
    assert set(PROMISED) <= set(listed)
    for command in listed:
        example = whittle("help", *command.split(), code=0).stdout.splitlines()[0]
        assert example.startswith(f"Example: whittle {command} ")
        used = re.findall(r" (--[\w-]+)", example.split(" -- ")[0])
        assert set(used) <= set(options(whittle, command))
    assert whittle("suite", "-h", code=0).stdout.startswith("Example: whittle suite run ")


@pytest.mark.parametrize(
    ("words", "advice"),
    [
        ("redcue", "did you mean 'reduce'"),
        ("--verison", "did you mean '--version'"),
        ("replay", "did you mean 'corpus replay'"),
        ("m.mlir", "did you mean 'check m.mlir'"),
        ("suite reprot", "did you mean 'suite report'"),
        ("corpus lsit", "did you mean 'corpus list'"),
        ("toolchain ad 3.0.0", "did you mean 'toolchain add'"),
        ("toolchain", "one of add, list, remove"),
        ("reduce m.mlir -output x", "did you mean '--output'"),
        ("reduce m.mlir -json", "did you mean '--json'"),
        ("check m.mlir --keep x", "it is for reduce"),
        ("check m.mlir -iree-opt-level=O2", "goes after '--'"),
        ("check m.mlir --timeout 1,5", "decimal comma"),
        ("completion csh", "bash, zsh or fish"),
    ],
)
def test_a_mistake_gets_advice(whittle, write, words, advice):
    write("m.mlir", ADD)
    assert advice in whittle(*words.split(), code=2).stderr


def test_an_option_of_another_verb_is_noted(whittle):
    assert "no use for --all" in whittle("corpus", "--all", "list", code=0).stderr


def test_version(whittle):
    assert re.fullmatch(r"whittle \d+\.\d+\.\d+\n", whittle("--version", code=0).stdout)


def test_colour_and_progress_go_only_to_a_terminal(whittle, write):
    write("m.mlir", ADD)
    write("slow-opt", "#!/bin/sh\nsleep 0.3\necho 'm.mlir:1:1: error: no' >&2\nexit 1\n")
    words = ["check", "m.mlir", "--tool", "./slow-opt"]
    piped = whittle(*words)
    assert not re.search("[\033\r]", piped.stdout + piped.stderr)
    assert re.search("running .*\033\\[1;3", on_terminal(*words), re.S)
    refused = on_terminal(*words, NO_COLOR="1")
    assert "running" in refused and "\033" not in refused
    assert "\033[" in on_terminal(*words, NO_COLOR="")
    assert not re.search("\033|running", on_terminal(*words, TERM="dumb"))
    assert "\033" not in on_terminal(*words, "--json")


def test_the_manual_has_every_option_and_is_clean_roff(whittle):
    page = whittle("manual", code=0).stdout
    groff = ["groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=300n"]
    shown = subprocess.run(groff, input=page, text=True, capture_output=True, check=True)
    assert not shown.stderr
    for command in commands(whittle):
        section = re.search(
            rf"^   whittle {command}\b.*?(?=^ {{0,3}}\w)", shown.stdout, re.M | re.S
        )
        assert all(each in section[0] for each in options(whittle, command) if each != "--help")


COMPLETIONS = [
    ("whittle red", "reduce"),
    ("whittle suite rep", "report"),
    ("whittle reduce m.mlir --time-l", "--time-limit"),
    ("whittle suite run --sha", "--shard --shards"),
    ("whittle check --iree 3.14", "3.14.0"),
    ("whittle toolchain add 2.", "2.9.0"),
]


@pytest.mark.parametrize(("line", "wanted"), [*COMPLETIONS, ("whittle check m -- --ru", "")])
def test_bash_completes(whittle, line, wanted):
    script = whittle("completion", "bash", code=0).stdout
    script += f"COMP_WORDS=({line}) COMP_CWORD={line.count(' ')}; _whittle; echo ${{COMPREPLY[*]}}"
    assert stock.run("bash", "-c", script).stdout.strip() == wanted


@pytest.mark.parametrize(("line", "wanted"), COMPLETIONS)
def test_fish_completes(whittle, write, tmp_path, line, wanted):
    write("whittle.fish", whittle("completion", "fish", code=0).stdout)
    script = f"function whittle; end; source whittle.fish; complete -C '{line}'"
    printed = stock.run("env", f"HOME={tmp_path}", "fish", "-N", "-c", script).stdout
    offered = [each.split("\t")[0] for each in printed.splitlines()]
    assert [each for each in offered if each.startswith(line.split()[-1])] == wanted.split()


def test_zsh_completes(whittle, write, tmp_path):
    write("functions/_whittle", whittle("completion", "zsh", code=0).stdout)
    write(".zshrc", f"fpath+=({tmp_path}/functions); autoload compinit; compinit -u -D")
    write("bin/whittle", '#!/bin/sh\necho "$@" >> typed\n')
    lines = ["red\t", "suite rep\t", "reduce m --time-l\t", "check --iree 3.14\t"]
    typing = "".join(f"zpty -w z $'whittle {line}'; " for line in lines)
    script = f"zmodload zsh/zpty; zpty z zsh -d -i; {typing} zpty -w z exit; zpty -r z >/dev/null"
    path = f"PATH={tmp_path}/bin:{os.environ['PATH']}"
    stock.run("env", f"ZDOTDIR={tmp_path}", path, "zsh", "-f", "-c", script)
    typed = (tmp_path / "typed").read_text().splitlines()
    assert typed == ["reduce", "suite report", "reduce m --time-limit", "check --iree 3.14.0"]


def checkup(whittle, *words, code):
    answer = json.loads(whittle("doctor", "--json", *words, code=code).stdout)
    assert answer["works"] == (code == 0)
    assert all((each["status"] == "ok") == (each["cure"] is None) for each in answer["checks"])
    return {each["name"]: each for each in answer["checks"]}


def test_doctor_finds_a_release_and_its_devices(whittle):
    checks = checkup(whittle, "--iree", "3.14.0", code=0)
    healthy = ["scratch", "cache", "pip", "toolchain", "compiler", "cpu", "openblas", "corpus"]
    assert [checks[name]["status"] for name in healthy] == ["ok"] * len(healthy)
    has_emulator = stock.WHITTLE.with_name("emulator").exists()
    assert (checks["emulator"]["status"] == "ok") == has_emulator
    assert checks["rocm"]["status"] == "ok" or not has_emulator


def test_doctor_has_cures_for_a_bare_machine(whittle, tmp_path, monkeypatch):
    monkeypatch.setenv("WHITTLE_CACHE", str(tmp_path / "cache"))
    assert "toolchain add" in checkup(whittle, "--iree", "3.0.0", code=0)["toolchain"]["cure"]
    assert not list((tmp_path / "cache/toolchains").iterdir())
    monkeypatch.setenv("PATH", str(tmp_path))
    checks = checkup(whittle, code=1)
    assert "python3-pip" in checks["pip"]["cure"] and "bubblewrap" in checks["sandbox"]["cure"]


def test_doctor_finds_what_is_broken(whittle, write, monkeypatch):
    write("iree-compile", f"#!/bin/sh\nexec {shutil.which('false')}\n")
    checks = checkup(whittle, "--iree", "./iree-compile", code=1)
    assert "--iree" in "".join(
        each["cure"] for each in checks.values() if each["status"] == "broken"
    )
    monkeypatch.setenv("WHITTLE_CACHE", str(write("a-file", "")))
    assert "WHITTLE_CACHE" in checkup(whittle, code=1)["cache"]["cure"]
