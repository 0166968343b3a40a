#!/usr/bin/env python3
"""Measures recall: seeds one bug at a time into the correct codebase in the current folder, and lints it.

Each file is edited in place and then restored. docs/recall.md describes the method.
"""

from __future__ import annotations

import argparse
import hashlib
import json
import os
import re
import shlex
import signal
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import omissions
from mutations import KINDS, Mutation, Source, mutations

ALL_KINDS = KINDS + omissions.KINDS
SOURCES = (".cu", ".cpp", ".cc", ".cxx", ".c")
HEADERS = (".cuh", ".h", ".hpp", ".hxx", ".inl")
BACKUP = ".unmutated"
MARK = "mutated_here"
PAIRED = ("-o", "-MF", "-MT", "-gencode", "--generate-code")
DROPPED = re.compile("|".join([*PAIRED, "-d?c", "-MM?D", r"(-gencode|--generate-code)=.*"]))
LEFT_OUT = ("harmless", "rejected", "unbuilt")


class Failure(Exception):
    """Ends the run with one line."""


def read(path: Path) -> str:
    """One character for each byte, so that any encoding and line end survives."""
    return path.read_bytes().decode("latin-1")


@contextmanager
def replaced(path: Path, text: str) -> Iterator[None]:
    backup = path.with_name(path.name + BACKUP)
    try:
        path.rename(backup)
        path.write_bytes(text.encode("latin-1"))
        yield
    finally:
        if backup.exists():
            backup.replace(path)


@dataclass
class Mutant:
    path: Path
    original: str
    mutation: Mutation

    @property
    def name(self) -> str:
        before = self.original[: self.mutation.edits[0][0].start].split("\n")
        return f"{self.path}:{len(before)}:{len(before[-1]) + 1}:{self.mutation.kind}"

    @property
    def text(self) -> str:
        return self.mutation.apply(self.original)

    @property
    def marked(self) -> str:
        """The original, with a word at the place that shows whether the preprocessor keeps it."""
        start = self.mutation.edits[0][0].start
        return self.original[:start] + f" {MARK} " + self.original[start:]

    @property
    def line(self) -> str:
        start = self.original.rfind("\n", 0, self.mutation.edits[0][0].start) + 1
        return ascii(self.text[start:].split("\n")[0].strip()[:160])[1:-1]


def files_under(folder: Path) -> Iterator[Path]:
    """The sources and headers outside hidden and build folders. Undoes what a killed run left."""
    for backup in folder.glob("*" + BACKUP):
        print(f"restoring {backup}", file=sys.stderr)
        backup.replace(backup.with_suffix(""))
    for path in sorted(folder.iterdir()):
        if path.name.startswith(".") or path.is_symlink() or (path / "CMakeCache.txt").exists():
            continue
        if path.is_dir():
            yield from files_under(path)
        elif path.suffix in SOURCES + HEADERS:
            yield path


def fill(words: list[str], path: Path) -> tuple[str, ...]:
    return tuple(word.replace("{file}", f"./{path}").replace("{folder}", f"./{path.parent}") for word in words)


class Linter:
    def __init__(self, command: list[str]) -> None:
        self.command = [command[0], "--format=json", "--unused-nolint=off", *command[1:]]
        self.untouched: dict[tuple[str, ...], tuple[set[tuple[str, str, int]], set[str]]] = {}

    @staticmethod
    def run(command: tuple[str, ...]) -> tuple[set[tuple[str, str, int]], set[str]]:
        """The findings, and the files that were not fully analysed."""
        done = subprocess.run(command, capture_output=True, text=True, check=False)
        if not done.stdout:
            raise Failure(f"the linter gave no report: {done.stderr.strip()}")
        report = json.loads(done.stdout)
        return (
            {(each["check"], each["file"], each["line"]) for each in report["findings"]},
            {each["file"] for each in report["notFullyAnalysed"]},
        )

    def examine(self, mutant: Mutant) -> tuple[list[str], bool]:
        """The findings that the mutant adds, and whether every file was fully analysed."""
        command = fill(self.command, mutant.path)
        if command not in self.untouched:
            self.untouched[command] = self.run(command)
        with replaced(mutant.path, mutant.text):
            findings, failures = self.run(command)
        old_findings, old_failures = self.untouched[command]
        return sorted({check for check, _, _ in findings - old_findings}), failures <= old_failures


class Compiler:
    def __init__(self, template: str, database: Path | None, texts: dict[Path, str]) -> None:
        self.template = shlex.split(template)
        entries = json.loads(database.read_text()) if database else []
        self.entries = {Path(each["directory"], each["file"]).resolve(): each for each in entries}
        self.listed_suffixes = {path.suffix for path in self.entries}
        self.builds: dict[Path, bool] = {}
        self.includes = {
            path: {Path(name).name for name in re.findall(r'#\s*include\s*["<]([^">\n]+)', text)}
            for path, text in texts.items()
        }

    def is_built(self, path: Path) -> bool:
        """FindCUDA's database lists no .cu file, so it cannot rule one out."""
        return path.resolve() in self.entries if path.suffix in self.listed_suffixes else path.suffix in SOURCES

    def sources_of(self, path: Path) -> list[Path]:
        """The file itself if it is compiled, else the nearest few sources that may include it."""
        if path.resolve() in self.entries:
            return [path]
        reached, names = {path}, {path.name}
        while more := {other for other, included in self.includes.items() if included & names} - reached:
            reached |= more
            names |= {other.name for other in more}
        sources = sorted(other for other in reached if self.is_built(other))
        return sorted(sources, key=lambda other: -len(os.path.commonprefix([other, path])))[:3]

    def run(self, source: Path, *mode: str) -> subprocess.CompletedProcess[bytes]:
        words, folder = [*self.template, f"./{source}"], "."
        if entry := self.entries.get(source.resolve()):
            words, folder = list(entry.get("arguments") or shlex.split(entry["command"])), entry["directory"]
        # What names an output must go, and nvcc preprocesses for one architecture only.
        kept = [word for before, word in zip(["", *words], words) if not (before in PAIRED or DROPPED.fullmatch(word))]
        kept += ["-rdc=true"] * ("-dc" in words)
        return subprocess.run([*kept, *mode], cwd=folder, capture_output=True, check=False)

    def accepts(self, source: Path) -> bool:
        with tempfile.TemporaryDirectory() as folder:
            return self.run(source, "-c", "-o", f"{folder}/mutant.o").returncode == 0

    def objection(self, mutant: Mutant) -> str | None:
        """Why the mutant is no fair test, if it is none."""
        for source in self.sources_of(mutant.path):
            with replaced(mutant.path, mutant.marked):
                if MARK.encode() not in self.run(source, "-E").stdout:
                    continue
            with replaced(mutant.path, mutant.text):
                if self.accepts(source):
                    return None
            if source not in self.builds:
                self.builds[source] = self.accepts(source)
            if self.builds[source]:
                return "rejected"
        return "unbuilt"


