"""Write truncated and mutated programs into the current folder. A seed always gives the same ones."""

import random
import re
import sys
from pathlib import Path

from samples import EXHAUSTIVE, samples

TOKEN = re.compile(rb"//.*|#.*|\"[^\"\n]*\"|\w+|<<<|>>>|::|->|\s+|.")
ODD = [b"-1", b"0", b"~0ull", b"((__int128)1 << 100)", b"nullptr", b"{}", b"auto", b"void", b"this", b"undeclared"]


def mutate(text, rng):
    """Brackets stay, since one that is lost would hide the other mutations from the checks."""
    tokens = TOKEN.findall(text)
    places = [at for at, token in enumerate(tokens) if not re.match(rb"[\s#{}()\"]|//", token)]
    words = [tokens[at] for at in places if re.match(rb"\w", tokens[at])]
    for at in rng.sample(places, len(places) // rng.choice([15, 40, 100])):
        alike = rng.choice(words) if re.match(rb"\w", tokens[at]) else tokens[rng.choice(places)]
        tokens[at] = rng.choice([b"", rng.choice(ODD), alike, alike, rng.choice([b"*", b"&"]) + tokens[at]])
    lines = b"".join(tokens).splitlines(keepends=True)
    statements = [at for at, line in enumerate(lines) if re.match(rb" +[^{}]*;\s*$", line)]
    for at in rng.sample(statements, len(statements) // 10):
        lines[at] = lines[rng.choice(statements)]
    mutant = b"".join(lines)
    return mutant[: rng.randrange(len(mutant) // 2, len(mutant))] if rng.random() < 0.3 else mutant


rng = random.Random(int(sys.argv[1]))
programs = list(samples().items())
for number, (name, text) in enumerate(programs * 3 if EXHAUSTIVE else rng.sample(programs, 6)):
    Path(f"{number}-{name}").write_bytes(mutate(text, rng))
