"""The GPU stage: runs the programs that the main suite has exported beside this file."""

import shutil
import subprocess
from pathlib import Path

import lit.formats

config.name = "thrust-tidy-gpu"
config.test_format = lit.formats.ShTest()
config.test_source_root = str(Path(__file__).parent)
config.suffixes = [".test"]
config.excludes = ["lit", "Output"]


def has_gpu():
    if not shutil.which("nvidia-smi"):
        return False
    return b"GPU 0" in subprocess.run(["nvidia-smi", "-L"], capture_output=True, check=False).stdout


if has_gpu():
    config.available_features.add("gpu")
if shutil.which("compute-sanitizer"):
    config.available_features.add("compute-sanitizer")
config.substitutions.append(("%nvcc", "nvcc -std=c++17 --extended-lambda -arch=native"))
