"""Modules that try to quote a private file, to run a command, or to steer a terminal."""

from pathlib import Path

from tests import stock
from tests.modules import CPU, NEWEST

CANARY = "canary-7f3a"
HEADER = f"// RUN: iree-compile %s {' '.join(CPU)}\n// iree: {NEWEST}\n"
SIGNATURE = "legalization: failed to legalize 'onnx.Nope'"
# The name that IREE's shell would run, which makes an empty file in the working folder.
COMMAND = "k$(touch${IFS}marker).o"

TARGET = """#hal.executable.target<"llvm-cpu", "embedded-elf-x86_64", {cpu = "generic",
  native_vector_size = 16 : index, target_triple = "x86_64-none-elf"}>"""


def plant_canary(folder):
    """A line that is not ASCII is quoted with no caret under it."""
    path = Path(folder, "private", "notes").absolute()
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(f"{CANARY}\né {CANARY}\n")
    return path


def failing(location=None):
    """The first pass fails on it, since ONNX has no such op."""
    place = f" loc({location})" if location else ""
    op = f'torch.operator "onnx.Nope"() : () -> (){place}'
    opset = "torch.onnx_meta.opset_version = 17 : si64"
    return f"func.func @main() attributes {{{opset}}} {{\n  {op}\n  return\n}}\n"


def linking(dictionary):
    """It compiles if the object that `dictionary` describes can be linked."""
    return f"""
hal.executable private @e {{
  hal.executable.variant public @v target({TARGET})
      objects([#hal.executable.object<{dictionary}>]) {{
    hal.executable.export public @f ordinal(0)
        layout(#hal.pipeline.layout<bindings = [#hal.pipeline.binding<storage_buffer>]>)
        count(%device: !hal.device) -> (index, index, index) {{
      %one = arith.constant 1 : index
      hal.return %one, %one, %one : index, index, index
    }}
    builtin.module {{ func.func @f() {{ return }} }}
  }}
}}
func.func @main(%a: tensor<4xf32>) -> tensor<4xf32> {{
  %0 = flow.dispatch @e::@v::@f(%a) : (tensor<4xf32>) -> %a
  return %0 : tensor<4xf32>
}}
"""


def bytecode(text, *flags):
    result = stock.run(
        *stock.opt_command(NEWEST), "--emit-bytecode", *flags, "-o", "made.mlirbc", input=text
    )
    assert result.returncode == 0, result.stderr
    content = Path("made.mlirbc").read_bytes()
    Path("made.mlirbc").unlink()
    return content
