"""SmolLM2-135M, a Llama, with its real weights: whole in bf16, or its first layers in any type."""

import gzip
import json
import re
import struct
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from tests import stock
from tests.conformance import cache

EXPORT = stock.SHARED / "faults/models/smollm2-bf16.mlir.gz"
TOKENS = EXPORT.with_name("smollm2-bf16.input.npy")
LAYERS = 30
FLAGS = ["--iree-hal-target-backends=llvm-cpu", "--iree-llvmcpu-target-cpu=generic"]
DOWNLOAD = """from huggingface_hub import hf_hub_download
print(hf_hub_download("HuggingFaceTB/SmolLM2-135M-Instruct", "model.safetensors"))"""
# PyTorch's numbers for them.
DTYPES = {"bf16": 15, "f16": 5, "f32": 6}


@dataclass
class Model:
    path: Path
    weights: Path

    def check(self, toolchain: object) -> list[object]:
        """The words of the command."""
        words = ["check", self.path, "--iree", toolchain, "--timeout=1200", f"--input=@{TOKENS}"]
        return [*words, f"--parameters=model={self.weights}", "--", *FLAGS]


def _keep_layers(text: str, layers: int) -> str:
    """Gives the last norm what the first layer that goes would have got."""
    lines = text.splitlines(keepends=True)

    def find(pattern: str) -> int:
        return next(i for i, line in enumerate(lines) if re.search(pattern, line))

    def residual_before(weight: str) -> tuple[int, str]:
        load = find(rf"global.load @\S*{weight}")
        last = max(i for i in range(load) if "= torch.aten.add.Tensor" in lines[i])
        return last + 1, lines[last].split()[0]

    end, kept = residual_before(rf"layers\.{layers}\.input_layernorm")
    start, dropped = residual_before(r"model\.norm\.")
    tail = re.sub(rf"{dropped}\b", kept, "".join(lines[start:]))
    body = "".join(lines[:end]) + tail
    return re.sub(
        r"^ *util.global private (@\S+) .*\n",
        lambda line: line[0] if f"load {line[1]} " in body else "",
        body,
        flags=re.MULTILINE,
    )


def _write_weights(path: Path, text: str, element: str) -> None:
    source = stock.run(cache.FRAMEWORKS_PYTHON, "-c", DOWNLOAD, check=True).stdout.split()[-1]
    content = Path(source).read_bytes()
    [size] = struct.unpack("<Q", content[:8])
    index, pieces, offset = {}, [], 0
    for name, entry in json.loads(content[8 : 8 + size]).items():
        # The export has the tied embedding under the name of the head.
        key = "m.lm_head.weight" if "embed_tokens" in name else f"m.{name}"
        if f'"{key}"' not in text:
            continue
        first, last = (8 + size + each for each in entry["data_offsets"])
        raw = content[first:last]
        if element != "bf16":
            wide = (np.frombuffer(raw, "u2").astype("u4") << 16).view("f4")
            raw = wide.astype({"f16": "f2", "f32": "f4"}[element]).tobytes()
        place = [offset, offset + len(raw)]
        index[key] = {"dtype": element.upper(), "shape": entry["shape"], "data_offsets": place}
        pieces.append(raw)
        offset += len(raw)
    header = json.dumps(index).encode()
    header += b" " * (-(len(header) + 8) % 64)
    path.write_bytes(b"".join([struct.pack("<Q", len(header)), header, *pieces]))


def write(folder: Path, element: str = "bf16", layers: int = LAYERS) -> Model:
    text = gzip.decompress(EXPORT.read_bytes()).decode()
    if layers < LAYERS:
        text = _keep_layers(text, layers)
    text = text.replace("bf16", element)
    text = re.sub(
        r"torch.constant.int 15$", f"torch.constant.int {DTYPES[element]}", text, flags=re.M
    )
    model = Model(folder / f"{element}-{layers}.mlir", folder / f"{element}-{layers}.safetensors")
    model.path.write_text(text)
    _write_weights(model.weights, text, element)
    return model
