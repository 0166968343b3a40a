"""The checks' own tests, as programs with many findings."""

import os
from pathlib import Path

CHECKS = Path(os.environ["TEST_ROOT"], "checks")
EXHAUSTIVE = "THRUST_TIDY_EXHAUSTIVE" in os.environ


def samples():
    """The text of each test that is a single program, by a name that can be a file's."""
    texts = {"-".join(path.relative_to(CHECKS).parts): path.read_bytes() for path in sorted(CHECKS.rglob("*.cu"))}
    return {name: text for name, text in texts.items() if b"%check-messages" in text and b"//---" not in text}
