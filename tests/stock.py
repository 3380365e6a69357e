"""Drives IREE's own programs, so that tests and benchmarks can judge whittle from outside."""

import functools
import json
import os
import re
import shlex
import subprocess
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parent.parent
SHARED = ROOT.parent / "shared"
WHITTLE = Path(os.environ.get("WHITTLE", ROOT / "build" / "whittle")).resolve()
ENVIRONMENT = dict(os.environ)  # Before any test changes it.

GENERIC_OP = re.compile(r'^\s*(?:%[^=]*= )?"([\w.]+)"\((?:.*?name = "([\w.]+)")?', re.MULTILINE)
NOT_COMPUTE = re.compile(
    r"builtin\.module|\w+\.func|\w+\.(return|yield)|\w+\.const(ant|_shape)?|torch\.constant\.\w+"
    r"|torch\.vtensor\.literal|torch\.prim\.ListConstruct|onnx\.Constant"
)


def run(*words: object, **options: Any) -> subprocess.CompletedProcess[str]:
    return subprocess.run(
        [str(word) for word in words], capture_output=True, text=True, errors="replace", **options
    )


HAS_SANDBOX = run("bwrap --unshare-all --ro-bind / / --proc /proc true", shell=True).returncode == 0
# What `triage` needs to work on this machine.
TRIAGE = ("triage",) if HAS_SANDBOX else ("triage", "--trust")


def whittle_json(*words: object) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(run(WHITTLE, words[0], "--json", *words[1:]).stdout)
    return result


@functools.cache
def programs(release: str) -> Path:
    """The folder of a release's programs. It is fetched if need be, into the user's own cache."""
    listed = json.loads(run(WHITTLE, "toolchain", "add", "--json", release, env=ENVIRONMENT).stdout)
    assert "error" not in listed, listed
    [folder] = [row["path"] for row in listed["toolchains"] if row["version"] == release]
    return Path(folder) / "iree/compiler/_mlir_libs"


def opt_command(release: str) -> list[object]:
    folder = programs(release)
    if (folder / "iree-opt").exists():
        return [folder / "iree-opt"]
    return [WHITTLE.with_name("whittle-worker"), "opt", folder / "libIREECompiler.so"]


def compute_ops(path: Path, release: str) -> list[str]:
    """Counts the ops of a named linalg op's hidden body too."""
    printed = run(*opt_command(release), path, "--mlir-print-op-generic")
    assert printed.returncode == 0, printed.stderr
    kinds = [
        carried if name == "torch.operator" else name
        for name, carried in GENERIC_OP.findall(printed.stdout)
    ]
    return [kind for kind in kinds if not NOT_COMPUTE.fullmatch(kind)]


@dataclass
class Case:
    path: Path
    header: dict[str, str]
    body: str

    @staticmethod
    def load(path: Path) -> "Case":
        text = path.read_text()
        match = re.match(r"(?://.*\n)*", text)
        assert match
        header = dict(re.findall(r"^// ([\w-]+): (.*)", match[0], re.MULTILINE))
        return Case(path, header, text[match.end() :])

    @property
    def release(self) -> str:
        return self.header["iree"]

    @property
    def flags(self) -> list[str]:
        return shlex.split(self.header["RUN"])[2:]

    def command(self, release: str | None = None) -> list[str]:
        compiler = programs(release or self.release) / "iree-compile"
        known = _help(compiler)
        chip = next(
            name
            for name in ("--iree-rocm-target=", "--iree-hip-target=", "--iree-rocm-target-chip=")
            if name in known
        )
        flags = [re.sub(r"--iree-(hip|rocm)-target(-chip)?=", chip, flag) for flag in self.flags]
        return [str(compiler), str(self.path), *flags, "-o", os.devnull]

    def compile(self, release: str | None = None) -> subprocess.CompletedProcess[str]:
        return run(*self.command(release), timeout=float(self.header.get("timeout", 300)))


@functools.cache
def _help(compiler: Path) -> str:
    return run(compiler, "--help-hidden").stdout
