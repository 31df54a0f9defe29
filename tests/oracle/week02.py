"""Expected values for week 2: each op on random input."""

import torch
from fixtures import ExpectedFile, expected_file


def unary(out: ExpectedFile, shape: list[int], dtype: torch.dtype) -> None:
    x = 2 * torch.randn(shape, dtype=dtype)
    positive = x.abs() + 0.1
    out.tensor("unary_x", x)
    out.tensor("positive_x", positive)
    for name in ["neg", "exp", "tanh", "sigmoid", "relu"]:
        out.tensor(f"{name}_result", getattr(torch, name)(x))
    out.tensor("log_result", positive.log())
    out.tensor("sqrt_result", positive.sqrt())
    out.tensor("cube_result", x.pow(3))
    out.tensor("fractional_power_result", positive.pow(-1.5))


def binary(out: ExpectedFile, a: torch.Tensor, b: torch.Tensor) -> None:
    out.tensor("binary_a", a)
    out.tensor("binary_b", b)
    for name in ["add", "sub", "mul", "div"]:
        out.tensor(f"{name}_result", getattr(torch, name)(a, b))
    out.tensor("mask_result", torch.where(b > 0, a, 0))


def reductions(out: ExpectedFile, x: torch.Tensor) -> None:
    out.tensor("reduce_x", x)
    for name in ["sum", "mean", "amax", "argmax"]:
        reduce = getattr(torch, name)
        out.tensor(f"{name}_first", reduce(x, 0))
        out.tensor(f"{name}_second_kept", reduce(x, 1, keepdim=True))
        out.tensor(f"{name}_last", reduce(x, -1))
        out.tensor(f"{name}_all", reduce(x))


def product(out: ExpectedFile, name: str, a: torch.Tensor, b: torch.Tensor) -> None:
    out.tensor(f"{name}_a", a)
    out.tensor(f"{name}_b", b)
    out.tensor(f"{name}_product", a @ b)


def main() -> None:
    with expected_file("02-ops", "public", seed=201) as out:
        unary(out, [2, 3], torch.float64)
        binary(out, torch.randn(2, 1, 3).double(), torch.randn(4, 1).double())
        reductions(out, torch.randn(2, 3, 4).double())
        product(out, "matrix", torch.randn(3, 5), torch.randn(5, 2))
        product(out, "batch", torch.randn(2, 3, 4).double(), torch.randn(4, 2).double())

    with expected_file("02-ops", "hidden", seed=202) as out:
        unary(out, [3, 2, 2], torch.float32)
        binary(out, torch.randn(3, 1), torch.randn(2, 2, 1, 3))
        reductions(out, torch.randn(3, 2, 2, 3) - 5)
        product(out, "matrix", torch.randn(2, 7).double(), torch.randn(7, 5).double())
        product(out, "batch", torch.randn(2, 1, 3, 2), torch.randn(3, 2, 4))
        layers = [torch.arange(6.0).reshape(2, 3) + 10 * i for i in range(4)]
        out.tensor("stacked_in_the_middle", torch.stack(layers, 1))
        out.tensor("stacked_last", torch.stack(layers, -1))
