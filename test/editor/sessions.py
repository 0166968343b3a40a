"""Editing sessions with the real thrust-clangd. Each class is one lit test."""

import json
import os
import random
import tempfile
import time
import unittest
from pathlib import Path

from lsp import Editor, errors, findings, line_of

# The programs here neither fill nor free their buffers.
CARELESS = ("cuda-uninitialized-memory", "cuda-memory-leak")
SHORT_BUFFER = """\
void fill(int count) {
  float *host = new float[count], *device;
  cudaMalloc(&device, count);
}
"""


class Session(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.root = Path(folder.name).resolve()

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_text(text)

    def database(self, folder, commands):
        entries = [
            {
                "directory": str(self.root / folder),
                "file": str(self.root / name),
                "command": f"{line} -c {self.root / name}",
            }
            for name, line in commands.items()
        ]
        self.write(f"{folder}/compile_commands.json", json.dumps(entries))

    def editor(self, *options, index=False):
        return Editor(
            os.environ["TEST_SERVER"],
            self.root,
            *options,
            index=index,
            env={**os.environ, "XDG_CONFIG_HOME": str(self.root)},
        )

    def assertShows(self, diagnostics, *expected):
        """Exactly these (line, check) pairs, and no compile error."""
        self.assertEqual(errors(diagnostics), [])
        self.assertEqual(
            sorted((line_of(each), each["code"]) for each in findings(diagnostics, CARELESS)), list(expected)
        )

    def eventually(self, editor, name, wanted):
        """Edits until the diagnostics are as wanted: clangd looks at the disk every few seconds."""
        for _ in range(400):
            shown = editor.change(name, editor.texts[name] + "\n")
            if wanted(shown):
                return shown
            time.sleep(0.3)
        self.fail(shown)


class Fixes(Session):
    def test_safe_and_unsafe_fixes(self):
        self.write("a.cu", SHORT_BUFFER + "void make(double **p, int n) { cudaMalloc(&p[0], n * sizeof(float)); }\n")
        with self.editor() as editor:
            safe, unsafe = findings(editor.open("a.cu"), CARELESS)
            (note,) = safe["relatedInformation"]
            self.assertEqual((line_of(note["location"]), note["message"]), (2, "Used as a number of elements here"))
            (fix,) = editor.quick_fixes("a.cu", unsafe)
            self.assertRegex(fix["title"], "^unsafe fix: ")
            (fix,) = editor.quick_fixes("a.cu", safe)
            self.assertEqual(fix["title"], "fix: multiply it by 'sizeof(float)'")
            self.assertShows(editor.apply("a.cu", fix), (5, "cuda-byte-count"))
            self.assertIn("cudaMalloc(&device, count * sizeof(float));", editor.texts["a.cu"])

    def test_each_fix_brings_its_include(self):
        sort = "void {}(int n) {{ int *keys; cudaMalloc(&keys, n * sizeof(int)); thrust::sort(keys, keys + n); }}\n"
        text = "#include <thrust/sort.h>\n" + sort.format("first") + sort.format("second")
        self.write("a.cu", text)
        with self.editor() as editor:
            shown = findings(editor.open("a.cu"), CARELESS)
            self.assertShows(shown, (2, "thrust-raw-device-pointer"), (3, "thrust-raw-device-pointer"))
            fixes = [editor.quick_fixes("a.cu", each)[0] for each in shown]
            for fix, other in zip(fixes, (4, 3)):
                editor.texts["a.cu"] = text
                self.assertShows(editor.apply("a.cu", fix), (other, "thrust-raw-device-pointer"))
                self.assertEqual(editor.texts["a.cu"].count("#include <thrust/"), 2)

    def test_fix_in_a_header_is_left_to_the_linter(self):
        self.write("size.h", "inline size_t bytes(int n) { return n * sizeof(float); }\n")
        self.write("a.cu", '#include "size.h"\nvoid f(int n) {\n  double *p;\n  cudaMalloc(&p, bytes(n));\n}\n')
        with self.editor() as editor:
            (shown,) = findings(editor.open("a.cu"), CARELESS)
            self.assertEqual(line_of(shown), 4)
            self.assertRegex(shown["message"], r"^In size.h:1: .*run 'thrust-tidy --fix --unsafe-fixes'")
            self.assertEqual(shown["relatedInformation"][1]["location"]["uri"], editor.uri("size.h"))
            self.assertEqual(editor.quick_fixes("a.cu", shown), [])


class Headers(Session):
    def test_helpers_in_headers_are_followed(self):
        self.write(
            "include/memory.cuh",
            """\
#pragma once
namespace gpu {
template <class T> T *allocate(int n) { T *p; cudaMalloc(&p, n * sizeof(T)); return p; }
struct Buffer {
  explicit Buffer(int n) { cudaMalloc(&data, n * sizeof(int)); }
  int *data;
};
}
inline int first(const int *p) { return *p; }
""",
        )
        self.write(
            "src/a.cu",
            """\
#include "memory.cuh"
int helper() { return gpu::allocate<int>(4)[0]; }
int member() { gpu::Buffer b(4); return b.data[0]; }
int callee() { return first(gpu::allocate<int>(4)); }
""",
        )
        with self.editor() as editor:
            self.assertShows(editor.open("src/a.cu"), *((line, "cuda-device-data-on-host") for line in (2, 3, 4)))

    def test_writes_and_nolint_in_headers_silence(self):
        header = """\
static int count = 1000;
inline size_t bytes(int n) { return n * sizeof(float); }
"""
        self.write("sizes.h", header)
        self.write(
            "a.cu",
            """\
#include "sizes.h"
__global__ void zero(int *p) { p[blockIdx.x * 256 + threadIdx.x] = 0; }
void run(int *p) { zero<<<count / 256, 256>>>(p); }
void make(int n) { double *p; cudaMalloc(&p, bytes(n)); }
""",
        )
        with self.editor() as editor:
            self.assertShows(editor.open("a.cu"), (3, "cuda-truncated-grid"), (4, "cuda-byte-count"))
            self.write("sizes.h", header.rstrip() + " // NOLINT\ninline void resize(int n) { count = n; }\n")
            self.assertShows(self.eventually(editor, "a.cu", lambda shown: not findings(shown, CARELESS)))

    def test_fetched_header_is_not_reported(self):
        self.write("_deps/size.h", "inline size_t fetched(int n) { return n * sizeof(float); }\n")
        self.write("size.h", "inline size_t own(int n) { return n * sizeof(float); }\n")
        self.write(
            "a.cpp",
            """\
#include <cuda_runtime.h>
#include "_deps/size.h"
#include "size.h"
void f(int n, double *p) { cudaMemset(p, 0, fetched(n)); }
void g(int n, double *p) { cudaMemset(p, 0, own(n)); }
""",
        )
        with self.editor() as editor:
            self.assertShows(editor.open("a.cpp"), (5, "cuda-byte-count"))

    def test_cpp_file_keeps_its_command(self):
        self.write(
            "memory.h", "#include <cuda_runtime.h>\ninline int *allocate() { int *p; cudaMalloc(&p, 4); return p; }\n"
        )
        self.write("a.cpp", '#include "memory.h"\nint read() { int unused; return *allocate(); }\n')
        (include, *_) = Path(os.environ["CUDA_PATH"]).glob("**/include/cuda_runtime.h")
        self.database("build", {"a.cpp": f"g++ -Wall -I{include.parent}"})
        with self.editor() as editor:
            shown = editor.open("a.cpp")
            self.assertShows(shown, (2, "cuda-device-data-on-host"))
            self.assertIn("-Wunused-variable", [each["code"] for each in shown])


class Projects(Session):
    NVCC = (
        "nvcc -forward-unknown-to-host-compiler --options-file flags.rsp -ccbin g++ -rdc=true --extended-lambda "
        "--generate-code=arch=compute_80,code=[compute_80,sm_80] -Xcompiler=-fPIC -x cu"
    )

    def test_nvcc_project(self):
        self.write("build/flags.rsp", "-I../include -DWIDTH=4")
        self.write(
            "include/launch.cuh",
            "#pragma once\n__global__ void k(int n = WIDTH);\ninline void go() { k << <1, 1 >> > (); }\n",
        )
        self.write("include/pair.hpp", "#pragma once\n__device__ inline int lane() { return threadIdx.x % WIDTH; }\n")
        self.write(
            "src/a.cu",
            """\
#include <launch.cuh>
#include <pair.hpp>
#if !__NVCC__
#error not nvcc
#endif
void run(long n) {
  dim3 grid{n};
  k << <grid, min(WIDTH, 2) >> > ();
#if FAULTY
  int *p; cudaMalloc(&p, 4); *p = 1;
#endif
}
""",
        )
        self.database("build", {"src/a.cu": self.NVCC})
        with self.editor() as editor:
            self.assertShows(editor.open("include/launch.cuh"))
            self.assertShows(editor.open("src/a.cu"))
            self.assertShows(editor.open("include/pair.hpp"))
            (target,) = editor.ask("definition", "src/a.cu", "  k")
            self.assertEqual(target["uri"], editor.uri("include/launch.cuh"))
            self.assertIn(
                "x",
                [each["insertText"] for each in editor.ask("completion", "include/pair.hpp", "threadIdx.")["items"]],
            )

            self.database("build", {"src/a.cu": self.NVCC + " -DFAULTY"})
            self.assertShows(self.eventually(editor, "src/a.cu", findings), (10, "cuda-device-data-on-host"))

    def test_background_index_reads_nvcc_commands(self):
        self.write("a.cu", "__global__ void step(int n);\nvoid run() { step<<<1, 1>>>(1); }\n")
        self.write("b.cu", "#if STEP\n__global__ void step(int n) {}\n#endif\n")
        self.write("build/flags.rsp", "-DSTEP")
        self.database("build", {"b.cu": self.NVCC})
        with self.editor(index=True) as editor:
            editor.open("a.cu")
            self.eventually(
                editor, "a.cu", lambda _: editor.ask("definition", "a.cu", "{ ste")[0]["uri"] == editor.uri("b.cu")
            )

    def test_other_sources_of_flags(self):
        self.write("elsewhere/a.cu", "int width = WIDTH;\n")
        self.database("elsewhere/build-release", {"elsewhere/a.cu": "nvcc -DWIDTH=4"})
        self.write("fixed/a.cu", "int width = min(WIDTH, HEIGHT);\n")
        self.write("fixed/compile_flags.txt", "-DWIDTH=4\n")
        self.write("fixed/.clang-tidy", "ExtraArgs: [-DHEIGHT=2]\n")
        with self.editor() as editor:
            self.assertShows(editor.open("elsewhere/a.cu"))
            self.assertShows(editor.open("fixed/a.cu"))

    def test_broken_set_up_is_shown(self):
        self.write("a.cu", SHORT_BUFFER)
        self.write(".clang-tidy", "Checks: cuda-byte-cuont\n")
        with self.editor() as editor:
            shown = editor.open("a.cu")
            self.assertRegex(errors(shown)[0], "'cuda-byte-cuont' matches no check")
            self.assertEqual(len(findings(shown, CARELESS)), 1)


class Configuration(Session):
    def test_clang_tidy_clangd_and_nolint(self):
        text = "#include <cuda_runtime.h>\n#ifndef LENGTH\n" + SHORT_BUFFER + "#endif\nint *null = 0;\n"
        found = [(5, "cuda-byte-count")]
        cases = {
            "others": ({".clang-tidy": "Checks: -*,modernize-use-nullptr"}, found),
            "off": ({".clang-tidy": "Checks: -cuda-byte-count"}, []),
            "removed": ({".clangd": "Diagnostics: {ClangTidy: {Remove: cuda-*}}"}, []),
            "added": (
                {".clang-tidy": "Checks: -cuda-*", ".clangd": "Diagnostics: {ClangTidy: {Add: cuda-byte-count}}"},
                found,
            ),
            "flags": ({".clangd": "CompileFlags: {Add: -DLENGTH=4096}"}, []),
            "nolint": ({"a.cpp": text.replace("count);", "count); // NOLINT(cuda-byte-count)")}, []),
        }
        with self.editor() as editor:
            for folder, (files, expected) in cases.items():
                with self.subTest(folder):
                    for name, contents in {"a.cpp": text, **files}.items():
                        self.write(f"{folder}/{name}", contents)
                    shown = editor.open(f"{folder}/a.cpp")
                    self.assertShows(shown, *expected)
                    self.assertEqual("modernize-use-nullptr" in [each["code"] for each in shown], folder == "others")
        with self.editor("--clang-tidy=false") as editor:
            self.assertShows(editor.open("others/a.cpp"))


class Typing(Session):
    def test_piece_by_piece(self):
        text = (Path(__file__).parent / "Inputs/typed.cu").read_text()
        start = text.index("\n\n") + 2
        self.write("a.cu", text[:start])
        chance = random.Random(1)
        with self.editor() as editor:
            editor.open("a.cu")
            end = start
            while end < len(text):
                end += chance.randint(1, 40)
                # Editors close the open braces as one types, or do not.
                closing = "}" * (text.count("{", 0, end) - text.count("}", 0, end)) * chance.randint(0, 1)
                shown = editor.change("a.cu", text[:end] + closing)
        expected = [
            (number, line.split("// ")[1]) for number, line in enumerate(text.split("\n"), 1) if "; // " in line
        ]
        self.assertEqual(sorted((line_of(each), each["code"]) for each in findings(shown, CARELESS)), expected)


unittest.main()
