"""Writes PyTorch's results as C, for the suites to #include.

A week's script looks like this:

    def main() -> None:
        with expected_file("02-ops", "public", seed=2) as out:
            x = torch.randn(2, 3, dtype=torch.float64)
            out.tensor("exp_x", x)
            out.tensor("exp_y", x.exp())
"""

import math
import textwrap
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import torch

TESTS = Path(__file__).resolve().parent.parent
DTYPES = {torch.float32: "DTYPE_F32", torch.float64: "DTYPE_F64", torch.int64: "DTYPE_I64"}
LARGEST_EXACT_INTEGER = 2**53


def c_number(value: float, digits: int = 17) -> str:
    """A C expression for `value`. 9 digits restore a float exactly, and 17 a double."""
    if math.isnan(value):
        return "NAN"
    if math.isinf(value):
        return "INFINITY" if value > 0 else "-INFINITY"
    return repr(value) if digits == 17 else f"{value:.{digits}g}"


def c_string(text: str) -> str:
    """A C string literal. Octal escapes, unlike hex ones, cannot swallow the next character."""
    plain = set(range(0x20, 0x7F)) - set(b'"\\?')
    return '"' + "".join(chr(b) if b in plain else f"\\{b:03o}" for b in text.encode()) + '"'


def c_list(items: Iterable[str]) -> str:
    """The items between braces, on indented lines."""
    lines = textwrap.wrap(", ".join(items), 96, break_long_words=False, break_on_hyphens=False)
    return "{\n" + "".join(f"    {line}\n" for line in lines) + "}"


class ExpectedFile:
    """The definitions of one expected.inc, in the order in which they are added."""

    def __init__(self) -> None:
        self.definitions: dict[str, str] = {}

    def define(self, name: str, code: str) -> None:
        """Adds any C definition."""
        if name in self.definitions:
            raise ValueError(f"{name} is defined twice")
        self.definitions[name] = code

    def tensor(self, name: str, tensor: torch.Tensor) -> None:
        """Adds `static const Fixture name`."""
        values = tensor.detach().flatten().tolist()
        if tensor.dtype == torch.int64 and any(abs(v) > LARGEST_EXACT_INTEGER for v in values):
            raise ValueError(f"{name} holds an integer that a double cannot")
        digits = 9 if tensor.dtype == torch.float32 else 17
        numbers = c_list(c_number(value, digits) for value in values or [0])
        dims = ", ".join(str(size) for size in tensor.shape or [0])
        header = f"{DTYPES[tensor.dtype]}, {{{tensor.dim()}, {{{dims}}}}}"
        self.define(name, f"static const Fixture {name} = {{{header}, (const double[]){numbers}}};")

    def number(self, name: str, value: float) -> None:
        """Adds `static const double name`."""
        self.define(name, f"static const double {name} = {c_number(float(value))};")

    def string(self, name: str, text: str) -> None:
        """Adds `static const char name[]`."""
        self.define(name, f"static const char {name}[] = {c_string(text)};")

    def data(self, name: str, content: bytes) -> None:
        """Adds `static const unsigned char name[]`, such as the bytes of a file."""
        self.define(name, f"static const unsigned char {name}[] = {c_list(map(str, content))};")


@contextmanager
def expected_file(week: str, visibility: str, seed: int) -> Iterator[ExpectedFile]:
    """Seeds PyTorch, and on leaving writes tests/<week>/<visibility>/expected.inc."""
    torch.set_num_threads(1)
    torch.use_deterministic_algorithms(True)
    torch.manual_seed(seed)
    out = ExpectedFile()
    yield out
    opening = (
        "/* Generated from PyTorch's results. Do not edit. */\n"
        '#include <math.h>\n\n#include "builders.h"'
    )
    path = TESTS / week / visibility / "expected.inc"
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text("\n\n".join([opening, *out.definitions.values()]) + "\n")
