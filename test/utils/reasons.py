"""Fail if the sources hold a reason for withholding a fix that no test expects."""

import re
import sys
from collections.abc import Iterator
from pathlib import Path

STRING = r'"(?:\\.|[^"\\\n])*"'
COMMENT = re.compile(rf"({STRING}|'(?:\\.|[^'\\])')|//.*")
# A statement that refuses, or that keeps a reason for later.
REFUSES = re.compile(
    rf"\b(?:[rR]efuse\(|withdraw\(|(?:Refusal|Reasons?(?:\[\w+\])?|Obstacle|Unseen|Doubt) =\s)(?:{STRING}|[^;\"])*"
)
# A function that returns the reason.
EXPLAINS = re.compile(
    r"^(?:static )?std::string (?:\w+::)?(?:whyNot|objectionTo|unverifiable|addedFinding|load).*?^}", re.M | re.S
)
RETURNS = re.compile(rf"\breturn\b(?:{STRING}|[^;\"])*")
EXPECTS = re.compile(r"(?:^|// )(?:RUN|[A-Z][A-Z-]*):.* because (.*)", re.M)


def reasons(source: str) -> Iterator[tuple[int, list[str]]]:
    """The line of each reason, and its text without the names and numbers that are put in."""
    code = COMMENT.sub(lambda match: match[1] or "", source)
    statements = list(REFUSES.finditer(code))
    for function in EXPLAINS.finditer(code):
        statements += RETURNS.finditer(code, *function.span())
    for statement in statements:
        for choice in re.finditer(rf'(?:{STRING}|::|[^?:"])+', statement[0]):
            literals = re.findall(rf"(?:{STRING}\s*)+", choice[0])
            parts = ["".join(piece[1:-1] for piece in re.findall(STRING, literal)) for literal in literals]
            if any(" " in part for part in parts):
                yield code.count("\n", 0, statement.start()) + 1, parts


def main() -> None:
    tests, *folders = map(Path, sys.argv[1:])
    expected = [
        match[1]
        for test in tests.rglob("*")
        if test.suffix in (".cu", ".cpp", ".test") and "Inputs" not in test.parts
        for match in EXPECTS.finditer(test.read_text(errors="replace"))
    ]
    found = [
        (f"{source}:{line}", parts)
        for folder in folders
        for source in sorted(folder.rglob("*.cpp"))
        for line, parts in reasons(source.read_text())
    ]
    untested = [
        f"{place}: no test expects: {'...'.join(parts)}"
        for place, parts in found
        if not any(re.search(".*".join(map(re.escape, parts)), text) for text in expected)
    ]
    print(*untested, f"{len({tuple(parts) for _, parts in found})} reasons, {len(untested)} untested", sep="\n")
    sys.exit(bool(untested))


if __name__ == "__main__":
    main()
