"""Plants a fault in a module's text. A wrapper compiler holds a copy of this file."""

import re


def scale(text: str, op: str, factor: float, nth: int | None = None) -> str:
    """Multiplies the result of each op whose line goes on with the pattern `op` after its `=`, or
    of just one. It takes torch's syntax and StableHLO's."""
    pattern = rf"^ *(%\w+) = (?={op}).* ((?:!torch.v)?tensor<\S*>) *$"
    lines = list(re.finditer(pattern, text, re.MULTILINE))
    for line in reversed(lines if nth is None else lines[nth : nth + 1]):
        name, kind = line[1], line[2]
        sound, scalar = f"%sound{line.start()}", f"%factor{line.start()}"
        if kind.startswith("tensor"):
            constant = f"stablehlo.constant dense<{factor:.9e}> : {kind}"
            product = f"stablehlo.multiply {sound}, {scalar} : {kind}"
        else:
            constant = f"torch.constant.float {factor:.9e}"
            product = f"torch.aten.mul.Scalar {sound}, {scalar} : {kind}, !torch.float -> {kind}"
        added = f"\n  {scalar} = {constant}\n  {name} = {product}"
        text = text[: line.start()] + line[0].replace(name, sound, 1) + added + text[line.end() :]
    return text
