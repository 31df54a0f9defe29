"""PyTorch's batch norm and buffer names for week 6."""

import torch
from examples import normal, positive, write_backward
from fixtures import ExpectedFile, expected_file
from torch import nn
from torch.nn import functional
from week05 import holder, names


def write_op(out: ExpectedFile, name: str, x: torch.Tensor, training: bool) -> None:
    """An example of x, weight and bias, and the running statistics before and after the call."""
    channels = x.shape[1]
    weight, bias, mean = (normal(channels).to(x.dtype) for _ in range(3))
    variance = positive(channels).to(x.dtype)
    out.tensor(f"{name}_mean", mean)
    out.tensor(f"{name}_var", variance)
    leaves = [tensor.requires_grad_() for tensor in (x, weight, bias)]
    output = functional.batch_norm(x, mean, variance, weight, bias, training)
    write_backward(out, f"{name}_example", output, leaves)
    if training:
        out.tensor(f"{name}_next_mean", mean)
        out.tensor(f"{name}_next_var", variance)


def write_layer(out: ExpectedFile, batches: torch.Tensor) -> None:
    """A layer trains on each batch, and then sees the first again in eval mode."""
    layer = nn.BatchNorm1d(batches.shape[2], dtype=batches.dtype)
    out.tensor("layer_batches", batches)
    out.tensor("layer_outputs", torch.stack([layer(batch) for batch in batches]))
    out.tensor("layer_eval_output", layer.eval()(batches[0]))
    for name, buffer in layer.named_buffers():
        out.tensor(f"layer_{name}", buffer)
    out.string("layer_parameter_names", names(layer.named_parameters()))
    out.string("layer_buffer_names", names(layer.named_buffers()))


def write_public(out: ExpectedFile) -> None:
    model = holder(inner=holder())
    model.get_submodule("inner").register_buffer("mask", torch.zeros(()), persistent=False)
    model.register_buffer("steps", torch.zeros(()))
    out.string("nested_names", names(model.named_buffers("net")))
    write_op(out, "train", normal(4, 3) * 2 + 1, training=True)
    write_op(out, "eval", normal(4, 3), training=False)
    write_layer(out, normal(2, 4, 3).float() * 3 + 2)


def write_hidden(out: ExpectedFile) -> None:
    write_op(out, "train", normal(2, 3, 4) * 3 - 2, training=True)
    write_op(out, "single", normal(1, 2, 3), training=True)
    write_op(out, "f32", normal(5, 2).float(), training=True)
    write_op(out, "eval", normal(3, 2, 4), training=False)
    write_layer(out, normal(3, 3, 2, 2) * 2 - 1)


def main() -> None:
    with expected_file("06-buffers", "public", seed=6) as out:
        write_public(out)
    with expected_file("06-buffers", "hidden", seed=106) as out:
        write_hidden(out)
