"""Reads the suites in ../shared, and prints their modules in generic form."""

import tarfile
from pathlib import PurePath

from iree.compiler import ir

from tests import stock
from tests.conformance import case

OLDER_RELEASES = ["3.8.0", "3.0.0", "20240828.999"]


def files(name):
    with tarfile.open(stock.SHARED / "suites" / f"{name}.tar.xz") as archive:
        return {PurePath(x.name): archive.extractfile(x).read() for x in archive if x.isfile()}


def generic_form(text):
    """Gives that form and the release that printed it."""
    try:
        # A context would rename a resource whose name it has seen in another module.
        module = ir.Module.parse(text, ir.Context())
        return module.operation.get_asm(print_generic_op_form=True), case.RELEASE
    except ir.MLIRError:
        for release in OLDER_RELEASES:
            printed = stock.run(*stock.opt_command(release), "--mlir-print-op-generic", input=text)
            if printed.returncode == 0:
                return printed.stdout, release
        raise
