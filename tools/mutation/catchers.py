"""Remembers which tests have caught mutants, so that those can be tried first.

It only saves time: every mutant is graded afresh in every run."""

import json
from collections import Counter
from pathlib import Path

from grading import MEMORY
from operators import Mutant


class Catchers:
    def __init__(self, week: Path) -> None:
        self.path = Path("build/mutants", f"{week.name}.json")
        self.by_key: dict[str, str] = {}
        if self.path.exists():
            self.by_key = json.loads(self.path.read_text())

    def guess(self, mutant: Mutant) -> str | None:
        """What caught this mutant last time, or else the best suite for its function or file."""
        if mutant.key in self.by_key:
            return self.by_key[mutant.key]
        for prefix in (mutant.key[: mutant.key.index(":") + 1], mutant.file):
            suites = Counter(
                test.split("/")[0]
                for key, test in self.by_key.items()
                if key.startswith(prefix) and test != MEMORY
            )
            if suites:
                return suites.most_common(1)[0][0]
        return None

    def remember(self, mutant: Mutant, test: str) -> None:
        self.by_key[mutant.key] = test
        self.path.parent.mkdir(parents=True, exist_ok=True)
        draft = self.path.with_suffix(".new")
        draft.write_text(json.dumps(self.by_key, indent=1))
        draft.replace(self.path)
