"""Writes whole calls, with their gradients, for CHECK_EXAMPLE in tests/support/check_example.h."""

from collections.abc import Callable, Sequence

import torch
from fixtures import ExpectedFile


def normal(*shape: int) -> torch.Tensor:
    return torch.randn(shape, dtype=torch.float64)


def positive(*shape: int) -> torch.Tensor:
    return torch.rand(shape, dtype=torch.float64) + 0.5


def write_backward(
    out: ExpectedFile, name: str, output: torch.Tensor, leaves: Sequence[torch.Tensor]
) -> None:
    """Adds `static const Example name`, for an output that was computed from `leaves`."""
    out.definitions.setdefault("Example", '#include "check_example.h"')
    upstream = torch.randn(output.shape, dtype=output.dtype)
    out.tensor(f"{name}_output", output)
    out.tensor(f"{name}_upstream", upstream)
    for i, gradient in enumerate(torch.autograd.grad(output, leaves, upstream)):
        out.tensor(f"{name}_input{i}", leaves[i])
        out.tensor(f"{name}_gradient{i}", gradient)
    inputs = ", ".join(f"&{name}_input{i}" for i in range(len(leaves)))
    gradients = ", ".join(f"&{name}_gradient{i}" for i in range(len(leaves)))
    members = f"&{name}_output, &{name}_upstream,\n    {{{inputs}}},\n    {{{gradients}}}"
    out.define(name, f"static const Example {name} = {{\n    {members}}};")


def write_example(
    out: ExpectedFile, name: str, function: Callable[..., torch.Tensor], *inputs: torch.Tensor
) -> None:
    """Adds `static const Example name_example`, for function(*inputs)."""
    leaves = [tensor.detach().requires_grad_() for tensor in inputs]
    write_backward(out, f"{name}_example", function(*leaves), leaves)
