#!/usr/bin/env python3
"""Grows generated programs tenfold in one direction at a time, and prints how the linter's cost grows."""

from __future__ import annotations

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

from measure import LINTER, Cost, lint, median, print_heading, print_row

KERNEL = "static __global__ void scale(float *values, int n) { values[threadIdx.x] *= n; }\n"


def round_trip(name: str) -> str:
    """Five statements that every part of the analysis has to look at."""
    return (
        f"  float *{name};\n"
        f"  cudaMalloc(&{name}, n * sizeof(float));\n"
        f"  if (n > 1) scale<<<(n + 31) / 32, 32>>>({name}, n);\n"
        f"  cudaMemcpy(host, {name}, n * sizeof(float), cudaMemcpyDeviceToHost);\n"
        f"  cudaFree({name});\n"
    )


def function(number: int, body: str) -> str:
    return f"void work{number}(float *host, int n) {{\n{body}}}\n"


def functions(count: int) -> list[str]:
    return ["".join(function(number, round_trip("values")) for number in range(count))]


def files(count: int) -> list[str]:
    return functions(10) * count


def program(count: int) -> list[str]:
    """Each file takes memory from a second file and calls a third."""
    sources = [function(0, "") + "float *allocate0(int n) { return nullptr; }\n"]
    for number in range(1, count - 1):
        donor, callee = f"allocate{number // 2}", f"work{number - 1}"
        sources.append(
            f"float *{donor}(int n);\nvoid {callee}(float *host, int n);\n"
            f"float *allocate{number}(int n) {{ float *p; cudaMalloc(&p, n * sizeof(float)); return p; }}\n"
            + function(number, round_trip("own") + f"  scale<<<1, 32>>>({donor}(n), n);\n  {callee}(host, n);\n")
        )
    last = f"work{count - 2}"
    return [*sources, f"void {last}(float *host, int n);\nint main() {{ {last}(new float[32], 32); }}\n"]


def statements(count: int) -> list[str]:
    return [function(0, "".join(round_trip(f"values{number}") for number in range(count // 5)))]


def call_depth(count: int) -> list[str]:
    chain = "".join(function(number + 1, f"  work{number}(host, n);\n") for number in range(count))
    return [function(0, round_trip("values")) + chain + f"int main() {{ work{count}(new float[32], 32); }}\n"]


DIRECTIONS: list[tuple[str, Callable[[int], list[str]], int]] = [
    ("files", files, 10),
    ("files of one program", program, 200),
    ("functions in a file", functions, 500),
    ("statements in a function", statements, 1000),
    ("depth of a call chain", call_depth, 1000),
]


def write(scratch: Path, sources: list[str]) -> Path:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    for number, source in enumerate(sources):
        (folder / f"{number}.cu").write_text(KERNEL + source)
    return folder


def cost(linter: Path, folder: Path) -> Cost:
    return lint(linter, folder.parent / "cache", folder, "--").cost


def cost_of_edit(linter: Path, folder: Path) -> Cost:
    """Of a run on a linted program after a change to the body of one function."""
    files = sorted(folder.iterdir())
    middle = folder / f"{len(files) // 2}.cu"
    middle.write_text(middle.read_text().replace("if (n > 1", "if (n > 11"))
    return cost(linter, folder)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--linter", type=Path, default=LINTER)
    parser.add_argument("--repeats", type=int, default=3, help="runs count by their median (default: 3)")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        # This precompiles the runtime's headers, whose cost would hide the growth.
        cost(given.linter, write(scratch, [""]))
        print_heading("Direction", "Size", "CPU", "Tenfold", "Growth", "Growth of memory")
        for name, generate, size in DIRECTIONS:
            costs = []
            for count in (size, 10 * size):
                folders = [write(scratch, generate(count)) for _ in range(given.repeats)]
                costs.append(median(cost(given.linter, each) for each in folders))
            small, large = costs
            growth = (f"{large.cpu / small.cpu:.1f}x", f"{large.megabytes / small.megabytes:.1f}x")
            print_row(name, str(size), f"{small.cpu:.2f} s", f"{large.cpu:.2f} s", *growth)
            if generate is program:
                edited = median(cost_of_edit(given.linter, each) for each in folders)
                share = f"{edited.cpu:.2f} s, or {edited.cpu / large.cpu:.1%} of its first run"
        print(f"\nThe largest program after an edit: {share}")


if __name__ == "__main__":
    main()
