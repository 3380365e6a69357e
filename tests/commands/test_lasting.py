"""Only what will be so again is remembered, and the machine's troubles are not IREE's."""

import json
import os
import shutil
import signal

import pytest

from tests import planted, stand_ins, stock
from tests.modules import GOOD, NEWEST, generic_chain
from tests.suites import column, fails

COPY = "func.func @main(%x: tensor<4xf32>) -> tensor<4xf32> { return %x : tensor<4xf32> }"
# What a compiler does only the first time, and the class that whittle then gives.
MISHAPS = {
    "waits": ("exec sleep 60", "timeout"),
    "suspended": ("kill -STOP $$", "rejected"),
    "killed": ("kill -KILL $$", "rejected"),
    "no-memory": ("echo 'LLVM ERROR: out of memory' >&2; kill -ABRT $$", "out-of-memory"),
    "no-thread": (
        "echo 'LLVM ERROR: no thread: Resource temporarily unavailable' >&2; kill -6 $$",
        "rejected",
    ),
    "no-room": (fails("cannot write: No space left on device"), "rejected"),
}


@pytest.mark.parametrize("mishap", MISHAPS)
def test_a_suite_tries_again_after_a_mishap(suite, tmp_path, mishap):
    commands, kind = MISHAPS[mishap]
    suite.publish()
    suite.add("a", f"mkdir {tmp_path}/once 2>/dev/null || exit 0; {commands}")
    suite.add("b", fails("no widget"))
    assert column(suite.run("--timeout=1"), "class") == {"a": kind, "b": "compile-error"}
    result = suite.run("--timeout=1")
    assert (result["judged"], column(result, "class")["a"]) == (1, "pass")


