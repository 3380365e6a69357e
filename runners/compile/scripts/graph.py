"""Reads a function as reducer/output/graph.c describes it."""

from __future__ import annotations

import json
import math
import re
from pathlib import Path
from typing import Any

import numpy as np

ESCAPES = {b"n": b"\n", b"t": b"\t"}


class Inexpressible(Exception):
    """The framework has no way to say what the module says."""


def load(path: str) -> Any:
    return json.loads(Path(path).read_text(encoding="utf-8"))


def raw(array: Any) -> bytes:
    """Every element's bytes, even for a splat."""
    return bytes.fromhex(array["hex"]) * (math.prod(array["shape"]) if array["is_splat"] else 1)


def numbers(attribute: Any) -> Any:
    """A number, or a list of them."""
    kind, bits = re.findall(r"([a-z]+)(\d+)", attribute["element"])[0]
    dtype = "?" if bits == "1" else f"<{kind[0]}{int(bits) // 8}"
    return np.frombuffer(raw(attribute), dtype).reshape(attribute["shape"]).tolist()


def strings(attribute: Any) -> list[bytes]:
    def unescape(match: re.Match[bytes]) -> bytes:
        return bytes.fromhex(match[1].decode()) if match[1] else ESCAPES.get(match[2], match[2])

    quoted = re.findall(rb'"((?:\\.|[^"\\])*)"', attribute["text"].encode())
    return [re.sub(rb"\\(?:([0-9A-Fa-f]{2})|(.))", unescape, each) for each in quoted]
