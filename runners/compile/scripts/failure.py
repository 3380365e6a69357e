"""How a script tells whittle why it failed, and what the user can do about that."""

from __future__ import annotations

import json
import sys
import traceback
from pathlib import Path
from typing import NoReturn

OTHER_IMPORTER = "try the importer of another release, with --iree"


def fail(message: str | None, cure: str | None = None, blames_machine: bool = False) -> NoReturn:
    """With no message, whittle takes the exception that is being handled."""
    if sys.exc_info()[1]:
        traceback.print_exc()
    failure = {"message": message, "cure": cure, "blames_machine": blames_machine}
    Path(sys.argv[-1]).with_name("failure.json").write_text(json.dumps(failure))
    sys.exit(1)


def summary(error: BaseException) -> str:
    lines = str(error).strip().splitlines()
    return f"{type(error).__name__}: {lines[0][:300] if lines else ''}"
