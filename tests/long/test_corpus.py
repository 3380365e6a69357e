"""minimized/ replays as recorded, on every release."""

import pytest

from tests import stock


@pytest.mark.parametrize(
    "name", sorted(path.stem for path in (stock.ROOT / "minimized").glob("*.mlir"))
)
def test_entry(whittle, name):
    assert "failing" in whittle("corpus", "replay", name, "--all", code=0).stdout
    case = stock.Case.load(stock.ROOT / "minimized" / f"{name}.mlir")
    result = case.compile()
    assert result.returncode < 0 if case.header["class"] == "crash" else result.returncode == 1