@pytest.mark.parametrize("mishap", MISHAPS)
def test_bisect_tries_again_after_a_mishap(write, local_index, whittle, tmp_path, mishap):
    script = stand_ins.compiler(".").replace(
        "exit 0\n",
        f"exit 0\nmkdir {tmp_path}/once 2>/dev/null || exit 0; {MISHAPS[mishap][0]}\n",
        1,
    )
    write(f"cache/toolchains/2.9.0/{stand_ins.COMPILER}", script)
    write(f"cache/toolchains/3.0.0/{stand_ins.COMPILER}", stand_ins.compiler("X"))
    write("bin/pip3", "#!/bin/sh\nexit 1\n")
    words = write("m.mlir", GOOD), "--good", "2.9.0", "--bad", "3.0.0", "--timeout=1"
    path = {"PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}
    whittle("bisect", *words, code=2, env=os.environ | path)
    result = json.loads(whittle("bisect", "--json", *words, code=0, env=os.environ | path).stdout)
    assert (result["first_bad"], result["compiles"]) == ("3.0.0", 1)


def test_a_mishap_in_a_later_step_counts_too(suite, tmp_path):
    """The compile of a single addition is what confirms that the flags are not to blame."""
    suite.publish()
    probe = f'case "$1" in */probe.mlir) test -e {tmp_path}/go || kill -KILL $$;; esac\n'
    suite.compiler.write_text(suite.compiler.read_text().replace("\n", f"\n{probe}", 1))
    suite.add("a", fails("no widget"))
    suite.run()
    (tmp_path / "go").touch()
    result = suite.run()
    assert (result["judged"], column(result, "class")) == (1, {"a": "compile-error"})


@pytest.mark.parametrize(
    "wrapper",
    ['#!/bin/sh\nexec "$BUILD" "$@"\n', "#!/usr/bin/env build\n", None],
    ids=["variable", "path", "program"],
)
def test_the_compiler_behind_a_wrapper_may_change(suite, write, monkeypatch, wrapper):
    """The last one is no script, but neither does it hold a compiler."""
    suite.add("a")
    build = write("bin/build", "#!/bin/sh\n")
    monkeypatch.setenv("BUILD", str(build))
    monkeypatch.setenv("PATH", str(build.parent), prepend=":")
    if wrapper:
        suite.compiler.write_text(wrapper)
    else:
        shutil.copy("/bin/true", suite.compiler)
    suite.run(code=0)
    assert suite.run(code=0)["judged"] == 1
    build.write_text(f'#!/bin/sh\ncase "$*" in */a.mlir*) {fails("a new bug")};; esac\n')
    assert column(suite.run(), "class") == {"a": "compile-error" if wrapper else "pass"}


def test_a_real_compiler_is_remembered_unless_its_runtime_is_a_script(whittle, write, tmp_path):
    write("cases/a.mlir", f"// input: 4xf32=1\n{COPY}")
    build = tmp_path / "build"
    build.mkdir()
    for name in "iree-compile", "iree-lld", "libIREECompiler.so":
        (build / name).symlink_to(stock.programs(NEWEST) / name)
    runtime = build / "iree-run-module"
    runtime.symlink_to(planted.runtime_of(NEWEST))

    def judged():
        words = "suite", "run", "cases", "--json", "--iree", build / "iree-compile"
        return json.loads(whittle(*words, code=0).stdout)["judged"]

    assert [judged(), judged()] == [1, 0]
    runtime.unlink()
    write(runtime, f'#!/bin/sh\nexec {planted.runtime_of(NEWEST)} "$@"\n')
    assert [judged(), judged()] == [1, 1]


FILL = """// input: f32=2
func.func @main(%a: tensor<f32>) -> tensor<500000xf32> {
  %v = tensor.extract %a[] : tensor<f32>
  %0 = tensor.empty() : tensor<500000xf32>
  %1 = linalg.fill ins(%v : f32) outs(%0 : tensor<500000xf32>) -> tensor<500000xf32>
  return %1 : tensor<500000xf32>
}
"""


def test_a_full_disk_on_the_other_machine(disks, write, tmp_path):
    far = 'mount --bind "$0" /tmp && cd / && exec "$@"'
    via = write("via", f"#!/bin/sh\nexec unshare -m sh -c '{far}' {tmp_path}/far \"$@\"\n")
    words = "check", write("m.mlir", FILL), "--iree", NEWEST, "--run-via", via
    runtime = planted.runtime_of(NEWEST).stat().st_size
    disks.small("far")
    # First the runtime does not fit, and then its results do not.
    for size in runtime // 2, runtime + 1_000_000:
        disks.resize("far", size)
        assert "No space left" in disks.whittle(*words, code=2).stderr
        assert disks.files("far") == []
    disks.resize("far", runtime + 3_000_000)
    disks.whittle(*words, code=0)


def test_a_kill_on_the_other_machine(check, write, tmp_path):
    runtime = f'mkdir {tmp_path}/once 2>/dev/null && kill -KILL $$\n"$REAL" "$@"'
    killed = planted.toolchain(tmp_path / "killed", runtime=runtime)
    check(write("m.mlir", COPY), "--input=4xf32=1", "--iree", killed, "--run-via=env", code=0)


@pytest.mark.parametrize("again, kind", [("false", "rejected"), ("true", "runtime-error")])
@pytest.mark.slow
def test_a_hang_on_the_other_machine_must_come_twice(check, write, tmp_path, again, kind):
    runtime = f'{{ mkdir {tmp_path}/once || {again}; }} 2>/dev/null && exec sleep 60\n"$REAL" "$@"'
    stalling = planted.toolchain(tmp_path / "stalling", runtime=runtime)
    words = write("m.mlir", COPY), "--input=4xf32=1", "--iree", stalling, "--timeout=2"
    assert check(*words, "--run-via=env", code=None)["class"] == kind


@pytest.mark.parametrize("mishap", ["kill -KILL $$", "exec sleep 60"])
def test_a_journal_keeps_no_answer_that_a_mishap_gave(write, whittle, reduce, tmp_path, mishap):
    """Until whittle is interrupted, the one candidate that is right meets the mishap."""
    write("m.mlir", generic_chain(2))
    write(
        "t.sh",
        f"""#!/bin/sh
grep -q test.op1 m.mlir || exit 1
test -e {tmp_path}/go && exit
grep -q test.op0 m.mlir || {{ touch {tmp_path}/struck; {mishap}; }}
test -e {tmp_path}/struck || exit 0
touch {tmp_path}/go; kill -INT $PPID; exec sleep 60
""",
    )
    words = "m.mlir", "--test", "t.sh", "-j1", "--passes", "ops", "--timeout=1"
    whittle("reduce", "-o", "out.mlir", *words, code=-signal.SIGINT)
    result = reduce(*words)
    assert "resuming" in result["notes"] and result["ops_after"] == 1


# MLIR verifies on its thread pool before it dumps custom syntax, and that can deadlock.
DEADLOCKING_TOOL = """#!/bin/sh
case "$*" in *--fail*) ;; *) exec OPT "$@";; esac
case "$*" in
*-print-op-generic* | *-disable-threading*) ;;
*-print-ir-after-failure*) exec sleep 60;;
esac
echo "$1:2:3: error: no widget" >&2
exit 1
"""


@pytest.mark.parametrize("flags", [[], ["--mlir-print-ir-tree-dir=dumps"]], ids=["plain", "files"])
def test_a_dump_does_not_deadlock(check, write, flags):
    opt = " ".join(map(str, stock.opt_command(NEWEST)))
    tool = write("my-opt", DEADLOCKING_TOOL.replace("OPT", opt))
    verdict = check(write("m.mlir", GOOD), "--tool", tool, "--timeout=5", "--", "--fail", *flags)
    assert verdict["signature"].startswith("compile-error: no widget")
