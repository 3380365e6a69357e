"""Reads tensors, and finds where two of them differ."""

from pathlib import Path
from typing import Any

import numpy
from numpy.typing import NDArray

Array = NDArray[Any]


def dtype_of(element: str) -> numpy.dtype[Any]:
    if element == "i1":
        return numpy.dtype(numpy.uint8)  # Not bool, which would hide a byte other than 0 and 1.
    kind = element.rstrip("0123456789")
    letter = {"i": "i", "si": "i", "ui": "u", "f": "f"}[kind]
    return numpy.dtype(f"<{letter}{int(element.removeprefix(kind)) // 8}")


def read_raw(path: Path, element: str, shape: list[int]) -> Array:
    content = path.read_bytes()
    if element == "bf16":
        bits = numpy.frombuffer(content, "<u2").astype("<u4") << 16
        return numpy.frombuffer(bits.tobytes(), "<f4").reshape(shape)
    return numpy.frombuffer(content, dtype_of(element)).reshape(shape)


def first_difference(got: Array, want: Array, rtol: float, atol: float) -> str | None:
    """Integers must be equal. NaN is equal to NaN, and an infinity to itself."""
    if got.shape != want.shape or got.dtype != want.dtype:
        return f"is {got.dtype}{list(got.shape)}, not {want.dtype}{list(want.shape)}"
    if want.dtype.kind in "fc":
        wide = numpy.promote_types(want.dtype, numpy.float64)
        with numpy.errstate(all="ignore"):
            same = numpy.isclose(got.astype(wide), want.astype(wide), rtol, atol, equal_nan=True)
    else:
        same = got == want
    if same.all():
        return None
    index = numpy.unravel_index(numpy.argmin(same), want.shape)
    return (
        f"at {[int(i) for i in index]} is {got[index]!s}, not {want[index]!s}"
        f" ({want.size - numpy.count_nonzero(same)} of {want.size} differ)"
    )
