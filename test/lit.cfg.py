"""The test suite. docs/testing.md describes its substitutions."""

import os
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import lit.formats

tests = Path(__file__).resolve().parent
build = Path(config.build_root)

config.name = "thrust-tidy"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(tests)
config.test_exec_root = str(build / "test")
config.suffixes = [".cu", ".cpp", ".test"]
config.excludes = ["Inputs", "gpu", "utils"]


def header_folders(toolkit):
    return [
        folder
        for root in (*toolkit.glob("targets/*/include"), toolkit / "include")
        for folder in (root / "cccl", root)
        if (folder / "thrust").is_dir() or (folder / "cuda_runtime.h").is_file()
    ]


def find_toolkit():
    if chosen := lit_config.params.get("cuda"):
        return Path(chosen)
    nvcc = shutil.which("nvcc")
    places = [os.environ.get("CUDA_PATH"), os.environ.get("CUDA_HOME"), nvcc and Path(nvcc).resolve().parent.parent]
    # The nvcc on the PATH may be a script that stands outside its toolkit.
    for place in map(Path, filter(None, [*places, "/usr/local/cuda", "/opt/cuda"])):
        if header_folders(place):
            return place
    lit_config.fatal("no CUDA toolkit: set CUDA_PATH")


def exported_deduction_guides():
    """Stock clang-tidy parses a new CCCL only after the header that an exported command names."""
    folder = build / "test/exported"
    command = [build / "bin/thrust-tidy", f"--export-compdb={folder}", tests / "driver/standards.cu", "--"]
    subprocess.run(command, check=True, capture_output=True)
    return [f"-include{folder}/thrust-tidy/deduction_guides.cuh"]


def start_gpu_stage():
    """Give the folder that tests export their programs to all it needs to run elsewhere."""
    stage = build / "gpu-tests"
    shutil.copytree(tests / "gpu", stage, dirs_exist_ok=True)
    junk = shutil.ignore_patterns("__pycache__", "ExampleTests*")
    shutil.copytree(Path(lit.__file__).parent, stage / "lit", ignore=junk, dirs_exist_ok=True)
    return stage


# The build tree may lie under this project's own style, which must not reach the repaired fixtures.
(build / "test").mkdir(exist_ok=True)
shutil.copy(tests / ".clang-format", build / "test")

toolkit = find_toolkit()
headers = header_folders(toolkit)
cuda_flags = [f"--cuda-path={toolkit}", "-Wno-unknown-cuda-version", *(f"-isystem{folder}" for folder in headers)]
if cccl := lit_config.params.get("cccl"):
    cuda_flags = [f"-isystem{cccl}", *cuda_flags, *exported_deduction_guides()]
linter = [lit_config.params.get("linter", str(build / "bin/thrust-tidy"))]
plugin = str(build / "lib/libThrustTidy.so")
# Most fixtures show one mistake each, and neither fill nor free their buffers.
careless = "-cuda-uninitialized-memory,-cuda-memory-leak"
clang_tidy = [
    "clang-tidy",
    f"--load={plugin}",
    "--quiet",
    "--checks=-*,cuda-*,thrust-*,-*-perf-*,-cuda-index-overflow," + careless,
    *(f"--extra-arg={flag}" for flag in [*cuda_flags, "-ferror-limit=0"]),
]
nvcc = [str(toolkit / "bin/nvcc"), "-std=c++17", "--extended-lambda"]

for name in os.environ:
    if name in ("ASAN_OPTIONS", "UBSAN_OPTIONS", "HOME", "CMAKE_BUILD_PARALLEL_LEVEL") or name.startswith(
        "THRUST_TIDY_"
    ):
        config.environment[name] = os.environ[name]
config.environment.update(
    PATH=os.pathsep.join([*config.llvm_tools, str(toolkit / "bin"), os.environ["PATH"], str(build / "linters/bin")]),
    CUDA_PATH=str(toolkit),
    XDG_CACHE_HOME=str(build / "test/cache"),
    PYTHONDONTWRITEBYTECODE="1",
    # For the scripts in utils/.
    TEST_LINTER=shlex.join(linter),
    TEST_CLANG_TIDY=shlex.join(clang_tidy),
    TEST_NVCC=shlex.join(nvcc),
    TEST_ROOT=str(tests),
    TEST_GPU_STAGE=str(start_gpu_stage()),
)
for header in ("cublas_v2", "cufft", "cusparse", "cusolverDn", "nccl"):
    if any((folder / f"{header}.h").is_file() for folder in headers):
        config.available_features.add(header.removesuffix("_v2").removesuffix("Dn"))
for library in ("torch", "rmm"):
    if prefix := os.environ.get(f"THRUST_TIDY_{library.upper()}"):
        config.available_features.add(library)
        config.substitutions.append((f"%{library}", prefix))
if "THRUST_TIDY_CUDA12" in os.environ:
    config.available_features.add("cuda12")
    config.substitutions.append(("%cuda12", os.environ["THRUST_TIDY_CUDA12"]))
for program in ("actionlint", "curl", "pre-commit"):
    if shutil.which(program, path=config.environment["PATH"]):
        config.available_features.add(program)
if (build / "linters/bin/python3").exists():
    config.available_features.add("linters")
if shutil.which("dpkg-shlibdeps") and config.llvm_tools[0].startswith("/usr/lib/llvm-"):
    config.available_features.add("debian-llvm")

# The slow tests run when .ci/full gives them these.
for name in ("chromium", "release", "checkout"):
    if value := lit_config.params.get(name):
        config.available_features.add(name)
        config.substitutions.append((f"%given-{name}", shlex.quote(value)))

if cccl:
    # nvcc and the linter both read this variable.
    config.environment["NVCC_PREPEND_FLAGS"] = f"-isystem {shlex.quote(cccl)}"
    config.available_features.add("cccl")
    config.substitutions.append(("%cccl", cccl))

python = shlex.quote(sys.executable)
refusal_check = (
    "FileCheck %s --implicit-check-not=warning: --implicit-check-not='+++ ' --implicit-check-not='not fully'"
)
config.substitutions += [
    ("%thrust-tidy", shlex.join(linter)),
    ("%launcher", str(build / "bin/thrust-clang-tidy")),
    ("%clang-tidy", shlex.join(clang_tidy)),
    ("%careless", careless),
    ("%plugin", plugin),
    ("%cuda-flags", shlex.join(cuda_flags)),
    ("%cuda-path", str(toolkit)),
    ("%nvcc", shlex.join(nvcc)),
    ("%python", python),
    ("%build", str(build)),
    ("%path", shlex.quote(config.environment["PATH"])),
    ("%root", str(tests.parent)),
    ("%runtime", str(tests.parent / "lib/runtime")),
    ("%check-messages", "FileCheck %s --implicit-check-not=warning:"),
    (
        "%refuses",
        f"not {shlex.join(linter)} --checks={careless} --diff --unsafe-fixes %s -- -std=c++17 2>&1 | {refusal_check}",
    ),
    ("%repair", f"{python} {tests}/utils/repair.py %s %t"),
    ("%run-on-gpu", f"{python} {tests}/utils/export.py %s"),
]
