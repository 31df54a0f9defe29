"""Guesses which tests will catch a mutant, so that those can be tried first.

It only saves time: every mutant is graded afresh in every run."""

import json
import re
from collections import Counter
from pathlib import Path

from grading import MEMORY
from operators import Mutant

ONLY_LEAKS = re.compile(r": without (free|object_release|close|munmap)\(")
PUBLIC_FUNCTION = re.compile(r"^(?!static)\w[^(\n]*?(\w+)\(", re.M)


class Catchers:
    def __init__(self, week: Path) -> None:
        self.path = Path("build/mutants", f"{week.name}.json")
        self.by_key: dict[str, str] = {}
        if self.path.exists():
            self.by_key = json.loads(self.path.read_text())
        self.suites: dict[str, str] = {}
        for path in sorted(Path("tests", week.name).glob("*/*.c")):
            self.suites[path.stem] = self.suites.get(path.stem, "") + path.read_text()

    def guess(self, mutant: Mutant) -> str | None:
        """What caught this mutant last time, or else the likeliest suite."""
        if mutant.key in self.by_key:
            known = self.by_key[mutant.key]
            if known == MEMORY or self.has_test(known):
                return known
        if ONLY_LEAKS.search(mutant.key):
            return MEMORY
        function = mutant.key[: mutant.key.index(":") + 1]
        suites = Counter(
            test.split("/")[0]
            for key, test in self.by_key.items()
            if key.startswith(function) and self.has_test(test)
        )
        return max(suites, key=suites.__getitem__) if suites else self.main_caller(mutant)

    def has_test(self, test: str) -> bool:
        suite, _, name = test.partition("/")
        return re.search(rf"Test\(\s*{suite},\s*{name}\b", self.suites.get(suite, "")) is not None

    def main_caller(self, mutant: Mutant) -> str | None:
        """The suite that calls the function most. A helper stands above the function it serves."""
        name = mutant.key.split()[1].removesuffix(":")
        start = mutant.text.rfind("\n", 0, mutant.text.index(f"{name}("))
        public = PUBLIC_FUNCTION.search(mutant.text, start)
        if public is None:
            return None
        return max(self.suites, key=lambda suite: self.suites[suite].count(public[1]))

    def remember(self, mutant: Mutant, test: str) -> None:
        self.by_key[mutant.key] = test
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".new")
        draft.write_text(json.dumps(self.by_key, indent=1))
        draft.replace(self.path)
