"""One bug has one signature, two bugs have two, and a stored signature still finds its bug."""

import pytest

from tests import modules, stock

CPU = ["--", *modules.CPU]
NEWEST = ["--iree", modules.NEWEST]
INDEX_PUT = modules.CASES / "aten-index-put-workgroup-write.mlir"
RETYPED = (
    "verifier: 'arith.constant' op failed to verify that all of {value, result} have same type"
)
BLOBS = {"f64": "000000000000F83F0000000000000440", "bf16": "803F0040"}


def reads_blob(op, element):
    """A pass that changes the element type of a constant forgets those whose value is a blob."""
    tensor = f"!torch.vtensor<[2],{element}>"
    return f"""func.func @main(%a: {tensor}) -> {tensor} {{
      %w = torch.vtensor.literal(dense_resource<w> : tensor<2x{element}>) : {tensor}
      %n = torch.aten.neg %a : {tensor} -> {tensor}
      %r = torch.aten.{op} %n, %w : {tensor}, {tensor} -> {tensor}
      return %r : {tensor}
    }}
    {{-# dialect_resources: {{ builtin: {{ w: "0x08000000{BLOBS[element]}" }} }} #-}}
    """


def test_a_fault_in_a_constant_is_signed_without_its_user(check, write):
    def verdict(op, element, release=modules.NEWEST):
        return check(write("m.mlir", reads_blob(op, element)), "--iree", release, *CPU)

    demoted = verdict("maximum", "f64")
    assert (demoted["culprit"]["op"], demoted["culprit"]["line"]) == ("torch.vtensor.literal", 2)
    assert verdict("minimum", "f64")["signature"] == demoted["signature"]
    assert verdict("minimum", "f64", "3.1.0")["signature"] == demoted["signature"]
    # The same words, from another pass.
    widened = verdict("mul.Tensor", "bf16")
    assert widened["message"] == demoted["message"] and widened["pass"] != demoted["pass"]
    assert widened["signature"] != demoted["signature"]


@pytest.mark.slow
def test_an_error_that_has_lost_its_place_keeps_its_signature(check):
    located = check(INDEX_PUT, "--iree", stock.programs("3.11.0"))["signature"]
    assert located.endswith(" in torch.aten.index_put")
    assert check(INDEX_PUT, "--iree", stock.programs("3.6.0"))["signature"] == located


@pytest.fixture
def stored(write):
    """A case with the signature that version 2 of the rules gave it."""
    signature = f"{RETYPED} in torch.aten.maximum"
    header = [
        f"RUN: iree-compile %s {' '.join(modules.CPU)}",
        f"iree: {modules.NEWEST}",
        "class: verifier",
        f"signature: {signature}",
        "whittle-corpus: 1",
        "source: a test",
        f"releases: {modules.NEWEST}=same",
    ]
    text = "".join(f"// {line}\n" for line in header) + reads_blob("maximum", "f64")
    return write("cases/old.mlir", text), signature


def test_a_stored_signature_still_names_its_failure(whittle, check, reduce, stored):
    path, signature = stored
    today = check(path, "--same-as", signature)["signature"]
    assert today != signature
    check(path, "--same-as", signature.replace("maximum", "minimum"), code=125)
    assert "failing" in whittle("corpus", "replay", "--corpus", "cases", code=0).stdout
    result = reduce(path, "--same-as", signature, "--passes=focus", "--no-explain")
    assert (result["signature"], result["ops_after"]) == (today, 1)


def test_a_suite_expects_a_failure_by_its_stored_signature(whittle, stored):
    for _judged_and_then_recalled in range(2):
        whittle("suite", "run", "cases", "--db", "history.db", code=0)


@pytest.mark.slow
def test_a_crash_whose_stack_changes_with_the_heap_is_reduced(reduce, write, tmp_path):
    case = stock.Case.load(modules.CASES / "scf-forall-top-level-crash.mlir")
    body = case.body.replace(
        "  return %stamped", "  %more = math.exp %stamped : tensor<48xf32>\n  return %more"
    )
    # Where the stray pointer lands depends on the very names in the file.
    for name, text in (("whole", case.body), ("more", body)):
        result = reduce(write(f"{name}.mlir", text), "--no-explain", *NEWEST, *CPU)
        assert result["ops_after"] == 2
        assert result["case"].compile().returncode < 0
