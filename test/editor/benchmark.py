"""Times an edit's way to its diagnostics: benchmark.py THRUST_CLANGD STOCK_CLANGD CUDA_ROOT [FILE...]

Both servers get the same edits in turn. Stock clangd has hand-made flags for the host side.
"""

import shutil
import statistics
import sys
import tempfile
import time
from pathlib import Path

from lsp import Editor, findings

EDITS = 40

ours, stock, toolkit = (Path(shutil.which(name) or name).absolute() for name in sys.argv[1:4])
flags = ["-xcuda", "-std=gnu++17", "--cuda-host-only", f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version"]
flags += ["-ferror-limit=0", f"-isystem{toolkit}/include/cccl"]

print("| File | Lines | Findings | thrust-clangd | clangd | Ratio |\n|---|---|---|---|---|---|")
for file in map(Path, sys.argv[4:] or [Path(__file__).parent / "Inputs/typed.cu"]):
    with tempfile.TemporaryDirectory() as scratch:
        roots = [shutil.copytree(file.parent, Path(scratch, name)) for name in ("ours", "stock")]
        (roots[1] / "compile_flags.txt").write_text("\n".join(flags))
        with Editor(ours, roots[0]) as first, Editor(stock, roots[1]) as second:
            found = len(findings(first.open(file.name)))
            assert all(each.get("code") != "pp_file_not_found" for each in second.open(file.name))
            text = first.texts[file.name]
            times = {first: [], second: []}
            for number in range(EDITS):
                for editor, spent in times.items():
                    start = time.perf_counter()
                    editor.change(file.name, f"{text}\nint edit{number};\n")
                    spent.append(1000 * (time.perf_counter() - start))
    new, old = map(statistics.median, times.values())
    print(f"| {file.name} | {len(text.splitlines())} | {found} | {new:.0f} ms | {old:.0f} ms | {new / old:.2f} |")
