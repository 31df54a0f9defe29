"""PyTorch's outputs and gradients for week 4."""

from functools import partial

import torch
from examples import normal, positive, write_example
from fixtures import ExpectedFile, expected_file
from torch.nn import functional


def write_public(out: ExpectedFile) -> None:
    example = partial(write_example, out)
    for name in ("neg", "exp", "tanh", "sigmoid", "relu"):
        example(name, getattr(torch, name), normal(2, 3))
    example("log", torch.log, positive(2, 3))
    example("sqrt", torch.sqrt, positive(2, 3))
    example("pow", lambda x: x**3, normal(2, 3))
    example("scalars", lambda x: (x + 1.5) * -2, normal(2, 3))
    example("sub", torch.sub, normal(2, 3), normal(2, 3))
    example("div", torch.div, normal(2, 3), positive(2, 3))
    example("sub_row", torch.sub, normal(2, 3), normal(3))
    example("div_column", torch.div, normal(2, 3), positive(2, 1))
    example("matmul", torch.matmul, normal(2, 3), normal(3, 4))
    example("batched", torch.matmul, normal(2, 2, 3), normal(3, 4))
    example("transpose", lambda x: x.transpose(0, 1), normal(2, 3))
    example("permute", lambda x: x.permute(1, 2, 0), normal(2, 3, 4))
    example("slice", lambda x: x[:, 1:5:2], normal(2, 6))
    example("select", lambda x: x[:, 2], normal(2, 4))
    example("flip", lambda x: x.flip(1), normal(2, 3))
    example("reshape", lambda x: x.reshape(3, -1).unsqueeze(1), normal(2, 6))
    example("expand", lambda x: x.expand(2, 3, 4), normal(3, 1))
    example("mean", lambda x: x.mean(1), normal(2, 3))
    example("mean_all", lambda x: x.mean(), normal(2, 3))
    example("max", lambda x: x.max(0).values, normal(3, 4))
    example("gather", lambda x: x[[2, 0]], normal(4, 3))
    example("stack", lambda a, b: torch.stack([a, b], 1), normal(3, 4), normal(3, 4))
    example("log_softmax", lambda x: x.log_softmax(1), normal(2, 4))
    labels = torch.tensor([2, 0, 3])
    example("cross_entropy", lambda x: functional.cross_entropy(x, labels), normal(3, 4))
    example("mse", functional.mse_loss, normal(2, 3), normal(2, 3))


def write_hidden(out: ExpectedFile) -> None:
    example = partial(write_example, out)
    example("chain", lambda x: (-x).exp().log().tanh().sigmoid().sqrt(), normal(3, 2, 2).float())
    example("root", lambda x: x**-0.5, positive(3, 2))
    example("sub_both", torch.sub, normal(3, 1, 2), normal(4, 1))
    example("div_both", torch.div, normal(4, 1).float(), -positive(3, 1, 2).float())
    example("div_scalar", torch.div, normal(), positive(3, 2))
    example("matmul", torch.matmul, normal(4, 2).float(), normal(2, 3).float())
    example("batched", torch.matmul, normal(2, 1, 4, 2), normal(3, 2, 1))
    example("left_shared", torch.matmul, normal(2, 3), normal(4, 3, 2))
    example("permute", lambda x: x.permute(-1, 0, -2, 1), normal(2, 3, 1, 4))
    example("cube", lambda x: x.permute(2, 0, 1), normal(3, 3, 3))
    example("slice", lambda x: x[-6:100:3], normal(7, 2).float())
    example("views", lambda x: x.transpose(-1, 0).flip(-2).select(-1, -2), normal(3, 2, 4).float())
    example("mean", lambda x: x.mean(-2), normal(2, 3, 4).float())
    example("mean_kept", lambda x: x.mean(0, keepdim=True), normal(3, 2))
    example("max", lambda x: x.max(-2).values, -positive(2, 3, 4).float())
    example("max_kept", lambda x: x.max(2, keepdim=True).values, normal(3, 2, 4))
    example("max_all", lambda x: x.max(), normal(3, 4))
    example("gather", lambda x: x[[3, 1, 3, 3, 0]], normal(4, 2, 3).float())
    example("stack", lambda a, b: torch.stack([a, b, a], -1), normal(2, 4), normal(2, 4))
    example("log_softmax", lambda x: x.log_softmax(-2), normal(2, 3, 4))
    far = torch.tensor([[1000.0, 999.0, -1000.0], [-1000.0, -1001.0, -1002.0]])
    example("far_softmax", lambda x: x.log_softmax(1), far.double())
    example("far_entropy", lambda x: functional.cross_entropy(x, torch.tensor([2, 1])), far)
    labels = torch.tensor([1, 1, 0, 2, 1])
    example("cross_entropy", lambda x: functional.cross_entropy(x, labels), normal(5, 3))
    example("mse", functional.mse_loss, normal(2, 3, 2).float(), normal(2, 3, 2).float())


def main() -> None:
    with expected_file("04-gradients", "public", seed=4) as out:
        write_public(out)
    with expected_file("04-gradients", "hidden", seed=104) as out:
        write_hidden(out)
