import pytest

from tests import stock

# A reduction consults every newer release in the cache, so these tests see no others. To use
# another without fetching it on each run, give `--iree` its `stock.programs`.
RELEASES = "20240828.999", "2.9.0", "3.0.0", "3.1.0", "3.14.0"
SHARED_SHELVES = "facts", "digests", "importers", "index", "verdicts"


@pytest.fixture(autouse=True)
def fixed_releases(tmp_path_factory, monkeypatch):
    cache = tmp_path_factory.mktemp("cache")
    (cache / "toolchains").mkdir()
    for release in RELEASES:
        real = stock.programs(release).parents[2]
        (cache / "toolchains" / release).symlink_to(real)
    for shelf in SHARED_SHELVES:
        (real.parents[1] / shelf).mkdir(exist_ok=True)
        (cache / shelf).symlink_to(real.parents[1] / shelf)
    monkeypatch.setenv("WHITTLE_CACHE", str(cache))
