"""--speed, on injected times. tests/long has more, and real ones."""

import re
from pathlib import Path

from tests import timed
from tests.suites import changes, column, query
from tests.timed import NEW, NEWER, OLD, SPEED, timings

release, night = timed.release, timed.night

WRONG = 'def edit(text): return text.replace("arith.negf", "math.absf")'


def test_a_slowdown_has_its_ratio_and_interval(check, release):
    release(OLD, 2)
    release(NEW, 6, 7, 8, 9, 10, 20)
    verdict = check(*SPEED)
    speed = verdict["speed"]
    assert (verdict["class"], verdict["slowdown"], speed["interval"]) == ("slow", 4.25, [3, 10])
    assert (speed["seconds"], speed["baseline_seconds"], speed["clock"]) == (0.0085, 0.002, "cpu")
    assert timings()[:12] == [NEW, OLD, OLD, NEW] * 3


def test_only_a_clear_loss_is_slow(check, release):
    for old, new, words, verdict, code in [
        ([2], [2.8], ["--slow-ratio", "1.2"], "slow", 1),
        ([2], [2, 2, 2, 2, 2, 50, 2, 2, 2], [], "pass", 0),
        ([2], [2, 5], [], "inconclusive", 125),
        (["crash"], [9], [], "inconclusive", 125),
    ]:
        release(OLD, *old)
        release(NEW, *new)
        assert check(*SPEED, *words, code=code)["class"] == verdict


def test_a_wrong_build_is_neither_slow_nor_a_measure(check, release):
    release(OLD, 1, edit=WRONG)
    release(NEW, 9)
    assert check("m.mlir", "--speed", "--iree", OLD, "--against", NEW)["class"] == "mismatch"
    assert not timings()
    assert check(*SPEED, code=125)["class"] == "inconclusive"


def test_mistakes(whittle, write):
    write("m.mlir", timed.NEGATION)
    speed = "--speed", "--against", "3.1.0"
    for words, message in [
        (["check", "--speed"], "--against"),
        (["check", "--slow-ratio", "2"], "--speed"),
        (["check", *speed, "--slow-ratio", "0.5"], "--slow-ratio"),
        (["check", *speed, "--no-run"], "--no-run"),
        (["bisect", "--speed", "--slower-than", "3"], "--slower-than"),
    ]:
        assert message in whittle(*words, "m.mlir", "--iree", "3.14.0", code=2).stderr


def test_a_reduction_keeps_the_slow_op_and_its_baseline(check, reduce, release):
    release(OLD, 1)
    release(NEW, 5)
    result = reduce(*SPEED)
    case = result["case"]
    assert re.findall(r"= (\w+\.\w+)", case.body) == ["linalg.matmul"]
    assert (result["after"]["slowdown"], case.header["against"]) == (5, OLD)
    assert check("out.mlir")["signature"] == "slow: lost time in linalg.matmul"


def test_a_suite_holds_each_case_against_its_last_good_night(whittle, release, night):
    release(OLD, 2)
    assert column(night(OLD, 0), "slowdown") == {"matmul": None, "negation": None}
    # Small losses add up.
    release(NEW, 2.6)
    assert column(night(NEW, 0), "slowdown") == {"matmul": 1.3, "negation": 1}
    release(NEWER, 3.4)
    result = night(NEWER, 1)
    assert column(result, "slowdown") == {"matmul": 1.7, "negation": 1}
    assert (changes(result), result["runs"][0]["slow"]) == ({"new": ["matmul"]}, 1)
    assert query("whittle.db", "SELECT min(compile_cpu_seconds) > 0 FROM verdicts") == [(1,)]
    whittle("suite", "report", code=0)
    assert (
        "1.7"
        in re.search(r'id="slower".*?</section>', Path("site/index.html").read_text(), re.S)[0]
    )
