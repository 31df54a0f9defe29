"""PyTorch's names, outputs and gradients for week 5."""

from collections.abc import Iterable

import torch
from examples import normal, write_backward, write_example
from fixtures import ExpectedFile, expected_file
from torch import nn
from torch.nn import functional


def holder(**parts: nn.Module | nn.Parameter) -> nn.Module:
    """A module that is assigned these parts, in this order."""
    module = nn.Module()
    for name, part in parts.items():
        setattr(module, name, part)
    return module


def scalar() -> nn.Parameter:
    return nn.Parameter(torch.zeros(()))


def names(items: Iterable[tuple[str, object]]) -> str:
    return ", ".join(name for name, _ in items)


def write_network(out: ExpectedFile, name: str, network: nn.Module, x: torch.Tensor) -> None:
    """The example's inputs are x and then the parameters."""
    output = network.double()(x.requires_grad_())
    write_backward(out, f"{name}_example", output, [x, *network.parameters()])
    out.string(f"{name}_names", names(network.named_parameters()))


def write_public(out: ExpectedFile) -> None:
    encoder = holder(fc=holder(weight=scalar(), bias=scalar()))
    model = holder(encoder=encoder, scale=scalar(), head=holder(weight=scalar()))
    out.string("nested_names", names(model.named_parameters()))
    out.string("prefixed_names", names(model.named_parameters("net")))
    write_example(out, "linear", functional.linear, normal(2, 3), normal(4, 3), normal(4))
    network = nn.Sequential(nn.Linear(3, 4), nn.ReLU(), nn.Linear(4, 2))
    write_network(out, "network", network, normal(5, 3))


def write_hidden(out: ExpectedFile) -> None:
    tied = scalar()
    shared = holder(w=scalar(), tied=tied)
    model = holder(z=holder(inner=shared), a=shared, own=tied, m=holder(w=scalar()))
    out.string("shared_names", names(model.named_parameters("top.level")))
    write_example(out, "batched", functional.linear, normal(2, 3, 2), normal(4, 2), normal(4))
    write_example(out, "vector", functional.linear, normal(3), normal(2, 3), normal(2))
    write_example(out, "no_bias", functional.linear, normal(3, 4), normal(2, 4))
    write_example(out, "flatten", nn.Flatten(), normal(2, 3, 1, 2))
    first, second = nn.Linear(4, 4), nn.Linear(4, 4)
    second.weight = first.weight
    network = nn.Sequential(nn.Flatten(), nn.Sequential(first, nn.ReLU()), second)
    write_network(out, "tied", network, normal(3, 2, 2))
    dozen = nn.Sequential(*(holder(w=scalar()) for _ in range(12)))
    out.string("dozen_names", names(dozen.named_parameters()))


def main() -> None:
    with expected_file("05-module", "public", seed=5) as out:
        write_public(out)
    with expected_file("05-module", "hidden", seed=105) as out:
        write_hidden(out)
