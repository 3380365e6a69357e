"""Real GPUs, played by the emulator and by tests/cuda_stub.c, under IREE's real runtime."""

import json
import subprocess
import sys

import pytest

from tests import gpu, modules, planted, stock
from tests.suites import column

pytestmark = gpu.needs_emulator

# Its kernel is called `model_dispatch_0`, which a trivial module's is not.
MODULE = modules.chain("math.absf")
NEWEST = ["--iree", modules.NEWEST]


@pytest.fixture
def hip(monkeypatch):
    """Takes the rules of runners/emulator/hip/injection.h."""

    def call(faults=""):
        monkeypatch.setenv("LD_LIBRARY_PATH", str(gpu.LIBRARY))
        monkeypatch.setenv("WHITTLE_EMULATOR_FAULTS", faults)

    return call


@pytest.fixture
def cuda(monkeypatch):
    def call(fault):
        monkeypatch.setenv("LD_LIBRARY_PATH", str(stock.WHITTLE.with_name("tests") / "cuda_stub"))
        monkeypatch.setenv("CUDA_STUB_FAULT", fault)

    return call


@pytest.fixture
def run(check, write):
    def call(target, *words, code):
        words = *NEWEST, "--input=4x8xf32=-1", f"--target={target}", *words
        return check(write("m.mlir", MODULE), *words, code=code)

    return call


def test_a_gpu_is_used_if_it_can_run_the_code(run, hip):
    assert run("rocm", code=0)["device"] == "hip-emulated"
    absent = run("rocm", "--device=hip", code=125)
    assert (absent["class"], absent["ran"]) == ("no-device", False)
    assert "--device hip-emulated" in absent["message"]
    hip()
    assert run("rocm", code=0)["device"] == "hip"
    assert run("rocm", "--device=hip-emulated", code=0)["device"] == "hip-emulated"
    hip("hipModuleLoadDataEx=209")
    assert run("rocm", code=0)["device"] == "hip-emulated"
    assert run("rocm", "--device=hip", code=125)["class"] == "no-device"


def test_a_kernel_that_does_not_load_is_the_cases_fault(run, hip, cuda):
    hip("hipModuleLoadDataEx@model_dispatch=209")
    assert "hipErrorNoBinaryForGpu" in run("rocm", code=1)["signature"]
    cuda("ptx:model_dispatch")
    verdict = run("cuda", code=1)
    assert verdict["class"] == "runtime-error" and "Unknown symbol 'lost'" in verdict["message"]
    cuda("chip")
    assert run("cuda", code=125)["class"] == "no-device"


def test_a_busy_gpu_is_no_verdict(run, hip, cuda):
    hip("hipMalloc@model_dispatch=2")
    assert run("rocm", code=125)["class"] == "rejected"
    hip("hipModuleLaunchKernel@model_dispatch=701")
    assert run("rocm", code=1)["class"] == "runtime-error"
    cuda("busy")
    assert run("cuda", code=125)["class"] == "rejected"


def test_a_failure_on_a_gpu_is_not_remembered(whittle, write, hip):
    write("cases/a.mlir", f"// input: 4x8xf32=1\n{MODULE}")
    words = "suite", "run", "cases", "--json", *NEWEST, "--target=rocm", "--device=hip"
    hip("hipModuleLaunchKernel=719")
    assert column(json.loads(whittle(*words).stdout), "class") == {"a": "runtime-error"}
    hip()
    results = [json.loads(whittle(*words).stdout) for _ in range(2)]
    assert [each["judged"] for each in results] == [1, 0]
    assert column(results[1], "class") == {"a": "pass"}


def test_runs_on_a_gpu_take_turns(whittle, write, hip, tmp_path):
    hip()
    for name in "abcd":
        write(f"cases/{name}.mlir", f"// input: 4x8xf32=1\n{MODULE}")
    alone = f"""mkdir {tmp_path}/in-use || exit 9
        sleep 0.3; "$REAL" "$@"; status=$?; rmdir {tmp_path}/in-use; exit $status"""
    toolchain = planted.toolchain(tmp_path / "alone", runtime=alone)
    whittle(
        "suite", "run", "cases", "-j4", "--iree", toolchain, "--target=rocm", "--device=hip", code=0
    )


