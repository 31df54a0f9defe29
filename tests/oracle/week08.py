"""Week 8: 20 steps of a whole network under each optimiser, and clipped gradients."""

import copy
from collections.abc import Callable, Iterable

import torch
from fixtures import ExpectedFile, expected_file
from safetensors.torch import save
from torch import nn, optim

MakeOptimizer = Callable[[Iterable[nn.Parameter]], optim.Optimizer]

PUBLIC: dict[str, MakeOptimizer] = {
    "sgd": lambda p: optim.SGD(p, lr=0.1, momentum=0.9, weight_decay=0.01),
    "adam": lambda p: optim.Adam(p, lr=0.01),
    "adamw": lambda p: optim.AdamW(p, lr=0.01, weight_decay=0.1),
}
HIDDEN: dict[str, MakeOptimizer] = {
    "sgd": lambda p: optim.SGD(p, lr=0.2, weight_decay=0.05),
    "adam": lambda p: optim.Adam(p, lr=0.03, betas=(0.8, 0.95), eps=1e-3, weight_decay=0.2),
    "adamw": lambda p: optim.AdamW(p, lr=0.05, betas=(0.7, 0.9), eps=1e-2, weight_decay=0.3),
}


def trajectories(out: ExpectedFile, optimizers: dict[str, MakeOptimizer]) -> None:
    """The network is small_network, and the loop check_trajectory, of tests/support/."""
    start = nn.Sequential(
        nn.Linear(3, 4, bias=False), nn.BatchNorm1d(4), nn.ReLU(), nn.Linear(4, 3)
    ).double()
    x = torch.randn(2, 5, 3, dtype=torch.float64)
    labels = torch.randint(3, (2, 5))
    out.data("start_state", save(start.state_dict()))
    out.data("two_batches", save({"x": x, "labels": labels}))
    for name, make_optimizer in optimizers.items():
        model = copy.deepcopy(start)
        optimizer = make_optimizer(model.parameters())
        losses = []
        for step in range(20):
            optimizer.zero_grad()
            loss = nn.functional.cross_entropy(model(x[step % 2]), labels[step % 2])
            torch.autograd.backward(loss)
            optimizer.step()
            losses.append(loss.detach())
        out.data(f"after_{name}", save({**model.state_dict(), "losses": torch.stack(losses)}))


def clipping(out: ExpectedFile, max_norm: float) -> None:
    parameters = {
        "matrix": torch.zeros(2, 3, dtype=torch.float64),
        "vector": torch.zeros(4, dtype=torch.float64),
    }
    gradients = {name: torch.randn_like(p) for name, p in parameters.items()}
    for name, parameter in parameters.items():
        out.tensor(f"{name}_grad", gradients[name])
        parameter.grad = gradients[name]
    out.number("total_norm", nn.utils.clip_grad_norm_(parameters.values(), max_norm).item())
    for name, gradient in gradients.items():
        out.tensor(f"{name}_clipped", gradient)


def main() -> None:
    with expected_file("08-training", "public", seed=8) as out:
        trajectories(out, PUBLIC)
        clipping(out, max_norm=0.5)
    with expected_file("08-training", "hidden", seed=808) as out:
        trajectories(out, HIDDEN)
        clipping(out, max_norm=1.25)
