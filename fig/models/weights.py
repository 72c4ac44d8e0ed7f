"""Loading a network in the quickest arithmetic that this machine has."""

from functools import partial
from typing import Any

import torch
import transformers

_SLICE = 2**22  # weights widened at a time, few enough to stay in the processor's cache


def load_weights(repo: str) -> Any:
    """In bfloat16 where the hardware has it. Emulated, that is slower than float32."""
    load: Any = transformers.AutoModelForCausalLM.from_pretrained
    if torch.cuda.is_available():
        native = torch.cuda.is_bf16_supported(including_emulation=False)
        return load(repo, dtype=torch.bfloat16 if native else torch.float32).to("cuda")
    if torch.cpu.get_capabilities().get("avx512_bf16", False):
        return load(repo, dtype=torch.bfloat16)
    return widened(load(repo, dtype="auto"))


def widened(model: torch.nn.Module) -> torch.nn.Module:
    """Compute in float32, but keep the matrices as they were saved, in half the memory."""
    scratch = torch.empty(_SLICE)  # shared, since calls run one at a time
    for module in model.modules():
        if type(module) is torch.nn.Linear:
            module.forward = partial(_multiply, module, scratch)  # type: ignore[method-assign]
        else:
            for weights in module.parameters(recurse=False):
                weights.data = weights.data.float()
    return model


def _multiply(layer: torch.nn.Linear, scratch: torch.Tensor, inputs: torch.Tensor) -> torch.Tensor:
    slices = torch.split(layer.weight, _SLICE // layer.in_features)
    wide = (scratch[: each.numel()].view_as(each).copy_(each) for each in slices)
    # With few tokens, the matrix product is twice as quick when the weights come first.
    columns = inputs.flatten(end_dim=-2).T
    outputs = torch.cat([each @ columns for each in wide]).T.contiguous()
    outputs = outputs.view(*inputs.shape[:-1], layer.out_features)
    return outputs if layer.bias is None else outputs + layer.bias
