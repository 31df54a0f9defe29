"""Has forge-grade build one test program that holds a whole sample of mutants.

A changed function holds each of its mutated bodies beside its own, and a variable chooses."""

import shutil
import subprocess
from collections import defaultdict
from pathlib import Path

from grading import copy_of, course_settings, run_grader, settings_in
from operators import Mutant

CHOOSER = """#include <stdlib.h>
int chosen_mutant;
__attribute__((constructor)) static void choose_mutant(void) {
  chosen_mutant = atoi(getenv("MUTANT") != NULL ? getenv("MUTANT") : "0");
}
"""


def compiles(course: Path, mutant: Mutant) -> bool:
    build = course_settings(course)["build"]
    command = [
        build["compiler"],
        *build["flags"].split(),
        "-Istarter/include",
    ]
    command += ["-fsyntax-only", "-xc", "-"]
    source = mutant.text.encode()
    done = subprocess.run(
        command, input=source, cwd=course, capture_output=True, check=False
    )
    return done.returncode == 0


def with_mutants(path: Path, mutants: list[Mutant]) -> str:
    """Mutants are numbered from 1; number 0 is the reference."""
    text = path.read_text()
    branches: defaultdict[tuple[int, int], str] = defaultdict(str)
    for number, mutant in enumerate(mutants, 1):
        if mutant.file == path.name:
            start, stop = mutant.body
            body = mutant.text[start : stop + len(mutant.text) - len(text)]
            branches[mutant.body] += (
                f"if (chosen_mutant == {number}) {{{body}\n}} else "
            )
    for (start, stop), choices in sorted(branches.items(), reverse=True):
        text = f"{text[:start]}\n{choices}{{{text[start:stop]}\n}}{text[stop:]}"
    return f"extern int chosen_mutant;\n{text}"


def build_program(course: Path, week: Path, mutants: list[Mutant]) -> Path:
    (course / "starter/src/chosen_mutant.c").write_text(CHOOSER)
    # `debug` links every suite, but also runs the tests that its filter matches.
    first_suite = next(
        iter(settings_in(course / "weeks" / week.name / "week.ini")["points"])
    )
    with copy_of(week) as copy:
        for path in copy.iterdir():
            path.write_text(with_mutants(path, mutants))
        done = run_grader(course, copy, "debug", "--filter", first_suite)
    if done.returncode != 0:
        raise RuntimeError(
            f"the mutants of {week.name} do not build together:\n{done.stdout}"
        )
    return Path(
        shutil.move(course / "build/debug/program", course / f"build/{week.name}")
    )
