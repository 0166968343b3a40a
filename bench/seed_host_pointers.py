#!/usr/bin/env python3
"""Put a host pointer in the place of a device pointer in library calls, and count how often the linter notices.

The choice knows nothing of the linter's tables. It takes a call of a CUDA library that is no size query, and one of
its arguments that is a variable which the same file passes to cudaMalloc. Each file is restored after its run.
"""

import argparse
import random
import re
import subprocess
from collections.abc import Iterator
from pathlib import Path

CALL = re.compile(r"\b((?:cublas|cufft|curand|cusparse|cusolver|nccl)[A-Z]\w*)\s*\(((?:[^();]|\([^();]*\))*)\)")
ALLOCATED = re.compile(r"cudaMalloc\s*\([^;&]*&\s*(\w+)")
ARGUMENT = re.compile(r"(?:^|,)\s*(\w+)\s*(?=,|$)")
Seed = tuple[Path, str, int, int]


def seeds_in(source: Path, chance: random.Random) -> Iterator[Seed]:
    text = source.read_text(errors="surrogateescape")
    allocated = set(ALLOCATED.findall(text))
    for call in CALL.finditer(text):
        spans = [each.span(1) for each in ARGUMENT.finditer(call[2]) if each[1] in allocated]
        is_comment = "//" in text[text.rfind("\n", 0, call.start()) : call.start()]
        if spans and not is_comment and "buffersize" not in call[1].lower():
            start, end = chance.choice(spans)
            yield source, call[1], call.start(2) + start, call.start(2) + end


def is_found(linter: str, seed: Seed) -> bool | None:
    """None if the file is not fully analysed."""
    source, _, start, end = seed
    original = source.read_bytes()
    text = source.read_text(errors="surrogateescape")
    seeded = f"{text[:start]}(__typeof__({text[start:end]}))malloc(1 << 20){text[end:]}"
    try:
        source.write_text(seeded, errors="surrogateescape")
        done = subprocess.run([linter, str(source)], capture_output=True, text=True, check=False)
    finally:
        source.write_bytes(original)
    if "not fully analysed" in done.stdout + done.stderr:
        return None
    return "[cuda-host-data-in-kernel]" in done.stdout


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("linter")
    parser.add_argument("folder", type=Path, help="sources that have no such finding yet")
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()
    chance = random.Random(args.seed)
    sources = sorted(each for each in args.folder.rglob("*") if each.suffix in (".c", ".cpp", ".cu"))
    seeds = [seed for source in sources for seed in seeds_in(source, chance)]
    chance.shuffle(seeds)
    results: list[bool] = []
    for seed in seeds:
        if len(results) == args.count:
            break
        if (found := is_found(args.linter, seed)) is not None:
            results.append(found)
            print("found" if found else "missed", seed[0], seed[1], flush=True)
    print(f"found {sum(results)} of {len(results)}, drawn from {len(seeds)} calls")


if __name__ == "__main__":
    main()
