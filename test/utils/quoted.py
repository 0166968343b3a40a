"""Fails unless each `cuda` or `text` block of a page is a run of lines from one of the given files."""

import re
import sys
from pathlib import Path

page, *sources = (Path(name).read_text() for name in sys.argv[1:])
blocks = re.findall(r"^```(?:cuda|text)\n(.*?)^```", page, re.MULTILINE | re.DOTALL)
assert blocks, "the page has no example"
for block in blocks:
    assert any(block in source for source in sources), f"no file has:\n{block}"
