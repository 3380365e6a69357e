"""Holds the folders to the direction of dependence that docs/architecture.md gives."""

import re

from tests import stock

SOURCES = [
    path
    for folder in stock.ROOT.iterdir()
    if not re.match(r"\.|build|tests$", folder.name)
    for path in folder.rglob("*.[ch]")
]


def rows():
    page = (stock.ROOT / "docs/architecture.md").read_text()
    return [
        re.findall(r"`(\w+)/`", cell) for cell in re.findall(r"^\| (`\w+/`[^|]*)\|", page, re.M)
    ]


def includes(path):
    return re.findall(r'^#include "(.*)"', path.read_text(), re.M)


def violations(folder, allowed):
    """The headers outside `allowed` that files in `folder` include."""
    inside = [path for path in SOURCES if path.is_relative_to(stock.ROOT / folder)]
    assert inside
    prefixes = tuple(f"{each}/" for each in [folder, *allowed])
    return [
        f"{path.relative_to(stock.ROOT)} includes {header}"
        for path in inside
        for header in includes(path)
        if not header.startswith(prefixes)
    ]


def test_every_folder_has_a_row():
    folders = {path.relative_to(stock.ROOT).parts[0] for path in SOURCES}
    assert folders == {folder for row in rows() for folder in row}


def test_a_folder_uses_only_the_rows_above_it():
    above = []
    for row in rows():
        for folder in row:
            assert not violations(folder, above)
        above += row


def test_the_evaluator_is_independent_of_the_compiler():
    assert not violations("oracle/eval", ["base", "ir", "oracle/ops"])
    assert not violations("oracle/ops", ["base", "ir", "oracle/eval", "oracle/shapes"])
    assert not violations("oracle/shapes", ["base", "ir", "oracle/eval", "oracle/ops"])


def test_the_emulator_is_apart():
    """It runs in IREE's process, and whittle knows only its protocol."""
    assert not violations("runners/emulator", ["base", "ir"])
    outside = [path for path in SOURCES if "emulator" not in path.parent.parts]
    used = {header for path in outside for header in includes(path) if "/emulator/" in header}
    assert used == {"runners/emulator/protocol.h"}


def test_the_worker_uses_nothing_else():
    assert not violations("runners/compile/worker", [])


def test_each_file_opens_with_its_name_and_subject():
    for path in SOURCES:
        assert path.read_text().startswith(f"// {path.relative_to(stock.ROOT)}: "), path
