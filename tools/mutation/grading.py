"""Has forge-grade judge a changed copy of a week's reference."""

import configparser
import json
import os
import shutil
import subprocess
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

MEMORY = "memory"
COURSE_FOLDERS = ("weeks", "reference", "starter", "tests")


@dataclass(frozen=True)
class Verdict:
    compiles: bool
    caught_by: str | None  # a test that does not pass, or MEMORY


def week_number(week: Path) -> int:
    return int(week.name.split("-")[0])


def solution_files(week: Path) -> list[Path]:
    return sorted(path for path in week.glob("*.c") if not path.name.startswith("test_"))


@contextmanager
def course_without_coverage() -> Iterator[Path]:
    """A copy of the course. Coverage points catch no mutant, so none are measured."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy("course.ini", scratch)
        Path(scratch, "build").symlink_to(Path("build").resolve())  # for the grader's cache
        for folder in COURSE_FOLDERS:
            shutil.copytree(folder, Path(scratch, folder))
        for path in Path(scratch).glob("weeks/*/week.ini"):
            settings = configparser.ConfigParser(interpolation=None)
            settings.read(path)
            settings.read_dict({"coverage": {"skip": settings["week"]["files"]}})
            with path.open("w") as file:
                settings.write(file)
        yield Path(scratch)


@contextmanager
def copy_of(week: Path) -> Iterator[Path]:
    with tempfile.TemporaryDirectory() as scratch:
        copy = Path(scratch, week.name)
        copy.mkdir()
        for path in solution_files(week):
            shutil.copy(path, copy)
        yield copy


def judge(course: Path, copy: Path, tests: str) -> Verdict:
    """Checks the suite or tests that match `tests`; for MEMORY, grades the week with Valgrind."""
    command = ["grade"] if tests == MEMORY else ["check", "--filter", tests]
    command += [str(copy), "--course", str(course), "--week", str(week_number(copy))]
    command += ["--jobs", "1", "--report", "json"]
    if sandbox := os.environ.get("SANDBOX"):
        command += ["--sandbox", sandbox]
    done = subprocess.run(["build/forge-grade", *command], capture_output=True, check=False)
    if done.returncode not in (0, 1):
        raise RuntimeError(f"forge-grade {' '.join(command)}: {done.stderr.decode().strip()}")
    report = json.loads(done.stdout)["weeks"][0]
    causes = [test["name"] for test in report["tests"] if test["status"] != "passed"]
    causes += [MEMORY] if report["findings"] else []
    compiles = all(file["status"] == "ok" or file["own_tests"] for file in report["files"])
    return Verdict(compiles, causes[0] if causes else None)
