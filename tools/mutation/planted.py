"""Applies each planted mistake. It must compile, and be caught by the suite that it names."""

import os
import re
import subprocess
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path

from grading import copy_of, course_with_one_suite, judge

LEAST_MISTAKES = 10


def heading(patch: Path, name: str) -> str:
    found = re.search(rf"^{name}: *(\S+)", patch.read_text(), re.MULTILINE)
    return found[1] if found else ""


def fault_of(course: Path, patch: Path) -> str | None:
    week = patch.parent.parent
    catcher, suite = heading(patch, "Caught by"), heading(patch, "Suite")
    if not catcher:
        return "it has no line that starts with Caught by:"
    with (
        course_with_one_suite(course, week, suite)
        if suite
        else nullcontext(course) as narrowed,
        copy_of(week) as copy,
    ):
        command = [
            "patch",
            "-s",
            "-F0",
            "-p1",
            "-d",
            str(copy),
            "-i",
            str(patch.resolve()),
        ]
        if subprocess.run(command, capture_output=True, check=False).returncode != 0:
            return "the patch does not apply"
        verdict = judge(narrowed, copy, catcher)
    if not verdict.compiles:
        return "it does not compile, or is rejected"
    return (
        None if verdict.caught_by else f"it is not caught by {catcher} {suite}".strip()
    )


def check_planted(course: Path, week: Path) -> bool:
    patches = sorted(week.glob("mistakes/*.patch"))
    caught = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        faults = pool.map(partial(fault_of, course), patches)
        for patch, fault in zip(patches, faults, strict=True):
            name = f"{week.name}/{patch.stem}"
            print(f"FAILED  {name}: {fault}" if fault else f"caught  {name}")
            caught += fault is None
    if len(patches) < LEAST_MISTAKES:
        print(f"FAILED  {week.name}: it has fewer than {LEAST_MISTAKES} mistakes")
    print(f"{week.name}: {caught} of {len(patches)} mistakes caught")
    return caught == len(patches) >= LEAST_MISTAKES