def judge(mutant: Mutant, harmless: dict[str, str], linter: Linter, compiler: Compiler) -> tuple[str, str]:
    """The outcome, and a word on it."""
    if mutant.name in harmless:
        return "harmless", harmless[mutant.name]
    if not compiler.sources_of(mutant.path):
        return "unbuilt", mutant.line
    checks, parsed = linter.examine(mutant)
    if not (checks and parsed) and (objection := compiler.objection(mutant)):
        return objection, mutant.line
    return ("found", ", ".join(checks)) if checks else ("missed", mutant.line)


def read_reasons(path: Path) -> dict[str, str]:
    reasons = {}
    for number, line in enumerate(path.read_text().splitlines(), 1):
        name, _, reason = line.partition("\t")
        if line and not line.startswith("#"):
            if not reason:
                raise Failure(f"{path}:{number}: expected a mutant's name, a tab and a reason")
            reasons[name] = reason
    return reasons


def print_table(counts: dict[str, Counter[str]]) -> None:
    columns = ("sites", "found", "missed", *LEFT_OUT)
    print(f"\n{'kind':12}" + "".join(f"{column:>9}" for column in (*columns, "recall")))
    for kind, row in {**counts, "all": sum(counts.values(), Counter[str]())}.items():
        scored = row["found"] + row["missed"]
        recall = f"{row['found'] / scored:.0%}" if scored else "-"
        print(f"{kind:12}" + "".join(f"{cell:>9}" for cell in (*(row[column] for column in columns), recall)))


def measure(options: argparse.Namespace) -> None:
    harmless = read_reasons(options.harmless) if options.harmless else {}
    texts = {path: read(path) for path in files_under(Path())}
    chosen = {path: Source(text) for path, text in texts.items() if re.search(options.files, str(path))}
    accessors = {name for source in chosen.values() for name in source.accessors}
    mutants = [
        Mutant(path, texts[path], each)
        for path, source in chosen.items()
        for each in (*mutations(source, accessors), *omissions.mutations(source))
    ]
    if not mutants:
        raise Failure("found no place for a bug")
    by_name = {mutant.name: mutant for mutant in mutants}
    kinds, per_kind = options.kind or KINDS, options.per_kind
    if options.only:
        listed = read_reasons(options.only)
        if absent := [name for name in listed if name not in by_name]:
            raise Failure(f"{options.only}: there is no mutant {absent[0]}")
        by_name = {name: by_name[name] for name in listed}
        kinds, per_kind = options.kind or ALL_KINDS, len(listed)
    order = sorted(by_name, key=lambda name: hashlib.sha256(os.fsencode(f"{options.seed} {name}")).digest())
    linter, compiler = Linter(options.linter), Compiler(options.compiler, options.database, texts)
    counts = {kind: Counter[str]() for kind in kinds}
    for kind, row in counts.items():
        for name in order:
            if by_name[name].mutation.kind != kind:
                continue
            row["sites"] += 1
            if row["found"] + row["missed"] < per_kind:
                outcome, remark = judge(by_name[name], harmless, linter, compiler)
                row[outcome] += 1
                print(outcome, ascii(name)[1:-1], remark, sep="\t", flush=True)
    print_table(counts)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1, help="chooses the sample")
    parser.add_argument("--per-kind", type=int, default=20, metavar="N", help="mutants to score; 0 only counts sites")
    parser.add_argument("--kind", action="append", choices=ALL_KINDS, help="these kinds; by default the first five")
    parser.add_argument("--files", default="", metavar="REGEX", help="mutate only the paths that match")
    parser.add_argument("--harmless", type=Path, metavar="FILE", help="mutants to leave out: a name, a tab, a reason")
    parser.add_argument("--only", type=Path, metavar="FILE", help="score exactly these mutants, listed in the same way")
    parser.add_argument("--database", type=Path, metavar="FILE", help="a compile_commands.json to compile mutants by")
    parser.add_argument(
        "--compiler", default="nvcc -std=c++17 --extended-lambda", metavar="COMMAND", help="compiles the other sources"
    )
    parser.add_argument(
        "linter", nargs=argparse.REMAINDER, help="the linter's command; {file} and {folder} stand for the mutant's"
    )
    options = parser.parse_args()
    if not options.linter:
        parser.error("name the linter")
    for number in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(number, signal.default_int_handler)
    try:
        measure(options)
    except (Failure, OSError, ValueError, re.error) as error:
        print(f"error: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0


if __name__ == "__main__":
    sys.exit(main())
