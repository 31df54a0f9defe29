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
GRADER = "build/forge-grade"
CACHE = Path("build/cache")
COURSE_FOLDERS = ("weeks", "reference", "starter", "tests")


@dataclass(frozen=True)
class Verdict:
    compiles: bool
    caught_by: str | None  # a test that does not pass, or MEMORY


def week_number(week: Path) -> int:
    return int(week.name.split("-")[0])


def settings_in(path: Path) -> configparser.ConfigParser:
    settings = configparser.ConfigParser(interpolation=None)
    settings.read(path)
    return settings


def course_settings(course: Path) -> configparser.ConfigParser:
    """With the grader's defaults for the keys that are used here."""
    settings = configparser.ConfigParser(interpolation=None)
    settings.read_dict(
        {
            "weights": {"correctness": 70},
            "build": {"compiler": "gcc", "flags": "-std=gnu17 -Wall"},
            "limits": {"test_cpu_seconds": 2, "test_memory_mb": 1024},
        }
    )
    settings.read(course / "course.ini")
    return settings


def solution_files(week: Path) -> list[Path]:
    return sorted(
        path for path in week.glob("*.c") if not path.name.startswith("test_")
    )


@contextmanager
def course_without_coverage() -> Iterator[Path]:
    """A copy of the course. Coverage points catch no mutant, so none are measured."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copy("course.ini", scratch)
        CACHE.mkdir(mode=0o700, exist_ok=True)
        Path(scratch, "build").mkdir()
        Path(scratch, CACHE).symlink_to(CACHE.resolve())
        for folder in COURSE_FOLDERS:
            shutil.copytree(folder, Path(scratch, folder))
        for path in Path(scratch).glob("weeks/*/week.ini"):
            settings = settings_in(path)
            settings.read_dict({"coverage": {"skip": settings["week"]["files"]}})
            with path.open("w") as file:
                settings.write(file)
        yield Path(scratch)


@contextmanager
def course_with_one_suite(course: Path, week: Path, suite: str) -> Iterator[Path]:
    """`grade` has no filter, and Valgrind takes long over a week in which every test leaks."""
    with tempfile.TemporaryDirectory() as scratch:
        shutil.copytree(
            course, scratch, symlinks=True, copy_function=os.link, dirs_exist_ok=True
        )
        for path in Path(scratch, "tests", week.name).glob("*/*.c"):
            if path.stem != suite:
                path.unlink()
        path = Path(scratch, "weeks", week.name, "week.ini")
        settings = settings_in(path)
        settings["points"] = {
            suite: course_settings(course)["weights"]["correctness"]
        }
        void = settings.get("tests", "void", fallback="").split()
        if void:
            settings["tests"]["void"] = " ".join(
                it for it in void if it.startswith(f"{suite}/")
            )
        path.unlink()  # it is linked to the whole course's file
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


def run_grader(
    course: Path, copy: Path, *words: str
) -> subprocess.CompletedProcess[str]:
    command = [
        *words,
        str(copy),
        "--course",
        str(course),
        "--week",
        str(week_number(copy)),
    ]
    command += ["--jobs", "1"]
    if sandbox := os.environ.get("SANDBOX"):
        command += ["--sandbox", sandbox]
    done = subprocess.run(
        [GRADER, *command], capture_output=True, check=False, text=True
    )
    if done.returncode not in (0, 1):
        raise RuntimeError(f"forge-grade {' '.join(command)}: {done.stderr.strip()}")
    return done


def judge(course: Path, copy: Path, tests: str) -> Verdict:
    """Checks the suite or tests that match `tests`; for MEMORY, grades the week with Valgrind."""
    command = ["grade"] if tests == MEMORY else ["check", "--filter", tests]
    done = run_grader(course, copy, *command, "--report", "json")
    report = json.loads(done.stdout)["weeks"][0]
    causes = [test["name"] for test in report["tests"] if test["status"] != "passed"]
    causes += [MEMORY] if report["findings"] else []
    compiles = all(
        file["status"] == "ok" or file["own_tests"] for file in report["files"]
    )
    return Verdict(compiles, causes[0] if causes else None)