# As ROCm's runtime words them.
@pytest.mark.parametrize(
    "reason, title",
    [
        ("Memory access fault by GPU node-1 on address 0x7f00", "Memory access fault by GPU"),
        (
            "Queue 0x7f aborting with error : HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION: too far",
            "HSA_STATUS_ERROR_MEMORY_APERTURE_VIOLATION",
        ),
        ("HW Exception by GPU node-1 (Agent handle: 0x5) reason :GPU Hang", "GPU Hang"),
    ],
)
def test_an_abort_has_rocms_reason(run, hip, reason, title):
    hip(f"hipModuleLaunchKernel@model_dispatch=abort:{reason}")
    verdict = run("rocm", code=1)
    assert verdict["signature"] == f"runtime-crash: SIGABRT after {title}"
    assert verdict["former_signature"] == "runtime-crash: SIGABRT"


def test_an_illegal_address_is_no_hang(run, cuda):
    cuda("address")
    assert "CUDA_ERROR_ILLEGAL_ADDRESS" in run("cuda", "--timeout=3", code=1)["signature"]


@pytest.mark.slow
def test_a_hang_that_takes_the_gpu_down_is_still_a_hang(check, write, hip, tmp_path):
    hip("hipModuleLaunchKernel=hang")
    down = tmp_path / "down"
    runtime = f"""case "$1" in --list*) test -e {down} && exit 1;; *) touch {down};; esac
        exec "$REAL" "$@" """
    words = "--iree", planted.toolchain(tmp_path / "frail", runtime=runtime), "--timeout=3"
    verdict = check(write("m.mlir", MODULE), "--run", "--target=rocm", "--device=hip", *words)
    assert verdict["signature"] == "runtime-error: it does not finish"


# While a tracer keeps a dead process to itself, its parent cannot reap it, as if it had not died.
TRACER = """import ctypes, pathlib, time
while not (pid := pathlib.Path("pid").read_text().strip()): time.sleep(0.02)
print(ctypes.CDLL(None).ptrace(0x4206, int(pid), 0, 0), flush=True)
time.sleep(60)"""


@pytest.mark.slow
def test_a_process_that_will_not_die_is_left_behind(check, write, tmp_path):
    write("pid", "")
    stuck = planted.toolchain(tmp_path / "stuck", runtime=f"echo $$ >{tmp_path}/pid; exec sleep 60")
    words = write("m.mlir", MODULE), "--run", "--target=cpu", "--iree", stuck, "--timeout=3"
    with subprocess.Popen(
        [sys.executable, "-c", TRACER], stdout=subprocess.PIPE, text=True
    ) as tracer:
        verdict = check(*words)
        is_over_first = tracer.poll() is None
        is_traced = tracer.stdout.readline() == "0\n"
        tracer.kill()
    if not is_traced:
        pytest.skip("one process may not trace another here")
    assert is_over_first and verdict["signature"] == "runtime-error: it does not finish"


TWO_DEVICES = """func.func @main(%x: tensor<4xf32> {iree.abi.affinity = #hal.device.promise<@a>})
    -> (tensor<4xf32> {iree.abi.affinity = #hal.device.promise<@b>}) {
  %0 = arith.addf %x, %x : tensor<4xf32>
  %1 = flow.tensor.transfer %0 : tensor<4xf32> to #hal.device.promise<@b>
  %2 = arith.mulf %1, %1 : tensor<4xf32>
  return %2 : tensor<4xf32>
}"""


@pytest.mark.parametrize("named", [[], ["--device=local-sync", "--device=local-task"]])
def test_a_module_for_two_devices(check, write, named):
    flags = [f"--iree-hal-target-device={each}" for each in ("a=local[0]", "b=local[1]")]
    flags.append("--iree-hal-local-target-device-backends=llvm-cpu")
    words = write("m.mlir", TWO_DEVICES), *NEWEST, "--input=4xf32=3", *named, "--", *flags
    assert check(*words, code=0)["ran"]


def test_the_device_follows_from_any_spelling_of_the_target(check, write):
    words = write("m.mlir", MODULE), "--run", *NEWEST, "--", "--iree-rocm-target=gfx942"
    assert check(*words, "--iree-hal-target-device=gpu=hip", code=0)["device"] == "hip-emulated"
    assert (
        "no 'amdgpu' device"
        in check(*words, "--iree-hal-target-device=amdgpu", code=125)["message"]
    )
