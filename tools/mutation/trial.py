"""Runs one mutant of a combined program, and stops at the first test that would cost it points.

The program is the grader's forking runner: see grader/harness/fork_runner.c."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

from grading import MEMORY, course_settings, settings_in

WALL_SECONDS = 600
VALGRIND_SLOWDOWN = 60
VALGRIND = [
    "valgrind",
    "-q",
    "--leak-check=full",
    "--show-leak-kinds=all",
    "--errors-for-leak-kinds=all",
    "--error-exitcode=1",
    "--read-inline-info=no",
    "--vgdb=no",
]


class Trial:
    def __init__(self, course: Path, week: Path, program: Path) -> None:
        self.program = str(program)
        self.limits = course_settings(course)["limits"]
        self.valgrind = [*VALGRIND, f"--suppressions={course}/starter/valgrind.supp"]
        settings = settings_in(course / "weeks" / week.name / "week.ini")
        void = settings.get("tests", "void", fallback="").split()
        listing = subprocess.run(
            [program], capture_output=True, check=True, text=True
        ).stdout
        names = {line.split("\t")[1] for line in listing.splitlines()}.difference(void)
        self.large = sorted(name for name in names if "/large_" in name)
        self.small = sorted(names.difference(self.large))

    def catcher_of(self, number: int) -> str | None:
        """A test that does not pass, or else MEMORY if Valgrind finds a fault."""
        seconds = int(self.limits["test_cpu_seconds"])
        plain = [self.program, "fork", *self.small, *self.large]
        if test := first_failure(
            plain, number, seconds, int(self.limits["test_memory_mb"])
        ):
            return test
        checked = [*self.valgrind, self.program, "screen", *self.small]
        return (
            MEMORY
            if first_failure(checked, number, seconds * VALGRIND_SLOWDOWN, 0)
            else None
        )


def first_failure(
    command: list[str], number: int, cpu_seconds: int, memory_mb: int
) -> str | None:
    variables = {
        "PATH": os.environ["PATH"],
        "MUTANT": str(number),
        "HARNESS_CPU_SECONDS": str(cpu_seconds),
        "HARNESS_WALL_SECONDS": str(WALL_SECONDS),
        "HARNESS_MEMORY_MB": str(memory_mb),
        "OMP_NUM_THREADS": "1",
        "GLIBC_TUNABLES": "glibc.malloc.perturb=165:glibc.malloc.tcache_count=0",
    }
    with (
        tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder,
        subprocess.Popen(
            command,
            cwd=folder,
            env=variables,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            process_group=0,
        ) as runner,
    ):
        try:
            for event in runner.stdout or []:
                if event.startswith(b"verdict\t"):
                    _, test, passed, *_ = event.decode().split("\t")
                    if passed == "0":
                        return test
            if runner.wait() != 0:
                raise RuntimeError(
                    f"{command[0]} ended with status {runner.returncode}"
                )
            return None
        finally:
            if runner.returncode is None:
                os.killpg(runner.pid, signal.SIGKILL)
