"""Unpacks StableHLO's test data into the folder that is its argument."""

import sys
from pathlib import Path

from tests.conformance import archives, case


def main(suite):
    for path, content in archives.files("stablehlo").items():
        if path.suffix == ".mlir":
            original = content.decode()
            generic, release = archives.generic_form(original)
            described = case.Case(path.stem, case.op_names(generic), release=release)
            case.save(described, suite, original, generic)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
