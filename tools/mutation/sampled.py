"""Grades a seeded sample of a week's mechanical mutants."""

import hashlib
from itertools import islice, pairwise
from pathlib import Path
from typing import NamedTuple

from combined import build_program, compiles
from grading import MEMORY, copy_of, judge, solution_files
from operators import Mutant, mutants_of
from trial import Trial

LEAST_PERCENT = 95


class Tally(NamedTuple):
    caught: int
    graded: int
    faults: int


def shuffled_mutants(week: Path, seed: int) -> list[Mutant]:
    """Ordered by a hash of each key, so an edit to one function leaves the rest of a sample."""
    mutants = [mutant for path in solution_files(week) for mutant in mutants_of(path)]
    return sorted(
        mutants, key=lambda it: hashlib.sha256(f"{seed} {it.key}".encode()).digest()
    )


def listed_survivors(week: Path) -> set[str]:
    """The keys in survivors.txt that have an indented reason under them."""
    path = week / "survivors.txt"
    lines = path.read_text().splitlines() if path.exists() else []
    return {
        key
        for key, reason in pairwise(lines)
        if key[:1].strip() and reason.startswith(" ") and reason.strip()
    }


def grader_agrees(
    course: Path, week: Path, mutant: Mutant, catcher: str | None
) -> bool:
    """Hands the mutant in alone, as a student would."""
    with copy_of(week) as copy:
        (copy / mutant.file).write_text(mutant.text)
        verdict = judge(course, copy, catcher or MEMORY)
    return verdict.compiles and (verdict.caught_by is None) == (catcher is None)


def grade_sample(course: Path, week: Path, size: int, seed: int, confirm: bool) -> Tally:
    mutants = shuffled_mutants(week, seed)
    sample = list(
        islice((mutant for mutant in mutants if compiles(course, mutant)), size)
    )
    trial = Trial(course, week, build_program(course, week, sample))
    if catcher := trial.catcher_of(0):
        print(f"FAILED    {week.name}: the reference itself is caught by {catcher}")
        return Tally(caught=0, graded=0, faults=1)
    listed = listed_survivors(week)
    stale = listed - {mutant.key for mutant in mutants}
    for key in sorted(stale):
        print(
            f"FAILED    {week}/survivors.txt lists a mutant that does not exist: {key}"
        )

    graded = len(sample)
    caught = unlisted = disputed = 0
    for number, mutant in enumerate(sample, 1):
        catcher = trial.catcher_of(number)
        place = f"{week / mutant.file}:{mutant.line}"
        if catcher:
            caught += 1
            print(f"caught    {place} by {catcher}")
        else:
            unlisted += mutant.key not in listed
            print(
                f"{'listed  ' if mutant.key in listed else 'SURVIVED'}  {place}  {mutant.key}"
            )
        if confirm and not grader_agrees(course, week, mutant, catcher):
            disputed += 1
            print(f"FAILED    {place}: forge-grade does not agree about {mutant.key}")

    print(
        f"{week.name}: {caught} of {graded} mutants caught, out of {len(mutants)} possible; "
        f"{unlisted} unlisted survivors"
    )
    return Tally(caught, graded, faults=unlisted + len(stale) + disputed)


def check_sample(course: Path, weeks: list[Path], size: int, seed: int, confirm: bool) -> bool:
    """Listed survivors count against the rate too."""
    tallies = [grade_sample(course, week, size, seed, confirm) for week in weeks]
    caught, graded, faults = map(sum, zip(*tallies, strict=True))
    enough = 100 * caught >= LEAST_PERCENT * graded > 0
    verdict = "" if enough else f"; FAILED: under {LEAST_PERCENT}%"
    print(f"in all: {caught} of {graded} mutants caught{verdict}")
    return enough and not faults
