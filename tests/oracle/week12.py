"""PyTorch's convolutions, pooling and residual blocks for week 12."""

from functools import partial

import torch
from examples import normal, write_backward, write_example
from fixtures import ExpectedFile, expected_file
from torch import nn
from torch.nn import functional
from week05 import names


class BasicBlock(nn.Module):
    """The block of ResNet-18, under torchvision's names."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        self.conv1 = nn.Conv2d(inputs, outputs, 3, stride, 1, bias=False)
        self.bn1 = nn.BatchNorm2d(outputs)
        self.conv2 = nn.Conv2d(outputs, outputs, 3, 1, 1, bias=False)
        self.bn2 = nn.BatchNorm2d(outputs)
        self.downsample = None
        if stride != 1 or inputs != outputs:
            projection = nn.Conv2d(inputs, outputs, 1, stride, bias=False)
            self.downsample = nn.Sequential(projection, nn.BatchNorm2d(outputs))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        change = self.bn2(self.conv2(self.bn1(self.conv1(x)).relu()))
        return torch.relu(change + (x if self.downsample is None else self.downsample(x)))


def write_unfold(
    out: ExpectedFile,
    name: str,
    x: torch.Tensor,
    size: tuple[int, int],
    stride: int,
    padding: int,
) -> None:
    """The example's gradient is also what F.fold makes of its upstream gradient."""
    unfold = partial(functional.unfold, kernel_size=size, stride=stride, padding=padding)
    write_example(out, name, unfold, x)


def write_conv(
    out: ExpectedFile, name: str, stride: int, padding: int, *operands: torch.Tensor
) -> None:
    write_example(out, name, partial(functional.conv2d, stride=stride, padding=padding), *operands)


def write_pool(out: ExpectedFile, name: str, x: torch.Tensor, size: int, stride: int) -> None:
    write_example(out, name, partial(functional.max_pool2d, kernel_size=size, stride=stride), x)


def write_batch_norm(out: ExpectedFile, name: str, x: torch.Tensor) -> None:
    """A layer trains on x, and then sees it again in eval mode."""
    layer = nn.BatchNorm2d(x.shape[1], dtype=x.dtype)
    for parameter in layer.parameters():
        nn.init.normal_(parameter)
    leaves = [x.requires_grad_(), *layer.parameters()]
    write_backward(out, f"{name}_example", layer(x), leaves)
    for buffer_name, buffer in layer.named_buffers():
        out.tensor(f"{name}_{buffer_name}", buffer)
    write_backward(out, f"{name}_eval_example", layer.eval()(x), leaves)


def write_block(out: ExpectedFile, name: str, block: nn.Module, x: torch.Tensor) -> None:
    """The example has x and the first weight. `name`_state has every parameter, end to end."""
    parameters = list(block.double().parameters())
    for parameter in parameters:
        nn.init.normal_(parameter)
    out.string(f"{name}_names", names(block.state_dict().items()))
    out.tensor(f"{name}_state", torch.cat([parameter.flatten() for parameter in parameters]))
    write_backward(out, f"{name}_example", block(x.requires_grad_()), [x, parameters[0]])
    out.tensor(f"{name}_eval_output", block.eval()(x))


def write_public(out: ExpectedFile) -> None:
    write_unfold(out, "unfold", normal(2, 2, 3, 4), (2, 3), stride=2, padding=1)
    write_conv(out, "conv", 1, 1, normal(2, 2, 3, 4), normal(3, 2, 3, 2), normal(3))
    write_pool(out, "pool", normal(2, 2, 4, 6), size=2, stride=2)
    write_batch_norm(out, "norm", normal(2, 3, 2, 4) * 2 + 1)
    write_block(out, "plain", BasicBlock(2, 2, 1), normal(2, 2, 3, 4))
    write_block(out, "shrinking", BasicBlock(1, 2, 2), normal(2, 1, 4, 5))


def write_hidden(out: ExpectedFile) -> None:
    write_unfold(out, "overlap", normal(1, 3, 4, 3), (3, 2), stride=1, padding=0)
    write_unfold(out, "padded", normal(2, 1, 2, 3).float(), (3, 4), stride=2, padding=2)
    write_unfold(out, "gaps", normal(3, 2, 5, 7), (1, 2), stride=3, padding=0)
    write_conv(out, "strided", 2, 1, normal(2, 3, 5, 4), normal(2, 3, 2, 3), normal(2))
    write_conv(out, "unbiased", 1, 0, normal(3, 1, 4, 5), normal(4, 1, 3, 2))
    operands = (normal(1, 2, 2, 2), normal(4, 2, 1, 1), normal(4))
    write_conv(out, "pointwise", 1, 0, *(operand.float() for operand in operands))
    write_conv(out, "wide", 3, 2, normal(2, 2, 2, 3), normal(1, 2, 3, 4), normal(1))
    write_pool(out, "overlap_pool", normal(2, 3, 4, 5), size=3, stride=1)
    write_pool(out, "ragged_pool", normal(3, 1, 7, 5).float() - 5, size=2, stride=2)
    write_pool(out, "gaps_pool", normal(1, 2, 5, 9), size=2, stride=3)
    write_batch_norm(out, "norm", normal(3, 2, 3, 2) * 3 - 2)
    write_batch_norm(out, "single", normal(1, 3, 3, 3).float() + 1)
    write_block(out, "plain", BasicBlock(3, 3, 1), normal(2, 3, 3, 2))
    write_block(out, "widening", BasicBlock(2, 3, 1), normal(2, 2, 2, 3))
    write_block(out, "shrinking", BasicBlock(2, 2, 3), normal(2, 2, 7, 4))


def main() -> None:
    with expected_file("12-conv", "public", seed=12) as out:
        write_public(out)
    with expected_file("12-conv", "hidden", seed=112) as out:
        write_hidden(out)
