"""Runs a command and says what it cost."""

from __future__ import annotations

import os
import subprocess
import tempfile
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

LINTER = Path(__file__).resolve().parent.parent / "build/bin/thrust-tidy"


@dataclass(frozen=True)
class Cost:
    wall: float
    cpu: float
    # Of the largest process.
    megabytes: float


@dataclass(frozen=True)
class Run:
    cost: Cost
    status: int
    output: str


def run(*command: str | Path) -> Run:
    with tempfile.TemporaryFile() as output:
        start = time.perf_counter()
        process = subprocess.Popen(command, stdout=output, stderr=output)
        _, status, usage = os.wait4(process.pid, 0)
        cost = Cost(time.perf_counter() - start, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
        process.returncode = os.waitstatus_to_exitcode(status)
        output.seek(0)
        return Run(cost, process.returncode, output.read().decode(errors="replace"))


def lint(linter: Path, cache: Path, *arguments: str | Path) -> Run:
    """One job with every check on. A run that skips work must not count as fast."""
    done = run(linter, "-j1", "--checks=*", f"--cache-dir={cache}", *arguments)
    if done.status not in (0, 1):
        raise SystemExit(f"the linter did not analyse everything:\n{done.output[-2000:]}")
    return done


def total(costs: list[Cost], scale: float) -> Cost:
    return Cost(scale * sum(c.wall for c in costs), scale * sum(c.cpu for c in costs), max(c.megabytes for c in costs))


def median(costs: Iterable[Cost]) -> Cost:
    ordered = sorted(costs, key=lambda cost: cost.cpu)
    return ordered[len(ordered) // 2]


def print_row(*cells: str) -> None:
    print("|", " | ".join(cells), "|", flush=True)


def print_heading(*cells: str) -> None:
    print_row(*cells)
    print("|---" * len(cells) + "|")
