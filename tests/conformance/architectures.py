"""Today's architectures from transformers and timm, each small and with random weights."""

import timm
import torch
import transformers

from tests.conformance.models import Logits

VOCABULARY = 97
DECODER = {
    "vocab_size": VOCABULARY,
    "hidden_size": 32,
    "intermediate_size": 48,
    "num_hidden_layers": 2,
    "num_attention_heads": 4,
    "num_key_value_heads": 2,
    "initializer_range": 0.2,
}
EXPERTS = {"num_experts": 4, "num_experts_per_tok": 2, "moe_intermediate_size": 16}


class ByName(torch.nn.Module):
    """Gives a model's logits for arguments that it takes by name."""

    def __init__(self, model, *names, **fixed):
        super().__init__()
        self.model, self.names, self.fixed = model, names, fixed

    def forward(self, *tensors):
        return self.model(**dict(zip(self.names, tensors, strict=True)), **self.fixed).logits


def tokens(rows, length):
    return torch.randint(VOCABULARY, (rows, length))


def decoder(config, dtype, **options):
    return transformers.AutoModelForCausalLM.from_config(config, dtype=dtype, **options)


def llama(dtype):
    return Logits(decoder(transformers.LlamaConfig(**DECODER), dtype)), [tokens(1, 9)]


def llama_padded(dtype):
    model = decoder(transformers.LlamaConfig(**DECODER), dtype, attn_implementation="eager")
    mask = (torch.arange(9) < torch.tensor([[9], [6]])).long()
    return ByName(model, "input_ids", "attention_mask", use_cache=False), [tokens(2, 9), mask]


def qwen3_moe(dtype, **options):
    config = transformers.Qwen3MoeConfig(**DECODER, **EXPERTS)
    return Logits(decoder(config, dtype, **options)), [tokens(1, 9)]


def qwen3_moe_batched(dtype):
    return qwen3_moe(dtype, experts_implementation="batched_mm")


def classifier(config, dtype):
    model = transformers.AutoModelForImageClassification.from_config(config, dtype=dtype)
    return ByName(model, "pixel_values"), [torch.randn(2, 3, 32, 32).to(dtype)]


def vit(dtype):
    sizes = {"hidden_size": 32, "intermediate_size": 48, "image_size": 32, "patch_size": 8}
    layers = {"num_hidden_layers": 2, "num_attention_heads": 4, "initializer_range": 0.2}
    return classifier(transformers.ViTConfig(**sizes, **layers, num_labels=11), dtype)


def convnext(dtype):
    stages = {"hidden_sizes": [8, 16, 24, 32], "depths": [1, 1, 2, 1]}
    scales = {"layer_scale_init_value": 0.5, "initializer_range": 0.2}
    return classifier(transformers.ConvNextConfig(**stages, **scales, num_labels=11), dtype)


def from_timm(name, dtype, **options):
    model = timm.create_model(name, num_classes=11, **options)
    # Some layers start as zeros, which would hide all that feeds them.
    for weight in model.parameters():
        weight.data += 0.1 * torch.randn_like(weight)
    return model.to(dtype), [torch.randn(2, 3, 32, 32).to(dtype)]


def timm_vit(dtype):
    return from_timm("vit_tiny_patch16_224", dtype, img_size=32, embed_dim=24, depth=2)


def timm_convnext_v2(dtype):
    return from_timm("convnextv2_atto", dtype, depths=(1, 1, 2, 1), dims=(8, 16, 24, 32))


def whisper(dtype):
    sizes = {"layers": 2, "attention_heads": 4, "ffn_dim": 48}
    config = transformers.WhisperConfig(
        vocab_size=VOCABULARY,
        d_model=32,
        num_mel_bins=10,
        max_source_positions=13,
        max_target_positions=16,
        init_std=0.2,
        **{
            f"{half}_{name}": size
            for half in ("encoder", "decoder")
            for name, size in sizes.items()
        },
        **{f"{name}_token_id": 0 for name in ("pad", "bos", "eos", "decoder_start")},
    )
    model = transformers.AutoModelForSpeechSeq2Seq.from_config(config, dtype=dtype)
    inputs = [torch.randn(1, 10, 26).to(dtype), tokens(1, 5)]
    return ByName(model, "input_features", "decoder_input_ids", use_cache=False), inputs


BUILDERS = [
    llama,
    llama_padded,
    qwen3_moe,
    qwen3_moe_batched,
    vit,
    timm_vit,
    convnext,
    timm_convnext_v2,
    whisper,
]
