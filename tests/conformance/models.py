"""Real models with their weights, as their frameworks run them."""

import numpy
import onnx
import timm
import torch
import transformers
from huggingface_hub import hf_hub_download
from onnx.reference import ReferenceEvaluator

TOKENS = 32
TEXT = (
    "The river had risen in the night, and by morning the ferry could no longer reach the old"
    " stone landing, so the travellers sat down under the willows to wait for the water to fall."
)


class Logits(torch.nn.Module):
    def __init__(self, model):
        super().__init__()
        self.model = model

    def forward(self, tokens):
        return self.model(tokens, use_cache=False).logits


def tokenize(name):
    tokens = transformers.AutoTokenizer.from_pretrained(name)(TEXT)["input_ids"][:TOKENS]
    assert len(tokens) == TOKENS
    return numpy.array([tokens], numpy.int64)


def resnet18():
    image = numpy.random.default_rng(0).standard_normal((1, 3, 224, 224), numpy.float32)
    return timm.create_model("resnet18.a1_in1k", pretrained=True).eval(), [torch.from_numpy(image)]


def distilgpt2():
    name = "distilbert/distilgpt2"
    model = transformers.AutoModelForCausalLM.from_pretrained(name, dtype=torch.float32)
    return Logits(model).eval(), [torch.from_numpy(tokenize(name))]


def minilm():
    """Gives the ONNX file's path, and its inputs by name."""
    name = "Xenova/all-MiniLM-L6-v2"
    tokens = tokenize(name)
    return hf_hub_download(name, "onnx/model.onnx"), {
        "input_ids": tokens,
        "attention_mask": numpy.ones_like(tokens),
        "token_type_ids": numpy.zeros_like(tokens),
    }


def float64_runner(module, inputs):
    """Widens `module` in place."""
    module.double()
    wide = [x.double() if x.is_floating_point() else x for x in inputs]
    return torch.inference_mode()(lambda: module(*wide).numpy())


def onnx_reference_runner(path, inputs):
    evaluator = ReferenceEvaluator(onnx.load(path))
    return lambda: evaluator.run(None, inputs)[0]
