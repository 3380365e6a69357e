"""minimized/ replays as recorded, on every release."""

import re
import shutil

import pytest

from tests import stock


def assert_stock_commands_show_it(case, folder):
    for path in case.path.parent.glob(f"{case.path.stem}.*"):
        shutil.copy(path, folder)
    script = " && ".join(re.findall("^// stock: (.*)", case.path.read_text(), re.MULTILINE))
    programs = stock.programs(case.release)
    path = f"{programs}:{programs.parents[1]}/_runtime_libs:{stock.WHITTLE.parent}:/usr/bin:/bin"
    shown = stock.run("sh", "-c", script, env={"PATH": path})
    assert shown.returncode == 1
    assert case.header.get("expect", "[FAILED]") in shown.stdout + shown.stderr


@pytest.mark.parametrize(
    "name", sorted(path.stem for path in (stock.ROOT / "minimized").glob("*.mlir"))
)
def test_entry(whittle, tmp_path, name):
    assert "failing" in whittle("corpus", "replay", name, "--all", code=0).stdout
    case = stock.Case.load(stock.ROOT / "minimized" / f"{name}.mlir")
    if "stock" in case.header:
        return assert_stock_commands_show_it(case, tmp_path)
    result = case.compile()
    assert result.returncode < 0 if case.header["class"] == "crash" else result.returncode == 1
