"""Expected values for week 1: what PyTorch's views make of 0, 1, 2, ..."""

import math

import torch
from fixtures import expected_file


def counting(*shape: int) -> torch.Tensor:
    """The twin of make_range in tests/support."""
    return torch.arange(math.prod(shape), dtype=torch.float64).reshape(shape)


def main() -> None:
    with expected_file("01-tensor", "public", seed=101) as out:
        x = counting(2, 3, 4)
        out.tensor("permuted", x.permute(2, 0, 1))
        out.tensor("chained", x[:, :, 1:4].flip(1).transpose(0, 2).select(0, 1))
        out.tensor("expanded", counting(3, 1).expand(2, 3, 4))

    with expected_file("01-tensor", "hidden", seed=102) as out:
        x = counting(3, 4, 5)
        out.tensor("transposed", x.transpose(-1, 0))
        out.tensor("permuted", counting(2, 1, 3, 2, 1, 2).permute(3, 5, 0, 1, -4, 4))
        out.tensor("sliced_twice", x[:, :, 1:5][:, :, 1:4:2])
        out.tensor("selected", x.select(1, -2))
        out.tensor("flipped_slice", x[:, 1:4:2].flip(1).flip(2))
        out.tensor("expanded", counting(2, 1, 3).expand(2, 2, 2, 3))
