"""Runs the steps of a composite action as GitHub's runner would: action.py ACTION_FOLDER STATE_FOLDER [INPUT=VALUE...].

Each run has a fresh temporary folder. Folders under STATE_FOLDER stand in for the cache service.
"""

import os
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

import yaml

folder, state = (Path(each).absolute() for each in sys.argv[1:3])
action = yaml.safe_load((folder / "action.yml").read_text())
temporary = state / "temp"
shutil.rmtree(temporary, ignore_errors=True)
temporary.mkdir(parents=True)
context = {f"inputs.{name}": each["default"] for name, each in action["inputs"].items()}
context.update(f"inputs.{each}".split("=", 1) for each in sys.argv[3:])
context["runner.temp"] = str(temporary)
context["github.job"] = "lint"
context["github.action_repository"] = os.environ.get("ACTION_REPOSITORY", "")
runner = {"GITHUB_ACTION_PATH": str(folder), "GITHUB_OUTPUT": str(state / "output"), "RUNNER_OS": "Linux"}
runner.update(GITHUB_RUN_ID=str(time.time_ns()), GITHUB_RUN_ATTEMPT="1")


def expand(text):
    return re.sub(r"\$\{\{ (\S+) \}\}", lambda use: context[use[1]], text)


def holds(condition):
    tests = re.findall(r"(\S+) ([=!])= '(\w+)'", condition)
    assert len(tests) + condition.count("!cancelled()") == condition.count("&&") + bool(condition), condition
    passes = all((context.get(name, "") == value) == (sign == "=") for name, sign, value in tests)
    return passes and (status == 0 or "!cancelled()" in condition)


def restore(path, key, **more):
    saved = sorted(state.glob(f"cache/{more.get('restore-keys', key)}*"), key=os.path.getmtime)
    if saved:
        shutil.copytree(saved[-1], path, symlinks=True)
        print("restored", Path(path).name, flush=True)
    return {"cache-hit": str((state / "cache" / key).exists()).lower(), "cache-primary-key": key}


def save(path, key):
    if Path(path).exists():
        shutil.copytree(path, state / "cache" / key, symlinks=True)
        print("saved", Path(path).name, flush=True)
    return {}


status = 0
for step in action["runs"]["steps"]:
    if not holds(step.get("if", "")):
        continue
    if "uses" in step:
        does = {"actions/cache/restore@v4": restore, "actions/cache/save@v4": save}[step["uses"]]
        outputs = does(**{name: expand(value) for name, value in step["with"].items()})
    else:
        (state / "output").write_text("")
        env = {**os.environ, **runner, **{name: expand(value) for name, value in step["env"].items()}}
        status = subprocess.run(["bash", "-e", "-o", "pipefail", "-c", step["run"]], env=env).returncode
        outputs = dict(line.split("=", 1) for line in (state / "output").read_text().splitlines())
    context.update({f"steps.{step.get('id')}.outputs.{name}": value for name, value in outputs.items()})
sys.exit(status)
