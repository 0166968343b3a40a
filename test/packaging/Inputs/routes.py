"""The linter, the plugin and the editor in a bin folder each find and repair the README's example: routes.py BIN."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
sys.path.insert(0, str(ROOT / "test/editor"))
from lsp import Editor, errors, findings  # noqa: E402

CHECK = "thrust-raw-device-pointer"
REPAIRED = "thrust::sort(thrust::device_pointer_cast(keys), thrust::device_pointer_cast(keys + n));"
programs = Path(sys.argv[1]).absolute()

with tempfile.TemporaryDirectory() as name:
    folder = Path(name).resolve()
    os.environ["XDG_CACHE_HOME"] = str(folder / ".cache")
    source = folder / "sort.cu"
    for program in ("thrust-tidy", "thrust-clang-tidy"):
        shutil.copyfile(ROOT / "docs/examples/sort.cu", source)
        done = subprocess.run([programs / program, "--fix", "sort.cu"], cwd=folder, stdout=subprocess.PIPE, text=True)
        assert done.returncode == 0 and f"[{CHECK}]" in done.stdout and REPAIRED in source.read_text(), done
        print(program, "repairs it")

    shutil.copyfile(ROOT / "docs/examples/sort.cu", source)
    (folder / "plain.cpp").write_text("#include <stddef.h>\nsize_t size;\n")
    with Editor(programs / "thrust-clangd", folder) as editor:
        (found,) = findings(editor.open("sort.cu"))
        assert found["code"] == CHECK, found
        after = editor.apply("sort.cu", editor.quick_fixes("sort.cu", found)[0])
        assert not findings(after) and not errors(after) and REPAIRED in editor.texts["sort.cu"], after
        assert not errors(editor.open("plain.cpp"))
        print("thrust-clangd repairs it")
