"""Print the totals of lit's JSON reports in one line."""

import json
import sys
from pathlib import Path

codes = [test["code"] for report in sys.argv[1:] for test in json.loads(Path(report).read_text())["tests"]]
passed = sum(code in ("PASS", "FLAKYPASS", "XFAIL") for code in codes)
skipped = sum(code in ("UNSUPPORTED", "SKIPPED", "EXCLUDED") for code in codes)
print(f"{passed} passed, {len(codes) - passed - skipped} failed, {skipped} skipped")
