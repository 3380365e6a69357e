"""--speed on injected times, beyond what tests/commands has time for."""

from tests import stand_ins, timed
from tests.suites import column
from tests.timed import NEW, NEWER, OLD, SPEED, timings

release, night = timed.release, timed.night


def test_other_flags_are_a_baseline(check, release, local_index):
    release(NEW, 4, 1, 1, 4)
    flags = f"{timed.FLAGS} --iree-opt-const-eval=false"
    assert check("m.mlir", "--speed", f"--against={flags}")["slowdown"] == 4


def test_the_emulated_gpu_is_not_timed(check, release, write, local_index):
    release(OLD, 1)
    release(NEW, 9)
    rocm = "--iree-hal-target-backends=rocm --iree-rocm-target=gfx942"
    write("m.mlir", timed.NEGATION.replace(timed.FLAGS, rocm))
    verdict = check(*SPEED, "--iree", NEW, code=125)
    assert (verdict["class"], verdict["ran"], timings()) == ("inconclusive", True, [])


def test_bisect_finds_where_it_was_slow(bisect, release, local_index):
    for version, time in (OLD, 1), (NEW, 5), (NEWER, 1.1):
        release(version, time)
    stand_ins.make_wheel(local_index, NEWER)
    result = bisect(*SPEED)
    assert (result["last_good"], result["first_bad"], result["fixed_in"]) == (OLD, NEW, NEWER)


def test_a_build_that_is_gone_is_known_by_its_recorded_time(night, tmp_path):
    build = timed.toolchain(tmp_path / "build", 2)
    night(build, 0)
    timed.toolchain(build, 6)
    assert column(night(build, 1), "slowdown") == {"matmul": 3, "negation": 1}
