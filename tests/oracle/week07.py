"""PyTorch's state dicts and safetensors files for week 7, and its demo's checkpoint."""

import torch
from examples import normal
from fashion import classifier, trained_classifier
from fixtures import TESTS, ExpectedFile, expected_file
from safetensors.torch import save
from week05 import holder, names, scalar


def write_network(out: ExpectedFile, inputs: int, width: int, outputs: int) -> None:
    """A network with batch statistics of its own: its keys, its file, and what it computes."""
    network = classifier(inputs, width, outputs)
    for _ in range(3):
        network(torch.randn(6, inputs))
    x = torch.randn(4, inputs)
    out.string("network_keys", names(network.state_dict().items()))
    out.data("network_file", save(network.state_dict(), metadata={"format": "pt"}))
    out.tensor("network_x", x)
    out.tensor("network_y", network.eval()(x))


def write_file(out: ExpectedFile, name: str, tensors: dict[str, torch.Tensor]) -> None:
    """A file, and each of its tensors as it should be read."""
    out.data(f"{name}_file", save(tensors))
    for key, tensor in tensors.items():
        out.tensor(f"{name}_{key}", tensor.float() if tensor.element_size() == 2 else tensor)


def write_public(out: ExpectedFile) -> None:
    write_network(out, 3, 4, 2)
    write_file(out, "small", {"matrix": normal(2, 3).float(), "steps": torch.tensor(7)})


def write_hidden(out: ExpectedFile) -> None:
    write_network(out, 2, 5, 3)
    shared = holder(w=scalar())
    shared.register_buffer("kept", torch.zeros(()))
    shared.register_buffer("scratch", torch.zeros(()), persistent=False)
    model = holder(z=shared, a=holder(deep=shared))
    model.register_buffer("count", torch.zeros(()))
    model.register_parameter("tied", shared.get_parameter("w"))
    out.string("shared_keys", names(model.state_dict().items()))
    mixed = {
        "double": normal(2, 1, 2),
        "half": normal(3).half(),
        "brain": normal(2, 2).bfloat16(),
        "empty": torch.zeros(0, 3),
        "scalar": normal().float(),
    }
    write_file(out, "mixed", mixed)


def main() -> None:
    with expected_file("07-state-dict", "public", seed=7) as out:
        write_public(out)
    with expected_file("07-state-dict", "hidden", seed=107) as out:
        write_hidden(out)
    torch.manual_seed(7)
    checkpoint = save(trained_classifier(width=32, epochs=3).state_dict())
    (TESTS.parent / "starter/demos/07-fashion.safetensors").write_bytes(checkpoint)
