"""Fashion-MNIST, and the course's networks for it, in PyTorch."""

import gzip
import os
from pathlib import Path

import torch
from torch import nn
from torch.nn import functional

FOLDER = Path(os.environ.get("FORGE_DATA") or "/usr/share/datasets/fashion-mnist")
SIDE = 28
PIXELS = SIDE * SIDE
CLASSES = 10


def read_idx(name: str, rank: int) -> torch.Tensor:
    zipped = FOLDER / f"{name}.gz"
    data = gzip.decompress(zipped.read_bytes()) if zipped.exists() else (FOLDER / name).read_bytes()
    return torch.frombuffer(bytearray(data), dtype=torch.uint8, offset=4 + 4 * rank)


def read_split(split: str) -> tuple[torch.Tensor, torch.Tensor]:
    """The pixels, divided by 255, and the labels of "train" or "t10k"."""
    pixels = read_idx(f"{split}-images-idx3-ubyte", 3).reshape(-1, PIXELS) / 255
    return pixels, read_idx(f"{split}-labels-idx1-ubyte", 1).long()


def classifier(inputs: int, width: int, outputs: int) -> nn.Sequential:
    return nn.Sequential(
        nn.Linear(inputs, width), nn.BatchNorm1d(width), nn.ReLU(), nn.Linear(width, outputs)
    )


def block(inputs: int, outputs: int) -> list[nn.Module]:
    convolution = nn.Conv2d(inputs, outputs, 3, padding=1)
    return [convolution, nn.BatchNorm2d(outputs), nn.ReLU(), nn.MaxPool2d(2)]


def convnet() -> nn.Sequential:
    head = nn.Linear(32 * (SIDE // 4) ** 2, CLASSES)
    return nn.Sequential(*block(1, 16), *block(16, 32), nn.Flatten(), head)


def trained_classifier(width: int, epochs: int) -> nn.Sequential:
    """In eval mode. It draws from PyTorch's global generator."""
    network = classifier(PIXELS, width, CLASSES)
    # The decay wears away the random start, so that the weights make clear pictures.
    optimiser = torch.optim.SGD(network.parameters(), lr=0.1, momentum=0.9, weight_decay=3e-3)
    schedule = torch.optim.lr_scheduler.ExponentialLR(optimiser, gamma=0.25)
    pixels, labels = read_split("train")
    for _ in range(epochs):
        for batch in torch.split(torch.randperm(len(labels)), 128):
            optimiser.zero_grad()
            loss = functional.cross_entropy(network(pixels[batch]), labels[batch])
            torch.autograd.backward(loss)
            optimiser.step()
        schedule.step()
    return network.eval()
