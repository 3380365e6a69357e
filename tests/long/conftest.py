"""Gives pytest the option `--part`, by which `ci/full` chooses among the long checks."""

from tests.long import parts


def pytest_addoption(parser):
    names = sorted({line.part for line in parts.LINES})
    parser.addoption("--part", choices=names, help="run only this part of tests/long/parts.txt")


def pytest_collection_modifyitems(config, items):
    if part := config.getoption("--part", None):
        chosen, others = [], []
        for item in items:
            line = parts.line_of(item.nodeid)
            (chosen if line and line.part == part else others).append(item)
        config.hook.pytest_deselected(items=others)
        items[:] = chosen
