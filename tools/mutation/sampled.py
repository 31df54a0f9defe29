"""Grades a seeded sample of a week's mechanical mutants."""

import hashlib
from pathlib import Path

from catchers import Catchers
from grading import MEMORY, Verdict, copy_of, judge, solution_files
from operators import Mutant, mutants_of

LEAST_PERCENT = 95
ALL_TESTS = "*"


def shuffled_mutants(week: Path, seed: int) -> list[Mutant]:
    """Ordered by a hash of each key, so an edit to one function leaves the rest of a sample."""
    mutants = [mutant for path in solution_files(week) for mutant in mutants_of(path)]
    return sorted(mutants, key=lambda it: hashlib.sha256(f"{seed} {it.key}".encode()).digest())


def listed_survivors(week: Path) -> set[str]:
    """The keys in survivors.txt that have an indented reason under them."""
    path = week / "survivors.txt"
    lines = path.read_text().splitlines() if path.exists() else []
    return {
        key
        for key, reason in zip(lines, lines[1:], strict=False)
        if key[:1].strip() and reason.startswith(" ") and reason.strip()
    }


def grade_mutant(course: Path, week: Path, mutant: Mutant, guess: str | None) -> Verdict:
    """Cheapest first: only a mutant that passes every test needs Valgrind."""
    with copy_of(week) as copy:
        (copy / mutant.file).write_text(mutant.text)
        attempts = [MEMORY] if guess == MEMORY else [guess, ALL_TESTS, MEMORY]
        for tests in filter(None, attempts):
            verdict = judge(course, copy, tests)
            if verdict.caught_by or not verdict.compiles:
                break
    return verdict


def check_sample(course: Path, week: Path, size: int, seed: int) -> bool:
    with copy_of(week) as copy:
        if judge(course, copy, MEMORY) != Verdict(compiles=True, caught_by=None):
            print(f"FAILED    {week.name}: the reference itself loses points")
            return False
    mutants = shuffled_mutants(week, seed)
    listed = listed_survivors(week)
    stale = listed - {mutant.key for mutant in mutants}
    for key in sorted(stale):
        print(f"FAILED    {week}/survivors.txt lists a mutant that does not exist: {key}")

    catchers = Catchers(week)
    graded = caught = unlisted = 0
    for mutant in mutants:
        if graded == size:
            break
        verdict = grade_mutant(course, week, mutant, catchers.guess(mutant))
        if not verdict.compiles:
            continue
        graded += 1
        place = f"{week / mutant.file}:{mutant.line}"
        if verdict.caught_by:
            caught += 1
            catchers.remember(mutant, verdict.caught_by)
            print(f"caught    {place} by {verdict.caught_by}")
        else:
            unlisted += mutant.key not in listed
            print(f"{'listed  ' if mutant.key in listed else 'SURVIVED'}  {place}  {mutant.key}")

    enough = 100 * caught >= LEAST_PERCENT * graded > 0
    print(
        f"{week.name}: {caught} of {graded} mutants caught, out of {len(mutants)} possible; "
        f"{unlisted} unlisted survivors{'' if enough else f'; FAILED: under {LEAST_PERCENT}%'}"
    )
    return enough and not unlisted and not stale
