"""Expected values for week 3: gradients of add, mul and sum under random upstream gradients."""

from collections.abc import Callable

import torch
from fixtures import ExpectedFile, expected_file

Function = Callable[[torch.Tensor, torch.Tensor], torch.Tensor]


def gradients(out: ExpectedFile, name: str, function: Function, inputs: list[torch.Tensor]) -> None:
    a, b = (tensor.clone().requires_grad_() for tensor in inputs)
    y = function(a, b)
    upstream = torch.randn_like(y)
    grad_a, grad_b = torch.autograd.grad(y, [a, b], upstream)
    parts = {"a": a, "b": b, "y": y, "upstream": upstream, "grad_a": grad_a, "grad_b": grad_b}
    for part, tensor in parts.items():
        out.tensor(f"{name}_{part}", tensor)


def write(out: ExpectedFile, inputs: list[torch.Tensor], tangle: Function) -> None:
    gradients(out, "add", torch.add, inputs)
    gradients(out, "mul", torch.mul, inputs)
    gradients(out, "tangle", tangle, inputs)
    grad = torch.randn_like(inputs[0] + inputs[1])
    out.tensor("wide", grad)
    out.tensor("narrowed_to_a", grad.sum_to_size(inputs[0].shape))
    out.tensor("narrowed_to_b", grad.sum_to_size(inputs[1].shape))


def main() -> None:
    with expected_file("03-autograd", "public", seed=301) as out:
        inputs = [torch.randn(2, 1, 3).double(), torch.randn(4, 1).double()]
        write(out, inputs, lambda a, b: ((a + b) * a).sum(1))

    with expected_file("03-autograd", "hidden", seed=302) as out:
        inputs = [torch.randn(1, 3, 1), torch.randn(2, 2, 1, 3)]
        write(out, inputs, lambda a, b: (a * b + (a * b).sum(-2, keepdim=True) * b).sum(0))
