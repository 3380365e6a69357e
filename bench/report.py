"""How the dashboard's cost grows with the suite: `python -m bench.report`."""

import resource
import tempfile
from pathlib import Path

from bench import measure
from tests import nights, stock

SIZES = 2_000, 20_000
NIGHTS = 30
ROUNDS = 3


def cpu_seconds_of_children() -> float:
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def time_report(database: Path, site: Path) -> tuple[float, float]:
    """Wall and CPU seconds."""
    before = cpu_seconds_of_children()
    wall = measure.seconds([stock.WHITTLE, "suite", "report", "--db", database, "-o", site])
    assert (site / "index.html").exists()
    return wall, cpu_seconds_of_children() - before


def kilobytes(*paths: Path) -> float:
    return sum(path.stat().st_size for path in paths if path.is_file()) / 1000


def page_kilobytes(site: Path) -> tuple[float, float, float]:
    """What the first page loads, what the grid loads before any filter, and the whole site."""
    shared = [site / "assets" / name for name in ("site.css", "site.js", "icon.svg")]
    grid = (
        "cases.html assets/list.js assets/cases.js data/catalog.js data/causes.js data/cases-0.js"
    )
    return (
        kilobytes(site / "index.html", *shared),
        kilobytes(*(site / name for name in grid.split()), *shared),
        kilobytes(*site.rglob("*")),
    )


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        databases = [nights.generate(folder / f"{size}.db", size, NIGHTS).path for size in SIZES]
        # As in a history that whittle wrote itself, the checksums must be there to verify.
        for path in databases:
            stock.run(stock.WHITTLE, "suite", "merge", "--db", path)
        # The sizes take turns, so that a busy moment costs both alike.
        rounds = [
            [time_report(path, folder / f"{path.stem}-{turn}") for path in databases]
            for turn in range(ROUNDS)
        ]
        rows = [
            [*map(min, zip(*times, strict=True)), *page_kilobytes(folder / f"{size}-0")]
            for size, times in zip(SIZES, zip(*rounds, strict=True), strict=True)
        ]
    measure.print_header(
        "Cases", "Wall (s)", "CPU (s)", "First page (kB)", "Grid (kB)", "Site (kB)"
    )
    for size, row in zip(SIZES, rows, strict=True):
        measure.print_row(f"{size:,}", *row[:2], *(f"{value:,.0f}" for value in row[2:]))
    measure.print_row("Growth", *(large / small for small, large in zip(*rows, strict=True)))


if __name__ == "__main__":
    main()
